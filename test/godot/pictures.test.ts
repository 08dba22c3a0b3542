// Draws the same views with three.js and with both of Godot's renderers. The pictures stay in out/godot, to be looked at.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { beforeAll, expect, it } from 'vitest';
import { listOf } from '../../src/core/collections/group-by.ts';
import { DEG } from '../../src/core/geometry/vector.ts';
import { describeWith } from '../support/needs.ts';
import { ROOT } from '../support/paths.ts';
import { useProject } from './project.ts';

const HARBOUR_TOWN = join(ROOT, 'examples/harbour-town.json');
const OUT = join(ROOT, 'out/godot');
/** Give a larger one to look at them. */
const SIZE = process.env.ROADLOOM_PICTURE_SIZE ?? '320x180';
const FOV_DEG = 50;
const VIEWS = [
  { at: [0, 5, -60], distance: 330, heading: 20, pitch: 55, hour: 15 },
  { at: [-58, 7, -15], distance: 36, heading: 87, pitch: 8, hour: 15 },
  { at: [60, 12, -108], distance: 45, heading: 60, pitch: 22, hour: 15 },
  { at: [-58, 7, -15], distance: 36, heading: 87, pitch: 8, hour: 22 },
];
const [COLUMNS, ROWS] = [8, 5];

function pixelsOf(file: string): { pixels: number[][]; width: number } {
  const { data, channels, width, height } = decode(readFileSync(join(OUT, file)));
  return { pixels: listOf(width * height, (i) => [...data.subarray(i * channels, i * channels + 3)]), width };
}

/** The mean red, green and blue of each cell of a coarse grid. */
function cellsOf(file: string): number[] {
  const { pixels, width } = pixelsOf(file);
  const cells = Array(3 * COLUMNS * ROWS).fill(0);
  for (const [i, pixel] of pixels.entries()) {
    const cell = Math.floor((ROWS * i) / pixels.length) * COLUMNS + Math.floor((COLUMNS * (i % width)) / width);
    for (const [channel, value] of pixel.entries())
      cells[3 * cell + channel] += (value * COLUMNS * ROWS) / pixels.length;
  }
  return cells;
}

function cameraOf({ at: [x, y, z], distance, heading, pitch, hour }: (typeof VIEWS)[number]) {
  const [backM, upM] = [distance * Math.cos(pitch * DEG), distance * Math.sin(pitch * DEG)];
  const from = [x - backM * Math.sin(heading * DEG), y + upM, z + backM * Math.cos(heading * DEG)];
  return { from, to: [x, y, z], fov: FOV_DEG, world: { hour }, traffic: { most_cars: 0, most_people: 0 } };
}

describeWith(['godot', 'xvfb-run', 'chromium'], 'the harbour town, drawn', () => {
  const { project, build } = useProject();
  beforeAll(() => {
    build(HARBOUR_TOWN, 'town');
    // On a software renderer, most of a frame would go on the shadow map.
    project.configure(
      'rendering',
      'lights_and_shadows/directional_shadow/size=1024',
      'lights_and_shadows/directional_shadow/soft_shadow_filter_quality=0',
    );
    project.import();
    const words = VIEWS.map((view) =>
      Object.entries({ ...view, fov: FOV_DEG }).map(([key, value]) => `${key}=${value}`),
    );
    const views = words.flatMap((own) => ['-v', `orbit ${own.join(' ')}`]);
    const gallery = ['--import', 'tsx', 'scripts/gallery.ts', HARBOUR_TOWN, '--size', SIZE, '-o', OUT];
    execFileSync(process.execPath, [...gallery, ...views], { cwd: ROOT, stdio: 'pipe' });
  });

  it.each(['gl_compatibility', 'forward_plus'] as const)(
    'looks in %s as in three.js, by day and by night',
    (renderer) => {
      const views = [
        ...VIEWS.map(cameraOf),
        { ...cameraOf(VIEWS[1]), magenta: 'asphalt', traffic: { most_cars: 300, most_people: 150 } },
      ];
      const fileOf = (i: number) => `${renderer}-${i + 1}.png`;
      const options = { folder: 'town', views: views.map((view, i) => ({ ...view, file: join(OUT, fileOf(i)) })) };
      const drawCalls = project.probe<number[]>('pictures', options, { renderer, size: SIZE });
      expect(Math.max(...drawCalls)).toBeLessThan(400);
      for (const i of VIEWS.keys()) {
        const [ours, theirs] = [cellsOf(`harbour-town-${i + 1}-orbit.png`), cellsOf(fileOf(i))];
        const meanApart = ours.reduce((sum, value, at) => sum + Math.abs(value - theirs[at]), 0) / ours.length;
        expect.soft(meanApart, fileOf(i)).toBeLessThan(10);
      }
      // The paint stays on a road that has been given another material.
      const { pixels, width } = pixelsOf(fileOf(VIEWS.length));
      const road = pixels.filter((_, i) => i > 0.7 * pixels.length && Math.abs((i % width) / width - 0.5) < 0.15);
      const shareOf = (is: (pixel: number[]) => boolean) => road.filter(is).length / road.length;
      expect(shareOf(([red, green]) => red > green + 60)).toBeGreaterThan(0.5);
      expect(shareOf(([, green]) => green > 150)).toBeGreaterThan(0.01);
    },
  );
});
