import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/core/input/input-error.ts';
import { parseGraph } from '../../src/generate/node-graph/parse-graph.ts';
import { checkWorld, parseWorld } from '../../src/world/document/parse-world.ts';
import { findProfile } from '../../src/world/document/resolve-profile.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { readScene, sceneNames } from '../support/paths.ts';

const nodes = { a: { x: 0, z: 0 }, b: { x: 100, z: 0 }, c: { x: 100, z: 100 } };
const world = { version: 1 as const, nodes, roads: { ab: { from: 'a', to: 'b' }, bc: { from: 'b', to: 'c' } } };
const withRoad = (road: object) => ({ ...world, roads: { ab: { from: 'a', to: 'b', ...road } } });
const withTurn = (turn: object) => ({
  ...world,
  restrictions: [{ kind: 'no', from: 'ab', at: 'b', to: 'bc', ...turn }],
});

function refusal(source: unknown) {
  try {
    parseWorld(typeof source === 'string' ? source : JSON.stringify(source), { file: 'w.json' });
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  return undefined;
}

describe('parseWorld', () => {
  it.each([
    ['', /^w.json: The file is empty/],
    ['{\n "version": 1,\n "nodes": {},\n', /line 3: The JSON ends before/],
    ['{\n "version": 1,\n}', /line 3, column 1: "}" stands where a key should/],
    ['{\r\n "version": 1\r\n "nodes": {}}', /line 3, column 2: "nodes" follows a value with no comma/],
    ["{ 'version': 1 }", /line 1, column 3: .*double quotes/],
    ['{ // one\n}', /is a comment/],
    ['{"nodes": {"a": {},\n"a": {}}}', /line 2, column 1: nodes.a is given twice, first on line 1/],
    ['['.repeat(100_000), /nest past the limit of 32/],
    ['[]', /Found a list/],
    ['{"version":1,"nodes":{"__proto__":{"x":0,"z":0}},"roads":{}}', /nodes.__proto__: .*Choose another/],
    ['{"version":1,"nodes":{"a":{"x":1e999,"z":0}},"roads":{}}', /nodes.a.x: Found Infinity/],
    ['{"version":1,"nodes":{\n\n"a":{"x":"1","z":0}},"roads":{}}', /line 3, nodes.a.x: Found "1". Give a number/],
  ])('refuses the text %#', (text, message) => expect(refusal(text)).toMatch(message));

  it.each([
    [{ ...world, version: 2, novelty: 1 }, /^[^\n]*version 2.*newest.*version 1[^\n]*$/],
    [{ nodes, roads: {} }, /no "version"/],
    [withRoad({ lanesFoward: 2 }), /roads.ab.lanesFoward: .*Did you mean "lanesForward"/],
    [withRoad({ speed: 2 }), /Did you mean "speedMps"/],
    [{ ...world, roads: { ab: { form: 'a', to: 'b' } } }, /^[^\n]*Did you mean "from"\?$/],
    [{ ...world, nodes: { ...nodes, a: { x: 0 } } }, /nodes.a.z: "z" is missing/],
    [withRoad({ structure: 'brige' }), /Did you mean "bridge"/],
    [withRoad({ bankDeg: 'automatic' }), /Give a number or "auto"/],
    [withRoad({ bankDeg: 90 }), /90 is beyond the limit of 60/],
    [withRoad({ lanesForward: 1.5 }), /a whole number/],
    [withRoad({ via: [{ x: 1e15, z: 0 }] }), /roads.ab.via\[0\].x: .*limit of 10,000,000/],
    [withRoad({ via: [{ x: 9e6, z: 0 }] }), /18,000 km long, beyond the limit of 200 km/],
    [{ ...world, terrain: { kind: 'impled' } }, /terrain.kind: .*Did you mean "implied"/],
    [withRoad({ to: 'constructor' }), /Road "ab" runs to node "constructor", which does not exist/],
    [withRoad({ profile: 'toString' }), /no profile "toString". Use one of "plain"/],
    [withRoad({ profile: 'race', lanesForward: 0 }), /no lanes/],
    [{ ...world, profiles: { p: { extends: 'citty' } } }, /profiles.p.extends: .*Did you mean "city"/],
    [{ ...world, profiles: { p: { extends: 'q' }, q: { extends: 'p' } } }, /runs in a circle/],
    [
      { ...world, profiles: { p: { sides: [{ kind: 'curb' }, { kind: 'parking' }] } } },
      /sides\[1\]: .*beyond a "curb"/,
    ],
    [{ ...world, profiles: { p: { left: [{ kind: 'shape' }] } } }, /no "points"/],
    [withTurn({ to: 'bcc' }), /restrictions\[0\].to: There is no road "bcc". Did you mean "bc"/],
    [withTurn({ at: 'a' }), /Road "bc" does not touch node "a"/],
    [
      { ...world, roads: Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [i, { from: 'a', to: 'b' }])) },
      /1000 roads meet at node "a"/,
    ],
  ])('refuses the world %#', (value, message) => expect(refusal(value)).toMatch(message));

  it('lists ten faults at most', () => {
    const roads = Object.fromEntries(Array.from({ length: 500 }, (_, i) => [i, { from: 'a', to: `n${i}` }]));
    expect(refusal({ ...world, roads })?.split('\n')).toHaveLength(11);
  });

  it('reads every common encoding alike', () => {
    const named = { ...world, name: 'Café' };
    const text = JSON.stringify(named);
    const utf16 = Buffer.from(`\uFEFF${text}`, 'utf16le');
    const saved = [`\uFEFF${text}`, Buffer.from(`\uFEFF${text}`), utf16, Buffer.from(utf16).swap16()];
    for (const source of saved) expect(parseWorld(source)).toEqual(named);
  });

  it('refuses text whose encoding it would have to guess', () => {
    const text = JSON.stringify({ name: 'Café', ...world }, null, 1);
    const read = (bytes: Uint8Array) => () => parseWorld(bytes, { file: 'a.json' });
    expect(read(Buffer.from(text, 'latin1'))).toThrow(/^a.json: line 2: .*not UTF-8.*Save the file as UTF-8/);
    expect(read(Buffer.from(text, 'utf16le'))).toThrow(/^a.json: .*UTF-16 with no byte-order mark/);
  });

  it('says that a number in quotes should lose them', () => {
    expect(refusal({ ...world, version: '1' })).toMatch(/Found "1". Write 1, without quotes/);
    expect(() => parseGraph('{ "version": "1", "nodes": {}, "outputs": {} }')).toThrow(/Write 1, without quotes/);
  });

  it('never words a length that is past a limit as the limit itself', () => {
    const nodes = { a: { x: 0, z: 0 }, b: { x: 200_010, z: 0 } };
    expect(refusal({ version: 1, nodes, roads: { ab: { from: 'a', to: 'b' } } })).toMatch(
      /200.01 km long, .* of 200 km/,
    );
  });

  it('takes ids that objects inherit', () => {
    const odd = {
      version: 1,
      nodes: { constructor: nodes.a },
      roads: { valueOf: { from: 'constructor', to: 'constructor' } },
    };
    expect(Object.keys(checkWorld(odd).roads)).toEqual(['valueOf']);
  });

  it('gives a world or a refusal for any damage to a file', () => {
    const text = stringifyWorld(checkWorld(withTurn({})));
    const damage = fc.tuple(
      fc.nat(text.length),
      fc.nat(6),
      fc.oneof(fc.string({ unit: 'binary', maxLength: 2 }), fc.json()),
    );
    fc.assert(
      fc.property(damage, ([at, cut, put]) => {
        expect(refusal(text.slice(0, at) + put + text.slice(at + cut)) ?? 'w.json').toMatch(/^w\.json/);
      }),
      { numRuns: 2000 },
    );
  });
});

describe('findProfile', () => {
  it('inherits along the chain, with one side over both', () => {
    const curb = [{ kind: 'curb' as const }];
    const profiles = { city: { extends: 'city', sides: curb }, quay: { extends: 'city', left: [], lanesForward: 3 } };
    expect(findProfile(profiles, 'quay')).toMatchObject({ left: [], right: curb, lanesForward: 3, priority: 40 });
  });
});

describe('stringifyWorld', () => {
  it('writes a line for each node and road, whatever the order of their keys', () => {
    const roads = { ab: { via: [{ z: 1, x: 2 }], name: undefined, to: 'b', from: 'a' } };
    expect(stringifyWorld({ roads, nodes: { b: { z: 0, x: 9 }, a: nodes.a }, version: 1 })).toBe(`{
  "version": 1,
  "nodes": {
    "b": { "x": 9, "z": 0 },
    "a": { "x": 0, "z": 0 }
  },
  "roads": {
    "ab": { "from": "a", "to": "b", "via": [{ "x": 2, "z": 1 }] }
  }
}
`);
  });

  it('refuses what could not be read back', () => {
    expect(() => stringifyWorld(withRoad({ widthM: Number.NaN }))).toThrow(/roads.ab.widthM: Found NaN/);
  });
});

describe('the scenes', () => {
  it.each(['roads', 'streets', 'terrain'].flatMap(sceneNames))('%s survives a save', (name) => {
    expect(parseWorld(stringifyWorld(readScene(name)))).toEqual(readScene(name));
  });
});
