import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { exportLanes } from '../../src/gltf.ts';
import { withElevation } from '../../src/import/elevation/with-elevation.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import { routeOfLanes } from '../../src/query.ts';
import { planRoads } from '../../src/roads/alignment/plan-roads.ts';
import { addPitLane } from '../../src/world/edits/pit-lane.ts';
import { joltsOf, worstOf } from '../roads/ride.ts';
import { build, worldOf } from '../roads/support.ts';
import { inspectBuilt } from '../support/judges.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { importCase, TRACKS } from './support.ts';

const RACING_MPS = 250 / 3.6;

describe('the rolling ring', async () => {
  const { world } = await importCase('rolling-ring');
  const built = buildWorld(world, { check: false });

  it('rides within 0.08 g of its hills at 250 km/h', async () => {
    const { faults, verticalG } = await inspectBuilt(built, { rideKmh: 250 });
    expect(faults).toEqual([]);
    expect(verticalG).toBeGreaterThan(0.08);
    expect(verticalG).toBeLessThan(0.18);
  });

  it('gives a route whose radius is within 5%, from the build and from lanes.json', () => {
    for (const lanes of [built.lanes, JSON.parse(exportLanes(built)).lanes]) {
      const { spline } = routeOfLanes(lanes);
      const radiiM = Array.from({ length: 10_000 }, (_, i) => 1 / spline.curvatureAt((i * spline.lengthM) / 10_000));
      expect(Math.min(...radiiM)).toBeGreaterThan(760);
      expect(Math.max(...radiiM)).toBeLessThan(840);
    }
  });

  it('rides as well through the junctions of a pit lane', () => {
    const jolts = joltsOf(layOutRoads(addPitLane(world).world), ({ profile }) => profile.kerbs, 0.8, RACING_MPS);
    expect(jolts.filter(({ inPatch }) => inPatch).length).toBeGreaterThan(100);
    expect(worstOf(jolts, 'addedG')).toBeLessThan(0.08);
    expect(worstOf(jolts, 'designG')).toBeLessThan(0.15);
  });
});

describe('a fast road', () => {
  it('has lanes that carry their own curvature, and a straight one has none', () => {
    const arcs = { headingDeg: 90, pieces: [{ lengthM: 100 * Math.PI, turnDeg: 90 }] };
    const nodes = { a: { x: 0, z: 0 }, b: { x: 200, z: 200 }, c: { x: 0, z: 400 }, d: { x: 90, z: 400 } };
    const { lanes } = build({ nodes, roads: { bend: { from: 'a', to: 'b', arcs }, line: { from: 'c', to: 'd' } } });
    const radiiOf = (id: string) =>
      new Set(lanes.find((lane) => lane.id === id)?.curvatures?.map((k) => Math.round(10 / k) / 10));
    expect([radiiOf('bend:f0'), radiiOf('bend:b0'), radiiOf('line:f0')]).toEqual([
      new Set([198.4]),
      new Set([-201.6]),
      new Set(),
    ]);
  });

  it('is fitted with spirals that leave out the jitter of its points', () => {
    const points = Array.from({ length: 41 }, (_, i) => {
      const radiusM = 600 + 0.2 * Math.sin(2.4 * i * i);
      return { x: radiusM * Math.sin(i / 30), z: -radiusM * Math.cos(i / 30) };
    });
    const road = {
      from: 'a',
      to: 'b',
      profile: 'highway',
      fit: 'traced',
      bends: 'eased',
      via: points.slice(1, -1),
    } as const;
    const path = planRoads(worldOf({ nodes: { a: points[0], b: points[40] }, roads: { road } })).get('road')?.path;
    const radiiM = Array.from({ length: 700 }, (_, i) => 1 / (path?.curvatureAt(50 + i) ?? 0));
    expect(Math.min(...radiiM)).toBeGreaterThan(480);
    expect(Math.max(...radiiM)).toBeLessThan(750);
  });

  it('banks, and loses its crown before a junction, without a jolt', () => {
    const nodes = {
      a: { x: 0, y: 0, z: 0 },
      b: { x: 900, y: 20, z: 300 },
      c: { x: 1500, y: 10, z: 420 },
      d: { x: 900, z: 500 },
    };
    const roads = {
      first: { from: 'a', to: 'b', profile: 'highway', bends: 'eased', via: [{ x: 450, z: 20 }] },
      second: { from: 'b', to: 'c', profile: 'highway', bends: 'eased' },
      side: { from: 'b', to: 'd' },
    };
    const jolts = joltsOf(layOutRoads(worldOf({ nodes, roads } as never)), ({ speedMps }) => speedMps > 30, 0.8);
    expect(jolts.length).toBeGreaterThan(10_000);
    expect(worstOf(jolts, 'addedG')).toBeLessThan(0.08);
  });
});

describeWith(['data'], 'the mesh adds under 0.08 g', () => {
  it.each(TRACKS)('to %s at 250 km/h', async (name) => {
    const layout = layOutRoads((await importWorld(readFileSync(dataPath('tracks', name)))).world);
    for (const asideM of [0, 3])
      expect(
        worstOf(
          joltsOf(layout, () => true, asideM, RACING_MPS),
          'addedG',
        ),
      ).toBeLessThan(0.08);
  });

  it('to a motorway on real elevation, through its forks', async () => {
    const bbox = { west: 7.33, south: 43.73, east: 7.45, north: 43.79 };
    const flat = await importWorld(readFileSync(dataPath('osm/city/riviera.osm.gz')), { bbox, landUse: false });
    const name = 'N43E007.hgt';
    const { world } = await withElevation(flat.world, [{ name, bytes: readFileSync(dataPath('elevation', name)) }]);
    const jolts = joltsOf(
      layOutRoads(world),
      ({ stored, speedMps }) => speedMps >= 22 && /^motorway/.test(stored.profile ?? ''),
      0.8,
    );
    expect(jolts.filter(({ inPatch }) => inPatch).length).toBeGreaterThan(1000);
    expect(worstOf(jolts, 'addedG')).toBeLessThan(0.08);
    expect(worstOf(jolts, 'designG')).toBeLessThan(0.25);
  }, 60_000);
});
