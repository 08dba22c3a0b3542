import { describe, expect, it } from 'vitest';
import { exportLanes } from '../../src/gltf.ts';
import type { Road } from '../../src/world/document/schema/road.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { bordersOfRoad, build, errorsOf, lanesOn, movementsOf, roadLanesAfter } from './support.ts';

const open = { end: 'open' } as const;

/** Four roads that all point at the hub. */
function crossroads(roads: Record<string, Partial<Road>> = {}, rest: Partial<World> = {}) {
  const ends = { n: [0, -100], e: [100, 0], s: [0, 100], w: [-100, 0] };
  return {
    nodes: {
      hub: { x: 0, z: 0 },
      ...Object.fromEntries(Object.entries(ends).map(([id, [x, z]]) => [id, { x, z, ...open }])),
    },
    roads: Object.fromEntries(Object.keys(ends).map((id) => [id, { from: id, to: 'hub', ...roads[id] }])),
    ...rest,
  };
}

function exitsByLane(world: Omit<World, 'version'>, road: string) {
  const built = build(world);
  const inbound = lanesOn(built, road).filter((lane) => lane.next.length > 0);
  return inbound.map((lane) => [...new Set(roadLanesAfter(built, lane).map((next) => next.road))].sort().join(''));
}

describe('lanes', () => {
  it.each([
    ['right', 1],
    ['left', -1],
  ] as const)('keep to the %s', (driveOn, side) => {
    const [{ points }] = lanesOn(build(crossroads({}, { driveOn })), 'w').filter((lane) => lane.next.length > 0);
    expect(points[0][2]).toBeCloseTo(side * 1.625);
  });

  it('turn from the outermost, or as the arrows say', () => {
    const wide = { lanesForward: 3, lanesBackward: 3 };
    expect(exitsByLane(crossroads({ s: wide, n: wide }), 's')).toEqual(['nw', 'n', 'en']);
    const turnsForward: Road['turnsForward'] = [['left'], ['left', 'straight'], ['right']];
    expect(exitsByLane(crossroads({ s: { ...wide, turnsForward } }), 's')).toEqual(['w', 'nw', 'e']);
  });

  it('obey restrictions, but for those that leave no exit', () => {
    const no = (to: string) => ({ kind: 'no' as const, from: 's', at: 'hub', to });
    expect(exitsByLane(crossroads({}, { restrictions: [no('w')] }), 's')).toEqual(['en']);
    expect(exitsByLane(crossroads({}, { restrictions: [{ ...no('w'), kind: 'only' }] }), 's')).toEqual(['w']);
    const trapped = build(crossroads({}, { restrictions: ['n', 'e', 'w'].map(no) }));
    expect(trapped.diagnostics.map(({ code }) => code)).toEqual(['restriction-ignored']);
    expect(movementsOf(trapped)).toContain('s>n');
  });

  it('give way to the major road', () => {
    const built = build(crossroads({ w: { priority: 60 }, e: { priority: 60 } }));
    const signs = Object.fromEntries(built.junctions[0].arms.map(({ road, sign }) => [road, sign]));
    expect(signs).toEqual({ n: 'give-way', e: undefined, s: 'give-way', w: undefined });
    const ahead = (from: string) => built.lanes.find((lane) => lane.turn === 'straight' && lane.id.startsWith(from));
    expect(ahead('s')?.yieldsTo).toContain(ahead('w')?.id);
  });

  it('merge where a road drops one, even between transitions that crowd each other', () => {
    const counts = [3, 2, 4, 1];
    const xs = [0, 100, 125, 150, 260];
    const built = build({
      nodes: Object.fromEntries(xs.map((x, i) => [`n${i}`, { x, z: 0 }])),
      roads: Object.fromEntries(
        counts.map((lanesForward, i) => [`r${i}`, { from: `n${i}`, to: `n${i + 1}`, lanesForward, lanesBackward: 0 }]),
      ),
    });
    expect(errorsOf(built)).toEqual([]);
    expect(counts.map((_, i) => lanesOn(built, `r${i}`).length)).toEqual(counts);
    expect(built.lanes.filter((lane) => lane.next.length === 0).map((lane) => lane.road)).toEqual(['r3']);
    expect(built.lanes.filter((lane) => lane.turn === 'merge')).toHaveLength(4);
  });

  it('close round a loop of joints whose roads all differ', () => {
    const built = build({
      nodes: { a: { x: 0, z: 0 }, b: { x: 200, z: 0 }, c: { x: 100, z: 170 } },
      roads: {
        ab: { from: 'a', to: 'b', profile: 'city' },
        bc: { from: 'b', to: 'c', lanesForward: 2 },
        ac: { from: 'a', to: 'c', profile: 'avenue' },
      },
    });
    expect(errorsOf(built)).toEqual([]);
    expect(built.lanes.every((lane) => lane.next.length > 0)).toBe(true);
  });

  it('run on side by side where two roads are drawn closer than their widths', () => {
    const built = build({
      nodes: { a: { x: 0, z: -30 }, b: { x: 300, z: -30 }, c: { x: 0, z: 30 }, d: { x: 300, z: 30 } },
      roads: {
        ab: { from: 'a', to: 'b', via: [{ x: 150, z: -3.3 }] },
        cd: { from: 'c', to: 'd', via: [{ x: 150, z: 3.3 }] },
      },
    });
    expect(errorsOf(built)).toEqual([]);
    expect(bordersOfRoad(built)).toHaveLength(1);
    expect(movementsOf(built)).toEqual(['ab>ab', 'cd>cd']);
  });

  it('are the same whatever the order of the file', () => {
    const world = crossroads({ n: { profile: 'city' }, e: { lanesForward: 2 } });
    const reverse = <T>(record: Record<string, T>) => Object.fromEntries(Object.entries(record).reverse());
    expect(exportLanes(build({ nodes: reverse(world.nodes), roads: reverse(world.roads) }))).toEqual(
      exportLanes(build(world)),
    );
  });
});
