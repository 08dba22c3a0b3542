// SUMO writes a street as two one-way roads on one line. Where the inner edges of two such roads meet, they become one piece.

import { append, flattened, listOf } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { aheadOf, clamp, DEG, reversed, rightOf, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import type { Range } from '../../roads/plan/ranges.ts';
import { overlapM } from '../../roads/plan/ranges.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import { crossSectionOf, mirrored, stripsAt } from './cross-section.ts';
import type { Meetings, RoadPiece, Twin } from './pieces.ts';
import { cutName } from './pieces.ts';
import type { DriveOn } from './source-lane.ts';
import type { SourceRoad } from './source-road.ts';

const STEP_M = 1;
/** How far apart two inner edges may lie, in plan and in height, and how much they may overlap. */
const MOST = { gapM: 0.8, overlapM: 0.25, riseM: 0.08, offRad: 15 * DEG };
/** What is left of a road beside its twin is a piece of its own, if it is this long. */
const SHORTEST_REST_M = 0.3;
const SHORTEST_TWIN_M = 5;

/** A place on the inner edge of a one-way piece, facing the way that it is driven. */
interface EdgePlace extends Pose {
  piece: RoadPiece;
  alongM: number;
}

function innerEdgeAt(piece: RoadPiece, alongM: number, driveOn: DriveOn): EdgePlace | undefined {
  const { road, ways } = piece;
  const own = stripsAt(road, alongM, driveOn);
  const { halves, strips } = crossSectionOf(ways[0] > 0 ? own : mirrored(own), driveOn);
  const side = driveOn === 'right' ? -1 : 1;
  const inner = halves[side < 0 ? 0 : 1];
  const lane = side < 0 ? strips.find(({ way }) => way) : strips.findLast(({ way }) => way);
  if (!lane || inner.roadside.some(({ kind }) => kind !== 'verge')) return undefined;
  const edgeM = (side < 0 ? lane.leftM : lane.rightM) + side * inner.paved.reduce((sum, { widthM }) => sum + widthM, 0);
  const pose = road.poseAt(alongM);
  return { ...shifted(ways[0] > 0 ? pose : reversed(pose), 0, edgeM), piece, alongM };
}

/** The distance along a road at which a point lies beside it, sought from a guess. */
export function footOn(road: SourceRoad, point: Point, guessM: number): number {
  let alongM = guessM;
  for (let step = 0; step < 3; step++) alongM = clamp(alongM + aheadOf(road.poseAt(alongM), point), 0, road.lengthM);
  return alongM;
}

/** The pieces with each pair of twins made one. Where only a part of a road has a twin, the road is cut there. */
export function withTwinsJoined(pieces: readonly RoadPiece[], meetings: Meetings, driveOn: DriveOn): RoadPiece[] {
  const oneWay = pieces.filter(
    ({ road, ways, isOneWayOnly }) => road.junction === undefined && ways.length === 1 && !isOneWayOnly,
  );
  const edges = oneWay.map((piece) =>
    subdivided([piece.fromM, piece.toM - 1e-6], STEP_M).map((alongM) => innerEdgeAt(piece, alongM, driveOn)),
  );
  const index = new BoxIndex(
    flattened(edges, (places) => places.filter((place) => place !== undefined)),
    (place) => boxOf([place]),
  );
  const order = new Map(oneWay.map((piece, i) => [piece, i]));
  const taken = new Map<RoadPiece, Range[]>();
  const joined = new Map<RoadPiece, RoadPiece[]>();
  for (const [i, piece] of oneWay.entries()) {
    const facing = edges[i].map(
      (place) =>
        place &&
        index
          .near(place.x, place.z, STEP_M + MOST.gapM)
          .find((other) => (order.get(other.piece) as number) > i && faces(place, other, driveOn)),
    );
    for (let first = 0, last = 0; first < facing.length; first = ++last) {
      const other = facing[first]?.piece;
      while (other && facing[last + 1]?.piece === other) last++;
      if (!other) continue;
      const ends = [first, last].map((at) => ({
        ownM: (edges[i][at] as EdgePlace).alongM,
        otherM: (facing[at] as EdgePlace).alongM,
      }));
      const pair = pairOf(piece, other, ends);
      const ranges = [pair, rangeOf(pair.twin)];
      const isFree = [piece, other].every((own, k) =>
        (taken.get(own) ?? []).every((range) => overlapM(range, ranges[k]) === 0),
      );
      const isWhole = [piece, other].every((own, k) => own.fromM === ranges[k].fromM && own.toM === ranges[k].toM);
      if (!isFree || (pair.toM - pair.fromM < SHORTEST_TWIN_M && !isWhole)) continue;
      for (const [k, own] of [piece, other].entries()) append(taken, own, ranges[k]);
      meetings.join(pair.meetings[0], nameAt(other, pair.twin.fromM));
      meetings.join(pair.meetings[1], nameAt(other, pair.twin.toM));
      append(joined, piece, pair);
    }
  }
  return pieces.flatMap((piece) => [...(joined.get(piece) ?? []), ...restOf(piece, taken.get(piece) ?? [])]);
}

function faces(place: EdgePlace, other: EdgePlace, driveOn: DriveOn): boolean {
  const gapM = rightOf(place, other) * (driveOn === 'right' ? -1 : 1);
  const otherM = other.alongM + other.piece.ways[0] * aheadOf(other, place);
  return (
    Math.abs(wrapAngle(place.headingRad - other.headingRad - Math.PI)) < MOST.offRad &&
    Math.abs(aheadOf(place, other)) < 0.7 * STEP_M &&
    gapM > -MOST.overlapM &&
    gapM < MOST.gapM &&
    Math.abs(place.piece.road.heightAt(place.alongM) - other.piece.road.heightAt(otherM)) < MOST.riseM
  );
}

const rangeOf = ({ fromM, toM }: Range): Range => ({ fromM: Math.min(fromM, toM), toM: Math.max(fromM, toM) });

const nameAt = ({ road, fromM, toM, meetings }: RoadPiece, alongM: number) =>
  alongM === fromM ? meetings[0] : alongM === toM ? meetings[1] : cutName(road, alongM);

/** Each end lies where the first of the two roads ends, if that is near, or else where they part. */
function pairOf(
  piece: RoadPiece,
  other: RoadPiece,
  ends: { ownM: number; otherM: number }[],
): RoadPiece & { twin: Twin } {
  const snapped = ({ fromM, toM }: Range, alongM: number, withinM: number) =>
    Math.min(alongM - fromM, toM - alongM) >= withinM ? alongM : alongM - fromM < toM - alongM ? fromM : toM;
  const [from, to] = ends.map((end) => {
    const beside = (ownM: number) =>
      clamp(footOn(other.road, piece.road.poseAt(ownM), end.otherM), other.fromM, other.toM);
    const otherM = snapped(other, beside(snapped(piece, end.ownM, 1.5 * STEP_M)), 1.5 * STEP_M);
    const ownM = snapped(piece, footOn(piece.road, other.road.poseAt(otherM), end.ownM), SHORTEST_REST_M);
    return { ownM, otherM: snapped(other, beside(ownM), SHORTEST_REST_M) };
  });
  return {
    road: piece.road,
    ways: [1, -1],
    fromM: from.ownM,
    toM: to.ownM,
    twin: { road: other.road, fromM: from.otherM, toM: to.otherM },
    meetings: [nameAt(piece, from.ownM), nameAt(piece, to.ownM)],
  };
}

function restOf(piece: RoadPiece, taken: readonly Range[]): RoadPiece[] {
  if (taken.length === 0) return [piece];
  const bordersM = [
    piece.fromM,
    ...taken.toSorted((a, b) => a.fromM - b.fromM).flatMap(({ fromM, toM }) => [fromM, toM]),
    piece.toM,
  ];
  return listOf(bordersM.length / 2, (i): RoadPiece => {
    const [fromM, toM] = bordersM.slice(2 * i);
    return { ...piece, fromM, toM, meetings: [nameAt(piece, fromM), nameAt(piece, toM)] };
  }).filter(({ fromM, toM }) => toM > fromM);
}
