import { describe, expect, it } from 'vitest';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { wrapAngle } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { reachOf } from '../../src/scenery/props/models/index.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { HEADROOM_M } from '../../src/world/built/footprint.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { build, chain, star, topAt } from '../roadside/worlds.ts';
import { readScene } from '../support/paths.ts';
import { tinyGlb } from '../three/tiny-glb.ts';

const placed = ({ props }: BuiltWorld, name: string) =>
  props.filter(({ model }) => model === name).flatMap(({ instances }) => instances);

/** The least room between any prop and any lane's border. */
function leastRoomM({ props, lanes }: BuiltWorld): number {
  let leastM = Infinity;
  for (const { model, instances } of props) {
    const reachM = reachOf(model, HEADROOM_M - 0.5);
    for (const { at, scale } of instances) {
      for (const { points, widthM } of lanes) {
        for (let i = 1; i < points.length; i++) {
          const [a, b, c] = [points[i - 1], points[i], at].map(([x, , z]) => ({ x, z }));
          leastM = Math.min(leastM, distanceToSegment(a, b, c) - widthM / 2 - scale * reachM);
        }
      }
    }
  }
  return leastM;
}

it('spaces lamps evenly over joints, on alternate sides, with their arms over the road', () => {
  const lamps = placed(build(chain([{ profile: 'city' }, { profile: 'city' }], 115)), 'lamp');
  expect(lamps).toHaveLength(11);
  for (const [i, { at, headingRad }] of lamps.toSorted((a, b) => b.at[2] - a.at[2]).entries()) {
    const side = i % 2 === 0 ? 1 : -1;
    expect([at[0], at[2]]).toEqual([expect.closeTo(side * 4.2), expect.closeTo(-10 - 20 * i)]);
    expect(wrapAngle(headingRad)).toBeCloseTo((-side * Math.PI) / 2);
  }
});

it("takes left and right from the road's own direction", () => {
  const plan = chain([{ profile: 'own' }, { profile: 'own', from: 'n2', to: 'n1' }]);
  const posts = placed(
    build({ ...plan, profiles: { own: { props: [{ model: 'post', on: 'left', everyM: 30 }] } } }),
    'post',
  );
  expect(posts).toHaveLength(8);
  for (const { at } of posts) expect(at[0] < 0).toBe(at[2] > -120);
});

it('moves a tree out of the lanes when its rule would put it in them', () => {
  const own = {
    extends: 'city',
    props: [
      { model: 'oak', everyM: 20, offsetM: 0 },
      { model: 'tree', everyM: 15, offsetM: 0 },
    ],
  };
  const built = build({ ...chain([{ profile: 'own' }]), profiles: { own } });
  expect(placed(built, 'tree').length).toBeGreaterThan(8);
  expect(leastRoomM(built)).toBeGreaterThan(-0.01);
});

it("measures the user's own model, and keeps it out of the lanes too", async () => {
  const world = checkWorld({
    version: 1,
    ...chain([{ profile: 'own' }]),
    profiles: { own: { extends: 'city', props: [{ model: 'canopy', everyM: 40, offsetM: 0.5 }] } },
    models: { canopy: { file: 'canopy.glb', scale: 1.3 } },
  });
  const built = buildWorld(world, { files: new Map([['canopy.glb', await tinyGlb()]]) });
  expect(placed(built, 'canopy')).toHaveLength(6);
  for (const { at } of placed(built, 'canopy')) expect(Math.abs(at[0])).toBeCloseTo(3.25 + 1.3 * Math.SQRT2);
  expect(built.diagnostics).toEqual([]);
});

it('plants nothing on a deck, and leaves out what would stand under one', () => {
  const plan = chain([{ profile: 'residential', structure: 'bridge' }]);
  plan.nodes.west = { x: -50, z: -60, end: 'open' };
  plan.nodes.east = { x: 50, z: -60, end: 'open' };
  plan.roads.below = { from: 'west', to: 'east', profile: 'city' };
  const built = build(plan);
  expect(placed(built, 'tree')).toEqual([]);
  const below = placed(built, 'lamp').filter(({ at }) => Math.abs(Math.abs(at[2] + 60) - 4.2) < 0.01);
  expect(below.map(({ at }) => Math.round(at[0]))).toEqual([-40, -20, 20, 40]);
});

it.each([
  ['right', 1],
  ['left', -1],
] as const)('faces a sign to the arm that has one, driving on the %s', (driveOn, side) => {
  const built = build({ ...star({ 90: {}, 180: { fromSign: 'stop' }, 270: {} }), driveOn });
  const [sign, ...others] = built.props.flatMap(({ instances }) => instances);
  expect([built.props[0].model, others]).toEqual(['stop-sign', []]);
  expect(sign.at[0] * side).toBeGreaterThan(3.6);
  expect(Math.cos(sign.headingRad)).toBeCloseTo(-1);
});

it('gives every arm of a junction with signals a head on its kerb and one in its median', () => {
  const avenue = { profile: 'avenue' };
  const built = build(star({ 0: avenue, 90: avenue, 180: avenue, 270: avenue }, { control: 'signals' }));
  for (const arm of built.junctions[0].arms) {
    const own = placed(built, 'signal').filter(({ headingRad }) => Math.cos(headingRad - arm.headingRad) > 0.99);
    expect(own).toHaveLength(2);
  }
  expect(placed(built, 'give-way-sign')).toEqual([]);
});

describe('props of the street scenes', () => {
  it.each(['acute-city-corner', 'steep-residential', 'city-roundabout', 'avenue-crossroads'])(
    '%s: each stands on the ground, and none in a lane',
    (name) => {
      const built = buildWorld(readScene(`streets/${name}`), { check: false });
      const all = built.props.flatMap(({ instances }) => instances);
      expect(all.length).toBeGreaterThan(10);
      expect(leastRoomM(built)).toBeGreaterThan(0);
      for (const { at } of all)
        expect(Math.abs((topAt(built.parts, at[0], at[2])?.y ?? Infinity) - at[1])).toBeLessThan(0.1);
    },
  );
});
