import { decode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { mapPng } from '../../src/cli/io/map-png.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { drawMap } from '../../src/export/map/draw-map.ts';
import { outlineOf } from '../../src/export/map/outline.ts';
import { PAPER, styleOf, WATER } from '../../src/export/map/palette.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { builtOf, partOf, rectangle } from '../support/meshes.ts';

/** 100 m square at 4 pixels to the metre. */
const OPTIONS = { area: { minX: 0, minZ: 0, maxX: 100, maxZ: 100 }, sizePx: 400 };

/** Draws the map, and returns the colour at a place. */
async function drawn(more: Partial<BuiltWorld>) {
  const { data, width, channels } = decode(Buffer.concat(await mapPng(drawMap(builtOf(more), OPTIONS))));
  return (x: number, z: number) => {
    const at = (Math.floor(z * 4) * width + Math.floor(x * 4)) * channels;
    return `#${Buffer.from(data.slice(at, at + 3)).toString('hex')}`;
  };
}

const sloping = (corners: Vec3[], liftM = 0) => corners.map(([x, , z]): Vec3 => [x, x / 2 + liftM, z]);

describe('drawMap', () => {
  it('draws a close view of a world whose tunnel lies far outside it', async () => {
    const nodes = { a: { x: 0, z: 50 }, b: { x: 100, z: 50 }, c: { x: 5000, z: 0 }, d: { x: 5100, z: 0 } };
    const roads = { ab: { from: 'a', to: 'b' }, cd: { from: 'c', to: 'd', structure: 'tunnel' as const } };
    expect((await drawn(buildWorld({ version: 1, nodes, roads })))(30, 52)).not.toBe(PAPER);
  });

  it('puts one road both under and over others, by height alone', async () => {
    const ramp = partOf(sloping(rectangle(0, 45, 100, 55)));
    const [west, east] = [10, 80].map((x) => partOf(rectangle(x, 0, x + 10, 100, 25), { material: 'gravel' }));
    const colorAt = await drawn({ parts: [west, ramp, east] });
    expect([colorAt(12, 50), colorAt(85, 50), colorAt(50, 20)]).toEqual([
      styleOf(west).fill,
      styleOf(ramp).fill,
      PAPER,
    ]);
  });

  it('shows no seam in a climbing road, nor a break in its paint', async () => {
    const road = partOf(sloping(rectangle(0, 40, 100, 60)));
    const line = partOf(sloping(rectangle(0, 49, 100, 51), 0.02), { surface: 'paint', material: 'paint-white' });
    const colorAt = await drawn({ parts: [line, road] });
    const redAlong = (z: number) =>
      Array.from({ length: 380 }, (_, i) => Number.parseInt(colorAt(2 + i / 4, z).slice(1, 3), 16));
    expect(Math.max(...redAlong(44)) - Math.min(...redAlong(44))).toBeLessThan(12);
    expect(Math.min(...redAlong(50))).toBeGreaterThan(190);
  });

  it('shows water only where it stands above the ground', async () => {
    const owner = { kind: 'terrain', id: 'terrain' } as const;
    const shore = partOf(sloping(rectangle(0, 0, 100, 100)), { owner, surface: 'ground', material: 'grass' });
    const sea = partOf(rectangle(0, 0, 100, 100, 20), { owner, surface: 'water', material: 'water' });
    const colorAt = await drawn({ parts: [shore, sea] });
    expect([colorAt(35, 50) === WATER, colorAt(45, 50) === WATER]).toEqual([true, false]);
  });

  it("keeps users' text as text, and states a true scale", async () => {
    const world = { version: 1 as const, nodes: {}, roads: {}, name: '<script>\u0001', credit: '© A & B' };
    const diagnostics = [
      { code: 'hole', severity: 'error' as const, message: '</title>', at: [50, 0, 50] as Vec3, ids: [] },
    ];
    const svg = drawMap(builtOf({ world, diagnostics }), OPTIONS);
    for (const text of ['&lt;script&gt; <', '© A &amp; B', '&lt;/title&gt;', 'h-80v', ' 20 m<'])
      expect(svg).toContain(text);
    expect((await drawn({ world, diagnostics }))(50, 50)).not.toBe(PAPER);
  });

  it('draws a world with nothing in it', () => {
    expect(drawMap(builtOf({}))).not.toMatch(/NaN|Infinity/);
  });
});

it('outlineOf keeps only the edges that are not shared, holes included', () => {
  const frame = [0, 1, 2, 3].flatMap((i) => [i, (i + 1) % 4, 4 + i, 4 + i, (i + 1) % 4, 4 + ((i + 1) % 4)]);
  expect(outlineOf(frame, 8)).toEqual([
    [0, 1, 2, 3],
    [4, 7, 6, 5],
  ]);
});
