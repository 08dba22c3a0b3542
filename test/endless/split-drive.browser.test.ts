import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { decode } from 'fast-png';
import { expect, it, onTestFinished } from 'vitest';
import { SOURCE_ALIASES } from '../../scripts/endless/serve-game.ts';
import { openDrive } from '../../scripts/split/browser-drive.ts';
import { exportGlbFiles, exportLanes } from '../../src/gltf.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { describeWith } from '../support/needs.ts';
import { ROOT } from '../support/paths.ts';

/** With few materials, since each costs seconds to compile in software. It crosses the border of two tiles. */
const WORLD = {
  version: 1,
  nodes: { a: { x: -120, z: 30, end: 'open' }, b: { x: 120, z: 30, end: 'open' } },
  roads: { ab: { from: 'a', to: 'b', profile: 'bare' } },
  profiles: { bare: { extends: 'plain', sides: [] } },
  materials: { asphalt: { textured: false } },
  terrain: { kind: 'none' },
};

it('the example that drives a split build ships none of the builder', async () => {
  const { metafile } = await build({
    entryPoints: ['examples/split-drive/main.js'],
    ...{ absWorkingDir: ROOT, outdir: 'none', alias: SOURCE_ALIASES, tsconfigRaw: {}, external: ['three'] },
    ...{ bundle: true, format: 'esm', write: false, metafile: true },
  });
  const { inputs } = metafile.outputs['none/main.js'];
  const shipped = Object.keys(inputs).filter((input) => inputs[input].bytesInOutput > 0);
  expect(shipped).toContain('src/pipeline/streaming/split-world.ts');
  const builder =
    /^src\/(import|generate|pipeline\/(plan|roads|scheduler)|scenery\/(terrain|buildings|blocks))\/|zod|clipper/;
  expect(shipped.filter((name) => builder.test(name))).toEqual([]);
});

describeWith(['chromium'], 'the example that drives a split build', () => {
  it('fetches its tiles, draws the road, and drives from one tile into the next', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'roadloom-split-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const built = buildWorld(checkWorld(WORLD), { check: false });
    for (const [name, bytes] of await exportGlbFiles(built, { split: true, compress: true }))
      writeFileSync(join(folder, name), bytes);
    writeFileSync(join(folder, 'lanes.json'), exportLanes(built));
    const drive = await openDrive(folder, { width: 160, height: 90 });
    onTestFinished(async () => void (await drive.close()));
    await drive.placeAt(0);
    expect(await drive.driveTo(180)).toEqual([]);
    const { x, tiles, picture } = await drive.look();
    expect([Math.abs(x), tiles, drive.errors]).toEqual([expect.closeTo(60, -1), 2, []]);
    const { data, width } = decode(Buffer.from(picture, 'base64'));
    const [sky, road] = [5, 87].map((row) => data[(row * width + width / 2) * 4 + 2]);
    expect(road).toBeLessThan(sky / 2);
  });
});
