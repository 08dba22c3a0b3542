import { describe, expect, it } from 'vitest';
import { importWorld } from '../../src/import/import-world.ts';

const osm = (declaration: string, ...names: (string | number[])[]) =>
  Buffer.concat(
    [
      `${declaration}\n<osm version="0.6">\n<node id="1" lat="48" lon="11"/>\n<node id="2" lat="48.001" lon="11"/>\n`,
      '<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/>\n<tag k="name" v="',
      ...names,
      '"/></way>\n</osm>',
    ].map((piece) => Buffer.from(piece)),
  );
const read = async (bytes: Uint8Array) => (await importWorld(bytes, { fileName: 'a.osm' })).world;

describe('the text of a map', () => {
  it('is refused at a stray byte, and never garbled', async () => {
    const message = /^a.osm: line 6, column \d+: .*not UTF-8.*Save the file as UTF-8/;
    await expect(read(osm('<?xml version="1.0" encoding="UTF-8"?>', 'Straße ', [0xe9], ' Süd'))).rejects.toThrow(
      message,
    );
    await expect(read(osm('', [0xe9]))).rejects.toThrow(message);
  });

  it.each([
    ['windows-1252', [0x80, 0x96, 0xe9], '€–é'],
    ['windows-1251', [0xcc, 0xe8, 0xf0], 'Мир'],
    ['Shift_JIS', [0x93, 0xb9], '道'],
  ])('is read as the %s that it declares', async (encoding, bytes, name) => {
    const { roads } = await read(osm(`<?xml version="1.0" encoding="${encoding}"?>`, bytes));
    expect(roads.w1.name).toBe(name);
  });

  it('is refused where the declared encoding is unknown', async () => {
    await expect(read(osm('<?xml version="1.0" encoding="klingon"?>', 'a'))).rejects.toThrow(/"klingon".*not known/);
  });
});

describe('a stray byte in a circuit', () => {
  const rows = Array.from({ length: 40 }, (_, i) => `${200 * Math.cos(i / 6.4)};${200 * Math.sin(i / 6.4)}`);
  const circuit = (...lines: string[]) => read(Buffer.from(lines.join('\n'), 'latin1'));

  it('does no harm in its title', async () => {
    expect(await circuit('Nürburgring', 'x;y', ...rows)).toEqual(await circuit('x;y', ...rows));
  });

  it('is refused in a number', async () => {
    await expect(circuit('x;y', ...rows, '\x96200;0')).rejects.toThrow(/line 42: .*not UTF-8/);
  });
});
