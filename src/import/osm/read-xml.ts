import type { ByteReader } from '../bytes/chunks.ts';
import { scanXml } from '../bytes/scan-xml.ts';
import type { GeoBox } from '../geo-box.ts';
import { OsmData } from './data.ts';
import { checkRemark } from './values.ts';
import { XmlElements } from './xml-elements.ts';

/** Reads OpenStreetMap XML as it streams in. */
export async function readXml(bytes: ByteReader, cut?: GeoBox): Promise<OsmData> {
  const data = new OsmData(cut);
  const elements = new XmlElements(data);
  await scanXml(bytes, {
    open: (name, attributes, depth) => elements.open(name, attributes, depth),
    close: (depth) => elements.close(depth),
    textOf: 'remark',
    text: checkRemark,
  });
  return data;
}
