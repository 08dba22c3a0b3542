import { expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import { checkWorld, InputError } from '../../src/index.ts';
import { PLACE_KINDS } from '../../src/world/document/schema/level.ts';
import { cracks } from '../build/differences.ts';
import { gridTown } from '../build/towns.ts';
import { mutatedBytes } from '../support/mutate.ts';
import { build, deliveryTown, errorsOf, HILLS, street } from './support.ts';

/** Set this to try more seeds. */
const SEEDS = Array.from({ length: Number(process.env.LEVEL_SEEDS ?? 6) }, (_, seed) => seed);
const TERRAINS = [HILLS, { kind: 'implied' }, { kind: 'flat' }, { ...HILLS, heightM: 25 }, { kind: 'banks' }];

it.each(SEEDS)('places that are thrown anywhere over a town block no lane and leave no crack: seed %d', (seed) => {
  const random = new Random(seed);
  const corners = (count) => {
    const [x, z, sizeM] = [random.range(-20, 200), random.range(-20, 110), random.pick([2, 15, 40, 60])];
    return Array.from({ length: count }, () => [x, z].map((atM) => Math.round(atM + random.range(-sizeM, sizeM))));
  };
  const placeOf = () => ({
    kind: random.pick(PLACE_KINDS),
    ...(random.chance(0.3) ? { line: corners(2 + random.int(3)) } : { outline: corners(3 + random.int(4)) }),
    ...(random.chance(0.15) && { y: random.range(-3, 3) }),
    ...(random.chance(0.2) && { entrances: corners(2).map(([x, z]) => ({ x, z })) }),
  });
  const places = Object.fromEntries(Array.from({ length: 8 }, (_, i) => [`place-${i}`, placeOf()]));
  const terrain = TERRAINS[seed % TERRAINS.length];
  const built = build(checkWorld({ ...gridTown({ columns: 3, rows: 2, terrain }), places, blocks: { fill: 'lots' } }));
  expect(errorsOf(built)).toEqual([]);
  expect(built.parts.filter(({ positions }) => !positions.every(Number.isFinite))).toEqual([]);
  if (terrain.kind !== 'banks') expect(cracks(built)).toEqual([]);
});

it('a damaged model is built or refused by name, as a piece, an object or the ground', () => {
  const [random, glb] = [new Random(1), deliveryTown().files.get('toll-plaza.glb')];
  const models = { own: { file: 'own.glb' } };
  const { nodes } = street();
  const worlds = [
    street({ models, nodes: { ...nodes, east: { ...nodes.east, headingDeg: 90, piece: { model: 'own' } } } }),
    street({ models, objects: { a: { model: 'own', x: 0, z: 50 } } }),
    street({ terrain: { kind: 'model', file: 'own.glb', cut: true } }),
  ];
  let built = 0;
  for (let i = 0; i < 15 * SEEDS.length; i++) {
    try {
      build(worlds[i % worlds.length], { 'own.glb': mutatedBytes(glb, random) });
      built++;
    } catch (error) {
      expect(error, `${i}: ${error.stack}`).toBeInstanceOf(InputError);
    }
  }
  expect(built).toBeGreaterThan(SEEDS.length);
});
