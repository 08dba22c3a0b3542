import { describe, expect, it } from 'vitest';
import { buildWorld, checkWorld } from '../../src/index.ts';
import { checkBuilt } from '../../src/pipeline/check/check-built.ts';
import { HEADROOM_M, SLAB_M } from '../../src/world/built/footprint.ts';
import type { MeshPart } from '../../src/world/built/mesh.ts';
import { build, chain, layersAt, type Plan, star, topAt, trianglesOf } from '../roadside/worlds.ts';

const DECK_Y = 8;
const structures = (parts: MeshPart[]) => parts.filter(({ surface }) => surface === 'structure');

/** A bridge along x = 0, over a highway along z = `belowZ`. */
function viaduct(belowZ: number): Plan {
  const { nodes, roads } = chain([{ profile: 'city', structure: 'bridge' }], 132);
  for (const node of Object.values(nodes)) node.y = DECK_Y;
  return {
    nodes: { ...nodes, west: { x: -80, y: 0, z: belowZ, end: 'open' }, east: { x: 80, y: 0, z: belowZ, end: 'open' } },
    roads: { ...roads, below: { from: 'west', to: 'east', profile: 'highway' } },
    terrain: { kind: 'banks', groundY: -1 },
  };
}

describe('a deck', () => {
  it('has an underside that faces down, and parapets', () => {
    const { parts } = build(viaduct(-66));
    for (const x of [-6, -1.7, 0.1, 4]) {
      const [underside] = layersAt(structures(parts), x, -62);
      expect(underside.facesUp).toBe(false);
      expect(underside.y).toBeGreaterThan(DECK_Y - SLAB_M - 0.1);
    }
    for (const x of [-6.75, 6.75]) expect(topAt(parts, x, -62)?.y).toBeGreaterThan(DECK_Y + 0.9);
  });

  it('keeps the end of its slab well under the lanes where the road goes on', () => {
    const { parts } = build({ ...chain([{}, { structure: 'bridge' }, {}], 40), terrain: { kind: 'none' } });
    const underLanes = structures(parts)
      .flatMap(trianglesOf)
      .filter((corners) => Math.min(...corners.map(([x]) => x)) < 2 && Math.max(...corners.map(([x]) => x)) > -2);
    expect(underLanes.some((corners) => corners.every(([, , z]) => z > -40.2))).toBe(true);
    expect(Math.max(...underLanes.flat().map(([, y]) => y))).toBeLessThan((topAt(parts, 0, -41)?.y ?? 0) - 0.1);
  });

  it.each([-44, -55, -66])('stands on piers that reach the ground and keep off a road at z = %i', (belowZ) => {
    const own = structures(build(viaduct(belowZ)).parts).filter(({ owner }) => owner.id === 'r0');
    const feet = own
      .flatMap(trianglesOf)
      .flat()
      .filter(([, y]) => y < -1);
    expect(new Set(feet.map(([, , z]) => Math.round(z / 8))).size).toBeGreaterThanOrEqual(4);
    // The highway reaches 11.3 m from its axis, with its guard rails.
    expect(Math.min(...feet.map(([, , z]) => Math.abs(z - belowZ)))).toBeGreaterThan(11.3);
  });
});

it.each(['bridge', 'tunnel'])('stands no plumb face of a %s across its lanes', (structure) => {
  const plan = chain([{}, { structure }, {}], 70);
  for (const node of Object.values(plan.nodes)) node.y = DECK_Y;
  const { parts } = build({ ...plan, terrain: { kind: 'banks', groundY: -1 } });
  const plumb = structures(parts)
    .flatMap(trianglesOf)
    .filter((corners) => {
      const [xs, ys, zs] = [0, 1, 2].map((axis) => corners.map((corner) => corner[axis]));
      const isAcross = Math.min(...xs) < 2 && Math.max(...xs) > -2 && Math.max(...zs) - Math.min(...zs) < 0.005;
      // One with an upright side has no width in plan at all, however it is rounded.
      return isAcross && new Set(xs).size === 3 && Math.max(...ys) - Math.min(...ys) > 0.1;
    });
  expect(plumb).toEqual([]);
});

it('carries a raised junction on a pier of its own', () => {
  const bridge = { structure: 'bridge' } as const;
  const { parts } = build({
    ...star({ 0: bridge, 90: bridge, 180: bridge }, { y: DECK_Y }),
    terrain: { kind: 'banks', groundY: 0 },
  });
  const feet = structures(parts)
    .flatMap(trianglesOf)
    .flat()
    .filter(([, y]) => y < 0);
  expect(feet.some(([x, , z]) => Math.hypot(x, z) < 2)).toBe(true);
});

describe('a tunnel', () => {
  const tunnel = { profile: 'city', structure: 'tunnel' } as const;

  it('has a ceiling over all its lanes, at a junction too', () => {
    const { parts, lanes, props } = build(star({ 0: tunnel, 100: tunnel, 200: tunnel }));
    for (const { points } of lanes) {
      const [x, y, z] = points[0].map((n, i) => (n + points[1][i]) / 2);
      const ceiling = layersAt(parts, x, z).find((layer) => layer.y > y + 0.1);
      expect(ceiling?.facesUp).toBe(false);
      expect((ceiling?.y ?? 0) - y).toBeCloseTo(HEADROOM_M, 1);
    }
    expect(props).toEqual([]);
  });

  it('hangs its light fittings face down, clear of traffic', () => {
    const fittings = build(chain([tunnel])).parts.filter(({ material }) => material === 'tint');
    const [lowest] = layersAt(fittings, 2.62, -3.5);
    expect(lowest.facesUp).toBe(false);
    expect(lowest.y).toBeGreaterThan(4.2);
  });

  it('has the ground clear of a turning circle at its end', () => {
    const world = chain([{}, { structure: 'tunnel' }], 40);
    Object.assign(Object.values(world.nodes).at(-1), { end: 'cul-de-sac', y: -2 });
    expect(checkBuilt(buildWorld(checkWorld({ version: 1, ...world, terrain: { kind: 'flat' } })))).toEqual([]);
  });

  it('has a portal that stands proud of each end', () => {
    const { parts } = build(chain([{ profile: 'city' }, tunnel, { profile: 'city' }]));
    for (const z of [-119.8, -240.2]) {
      expect(layersAt(structures(parts), 1, z).map(({ facesUp }) => facesUp)).toEqual([false, true]);
    }
    expect(layersAt(structures(parts), 1, -119)).toEqual([]);
  });
});
