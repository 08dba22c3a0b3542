import { describe, expect, it } from 'vitest';
import { distance, type Vec3 } from '../../src/core/geometry/vector.ts';
import { islandGround } from '../../src/generate/island/land/ground/island-ground.ts';
import { islandOfTerrain } from '../../src/generate/island/land/recipe.ts';
import type { IslandTerrain } from '../../src/world/document/schema/terrain.ts';
import { cracksIn, groundParts, hitsAt, strip, terrainRound, trianglesOf, uncoveredM2 } from '../terrain/support.ts';

describe.each([
  { seed: 1, rainMm: 4000 },
  { seed: 7, rainMm: 2500, mountains: 0.9 },
])('the mesh of the island $seed', (settings) => {
  const terrain: IslandTerrain = { kind: 'island', sizeM: 1500, cellCount: 5000, ...settings };
  const { channels } = islandOfTerrain(terrain);
  const ground = islandGround(channels);
  const river = channels.rivers.reduce((a, b) => (a.points.length > b.points.length ? a : b)).points;
  const { x, y, z } = river[river.length >> 1];
  // A road that ends on the bank, so that its edges cut the lines of the river.
  const rings = [strip([x + 3, y + 2, z + 3], [x + 90, y + 6, z + 60])];
  const { parts, bounds } = terrainRound(terrain, rings);

  it('has no crack, hole or overlap', () => {
    expect(cracksIn(parts, { rings, corridors: [] }, bounds)).toEqual([]);
    expect(uncoveredM2(parts, { rings, corridors: [] }, bounds)).toBeCloseTo(0, 1);
  });

  it('has water of its own over every bed, and sand on the banks', () => {
    const facesOf = (wanted: typeof parts) => [...trianglesOf(wanted)];
    const water = facesOf(parts.filter(({ surface }) => surface === 'water'));
    const land = facesOf(groundParts(parts));
    const grass = facesOf(parts.filter(({ material }) => material === 'terrain'));
    const tried = river.filter((point, i) => i % 4 === 1 && point.banked === 1 && distance(point, { x, z }) > 30);
    expect(tried.length).toBeGreaterThan(5);
    for (const point of tried) {
      const [waterY] = hitsAt(water, point.x, point.z);
      expect(Math.abs(waterY - point.y)).toBeLessThan(0.25);
      expect(hitsAt(land, point.x, point.z)[0]).toBeLessThan(waterY);
      const outM = point.widthM / 2 + 0.5;
      for (const sideM of [-outM, outM]) expect(hitsAt(grass, point.x + sideM, point.z)).toEqual([]);
    }
  });

  it('has edges along its rivers, so that the water’s edge does not zigzag', () => {
    const straddles = (corners: Vec3[]) => {
      const edgesM = corners.map(([atX, , atZ]) => ground.riverDistanceAt(atX, atZ));
      return Math.min(...edgesM) < -0.3 && Math.max(...edgesM) > 0.6;
    };
    const near = [...trianglesOf(groundParts(parts))].filter(([[atX, , atZ]]) => ground.riverDistanceAt(atX, atZ) < 3);
    expect(near.length).toBeGreaterThan(1000);
    // Some do, where two rivers meet.
    expect(near.filter(straddles).length / near.length).toBeLessThan(0.01);
  });
});
