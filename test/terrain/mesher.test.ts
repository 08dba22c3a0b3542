import { describe, expect, it } from 'vitest';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { meshTile } from '../../src/scenery/terrain/mesher/mesh-tile.ts';
import { siteOf } from '../../src/scenery/terrain/mesher/site.ts';
import { groundPainter } from '../../src/scenery/terrain/painter.ts';
import { HEADROOM_M, SLAB_M } from '../../src/world/built/footprint.ts';
import { corridor, cracksIn, hitsAt, strip, terrainRound, trianglesOf, uncoveredM2 } from './support.ts';

const wallCorners = ({ parts }: ReturnType<typeof terrainRound>) =>
  [...trianglesOf(parts.filter(({ surface }) => surface === 'structure'))].flat();

describe('earthworks', () => {
  it('fills and cuts at the set slopes, and leaves the land beyond alone', () => {
    const rings = [strip([-100, 6, 0], [100, 6, 0]), strip([-100, -5, 100], [100, -5, 100])];
    const { heightAt } = terrainRound({ kind: 'flat', fillSlope: 0.5, cutSlope: 0.8 }, rings);
    const slopeBetween = (fromZ: number, toZ: number) =>
      ((heightAt(3, toZ) ?? 0) - (heightAt(3, fromZ) ?? 0)) / (toZ - fromZ);
    expect(slopeBetween(8, 14)).toBeCloseTo(-0.5, 2);
    expect(slopeBetween(106, 108)).toBeCloseTo(0.8, 2);
    expect(heightAt(3, 50)).toBe(0);
    expect(heightAt(3, 0)).toBeUndefined();
  });

  it('stands the upper of two close roads on a wall, and keeps each road’s slopes on its own side of the other', () => {
    const built = terrainRound({ kind: 'flat', y: 4 }, [
      strip([-60, 0, 0], [60, 0, 0]),
      strip([-60, 9, 10], [60, 9, 10]),
    ]);
    const between = wallCorners(built).filter(([x]) => Math.abs(x) < 50);
    expect(new Set(between.map(([, , z]) => z))).toEqual(new Set([6]));
    expect(Math.max(...between.map(([, y]) => y))).toBe(9);
    expect(Math.min(...between.map(([, y]) => y))).toBeCloseTo(built.heightAt(0, 6) ?? Number.NaN);
    expect(built.heightAt(0, 14)).toBe(9);
    expect(built.heightAt(0, -4)).toBe(0);
  });

  it('closes the step between roads that overlap by centimetres at different heights', () => {
    const built = terrainRound({ kind: 'flat' }, [
      strip([-60, 0, 0], [60, 0, 0]),
      strip([-60, 2, 7.97], [60, 2, 7.97]),
    ]);
    const between = wallCorners(built).filter(([x]) => Math.abs(x) < 50);
    expect(new Set(between.map(([, y, z]) => `${y} ${z}`))).toEqual(new Set(['0 3.97', '2 3.97']));
  });
});

describe('corridors', () => {
  it('keeps the ground under a deck, even through a hill', () => {
    const rings = [strip([-80, 0, 0], [-30, 0, 0], 8, ['open-end', 'abutment'])];
    const { heightAt } = terrainRound({ kind: 'flat', y: 5 }, rings, [corridor('deck', [-30, 0, 0], [40, 0, 0])]);
    for (let x = -29.9; x < 40; x += 0.7) for (const z of [-3.9, 0, 3.9]) expect(heightAt(x, z)).toBeLessThan(-SLAB_M);
  });

  it('covers a tunnel, and closes the ground round its portal above the headroom', () => {
    const rings = [strip([-80, 0, 0], [-30, 0, 0], 8, ['open-end', 'portal'])];
    const built = terrainRound({ kind: 'flat', y: 1 }, rings, [corridor('tunnel', [-30, 0, 0], [40, 0, 0])]);
    for (let x = -29.9; x < 40; x += 0.7) {
      for (const z of [-3.9, 0, 3.9]) expect(built.heightAt(x, z)).toBeGreaterThan(HEADROOM_M + SLAB_M);
    }
    const inMouth = [...trianglesOf(built.parts)].filter((corners) =>
      corners.every(([x, , z]) => x === -30 && Math.abs(z) <= 4),
    );
    expect(Math.min(...inMouth.flat().map(([, y]) => y))).toBe(HEADROOM_M);
  });

  it('keeps the wall under a road above the headroom, where that road runs along a portal', () => {
    const rings = [strip([-80, 0, 0], [-30, 0, 0], 8, ['open-end', 'portal']), strip([-26.1, 6, -3], [-26.1, 6, 3], 8)];
    const { parts } = terrainRound({ kind: 'flat', y: 5 }, rings, [corridor('tunnel', [-30, 0, 0], [40, 0, 0])]);
    const inMouth = [...trianglesOf(parts)].filter((corners) =>
      corners.every(([x, , z]) => Math.abs(x + 30) < 0.2 && Math.abs(z) <= 3),
    );
    expect(Math.min(...inMouth.flat().map(([, y]) => y))).toBeCloseTo(HEADROOM_M);
  });

  it('stays above the ceiling of a tunnel that a deck lies right on', () => {
    const deckY = HEADROOM_M + SLAB_M;
    const corridors = [corridor('deck', [0, deckY, -40], [0, deckY, 40]), corridor('tunnel', [-40, 0, 0], [40, 0, 0])];
    const { heightAt } = terrainRound({ kind: 'flat', y: 6 }, [], corridors);
    expect(heightAt(0, 0)).toBeGreaterThan(HEADROOM_M);
    expect(heightAt(0, 0)).toBeLessThan(deckY - SLAB_M / 2);
  });

  it('leaves no hole and no obstacle where a deck runs straight into a tunnel', () => {
    const corridors = [corridor('deck', [-50, 0, 0], [0, 0, 0]), corridor('tunnel', [0, 0, 0], [50, 0, 0])];
    const triangles = [...trianglesOf(terrainRound({ kind: 'flat', y: 2 }, [], corridors).parts)];
    for (const x of [-5, -2, -0.5]) expect(hitsAt(triangles, x, 1)[0]).toBeLessThan(-SLAB_M);
    for (const x of [0.5, 2, 5]) expect(hitsAt(triangles, x, 1).at(-1)).toBeGreaterThan(HEADROOM_M);
  });
});

describe('tiles', () => {
  it.each([1, 2, 3, 4, 5, 6])('cover exactly what a tangle of rings leaves, with no crack (seed %i)', (seed) => {
    const random = new Random(seed);
    // Whole multiples of 4 m put many edges and corners exactly on the tile borders at x = 0 and z = 0.
    const coordinate = () => (random.chance(0.6) ? 4 * random.int(7) - 12 : random.range(-60, 60));
    const rings = Array.from({ length: 9 }, () => {
      const from: Vec3 = [coordinate(), random.range(-6, 6), coordinate()];
      return strip(from, [from[0] + 4 + 4 * random.int(12), from[1], random.chance(0.5) ? from[2] : coordinate()]);
    });
    const footprint = { rings, corridors: [] };
    const { parts, bounds } = terrainRound({ kind: 'noise', seed, heightM: 20, sizeM: 90, marginM: 30 }, rings);
    expect(cracksIn(parts, footprint, bounds)).toEqual([]);
    expect(Math.abs(uncoveredM2(parts, footprint, bounds))).toBeLessThan(0.05);
    expect(parts.every(({ positions, normals }) => [...positions, ...normals].every(Number.isFinite))).toBe(true);
  });

  it('meet when made alone, at different levels of detail, 1,000 km from the origin', () => {
    const x = 1_000_000 + 64;
    const land = { heightAt: (atX: number, atZ: number) => 8 * Math.sin(atX / 23) * Math.cos(atZ / 31) };
    const footprint = { rings: [strip([x - 70, 3, 30], [x + 80, -2, 95])], corridors: [] };
    const tile = (minX: number, coarseness: number) => {
      const box = { minX, minZ: 0, maxX: minX + 128, maxZ: 128 };
      const site = siteOf(land, footprint, { cellM: 2, cutSlope: 1, fillSlope: 0.67, shoulderM: 1.5 }, box);
      return meshTile(site, { painter: groundPainter(), coarseness });
    };
    const [fine, coarse] = [tile(x - 128, 1), tile(x, 8)];
    expect(coarse.ground.ground[0].indices.length).toBeLessThan(fine.ground.ground[0].indices.length / 2);
    const bounds = { minX: x - 128, minZ: 0, maxX: x + 128, maxZ: 128 };
    expect(cracksIn([...fine.parts, ...coarse.parts], footprint, bounds)).toEqual([]);
  });
});
