import { describe, expect, it } from 'vitest';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { Road } from '../../src/world/document/schema/road.ts';
import { build, errorsOf, lanePointNear, lanesOn } from './support.ts';

const open = { end: 'open' } as const;
const heightNear = (built: BuiltWorld, road: string, x: number, z: number) =>
  lanePointNear(lanesOn(built, road), x, z).y;
const codesOf = (built: BuiltWorld) => built.diagnostics.map(({ code }) => code);

function steepestGrade(built: BuiltWorld) {
  const grades = built.lanes.flatMap(({ points }) =>
    points.slice(1).map(([x, y, z], i) => Math.abs(y - points[i][1]) / Math.hypot(x - points[i][0], z - points[i][2])),
  );
  return Math.max(...grades);
}

function crossing(middle: Partial<Road>) {
  return build({
    nodes: {
      w: { x: -200, z: 0, ...open },
      e: { x: 200, z: 0, ...open },
      n: { x: 0, z: -300, ...open },
      a: { x: 0, z: -20 },
      b: { x: 0, z: 20 },
      s: { x: 0, z: 300, ...open },
    },
    roads: {
      main: { from: 'w', to: 'e' },
      na: { from: 'n', to: 'a' },
      ab: { from: 'a', to: 'b', ...middle },
      bs: { from: 'b', to: 's' },
    },
  });
}

describe('heights', () => {
  it('hold where given, and lie between their neighbours elsewhere', () => {
    const built = build({
      nodes: { a: { x: 0, y: 10, z: 0, ...open }, b: { x: 100, z: 0 }, c: { x: 400, y: 22, z: 0, ...open } },
      roads: { ab: { from: 'a', to: 'b' }, bc: { from: 'b', to: 'c' } },
    });
    const crownM = 0.015 * 1.625;
    for (const [x, y] of [
      [0, 10],
      [100, 13],
      [400, 22],
    ])
      expect(lanePointNear(built.lanes, x, 0).y + crownM).toBeCloseTo(y, 2);
  });

  it.each([
    ['bridge', 1],
    ['tunnel', -1],
  ] as const)('take a %s clear of the road that it crosses, within the grade limit', (structure, way) => {
    const built = crossing({ structure });
    expect(built.diagnostics).toEqual([]);
    expect(Math.abs(heightNear(built, 'main', 0, 0))).toBeLessThan(0.15);
    expect(way * heightNear(built, 'ab', 0, 0)).toBeGreaterThan(5.2);
    expect(Math.abs(heightNear(built, 'na', 0, -300))).toBeLessThan(0.05);
    expect(steepestGrade(built)).toBeLessThan(0.101);
    expect(built.footprint.corridors.map(({ kind }) => kind)).toContain(way > 0 ? 'deck' : 'tunnel');
  });

  it('leave a crossing with no layers level, as one surface with an error', () => {
    const built = crossing({});
    expect(codesOf(built)).toEqual(['crossing-without-junction']);
    expect(built.diagnostics[0].ids.toSorted()).toEqual(['ab', 'main']);
  });

  it('take a traced road that crosses itself over itself', () => {
    const via = [
      [150, 0],
      [150, -60],
      [90, -60],
    ].map(([x, z]) => ({ x, z }));
    const built = build({
      nodes: { a: { x: 0, z: 0, ...open }, b: { x: 90, z: 100, ...open } },
      roads: { ramp: { from: 'a', to: 'b', via, fit: 'traced' } },
    });
    expect(built.diagnostics).toEqual([]);
    expect(Math.abs(heightNear(built, 'ramp', 85, 1.6) - heightNear(built, 'ramp', 91.6, 5))).toBeGreaterThan(5);
  });

  it('warn of a road that its given heights make too steep', () => {
    const built = build({
      nodes: { a: { x: 0, y: 0, z: 0 }, b: { x: 100, y: 18, z: 0 } },
      roads: { ab: { from: 'a', to: 'b' } },
    });
    expect(codesOf(built)).toEqual(['too-steep']);
  });

  it('bank and widen a road at its via points', () => {
    const via = [{ x: 100, z: 0, bankDeg: 8, widthM: 14.4 }];
    const built = build({
      nodes: { a: { x: 0, z: 0 }, b: { x: 200, z: 0 } },
      roads: { ab: { from: 'a', to: 'b', via } },
    });
    expect(errorsOf(built)).toEqual([]);
    const [left, right] = [-3.25, 3.25].map((z) => lanePointNear(lanesOn(built, 'ab'), 100, z));
    expect(left.gapM + right.gapM).toBeLessThan(0.04);
    expect(Math.atan((left.y - right.y) / 6.5) * (180 / Math.PI)).toBeCloseTo(8, 0);
  });

  it('bank a highway into its bends', () => {
    const built = build({
      nodes: { a: { x: 0, z: 0, ...open }, b: { x: 600, z: 0, ...open } },
      roads: { ab: { from: 'a', to: 'b', profile: 'highway', via: [{ x: 300, z: -80 }] } },
    });
    expect(heightNear(built, 'ab', 300, -90) - heightNear(built, 'ab', 300, -70)).toBeGreaterThan(0.4);
  });
});
