import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { ByteReader } from '../bytes/chunks.ts';
import { scanXml } from '../bytes/scan-xml.ts';
import type { GeoBox } from '../common/geo-box.ts';
import { boxAround } from '../common/geo-box.ts';
import { MISSING_NODE, NO_TAGS, OsmData, type OsmMember } from './data.ts';
import { BEFORE_OBJECT, readPlainObject } from './plain-xml.ts';
import { checkPartCount, checkRemark, readBounds, readId, readLatLon, readMember } from './values.ts';

type OsmAttributes = Record<string, string | undefined>;

const FOREIGN_ROOTS = new Map([
  ['osmchange', 'It holds changes to a map. Apply them with: osmium apply-changes'],
  ['html', 'It is a web page, perhaps an error from the server. Download the map again.'],
  ['gpx', 'Convert its tracks to GeoJSON.'],
  ['kml', 'Convert its lines to GeoJSON.'],
]);

interface OpenObject {
  kind: string;
  id: number;
  attributes: OsmAttributes;
  tags?: OsmAttributes;
  nodes: number[];
  members: OsmMember[];
  partCount: number;
}

const cornersOf = ({ west, south, east, north }: GeoBox) => [
  { lat: south, lon: west },
  { lat: north, lon: east },
];

/** Gathers the elements of an OpenStreetMap document into nodes, ways and relations. The root is at depth 0. */
class XmlElements {
  readonly #data: OsmData;
  #object: OpenObject | undefined;

  constructor(data: OsmData) {
    this.#data = data;
  }

  open(name: string, attributes: OsmAttributes, depth: number): void {
    if (depth === 0) this.#openRoot(name, attributes);
    else if (depth === 1) this.#openObject(name, attributes);
    else if (depth === 2 && this.#object) this.#addPart(this.#object, name, attributes);
    else if (depth === 3 && this.#object && name === 'nd') this.#addToMember(this.#object, attributes);
  }

  close(depth: number): void {
    if (depth !== 1 || !this.#object) return;
    const { kind, id, attributes, tags, nodes, members } = this.#object;
    this.#object = undefined;
    if (kind === 'way') this.#data.addWay({ id, nodes, tags: tags ?? NO_TAGS });
    else if (kind === 'relation') this.#data.addRelation({ id, members, tags: tags ?? NO_TAGS });
    else {
      const { lat, lon } = readLatLon(attributes, id);
      this.#data.addNode(id, lat, lon, tags);
    }
  }

  #openRoot(name: string, { generator = '' }: OsmAttributes): void {
    this.#data.hasNodesFirst = !/overpass/i.test(generator);
    if (name === 'osm') return;
    throw new InputError({
      cause: `The XML's root is ${quote(name)}, where an OpenStreetMap file has "osm".`,
      cure: FOREIGN_ROOTS.get(name.toLowerCase()) ?? 'Give a map from openstreetmap.org, JOSM or Overpass.',
    });
  }

  #openObject(kind: string, attributes: OsmAttributes): void {
    if (kind === 'bounds') this.#addBounds(attributes);
    if (kind === 'bound') {
      const [minlat, minlon, maxlat, maxlon] = (attributes.box ?? '').split(',');
      this.#addBounds({ minlat, minlon, maxlat, maxlon });
    }
    if (kind !== 'node' && kind !== 'way' && kind !== 'relation') return;
    const id = readId(attributes.id, `The id of a ${kind}`);
    if (!this.#data.isNewest(kind, id, Number(attributes.version))) return;
    if (attributes.action === 'delete' || attributes.visible === 'false') return;
    this.#object = { kind, id, attributes, nodes: [], members: [], partCount: 0 };
  }

  /** JOSM writes bounds for each area that was downloaded. */
  #addBounds(attributes: OsmAttributes): void {
    const [known, box] = [this.#data.bounds, readBounds(attributes)];
    this.#data.bounds = known && box ? boxAround([...cornersOf(known), ...cornersOf(box)]) : (box ?? known);
  }

  #addPart(object: OpenObject, name: string, attributes: OsmAttributes): void {
    checkPartCount(++object.partCount);
    if (name === 'nd') object.nodes.push(this.#nodeOfWay(attributes));
    else if (name === 'member') object.members.push(readMember(attributes));
    else if (name === 'tag' && attributes.k !== undefined) {
      object.tags ??= {};
      object.tags[attributes.k] = attributes.v;
    }
  }

  #addToMember({ members }: OpenObject, attributes: OsmAttributes): void {
    const member = members.at(-1);
    if (!member) return;
    member.nodes ??= [];
    checkPartCount(member.nodes.push(this.#nodeOfWay(attributes)));
  }

  #nodeOfWay(attributes: OsmAttributes): number {
    const id = attributes.ref === undefined ? undefined : readId(attributes.ref, 'The ref of a node');
    if (attributes.lat === undefined) return id ?? MISSING_NODE;
    const { lat, lon } = readLatLon(attributes, id);
    return this.#data.addInlineNode(id, lat, lon);
  }
}

/** Reads OpenStreetMap XML as it streams in. */
export async function readXml(bytes: ByteReader, cut?: GeoBox): Promise<OsmData> {
  const data = new OsmData(cut);
  const elements = new XmlElements(data);
  await scanXml(bytes, {
    open: (name, attributes, depth) => elements.open(name, attributes, depth),
    close: (depth) => elements.close(depth),
    hasText: (name) => name === 'remark',
    text: checkRemark,
    shortcut: { after: BEFORE_OBJECT, read: (text, at) => readPlainObject(text, at, data) },
  });
  return data;
}
