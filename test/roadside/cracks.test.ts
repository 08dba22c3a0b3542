import { describe, expect, it } from 'vitest';
import { BoxIndex } from '../../src/core/geometry/box-index.ts';
import { boxOf } from '../../src/core/geometry/loops.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { MeshPart } from '../../src/world/built/mesh.ts';
import { inspectBuilt } from '../support/judges.ts';
import { readScene, sceneNames } from '../support/paths.ts';
import { build, chain, everyPair, layersAt, star, trianglesOf } from './worlds.ts';

const CRACK_M = 0.001;

interface Side {
  a: Vec3;
  b: Vec3;
  isUpright: boolean;
}

/** The sides of triangles that no other triangle has too. */
function looseSides(parts: readonly MeshPart[]): Side[] {
  const loose = new Map<string, Side>();
  const keyOf = (point: Vec3) => point.map((n) => Math.round(n * 1e5)).join();
  for (const corners of parts.flatMap(trianglesOf)) {
    const [p, q, r] = corners;
    const isUpright = Math.abs((q[0] - p[0]) * (r[2] - p[2]) - (q[2] - p[2]) * (r[0] - p[0])) < 1e-9;
    const keys = corners.map(keyOf);
    for (const [i, a] of corners.entries()) {
      const next = (i + 1) % 3;
      if (!loose.delete(keys[next] + keys[i])) loose.set(keys[i] + keys[next], { a, b: corners[next], isUpright });
    }
  }
  return [...loose.values()];
}

function awayM({ a, b }: Side, point: Vec3): number {
  const along = b.map((n, i) => n - a[i]);
  const share = along.reduce((sum, n, i) => sum + n * (point[i] - a[i]), 0) / Math.hypot(...along) ** 2;
  return Math.hypot(...point.map((n, i) => n - a[i] - along[i] * Math.min(1, Math.max(0, share))));
}

/**
 * Places where a strip ends in the air. With no terrain the whole rim has an upright skirt, so every other side of a
 * triangle must lie on another, or be the foot of a median under the asphalt.
 */
function cracksIn(all: readonly MeshPart[]): Vec3[] {
  const parts = all.filter(({ surface, material }) => surface !== 'paint' && material !== 'metal');
  const sides = looseSides(parts);
  const index = new BoxIndex(sides, ({ a, b }) => boxOf([a, b].map(([x, , z]) => ({ x, z }))));
  const roads = new BoxIndex(
    parts.filter(({ surface }) => surface === 'road'),
    (part) => boxOf(trianglesOf(part).flatMap((corners) => corners.map(([x, , z]) => ({ x, z })))),
  );
  return sides.flatMap((side) => {
    const point = side.a.map((n, i) => n + 0.4 * (side.b[i] - n)) as Vec3;
    const [x, y, z] = point;
    const isClosed =
      side.isUpright ||
      index.near(x, z, CRACK_M).some((other) => other !== side && awayM(other, point) < CRACK_M) ||
      layersAt(roads.near(x, z), x, z).some((road) => road.y > y + CRACK_M && road.y < y + 0.05);
    return isClosed ? [] : [point];
  });
}

const bare = { terrain: { kind: 'none' } } as const;

it('notices a strip that is 3 mm out of place', () => {
  const { parts } = build({ ...chain([{ profile: 'city' }]), ...bare });
  expect(cracksIn(parts)).toEqual([]);
  const walk = parts.find(({ surface }) => surface === 'sidewalk') as MeshPart;
  walk.positions = walk.positions.map((n, i) => (i % 3 === 1 ? n + 0.003 : n));
  expect(cracksIn(parts).length).toBeGreaterThan(0);
});

it('leaves no crack between any two presets, at a transition or round a corner', () => {
  expect(cracksIn(build({ ...everyPair(), ...bare }).parts)).toEqual([]);
});

it.each([25, 40, 60])('leaves no hole where the sidewalks of a %i degree corner meet', (deg) => {
  const city = { profile: 'city' };
  const { parts } = build({ ...star({ 0: city, [deg]: city, 200: city }), ...bare });
  const halfRad = (deg * Math.PI) / 360;
  // Along the line midway, up to where the two sidewalks part.
  const endM = (3.25 + 3.15) / Math.sin(halfRad) - 0.1;
  const holesM: number[] = [];
  for (let outM = 1; outM < endM; outM += 0.05) {
    for (const asideRad of [-0.003, -0.001, 0, 0.001, 0.003]) {
      const [x, z] = [outM * Math.sin(halfRad + asideRad), -outM * Math.cos(halfRad + asideRad)];
      if (!layersAt(parts, x, z).some(({ y }) => y > -0.1)) holesM.push(outM);
    }
  }
  expect(holesM).toEqual([]);
});

describe('streets', () => {
  it.each(sceneNames('streets').filter((name) => !name.includes('bridge')))('%s has no crack', (name) => {
    expect(cracksIn(buildWorld({ ...readScene(name), ...bare }, { check: false }).parts)).toEqual([]);
  });

  it('every pair of presets can be driven', async () => {
    const { faults, lanes } = await inspectBuilt(build(everyPair()));
    expect(lanes).toBeGreaterThan(600);
    expect(faults).toEqual([]);
  }, 120_000);
});
