import { describe, expect, it } from 'vitest';
import { rectangleAt } from '../../src/core/geometry/loops.ts';
import { areaOf, signedArea } from '../../src/core/geometry/polygons.ts';
import { projectionAbout } from '../../src/core/geometry/projection.ts';
import { DEG, distance, shifted } from '../../src/core/geometry/vector.ts';
import { neighboursOf } from '../../src/generate/island/land/cells/walks.ts';
import { islandGround } from '../../src/generate/island/land/ground/island-ground.ts';
import {
  generateIsland,
  type Island,
  type IslandOptions,
  islandToGeoJson,
  islandToWorld,
} from '../../src/generate/island/public.ts';
import { LaidNetwork } from '../../src/generate/island/roads/network.ts';
import { pointsIn } from '../../src/generate/island/shapes.ts';
import type { IslandRoads } from '../../src/generate/island/types.ts';
import { routeHeightAt } from '../../src/generate/routing/alignment.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { sumOf } from '../island/support.ts';
import { cutOffSettlements } from '../support/journeys.ts';

const SMALL = { sizeM: 2304, cellCount: 6000, realms: 1, towns: 2 };
const ISLANDS = [{ seed: 1 }, { seed: 2, cellCount: 2000, mountains: 0.1, realms: 2 }, { seed: 3, rainMm: 2500 }].map(
  (settings) => {
    let island: Island | undefined;
    return { name: JSON.stringify(settings), made: () => (island ??= generateIsland({ ...SMALL, ...settings })) };
  },
);
const first = ISLANDS[0].made;
const lengthOf = ({ roads }: IslandRoads) => sumOf(roads.map(({ path }) => path.lengthM));

describe.each(ISLANDS)('a settled island of $name', ({ made }) => {
  it('has a capital for each realm, and towns with names of their own that stand apart on dry land', () => {
    const { settings, settlements, realms, land } = made();
    const { list } = settlements;
    expect(new Set(list.map(({ name }) => name)).size).toBe(settings.realms + settings.towns);
    expect(list.filter(({ kind }) => kind === 'capital').map(({ cell }) => cell)).toEqual(
      realms.all.map(({ capital }) => capital),
    );
    expect(list.filter(({ cell, realm }) => land.isSea[cell] || realms.realm[cell] !== realm)).toEqual([]);
    expect(list.filter((a) => list.some((b) => a !== b && distance(a, b) < 480))).toEqual([]);
  });

  it('has docks that touch the sea, with piers from the land into it and a street behind them', () => {
    const { cells, land, channels, districts } = made();
    const docks = districts.list.filter(({ kind }) => kind === 'docks');
    expect(docks.length).toBeGreaterThan(0);
    for (const own of docks) {
      expect(own.cells.some((cell) => neighboursOf(cells, cell).some((next) => land.isSea[next]))).toBe(true);
    }
    const { waterAt } = islandGround(channels);
    const network = new LaidNetwork(districts.network);
    const piers = Object.values(districts.landmarks).filter(({ kind }) => kind === 'pier');
    expect(piers.length).toBeGreaterThanOrEqual(docks.length);
    for (const { x, z, headingDeg = 0, lengthM = 0 } of piers) {
      const head = shifted({ x, z, headingRad: headingDeg * DEG }, lengthM, 0);
      expect([waterAt(x, z), waterAt(head.x, head.z)]).toEqual([undefined, 0]);
      expect(network.nearest({ x, z }, 120)).toBeDefined();
    }
  });

  it('keeps its roads within their limits, and bridges all water', () => {
    const { roads, districts, channels } = made();
    for (const { path, heightsM, maxGrade } of roads.roads) {
      const risesM = heightsM.slice(1).map((y, step) => Math.abs(y - heightsM[step]));
      expect((Math.max(...risesM) * risesM.length) / path.lengthM).toBeLessThanOrEqual(maxGrade);
      expect(path.minRadiusM).toBeGreaterThan(13.99);
    }
    for (const road of districts.network.roads) {
      for (let alongM = 0; alongM < road.path.lengthM; alongM += 3) {
        const { x, z } = road.path.at(alongM);
        const waterY = islandGround(channels).waterAt(x, z);
        if (waterY === undefined) continue;
        const span = road.structures.find(({ fromM, toM }) => fromM <= alongM && alongM <= toM);
        expect(span?.kind).toBe(routeHeightAt(road, alongM) > waterY ? 'bridge' : 'tunnel');
      }
    }
  });

  it('gives no cell to two districts, and keeps roads off its landmarks', () => {
    const { districts, life } = made();
    const all = districts.list.flatMap(({ cells }) => cells);
    expect(new Set(all).size).toBe(all.length);
    expect(districts.list.every(({ cells }, index) => cells.every((cell) => districts.ofCell[cell] === index))).toBe(
      true,
    );
    const network = new LaidNetwork(districts.network);
    const cores = Object.values({ ...districts.landmarks, ...life.landmarks })
      .filter(({ kind }) => kind !== 'pier')
      .flatMap((own) => pointsIn(rectangleAt({ ...own, headingRad: (own.headingDeg ?? 0) * DEG }, 28, 14), 7));
    expect(cores.length).toBeGreaterThan(0);
    expect(cores.filter((point) => network.nearest(point, 6))).toEqual([]);
  });
});

it('makes a world with no errors, in which a car gets from every town to its capital and back', () => {
  const world = parseWorld(stringifyWorld(islandToWorld(first())));
  expect(world.terrain).toMatchObject({ kind: 'island', recipe: 1, seed: 1 });
  const built = buildWorld(world);
  expect(built.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(cutOffSettlements(built)).toEqual([]);
  const models = built.props.map(({ model }) => model);
  for (const wanted of [/wheat/, /forest-tree|conifer/, /rock/, /boat/]) expect(models.join()).toMatch(wanted);

  const withoutTurns = built.lanes.filter(({ road }) => road !== undefined);
  expect(cutOffSettlements({ world, lanes: withoutTurns })).toHaveLength(SMALL.towns);
});

it('builds less road when roads make their way cheaper', () => {
  const start = generateIsland(
    { seed: 1, sizeM: 3200, cellCount: 6000, realms: 1, towns: 5, mountains: 0.1 },
    { until: 'settlements' },
  );
  const [without, withDiscount] = [0, undefined].map((roadDiscount) =>
    lengthOf(generateIsland(start, { until: 'roads', roadDiscount }).roads as IslandRoads),
  );
  expect(withDiscount).toBeLessThan(0.95 * without);
});

it('gives the same result when steps are run again alone', () => {
  const again = generateIsland({ ...first(), districts: undefined, life: undefined });
  expect(again.roads).toBe(first().roads);
  expect(stringifyWorld(islandToWorld(again))).toBe(stringifyWorld(islandToWorld(first())));
});

it('places districts by scores of your own', () => {
  const { districts, cells, settlements } = first();
  const districtScores: IslandOptions['districtScores'] = {
    docks: () => 0,
    keep: () => 0,
    farms: ({ island, cell, settlement }, usual) => (island.cells.x[cell] > settlement.x ? usual : 0),
  };
  const own = generateIsland({ ...first(), districts: undefined }, { until: 'districts', districtScores }).districts;
  const [usual, eastern] = [districts, own].map((made) =>
    made?.list
      .filter(({ kind }) => kind === 'farms')
      .flatMap((farms) => farms.cells.map((cell) => cells.x[cell] > settlements.list[farms.settlement].x)),
  );
  expect([new Set(usual), new Set(eastern)]).toEqual([new Set([true, false]), new Set([true])]);
  expect(Object.values(own?.landmarks ?? {}).filter(({ kind }) => kind === 'pier' || kind === 'keep')).toEqual([]);
});

it('refuses more towns than the land holds, and names a limit that it can meet', () => {
  const withTowns = (towns: number) => () =>
    generateIsland(
      { ...first(), settings: { ...first().settings, towns }, settlements: undefined },
      { until: 'settlements' },
    );
  let limit = 0;
  try {
    withTowns(200)();
  } catch (error) {
    limit = Number(/towns.*limit of (\d+)/.exec(String(error))?.[1]);
  }
  expect(withTowns(limit)().settlements?.list).toHaveLength(limit + SMALL.realms);
  expect(withTowns(limit + 1)).toThrow(`limit of ${limit}`);
});

it.each<[object, RegExp]>([
  [{ roadDiscount: 1 }, /roadDiscount.*limit of 0.9/s],
  [{ districtScores: { dock: () => 1 } }, /no kind of district "dock".*docks/s],
  [{ districtScores: { docks: 3 } }, /districtScores.docks.*not a function/s],
  [{ districtScores: { docks() {} } }, /districtScores.docks.*gave undefined/s],
  [{ until: 'road' }, /no step "road".*roads/s],
])('refuses the options %o', (options, message) => {
  expect(() => generateIsland({ ...first(), districts: undefined }, options as IslandOptions)).toThrow(message);
});

describe('GeoJSON', () => {
  const geo = { lat: 50, lon: -20 };
  const planOf = (ring: number[][]) => ring.map(([lon, lat]) => toPlan(lat, lon));
  const { toPlan } = projectionAbout(geo);

  it('has each settlement at its place, and closed outlines that hold the area of each realm and region', () => {
    const { features } = islandToGeoJson(first(), { geo });
    const layer = (name: string) => features.filter(({ properties }) => properties.layer === name);
    expect(layer('cells')).toHaveLength(first().rivers.order.length);
    expect(layer('roads')).toHaveLength(first().districts.network.roads.length);
    first().settlements.list.forEach((place, id) => {
      const { geometry, properties } = layer('settlements')[id];
      expect(distance(planOf([geometry.coordinates as number[]])[0], place)).toBeLessThan(0.02);
      expect(properties.name).toBe(place.name);
    });
    const onLand = [...layer('realms'), ...layer('regions')].filter(({ properties }) => properties.kind !== 'sea');
    expect(onLand.length).toBeGreaterThan(5);
    for (const { geometry, properties } of onLand) {
      const pieces = geometry.coordinates as number[][][][];
      for (const ring of pieces.flat()) expect(ring.at(-1)).toEqual(ring[0]);
      for (const [outer] of pieces) expect(signedArea(planOf(outer))).toBeGreaterThan(0);
      expect(areaOf(pieces.flat().map(planOf)) / Number(properties.areaM2)).toBeCloseTo(1, 2);
    }
  });

  it('leaves out the steps that have not run, and refuses an unknown layer or place', () => {
    const { settings, cells, land } = first();
    const { features } = islandToGeoJson({ settings, replaced: [], cells, land });
    expect(new Set(features.map(({ properties }) => properties.layer))).toEqual(new Set(['cells']));
    expect(() => islandToGeoJson(first(), { layers: ['realm' as 'realms'] })).toThrow(/no layer "realm".*realms/s);
    expect(() => islandToGeoJson(first(), { geo: { lat: 95, lon: 0 } })).toThrow(/geo.*±80/s);
  });
});
