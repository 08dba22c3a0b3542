import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decode } from 'fast-png';
import { expect, it } from 'vitest';
import { exportEngineLanes, exportGlb } from '../../src/gltf.ts';
import { describeWith, findProgram } from '../support/needs.ts';
import { scratchFolder } from '../support/paths.ts';
import { jsonOf, smallTown } from './support.ts';

/** Name a PNG file here to get a larger picture to look at. */
const KEPT_PICTURE = process.env.BLENDER_PICTURE;

describeWith(['blender'], 'Blender', () => {
  it('imports a town at its true size, with its names, textures and normals, and renders it', async () => {
    const town = smallTown({ terrain: { kind: 'implied', marginM: 30 } });
    const glb = await exportGlb(town, { engine: 'blender' });
    const folder = scratchFolder();
    writeFileSync(join(folder, 'world.glb'), glb);
    writeFileSync(join(folder, 'lanes.blender.json'), exportEngineLanes(town, 'blender'));
    const script = ['--python-exit-code', '1', '--python', join(import.meta.dirname, 'blender/measure.py')];
    const quality = KEPT_PICTURE ? ['720', '8'] : ['160', '2'];
    const flags = ['--background', '--factory-startup', '-noaudio', ...script, '--', folder, ...quality];
    // Blender takes its Python's modules from the first python3 on the PATH, which must be the one it was built with.
    const env = { ...process.env, PATH: dirname(findProgram('blender')) };
    const { status, stdout: said, stderr } = spawnSync('blender', flags, { encoding: 'utf8', env });
    expect(status, said + stderr).toBe(0);
    const found = JSON.parse(/^FOUND (.*)$/m.exec(said)[1]);
    if (KEPT_PICTURE) cpSync(join(folder, 'render.png'), KEPT_PICTURE);

    const { nodes, materials } = jsonOf(glb);
    expect(found.names).toEqual(nodes.map(({ name }) => name).sort());
    expect(Object.keys(found.pictures).sort()).toEqual(materials.map(({ name }) => name).sort());
    expect(found.pictures.asphalt.length).toBeGreaterThanOrEqual(3);
    expect(Math.min(...Object.values(found.pictures).flat(2))).toBeGreaterThan(0);
    expect(found.laneErrorM).toBeLessThan(0.04);
    expect(found.roadNormalUp).toBeGreaterThan(0.95);
    // Paint that shared the road's plane would flicker.
    expect(found.paintLiftM).toBeGreaterThan(0.005);

    // Without its texture asphalt would be white, and a picture that failed to load is magenta.
    const { data, channels } = decode(readFileSync(join(folder, 'render.png')));
    const pixels = Array.from({ length: data.length / channels }, (_, i) =>
      data.subarray(i * channels, i * channels + 3),
    );
    const shareOf = (is) => pixels.filter(is).length / pixels.length;
    expect(shareOf(([r, g, b]) => r > 40 && r < 130 && Math.abs(r - g) < 15 && b >= r)).toBeGreaterThan(0.2);
    expect(shareOf(([r, g, b]) => Math.min(r, g, b) > 200)).toBeGreaterThan(0.005);
    expect(shareOf(([r, g, b]) => r > g + 80 && b > g + 80)).toBe(0);
  });
});
