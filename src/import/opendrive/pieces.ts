// Cuts a file's roads into pieces that are driven the same ways throughout, and finds where their ends meet.

import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { Range } from '../../roads/plan/ranges.ts';
import { stripsAt, waysOf } from './cross-section.ts';
import type { Losses } from './losses.ts';
import type { DriveOn, Way } from './source-lane.ts';
import type { SourceRoad } from './source-road.ts';

/** A length of a road, and the one-way road that runs back beside it on the same line, if there is one. */
export interface RoadPiece extends Range {
  road: SourceRoad;
  ways: Way[];
  /** Where a road's two directions lie on the wrong sides, each is a piece of its own. */
  isOneWayOnly?: boolean;
  twin?: Twin;
  /** The places where its start and its end lie. */
  meetings: [string, string];
}

/** The road of a twin, and the distances along that which lie beside the start and the end of the piece. */
export interface Twin extends Range {
  road: SourceRoad;
}

const LINKS = ['predecessor', 'successor'];
/** The reference lines of two roads that meet may lie apart by as much as their lanes are wide. */
const MOST_GAP_M = 40;
/** A shorter lane section is a sliver that some tools leave between others. */
const SHORTEST_SECTION_M = 0.5;

const endName = (road: SourceRoad, atEnd: boolean) => `${atEnd ? 'end' : 'start'} ${road.id}`;
const JUNCTION = 'junction ';

/** Places where ends meet, by name. All that lies in one junction, or in junctions that touch, is one place. */
export class Meetings {
  readonly #sets = new DisjointSets<string>();
  readonly #junctions = new Set<string>();
  readonly #linked = new Set<string>();

  constructor(roads: ReadonlyMap<string, SourceRoad>, losses: Losses) {
    for (const road of roads.values()) {
      for (const atEnd of [false, true]) {
        if (road.junction !== undefined) this.#joinJunction(road.junction, endName(road, atEnd));
        if (!this.#follow(road, atEnd, roads)) losses.add('links', road);
      }
    }
  }

  of(name: string): string {
    return this.#sets.find(name);
  }

  join(a: string, b: string): void {
    this.#sets.join(a, b);
  }

  /** The id of a junction of the file at each place that has one. */
  junctionIds(): Map<string, string> {
    return new Map([...this.#junctions].reverse().map((id) => [this.of(JUNCTION + id), id]));
  }

  /** Whether one of two roads names the other as the one before or after it. */
  areLinked(a: SourceRoad, b: SourceRoad): boolean {
    return a === b || this.#linked.has(`${a.id}\n${b.id}`) || this.#linked.has(`${b.id}\n${a.id}`);
  }

  #joinJunction(id: string, name: string): void {
    this.#junctions.add(id);
    this.join(JUNCTION + id, name);
  }

  /** It returns false if there is a link that cannot be followed. */
  #follow(road: SourceRoad, atEnd: boolean, roads: ReadonlyMap<string, SourceRoad>): boolean {
    const link = road.tag.first('link', LINKS[Number(atEnd)]);
    const id = link?.word('elementId') ?? '';
    if (!link || id === '' || (id === '-1' && !roads.has(id))) return true;
    if (link.word('elementType') === 'junction') {
      this.#joinJunction(id, endName(road, atEnd));
      return true;
    }
    const other = roads.get(id);
    if (!other || link.word('elementS') !== '') return false;
    const here = road.poseAt(atEnd ? road.lengthM : 0);
    const gapM = (otherAtEnd: boolean) => distance(here, other.poseAt(otherAtEnd ? other.lengthM : 0));
    // Files often have the wrong contact point, so it only decides between ends that are about as near.
    const isSaid = (otherAtEnd: boolean) => link.word('contactPoint') === (otherAtEnd ? 'end' : 'start');
    const cost = (otherAtEnd: boolean) =>
      gapM(otherAtEnd) * (isSaid(otherAtEnd) ? 0.25 : 1) + (isSaid(otherAtEnd) ? 0 : 4);
    const [near] = [false, true]
      .filter((end) => gapM(end) < MOST_GAP_M && !(other === road && end === atEnd))
      .sort((a, b) => cost(a) - cost(b));
    if (near === undefined) return false;
    this.join(endName(road, atEnd), endName(other, near));
    this.#linked.add(`${road.id}\n${id}`);
    return true;
  }
}

/** The name of a place where a road is cut. */
export const cutName = (road: SourceRoad, alongM: number) => `cut ${alongM} ${road.id}`;

/** The lengths of a road that cars drive on. Its ends are in its junction if it has one. */
export function piecesOf(road: SourceRoad, driveOn: DriveOn): RoadPiece[] {
  const long = road.sections.filter(
    ({ fromM, toM }) => toM - fromM >= Math.min(SHORTEST_SECTION_M, road.lengthM / road.sections.length),
  );
  const lengths: RoadPiece[] = [];
  for (const section of long.length > 0 ? long : road.sections) {
    const [ways, last] = [waysOf(section), lengths.at(-1)];
    if (last?.ways.join() === ways.join()) continue;
    const meeting = last && road.junction === undefined ? cutName(road, section.fromM) : endName(road, false);
    if (last) [last.toM, last.meetings[1]] = [section.fromM, meeting];
    lengths.push({
      road,
      ways,
      fromM: last ? section.fromM : 0,
      toM: road.lengthM,
      meetings: [meeting, endName(road, true)],
    });
  }
  return lengths.flatMap((piece) => {
    if (piece.ways.length < 2 || sideOfLanes(piece, driveOn) === driveOn) return piece.ways.length > 0 ? [piece] : [];
    return piece.ways.map((way) => ({ ...piece, ways: [way], isOneWayOnly: true }));
  });
}

/** The side that the traffic of a two-way piece keeps to. */
export function sideOfLanes({ road, fromM, toM }: Range & { road: SourceRoad }, driveOn: DriveOn): DriveOn | undefined {
  const ways = stripsAt(road, (fromM + toM) / 2, driveOn).flatMap(({ way }) => way ?? []);
  if (ways.every((way, i) => i === 0 || way >= ways[i - 1])) return 'right';
  return ways.every((way, i) => i === 0 || way <= ways[i - 1]) ? 'left' : undefined;
}
