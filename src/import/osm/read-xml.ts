import { SaxesParser } from 'saxes';
import { InputError } from '../../document/input-error.ts';
import type { ByteReader } from '../bytes/chunks.ts';
import { xmlText } from '../bytes/xml-text.ts';
import type { GeoBox } from '../geo-box.ts';
import { MAX_XML_DEPTH, MAX_XML_TOKEN_CHARS } from '../limits.ts';
import { OsmData } from './data.ts';
import { checkRemark, placed } from './values.ts';
import { XmlElements } from './xml-elements.ts';

function refuse(cause: string, cure: string): never {
  throw new InputError({ cause, cure });
}

/** Reads OpenStreetMap XML as it streams in. */
export async function readXml(bytes: ByteReader, cut?: GeoBox): Promise<OsmData> {
  const data = new OsmData(cut);
  const elements = new XmlElements(data);
  const parser = new SaxesParser();
  let depth = 0;
  let charsSinceTag = 0;
  let hasEnded = false;

  parser.on('opentag', ({ name, attributes }) => {
    charsSinceTag = 0;
    if (depth === MAX_XML_DEPTH) refuse(`Elements nest past the limit of ${MAX_XML_DEPTH}.`, 'Close each element.');
    if (name === 'remark') parser.on('text', checkRemark);
    elements.open(name, attributes, depth++);
  });
  parser.on('closetag', ({ name }) => {
    if (name === 'remark') parser.off('text');
    elements.close(--depth);
  });
  parser.on('doctype', (text) => {
    if (text.includes('<!ENTITY')) refuse('The XML defines entities, which no map needs.', 'Remove its DOCTYPE.');
  });
  parser.on('error', ({ message }) => {
    if (hasEnded)
      refuse('The XML ends before its elements close.', 'The file is cut short: download or save it again.');
    const cause = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200);
    refuse(`The XML is broken: ${cause}.`, 'Mend it here, or download or save the file again.');
  });

  try {
    let isFirst = true;
    for await (const text of xmlText(bytes)) {
      charsSinceTag += text.length;
      // XML forbids blank lines above the declaration, but pasted files have them. They move below it.
      parser.write(isFirst ? text.replace(/^(\s+)(<\?xml[^>]*>)/, '$2$1') : text);
      isFirst = false;
      if (charsSinceTag > MAX_XML_TOKEN_CHARS) {
        const limit = MAX_XML_TOKEN_CHARS.toLocaleString('en');
        refuse(`One tag or text is longer than the limit of ${limit} characters.`, 'Look for a quote left open.');
      }
    }
    hasEnded = true;
    parser.close();
  } catch (error) {
    throw placed(error, `line ${parser.line}, column ${parser.column}`);
  }
  return data;
}
