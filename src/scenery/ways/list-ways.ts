// A way is a line on the land that cars do not drive: a footway, a cycle path, a railway or a river.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { lineOf } from '../../core/geometry/curves/path.ts';
import { between, turnAt } from '../../core/geometry/polyline.ts';
import { DEG, distance, type Point, pointsOf } from '../../core/geometry/vector.ts';
import { planSome } from '../../roads/alignment/plan-near.ts';
import { SAME_PLACE_M } from '../../roads/network.ts';
import type { ResolvedProfile } from '../../world/document/presets.ts';
import { roadsByUse, wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { lanesOfWay } from '../../world/document/typed-lanes.ts';

/** In the order in which they are laid. Each gives way to the roads and to those before it. */
export const WAY_USES = ['rail', 'foot', 'water'] as const;

export interface WayEnd {
  node: string;
  /** How many ways of this use end there. */
  degree: number;
  /** What goes on from there, where that is off the ground. */
  onward?: Road['structure'];
}

export interface Way extends Pick<Road, 'structure'> {
  id: string;
  use: (typeof WAY_USES)[number];
  line: Point[];
  /** The places along it whose height is given. */
  given: (Point & { y: number })[];
  /** A river has none. */
  lanes: ReturnType<typeof lanesOfWay>;
  widthM: number;
  layer: number;
  maxGrade: number;
  ends: [WayEnd, WayEnd];
}

const RIVER = { widthM: 4, maxGrade: 0.04 };
const LAYERS = { bridge: 1, tunnel: -1 };
/** A traced corner is rounded from at most this far before it, unless it is slighter than this. */
const ROUNDING = { reachM: { rail: 12, water: 6 }, leastRad: 3 * DEG, rounds: 2 };

export const layerOf = ({ layer, structure }: Pick<Road, 'layer' | 'structure'>) =>
  layer ?? (structure ? LAYERS[structure] : 0);

export const hasLane = ({ lanes }: Pick<Way, 'lanes'>, kind: Way['lanes'][number]['kind']) =>
  lanes.some((lane) => lane.kind === kind);

const withoutRepeats = (line: readonly Point[]) =>
  line.filter((point, i) => i === 0 || distance(point, line[i - 1]) >= SAME_PLACE_M).map(({ x, z }) => ({ x, z }));

/** Cuts each corner off, as in Chaikin's method. */
function rounded(line: Point[], reachM: number, rounds = ROUNDING.rounds): Point[] {
  if (rounds === 0) return line;
  const cut = line.flatMap((corner, i) => {
    const sides = [line[i - 1], line[i + 1]];
    if (!sides[0] || !sides[1] || Math.abs(turnAt(sides[0], corner, sides[1])) < ROUNDING.leastRad) return corner;
    return sides.map((side) => between(corner, side, Math.min(1 / 4, reachM / 2 / distance(corner, side))));
  });
  return rounded(cut, reachM / 2, rounds - 1);
}

function waysOfRoads(world: World): Way[] {
  const roads = Object.entries(roadsByUse(world).ways).sort(([a], [b]) => (a < b ? -1 : 1));
  const drawn = roads.filter(([, { fit, arcs }]) => fit !== 'traced' || arcs).map(([id]) => id);
  const plans = drawn.length > 0 ? planSome(world, drawn) : undefined;
  return roads.map(([id, road]): Way => {
    const profile = wayProfileOf(world, road) as ResolvedProfile;
    const lanes = lanesOfWay(road, profile);
    const use = hasLane({ lanes }, 'rail') || hasLane({ lanes }, 'tram') ? 'rail' : 'foot';
    const guides = [world.nodes[road.from], ...(road.via ?? []), world.nodes[road.to]];
    const path = plans?.get(id)?.path;
    const line = withoutRepeats(path ? lineOf(path, 0.03) : guides);
    return {
      id,
      use,
      line: use === 'rail' && !path ? rounded(line, ROUNDING.reachM.rail) : line,
      given: guides.flatMap(({ x, y, z }) => (y === undefined ? [] : { x, y, z })),
      lanes,
      widthM: lanes.reduce((sum, lane) => sum + lane.widthM, 0),
      structure: road.structure,
      layer: layerOf(road),
      maxGrade: road.maxGrade ?? profile.maxGrade,
      ends: [endAt(`${use} ${road.from}`), endAt(`${use} ${road.to}`)],
    };
  });
}

const endAt = (node: string): WayEnd => ({ node, degree: 1 });

function waysOfWater({ waterways = {} }: World): Way[] {
  return Object.entries(waterways).map(([id, { line, widthM = RIVER.widthM }]) => ({
    id,
    use: 'water',
    line: rounded(withoutRepeats(pointsOf(line)), ROUNDING.reachM.water),
    given: [],
    lanes: [],
    widthM,
    layer: 0,
    maxGrade: RIVER.maxGrade,
    ends: [endAt(`water ${line[0]}`), endAt(`water ${line.at(-1)}`)],
  }));
}

/** Rivers need ground to run in. */
export function listWays(world: World, hasGround: boolean): Way[] {
  const ways = [...waysOfRoads(world), ...(hasGround ? waysOfWater(world) : [])].filter(({ line }) => line.length > 1);
  const ends = flattened(ways, (way) => way.ends.map((end) => ({ way, end })));
  for (const meeting of groupBy(ends, ({ end }) => end.node).values()) {
    for (const { way, end } of meeting) {
      end.degree = meeting.length;
      end.onward = meeting.find((other) => other.way !== way && other.way.structure)?.way.structure;
    }
  }
  return ways;
}
