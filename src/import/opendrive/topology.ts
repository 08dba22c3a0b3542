import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { groupBy } from '../../core/collections/group-by.ts';
import { distance, type Pose, reversed } from '../../core/geometry/vector.ts';
import type { Losses } from './losses.ts';
import { isDriven, type SourceRoad } from './source-road.ts';
import type { RoadSurvey } from './survey.ts';
import type { Tag } from './tree.ts';

/** One end of a road that the world keeps. */
export interface SourceRoadEnd {
  survey: RoadSurvey;
  atEnd: boolean;
  /** The pose of the axis, facing out of the road. */
  pose: Pose;
}

/** Ends that become one node. */
export interface JoinedEnds {
  ends: SourceRoadEnd[];
  junction?: string;
  /** Its connecting roads, and the loops round a cul-de-sac. */
  inside: SourceRoad[];
  /** For each end, the ends that it leads to. It is empty where the file names no movements. */
  movements: Map<SourceRoadEnd, Set<SourceRoadEnd>>;
}

export type DriveOn = 'left' | 'right';

const LINKS = ['predecessor', 'successor'];
/** The axes of two roads that meet lie apart by half the difference of their widths, and no more. */
const MOST_GAP_M = 15;

export const userData = (tag: Tag | undefined, code: string) =>
  tag
    ?.all('userData')
    .find((data) => data.word('code') === `roadloom:${code}`)
    ?.word('value');

/** Which ends of roads meet, from the links of roads and the connections of junctions. */
export class RoadTopology {
  readonly #roads: ReadonlyMap<string, SourceRoad>;
  readonly #ends = new Map<SourceRoad, SourceRoadEnd[]>();
  /** The disjoint sets of road ends, and of junctions by their ids. */
  readonly #sets = new DisjointSets<SourceRoadEnd | string>();
  readonly #movements = new Map<SourceRoadEnd, Set<SourceRoadEnd>>();
  readonly #junctions = new Set<string>();

  constructor(roads: ReadonlyMap<string, SourceRoad>, surveys: RoadSurvey[]) {
    this.#roads = roads;
    for (const survey of surveys) {
      const poses = [reversed(survey.poseAt(0)), survey.poseAt(survey.road.lengthM)];
      this.#ends.set(
        survey.road,
        poses.map((pose, i) => ({ survey, atEnd: i === 1, pose })),
      );
    }
  }

  meetings(root: Tag, driveOn: DriveOn, losses: Losses): JoinedEnds[] {
    const ends = [...this.#ends.values()].flat();
    const all = [...this.#roads.values()];
    for (const end of ends) if (!this.#follow(end)) losses.add('links', end.survey.road);
    for (const road of all) this.#addConnectingRoad(road, driveOn);
    for (const junction of root.all('junction')) this.#addDirectConnections(junction);
    const junctions = groupBy(this.#junctions, (id) => this.#sets.find(id));
    const insides = groupBy(
      all.filter((road) => !this.#ends.has(road)),
      (road) => this.#sets.find(road.junction ?? userData(road.tag, 'cul-de-sac') ?? ''),
    );
    return [...groupBy(ends, (end) => this.#sets.find(end))].map(([key, own]) => ({
      ends: own,
      junction: junctions.get(key)?.[0],
      inside: insides.get(key) ?? [],
      movements: new Map(own.flatMap((end) => (this.#movements.has(end) ? [[end, this.#exitsOf(end)]] : []))),
    }));
  }

  #exitsOf(end: SourceRoadEnd): Set<SourceRoadEnd> {
    const exits = this.#movements.get(end) ?? new Set();
    this.#movements.set(end, exits);
    return exits;
  }

  #join(end: SourceRoadEnd, junction: string): void {
    this.#junctions.add(junction);
    this.#sets.join(junction, end);
  }

  /** Follows an end's link. It returns false if there is a link that cannot be followed. */
  #follow(end: SourceRoadEnd): boolean {
    const { road } = end.survey;
    const link = road.tag.first('link', LINKS[Number(end.atEnd)]);
    if (!link || link.word('elementId') === '') return true;
    const id = link.word('elementId');
    const junction = link.word('elementType') === 'junction' ? id : this.#roads.get(id)?.junction;
    const other = junction === undefined ? this.#linkedEnd(road, end.atEnd) : undefined;
    if (junction !== undefined) this.#join(end, junction);
    if (other) this.#sets.join(end, other);
    return junction !== undefined || other !== undefined;
  }

  #linkedEnd(road: SourceRoad, atEnd: boolean): SourceRoadEnd | undefined {
    const link = road.tag.first('link', LINKS[Number(atEnd)]);
    if (!link || link.word('elementType') === 'junction' || link.word('elementS') !== '') return undefined;
    const other = this.#roads.get(link.word('elementId'));
    const here = road.poseAt(atEnd ? road.lengthM : 0);
    const gapM = (end: SourceRoadEnd) => distance(here, end.pose);
    // Files often have the wrong contact point, so it only decides between ends that are both near.
    const near = (other ? (this.#ends.get(other) ?? []) : [])
      .filter((end) => gapM(end) < MOST_GAP_M + widthAtEnd(end) && !(other === road && end.atEnd === atEnd))
      .sort((a, b) => gapM(a) - gapM(b));
    return near.find((end) => link.word('contactPoint') === (end.atEnd ? 'end' : 'start')) ?? near[0];
  }

  #addConnectingRoad(road: SourceRoad, driveOn: DriveOn): void {
    if (road.junction === undefined) return;
    const [before, after] = [this.#linkedEnd(road, false), this.#linkedEnd(road, true)];
    for (const end of [before, after]) if (end) this.#join(end, road.junction);
    if (!before || !after) return;
    for (const side of ['left', 'right'] as const) {
      if (!road.sections.some((section) => section[side].some(isDriven))) continue;
      if (side === driveOn) this.#exitsOf(before).add(after);
      else this.#exitsOf(after).add(before);
    }
  }

  /** A direct junction has no connecting roads: its roads touch. */
  #addDirectConnections(junction: Tag): void {
    const endOf = (id: string) => {
      const road = this.#roads.get(id);
      const ends = road && this.#ends.get(road);
      return ends?.find((end) => this.#sets.find(end) === this.#sets.find(junction.word('id')));
    };
    for (const connection of junction.all('connection')) {
      const [a, b] = [endOf(connection.word('incomingRoad')), endOf(connection.word('linkedRoad'))];
      if (!a || !b) continue;
      this.#exitsOf(a).add(b);
      this.#exitsOf(b).add(a);
    }
  }
}

const sectionAtEnd = ({ survey: { plateaus }, atEnd }: SourceRoadEnd) =>
  plateaus[atEnd ? plateaus.length - 1 : 0].section;
const widthAtEnd = (end: SourceRoadEnd) => sectionAtEnd(end).pavedM;

/** How many lanes run toward an end, and away from it. */
export function lanesAt(end: SourceRoadEnd, driveOn: DriveOn): { into: number; outOf: number } {
  const { left, right } = sectionAtEnd(end);
  const [into, outOf] = (driveOn === 'right') === end.atEnd ? [right, left] : [left, right];
  return { into: into.lanes.length, outOf: outOf.lanes.length };
}
