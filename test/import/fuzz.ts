import { gzipSync } from 'node:zlib';
import { InputError } from '../../src/core/input/input-error.ts';
import { hashOf, Random } from '../../src/core/random/random.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { mutatedBytes, mutatedText } from '../support/mutate.ts';
import { boxAbout, elementsOf, osmXml, type Sketch, village } from './maps.ts';
import { everyShape, tee } from './opendrive/files.ts';
import { osmPbf } from './pbf.ts';
import { collection, csvOf, figureOfEight, gpxOf, kmlOf, lineFeature, oval } from './tracks.ts';

const ODD_TAGS = [
  'oneway=yes',
  'oneway=-1',
  'junction=roundabout',
  'bridge=yes',
  'lanes=24',
  'lanes:forward=1',
  'lanes:both_ways=9',
  'width=0.1',
  'layer=-99',
  'highway=motorway',
  'turn:lanes=left||',
  'sidewalk=left',
  'cycleway=lane',
];
const NODE_KINDS = ['stop', 'give_way', 'traffic_signals', 'turning_circle', 'crossing', 'no'];

const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));
const oddTags = (random: Random) => Object.fromEntries(times(random.int(3), () => random.pick(ODD_TAGS).split('=')));

/** On a coarse grid, so that points coincide and lines overlap. */
function gridLine(random: Random, count: number, stepM = random.pick([0.04, 1, 30])): number[][] {
  return times(count, () => [random.int(4) * stepM, random.int(4) * stepM]);
}

function gridMap(random: Random): Sketch {
  const points = gridLine(random, 10, random.pick([1, 30]));
  const anyWay = () => `w${random.int(6)}`;
  const via = () => (random.chance(0.5) ? anyWay() : `n${random.int(10)}`);
  const byIndex = <T>(items: T[]) => Object.fromEntries(items.entries());
  return {
    boundsM: random.pick([undefined, 45]),
    nodes: byIndex(points.map(([x, z]) => [x, z, { highway: random.pick(NODE_KINDS) }])),
    ways: byIndex(times(6, () => [times(random.int(6), () => random.int(11)), oddTags(random)])),
    relations: byIndex(
      times(6, () => [
        [`from ${anyWay()}`, `via ${via()}`, `to ${anyWay()}`],
        { restriction: random.pick(['no_u_turn', 'only_left_turn']) },
      ]),
    ),
  };
}

const anyMap = (random: Random) => (random.chance(0.5) ? village() : gridMap(random));
const anyLap = (random: Random) =>
  random.pick([
    oval(24),
    figureOfEight().filter((_, i) => i % 6 === 0),
    gridLine(random, 12).map((point) => [...point, 4, 4]),
  ]);

function anyLines(random: Random): string {
  if (random.chance(0.2)) {
    const lap = anyLap(random).map(([x, y]) => [x, y]);
    return collection(lineFeature([...lap, lap[0]], oddTags(random)));
  }
  const withHeights = (line: number[][]) =>
    random.chance(0.3) ? line.map((point) => [...point, random.int(3) * 2]) : line;
  return collection(...times(5, () => lineFeature(withHeights(gridLine(random, 1 + random.int(5))), oddTags(random))));
}

/** For each reader, a maker of damaged and senseless files. */
export const FUZZERS: Record<string, (random: Random) => Uint8Array> = {
  xml: (random) => mutatedText(osmXml(anyMap(random)), random),
  gzip: (random) => mutatedBytes(gzipSync(osmXml(anyMap(random))), random),
  pbf: (random) =>
    mutatedBytes(osmPbf(anyMap(random), { isPacked: random.chance(0.2), isDense: random.chance(0.7) }), random),
  overpass: (random) =>
    mutatedText(JSON.stringify({ elements: Object.values(elementsOf(anyMap(random))).flat() }), random),
  geojson: (random) => mutatedText(anyLines(random), random),
  opendrive: (random) => mutatedText(random.pick([tee, everyShape])(), random),
  csv: (random) =>
    mutatedText(csvOf(anyLap(random), random.pick([undefined, '', 'left_x,left_y,right_x,right_y'])), random),
  recording: (random) => {
    const lap = anyLap(random).map(([x, y, height]) => [x, y, height]);
    const lines = random.pick([[lap], [[...lap, ...lap]], [lap, lap.map(([x, y]) => [1.1 * x, 1.1 * y])]]);
    return mutatedText(random.pick([gpxOf, kmlOf])(...lines), random);
  },
};

/** A path in a world file, such as `roads.w5.widthM`: a refusal there means that the importer wrote a wrong world. */
const WORLD_PATH = /^(nodes|roads|restrictions|profiles|buildings|areas|trees|geo)\b/;

/** Reads one such file. Throws unless the outcome is a valid world or a refusal in the file's own terms. */
export async function fuzzOnce(reader: string, seed: number): Promise<'world' | 'refusal'> {
  const random = new Random(hashOf(reader, seed));
  const file = FUZZERS[reader](random);
  const bbox = reader !== 'csv' && reader !== 'opendrive' && random.chance(0.2) ? boxAbout(50) : undefined;
  try {
    const { warnings } = await importWorld(file, { bbox });
    if (warnings.every(({ at }) => at.every(Number.isFinite))) return 'world';
    throw new Error('A warning has no place.');
  } catch (error) {
    const isRefusal = error instanceof InputError && !error.faults.some(({ place = '' }) => WORLD_PATH.test(place));
    if (isRefusal) return 'refusal';
    throw new Error(`${reader}, seed ${seed}: ${error}`, { cause: error });
  }
}
