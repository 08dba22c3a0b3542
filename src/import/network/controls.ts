import { distance } from '../../core/geometry/vector.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { Tags } from '../streets/tag-values.ts';
import { firstValue } from '../streets/tag-values.ts';
import type { LinePoint } from './line.ts';
import {
  canArrive,
  farEnd,
  isSameArm,
  type LinkEnd,
  pointsFrom,
  type StreetNetwork,
  type StreetNetworkNode,
} from './network.ts';

type Control = 'signals' | 'crossing' | NonNullable<Road['toSign']>;

/** How far from its junction a signal or a sign is mapped, at most. */
const CONTROL_REACH_M = 40;
const CROSSING_REACH_M = 20;
const NOT_FOR_JUNCTIONS = /crossing|ramp_meter|emergency|blink|bridge|level/;

function controlOf(tags: Tags): Control | undefined {
  const kind = firstValue(tags.highway);
  if (kind === 'traffic_signals') return NOT_FOR_JUNCTIONS.test(tags.traffic_signals ?? '') ? 'crossing' : 'signals';
  if (kind === 'stop') return 'stop';
  if (kind === 'give_way') return 'give-way';
  const isUnmarked = /^(unmarked|no|informal)$/.test(tags.crossing ?? '') || tags['crossing:markings'] === 'no';
  return kind === 'crossing' && !isUnmarked ? 'crossing' : undefined;
}

/** A tagged point on the way to a junction. `stretch` is the link that it lies on, by its end nearer the junction. */
interface Sighting {
  point: LinePoint;
  distanceM: number;
  approach: LinkEnd;
  stretch: LinkEnd;
}

/** Walks out from a junction, through joints, as far as the next junction. */
function* sightingsAlong(network: StreetNetwork, approach: LinkEnd): Generator<Sighting> {
  let distanceM = 0;
  for (let stretch: LinkEnd | undefined = approach; stretch; ) {
    const points = pointsFrom(stretch);
    const far: LinkEnd = farEnd(stretch);
    const { arms } = network.nodeAt(far);
    for (let i = 1; i < points.length; i++) {
      distanceM += distance(points[i - 1], points[i]);
      if (distanceM > CONTROL_REACH_M || (i === points.length - 1 && arms.length > 2)) return;
      if (points[i].tags) yield { point: points[i], distanceM, approach, stretch };
    }
    stretch = arms.find((arm) => !isSameArm(arm, far));
  }
}

function facesApproach({ point, approach, stretch }: Sighting): boolean {
  if (!canArrive(approach) || !canArrive(stretch)) return false;
  const direction = firstValue(point.tags?.['traffic_signals:direction'] ?? point.tags?.direction);
  if (direction !== 'forward' && direction !== 'backward') return true;
  const arrivesAsDrawn = (stretch.end === 'to') !== stretch.link.line.isTurnedRound;
  return arrivesAsDrawn === (direction === 'forward');
}

const signKey = ({ end }: LinkEnd) => (end === 'to' ? 'toSign' : 'fromSign');

function putSign(arm: LinkEnd, sign: Road['toSign']): void {
  arm.link.road[signKey(arm)] = sign;
}

/** Applies the tags on a junction's own node, which do not say which arms they are for. */
function applyOwnTags({ point: { tags }, node, arms }: StreetNetworkNode): void {
  if (!tags) return;
  const control = controlOf(tags);
  const approaches = arms.filter(canArrive);
  const highest = Math.max(...arms.map(({ link }) => link.road.priority ?? 0));
  const minor = approaches.filter(({ link }) => (link.road.priority ?? 0) < highest);
  if (control === 'signals') node.control = 'signals';
  else if (control === 'stop') for (const arm of tags.stop === 'minor' ? minor : approaches) putSign(arm, 'stop');
  else if (control === 'give-way') for (const arm of minor) putSign(arm, 'give-way');
  else if (tags.highway === 'mini_roundabout') for (const arm of approaches) putSign(arm, 'give-way');
}

/** Moves signals, signs and crossings from where they stand to the junction that they serve. */
export function markControls(network: StreetNetwork): void {
  const junctions = [...network.nodes.values()].filter(({ arms }) => arms.length > 2);
  const nearest = new Map<LinePoint, Sighting>();
  for (const junction of junctions) {
    applyOwnTags(junction);
    for (const sighting of junction.arms.flatMap((arm) => [...sightingsAlong(network, arm)])) {
      const { point, distanceM } = sighting;
      if (controlOf(point.tags ?? {}) === 'crossing') {
        if (distanceM <= CROSSING_REACH_M) junction.node.crossings = true;
      } else if (facesApproach(sighting) && distanceM < (nearest.get(point)?.distanceM ?? Infinity)) {
        nearest.set(point, sighting);
      }
    }
  }
  for (const [{ tags = {} }, { approach }] of nearest) {
    const control = controlOf(tags);
    const { node } = network.nodeAt(approach);
    if (control === 'signals') node.control = 'signals';
    if (control === 'stop' || control === 'give-way') putSign(approach, control);
    if (control === 'stop' && tags.stop === 'all') node.control ??= 'all-way-stop';
  }
  for (const { node, arms } of junctions) {
    const approaches = arms.filter(canArrive);
    const allStop = approaches.length > 1 && approaches.every((arm) => arm.link.road[signKey(arm)] === 'stop');
    if (allStop) node.control ??= 'all-way-stop';
  }
}
