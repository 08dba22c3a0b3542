import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { useCli } from '../support/cli.ts';

const cli = useCli();
const MAP = `<osm version="0.6"><node id="1" lat="47" lon="9"/><node id="2" lat="47" lon="9.002"/>
  <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way></osm>`;

it('saves an edited map as a world file of its name, replaces none, and serves that from then on', async () => {
  const { folder } = cli;
  mkdirSync(join(folder, 'dist/editor'));
  const files = { 'dist/editor/index.html': '', 'village.osm': MAP, 'village.json': 'Earlier work' };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const server = spawn(process.execPath, [cli.main, 'edit', 'village.osm', '--no-open', '--port', '0'], {
    cwd: folder,
  });
  onTestFinished(() => void server.kill());
  const url = new URL(String(await once(server.stdout, 'data')).trim());
  const get = async (name: string) => (await fetch(new URL(name, url))).json();

  const { name, version } = await get('file.json');
  const body = JSON.stringify({ ...(await get('world.json')), name: 'Mine' });
  await fetch(new URL('world.json', url), {
    method: 'PUT',
    body,
    headers: { origin: url.origin, 'if-match': version },
  });
  expect(name).toBe('village-2.json');
  expect(JSON.parse(readFileSync(join(folder, name), 'utf8'))).toMatchObject({ name: 'Mine', asMade: {} });
  expect((await get('world.json')).name).toBe('Mine');
  expect(readFileSync(join(folder, 'village.json'), 'utf8')).toBe('Earlier work');
});
