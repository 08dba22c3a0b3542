import { describe, expect, it } from 'vitest';
import { lowerQuays } from '../../src/import/elevation/lower-quays.ts';
import { buildWorld, placesOf } from '../../src/index.ts';
import { importSketch } from '../import/maps.ts';
import { box, errorsOf, greatestStepM, probeOf, street } from './support.ts';

const SERVICE = { highway: 'service' };
const AISLE = { ...SERVICE, service: 'parking_aisle' };

/** A street along z = 0 with node 2 in its middle, and more ways, each as its tags and its nodes or places. */
function sketchOf(...lines) {
  const nodes = { 1: [-100, 0], 2: [0, 0], 3: [100, 0] };
  const ways = { 10: [[1, 2, 3], { name: 'Main Street', lit: 'yes' }] };
  const idOf = (place) => {
    if (!Array.isArray(place)) return place;
    const known = Object.keys(nodes).find((id) => `${nodes[id]}` === `${place}`);
    const id = Number(known ?? Object.keys(nodes).length + 1);
    nodes[id] = place;
    return id;
  };
  for (const [i, [tags, ...places]] of lines.entries()) ways[20 + i] = [places.map(idOf), tags];
  return { nodes, ways, boundsM: 150 };
}

const ring = (...sides) => [...box(...sides), box(...sides)[0]];
const imported = async (...lines) => (await importSketch(sketchOf(...lines))).world;
const junctionsOf = ({ junctions }) => junctions.filter(({ kind }) => kind === 'junction').length;

describe('a map’s service road', () => {
  it.each([
    ['a driveway', [{ ...SERVICE, service: 'driveway' }, 2, [0, 40]]],
    ['a few metres to a gate', [SERVICE, 2, [0, 11]]],
  ])('that is %s crosses the sidewalk, and makes no junction', async (_, way) => {
    const built = buildWorld(await imported(way));
    expect([built.world.places.w20.kind, junctionsOf(built), errorsOf(built)]).toEqual(['driveway', 0, []]);
    expect(greatestStepM(probeOf(built), [0, 1], [0, 10])).toBeLessThan(0.025);
  });

  it('that is a driveway between two streets stays a road', async () => {
    const world = await imported([{ ...SERVICE, service: 'driveway' }, 2, [0, 40]], [{}, [-50, 40], [0, 40], [50, 40]]);
    expect([world.roads.w20.access, world.places]).toEqual(['service', undefined]);
  });

  it('that is a stub of tunnel is left out and counted, and a long one is built', async () => {
    const ending = (z) =>
      importSketch(sketchOf([SERVICE, 2, [0, 60]], [{ ...SERVICE, tunnel: 'yes' }, [0, 60], [0, z]]));
    const [stub, long] = [await ending(68), await ending(120)];
    expect([stub.world.roads.w21, long.world.roads.w21.structure]).toEqual([undefined, 'tunnel']);
    expect(stub.warnings[0].message).toMatch(/garages.*\(1\)/);
  });

  it('that ends on another with no node in common joins it', async () => {
    const built = buildWorld(await imported([AISLE, 2, [0, 80]], [AISLE, [50, 40], [0.1, 40]]));
    expect([junctionsOf(built), errorsOf(built)]).toEqual([2, []]);
  });

  it('that leads straight on beside a wide street takes none of its lanes, and leaves from the nearest', async () => {
    const sketch = sketchOf([AISLE, 2, [20, -10], [90, -14]]);
    sketch.ways[10][1] = { highway: 'secondary', oneway: 'yes', lanes: '3' };
    const { lanes } = buildWorld((await importSketch(sketch)).world);
    const paths = lanes.flatMap(({ id }) => (id.startsWith('w10-1') && id.includes('>') ? id : []));
    expect(paths.sort()).toEqual(['f0>w10-2:f0', 'f0>w20:f0', 'f1>w10-2:f1', 'f2>w10-2:f2'].map((id) => `w10-1:${id}`));
  });

  it('that turns sharply between two near junctions has no lanes that meet', async () => {
    const built = buildWorld(
      await imported(
        [AISLE, 2, [0, 30], [0, 60]],
        [AISLE, [0, 30], [12.2, 30], [12.1, 32], [16.3, 36.5], [25.1, 36.3], [25.1, 62.5]],
        [AISLE, [16.3, 36.5], [16.1, 62.3]],
      ),
    );
    expect(errorsOf(built)).toEqual([]);
  });
});

it('a map’s car park has bays along its aisle, and its shop has the map’s address and a stop there', async () => {
  const built = buildWorld(
    await imported(
      [AISLE, 2, [0, 70]],
      [{ highway: '', amenity: 'parking' }, ...ring(-9, 12, 9, 72)],
      [
        { highway: '', building: 'retail', 'addr:housenumber': '7', 'addr:street': 'Main Street' },
        ...ring(9, 30, 28, 60),
      ],
    ),
  );
  const { parking, buildings } = placesOf(built);
  expect(errorsOf(built)).toEqual([]);
  expect(parking.length).toBeGreaterThan(30);
  for (const { at, headingRad } of parking) expect(Math.sin(headingRad)).toBeCloseTo(Math.sign(at[0]), 2);
  expect(buildings).toMatchObject([
    { id: 'w22', address: '7 Main Street', stop: { lane: expect.stringMatching(/^w20/) } },
  ]);
});

it('elevation is lowered under a quay by the sea, and nowhere else', () => {
  const grid = { x: -100, z: -100, cellM: 10, columns: 21, rows: 21, heights: new Float32Array(441).fill(20) };
  const places = {
    harbour: { kind: 'quay', outline: box(-40, 0, 40, 30) },
    lake: { kind: 'quay', outline: box(-40, -90, 40, -70) },
  };
  lowerQuays(grid, street({ places, areas: { sea: { kind: 'water', y: 0, outline: box(-200, 30, 200, 200) } } }));
  expect([10, -20, -80].map((z) => grid.heights[21 * (z / 10 + 10) + 10])).toEqual([2.5, 20, 20]);
});
