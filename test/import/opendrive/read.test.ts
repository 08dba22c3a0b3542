import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import type { Path } from '../../../src/core/geometry/curves/path.ts';
import { distance, type Point } from '../../../src/core/geometry/vector.ts';
import { type ImportOptions, importWorld } from '../../../src/import/import-world.ts';
import { buildWorld } from '../../../src/pipeline/build-world.ts';
import { layOutRoads } from '../../../src/pipeline/roads/lay-out-world.ts';
import { planRoads } from '../../../src/roads/alignment/plan-roads.ts';
import { movementsOf } from '../../roads/support.ts';
import { file, geometry, lane, PARAM_POLY3, POLY3, road, SPIRAL, section, tee, toJunction, toRoad } from './files.ts';

const read = (text: string, options?: ImportOptions) => importWorld(new TextEncoder().encode(text), options);
const worldOf = async (body: string, header?: string) => (await read(file(body, header))).world;
const planOf = async (plan: string) => planRoads(await worldOf(road('1', plan))).get('r1')?.path as Path;
const gapM = (path: Path, point: Point) => distance(path.at(path.nearest(point)), point);
const LINE = geometry(0, 0, 0, 200);

describe('plans', () => {
  it('keeps a line and an arc as they are', async () => {
    const arc = geometry(50, 0, 0, 25 * Math.PI, '<arc curvature="0.02"/>', 50);
    const { roads, nodes } = await worldOf(road('1', geometry(0, 0, 0, 50) + arc));
    expect(roads.r1.arcs).toEqual({ headingDeg: 90, pieces: [{ lengthM: 50 }, { lengthM: 78.5398, turnDeg: -90 }] });
    expect(nodes['r1:end']).toEqual({ x: 100, y: 0, z: -50, end: 'open' });
  });

  it('follows a spiral to 2 cm of its Fresnel series', async () => {
    const path = await planOf(SPIRAL);
    for (let s = 0; s <= 100; s += 5) {
      const turn = (0.0002 * s * s) / 2;
      const x = s * (1 - turn ** 2 / 10 + turn ** 4 / 216 - turn ** 6 / 9360);
      const y = s * (turn / 3 - turn ** 3 / 42 + turn ** 5 / 1320 - turn ** 7 / 75600);
      expect(gapM(path, { x, z: -y })).toBeLessThan(0.02);
    }
  });

  it.each([POLY3, PARAM_POLY3])('follows a cubic to 2 cm: %s', async (plan) => {
    const path = await planOf(plan);
    for (let x = 0; x <= 100; x += 5) expect(gapM(path, { x, z: (-x * x) / 200 })).toBeLessThan(0.02);
    expect(distance(path.end, { x: 100, z: -50 })).toBeLessThan(0.02);
  });

  it('rounds a corner between two lines', async () => {
    const path = await planOf(geometry(0, 0, 0, 50) + geometry(50, 0, 0.4, 50, '<line/>', 50));
    expect(path.minRadiusM).toBeGreaterThan(5);
    expect(gapM(path, { x: 50, z: 0 })).toBeLessThan(0.3);
  });

  it('closes a road that links to itself', async () => {
    const link = toRoad('predecessor', '1', 'end') + toRoad('successor', '1', 'start');
    const world = await worldOf(road('1', geometry(0, 0, 0, 100 * Math.PI, '<arc curvature="0.02"/>'), { link }));
    const [run] = layOutRoads(world).runs;
    expect(run.isClosed).toBe(true);
    expect(run.lengthM).toBeCloseTo(100 * Math.PI, 1);
  });
});

describe('cross-sections', () => {
  it('puts the lanes of a one-way road where the file has them, at its height and bank', async () => {
    const lanes = `<laneOffset s="0" a="1"/>${section(0, '', lane(-1) + lane(-2))}`;
    const more =
      '<elevationProfile><elevation s="0" a="5" b="0" c="0.0002"/></elevationProfile>' +
      '<lateralProfile><superelevation s="0" a="0.05"/></lateralProfile>';
    const { graph } = layOutRoads(await worldOf(road('1', LINE, { lanes, more })));
    expect(graph.lanes).toHaveLength(2);
    for (const [i, rightM] of [0.75, 4.25].entries()) {
      for (const [x, y, z] of graph.lanes[i].points) {
        expect(z).toBeCloseTo(rightM, 1);
        expect(Math.abs(y - (5 + 0.0002 * x * x - 0.05 * rightM))).toBeLessThan(0.08);
      }
    }
  });

  it('reads strips, lines and the speed', async () => {
    const mark = '<roadMark type="solid solid" color="yellow"/>';
    const right =
      lane(-1, 'median', 2) + lane(-2) + lane(-3, 'biking', 1.5) + lane(-4, 'border', 0.3) + lane(-5, 'sidewalk', 2);
    const more = '<type s="0"><speed max="30" unit="mph"/></type>';
    const world = await worldOf(road('1', LINE, { lanes: section(0, lane(1), right, mark), more }));
    expect(world.profiles?.['section-1']).toMatchObject({
      median: { kind: 'raised-median', widthM: 2 },
      right: [
        { kind: 'cycle', widthM: 1.5 },
        { kind: 'curb', widthM: 0.3 },
        { kind: 'sidewalk', widthM: 2 },
      ],
      centreLine: 'double',
    });
    expect([world.roads.r1.speedMps, world.paint?.style]).toEqual([13.41, 'us']);
  });

  it('takes widths from borders', async () => {
    const bordered = (id: number, a: number) => `<lane id="${id}" type="driving"><border sOffset="0" a="${a}"/></lane>`;
    const world = await worldOf(road('1', LINE, { lanes: section(0, '', bordered(-1, -3) + bordered(-2, -6)) }));
    expect([world.roads.r1.lanesForward, world.profiles?.['section-1'].laneWidthM]).toEqual([2, 3]);
  });

  it('gives a taper to a lane that appears at once', async () => {
    const lanes = section(0, lane(1), lane(-1)) + section(100, lane(1), lane(-1) + lane(-2));
    const world = await worldOf(road('1', LINE, { lanes }));
    expect(Object.values(world.roads).map((one) => one.lanesForward)).toEqual([1, 2]);
    expect(buildWorld(world).diagnostics).toEqual([]);
  });

  it('follows a width that never settles', async () => {
    const bulging = '<lane id="-1" type="driving"><width sOffset="0" a="8" b="0.08" c="-0.0004"/></lane>';
    const [run] = layOutRoads(await worldOf(road('1', LINE, { lanes: section(0, '', bulging) }))).runs;
    for (const s of [5, 50, 100, 170])
      expect(Math.abs(2 * run.halfWidthAt(s) - (8 + 0.08 * s - 0.0004 * s * s))).toBeLessThan(0.15);
  });

  it('runs left lanes forward under left-hand traffic', async () => {
    const world = await worldOf(road('1', LINE, { rule: 'LHT', lanes: section(0, lane(1) + lane(2), lane(-1)) }));
    expect(world).toMatchObject({ driveOn: 'left', roads: { r1: { lanesForward: 2, lanesBackward: 1 } } });
  });
});

describe('junctions', () => {
  it('keeps the movements and the sign', async () => {
    const { world } = await read(tee());
    expect(world.nodes.j9).toMatchObject({ x: expect.closeTo(0, 0), y: 0, z: expect.closeTo(0, 0) });
    expect(world.roads.rsouth.toSign).toBe('stop');
    const built = buildWorld(world);
    expect(movementsOf(built)).toEqual(['reast>rsouth', 'reast>rwest', 'rsouth>reast', 'rwest>reast', 'rwest>rsouth']);
    expect(built.diagnostics).toEqual([]);
  });

  it('builds the exit of a direct junction', async () => {
    const oneWay = (count: number) =>
      section(
        0,
        '',
        [-1, -2, -3]
          .slice(0, count)
          .map((id) => lane(id))
          .join(''),
      );
    const link = toJunction('predecessor');
    const world = await worldOf(
      road('1', LINE, { lanes: oneWay(3), link: toJunction('successor') }) +
        road('2', geometry(200, 0, 0, 200), { lanes: oneWay(2), link }) +
        road('3', geometry(200, -7, 0, 150, '<arc curvature="-0.005"/>'), { lanes: oneWay(1), link }) +
        '<junction id="9" type="direct"><connection incomingRoad="1" linkedRoad="2"/><connection incomingRoad="1" linkedRoad="3"/></junction>',
    );
    const built = buildWorld(world);
    const exits = built.lanes.filter((one) => one.junction).map((one) => one.next[0].split(':')[0]);
    expect([new Set(exits), built.diagnostics]).toEqual([new Set(['r2', 'r3']), []]);
  });
});

describe('signals', () => {
  it('takes a sign from a reference to one on another road', async () => {
    const sign = '<signal id="5" s="0" type="205" orientation="-" dynamic="no"/>';
    const text = tee()
      .replace(/<signal .*?>/, '<signalReference id="5" s="49" orientation="+"/>')
      .replace('</lanes>\n</road>', `</lanes><signals>${sign}</signals></road>`);
    expect((await read(text)).world.roads.rsouth.toSign).toBe('give-way');
  });
});

describe('files', () => {
  it('places a file that gives only its origin', async () => {
    const world = await worldOf(road('1', LINE), '<geoReference>+lat_0=4.9e+1 +lon_0=8.0e+0</geoReference>');
    expect(world.geo).toEqual({ lat: 49, lon: 8 });
  });

  it('moves a UTM plan to an origin of its own, and says which way it faces', async () => {
    const header = '<geoReference>+proj=utm +zone=32 +datum=WGS84 +geoidgrids=egm96_15.gtx</geoReference>';
    const world = await worldOf(road('1', geometry(691_000, 5_335_000, Math.PI / 2, 200)), header);
    expect(world.geo).toMatchObject({ lat: expect.closeTo(48.14, 2), lon: expect.closeTo(11.57, 2) });
    // The grid's convergence is (11.57° - 9°) sin 48.14°.
    expect([world.geo?.headingDeg, world.roads.r1.arcs?.headingDeg]).toEqual([expect.closeTo(1.91, 1), 0]);
  });

  it('reads one that is gzipped, under a long licence', async () => {
    const text = tee().replace('<OpenDRIVE>', `<!-- <osm> ${'licence '.repeat(1000)} -->\n<OpenDRIVE>`);
    expect((await importWorld(gzipSync(text))).world).toEqual((await read(tee())).world);
  });

  it('names what it cannot keep', async () => {
    const parts = { more: '<objects><object id="1"/></objects>', link: toRoad('successor', 'gone', 'start') };
    const walk = road('2', LINE, { lanes: section(0, '', lane(-1, 'sidewalk')) });
    const { warnings } = await read(file(road('1', LINE, parts) + walk, '<geoReference>home</geoReference>'));
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining('geoReference'),
      expect.stringMatching(/Links to roads that are missing.* road 1\./),
      expect.stringMatching(/no driving lane.* road 2\./),
      expect.stringMatching(/Objects.* road 1\./),
    ]);
  });

  it.each([
    [road('1', LINE.replace('200', '200,5')), /line 6: The "length" of <geometry>, "200,5", is not a number/],
    [road('1', LINE.replace(' hdg="0"', '')), /<geometry> has no "hdg"/],
    [road('1', LINE.replace('line', 'curve')), /no known shape/],
    [road('1', geometry(0, 0, 0, 2e5)), /limits are 0 and 100 km/],
    [road('1', LINE + geometry(300, 0, 0, 9, '<line/>', 200)), /starts 100.0 m from/],
    [road('1', PARAM_POLY3.replace('normalized', 'arcLength')), /pRange/],
    [road('1', LINE) + road('1', LINE), /has the id of the one at line 4/],
    [road('1', LINE, { lanes: '' }), /no <laneSection>/],
    ['', /no road with a driving lane/],
  ])('refuses a bad one: %#', async (body, message) => {
    await expect(read(file(body))).rejects.toThrow(message);
  });
});
