import { badBytes } from '../../core/input/decode-text.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Tags } from '../streets/tag-values.ts';
import { NO_TAGS, type OsmData } from './data.ts';
import { PbfMessage, zigzag } from './pbf-message.ts';
import { checkPartCount, readId, readLatLon } from './values.ts';

// Field numbers, from the format's osmformat.proto.
const BLOCK = { strings: 1, groups: 2, granularity: 17, latOffset: 19, lonOffset: 20 };
const STRING = 1;
const GROUP = { nodes: 1, dense: 2, ways: 3, relations: 4 };
const OBJECT = { id: 1, keys: 2, values: 3 };
const NODE = { lat: 8, lon: 9, denseTags: 10 };
const WAY = { nodes: 8, lats: 9, lons: 10 };
const RELATION = { roles: 8, refs: 9, types: 10 };

const MEMBER_TYPES = ['node', 'way', 'relation'];
const DEFAULT_GRANULARITY = 100;
/** What osmium writes in a way for a node that it did not find. */
const NO_LOCATION = 2 ** 31 - 1;
/** Coordinates are stored in billionths of a degree. */
export const NANO = 1e9;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function textOf(bytes: Uint8Array | undefined): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new InputError({ ...badBytes('utf-8'), cure: 'Download the file again, or have its maker write UTF-8.' });
  }
}

/** One block of objects, with its own table of strings and its own scale. */
class PrimitiveBlock {
  readonly #data: OsmData;
  readonly #strings: string[];
  readonly #granularity: number;
  readonly #latOffset: number;
  readonly #lonOffset: number;

  constructor(block: PbfMessage, data: OsmData) {
    this.#data = data;
    this.#strings = new PbfMessage(block.bytes(BLOCK.strings)).all(STRING).map(textOf);
    this.#granularity = block.number(BLOCK.granularity) ?? DEFAULT_GRANULARITY;
    this.#latOffset = block.number(BLOCK.latOffset) ?? 0;
    this.#lonOffset = block.number(BLOCK.lonOffset) ?? 0;
  }

  addNode(node: PbfMessage): void {
    const [id, lat, lon] = [OBJECT.id, NODE.lat, NODE.lon].map((field) => zigzag(node.number(field) ?? NaN));
    this.#addNode(id, lat, lon, this.#tags(node));
  }

  addDenseNodes(dense: PbfMessage): void {
    const [ids, lats, lons] = [OBJECT.id, NODE.lat, NODE.lon].map((field) => dense.deltas(field));
    // Pairs of key and value, with a 0 after each node's.
    const pairs = dense.packed(NODE.denseTags);
    for (let i = 0, at = 0; i < ids.length; i++, at++) {
      let tags: Record<string, string> | undefined;
      for (; pairs[at] > 0; at += 2) {
        tags ??= {};
        tags[this.#string(pairs[at])] = this.#string(pairs[at + 1]);
      }
      this.#addNode(ids[i], lats[i], lons[i], tags);
    }
  }

  addWay(way: PbfMessage): void {
    const [nodes, lats, lons] = [WAY.nodes, WAY.lats, WAY.lons].map((field) => way.deltas(field));
    checkPartCount(nodes.length);
    for (let i = 0; i < lats.length; i++) {
      if (lats[i] === NO_LOCATION) continue;
      const { lat, lon } = this.#place(nodes[i], lats[i], lons[i]);
      this.#data.addInlineNode(nodes[i], lat, lon);
    }
    this.#data.addWay({
      id: readId(way.number(OBJECT.id), 'The id of a way'),
      nodes,
      tags: this.#tags(way) ?? NO_TAGS,
    });
  }

  addRelation(relation: PbfMessage): void {
    const [roles, types] = [relation.packed(RELATION.roles), relation.packed(RELATION.types)];
    checkPartCount(roles.length);
    const members = relation
      .deltas(RELATION.refs)
      .map((ref, i) => ({ type: MEMBER_TYPES[types[i]] ?? '', ref, role: this.#string(roles[i]) }));
    const id = readId(relation.number(OBJECT.id), 'The id of a relation');
    this.#data.addRelation({ id, members, tags: this.#tags(relation) ?? NO_TAGS });
  }

  #addNode(id: number, storedLat: number, storedLon: number, tags: Tags | undefined): void {
    const { lat, lon } = this.#place(id, storedLat, storedLon);
    this.#data.addNode(readId(id, 'The id of a node'), lat, lon, tags);
  }

  #place(id: number, storedLat: number, storedLon: number) {
    const lat = (this.#latOffset + this.#granularity * storedLat) / NANO;
    return readLatLon({ lat, lon: (this.#lonOffset + this.#granularity * storedLon) / NANO }, id);
  }

  #tags(object: PbfMessage): Tags | undefined {
    const [keys, values] = [object.packed(OBJECT.keys), object.packed(OBJECT.values)];
    if (keys.length === 0) return undefined;
    return Object.fromEntries(keys.map((key, i) => [this.#string(key), this.#string(values[i])]));
  }

  #string(index: number): string {
    if (index < this.#strings.length) return this.#strings[index];
    throw new RangeError('A string lies outside the table.');
  }
}

export function readBlock(message: PbfMessage, data: OsmData): void {
  const block = new PrimitiveBlock(message, data);
  for (const bytes of message.all(BLOCK.groups)) {
    const group = new PbfMessage(bytes);
    for (const node of group.all(GROUP.nodes)) block.addNode(new PbfMessage(node));
    for (const dense of group.all(GROUP.dense)) block.addDenseNodes(new PbfMessage(dense));
    for (const way of group.all(GROUP.ways)) block.addWay(new PbfMessage(way));
    for (const relation of group.all(GROUP.relations)) block.addRelation(new PbfMessage(relation));
  }
}
