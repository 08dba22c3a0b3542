import { describe, expect, it } from 'vitest';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { circuitOf, createSurfaceHit, WorldSurface } from '../../src/query.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { RoadStrip } from '../../src/world/document/schema/road.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { addPitLane, dissolveNode, insertNode } from '../../src/world/edits/public.ts';
import { worldOf } from '../roads/support.ts';
import { inspectBuilt } from '../support/judges.ts';
import { markingsOf, propsOf, stadium } from './support.ts';

/** What lies at places on the ground: its material, and its height. */
function groundOf(built: BuiltWorld) {
  const [surface, hit] = [new WorldSurface(built), createSurfaceHit()];
  return (x: number, z: number) =>
    surface.sample(x, z, hit) ? `${hit.surface} ${hit.material} ${hit.y.toFixed(1).replace('-0.0', '0.0')}` : 'nothing';
}

const street = (strips: RoadStrip[], isReversed = false): World =>
  worldOf({
    nodes: { a: { x: 0, z: 0, end: 'open' }, b: { x: 300, z: 0, end: 'open' } },
    roads: { road: { ...(isReversed ? { from: 'b', to: 'a' } : { from: 'a', to: 'b' }), strips } },
    terrain: { kind: 'none' },
  });

describe('a strip from here to there', () => {
  const strips: RoadStrip[] = [
    { kind: 'run-off', side: 'right', fromM: 50, toM: 150, widthM: 6 },
    { kind: 'barrier', side: 'right', fromM: 100, toM: 200 },
    { kind: 'parking', side: 'left', fromM: 60, toM: 120 },
  ];
  const survey = (world: World) => {
    const at = groundOf(buildWorld(world));
    return [at(40, 6), at(90, 6), at(120, 10.0), at(180, 4.0), at(210, 3.95), at(90, -5), at(130, -5)];
  };
  const expected = [
    'nothing',
    'ground gravel 0.0',
    'structure concrete 1.0',
    'structure concrete 1.0',
    'nothing',
    'road asphalt -0.1',
    'nothing',
  ];
  const rough = (found: string[]) => found.map((own) => own.replace(/ (0\.9|1\.0)$/, ' high').replace(/ -?0\.\d$/, ''));

  it('lies just there, and neither splits the road nor moves its lanes', () => {
    const built = buildWorld(street(strips));
    expect(rough(survey(street(strips)))).toEqual(rough(expected));
    expect([built.lanes.map(({ id }) => id), built.diagnostics]).toEqual([['road:f0', 'road:b0'], []]);
    for (const [, , z] of built.lanes[0].points) expect(z).toBeCloseTo(1.625, 6);
    expect(markingsOf(built, 'parking-bay').length).toBeGreaterThan(8);
  });

  it("counts from the road's own start, and looks its way", () => {
    const at = groundOf(buildWorld(street(strips, true)));
    expect([at(210, -6), at(90, -6), at(210, 6)].map((own) => own.split(' ')[1])).toEqual([
      'gravel',
      undefined,
      undefined,
    ]);
  });

  it('stays where it is when its road is cut, and is whole again when that is undone', () => {
    const world = street(strips);
    const cut = insertNode(world, 'road', 110);
    expect(survey(cut.world)).toEqual(survey(world));
    expect(dissolveNode(cut.world, cut.node).roads.road.strips).toEqual(strips);
  });

  it('adds a lane, which traffic can enter and leave', async () => {
    const built = buildWorld(street([{ kind: 'lane', side: 'right', fromM: 40, toM: 260 }]));
    expect(built.lanes.map(({ turn }) => turn)).toEqual(expect.arrayContaining(['split', 'merge']));
    expect((await inspectBuilt(built)).faults).toEqual([]);
  });

  it("takes away the profile's own with a width of 0", () => {
    const world = street([{ kind: 'sidewalk', side: 'right', widthM: 0, fromM: 100, toM: 200 }]);
    const at = groundOf(buildWorld({ ...world, roads: { road: { ...world.roads.road, profile: 'city' } } }));
    expect([at(50, 5), at(150, 5), at(150, -5)].map((own) => own.split(' ')[0])).toEqual([
      'sidewalk',
      'nothing',
      'sidewalk',
    ]);
  });

  it('is refused if it ends before it begins', () => {
    expect(() => street([{ kind: 'fence', fromM: 90, toM: 20 }])).toThrow(/strips\[0\]\.toM.*ends at 20 m/);
  });
});

describe('the trackside of a circuit', () => {
  const built = buildWorld(stadium());
  const at = groundOf(built);

  it('has gravel and tyres outside a hairpin, and boards that count down to it', async () => {
    expect([built.diagnostics, (await inspectBuilt(built, { colliders: true })).faults]).toEqual([[], []]);
    const across = Array.from({ length: 120 }, (_, i) => at(465 + i / 2, 25).split(' ')[1]);
    expect([...new Set(across)]).toEqual(expect.arrayContaining(['grass', 'gravel', 'tyres']));
    expect(across.filter((material) => material === 'gravel').length / 2).toBeGreaterThan(20);
    const boardsX = [50, 100, 150].map(
      (beforeM) => propsOf(built, `braking-board-${beforeM}`).find(({ at }) => at[0] > 0 && at[2] < 0)?.at[0] ?? 0,
    );
    expect([boardsX[0] - boardsX[1], boardsX[1] - boardsX[2]]).toEqual([expect.closeTo(50, 0), expect.closeTo(50, 0)]);
  });

  it('has less run-off where cars come more slowly', () => {
    const gravelOf = (own: BuiltWorld) => {
      const ownAt = groundOf(own);
      return Array.from({ length: 60 }, (_, i) => ownAt(465 + i, 25)).filter((found) => found.includes('gravel'))
        .length;
    };
    expect(gravelOf(buildWorld(stadium({ speedMps: 30 }), { check: false }))).toBeLessThan(gravelOf(built) / 2);
  });

  it('has a grid, a gantry and grandstands at its start line', () => {
    expect([markingsOf(built, 'grid-slot').length, propsOf(built, 'gantry').length]).toEqual([30, 1]);
    expect(propsOf(built, 'grandstand').length).toBeGreaterThan(20);
    const [pole, second] = circuitOf(built).grid;
    expect([pole.at[0], second.at[0], pole.headingDeg]).toEqual([
      expect.closeTo(-6, 0),
      expect.closeTo(-14, 0),
      expect.closeTo(90, 0),
    ]);
  });

  it("gives way to the road's own strips", () => {
    const strips: RoadStrip[] = [
      { kind: 'fence', widthM: 0 },
      { kind: 'kerb', widthM: 0 },
    ];
    const bare = buildWorld(stadium({ strips }), { check: false });
    expect([propsOf(built, 'fence-post').length > 500, markingsOf(built, 'kerb').length > 100]).toEqual([true, true]);
    expect([propsOf(bare, 'fence-post'), markingsOf(bare, 'kerb')]).toEqual([[], []]);
  });

  it('is not given to a racing road that does not ask for it', () => {
    expect(buildWorld(stadium({ trackside: undefined }), { check: false }).props.map(({ model }) => model)).toEqual([
      'gantry',
    ]);
  });
});

describe('a pit lane', () => {
  function drawn(profile: string): World {
    const entry = insertNode(stadium(), 'lap', { x: -250, z: 0 }, { id: 'entry' });
    const { world } = insertNode(entry.world, 'lap', { x: 250, z: 0 }, { id: 'exit' });
    const via = [
      { x: -200, z: -22 },
      { x: 200, z: -22 },
    ];
    return worldOf({
      ...world,
      roads: { ...world.roads, pits: { from: 'entry', to: 'exit', profile, lanesBackward: 0, fit: 'traced', via } },
    });
  }

  it.each([
    ['that is added', () => addPitLane(stadium()).world],
    ['that is drawn', () => drawn('pit')],
    ['that is a plain road', () => drawn('plain')],
  ])('%s neither slows the straight, nor paints across it, nor gets a sign', async (_, make) => {
    const built = buildWorld(make());
    expect([built.diagnostics, (await inspectBuilt(built)).faults]).toEqual([[], []]);
    const onTrack = built.lanes.filter(({ points }) =>
      points.every(([x, , z]) => Math.abs(z) < 0.5 && Math.abs(x) < 400),
    );
    expect(onTrack.filter(({ junction }) => junction).length).toBe(2);
    expect(new Set(onTrack.map(({ speedMps, yieldsTo = [] }) => `${speedMps} ${yieldsTo}`))).toEqual(new Set(['60 ']));
    expect(built.props.filter(({ model }) => model.endsWith('sign'))).toEqual([]);
    const paint = built.parts
      .filter(({ surface }) => surface === 'paint')
      .flatMap(({ positions }) =>
        Array.from({ length: positions.length / 3 }, (_, i) => ({ x: positions[3 * i], z: positions[3 * i + 2] })),
      );
    // The grid and the start line lie between these.
    expect(paint.filter(({ x, z }) => Math.abs(z) < 5 && Math.abs(x) < 380 && (x > 5 || x < -90))).toEqual([]);
  });

  it('has a wall toward the track, and boxes and garages on its other side', () => {
    const built = buildWorld(drawn('pit'), { check: false });
    const garages = propsOf(built, 'pit-garage');
    expect(garages.length).toBeGreaterThan(15);
    expect(markingsOf(built, 'pit-box').length).toBe(4 * garages.length);
    expect(garages.every(({ at }) => at[2] < -30)).toBe(true);
    expect(groundOf(built)(0, -22 + 2.7 + 0.35)).toBe('structure concrete 1.0');
  });

  it('leaves the lap as it was', () => {
    const [before, after] = [stadium(), addPitLane(stadium()).world].map((world) =>
      circuitOf(buildWorld(world, { check: false })),
    );
    expect(after.lengthM).toBeCloseTo(before.lengthM, 1);
  });

  it('is refused where there is no room', () => {
    expect(() => addPitLane(stadium(), { side: 'right', beforeM: 60, afterM: 60 })).toThrow(/no room for a pit lane/);
  });
});
