import { clamp } from '../../core/geometry/vector.ts';
import { covering } from '../../roads/run.ts';
import { PRESETS } from '../../world/document/presets.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Restriction, Road } from '../../world/document/schema/road.ts';
import { toCm } from '../common/place.ts';
import type { Losses } from './losses.ts';
import { isSmoothJoint, placeNode } from './place-node.ts';
import { type PinnedEnd, planOf } from './plan.ts';
import { Profiles } from './profiles.ts';
import { inOrder } from './records.ts';
import { JunctionSigns, restrictionsAt } from './rules.ts';
import type { SourceRoad } from './source-road.ts';
import type { Change, Plateau, RoadSurvey } from './survey.ts';
import type { DriveOn, JoinedEnds, SourceRoadEnd } from './topology.ts';
import type { Tag } from './tree.ts';
import { steepestGrade, viaPoints } from './via-points.ts';

const MPS_PER_UNIT = new Map([
  ['', 1],
  ['m/s', 1],
  ['km/h', 1 / 3.6],
  ['mph', 0.44704],
]);

function speedOf(tag: Tag | undefined): number | undefined {
  if (!tag || ['', 'no limit', 'undefined'].includes(tag.word('max'))) return undefined;
  const unit = MPS_PER_UNIT.get(tag.word('unit'));
  if (!unit) return tag.refuse('A speed has an unknown unit.', 'Use "m/s", "km/h" or "mph".');
  return tag.number('max') > 0 ? toCm(clamp(tag.number('max') * unit, 0.5, 150)) : undefined;
}

/** The speed limit of a stretch: that of its lanes, or else that of its road type. */
function speedKeys(road: SourceRoad, { section }: Plateau, fromM: number, toM: number, losses: Losses) {
  const lanes = [...section.left.lanes, ...section.right.lanes];
  const ofLanes = lanes.flatMap(({ lane }) => lane.tag.all('speed').flatMap((tag) => speedOf(tag) ?? []));
  const types = inOrder(road.tag.all('type'), 's');
  const ofTypeAt = (alongM: number) => speedOf(covering(types, alongM)?.tag.first('speed'));
  const speedMps = ofLanes.length > 0 ? ofLanes.reduce((a, b) => Math.max(a, b)) : ofTypeAt((fromM + toM) / 2);
  const along = types.filter((type) => type.fromM > fromM + 1 && type.fromM < toM - 1).map((type) => type.fromM);
  const all = ofLanes.length > 0 ? ofLanes : [fromM + 1, ...along].map(ofTypeAt);
  if (all.some((other) => other !== speedMps)) losses.add('speeds', road);
  return speedMps === undefined ? {} : { speedMps };
}

function structureKeys(road: SourceRoad, fromM: number, toM: number, losses: Losses): Pick<Road, 'structure'> {
  for (const structure of ['bridge', 'tunnel'] as const) {
    const coveredM = road.tag.all('objects', structure).reduce((sum, tag) => {
      const startM = tag.number('s', 0);
      return sum + Math.max(0, Math.min(toM, startM + tag.number('length', 0)) - Math.max(fromM, startM));
    }, 0);
    if (coveredM > (toM - fromM) / 2) return { structure };
    if (coveredM > 1) losses.add('structures', road);
  }
  return {};
}

/** A node on a road's way. */
interface NodeOnRoad extends PinnedEnd {
  id: string;
  node: WorldNode;
  sign?: Road['toSign'];
}

/** The builder's vertical curves may be a little steeper than the file's. */
const GRADE_MARGIN = 0.02;
const MOST_TRANSITION_M = 2000;

/** The world's id for a road. A plus marks the later pieces of a road, so any plus in the file's own id is doubled. */
const idOf = ({ road }: RoadSurvey) => `r${road.id.replaceAll('+', '++')}`;

/** The nodes, roads and rules of a world, as they are gathered. */
export class ImportDraft {
  readonly nodes: Record<string, WorldNode> = {};
  readonly roads: Record<string, Road> = {};
  readonly restrictions: Restriction[] = [];
  readonly signals = new JunctionSigns();
  readonly profiles: Profiles;
  readonly #losses: Losses;
  /** The nodes at the start and at the end of each road of the file. */
  readonly #ends = new Map<RoadSurvey, NodeOnRoad[]>();
  readonly #pieces = new Map<RoadSurvey, string[]>();

  constructor(meetings: JoinedEnds[], driveOn: DriveOn, losses: Losses) {
    this.#losses = losses;
    this.profiles = new Profiles(driveOn, losses);
    const ids = meetings.map((meeting) => this.#addMeeting(meeting, driveOn));
    for (const [survey, [start, end]] of this.#ends) this.#addRoad(survey, start, end);
    const roadAt = ({ survey, atEnd }: SourceRoadEnd) => this.#pieces.get(survey)?.at(atEnd ? -1 : 0) as string;
    for (const [i, meeting] of meetings.entries()) {
      this.restrictions.push(...restrictionsAt(meeting, ids[i], roadAt, driveOn));
    }
  }

  #addMeeting(meeting: JoinedEnds, driveOn: DriveOn): string {
    const { ends, junction } = meeting;
    const [first] = ends;
    const isJunction = junction !== undefined && ends.length > 1;
    const id = junction === undefined ? `${idOf(first.survey)}:${first.atEnd ? 'end' : 'start'}` : `j${junction}`;
    const node = { ...placeNode(meeting), ...(isJunction && this.signals.controlOf(meeting, driveOn)) };
    this.nodes[id] = node;
    for (const end of ends) {
      const { survey, atEnd } = end;
      // Both roads of a joint take the heading of the first.
      const outwardRad = first.pose.headingRad + (end === first ? 0 : Math.PI);
      const stops = this.#ends.get(survey) ?? [];
      stops[Number(atEnd)] = {
        ...{ id, node, atM: atEnd ? survey.road.lengthM : 0 },
        headingRad: isSmoothJoint(meeting) ? outwardRad + (atEnd ? 0 : Math.PI) : undefined,
        sign: isJunction ? this.signals.signAt(end) : undefined,
      };
      this.#ends.set(survey, stops);
    }
    return id;
  }

  #addRoad(survey: RoadSurvey, start: NodeOnRoad, end: NodeOnRoad): void {
    const joints = survey.changes.map((change, i) => this.#addJoint(survey, change.atM, i, change));
    // A restriction names a road and a node, so the two ends of a road need different nodes.
    if (start.id === end.id && joints.length === 0) joints.push(this.#addJoint(survey, end.atM / 2, 0));
    const stops = [start, ...joints, end];
    const ids = stops.slice(1).map((to, i) => {
      const id = idOf(survey) + (i > 0 ? `+${i + 1}` : '');
      this.roads[id] = this.#roadBetween(survey, stops[i], to, i);
      return id;
    });
    this.#pieces.set(survey, ids);
  }

  #addJoint(survey: RoadSurvey, atM: number, index: number, change?: Change): NodeOnRoad {
    const { x, z, headingRad } = survey.poseAt(atM);
    const node: WorldNode = { x: toCm(x), y: toCm(survey.heightAt(atM)), z: toCm(z) };
    if (change) node.transitionM = Math.min(MOST_TRANSITION_M, Math.round(change.lengthM));
    if (change?.side === 'inner') node.laneChangeSide = 'inner';
    const id = `${idOf(survey)}:${index + 1}`;
    this.nodes[id] = node;
    return { id, node, atM, headingRad };
  }

  #roadBetween(survey: RoadSurvey, from: NodeOnRoad, to: NodeOnRoad, index: number): Road {
    const { road, plateaus } = survey;
    const plateau = plateaus[Math.min(index, plateaus.length - 1)];
    const via = viaPoints(survey, from.atM, to.atM, [from.node.y ?? 0, to.node.y ?? 0]);
    const maxGrade = Math.min(1, toCm(steepestGrade(survey, from.atM, to.atM) + GRADE_MARGIN));
    const name = road.tag.word('name');
    return {
      from: from.id,
      to: to.id,
      ...(name !== '' && name !== 'unknown' && { name }),
      ...this.profiles.keysOf(road, plateau),
      ...speedKeys(road, plateau, from.atM, to.atM, this.#losses),
      ...structureKeys(road, from.atM, to.atM, this.#losses),
      ...(maxGrade > PRESETS.plain.maxGrade && { maxGrade }),
      ...(from.sign && { fromSign: from.sign }),
      ...(to.sign && { toSign: to.sign }),
      arcs: planOf(survey, from, to),
      ...(via.length > 0 && { via }),
    };
  }
}
