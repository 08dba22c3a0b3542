import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { slices } from '../../src/core/input/bytes.ts';
import { ByteReader, chunksOf } from '../../src/import/bytes/chunks.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { readXml } from '../../src/import/osm/read-xml.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { boxAbout, elementsOf, importFile, importSketch, osmXml, refusalOf, type Sketch, village } from './maps.ts';
import { osmPbf } from './pbf.ts';

const sketch: Sketch = { ...village(), boundsM: undefined };
const xml = osmXml(sketch);
const { nodes, ways, relations } = elementsOf(sketch);
const placeOf = (id: number) => nodes.filter((node) => node.id === id).map(({ lat, lon }) => ({ lat, lon }))[0];
const lines = xml.split('\n');
const linesOf = (element: string) => lines.filter((line) => line.startsWith(`<${element} `));
const waysFirst = (generator: string) =>
  [
    `<osm generator="${generator}">`,
    linesOf('node')[0],
    ...linesOf('relation'),
    ...linesOf('way'),
    ...linesOf('node').slice(1),
    '</osm>',
  ].join('\n');

describe('one map, saved in many ways', () => {
  it.each<[string, string | Uint8Array]>([
    ['gzip', gzipSync(xml)],
    ['two gzips in one', Buffer.concat([gzipSync(xml.slice(0, 500)), gzipSync(xml.slice(500))])],
    ['PBF', osmPbf(sketch)],
    ['PBF, raw and not dense', osmPbf(sketch, { isPacked: false, isDense: false })],
    ['a byte-order mark and CRLF', `\uFEFF${xml.replaceAll('\n', '\r\n')}`],
    ['blank lines on top', `\n\n${xml}`],
    ['UTF-16', Buffer.from(`\uFEFF${xml}`, 'utf16le')],
    ['UTF-16, big-endian', Buffer.from(`\uFEFF${xml}`, 'utf16le').swap16()],
    ['Latin-1, declared', Buffer.from(xml.replace('UTF-8', 'ISO-8859-1'), 'latin1')],
    ['UTF-8 that calls itself UTF-16, as .NET writes it', xml.replace('UTF-8', 'utf-16')],
    [
      'JOSM, with a deleted way',
      xml
        .replace(
          '</osm>',
          `<way id="-9" action="delete"><nd ref="2"/><nd ref="3"/><tag k="highway" v="primary"/></way></osm>`,
        )
        .replaceAll('"', "'"),
    ],
    ['Overpass, ways first', waysFirst('Overpass API')],
    ['Overpass JSON', JSON.stringify({ version: 0.6, elements: [...ways, ...relations, ...nodes] })],
    [
      'Overpass JSON, inline',
      JSON.stringify({
        elements: [nodes[0], ...ways.map((way) => ({ ...way, geometry: way.nodes.map(placeOf) })), ...relations],
      }),
    ],
    [
      'Overpass XML, inline',
      lines
        .filter((line) => !/^<node id="(?!1")/.test(line))
        .join('\n')
        .replace(/<nd ref="(\d+)"/g, (tag, id) => `${tag} lat="${placeOf(+id).lat}" lon="${placeOf(+id).lon}"`)
        .replace(/<way [^>]*>/g, '$&<bounds minlat="1" minlon="1" maxlat="2" maxlon="2"/>'),
    ],
  ])('%s', async (_, file) => {
    const expected = await importFile(xml);
    expect(expected.world.roads.w10.name).toBe('Müllerstraße');
    expect(await importFile(file)).toEqual(expected);
  });

  it('a few bytes at a time', async () => {
    for (const file of [Buffer.from(xml), gzipSync(xml), osmPbf(sketch)]) {
      const trickle = async function* () {
        yield* slices(file, 7);
      };
      expect(await importWorld(trickle())).toEqual(await importFile(xml));
    }
  });

  it("keeps an editor's negative ids", async () => {
    const { world } = await importSketch({ nodes: { [-1]: [0, 0], [-2]: [50, 0] }, ways: { [-3]: [[-1, -2]] } });
    expect(world.roads['w-3']).toMatchObject({ from: 'n-1', to: 'n-2' });
  });

  it('joins ways that have places and no node ids', async () => {
    const elements = ways.map(({ nodes, ...way }) => ({ ...way, geometry: nodes.map(placeOf) }));
    const { world } = await importFile(JSON.stringify({ elements }));
    expect(world.roads.w10.to).toBe(world.roads.w20.to);
  });
});

describe('--bbox', () => {
  it('does not hold what lies far outside', async () => {
    const far: Sketch = {
      nodes: { ...sketch.nodes, 100: [9000, 0], 101: [9100, 0] },
      ways: { ...sketch.ways, 100: [[100, 101]] },
    };
    const data = await readXml(new ByteReader(chunksOf(Buffer.from(osmXml(far)))), boxAbout(50));
    expect([data.position(100), data.ways.has(100), data.ways.has(10)]).toEqual([undefined, false, true]);
  });

  it('loses no way that comes before its nodes', async () => {
    const bbox = boxAbout(150);
    expect(await importFile(waysFirst('Overpass API'), { bbox })).toEqual(await importFile(xml, { bbox }));
    expect(await refusalOf(waysFirst('other'), { bbox })).toMatch(/osmium sort/);
  });
});

describeWith(['data'], 'a real map', () => {
  it('is the same as XML and as PBF', async () => {
    const options = { landUse: false, bbox: { west: 7.418, south: 43.732, east: 7.43, north: 43.742 } };
    const read = (name: string) => importFile(readFileSync(dataPath('osm/city', name)), options);
    const fromPbf = await read('monaco.osm.pbf');
    expect(Object.keys(fromPbf.world.roads).length).toBeGreaterThan(200);
    expect(await read('monaco.osm.gz')).toEqual(fromPbf);
  });
});
