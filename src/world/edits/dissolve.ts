import { Path } from '../../core/geometry/curves/path.ts';
import { wrapAngle } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { DEFAULT_PROFILE, findProfile } from '../document/resolve-profile.ts';
import type { WorldNode } from '../document/schema/node.ts';
import type { Road, Via } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { nodeOf, tidied, withNodes, withRoads } from './entries.ts';
import { relinked } from './links.ts';
import { keepMarkers } from './markers.ts';
import { type RestrictedPath, rerouted } from './restrictions.ts';
import { armsAt, END_KEYS, type End, type NodeArm, otherEnd } from './road-ends.ts';
import { holdShapes, isSameShape, type RoadAxes, setFree, shapesNear, shapesOf } from './shapes.ts';
import { joinedStrips, reversedStrips } from './strips.ts';
import { isSurveyed, mirroredSection } from './surveyed.ts';

const SMOOTH_RAD = 1e-4;
/** The keys of a road that a joined road takes from both, or that are compared in another form. */
const OF_SHAPE_OR_END = /^(from|to|turns|lanes|via|strips|arcs|fit|speed|access(For|Back)ward)/;

/** Whether the other road points against the kept one. */
const isOpposed = (kept: NodeArm, other: NodeArm) => kept.end === other.end;

function lanesToward(world: World, road: Road, end: End): number | undefined {
  const key = end === 'to' ? 'lanesForward' : 'lanesBackward';
  return road[key] ?? findProfile(world.profiles, road.profile)?.[key];
}

/** The via points of both roads, in the kept road's direction, with `middle` where the node was. */
function joinedVia(kept: NodeArm, other: NodeArm, node: WorldNode, middle: Via[], hasSameStrips: boolean): Via[] {
  // Widths mean nothing to a road with other strips.
  const given = (other.road.via ?? []).map((via) => (hasSameStrips ? via : tidied({ ...via, section: undefined })));
  const flipped = (via: Via): Via =>
    tidied({
      ...via,
      bankDeg: via.bankDeg && -via.bankDeg,
      grade: via.grade && -via.grade,
      section: via.section && mirroredSection(via.section),
    });
  const others = isOpposed(kept, other) ? given.toReversed().map(flipped) : given;
  const [before, after] = kept.end === 'to' ? [kept.road.via ?? [], others] : [others, kept.road.via ?? []];
  // The pair of via points that `insertNode` leaves at the cut is dropped, since it adds nothing to those round it.
  const isSeam = [before.at(-1), after.at(0)].every(
    (via) => via?.x === node.x && via.z === node.z && !via.section && via.grade === undefined,
  );
  return isSeam ? [...before.slice(0, -1), ...middle, ...after.slice(1)] : [...before, ...middle, ...after];
}

/** The kept road, run on to the other's far node, with the port, sign and turn lanes that stood there. */
function merged(world: World, kept: NodeArm, other: NodeArm, via: Via[], strips: Road['strips']): Road {
  const far = otherEnd(other.end);
  const [mine, theirs] = [END_KEYS[kept.end], END_KEYS[far]];
  const hasSameLanes = lanesToward(world, kept.road, kept.end) === lanesToward(world, other.road, far);
  return tidied({
    ...kept.road,
    [kept.end]: other.road[far],
    [mine.port]: other.road[theirs.port],
    [mine.setback]: other.road[theirs.setback],
    [mine.piecePort]: other.road[theirs.piecePort],
    [mine.sign]: other.road[theirs.sign],
    [mine.turns]: hasSameLanes ? other.road[theirs.turns] : undefined,
    via: via.length > 0 ? via : undefined,
    strips,
    arcs: undefined,
  });
}

/** The two shapes as one; none where they meet at a corner. */
function joinedShape(shapes: RoadAxes, kept: NodeArm, other: NodeArm): Path | undefined {
  const mine = shapes.get(kept.id);
  const theirs = isOpposed(kept, other) ? shapes.get(other.id)?.reversed() : shapes.get(other.id);
  if (!mine || !theirs) return mine ?? theirs;
  const [before, after] = kept.end === 'to' ? [mine, theirs] : [theirs, mine];
  return Math.abs(wrapAngle(before.end.headingRad - after.start.headingRad)) < SMOOTH_RAD
    ? Path.join([before, after])
    : undefined;
}

function stripsOfBoth(shapes: RoadAxes, kept: NodeArm, other: NodeArm): Road['strips'] {
  const [mine, theirs] = [kept, other].map(({ id, road }) => ({
    strips: road.strips,
    lengthM: shapes.get(id)?.lengthM ?? 0,
  }));
  if (isOpposed(kept, other)) theirs.strips = reversedStrips(theirs.strips, theirs.lengthM);
  return kept.end === 'to' ? joinedStrips(mine, theirs) : joinedStrips(theirs, mine);
}

function overWhole({ roads, nodes }: RestrictedPath, node: string, kept: NodeArm, other: NodeArm): RestrictedPath[] {
  const turnsBack = nodes.some((at, i) => at === node && roads[i] === roads[i + 1]);
  const steps = roads.filter((_, i) => i === 0 || nodes[i - 1] !== node).map((id) => (id === other.id ? kept.id : id));
  return turnsBack || steps.length < 2 ? [] : [{ roads: steps, nodes: nodes.filter((at) => at !== node) }];
}

function armsToJoin(world: World, id: string): NodeArm[] {
  const arms = armsAt(world, id);
  if (arms.length !== 2 || arms[0].id === arms[1].id) {
    const cause = `Node ${quote(id)} does not join two roads, so it cannot be dissolved.`;
    throw new InputError({ cause, cure: 'Remove it, or first remove all its roads but two.' });
  }
  return arms[0].end === 'from' && arms[1].end === 'to' ? arms.toReversed() : arms;
}

/** What holds all along a road, seen in its own direction or against it. */
function settingsOf(world: World, road: Road, isReversed: boolean): Record<string, unknown> {
  const lanes = (['to', 'from'] as const).map((end) => lanesToward(world, road, end));
  const { bankDeg = 0, profile = DEFAULT_PROFILE } = road;
  const seen = (bothWays: unknown[]) => JSON.stringify(isReversed ? bothWays.toReversed() : bothWays);
  const own = Object.entries(road).filter(([key]) => !OF_SHAPE_OR_END.test(key));
  return {
    ...Object.fromEntries(own),
    profile,
    lanes: seen(lanes),
    // Mirroring twice puts the keys in one order.
    section: JSON.stringify(
      road.section && (isReversed ? mirroredSection(road.section) : mirroredSection(mirroredSection(road.section))),
    ),
    speedMps: seen([road.speedMps, road.speedBackwardMps ?? road.speedMps]),
    access: seen([road.accessForward ?? road.access, road.accessBackward ?? road.access]),
    frontage: seen(['left', 'right'].map((side) => ['both', side].includes(road.frontage ?? 'both'))),
    bankDeg: isReversed && bankDeg !== 'auto' ? 0 - bankDeg : bankDeg,
  };
}

/** The road whose settings give way if a node is dissolved, and those of them that differ from the kept road's. */
export function lostByDissolving(world: World, id: string): { road: string; keys: string[] } {
  const [kept, other] = armsToJoin(world, id);
  const [mine, theirs] = [settingsOf(world, kept.road, false), settingsOf(world, other.road, isOpposed(kept, other))];
  return { road: other.id, keys: Object.keys({ ...mine, ...theirs }).filter((key) => mine[key] !== theirs[key]) };
}

/**
 * Takes out a node that has two roads, and makes one road of them with the same shape. That road has the id and the
 * settings of the one that ran to the node. This undoes `insertNode`.
 */
export function dissolveNode(world: World, id: string): World {
  const node = nodeOf(world, id);
  const arms = armsToJoin(world, id);
  const [kept, other] = arms;
  const wanted = shapesNear(world, [kept.road.from, kept.road.to, other.road.from, other.road.to]);
  const shape = joinedShape(wanted, kept, other);
  const concerns = ({ roads }: RestrictedPath) => roads.includes(kept.id) || roads.includes(other.id);
  const rest = rerouted(world, withNodes(world, { [id]: undefined }), concerns, (route) =>
    overWhole(route, id, kept, other),
  );
  const hasSameStrips = !lostByDissolving(world, id).keys.some((key) => key === 'profile' || key === 'lanes');
  const strips = stripsOfBoth(wanted, kept, other);
  const joined = (a: NodeArm, b: NodeArm, middle: Via[]) =>
    relinked(
      withRoads(rest, {
        [a.id]: merged(world, a, b, joinedVia(a, b, node, middle, hasSameStrips), strips),
        [b.id]: undefined,
      }),
      [b.road[otherEnd(b.end)]],
      (road) => (road === b.id ? a.id : road),
    );

  const withMarkers = (after: World) => keepMarkers(world, after, [kept.id, other.id], [kept.id]);
  const nodeAsVia = arms.every(({ road }) => isSurveyed(road)) ? [] : [tidied({ x: node.x, y: node.y, z: node.z })];
  if (!shape) {
    const [a, b] = [kept, other].map((arm) => ({ ...arm, road: setFree(arm.road, wanted.get(arm.id)) }));
    return withMarkers(joined(a, b, nodeAsVia));
  }
  const bare = joined(kept, other, []);
  const shapedTheRoad =
    !(kept.road.arcs && other.road.arcs) && !isSameShape(shape, shapesOf(bare, [kept.id]).get(kept.id));
  wanted.set(kept.id, shape).delete(other.id);
  const whole = node.y !== undefined || shapedTheRoad ? joined(kept, other, nodeAsVia) : bare;
  return withMarkers(holdShapes(whole, wanted, [kept.id]));
}
