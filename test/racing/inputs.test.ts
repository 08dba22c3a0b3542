import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { lapLengthM } from '../../scripts/corpus/source-length.ts';
import { projectionAbout } from '../../src/core/geometry/projection.ts';
import { distance, TURN } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { withElevation } from '../../src/import/elevation/with-elevation.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { layOutRoads } from '../../src/pipeline/roads/lay-out-world.ts';
import { planRoads } from '../../src/roads/alignment/plan-roads.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { importFile, refusalOf } from '../import/maps.ts';
import { collection, csvOf, figureOfEight, gpxOf, kmlOf, lineFeature, oval, positions } from '../import/tracks.ts';
import { joltsOf, worstOf } from '../roads/ride.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { casePath } from '../support/paths.ts';
import { importCase } from './support.ts';

const axesOf = (world: World) => [...planRoads(world).values()].map(({ path }) => path);
const lengthOfM = (world: World) => axesOf(world).reduce((sum, { lengthM }) => sum + lengthM, 0);
const codesOf = ({ warnings }: { warnings: { code: string }[] }) => warnings.map(({ code }) => code);
const builtCase = async (name: string) => buildWorld((await importCase(name)).world);
const heightsOf = ({ lanes }: { lanes: { points: number[][] }[] }) =>
  lanes.flatMap(({ points }) => points.map(([, y]) => y));

/** A circle of this radius about the origin, from its east side, as x and z. */
const ring = (radiusM: number, count: number, laps = 1) =>
  Array.from({ length: Math.round(count * laps) }, (_, i) => [
    radiusM * Math.cos((TURN * i) / count),
    radiusM * Math.sin((TURN * i) / count),
  ]);

function noisy(points: number[][], deviationM: number, seed = 1): number[][] {
  const random = new Random(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(TURN * random.next());
  return points.map((point) => point.map((value) => value + deviationM * normal()));
}

describe('the cases', () => {
  it('a recording that overruns its lap is one lap', async () => {
    const built = await builtCase('recording-overruns-the-lap');
    expect([Object.keys(built.world.roads), built.diagnostics]).toEqual([['lap'], []]);
    expect(Math.abs(lapLengthM(built) - 765)).toBeLessThan(3);
  });

  it('a recording that stands still is a flat stage', async () => {
    const built = await builtCase('recording-stands-still');
    expect([Object.keys(built.world.roads), built.diagnostics]).toEqual([['lap'], []]);
    expect(Math.max(...heightsOf(built).map(Math.abs))).toBeLessThan(0.1);
    expect(axesOf(built.world)[0].minRadiusM).toBeGreaterThan(100);
  });

  it('a model keeps its shape, with kerbs to scale', async () => {
    const result = await importCase('model-scale');
    const [axis] = axesOf(result.world);
    expect([axis.lengthM, codesOf(result)]).toEqual([expect.closeTo(96, 0), ['circuit-model']]);
    for (const row of readFileSync(casePath('circuits/model-scale.csv'), 'utf8').trim().split('\n').slice(1)) {
      const [x, north] = row.split(',').map(Number);
      expect(distance(axis.at(axis.nearest({ x, z: -north })), { x, z: -north })).toBeLessThan(0.1);
    }
    const red = buildWorld(result.world, { check: false }).parts.filter(({ material }) => material === 'paint-red');
    const corners = red.flatMap(({ positions: p }) =>
      Array.from({ length: p.length / 3 }, (_, i) => ({ x: p[3 * i], z: p[3 * i + 2] })),
    );
    expect(corners.length).toBeGreaterThan(200);
    expect(Math.min(...corners.map((corner) => distance(axis.at(axis.nearest(corner)), corner)))).toBeGreaterThan(0.8);
  });

  it('three columns with no header are read as heights, and a warning says so', async () => {
    const { world, warnings } = await importCase('no-header-heights');
    const heights = heightsOf(buildWorld(world, { check: false }));
    expect([Math.min(...heights), Math.max(...heights)]).toEqual([expect.closeTo(14, 0), expect.closeTo(26, 0)]);
    expect(warnings[0].message).toMatch(/read as x, y, height\./);
  });

  it('degrees with no header are read as degrees', async () => {
    const { world, warnings } = await importCase('no-header-degrees');
    expect(Math.abs(lengthOfM(world) - 992)).toBeLessThan(2);
    expect(warnings[0].message).toMatch(/read as lat, lon\./);
  });

  it('two edges give the line between them', async () => {
    const { world } = await importCase('two-edges');
    expect(Math.abs(lengthOfM(world) - 992)).toBeLessThan(2);
    for (const { widthM = 0 } of world.roads.lap.via ?? []) expect(Math.abs(widthM - 12)).toBeLessThan(0.06);
  });
});

describe('a recording', () => {
  it('is the same from GPX, KML, KMZ and CSV', async () => {
    const line = ring(150, 60).map(([x, z], i) => [x, z, 500 + 3 * Math.sin((TURN * i) / 60)]);
    const { world } = await importFile(gpxOf(line));
    expect([lengthOfM(world), world.nodes.start.y]).toEqual([expect.closeTo(TURN * 150, -1), expect.closeTo(500, 0)]);
    const kmz = zipSync({ 'doc.kml': new TextEncoder().encode(kmlOf(line)) });
    const track = kmlOf([]).replace(
      /<LineString>.*<\/LineString>/s,
      `<gx:Track>${positions(line)
        .map((own) => `<gx:coord>${own.join(' ')}</gx:coord>`)
        .join('')}</gx:Track>`,
    );
    const route = gpxOf(line)
      .replace(/<\/?trkseg>/g, '')
      .replaceAll('trk', 'rte');
    for (const file of [kmlOf(line), kmz, track, route, csvOf(positions(line), 'lon,lat,ele')])
      expect((await importFile(file)).world).toEqual(world);
  });

  it('that is drawn on the ground has no heights', async () => {
    expect((await importFile(kmlOf(ring(150, 60)))).world.terrain).toEqual({ kind: 'flat' });
  });

  it.each([1, 2, 3])('of several noisy laps, from the paddock and back, is one clean lap (seed %i)', async (seed) => {
    const paddock = Array.from({ length: 12 }, (_, i) => [260 - 5 * i, -130 + 10 * i]);
    const laps = ring(200, 110, 3.3);
    const [lastX, lastZ] = laps[laps.length - 1];
    const away = Array.from({ length: 12 }, (_, i) => [lastX - 11 * (i + 1), lastZ + 2 * (i + 1)]);
    const stop = Array.from({ length: 40 }, () => laps[150]);
    const line = noisy(
      [...paddock, ...laps.slice(0, 150), ...stop, ...laps.slice(150), ...away].map((own) => [...own, 300]),
      1.2,
      seed,
    );
    line[70][0] += 60;
    const result = await importFile(gpxOf(line));
    expect([Object.keys(result.world.roads), codesOf(result)]).toEqual([['lap'], ['circuit-laps']]);
    expect(Math.abs(lengthOfM(result.world) - TURN * 200)).toBeLessThan(8);
    expect(axesOf(result.world)[0].minRadiusM).toBeGreaterThan(110);
    expect(
      worstOf(
        joltsOf(layOutRoads(result.world), () => true, 0, 45),
        'designG',
      ),
    ).toBeLessThan(0.25);
  });

  it('with ten points a second is not made longer by its noise', async () => {
    const { world } = await importFile(gpxOf(noisy(ring(200, 1500, 1.1), 0.5)));
    expect(Object.keys(world.roads)).toEqual(['lap']);
    expect(Math.abs(lengthOfM(world) - TURN * 200)).toBeLessThan(5);
  });

  it('keeps the bridge of a circuit that crosses itself, however often it goes round', async () => {
    const lap = figureOfEight().map(([x, y]) => [x, y]);
    const { world } = await importFile(gpxOf(noisy([...lap, ...lap, ...lap.slice(0, 40)], 0.5)));
    expect(Object.keys(world.roads)).toEqual(['lap-1', 'bridge-1', 'lap-2']);
  });

  it('smooths heights that are rounded to a metre', async () => {
    const rows = ring(400, 500).map(([x, z], i) => [x, z, Math.round(10 * Math.sin((TURN * i) / 500))]);
    const { world } = await importFile(csvOf(rows, 'x,y,elevation'));
    expect(
      worstOf(
        joltsOf(layOutRoads(world), () => true, 0, 60),
        'designG',
      ),
    ).toBeLessThan(0.12);
  });

  it('joins the tracks of a logger, and names what it leaves out', async () => {
    const lap = ring(150, 60);
    const result = await importFile(
      gpxOf(lap.slice(0, 25), lap.slice(25), [
        [900, 0],
        [950, 0],
      ]),
    );
    expect([result.world.roads.lap.to, codesOf(result)]).toEqual(['start', ['left-out']]);
  });

  it.each([
    [gpxOf(ring(150, 9)).replace(/lat="[^"]*"/, 'lat="48,2"'), /line 3.*The latitude "48,2"/],
    [gpxOf(), /no line of two or more points/],
    [kmlOf(ring(150, 9)).slice(0, -20), /cut short/],
  ])('refuses what it cannot trust (%#)', async (file, message) => expect(await refusalOf(file)).toMatch(message));
});

describe('two edges', () => {
  const [outer, inner] = [ring(156, 90), ring(144, 70).reverse()];
  const closed = (line: number[][]) => [...line, line[0]];

  it.each([
    ['KML', kmlOf(outer, inner)],
    ['GeoJSON', collection(lineFeature(closed(outer)), lineFeature(closed(inner)))],
  ])('in %s need have neither the same points nor the same direction', async (_, file) => {
    const { world } = await importFile(file);
    expect([lengthOfM(world), world.roads.lap.widthM]).toEqual([expect.closeTo(TURN * 150, -1), expect.closeTo(12, 0)]);
  });

  it.each([
    'left_bound_x,left_bound_y,left_bound_z,right_bound_x,right_bound_y,right_bound_z',
    'x_inner,y_inner,z_inner,x_outer,y_outer,z_outer',
    '',
  ])('with heights give a bank, under the header "%s"', async (header) => {
    const rows = ring(144, 90).map(([x, y], i) => [x, y, 5, ...outer[i], 7]);
    const { nodes, roads } = (await importFile(csvOf(rows, header))).world;
    // The lap turns left, and its outer edge is 2 m higher.
    expect([nodes.start.y, roads.lap.via?.[5].bankDeg]).toEqual([expect.closeTo(6, 1), expect.closeTo(-9.46, 1)]);
  });

  it('that cross are refused', async () => {
    const rows = outer.map(([x, y]) => [x, y, x + 8, y]);
    expect(await refusalOf(csvOf(rows, 'left_x,left_y,right_x,right_y'))).toMatch(/edges cross/);
  });
});

describe('a plain CSV', () => {
  it('with no header has widths where its third column plainly holds them', async () => {
    const { world, warnings } = await importFile(
      csvOf(
        oval().map(([x, y, right, left]) => [x, y, right + left]),
        '',
      ),
    );
    expect([world.roads.lap.widthM, world.nodes.start.y]).toEqual([expect.closeTo(12, 1), undefined]);
    expect(warnings[0].message).toMatch(/read as x, y, width\./);
  });

  it('is placed on the Earth by its coordinate system', async () => {
    const { world } = await importFile(
      csvOf(
        oval().map(([x, y]) => [691_000 + x, 5_335_000 + y]),
        'x,y',
      ),
      { crs: 'EPSG:32632' },
    );
    expect(world.geo).toEqual({ lat: expect.closeTo(48.14, 1), lon: expect.closeTo(11.57, 1) });
  });

  it('refuses an origin that it has no use for', async () => {
    const origin = { lat: 1, lon: 2 };
    expect(await refusalOf(csvOf(positions(ring(150, 30)), 'lon,lat'), { origin })).toMatch(/--origin is not for/);
  });
});

describeWith(['data'], 'a plain CSV with an origin', () => {
  const origin = projectionAbout({ lat: 43.75, lon: 7.4 }).toEarth(0, 0);
  const raised = async (file: string) => {
    const sources = [{ name: 'N43E007.hgt', bytes: readFileSync(dataPath('elevation/N43E007.hgt')) }];
    return withElevation((await importFile(file, { origin })).world, sources);
  };

  it('takes real elevation, and heights of its own are moved to that', async () => {
    const followed = heightsOf(buildWorld((await raised(csvOf(oval()))).world, { check: false }));
    expect(Math.min(...followed)).toBeGreaterThan(200);
    const own = await raised(
      csvOf(
        oval().map(([x, y]) => [x, y, 0.5]),
        'x,y,z',
      ),
    );
    expect(codesOf(own)).toEqual(['circuit-heights']);
    expect(own.world.nodes.start.y).toBeGreaterThan(Math.min(...followed));
    expect(own.world.nodes.start.y).toBeLessThan(Math.max(...followed));
  });
});
