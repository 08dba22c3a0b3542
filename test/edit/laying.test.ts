import { describe, expect, it } from 'vitest';
import { distance } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld, parseWorld } from '../../src/world/document/parse-world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { addCliff, addOnGround, setTerrainKind } from '../../src/world/edits/ground.ts';
import { hasFitting, setFitting } from '../../src/world/edits/profiles.ts';
import {
  copyThings,
  joinRoads,
  layRoad,
  makeRoundabout,
  moveThings,
  pasteThings,
  removeThings,
  setProperty,
} from '../../src/world/edits/public.ts';
import { cutHole } from '../../src/world/edits/ribbons.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';
import { isSameShape, shapesOf } from '../../src/world/edits/shapes.ts';
import { thingsOf } from '../../src/world/edits/things.ts';
import { setHeights } from '../../src/world/edits/transform.ts';

const STREET = checkWorld({
  version: 1,
  nodes: { w: { x: -120, z: 0 }, e: { x: 120, z: 0 } },
  roads: { street: { from: 'w', to: 'e', profile: 'city' } },
  terrain: { kind: 'none' },
});
const CROSSROADS = layRoad(STREET, { x: 0, z: -100 }, { x: 0, z: 100 }).world;

const armCounts = (world) =>
  Object.keys(world.nodes)
    .map((id) => armsAt(world, id).length)
    .sort();
const errorsOf = (world) => buildWorld(checkWorld(world)).diagnostics.filter(({ severity }) => severity === 'error');
const hubOf = (world) => Object.keys(world.nodes).find((id) => armsAt(world, id).length > 2);

describe('laying a road', () => {
  it('makes a T where it ends on a road, and a crossroads where it crosses one', () => {
    const tee = layRoad(STREET, { x: 30, z: 90 }, { road: 'street', x: 30, z: 2 });
    expect(tee.world.nodes[tee.node]).toEqual({ x: 30, z: 0 });
    expect(armCounts(tee.world)).toEqual([1, 1, 1, 3]);
    expect(armCounts(CROSSROADS)).toEqual([1, 1, 1, 1, 4]);
    expect(errorsOf(CROSSROADS)).toEqual([]);
  });

  it('meets a winding road at every crossing, and joins a junction that it passes close by', () => {
    const via = [
      { x: -40, z: 80 },
      { x: 40, z: 80 },
    ];
    const winding = setProperty(STREET, thingsOf(STREET, 'road'), 'via', via);
    expect(armCounts(layRoad(winding, { x: -150, z: 40 }, { x: 150, z: 40 }).world)).toEqual([1, 1, 1, 1, 4, 4]);
    expect(armCounts(layRoad(CROSSROADS, { x: -80, z: -77 }, { x: 80, z: 83 }).world).at(-1)).toBe(6);
  });

  it.each([
    ['a height', { x: 0, y: 7, z: -100 }, { x: 0, y: 7, z: 100 }, {}],
    ['a layer', { x: 0, z: -140 }, { x: 0, z: 140 }, { layer: 1 }],
  ])('passes over, given %s', (_, from, to, road) => {
    const { world } = layRoad(STREET, from, to, { road });
    expect(armCounts(world)).toEqual([1, 1, 1, 1]);
    expect(errorsOf(world)).toEqual([]);
  });

  it('climbs to a raised end without lifting the road that it left', () => {
    const { world } = layRoad(STREET, { node: 'e' }, { x: 240, y: 8, z: 0 });
    expect(world.nodes.e.y).toBe(0);
    expect(setHeights(STREET, new Map([['e', 5]]), () => 0).nodes).toMatchObject({ w: { y: 0 }, e: { y: 5 } });
  });

  it('joins two roads that cross with no junction', () => {
    const { world, roads } = layRoad(STREET, { x: 0, z: -100 }, { x: 0, z: 100 }, { road: { layer: 1 } });
    expect(armCounts(joinRoads(world, 'street', roads[0], { x: 1, z: 1 }))).toEqual([1, 1, 1, 1, 4]);
  });
});

describe('a roundabout', () => {
  const tee = layRoad(STREET, { x: 60, z: 100 }, { road: 'street', x: 0, z: 0 }).world;

  it.each([
    ['a crossroads', CROSSROADS, 4],
    ['a skewed T, driven on the left', { ...tee, driveOn: 'left' }, 3],
  ])('takes the place of %s', (_, before, arms) => {
    const { world, roads } = makeRoundabout(before, hubOf(before));
    const built = buildWorld(checkWorld(world));
    expect(built.diagnostics).toEqual([]);
    expect(built.junctions.filter(({ control }) => control === 'roundabout')).toHaveLength(arms);
    for (const path of shapesOf(world, roads).values()) {
      expect(distance(path.at(path.lengthM / 2), { x: 0, z: 0 })).toBeCloseTo(distance(path.start, { x: 0, z: 0 }), 1);
      expect(Math.sign(path.curvatureAt(1))).toBe(before.driveOn === 'left' ? 1 : -1);
    }
  });

  it('is refused on a ring, marked or not, and where it has no room', () => {
    const ring = makeRoundabout(CROSSROADS, hubOf(CROSSROADS)).world;
    const unmarked = setProperty(ring, thingsOf(ring, 'road'), 'roundabout', undefined);
    for (const on of [ring, unmarked]) expect(() => makeRoundabout(on, hubOf(on))).toThrow(/already/);
    const { world } = layRoad(STREET, { x: 0, z: 15 }, { road: 'street', x: 0, z: 0 });
    expect(() => makeRoundabout(world, hubOf(world))).toThrow(/no room/);
  });
});

describe('several things at once', () => {
  const roads = thingsOf(CROSSROADS, 'road');

  it('are copied under new ids, with the profiles that they need', () => {
    const fitted = setFitting(CROSSROADS, ['street'], 'sidewalks', false);
    const copy = checkWorld(copyThings(fitted, roads));
    const { world, things } = pasteThings(CROSSROADS, copy, { x: 500, z: 0 });
    expect(things).toHaveLength(9);
    expect(armCounts(checkWorld(world))).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 4, 4]);
    expect(Object.keys(world.profiles)).toEqual(['city-no-sidewalks']);
    expect(removeThings(world, things).roads).toEqual(CROSSROADS.roads);
  });

  it('turn as one', () => {
    const { nodes } = moveThings(CROSSROADS, roads, { turnDeg: 90, about: { x: 0, z: 0 }, by: { x: 5, z: 0 } });
    expect(nodes.e).toMatchObject({ x: 5, z: 120 });
  });

  it('take a property, or say why not', () => {
    expect(Object.values(setProperty(CROSSROADS, roads, 'speedMps', 20).roads).map((road) => road.speedMps)).toEqual([
      20, 20, 20, 20,
    ]);
    expect(() => setProperty(CROSSROADS, roads, 'lanesForward', 99)).toThrow(/lanesForward/);
  });

  it('get their own profile back when a fitting is switched twice', () => {
    const divided = setFitting(STREET, ['street'], 'divider', true);
    expect(hasFitting(divided, divided.roads.street.profile, 'divider')).toBe(true);
    expect(setFitting(divided, ['street'], 'divider', false).roads).toEqual(STREET.roads);
  });
});

describe('the ground', () => {
  it('appears when a cliff needs it, and keeps the cliff when its kind changes', () => {
    const { world } = addCliff(
      STREET,
      [
        { x: 0, z: 50 },
        { x: 90, z: 50 },
      ],
      10,
    );
    const hills = setTerrainKind(world, 'noise');
    const saved = parseWorld(stringifyWorld(setTerrainKind(hills, 'none')));
    expect(setTerrainKind(saved, 'implied')).toEqual(world);
    expect(hills.terrain).toEqual({ kind: 'noise', cliffs: world.terrain.cliffs });
    expect(() => addOnGround(hills, 'spot', { x: 0, y: 0, z: 0 })).toThrow(/"implied"/);
  });

  it('merges holes in a ribbon that touch', () => {
    const world = {
      ...STREET,
      ribbons: {
        r: {
          points: [
            { x: 0, z: 0 },
            { x: 99, z: 0 },
          ],
        },
      },
    };
    const { holes } = cutHole(cutHole(cutHole(world, 'r', 60, 70), 'r', 20, 10), 'r', 15, 30).ribbons.r;
    expect(holes).toEqual([
      { fromM: 10, toM: 30 },
      { fromM: 60, toM: 70 },
    ]);
  });
});

it('plans a few roads as the whole world would', () => {
  const { world } = makeRoundabout(CROSSROADS, hubOf(CROSSROADS));
  let chain = { world, node: 'e' };
  for (let i = 1; i < 12; i++)
    chain = layRoad(
      chain.world,
      { node: chain.node },
      { x: 120 + i * 60, z: (i % 3) * 30 },
      { road: i > 5 ? { fit: 'traced' } : {} },
    );
  for (const [id, path] of shapesOf(chain.world))
    expect(isSameShape(path, shapesOf(chain.world, [id]).get(id)), id).toBe(true);
});
