import { describe, expect, it } from 'vitest';
import { DEG, wrapAngle } from '../../src/core/geometry/vector.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { Restriction } from '../../src/world/document/schema/road.ts';
import {
  addNode,
  appendNode,
  connectNodes,
  disconnectRoad,
  dissolveNode,
  insertNode,
  moveNode,
  removeNode,
  removeRoad,
  turnNode,
} from '../../src/world/edits/public.ts';
import { shapesOf } from '../../src/world/edits/shapes.ts';

const no = (from: string, at: string, to: string, through?: string[]): Restriction => ({
  kind: 'no',
  from,
  at,
  ...(through && { through }),
  to,
});

/** Two T-junctions, `a` and `b`, joined by `mid`. */
const ladder = checkWorld({
  version: 1,
  nodes: {
    a: { x: 0, z: 0, control: 'signals' },
    b: { x: 100, z: 0 },
    aNorth: { x: 0, z: -80, end: 'open' },
    aSouth: { x: 0, z: 80 },
    bNorth: { x: 100, z: -80 },
    bSouth: { x: 100, z: 80 },
  },
  roads: {
    mid: { from: 'a', to: 'b', profile: 'city', turnsForward: [['left']], turnsBackward: [['right']], toSign: 'stop' },
    an: { from: 'aNorth', to: 'a', lanesForward: 2, lanesBackward: 0, turnsForward: [['left'], ['straight']] },
    as: { from: 'a', to: 'aSouth' },
    bn: { from: 'b', to: 'bNorth' },
    bs: { from: 'b', to: 'bSouth' },
  },
  restrictions: [no('mid', 'b', 'bs'), no('an', 'a', 'mid'), no('bn', 'b', 'as', ['mid']), no('an', 'a', 'as')],
});

const bend = checkWorld({
  version: 1,
  nodes: { a: { x: 0, z: 0, headingDeg: 90 }, b: { x: 150, z: -90, headingDeg: 90 } },
  roads: { ab: { from: 'a', fromPortDeg: 0, to: 'b', toPortDeg: 180 } },
});

describe('insertNode', () => {
  it('gives each half what belongs to its end, and reroutes restrictions', () => {
    const { world, node, road } = insertNode(ladder, 'mid', { x: 40, z: 7 });
    expect([node, road, world.nodes[node]]).toEqual(['node-1', 'mid-2', { x: 40, z: 0 }]);
    expect(Object.entries(world.roads).slice(0, 2)).toEqual([
      ['mid', { from: 'a', to: node, profile: 'city', turnsBackward: [['right']] }],
      [road, { from: node, to: 'b', profile: 'city', turnsForward: [['left']], toSign: 'stop' }],
    ]);
    expect(world.restrictions).toEqual([
      no(road, 'b', 'bs'),
      no('an', 'a', 'mid'),
      no('bn', 'b', 'as', [road, 'mid']),
      no('an', 'a', 'as'),
    ]);
    expect(world.roads.an).toBe(ladder.roads.an);
    expect(dissolveNode(world, node)).toStrictEqual(ladder);
  });

  it('carries a varying width across the cut', () => {
    const via = [
      { x: 20, z: 0, widthM: 8 },
      { x: 80, z: 0, widthM: 12 },
    ];
    const wide = { ...ladder, roads: { ...ladder.roads, mid: { ...ladder.roads.mid, via } } };
    const { world, node, road } = insertNode(wide, 'mid', 50);
    const seam = { x: 50, z: 0, widthM: 10 };
    expect([world.roads.mid.via, world.roads[road].via]).toEqual([
      [via[0], seam],
      [seam, via[1]],
    ]);
    expect(dissolveNode(world, node)).toStrictEqual(wide);
  });

  it('bans both ways into a loop that was banned whole', () => {
    const loop = connectNodes(ladder, 'b', 'b', { id: 'loop', road: { fromPortDeg: 60, toPortDeg: 120 } }).world;
    const banned = { ...loop, restrictions: [no('mid', 'b', 'loop')] };
    const { world, node, road } = insertNode(banned, 'loop', 20);
    expect(world.restrictions).toEqual([no('mid', 'b', 'loop'), no('mid', 'b', road)]);
    expect(dissolveNode(world, node).restrictions).toEqual(banned.restrictions);
  });
});

describe('dissolveNode', () => {
  it('turns round a road that pointed the other way, and keeps the height of the node', () => {
    const world = checkWorld({
      version: 1,
      nodes: { a: { x: 0, z: 0 }, m: { x: 50, y: 3, z: 0 }, b: { x: 100, z: 0 } },
      roads: {
        am: { from: 'a', to: 'm' },
        bm: { from: 'b', to: 'm', fromSign: 'stop', via: [{ x: 80, z: 0, bankDeg: 4 }] },
      },
    });
    expect(dissolveNode(world, 'm').roads).toEqual({
      am: {
        from: 'a',
        to: 'b',
        toSign: 'stop',
        via: [
          { x: 50, y: 3, z: 0 },
          { x: 80, z: 0, bankDeg: -4 },
        ],
      },
    });
  });

  it('moves a restriction that began or ended at the node', () => {
    const { world, node, road } = insertNode(ladder, 'mid', 40);
    const restrictions = [no('mid', node, 'bs', [road]), no('an', 'a', road, ['mid']), no('mid', node, road)];
    expect(dissolveNode({ ...world, restrictions }, node).restrictions).toEqual([
      no('mid', 'b', 'bs'),
      no('an', 'a', 'mid'),
    ]);
  });
});

describe('appendNode', () => {
  it('carries a one-way road on in its own direction, and opens the dead end', () => {
    const { world, node, road } = appendNode(ladder, 'aNorth', { x: 0, z: -150 }, { portDeg: 0 });
    expect(world.roads[road]).toEqual({ from: node, to: 'aNorth', toPortDeg: 0, lanesForward: 2, lanesBackward: 0 });
    expect(world.nodes.aNorth).toEqual({ x: 0, z: -80 });
  });
});

describe('removing', () => {
  it('a road takes with it the rules of a junction that is one no longer', () => {
    const world = removeRoad(ladder, 'mid');
    expect([world.restrictions, world.nodes.a, world.roads.an.turnsForward]).toEqual([
      undefined,
      { x: 0, z: 0 },
      undefined,
    ]);
  });

  it('a node takes its roads, and leaves the rules of other junctions', () => {
    const world = removeNode(ladder, 'bSouth');
    expect(Object.keys(world.roads)).toEqual(['mid', 'an', 'as', 'bn']);
    expect(world.restrictions).toEqual(ladder.restrictions?.slice(1));
  });
});

describe('disconnectRoad', () => {
  it.each([
    ['from', 30, [no('mid', 'b', 'bs')]],
    ['to', 70, [no('an', 'a', 'mid'), no('an', 'a', 'as')]],
  ] as const)('stops the road short of its %s node', (end, x, restrictions) => {
    const { world, node } = disconnectRoad(ladder, 'mid', end);
    expect([world.roads.mid[end], world.nodes[node], world.restrictions]).toEqual([node, { x, z: 0 }, restrictions]);
    expect(Object.keys(world.roads)).toEqual(Object.keys(ladder.roads));
  });
});

describe('moving and turning', () => {
  it('leaves no kink at an inserted node', () => {
    const { world, node, road } = insertNode(bend, 'ab', 60);
    const shapes = shapesOf(moveNode(world, node, { x: 70, z: 10 }));
    const [arriving, leaving] = [shapes.get('ab')?.end, shapes.get(road)?.start];
    expect(arriving).toMatchObject({ x: expect.closeTo(70), z: expect.closeTo(10) });
    expect(wrapAngle(Number(arriving?.headingRad) - Number(leaving?.headingRad))).toBeCloseTo(0, 6);
  });

  it('leaves the plan alone when only the height changes', () => {
    const { world, node } = insertNode(bend, 'ab', 60);
    const raised = moveNode(world, node, { y: 5 });
    expect([raised.nodes[node].y, raised.roads]).toEqual([5, world.roads]);
  });

  it('turns the ends of all roads with the node', () => {
    const shapes = shapesOf(turnNode(ladder, 'b', 20));
    const bearingsDeg = [shapes.get('mid')?.end, shapes.get('bn')?.start, shapes.get('bs')?.start].map((pose) =>
      Math.round(wrapAngle(Number(pose?.headingRad)) / DEG),
    );
    expect(bearingsDeg).toEqual([110, 20, -160]);
  });
});

it.each([
  [() => removeRoad(ladder, 'mdi'), /no road "mdi"/],
  [() => appendNode(ladder, 'toString', { x: 0, z: 0 }), /no node "toString"/],
  [() => addNode(ladder, { x: 0, z: 0 }, { id: 'a' }), /"a" is taken/],
  [() => addNode(ladder, { x: 0, z: 0 }, { id: '__proto__' }), /reserves/],
  [() => moveNode(ladder, 'a', { x: Number.NaN }), /nodes.a.x: Found NaN/],
  [() => connectNodes(ladder, 'a', 'b', { road: { profile: 'citty' } }), /Did you mean "city"/],
  [() => insertNode(ladder, 'mid', 100), /100.0 m long, and has no room/],
  [() => dissolveNode(ladder, 'a'), /does not join two roads/],
  [() => disconnectRoad(ladder, 'bn', 'to'), /meets no other/],
])('an edit that cannot be made is refused: %#', (edit, message) => {
  expect(edit).toThrow(expect.objectContaining({ name: 'InputError', message: expect.stringMatching(message) }));
});
