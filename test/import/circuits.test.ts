import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lapLengthM, sourceLengthM } from '../../scripts/corpus/source-length.ts';
import { bearing, distance, shifted } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { createSurfaceHit, WorldSurface } from '../../src/query.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { importFile, refusalOf } from './maps.ts';
import { CSV_HEADER, collection, csvOf, figureOfEight, lineFeature, oval } from './tracks.ts';

const csv = csvOf(oval());
const worldOf = async (file: string | Uint8Array) => (await importFile(file)).world;

describe('a circuit', () => {
  it('is closed, with a start line, north up, and its own widths', async () => {
    const { nodes, roads } = await worldOf(csv);
    expect(Object.keys(roads)).toEqual(['lap']);
    expect(roads.lap).toMatchObject({ from: 'start', to: 'start', profile: 'race', widthM: 12 });
    expect(nodes.start).toEqual({ x: 200, z: 0, startLine: true, gridSlots: 16, gantry: true });
    const widest = roads.lap.via?.toSorted((a, b) => (b.widthM ?? 0) - (a.widthM ?? 0))[0];
    expect(widest?.widthM).toBeCloseTo(14, 1);
    expect(widest?.z).toBeCloseTo(-100, 0);
  });

  it('runs midway between edges of unequal widths', async () => {
    const { nodes } = await worldOf(csvOf(oval().map(([x, y]) => [x, y, 8, 2])));
    expect(nodes.start.x).toBeCloseTo(203, 1);
  });

  it('gets a bridge on the later pass where it crosses itself', async () => {
    const { nodes, roads } = await worldOf(csvOf(figureOfEight()));
    expect(Object.entries(roads).map(([id, { structure }]) => [id, structure])).toEqual([
      ['lap-1', undefined],
      ['bridge-1', 'bridge'],
      ['lap-2', undefined],
    ]);
    expect(nodes['bridge-1-start'].x).toBeLessThan(-8);
    expect(nodes['bridge-1-end'].x).toBeGreaterThan(8);
  });

  it('keeps its width over a bridge, and climbs to it gently', async () => {
    const rows = figureOfEight().map(([x, y]) => [x, y, 4 + Math.abs(x) / 100, 4 + Math.abs(x) / 100]);
    const built = buildWorld({ ...(await worldOf(csvOf(rows))), terrain: { kind: 'none' } });
    expect([built.junctions, built.diagnostics]).toEqual([[], []]);
    const surface = new WorldSurface(built);
    const hit = createSurfaceHit();
    for (const { points } of built.lanes) {
      for (const [i, [x, y, z]] of points.slice(1).entries()) {
        const before = { x: points[i][0], z: points[i][2] };
        expect(Math.abs(y - points[i][1]) / distance(before, { x, z })).toBeLessThan(0.045);
        const isRoad = (pastEdgeM: number) => {
          const beside = shifted({ x, z, headingRad: bearing(before, { x, z }) }, 0, 4 + Math.abs(x) / 100 + pastEdgeM);
          return surface.sample(beside.x, beside.z, hit, y) && hit.surface === 'road' && Math.abs(hit.y - y) < 1;
        };
        expect([isRoad(-0.4), isRoad(0.4)]).toEqual([true, false]);
      }
    }
  });

  it('puts the higher pass on the bridge, even over the start line', async () => {
    const rows = figureOfEight(Math.PI / 2).map(([x, y], i) => [x, y, Number((4 * Math.cos(i / 32)).toFixed(2))]);
    const { roads, nodes, terrain } = await worldOf(csvOf(rows, 'x,y,elevation'));
    expect([roads['bridge-1'].from, roads['bridge-2'].to, nodes.start.y, terrain?.kind]).toEqual([
      'start',
      'start',
      4,
      'implied',
    ]);
  });

  it('is a stage, with a warning, if it does not close', async () => {
    const { world, warnings } = await importFile(csvOf(oval().slice(0, 60)));
    expect([world.nodes.finish.end, warnings[0].code]).toEqual(['open', 'circuit-open']);
  });

  it('with no widths narrows where two stretches run close', async () => {
    const waist = [
      [0, -60],
      [100, -60],
      [200, -5],
      [300, -5],
      [400, -60],
      [500, -60],
    ];
    const line = [...waist, ...waist.toReversed().map(([x, z]) => [x, -z]), waist[0]];
    const { via = [] } = (await worldOf(collection(lineFeature(line)))).roads.lap;
    const narrow = via
      .filter((point) => distance(point, { x: 0, z: 0 }) < 51)
      .map(({ widthM }) => Math.round(widthM ?? 0));
    expect(new Set(narrow)).toEqual(new Set([8]));
    expect(Math.max(...via.map(({ widthM }) => widthM ?? 0))).toBe(12);
  });
});

describeWith(['data'], 'a real circuit', () => {
  it.each(['norisring.csv', 'suzuka.csv', 'monaco.geojson'])('%s can be driven, and keeps its length', async (name) => {
    const file = dataPath('tracks', name);
    const built = buildWorld({ ...(await worldOf(readFileSync(file))), terrain: { kind: 'none' } });
    expect(built.diagnostics).toEqual([]);
    expect(built.lanes.every(({ next }) => next.length === 1)).toBe(true);
    expect(Math.abs(lapLengthM(built) / sourceLengthM(file) - 1)).toBeLessThan(0.005);
  });
});

describe('CSV as people save it', () => {
  const inOrder = (order: number[]) => oval().map((row) => order.map((column) => row[column]));
  it.each<[string, string | Uint8Array]>([
    ['semicolons and decimal commas', csv.replaceAll(',', ';').replaceAll('.', ',')],
    ['quoted decimal commas', csv.replace(/-?\d+\.\d+/g, (value) => `"${value.replace('.', ',')}"`)],
    ['tabs, in UTF-16', Buffer.from(`\uFEFF${csv.replaceAll(',', '\t')}`, 'utf16le')],
    ['spaces', csv.replaceAll(',', '  ')],
    ['a title and blank rows', `My track, 2024\r\n,,,\r\n${csv.replaceAll('\n', '\r\n\r\n')}`],
    ['no header', csv.replace(CSV_HEADER, '')],
    ['other names, in another order', csvOf(inOrder([3, 1, 0, 2]), 'Left Width (m),Y,X,widthRight')],
    ['the first point again', csvOf([...oval(), oval()[0]])],
  ])('%s', async (_, file) => expect(await worldOf(file)).toEqual(await worldOf(csv)));

  it('takes units from the header, and y as up where it varies least', async () => {
    expect((await worldOf(csvOf(oval(), 'x_ft,y_ft,right,left'))).nodes.start.x).toBe(60.96);
    const { nodes } = await worldOf(
      csvOf(
        oval().map(([x, y]) => [x, 3, y + 50]),
        'x,y,z',
      ),
    );
    expect(nodes.start).toMatchObject({ x: 200, y: 3, z: 50 });
  });

  it.each([
    [csv.replace('\n200,0', '\n200,n/a'), /line 2: There is no value for y_m/],
    [csv.replace(/\n199\.726.*/, '\n199.726,5.2'), /line 3: There is no value for w_tr_right_m/],
    [csv.replace('\n200,', '\n#DIV/0!,'), /line 2: x_m is "#DIV/],
    ['x,y\n?,0\n100,0\n100,100\n0,100', /line 2: x is "\?"/],
    [csv.replaceAll('.', ','), /line 3: .*decimal commas/],
    [csvOf(oval(), 'a,b,c,d'), /line 1: The header "a,b,c,d" names neither/],
    [csvOf(oval().map(([x, y]) => [x / 1e5, y / 1e5, 5, 5])), /three different points|lat and lon/],
    [csvOf(oval().map(([x, y]) => [x * 1e4, y, 5, 5])), /outside the limits of 30 m and 200 km/],
  ])('refuses what it cannot trust (%#)', async (file, message) => expect(await refusalOf(file)).toMatch(message));
});
