import { describe, expect, it } from 'vitest';
import { slices } from '../../src/core/input/bytes.ts';
import { ByteReader, chunksOf } from '../../src/import/bytes/chunks.ts';
import { readXml } from '../../src/import/osm/read-xml.ts';

const OBJECTS = `
  <node id="1" lat="43.5" lon="7.25"/>
  <node id="2" visible="true" version="1" user="Zoë" lat="-0.0000001" lon="-179.9"/>
  <node id="2" lat="43.6" lon="7.3" version="2" timestamp="2020-01-01T00:00:00Z">
    <tag k="name" v="Café > l'été" />
  </node>
  <!-- a comment>
  <node id="3" lat="1" lon="1"/> -->
  <node id="4" lat="90" lon="180"/>
  <node id="5" visible="false" lat="2" lon="2"/>
  <way id="7">
    <nd ref="1"/><nd ref="2"/>
    <tag k="highway" v="residential"/>
    <tag k="ref" v=""/>
  </way>
  <way id="8"><nd ref="2"/><nd ref="4"/><tag k="name" v="Rock &amp; Roll"/></way>
`;
const mapOf = (objects: string) => `<?xml version="1.0"?>\n<osm version="0.6">${objects}</osm>\n`;
/** The same text, of the same length, in a form that only the XML parser reads. */
const irregular = (text: string) => text.replace(/ id="(\d+)"/g, " id='$1'");

async function read(text: string, chunkBytes = 4096) {
  async function* chunks() {
    yield* slices(Buffer.from(text), chunkBytes);
  }
  const data = await readXml(new ByteReader(chunksOf(chunks())));
  return { places: [1, 2, 3, 4, 5].map((id) => data.position(id)), tags: [...data.nodeTags], ways: [...data.ways] };
}

describe('plain nodes and ways', () => {
  it('are read as the XML parser reads them, wherever the chunks end', async () => {
    const parsed = await read(irregular(mapOf(OBJECTS)));
    expect(parsed.places.map((place) => place?.lat)).toEqual([43.5, 43.6, undefined, 90, undefined]);
    expect(parsed.ways.map(([, { tags }]) => tags)).toEqual([{ highway: 'residential' }, { name: 'Rock & Roll' }]);
    for (const text of [mapOf(OBJECTS), mapOf(OBJECTS).replaceAll('\n', '\r\n')]) {
      for (const chunkBytes of [1, 7, 50, 97, 4096]) expect(await read(text, chunkBytes)).toEqual(parsed);
    }
  });

  it.each([
    ['a latitude past the pole', '<node id="9" lat="90.5" lon="1"/>'],
    ['a way left open', '<way id="9"><nd ref="1"/>'],
    ['an attribute given twice', '<node id="9" lat="1" lat="1" lon="1"/>'],
  ])('leave the line and column of %s as they are', async (_, fault) => {
    const text = mapOf(`${OBJECTS}<node id="6" lat="1" lon="1"/> ${fault}`);
    const messageOf = (source: string) => read(source).catch((error) => error.message);
    expect(await messageOf(text)).toMatch(/line 18, column \d+/);
    expect(await messageOf(text)).toBe(await messageOf(irregular(text)));
  });
});
