import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import {
  buildWorld,
  checkWorld,
  insertNode,
  moveNode,
  removeRoad,
  setProperty,
  WorldBuilder,
} from '../../src/index.ts';
import { passagesOf, setLaneCount, togglePassage } from '../../src/world/edits/lanes.ts';
import { differences } from '../build/differences.ts';

const ends = { w: { x: -120, z: 0 }, e: { x: 120, z: 0 }, n: { x: 0, z: -120 }, s: { x: 0, z: 120 } };
const open = (nodes) => Object.fromEntries(Object.entries(nodes).map(([id, at]) => [id, { ...at, end: 'open' }]));
const crossroads = (lanes: number) =>
  checkWorld({
    version: 1,
    nodes: { hub: { x: 0, z: 0 }, ...open(ends) },
    roads: Object.fromEntries(
      Object.keys(ends).map((id) => [id, { from: id, to: 'hub', lanesForward: lanes, lanesBackward: lanes }]),
    ),
    terrain: { kind: 'none' },
  });
/** A street crosses the two halves of a divided road, which makes one junction of two nodes. */
const DIVIDED = checkWorld({
  version: 1,
  nodes: {
    ...{ upper: { x: 0, z: -5 }, lower: { x: 0, z: 5 } },
    ...open({
      n: ends.n,
      s: ends.s,
      nw: { x: -120, z: -5 },
      ne: { x: 120, z: -5 },
      sw: { x: -120, z: 5 },
      se: { x: 120, z: 5 },
    }),
  },
  roads: {
    ...{ n: { from: 'n', to: 'upper' }, across: { from: 'upper', to: 'lower' }, s: { from: 'lower', to: 's' } },
    ...Object.fromEntries(
      [
        ['ne', 'upper'],
        ['upper', 'nw'],
        ['sw', 'lower'],
        ['lower', 'se'],
      ].map(([from, to]) => [`${from}-${to}`, { from, to, lanesForward: 2, lanesBackward: 0 }]),
    ),
  },
  terrain: { kind: 'none' },
});

function seen(world) {
  const { lanes, junctions } = buildWorld(world, { check: false });
  const junction = junctions.find(({ kind }) => kind === 'junction');
  return { junction, all: passagesOf(world, junction, (id) => lanes.find((lane) => lane.id === id)) };
}

describe('a passage that is opened or closed', () => {
  it.each([
    ['one lane each way', crossroads(1)],
    ['two lanes each way', crossroads(2)],
    ['two nodes', DIVIDED],
  ])('is the only one that changes in the build, at a junction of %s', (_, first) => {
    const random = new Random(3);
    let world = first;
    for (let step = 0; step < 12; step++) {
      const { junction, all } = seen(world);
      const hasAnother = (own) =>
        all.some(
          (other) => other !== own && other.isOpen && other.from === own.from && other.fromLane === own.fromLane,
        );
      const passage = random.pick(
        all.filter((own) => own.from !== own.to && hasAnother(own) && own.isOpen === (step % 3 !== 2)),
      );
      world = checkWorld(togglePassage(world, junction, all, passage));
      const wanted = all.map((own) => own.isOpen !== (own === passage));
      const after = seen(world).all;
      expect(after.map(({ path }) => path !== undefined)).toEqual(wanted);
      expect(after.map(({ isOpen }) => isOpen)).toEqual(wanted);
    }
  });

  it('is refused where a lane would have no way on', () => {
    const world = removeRoad(crossroads(1), 'n');
    const { junction, all } = seen(world);
    const banned = togglePassage(
      world,
      junction,
      all,
      all.find(({ isOpen }) => isOpen),
    );
    const next = seen(banned);
    expect(() =>
      togglePassage(
        banned,
        next.junction,
        next.all,
        next.all.find(({ isOpen }) => isOpen),
      ),
    ).toThrow(/only way on/);
  });

  it('leaves a junction of two nodes fit for other edits', () => {
    const { junction, all } = seen(DIVIDED);
    const left = all.find(({ from, to, isOpen }) => from.road === 'n' && to.road === 'upper-nw' && isOpen);
    const linked = togglePassage(DIVIDED, junction, all, left);
    expect(linked.nodes.upper.links).toContainEqual(expect.objectContaining({ to: 's', toNode: 'lower' }));
    for (const edited of [insertNode(linked, 's', 60).world, removeRoad(linked, 's'), moveNode(linked, 'n', { x: 9 })])
      expect(buildWorld(checkWorld(edited)).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});

it('adds a lane to a road of a given width, and drops what was said of its single lanes', () => {
  const world = crossroads(1);
  const told = { ...world, roads: { ...world.roads, w: { ...world.roads.w, widthM: 7, turnsForward: [['left']] } } };
  expect(setLaneCount(told, 'w', 'Forward', 2).roads.w).toEqual({
    from: 'w',
    to: 'hub',
    lanesForward: 2,
    lanesBackward: 1,
    widthM: 10.25,
  });
});

it('moves a node beside a junction whose signal phases name roads further off', () => {
  const world = crossroads(1);
  const signals = { phases: [{ greenS: 20, go: [{ road: 'n' }] }] };
  const planned = checkWorld({ ...world, nodes: { ...world.nodes, hub: { x: 0, z: 0, signals } } });
  expect(moveNode(planned, 'w', { z: 9 }).nodes.w.z).toBe(9);
});

it('follows a new street corner and a link through two nodes when it builds again', async () => {
  const { junction, all } = seen(DIVIDED);
  const bend = removeRoad(removeRoad(crossroads(1), 'e'), 's');
  const worlds = [
    ...[bend, setProperty(bend, [{ kind: 'node', id: 'hub' }], 'corner', true)],
    ...[
      DIVIDED,
      togglePassage(
        DIVIDED,
        junction,
        all,
        all.find(({ isOpen }) => isOpen),
      ),
    ],
  ];
  const builder = new WorldBuilder();
  for (const world of worlds) expect(differences(await builder.build(world), buildWorld(world))).toEqual([]);
});
