import { zlibSync } from 'fflate';
import { PbfWriter } from 'pbf';
import { joined } from '../../src/core/input/bytes.ts';
import { elementsOf, type Sketch, type Tags } from './maps.ts';

function message(write: (pbf: PbfWriter) => void): Uint8Array {
  const pbf = new PbfWriter();
  write(pbf);
  return pbf.finish();
}

/** One block of a PBF file. `blobField` is 1 for raw bytes and 3 for zlib. */
export function pbfBlock(type: string, bytes: Uint8Array, blobField: number): Uint8Array {
  const blob = message((pbf) => pbf.writeBytesField(blobField, bytes));
  const header = message((pbf) => {
    pbf.writeStringField(1, type);
    pbf.writeVarintField(3, blob.length);
  });
  return joined([Uint8Array.of(0, 0, 0, header.length), header, blob]);
}

export const pbfHeader = (feature = 'OsmSchema-V0.6') =>
  pbfBlock(
    'OSMHeader',
    message((pbf) => pbf.writeStringField(4, feature)),
    1,
  );

const steps = (values: number[]) => values.map((value, i) => value - (values[i - 1] ?? 0));

/** A sketch as PBF, with no bounds. Left unpacked, any change to its bytes reaches the decoder. */
export function osmPbf(sketch: Sketch, { isPacked = true, isDense = true } = {}): Uint8Array {
  const { nodes, ways, relations } = elementsOf(sketch);
  const strings = [''];
  const indexOf = (text: string) => (strings.includes(text) ? strings.indexOf(text) : strings.push(text) - 1);
  const units = (degrees: number) => Math.round(degrees * 1e7);
  const object = (tags: Tags | undefined, write: (pbf: PbfWriter) => void) =>
    message((pbf) => {
      pbf.writePackedVarint(2, Object.keys(tags ?? {}).map(indexOf));
      pbf.writePackedVarint(3, Object.values(tags ?? {}).map(indexOf));
      write(pbf);
    });
  const dense = message((pbf) => {
    pbf.writePackedSVarint(1, steps(nodes.map(({ id }) => id)));
    pbf.writePackedSVarint(8, steps(nodes.map(({ lat }) => units(lat))));
    pbf.writePackedSVarint(9, steps(nodes.map(({ lon }) => units(lon))));
    pbf.writePackedVarint(
      10,
      nodes.flatMap(({ tags = {} }) => [...Object.entries(tags).flat().map(indexOf), 0]),
    );
  });
  const group = message((out) => {
    if (isDense) out.writeBytesField(2, dense);
    for (const { id, lat, lon, tags } of isDense ? [] : nodes) {
      out.writeBytesField(
        1,
        object(tags, (pbf) => {
          pbf.writeSVarintField(1, id);
          pbf.writeSVarintField(8, units(lat));
          pbf.writeSVarintField(9, units(lon));
        }),
      );
    }
    for (const way of ways) {
      out.writeBytesField(
        3,
        object(way.tags, (pbf) => {
          pbf.writeVarintField(1, way.id);
          pbf.writePackedSVarint(8, steps(way.nodes));
        }),
      );
    }
    for (const { id, members, tags } of relations) {
      out.writeBytesField(
        4,
        object(tags, (pbf) => {
          pbf.writeVarintField(1, id);
          pbf.writePackedVarint(
            8,
            members.map(({ role }) => indexOf(role)),
          );
          pbf.writePackedSVarint(9, steps(members.map(({ ref }) => ref)));
          pbf.writePackedVarint(
            10,
            members.map(({ type }) => Number(type === 'way')),
          );
        }),
      );
    }
  });
  const block = message((pbf) => {
    pbf.writeBytesField(
      1,
      message((table) => {
        for (const text of strings) table.writeStringField(1, text);
      }),
    );
    pbf.writeBytesField(2, group);
  });
  return joined([pbfHeader(), isPacked ? pbfBlock('OSMData', zlibSync(block), 3) : pbfBlock('OSMData', block, 1)]);
}
