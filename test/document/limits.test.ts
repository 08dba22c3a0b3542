import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/input/input-error.ts';
import { Random } from '../../src/core/random/random.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { lineFinder, parseJson } from '../../src/world/document/parse-json.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';

const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));
const keyed = <T>(count: number, make: (i: number) => T) => Object.fromEntries(times(count, (i) => [i, make(i)]));
const random = new Random(1);
const nodes = { a: { x: 0, z: 0 }, b: { x: 100, z: 0 } };
const withRoad = (keys: object) => ({ roads: { r: { from: 'a', to: 'b', ...keys } } });
const build = (keys: object) => buildWorld(parseWorld(JSON.stringify({ version: 1, nodes, ...withRoad({}), ...keys })));
const withBands = (count: number, band: object) => ({
  ribbons: { r: { points: times(2, (i) => ({ x: i * 150_000, z: 50 })), bands: times(count, () => band) } },
});
const onCircle = (turns: number) => ({
  x: 300 * Math.cos(2 * Math.PI * turns),
  z: 300 * Math.sin(2 * Math.PI * turns),
});

describe('a world that would take hours is refused', () => {
  it.each<[string, object, RegExp]>([
    ['a list with no end', { trees: new Array(1_000_001).fill(0) }, /limit of 1,000,000 entries/],
    ['a long list of faults', { trees: new Array(900_000).fill(0) }, /trees\[9\]: Found 0/],
    [
      'a stray corner',
      { terrain: { kind: 'flat' }, areas: { lake: { kind: 'water', outline: times(3, (i) => [i, i * 2e6]) } } },
      /areas.lake: .*4,000 km across, beyond the limit of 1,000 km/,
    ],
    [
      'a cliff that zigzags',
      { terrain: { kind: 'flat', cliffs: { c: { heightM: 9, points: times(20, (z) => ({ x: (z % 2) * 1e5, z })) } } } },
      /terrain.cliffs.c: .*1,900 km, beyond the limit of 500 km/,
    ],
    [
      'corners in no order',
      { buildings: { hall: { outline: times(5000, () => [random.range(0, 99), random.range(0, 99)]) } } },
      /buildings.hall.outline: .*crosses itself/,
    ],
    ['bands', withBands(20, { kind: 'wall' }), /3,150 km, beyond the limit of 2,000 km/],
    ['dashes', withBands(1, { kind: 'line', dashM: 0.25 }), /more dashes than the limit/],
    ['a line of profiles', { profiles: keyed(99, (i) => (i ? { extends: `${i - 1}` } : {})) }, /limit of 32 profiles/],
    [
      'arcs that are scaled up',
      withRoad({ arcs: { headingDeg: 0, pieces: [{ lengthM: 10_000, turnDeg: 359.99 }] } }),
      /roads.r: Its bends make this road 3,600 km long/,
    ],
    [
      'a thousand roads through one place',
      {
        nodes: keyed(2000, (i) => onCircle(i / 2000)),
        roads: keyed(1000, (i) => ({ from: `${i}`, to: `${i + 1000}` })),
      },
      /piled up at x -?\d+, z -?\d+, beyond the limit of 1500 m/,
    ],
  ])('%s', (_, keys, message) => {
    expect(() => build(keys)).toThrow(InputError);
    expect(() => build(keys)).toThrow(message);
  });

  it('and so are too many nodes, before any is parsed', () => {
    const text = `{ "version": 1, "nodes": { ${'"a": 0, '.repeat(500_000)}`;
    expect(() => parseWorld(text)).toThrow(/limit of 500,000 nodes/);
  });

  it('and so is JSON of too many values', () => {
    expect(() => parseJson(`[${'[],'.repeat(13e6)}0]`)).toThrow(/limit of 25,000,000 values/);
  });
});

describe('JSON', () => {
  it('may have brackets, commas and colons in its text', () => {
    const value = { [`${'['.repeat(99)}\\":`]: ['a:b,c,d\\', { e: null }] };
    expect(parseJson(JSON.stringify(value), undefined, { most: 2 })).toEqual(value);
  });

  it('has a line for each value, or for the nearest that holds it', () => {
    const lineOf = lineFinder('{"a": {"b": "}"},\n"b": [\n[1, {}],\n{"c":\n2}\n], "d": {}}');
    const paths = [[], ['b'], ['b', 0, 1], ['b', 1, 'c'], ['b', 1, 'lost'], ['b', 7], ['d', 'lost'], ['a', 'b', 'c']];
    expect(paths.map(lineOf)).toEqual([1, 2, 3, 5, 4, 2, 6, 1]);
  });
});
