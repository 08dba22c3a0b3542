// What the ways, and the lanes that carry trams, ask of the finished streets: walks, flush rails and zebra stripes.

import { flattened } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { polylineLength, runsOf } from '../../core/geometry/polyline.ts';
import { distance, toDecimals, type Vec3 } from '../../core/geometry/vector.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import { hasLane, type Way } from '../../scenery/ways/list-ways.ts';
import { besideLine, middlesOfLanes } from '../../scenery/ways/way-fittings.ts';
import { straightened, type WayPoint } from '../../scenery/ways/way-shape.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { piecesOfLine } from '../../world/built/walk-pieces.ts';
import type { WalkLine } from '../../world/built/walks.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { ProfileLane } from '../../world/document/schema/profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { isDriven, runsForward } from '../../world/document/typed-lanes.ts';

/** A line that is laid on the surface. A `level-crossing` is a railway's rails in a road. */
export interface Inlay extends Pick<WalkLine, 'id' | 'points' | 'widthM'> {
  kind: 'rails' | 'level-crossing' | 'zebra';
}

/** What one way asks of the streets. */
export interface Asked {
  lines: WalkLine[];
  inlays: Inlay[];
}

/** A footway that runs farther than this in a road runs along it, and the sidewalk takes its place. */
const LONGEST_CROSSING_M = 32;
/** It crosses a road only if it runs this straight. */
const STRAIGHTNESS = 0.9;
const SLACK_M = 0.8;

const asVec3 = ({ x, y, z }: SurfacePoint): Vec3 => [x, y, z];

const inlaysAlong = (id: string, kind: Inlay['kind'], points: Vec3[], widthM = 0): Inlay[] =>
  piecesOfLine({ id, kind: kind === 'zebra' ? 'crossing' : 'footway', widthM, slackM: 0, points }).map((piece) => ({
    id: piece.id,
    kind,
    widthM,
    points: piece.points,
  }));

function railsOf(way: Way, points: readonly WayPoint[]): Inlay[] {
  return middlesOfLanes(way).flatMap(({ lane: { kind }, rightM }) => {
    if (kind !== 'rail' && kind !== 'tram') return [];
    return runsOf(points, (a, b) => kind === 'tram' || a.isOnRoad || b.isOnRoad).flatMap((run) => {
      const line = besideLine(run, rightM).map((point, i) => asVec3({ ...point, y: run[i].y }));
      return inlaysAlong(way.id, kind === 'rail' ? 'level-crossing' : 'rails', line);
    });
  });
}

function linesOf(way: Way, points: readonly WayPoint[]): Asked {
  const widthM = toDecimals(way.widthM, 2);
  const isOff = (a: WayPoint, b: WayPoint) => !a.isOnRoad && !b.isOnRoad;
  const crossings = runsOf(points, (a, b) => !isOff(a, b)).filter((run) => {
    const [lengthM, last] = [polylineLength(run), run[run.length - 1]];
    return (
      !run[0].isOnRoad &&
      !last.isOnRoad &&
      lengthM < LONGEST_CROSSING_M &&
      distance(run[0], last) > STRAIGHTNESS * lengthM
    );
  });
  const isMarked = way.lanes.some(({ zebra }) => zebra);
  // A crosswalk is often mapped from one sidewalk to the other, and so lies wholly in its street.
  const isCrosswalk =
    isMarked &&
    crossings.length === 0 &&
    polylineLength(points) < LONGEST_CROSSING_M &&
    points.some(({ isOnRoad }) => isOnRoad);
  const runs = isCrosswalk
    ? [{ run: [...points], kind: 'crossing' as const }]
    : [
        ...runsOf(points, isOff).map((run) => ({
          run,
          kind: hasLane(way, 'steps') ? ('steps' as const) : ('footway' as const),
        })),
        ...crossings.map((run) => ({ run, kind: 'crossing' as const })),
      ];
  const lines = runs.flatMap(({ run, kind }, i) =>
    piecesOfLine({
      id: `way ${way.id}:${i}`,
      kind,
      widthM,
      points: straightened(run).map(asVec3),
      slackM: SLACK_M,
      ...(kind === 'crossing' && { isMarked }),
    }),
  );
  const painted = lines.filter((line) => line.isMarked);
  return { lines, inlays: painted.flatMap((line) => inlaysAlong(way.id, 'zebra', line.points, widthM)) };
}

/** The same points always belong to the same way, so what is made of them is kept with them. */
const known = new WeakMap<readonly WayPoint[], { way: Way; asked: Asked }>();

export function askedByWay({ way, points }: { way: Way; points: WayPoint[] }): Asked {
  const last = known.get(points);
  if (last && isSame(last.way, way)) return last.asked;
  const asked = way.use === 'foot' ? linesOf(way, points) : { lines: [], inlays: railsOf(way, points) };
  known.set(points, { way, asked });
  return asked;
}

const railsAlong = weaklyMemoized((lane: Lane) => inlaysAlong(lane.road ?? lane.id, 'rails', lane.points));

/** The rails of the lanes that their profiles give some, and of the paths that join those. */
export function railsInLanes({ profiles = {}, roads }: World, lanes: readonly Lane[]): Inlay[] {
  const hasRails = ({ kind, rails }: ProfileLane) => kind === 'tram' || rails === true;
  if (!Object.values(profiles).some((profile) => profile.lanes?.some(hasRails))) return [];
  const isRailed = ({ id, road }: Lane) => {
    if (road === undefined) return false;
    const [, way, index] = /^:([fb])(\d+)/.exec(id.slice(road.length)) ?? [];
    const own = findProfile(profiles, roads[road].profile)?.lanes.filter(
      (lane) => isDriven(lane) && runsForward(lane) === (way === 'f'),
    );
    const listed = (way === 'f' ? own : own?.toReversed())?.[Number(index)];
    return listed !== undefined && hasRails(listed);
  };
  const railed = lanes.filter(isRailed);
  const [ids, onward] = [new Set(railed.map(({ id }) => id)), new Set(flattened(railed, ({ next }) => next))];
  const joining = lanes.filter(
    ({ id, road, next, turn }) =>
      road === undefined && turn !== 'u-turn' && onward.has(id) && next.some((own) => ids.has(own)),
  );
  return flattened([...railed, ...joining], railsAlong);
}
