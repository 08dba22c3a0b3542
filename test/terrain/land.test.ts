import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { groundOf } from '../../src/scenery/terrain/ground.ts';
import type { Area } from '../../src/world/document/schema/land-use.ts';
import type { Terrain } from '../../src/world/document/schema/terrain.ts';
import { emptyWorld, hitsAt, strip, terrainRound, trianglesOf } from './support.ts';

const eastward = (z: number, fromX = -100, toX = 100) => [
  { x: fromX, z },
  { x: toX, z },
];
const levelRoad = [strip([-100, 0, 0], [100, 0, 0])];
const square = (x: number, z: number, halfM: number): Area['outline'] => [
  [x - halfM, z - halfM],
  [x + halfM, z - halfM],
  [x + halfM, z + halfM],
  [x - halfM, z + halfM],
];

describe('implied ground', () => {
  it('leaves a road without a crease, climbs to the next, and settles to its base', () => {
    const rings = [...levelRoad, strip([-100, 12, -100], [100, 12, -100])];
    const { heightAt, bounds } = terrainRound({ kind: 'implied', baseY: -3 }, rings);
    const at = (z: number) => heightAt(7, z) ?? Number.NaN;
    expect(Math.abs(at(-5) - at(-4))).toBeLessThan(0.06);
    expect(at(-50)).toBeGreaterThan(5);
    for (let z = -6; z > -94; z -= 2) expect(at(z - 2)).toBeGreaterThan(at(z));
    expect(Math.abs(at(bounds.minZ) + 3)).toBeLessThan(0.2);
  });

  it('passes through spot heights and ridge lines', () => {
    const ridge = eastward(90).map((point) => ({ ...point, y: 15 }));
    const terrain: Terrain = {
      kind: 'implied',
      spots: { top: { x: 0, y: 25, z: -110 } },
      ridges: { ridge },
      roughnessM: 3,
    };
    const { heightAt } = terrainRound(terrain, levelRoad);
    expect(Math.abs((heightAt(0, -110) ?? 0) - 25)).toBeLessThan(0.6);
    for (const x of [-80, 0, 55]) expect(Math.abs((heightAt(x, 90) ?? 0) - 15)).toBeLessThan(0.6);
  });

  it('is rough only away from the roads', () => {
    const { heightAt } = terrainRound({ kind: 'implied', roughnessM: 6 }, levelRoad);
    const tallestAt = (z: number) =>
      Math.max(...Array.from({ length: 40 }, (_, i) => Math.abs(heightAt(5 * i - 100, z) ?? 0)));
    expect(tallestAt(6)).toBeLessThan(0.2);
    expect(tallestAt(70)).toBeGreaterThan(1.5);
  });
});

describe('cliffs', () => {
  it.each(['implied', 'flat'] as const)(
    'step by their height, with the high side on the left, on %s ground',
    (kind) => {
      const built = terrainRound(
        { kind, cliffs: { crag: { heightM: 20, points: eastward(-70, -200, 200) } } },
        levelRoad,
      );
      const stepM = (x: number) => (built.heightAt(x, -75) ?? 0) - (built.heightAt(x, -65) ?? 0);
      expect(Math.abs(stepM(0) - 20)).toBeLessThan(2);
      expect(Math.abs(stepM(215))).toBeLessThan(2);
      expect(built.parts.some(({ material }) => material === 'rock')).toBe(true);
      expect(built.diagnostics).toEqual([]);
    },
  );

  it.each(['implied', 'noise'] as const)('keep a given top and foot on %s ground', (kind) => {
    const cliffs = { crag: { topY: 31, footY: 12, points: eastward(-120, -200, 200) } };
    const { heightAt } = terrainRound({ kind, cliffs }, levelRoad);
    expect(Math.abs((heightAt(0, -127) ?? 0) - 31)).toBeLessThan(1);
    expect(Math.abs((heightAt(0, -113) ?? 0) - 12)).toBeLessThan(1);
  });

  it('stand right beside a road, which does not dig them away', () => {
    const cliffs = { crag: { topY: 20, footY: 0, points: eastward(-11, -150, 150) } };
    expect(terrainRound({ kind: 'flat', cliffs }, levelRoad).heightAt(0, -18)).toBeGreaterThan(19);
  });

  it('may end against a road, but one that crosses it is a diagnostic', () => {
    const southTo = (z: number) => ({ crag: { heightM: 10, points: [-90, z].map((atZ) => ({ x: 20, z: atZ })) } });
    const ending = terrainRound({ kind: 'implied', cliffs: southTo(0) }, levelRoad);
    expect(ending.diagnostics).toEqual([]);
    expect((ending.heightAt(23, -20) ?? 0) - (ending.heightAt(17, -20) ?? 0)).toBeGreaterThan(7);
    const { diagnostics } = terrainRound({ kind: 'implied', cliffs: southTo(50) }, levelRoad);
    expect(diagnostics).toMatchObject([{ code: 'cliff-crosses-road', ids: ['crag', 'strip'] }]);
    expect(Math.abs(diagnostics[0].at[2] + 4)).toBeLessThan(1);
  });
});

describe('water', () => {
  it.each(['implied', 'flat'] as const)('fills a lake to its level, round its island, on %s ground', (kind) => {
    const lake: Area = { kind: 'water', y: -2, outline: square(0, 80, 50), holes: [square(0, 80, 12)] };
    const { parts, heightAt, waterAt } = terrainRound({ kind }, levelRoad, [], { areas: { lake } });
    const water = [...trianglesOf(parts.filter(({ surface }) => surface === 'water'))];
    expect(hitsAt(water, 30.3, 80.7)[0]).toBeCloseTo(-2);
    expect(heightAt(30, 80)).toBeLessThan(-4);
    expect([waterAt(30, 80), waterAt(0, 80), waterAt(60, 80)]).toEqual([-2, undefined, undefined]);
    expect([...hitsAt(water, 0, 80), ...hitsAt(water, 53, 80)]).toEqual([]);
  });

  it('never covers a road that lies below it, and says so', () => {
    const { parts, diagnostics } = terrainRound({ kind: 'flat', y: 3, waterY: 1 }, levelRoad);
    expect(hitsAt([...trianglesOf(parts)], 10, 1)).toEqual([]);
    expect(diagnostics).toMatchObject([{ code: 'road-under-water', ids: ['strip'] }]);
  });
});

describe('heightmaps', () => {
  const values = Uint16Array.of(0, 0x8000, 0xffff, 0, 0, 0x1000);
  const swapped = values.map((value) => (value >> 8) | (value << 8));
  const groundFrom = (bytes: Uint8Array, more = {}) =>
    groundOf(
      emptyWorld({ kind: 'heightmap', file: 'hills', sizeM: 200, x: 100, minY: 10, maxY: 110, ...more }),
      new Map([['hills', bytes]]),
    );

  it.each([
    ['a 16-bit PNG', encode({ width: 3, height: 2, data: values, channels: 1, depth: 16 }), {}],
    ['RAW', new Uint8Array(values.buffer), { columns: 3 }],
    ['big-endian RAW', new Uint8Array(swapped.buffer), { columns: 3, byteOrder: 'big' }],
  ])('reads %s with north at the top', (_, bytes, more) => {
    const ground = groundFrom(bytes, more);
    expect(ground?.heightAt(0, -50)).toBeCloseTo(10);
    expect(ground?.heightAt(100, -50)).toBeCloseTo(60);
    expect(ground?.heightAt(200, 50)).toBeCloseTo(16.25);
  });

  it('refuses files that are cut short', () => {
    const png = encode({ width: 3, height: 2, data: values, channels: 1, depth: 16 });
    expect(() => groundFrom(png.subarray(0, 45))).toThrow(/hills: This PNG is truncated/);
    expect(() => groundFrom(new Uint8Array(30))).toThrow(/hills: .* 30 bytes .* truncated/);
  });
});
