import { InputError } from '../../core/input/input-error.ts';
import { isEmptyValue } from '../common/empty-value.ts';
import { boxContains, type GeoBox, grownBox, type LatLon } from '../common/geo-box.ts';
import { MAX_OSM_NODES, MAX_OSM_WAYS } from '../common/limits.ts';
import type { Tags } from '../streets/tag-values.ts';

export const nodeId = (id: number) => `n${id}`;
export const wayId = (id: number) => `w${id}`;

export interface OsmWay {
  id: number;
  nodes: number[];
  tags: Tags;
}

export interface OsmMember {
  type: string;
  ref: number;
  role: string;
  /** The member's own line, where the file writes it in place, as Overpass's `out geom` does. */
  nodes?: number[];
}

export interface OsmRelation {
  id: number;
  members: OsmMember[];
  tags: Tags;
}

export const NO_TAGS: Tags = Object.freeze({});
/** Stands in a way for a node that the file leaves out. */
export const MISSING_NODE = Number.MIN_SAFE_INTEGER;

/** Made-up ids start far below the negative ids that editors give to new objects. */
const FIRST_MADE_UP_ID = -1e12;
export const isDrawnByHand = (id: number) => id < 0 && id > FIRST_MADE_UP_ID / 2;
/** OSM's own resolution. Rounding to it makes every file format give the same numbers. */
const UNITS_PER_DEGREE = 1e7;
/** Nodes are kept this far outside a cut, so that a segment that crosses the cut still has both its ends. */
const CUT_MARGIN_M = 2000;

/** Drops empty tags. Tools that pass maps through tables write a word for each value that is missing. */
function withoutEmpty(tags: Tags): Tags {
  for (const key in tags) {
    if (isEmptyValue(tags[key] ?? ''))
      return Object.fromEntries(Object.entries(tags).filter(([, value = '']) => !isEmptyValue(value)));
  }
  return tags;
}

/** What a map file holds. Readers fill it in any order; with `cut`, it forgets what lies far outside that box. */
export class OsmData {
  /** The file's own bounds. */
  bounds: GeoBox | undefined;
  /** False for a source that may print a way before its nodes, as Overpass does. */
  hasNodesFirst = true;
  readonly ways = new Map<number, OsmWay>();
  readonly relations = new Map<number, OsmRelation>();
  /** The tags of the nodes that have any. */
  readonly nodeTags = new Map<number, Tags>();

  readonly #kept: GeoBox | undefined;
  #ids = new Float64Array(1024);
  #latLons = new Int32Array(2048);
  #count = 0;
  #sorted = true;
  #sawNodes = false;
  #forgotWays = false;
  readonly #inlineIds = new Map<string, number>();
  readonly #last = { kind: '', id: 0, version: 0 };

  constructor(cut?: GeoBox) {
    this.#kept = cut && grownBox(cut, CUT_MARGIN_M);
  }

  /**
   * A history file lists the versions of an object in a row. Readers ask this of each: it forgets an older version,
   * and is false for one that is itself older.
   */
  isNewest(kind: string, id: number, version: number): boolean {
    const last = this.#last;
    const isSame = kind === last.kind && id === last.id;
    if (isSame && version < last.version) return false;
    if (isSame && version > last.version) {
      (kind === 'node' ? this.nodeTags : kind === 'way' ? this.ways : this.relations).delete(id);
      if (kind === 'node' && this.#ids[this.#count - 1] === id) this.#count--;
    }
    last.kind = kind;
    last.id = id;
    last.version = version;
    return true;
  }

  addNode(id: number, lat: number, lon: number, tags?: Tags): void {
    this.#sawNodes = true;
    if (!this.#store(id, lat, lon)) return;
    if (tags) this.nodeTags.set(id, withoutEmpty(tags));
    if (!this.#forgotWays) return;
    throw new InputError({
      cause: 'Nodes follow the ways in this file, so it cannot be cut while it is read.',
      cure: 'Put it in order first, with: osmium sort',
    });
  }

  /** A place written inside a way. With no id it gets one, shared by all that lie at the same place. */
  addInlineNode(id: number | undefined, lat: number, lon: number): number {
    if (id !== undefined) {
      this.#store(id, lat, lon);
      return id;
    }
    const place = `${lat} ${lon}`;
    const known = this.#inlineIds.get(place);
    if (known !== undefined) return known;
    const madeUp = FIRST_MADE_UP_ID + this.#inlineIds.size;
    if (!this.#store(madeUp, lat, lon)) return MISSING_NODE;
    this.#inlineIds.set(place, madeUp);
    return madeUp;
  }

  #store(id: number, lat: number, lon: number): boolean {
    if (this.#kept && !boxContains(this.#kept, lat, lon)) return false;
    if (this.#count === this.#ids.length) this.#grow();
    const at = this.#count++;
    if (at > 0 && id <= this.#ids[at - 1]) this.#sorted = false;
    this.#ids[at] = id;
    this.#latLons[at * 2] = Math.round(lat * UNITS_PER_DEGREE);
    this.#latLons[at * 2 + 1] = Math.round(lon * UNITS_PER_DEGREE);
    return true;
  }

  addWay(way: OsmWay): void {
    // Only a file in the usual order, nodes first and by id, shows by now that a way lies outside the cut.
    const canTell = this.#kept && this.hasNodesFirst && this.#sawNodes && this.#sorted;
    if (canTell && !way.nodes.some((id) => this.#find(id) >= 0)) {
      this.#forgotWays = true;
      return;
    }
    // Overpass prints a way again, bare, when a relation uses it.
    if (way.tags === NO_TAGS && this.ways.has(way.id)) return;
    if (this.ways.size >= MAX_OSM_WAYS) throw tooMany(MAX_OSM_WAYS, 'ways');
    this.ways.set(way.id, { id: way.id, nodes: way.nodes, tags: withoutEmpty(way.tags) });
  }

  addRelation(relation: OsmRelation): void {
    const type = relation.tags.type ?? '';
    if (type !== 'multipolygon' && type !== 'building' && !type.startsWith('restriction')) return;
    const canTell = this.#kept && this.hasNodesFirst && (this.ways.size > 0 || this.#forgotWays);
    if (canTell && !relation.members.some(({ type, ref, nodes }) => nodes || (type === 'way' && this.ways.has(ref))))
      return;
    if (this.relations.size >= MAX_OSM_WAYS) throw tooMany(MAX_OSM_WAYS, 'relations');
    this.relations.set(relation.id, { id: relation.id, members: relation.members, tags: withoutEmpty(relation.tags) });
  }

  /** The place of a node, or undefined for a node that the file lacks. */
  position(id: number): LatLon | undefined {
    if (!this.#sorted) this.#sort();
    const at = this.#find(id);
    if (at < 0) return undefined;
    return { lat: this.#latLons[at * 2] / UNITS_PER_DEGREE, lon: this.#latLons[at * 2 + 1] / UNITS_PER_DEGREE };
  }

  #find(id: number): number {
    let low = 0;
    let high = this.#count - 1;
    while (low <= high) {
      const middle = (low + high) >>> 1;
      if (this.#ids[middle] === id) return middle;
      if (this.#ids[middle] < id) low = middle + 1;
      else high = middle - 1;
    }
    return -1;
  }

  #grow(): void {
    if (this.#count >= MAX_OSM_NODES) throw tooMany(MAX_OSM_NODES, 'nodes');
    const ids = new Float64Array(Math.min(this.#count * 2, MAX_OSM_NODES));
    const latLons = new Int32Array(ids.length * 2);
    ids.set(this.#ids);
    latLons.set(this.#latLons);
    this.#ids = ids;
    this.#latLons = latLons;
  }

  #sort(): void {
    const ids = this.#ids.slice(0, this.#count);
    const latLons = this.#latLons.slice(0, this.#count * 2);
    const order = Uint32Array.from(ids, (_, i) => i).sort((a, b) => ids[a] - ids[b]);
    order.forEach((from, to) => {
      this.#ids[to] = ids[from];
      this.#latLons[to * 2] = latLons[from * 2];
      this.#latLons[to * 2 + 1] = latLons[from * 2 + 1];
    });
    this.#sorted = true;
  }
}

const tooMany = (limit: number, things: string) =>
  new InputError({
    cause: `The map has more than ${limit.toLocaleString('en')} ${things}, which is the limit.`,
    cure: 'Cut a piece from it with --bbox.',
  });
