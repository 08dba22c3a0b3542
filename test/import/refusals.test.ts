import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { joined } from '../../src/core/input/bytes.ts';
import { InputError } from '../../src/core/input/input-error.ts';
import { parseGeoBox } from '../../src/import/common/geo-box.ts';
import { importWorld } from '../../src/import/import-world.ts';
import { osmXml, refusalOf, type Sketch, village } from './maps.ts';
import { osmPbf, pbfBlock, pbfHeader } from './pbf.ts';

const xml = osmXml(village());

function star(arms: number): Sketch {
  const sketch: Sketch = { nodes: { 0: [0, 0] }, ways: {} };
  for (let i = 1; i <= arms; i++) {
    sketch.nodes[i] = [500 * Math.cos(i), 500 * Math.sin(i)];
    sketch.ways[i] = [[0, i]];
  }
  return sketch;
}

const scribble = Array.from({ length: 3000 }, (_, i) => [11 + Math.cos(i * i) / 100, 48 + Math.sin(i * i) / 100]);

describe('a refusal names the cause', () => {
  it.each<[string, () => string | Uint8Array, RegExp]>([
    ['nothing', () => '', /is empty/],
    ['XML cut short', () => xml.slice(0, 900), /line \d+, column \d+: The XML ends before/],
    ['broken XML', () => xml.replace('</way>', '</wya>'), /line 18, column \d+: The XML is broken/],
    ['an absurd latitude', () => xml.replace('lat="48.1"', 'lat="480.1"'), /line 4.*Node 1 has the latitude "480.1"/],
    ['a decimal comma', () => xml.replace('lat="48.1"', 'lat="48,1"'), /decimal point/],
    ['a stray node', () => osmXml({ nodes: { 1: [0, 0], 2: [0, 2e6] }, ways: { 5: [[1, 2]] } }), /way 5: .* 300 km/],
    ['a thousand arms', () => osmXml(star(1000)), /node n0: More than 24 roads/],
    ['ways with no nodes', () => osmXml({ nodes: {}, ways: { 5: [[1, 2]] } }), /out geom/],
    [
      'a query that timed out',
      () => xml.replace('</osm>', '<remark>runtime error: Query timed out</remark></osm>'),
      /Overpass did not finish/,
    ],
    ['a web page', () => '<html><body>Too many requests</body></html>', /web page/],
    ['bzip2', () => 'BZh91AY&SY', /bzip2/],
    ['entities', () => '<!DOCTYPE osm [<!ENTITY a "aaa"><!ENTITY b "&a;&a;">]><osm>&b;</osm>', /defines entities/],
    ['deep XML', () => `<osm>${'<a>'.repeat(1000)}`, /nest past the limit/],
    ['deep JSON', () => '['.repeat(100_000), /nest past the limit/],
    ['an endless tag', () => `<osm><node id="${'1'.repeat(2e6)}`, /longer than the limit/],
    ['gzip cut short', () => gzipSync(xml).subarray(0, 300), /damaged or cut short/],
    [
      'gzip with a wrong digit',
      () => Buffer.from(gzipSync(xml, { level: 0 }).toString('latin1').replace('48.1', '48.2'), 'latin1'),
      /damaged/,
    ],
    ['gzip that swells', () => gzipSync(`<osm>${`<a/>${' '.repeat(1e5)}`.repeat(200)}`), /swells/],
    ['PBF cut short', () => osmPbf(village()).subarray(0, 200), /block at byte 35: .*cut short/],
    ['PBF that swells', () => joined([pbfHeader(), pbfBlock('OSMData', deflateSync(Buffer.alloc(4e7)), 3)]), /limit/],
    ['PBF with history', () => pbfHeader('HistoricalInformation'), /osmium time-filter/],
    [
      'a scribble',
      () => JSON.stringify({ type: 'MultiLineString', coordinates: [scribble, scribble.slice(0, 2)] }),
      /too tangled/,
    ],
    ['a row with no end', () => `x,y\n${'1,2,'.repeat(1e5)}`, /line 2: .*limit of 4000/],
    ['a world file', () => '{ "version": 1, "nodes": {}, "roads": {} }', /world file already/],
  ])('%s', async (_, file, message) => {
    const refusal = await refusalOf(file(), { fileName: 'town.osm' });
    expect(refusal).toMatch(/^town\.osm: /);
    expect(refusal).toMatch(message);
  });

  it('a box with latitude first, or of three numbers', async () => {
    expect(await refusalOf(xml, { bbox: parseGeoBox('48.09,11.49,48.11,11.51') })).toMatch(/longitude comes first/);
    expect(() => parseGeoBox('1,2,3')).toThrow(/west,south,east,north/);
  });

  it('stops reading at once, and lets go of the source', async () => {
    let [chunks, isClosed] = [0, false];
    async function* endless() {
      try {
        yield Buffer.from('<osm><!--');
        for (; ; chunks++) yield Buffer.alloc(100_000, 'a');
      } finally {
        isClosed = true;
      }
    }
    await expect(importWorld(endless())).rejects.toThrow(InputError);
    expect([chunks < 20, isClosed]).toEqual([true, true]);
  });
});
