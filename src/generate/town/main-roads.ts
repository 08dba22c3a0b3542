import { grown } from '../../core/geometry/box-index.ts';
import { biarc } from '../../core/geometry/curves/biarc.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { inBox } from '../../core/geometry/loops.ts';
import { bearing, clamp, DEG, type Point, type Pose, TURN, wrapAngle } from '../../core/geometry/vector.ts';
import type { Random } from '../../core/random/random.ts';
import { growStreets } from '../streets/grow.ts';
import { armHeadingRad, isCorner, meetingsNear, pointOf } from '../streets/junctions.ts';
import { awayFrom, farCorner, type StreetNode, type StreetPlan, type StreetPoint } from '../streets/street-plan.ts';
import { tidyStreets } from '../streets/tidy.ts';
import { EDGE_M, type TownLayout } from './layout.ts';

const LEG_M = 110;
const SPOKE_RADIUS_M = 330;
/** A spoke wanders no further than this from its bearing, so that no two come near each other. */
const MOST_WANDER_RAD = 17 * DEG;
const STEP_M = 4;
const RING_RADIUS_M = 330;
/** A smaller town has no ring road. */
const LEAST_RING_M = 170;
const MAIN_RADIUS_M = 110;
const RING_GAP_CHANCE = 0.22;
const MAIN_SPACING_M = 480;
/** The least distance from one road out of town to the next. */
const EXIT_GAP_M = 180;

/** A road that wanders from a pose to the edge of the area. */
function roadOut(town: TownLayout, random: Random, start: Pose): Path {
  const bounds = grown(town.area, -EDGE_M);
  let path = new Path(start, [{ lengthM: LEG_M / 2, curvature: 0 }]);
  while (inBox(bounds, path.end)) {
    const driftRad = wrapAngle(bearing(start, path.end) - start.headingRad);
    const wantedRad = start.headingRad - driftRad + random.range(-1.4, 1.4) * MOST_WANDER_RAD;
    const lengthM = LEG_M * random.range(0.8, 1.6);
    const curvature = clamp(
      wrapAngle(wantedRad - path.end.headingRad) / lengthM,
      -1 / SPOKE_RADIUS_M,
      1 / SPOKE_RADIUS_M,
    );
    path = new Path(start, [...path.pieces, { lengthM, curvature: random.chance(0.25) ? 0 : curvature }]);
  }
  let lengthM = path.lengthM;
  while (!inBox(bounds, path.at(lengthM))) lengthM -= STEP_M;
  return path.slice(0, lengthM);
}

/** A main road does not just stop: it goes on out of town where it is headed that way, or else ends at a junction. */
function leadOut(plan: StreetPlan, town: TownLayout, random: Random, end: StreetNode): StreetNode | undefined {
  const [street] = end.streets;
  const root = farCorner(end, street);
  const inside = awayFrom(root, street);
  plan.remove(street);
  const isOutward = town.outwardness(end) > 0.8 && Math.cos(inside.end.headingRad - bearing(town.centre, end)) > 0.8;
  if (!isOutward) return undefined;
  const outside = roadOut(town, random, inside.end);
  const stops = Array.from({ length: Math.ceil(outside.lengthM / LEG_M) + 1 }, (_, i) => outside.at(i * LEG_M));
  if (stops.some((stop) => plan.some(stop, EXIT_GAP_M, () => true))) return undefined;
  return plan.add(Path.join([inside, outside]), street.line, root).to;
}

/** The bearings of the main roads from the centre: two roads that cross, or one that ends on another. */
function spokeBearings(random: Random): number[] {
  const throughRad = random.range(0, TURN);
  const skewRad = random.range(-16, 16) * DEG;
  const bearings = [0, Math.PI / 2 + skewRad, Math.PI, 1.5 * Math.PI + skewRad];
  return bearings.slice(0, random.chance(0.75) ? 4 : 3).map((bearingRad) => throughRad + bearingRad);
}

/** Arcs from spoke to spoke, which mostly add up to a ring. */
function addRing(plan: StreetPlan, town: TownLayout, random: Random, spokes: Path[]): void {
  const radiusM = Math.min(RING_RADIUS_M, 0.58 * town.radiusM) * random.range(0.8, 1.1);
  if (radiusM < LEAST_RING_M) return;
  const stops = spokes.map((path) => path.at(radiusM * random.range(0.72, 1.25)));
  const meetingAt = (point: Point) => meetingsNear(plan.nearest(point, EDGE_M) as StreetPoint)[0];
  const line = { kind: 'main' };
  for (const [i, start] of stops.entries()) {
    const finish = stops[(i + 1) % stops.length];
    if (random.chance(RING_GAP_CHANCE) || town.outwardness(start) > 0.8 || town.outwardness(finish) > 0.8) continue;
    const [from, to] = [meetingAt(start), meetingAt(finish)];
    const fromRad = from && armHeadingRad(from, start.headingRad + Math.PI / 2 + random.range(-0.2, 0.2));
    const toRad = to && armHeadingRad(to, finish.headingRad - Math.PI / 2 + random.range(-0.2, 0.2));
    if (fromRad === undefined || toRad === undefined) continue;
    const path = biarc({ ...pointOf(from), headingRad: fromRad }, { ...pointOf(to), headingRad: toRad + Math.PI });
    if (!path?.stations(0, path.lengthM, 0.5, 0, 0.1).every((atM) => town.holds(path.at(atM)))) continue;
    const [first, last] = [from, to].map((meeting) => (isCorner(meeting) ? meeting : plan.cut(meeting)));
    plan.add(path, line, first, last);
  }
}

/** Lays the roads out of town, a ring and, in a large town, links between them. Gives the ends of the roads out. */
export function layMainRoads(plan: StreetPlan, town: TownLayout, random: Random): Set<StreetNode> {
  const hub: StreetNode = { ...town.centre, streets: [] };
  const spokes = spokeBearings(random).map((headingRad) => roadOut(town, random, { ...town.centre, headingRad }));
  const exits = new Set(spokes.map((path, i) => plan.add(path, { kind: i % 2 === 0 ? 'high' : 'main' }, hub).to));
  addRing(plan, town, random, spokes);
  growStreets(plan, {
    random,
    kind: 'main',
    centre: town.centre,
    isOpen: (pose) => town.holds(pose),
    spacingM: () => MAIN_SPACING_M,
    minRadiusM: MAIN_RADIUS_M,
    bendAt: (point) => town.sway(point, MAIN_SPACING_M) / 900,
    crossChance: () => 0.9,
  });
  const looseEnds = () => plan.corners.filter((corner) => corner.streets.length === 1 && !exits.has(corner));
  for (let ends = looseEnds(); ends.length > 0; ends = looseEnds()) {
    for (const end of ends) {
      const exit = leadOut(plan, town, random, end);
      if (exit) exits.add(exit);
    }
  }
  tidyStreets(plan, { keptM: () => Infinity, bendRadiusM: MAIN_RADIUS_M });
  return exits;
}
