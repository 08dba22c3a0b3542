import { quote } from '../../core/input/fault.ts';
import { InputError, placed } from '../../core/input/input-error.ts';
import { isObject } from '../../world/document/rules/outline.ts';
import type { GeoBox } from '../common/geo-box.ts';
import type { Tags } from '../streets/tag-values.ts';
import { MISSING_NODE, NO_TAGS, OsmData, type OsmMember } from './data.ts';
import { checkPartCount, checkRemark, readBounds, readId, readLatLon, readMember } from './values.ts';

type OverpassObject = Record<string, unknown>;

function listOf(value: unknown, name: string): unknown[] {
  if (value === undefined) return [];
  if (!Array.isArray(value))
    throw new InputError({ cause: `"${name}" is not a list.`, cure: 'Download the map again.' });
  checkPartCount(value.length);
  return value;
}

const tagsOf = ({ tags }: OverpassObject): Tags | undefined =>
  isObject(tags)
    ? Object.fromEntries(
        Object.entries(tags).map(([key, value]) => [key, typeof value === 'object' ? '' : String(value)]),
      )
    : undefined;

/** "out geom" writes places inside the way, with null for those outside a box, and may leave out the ids. */
function nodesOfWay(way: OverpassObject, data: OsmData): number[] {
  const ids = listOf(way.nodes, 'nodes').map((id) => readId(id, 'The id of a node'));
  const places = listOf(way.geometry, 'geometry').map((place, i) => {
    if (!isObject(place)) return ids[i] ?? MISSING_NODE;
    const { lat, lon } = readLatLon(place, ids[i]);
    return data.addInlineNode(ids[i], lat, lon);
  });
  return ids.length > 0 ? ids : places;
}

const membersOf = (relation: OverpassObject, data: OsmData): OsmMember[] =>
  listOf(relation.members, 'members')
    .filter(isObject)
    .map((member) => ({ ...readMember(member), nodes: member.geometry ? nodesOfWay(member, data) : undefined }));

function addElement(element: OverpassObject, data: OsmData): void {
  const type = typeof element.type === 'string' ? element.type.trim().toLowerCase() : element.type;
  // Overpass also writes areas, counts and whatever a query makes up. None of those has a place or nodes.
  if (type !== 'node' && type !== 'way' && ('lat' in element || 'nodes' in element)) {
    throw new InputError({
      cause: `The type ${quote(element.type)} is not known.`,
      cure: 'Use "node", "way" or "relation".',
    });
  }
  if (type !== 'node' && type !== 'way' && type !== 'relation') return;
  const id = readId(element.id, `The id of a ${type}`);
  if (!data.isNewest(type, id, Number(element.version)) || element.visible === false) return;
  const tags = tagsOf(element);
  if (type === 'way') data.addWay({ id, nodes: nodesOfWay(element, data), tags: tags ?? NO_TAGS });
  else if (type === 'relation') data.addRelation({ id, members: membersOf(element, data), tags: tags ?? NO_TAGS });
  else {
    const { lat, lon } = readLatLon(element, id);
    data.addNode(id, lat, lon, tags);
  }
}

/** Reads the JSON that Overpass and the OpenStreetMap API write. */
export function readOverpassJson({ bounds, remark }: OverpassObject, elements: unknown[], cut?: GeoBox): OsmData {
  const data = new OsmData(cut);
  data.hasNodesFirst = false;
  if (typeof remark === 'string') checkRemark(remark);
  if (isObject(bounds)) data.bounds = readBounds(bounds);
  for (const [i, element] of elements.entries()) {
    try {
      if (isObject(element)) addElement(element, data);
    } catch (error) {
      throw placed(error, `elements[${i}]`);
    }
  }
  return data;
}
