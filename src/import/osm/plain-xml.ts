// Nearly all of a map is nodes and ways in one regular form, which is read here several times faster than by an XML parser.
// Whatever departs from that form, or is wrong in any way, is left to the parser.

import { NO_TAGS, type OsmData } from './data.ts';

const SPACE = String.raw`(?:[ \t\n]|\r\n)*`;
const TEXT = String.raw`[^"<&\x00-\x1f\x7f-\x9f\u2028\ufffe\uffff]*`;
const ID = String.raw`\d{1,15}`;
const DECIMALS = String.raw`(?:\.\d{1,12})?`;
const HISTORY = `(?: visible="true")?(?: version="(${ID})")?(?: (?:timestamp|changeset|uid|user)="${TEXT}"){0,4}`;
const PLACE = String.raw` lat="(-?[1-8]?\d${DECIMALS})" lon="(-?(?:1[0-7]|[1-9])?\d${DECIMALS})"`;
const TAGS = `((?:${SPACE}<tag k="${TEXT}" v="${TEXT}" ?/>)*)${SPACE}`;
const REFS = `((?:${SPACE}<nd ref="${ID}" ?/>)*)`;

/** Writers put a node's history before its place, or after it. */
const NODE = new RegExp(`${SPACE}<node id="(${ID})"${HISTORY}${PLACE}${HISTORY} ?(?:/>|>${TAGS}</node>)`, 'y');
const WAY = new RegExp(`${SPACE}<way id="(${ID})"${HISTORY}>${REFS}${TAGS}</way>`, 'y');

/** Matches the end of a tag that a node or a way follows. */
export const BEFORE_OBJECT = new RegExp(`>(?=${SPACE}<(?:node|way) id="\\d)`, 'g');

const [QUOTE, ZERO] = ['"', '0'].map((letter) => letter.charCodeAt(0));

function refsOf(text: string): number[] {
  const refs: number[] = [];
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) {
    let ref = 0;
    while (text.charCodeAt(++at) !== QUOTE) ref = 10 * ref + text.charCodeAt(at) - ZERO;
    refs.push(ref);
  }
  return refs;
}

function tagsOf(text: string | undefined): Record<string, string> | undefined {
  if (!text) return undefined;
  const tags: Record<string, string> = {};
  // The space makes a copy. A slice of the file's text would keep all of that alive.
  const pieces = ` ${text}`.split('"');
  for (let i = 1; i < pieces.length; i += 4) tags[pieces[i]] = pieces[i + 2];
  return tags;
}

/** Reads the node or way at `at`, if it is whole and plain. Returns where the text goes on. */
export function readPlainObject(text: string, at: number, data: OsmData): number {
  NODE.lastIndex = at;
  const node = NODE.exec(text);
  if (node) {
    const id = Number(node[1]);
    if (data.isNewest('node', id, Number(node[2] ?? node[5]))) {
      data.addNode(id, Number(node[3]), Number(node[4]), tagsOf(node[6]));
    }
    return NODE.lastIndex;
  }
  WAY.lastIndex = at;
  const way = WAY.exec(text);
  if (!way) return at;
  const id = Number(way[1]);
  if (data.isNewest('way', id, Number(way[2])))
    data.addWay({ id, nodes: refsOf(way[3]), tags: tagsOf(way[4]) ?? NO_TAGS });
  return WAY.lastIndex;
}
