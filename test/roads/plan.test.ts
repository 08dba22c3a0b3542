import { describe, expect, it } from 'vitest';
import type { Path } from '../../src/core/geometry/curves/path.ts';
import { DEG, distance, type Point, wrapAngle } from '../../src/core/geometry/vector.ts';
import { planRoads } from '../../src/roads/alignment/plan-roads.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { worldOf } from './support.ts';

function pathsOf(world: Omit<World, 'version'>): Record<string, Path> {
  return Object.fromEntries([...planRoads(worldOf(world))].map(([id, { path }]) => [id, path]));
}

const kinkDeg = (a: Path, b: Path) => Math.abs(wrapAngle(b.start.headingRad - a.end.headingRad)) / DEG;
const gapTo = (path: Path, point: Point) => distance(path.at(path.nearest(point)), point);

describe('the plan of a road', () => {
  it('runs smoothly through nodes alone', () => {
    const nodes = { a: { x: 0, z: 0 }, b: { x: 70, z: -40 }, c: { x: 150, z: 10 } };
    const { ab, bc } = pathsOf({ nodes, roads: { ab: { from: 'a', to: 'b' }, bc: { from: 'b', to: 'c' } } });
    expect(kinkDeg(ab, bc)).toBeLessThan(1e-6);
    expect(distance(ab.end, nodes.b) + distance(bc.end, nodes.c)).toBeLessThan(1e-6);
  });

  it('leaves by its ports, measured from the heading of the node', () => {
    const nodes = { a: { x: 0, z: 0, headingDeg: 30 }, b: { x: 150, z: 0, headingDeg: 90 } };
    const { ab } = pathsOf({ nodes, roads: { ab: { from: 'a', to: 'b', fromPortDeg: 90, toPortDeg: 180 } } });
    expect([ab.start.headingRad / DEG, ab.end.headingRad / DEG]).toEqual([expect.closeTo(120), expect.closeTo(90)]);
  });

  it('is tangent through a junction where two arms are nearly in line, and the third stays straight', () => {
    const nodes = { hub: { x: 0, z: 0 }, w: { x: -100, z: 0 }, e: { x: 100, z: 25 }, n: { x: 0, z: -100 } };
    const roads = { w: { from: 'w', to: 'hub' }, e: { from: 'hub', to: 'e' }, n: { from: 'hub', to: 'n' } };
    const { w, e, n } = pathsOf({ nodes, roads });
    expect(kinkDeg(w, e)).toBeLessThan(1e-6);
    expect(n.minRadiusM).toBe(Infinity);
  });

  it.each(['smooth', 'traced'] as const)('passes within 1 m of its via points when %s', (fit) => {
    const via = [
      { x: 60, z: 12 },
      { x: 110, z: -8 },
      { x: 170, z: 0 },
    ];
    const { ab } = pathsOf({
      nodes: { a: { x: 0, z: 0 }, b: { x: 240, z: 30 } },
      roads: { ab: { from: 'a', to: 'b', via, fit } },
    });
    for (const point of via) expect(gapTo(ab, point)).toBeLessThan(1);
  });

  it('keeps its minimum radius rather than loop through via points that are too close', () => {
    const via = [
      { x: 50, z: 0 },
      { x: 52, z: 3 },
      { x: 54, z: 0 },
    ];
    const { ab } = pathsOf({
      nodes: { a: { x: 0, z: 0 }, b: { x: 100, z: 0 } },
      roads: { ab: { from: 'a', to: 'b', via } },
    });
    expect(ab.minRadiusM).toBeGreaterThan(11.99);
    expect(ab.lengthM).toBeLessThan(104);
  });

  it('stays round through the nodes of a short one-way cycle', () => {
    const onRing = (deg: number, radiusM: number) => ({
      x: radiusM * Math.sin(deg * DEG),
      z: -radiusM * Math.cos(deg * DEG),
    });
    const world: Omit<World, 'version'> = { nodes: {}, roads: {} };
    for (const [i, deg] of [0, 250, 100].entries()) {
      Object.assign(world.nodes, { [`r${i}`]: onRing(deg, 11), [`a${i}`]: onRing(deg, 90) });
      world.roads[`ring${i}`] = { from: `r${i}`, to: `r${(i + 1) % 3}`, lanesBackward: 0 };
      world.roads[`arm${i}`] = { from: `r${i}`, to: `a${i}` };
    }
    const paths = pathsOf(world);
    for (const ring of [paths.ring0, paths.ring1, paths.ring2]) {
      expect(distance(ring.at(ring.lengthM / 3), { x: 0, z: 0 })).toBeCloseTo(11, 5);
    }
  });

  it('turns and scales stored arcs to meet nodes that have moved', () => {
    const arcs = { headingDeg: 90, pieces: [{ lengthM: 25 * Math.PI, turnDeg: 90 }] };
    const nodes = { a: { x: 0, z: 0 }, b: { x: -100, z: 100 } };
    const { ab } = pathsOf({ nodes, roads: { ab: { from: 'a', to: 'b', arcs } } });
    expect(distance(ab.end, nodes.b)).toBeLessThan(1e-9);
    expect(ab.minRadiusM).toBeCloseTo(100);
  });
});
