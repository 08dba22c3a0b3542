import type { Path } from '../../core/geometry/curves/path.ts';
import { bearing, DEG, distance, type Point, positiveAngle, shifted, TURN } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { roadsNear } from '../../roads/alignment/plan-near.ts';
import { findRoundabouts } from '../../roads/alignment/roundabouts.ts';
import { readNetwork } from '../../roads/network.ts';
import { findProfile } from '../document/resolve-profile.ts';
import type { World } from '../document/schema/world.ts';
import { addNode, connectNodes } from './add.ts';
import { nodeOf, tidied, withNodes, withRoads } from './entries.ts';
import { keepMarkers } from './markers.ts';
import type { RestrictedPath } from './restrictions.ts';
import { rerouted } from './restrictions.ts';
import { armsAt, endedAt, type NodeArm } from './road-ends.ts';
import { setFree, shapesOf, toCentimetres } from './shapes.ts';

const DEFAULT_RADIUS_M = 18;
const LEAST_RADIUS_M = 9;
const MOST_RADIUS_M = 50;
/** The least distance along the ring from one entry to the next. */
const ENTRY_SPACING_M = 20;
/** What must be left of an arm outside the ring. */
const STUB_M = 14;
const RING_LANE_M = 6.5;
/** A longer arc of the ring gets via points, which keep it round. */
const LONGEST_ARC_RAD = 100 * DEG;
const SEARCH_STEP_M = 0.25;

/** The bearing from the centre on which an arm leaves a circle. */
function leavingRad(outward: Path, centre: Point, radiusM: number): number {
  let alongM = radiusM / 2;
  while (distance(outward.at(alongM), centre) < radiusM) alongM += SEARCH_STEP_M;
  return positiveAngle(bearing(centre, outward.at(alongM)));
}

function fittingRadiusM(outwards: Path[], centre: Point): number {
  const bearings = outwards.map((path) => leavingRad(path, centre, DEFAULT_RADIUS_M)).sort((a, b) => a - b);
  const narrowestRad = Math.min(...bearings.map((at, i) => (bearings[i + 1] ?? bearings[0] + TURN) - at));
  const roomM = Math.min(...outwards.map((path) => distance(path.end, centre))) - STUB_M;
  return Math.min(MOST_RADIUS_M, roomM, Math.max(DEFAULT_RADIUS_M, ENTRY_SPACING_M / narrowestRad));
}

/** The settings of the ring's roads, which are of the same kind as the chief arm. */
function ringRoad(world: World, arms: NodeArm[]) {
  const profileOf = ({ road }: NodeArm) => findProfile(world.profiles, road.profile);
  const chief = arms.reduce((best, arm) =>
    (profileOf(arm)?.priority ?? 0) > (profileOf(best)?.priority ?? 0) ? arm : best,
  );
  return { profile: chief.road.profile, lanesForward: 1, lanesBackward: 0, widthM: RING_LANE_M, roundabout: true };
}

/** Whether a node is on a roundabout. A short one-way cycle is one, whether or not it says so. */
export function isOnRoundabout(world: World, node: string): boolean {
  const roads = Object.fromEntries([...roadsNear(world, [node])].map((id) => [id, world.roads[id]]));
  const network = readNetwork({ ...world, roads });
  findRoundabouts(network);
  return network.roads.some(({ isRing, stored }) => isRing && (stored.from === node || stored.to === node));
}

/**
 * Turns a junction into a roundabout. Its radius suits the arms, unless one is given. `roads` are those of the ring.
 *
 * @example
 * import { makeRoundabout } from 'roadloom';
 * const { world: rounded } = makeRoundabout(world, 'cross', { radiusM: 16 });
 */
export function makeRoundabout(
  world: World,
  id: string,
  options: { radiusM?: number } = {},
): { world: World; roads: string[] } {
  const centre = nodeOf(world, id);
  const arms = armsAt(world, id);
  const refuse = (why: string, cure: string) => new InputError({ cause: `Node ${quote(id)} ${why}.`, cure });
  if (arms.length === 0) throw refuse('has no roads', 'Choose a junction.');
  if (isOnRoundabout(world, id)) throw refuse('is on a roundabout already', 'Choose another junction.');
  const ids = arms.map((arm) => arm.id);
  const shapes = shapesOf(world, ids);
  const outwards = arms.flatMap(
    (arm) => (arm.end === 'from' ? shapes.get(arm.id) : shapes.get(arm.id)?.reversed()) ?? [],
  );
  const radiusM = options.radiusM ?? fittingRadiusM(outwards, centre);
  const fits = outwards.length === arms.length && outwards.every((path) => distance(path.end, centre) > radiusM);
  if (!(radiusM >= LEAST_RADIUS_M && fits))
    throw refuse('has no room for a roundabout', 'Move the nodes next to it further off.');

  // Traffic on the right goes round counter-clockwise, which is toward lower bearings.
  const way = world.driveOn === 'left' ? 1 : -1;
  const onRing = (headingRad: number) => toCentimetres(shifted({ ...centre, headingRad }, radiusM, 0));
  const passesCentre = ({ nodes }: RestrictedPath) => nodes.includes(id);
  let changed = rerouted(world, world, passesCentre);
  const entries = arms
    .map((arm, i) => ({ arm, atRad: leavingRad(outwards[i], centre, radiusM) }))
    .sort((a, b) => way * (a.atRad - b.atRad))
    .map(({ arm, atRad }) => {
      const added = addNode(changed, { ...onRing(atRad), y: centre.y });
      const road = setFree(arm.road, shapes.get(arm.id));
      const via = road.via?.filter((point) => distance(point, centre) > radiusM + STUB_M / 2);
      changed = withRoads(added.world, {
        [arm.id]: endedAt({ ...road, via: via?.length ? via : undefined }, arm.end, added.node),
      });
      return { node: added.node, atRad };
    });
  const roads = entries.map(({ node, atRad }, i) => {
    const next = entries[(i + 1) % entries.length];
    const arcRad = positiveAngle(way * (next.atRad - atRad)) || TURN;
    const steps = Math.ceil(arcRad / LONGEST_ARC_RAD);
    const via = Array.from({ length: steps - 1 }, (_, step) => onRing(atRad + (way * arcRad * (step + 1)) / steps));
    const piece = connectNodes(changed, node, next.node, {
      road: tidied({ ...ringRoad(world, arms), via: steps > 1 ? via : undefined }),
    });
    changed = piece.world;
    return piece.road;
  });
  return { world: keepMarkers(world, withNodes(changed, { [id]: undefined }), ids, [...ids, ...roads]), roads };
}
