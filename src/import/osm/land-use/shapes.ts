import {
  counterClockwise,
  difference,
  type Loop,
  type Region,
  signedArea,
  union,
} from '../../../core/geometry/polygons.ts';
import type { Tags } from '../../streets/tag-values.ts';
import type { OsmRelation } from '../data.ts';
import { NO_TAGS, type OsmWay } from '../data.ts';
import type { ProjectedMap } from '../projected-map.ts';

/** A closed way or a multipolygon, on the plan. */
export interface OsmPolygon {
  id: string;
  tags: Tags;
  region: Region;
}

const byId = (a: { id: number }, b: { id: number }) => a.id - b.id;
const hasBuildingOrLandTags = (tags: Tags) => Boolean(tags.building ?? tags.natural ?? tags.landuse ?? tags.leisure);

/** The shapes whose tags are wanted, in order of id. One that the file holds only in part is closed with a line. */
export function shapesOf(map: ProjectedMap, wanted: (tags: Tags) => boolean): OsmPolygon[] {
  const shapes: OsmPolygon[] = [];
  const spokenFor = new Set<number>();
  for (const relation of [...map.data.relations.values()].sort(byId)) {
    if (relation.tags.type !== 'multipolygon') continue;
    const outers = membersOf(map, relation, false);
    // Before 2017 the tags stood on the outer way.
    const tags = wanted(relation.tags) || hasBuildingOrLandTags(relation.tags) ? relation.tags : outers[0]?.tags;
    if (!tags || !wanted(tags)) continue;
    const inners = membersOf(map, relation, true);
    for (const way of [...outers, ...inners]) if (saysTheSame(way.tags, tags)) spokenFor.add(way.id);
    const loops = (ways: typeof outers) => joined(ways.map(({ nodes }) => nodes)).map((nodes) => loopOf(map, nodes));
    shapes.push({ id: `r${relation.id}`, tags, region: nested(loops(outers), loops(inners)) });
  }
  const ways = [...map.data.ways.values()].filter(({ id, tags }) => wanted(tags) && !spokenFor.has(id));
  for (const { id, nodes, tags } of ways.sort(byId)) {
    if (nodes[0] === nodes.at(-1)) shapes.push({ id: `w${id}`, tags, region: union([loopOf(map, nodes)]) });
  }
  return shapes.filter(({ region }) => region.length > 0);
}

const saysTheSame = (a: Tags, b: Tags) =>
  ['building', 'building:part', 'natural', 'landuse', 'leisure', 'waterway'].every((key) => a[key] === b[key]);

/** Lines written in place are preferred: their ends are known by position, and so meet each other. */
function membersOf({ data }: ProjectedMap, { members }: OsmRelation, inner: boolean): OsmWay[] {
  const chosen = members.filter(({ type, role }) => type === 'way' && (role === 'inner') === inner);
  return [...new Map(chosen.map(({ ref, nodes }) => [ref, nodes]))].flatMap(([id, nodes]) => {
    const way = data.ways.get(id);
    return nodes ? { id, nodes, tags: way?.tags ?? NO_TAGS } : (way ?? []);
  });
}

const loopOf = (map: ProjectedMap, nodes: number[]): Loop =>
  counterClockwise(nodes.map(map.pointOf).filter((point) => point !== undefined));

/** A hole cuts only outlines larger than itself, so that an island in it stays. */
function nested(outers: Loop[], inners: Loop[]): Region {
  const largestHoleM2 = inners.reduce((largest, loop) => Math.max(largest, signedArea(loop)), 0);
  const [large, small] = [true, false].map((is) => outers.filter((loop) => signedArea(loop) > largestHoleM2 === is));
  const holed = difference(large, inners);
  if (small.length === 0) return holed;
  const holesIn = (outer: Loop) => inners.filter((inner) => signedArea(inner) < signedArea(outer));
  return union([...holed, ...small.flatMap((outer) => difference([outer], holesIn(outer)))]);
}

/** Lines of node ids, joined end to end as far as they go. With `directed`, none is turned round. */
export function joined(lines: number[][], directed = false): number[][] {
  const unused = new Set(lines.filter((line) => line.length > 1));
  const endingAt = new Map<number, number[][]>();
  for (const line of unused) {
    for (const end of [line[0], line[line.length - 1]]) endingAt.set(end, [...(endingAt.get(end) ?? []), line]);
  }
  const extend = (chain: number[], backward: boolean) => {
    while (chain[0] !== chain.at(-1)) {
      const end = chain[chain.length - 1];
      const fits = (line: number[]) => !directed || line.at(backward ? -1 : 0) === end;
      const next = endingAt.get(end)?.find((line) => unused.has(line) && fits(line));
      if (!next) break;
      unused.delete(next);
      for (const id of (next[0] === end ? next : next.toReversed()).slice(1)) chain.push(id);
    }
    return chain.reverse();
  };
  const chains: number[][] = [];
  for (const line of unused) {
    unused.delete(line);
    chains.push(extend(extend([...line], false), true));
  }
  return chains;
}

const OFF_THE_GROUND = ['underground', 'multi-storey', 'rooftop', 'roof'];

export const isOffTheGround = (tags: Tags) =>
  OFF_THE_GROUND.includes(tags.location ?? tags.parking ?? '') || (tags.tunnel ?? 'no') !== 'no';
