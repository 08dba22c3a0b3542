import { describe, expect, it } from 'vitest';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import type { Point } from '../../src/core/geometry/vector.ts';
import { drapePaint } from '../../src/roads/paint/drape-paint.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { build, chain, layersAt, type Plan, star, trianglesOf } from '../roadside/worlds.ts';

/** The markings of some kinds alone, as they lie in the world. */
function paintOf({ parts }: BuiltWorld, ...kinds: string[]) {
  return drapePaint(
    parts.map((part) => ({
      ...part,
      paint: part.paint && { ...part.paint, markings: part.paint.markings.filter(({ kind }) => kinds.includes(kind)) },
    })),
  );
}

const cornersOf = (built: BuiltWorld, ...kinds: string[]): Point[] =>
  paintOf(built, ...kinds)
    .flatMap(trianglesOf)
    .flat()
    .map(([x, , z]) => ({ x, z }));
const colorsOf = (built: BuiltWorld, kind: string) => [
  ...new Set(paintOf(built, kind).map(({ material }) => material)),
];
const kindsOf = ({ parts }: BuiltWorld) =>
  new Set(parts.flatMap(({ paint }) => paint?.markings.map(({ kind }) => kind) ?? []));

/** The lengths of paint and of gap met in turn, going north along a line, without the first and last. */
function rhythmAlong(built: BuiltWorld, kind: string, x: number, lengthM: number): number[] {
  const parts = paintOf(built, kind);
  const isPainted = Array.from({ length: lengthM * 10 }, (_, i) => layersAt(parts, x, -0.1 * i - 0.03).length > 0);
  const changes = [...isPainted.keys()].filter((i) => i > 0 && isPainted[i] !== isPainted[i - 1]);
  return changes.slice(1).map((i, k) => (i - changes[k]) / 10);
}

const city = { profile: 'city' };
const oneWay = (lanesForward: number) => ({ lanesForward, lanesBackward: 0 });

describe('lines', () => {
  it('keep their rhythm across joints, whichever way the roads point', () => {
    const rhythm = rhythmAlong(build(chain([{}, { from: 'n2', to: 'n1' }, city], 50.5)), 'centre-line', 0.01, 150);
    expect(rhythm.length).toBeGreaterThan(28);
    expect(new Set(rhythm)).toEqual(new Set([3, 6]));
  });

  it.each([
    ['single', [0]],
    ['double', [-0.13, 0.13]],
    ['none', []],
  ] as const)('can be %s', (centreLine, expectedM) => {
    const parts = paintOf(build({ ...chain([{ profile: 'own' }]), profiles: { own: { centreLine } } }), 'centre-line');
    for (const z of [-10, -13, -16])
      expect([-0.13, 0, 0.13].filter((x) => layersAt(parts, x, z).length > 0)).toEqual(expectedM);
  });

  it.each<[Partial<World>, string]>([
    [{}, 'paint-white'],
    [{ paint: { style: 'us' } }, 'paint-yellow'],
    [{ geo: { lat: 47.6, lon: -122.3 } }, 'paint-yellow'],
    [{ geo: { lat: 47.6, lon: -122.3 }, paint: { style: 'eu' } }, 'paint-white'],
  ])('take their colour from %j', (keys, color) => {
    const built = build({ ...chain([{}]), ...keys });
    expect([colorsOf(built, 'centre-line'), colorsOf(built, 'edge-line')]).toEqual([[color], ['paint-white']]);
  });

  it('are not painted on gravel', () => {
    expect(kindsOf(build({ ...chain([{ profile: 'own' }]), profiles: { own: { material: 'gravel' } } })).size).toBe(0);
  });

  it('follow the edge round a cul-de-sac', () => {
    const plan = chain([{}]);
    plan.nodes.n0 = { x: 0, z: 0, radiusM: 10 };
    const parts = paintOf(build(plan), 'edge-line');
    for (let rad = -2; rad < 2; rad += 0.1)
      expect(layersAt(parts, 9.64 * Math.sin(rad), 9.64 * Math.cos(rad))).not.toEqual([]);
  });

  it('mark a lane that ends, a divider, cycle lanes and parking', () => {
    const profiles: Plan['profiles'] = {
      own: { median: { kind: 'divider' }, sides: [{ kind: 'cycle' }, { kind: 'parking' }] },
    };
    const built = build({ ...chain([{ profile: 'own', lanesForward: 2 }, { profile: 'own' }]), profiles });
    for (const kind of [
      'transition-line',
      'merge-arrow',
      'hatching',
      'divider-line',
      'cycle-line',
      'bicycle',
      'parking-bay',
    ]) {
      expect(kindsOf(built)).toContain(kind);
    }
    const hatched = cornersOf(built, 'hatching').filter(({ z }) => z < -160);
    expect(Math.max(...hatched.map(({ x }) => Math.abs(x)))).toBeCloseTo(0.8);
  });
});

describe('at a junction', () => {
  it.each([
    ['right', 1],
    ['left', -1],
  ] as const)('the stop line spans the arriving lanes, driving on the %s', (driveOn, side) => {
    const built = build({ ...star({ 90: city, 180: { ...city, fromSign: 'stop' }, 270: city }), driveOn });
    const line = boxOf(cornersOf(built, 'stop-line'));
    expect([line.minX, line.maxX].map((x) => side * x).sort()).toEqual([expect.closeTo(0), expect.closeTo(3.25)]);
    expect(line.maxZ).toBeCloseTo(built.junctions[0].arms.find(({ sign }) => sign)?.at[2] ?? Number.NaN);
    const zebra = boxOf(cornersOf(built, 'zebra').filter(({ z }) => z > 5));
    expect(line.minZ - zebra.maxZ).toBeGreaterThan(0.5);
    expect(zebra.maxX - zebra.minX).toBeGreaterThan(5);
  });

  it('only the major road keeps its lines', () => {
    const built = build(star({ 90: {}, 180: {}, 270: {} }));
    const within = cornersOf(built, 'centre-line').filter(({ x, z }) => Math.hypot(x, z) < 8);
    expect(within.length).toBeGreaterThan(0);
    expect(within.every(({ z }) => Math.abs(z) < 0.1)).toBe(true);
    expect(cornersOf(built, 'guide-line').every(({ z }) => Math.abs(z - 3.25) < 0.1)).toBe(true);
    expect(boxOf(cornersOf(built, 'give-way-line')).minZ).toBeGreaterThan(5);
  });

  it('arrows show the turns of the lane graph, and no banned one', () => {
    const wide = { ...city, lanesForward: 3, lanesBackward: 3 };
    const restrictions = [{ kind: 'no' as const, from: 'arm180', at: 'hub', to: 'arm270' }];
    for (const plan of [{}, { restrictions }]) {
      const built = build({ ...star({ 0: wide, 90: wide, 180: wide, 270: wide }), ...plan });
      const lanes = new Map(built.lanes.map((lane) => [lane.id, lane]));
      for (const id of built.junctions[0].arms.find(({ road }) => road === 'arm180')?.incoming ?? []) {
        const [x, , z] = lanes.get(id)?.points.at(-1) ?? [];
        const arrow = cornersOf(built, 'arrow').filter(
          (p) => Math.abs(p.x - Number(x)) < 1.5 && p.z > Number(z) && p.z < Number(z) + 12,
        );
        const { minX, maxX, minZ, maxZ } = boxOf(arrow);
        const stemX = boxOf(arrow.filter((p) => p.z > maxZ - 0.01)).minX;
        const shown = [stemX - minX > 0.6 && 'left', maxX - stemX > 0.8 && 'right', maxZ - minZ > 4.4 && 'straight'];
        const turns = lanes.get(id)?.next.map((next) => lanes.get(next)?.turn);
        expect(new Set(shown.filter(Boolean))).toEqual(new Set(turns));
      }
    }
  });

  it('a fork has a hatched gore that no lane runs over', () => {
    const built = build(
      star({ 0: oneWay(2), 12: oneWay(1), 180: { from: 'end180', to: 'hub', fromPortDeg: 0, ...oneWay(3) } }),
    );
    const corners = cornersOf(built, 'hatching', 'gore-line');
    expect(cornersOf(built, 'hatching').length).toBeGreaterThan(10);
    for (const { points, widthM } of built.lanes) {
      const line = points.map(([x, , z]) => ({ x, z }));
      const awayM = Math.min(
        ...line.slice(1).flatMap((b, i) => corners.map((corner) => distanceToSegment(line[i], b, corner))),
      );
      expect(awayM).toBeGreaterThan(widthM / 2 - 0.2);
    }
  });
});

it('gives a circuit a start line, and kerbs in its bends only', () => {
  const via = [
    { x: 0, z: -300 },
    { x: 12, z: -328 },
    { x: 40, z: -340 },
  ];
  const built = build({
    nodes: { a: { x: 0, z: 0, startLine: true }, b: { x: 340, z: -340 } },
    roads: { lap: { from: 'a', to: 'b', via, fit: 'traced', profile: 'race' } },
  });
  expect(boxOf(cornersOf(built, 'start-line'))).toMatchObject({ minZ: expect.closeTo(-1.5), maxX: expect.closeTo(6) });
  expect(colorsOf(built, 'kerb').sort()).toEqual(['paint-red', 'paint-white']);
  expect(boxOf(cornersOf(built, 'kerb')).maxZ).toBeLessThan(-200);
});
