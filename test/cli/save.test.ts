import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { EditedFile } from '../../src/cli/io/edited-file.ts';
import { loadInput } from '../../src/cli/load-input.ts';
import { serveEditor } from '../../src/cli/serve.ts';
import { scratchFolder } from '../support/paths.ts';

const worldText = (more = {}) => JSON.stringify({ version: 1, nodes: {}, roads: {}, ...more });

async function serveWorld() {
  const folder = scratchFolder();
  const [editorFolder, project] = ['editor', 'project'].map((name) => join(folder, name));
  for (const path of [editorFolder, project]) mkdirSync(path);
  const file = join(project, 'world.json');
  writeFileSync(join(editorFolder, 'index.html'), '');
  writeFileSync(file, worldText());
  const { url, close } = await serveEditor({ editorFolder, file: new EditedFile(file), load: () => loadInput(file) });
  onTestFinished(close);
  const version = async () => (await (await fetch(`${url}file.json`)).json()).version;
  const put = async (path: string, body: string, headers = {}) =>
    (
      await fetch(url + path, {
        method: 'PUT',
        body,
        headers: { origin: new URL(url).origin, 'if-match': await version(), ...headers },
      })
    ).status;
  return { project, file, version, put };
}

it('saves the world in its stable form, with its permissions, and leaves no draft', async () => {
  const { project, file, put } = await serveWorld();
  chmodSync(file, 0o640);
  expect(await put('world.json', worldText({ name: 'A' }))).toBe(200);
  expect(readFileSync(file, 'utf8')).toMatch(/^{\n {2}"version": 1,\n {2}"name": "A",/);
  expect(statSync(file).mode & 0o777).toBe(0o640);
  expect(readdirSync(project)).toEqual(['world.json']);
});

it('writes nothing over a change on disk, for another page, or for a bad world', async () => {
  const { file, version, put } = await serveWorld();
  const seen = await version();
  writeFileSync(file, worldText({ name: 'Theirs' }));
  expect(await put('world.json', worldText(), { 'if-match': seen })).toBe(412);
  expect(await put('world.json', worldText(), { origin: 'http://elsewhere.invalid' })).toBe(403);
  expect(await put('world.json', '{ "version": 1 }')).toBe(422);
  expect(await put('other.json', worldText())).toBe(404);
  expect(readFileSync(file, 'utf8')).toBe(worldText({ name: 'Theirs' }));
});

it('adds only the picture that the world names, beside it, and replaces none', async () => {
  const { project, put } = await serveWorld();
  const name = (file: string) => put('world.json', worldText({ underlay: { file, x: 0, z: 0, widthM: 9 } }));
  await name('../sketch.png');
  expect(await put('files/..%2Fsketch.png', 'a')).toBe(422);
  await name('sketch.png');
  expect(await put('files/other.png', 'a')).toBe(422);
  expect(await put('files/sketch.png', 'a')).toBe(200);
  expect(await put('files/sketch.png', 'b')).toBe(422);
  expect(readFileSync(join(project, 'sketch.png'), 'utf8')).toBe('a');
});
