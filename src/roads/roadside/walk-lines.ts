// Where people should walk beside a run or a patch: along its sidewalks, or else its verges, and across each arm.

import { distanceToSegment, nearestShare, runsOf, simplify } from '../../core/geometry/polyline.ts';
import { lerp, type Point, shifted, toDecimals, type Vec3 } from '../../core/geometry/vector.ts';
import { piecesOfLine } from '../../world/built/walk-pieces.ts';
import type { WalkLine } from '../../world/built/walks.ts';
import { FAST_MPS, type ResolvedProfile } from '../../world/document/presets.ts';
import type { RoadUnit } from '../lay-out-roads.ts';
import { type RoadsideProfile, roadsideHeightAt, stripWidthM } from '../profile/roadside-profile.ts';
import { type Arm, armHalfWidthM, armMiddle, armSample, Run } from '../run.ts';
import type { Face } from '../surface/face.ts';
import { crossingOf } from './crossings.ts';
import type { Roadside } from './roadside.ts';
import type { Row } from './rows.ts';

interface Place extends Point {
  y: number;
  /** Of the sidewalk; 0 on a verge. */
  widthM: number;
}

/** People keep to the outer part of a sidewalk, behind the lamps and signs. */
const ACROSS_SHARE = 0.6;
const NARROWEST_M = 0.6;
const VERGE = { outM: 0.55, hemmedInM: -0.15, widthM: 0.8 };
const TOLERANCE_M = 0.12;
/** One waits this far behind the edge of the carriageway, and an unpainted crossing lies this far before the lanes. */
const CROSSING = { behindM: 0.85, beforeLanesM: 1.1, widthM: 2.8 };
/** Nobody walks beside a road that is faster, unless it has a sidewalk. */
const FASTEST_VERGE_MPS = FAST_MPS + 3;
const BARRIERS = new Set(['guard-rail', 'barrier', 'tyre-wall']);

const isWalkable = ({ speedMps, profile }: { speedMps: number; profile: ResolvedProfile }) =>
  speedMps <= FASTEST_VERGE_MPS && !profile.kerbs && profile.trackside === 'none' && profile.scale === 1;

function placeAt(row: Row, roadside: RoadsideProfile, vergeM: number | undefined): Place | undefined {
  const walk = roadside.findIndex((strip) => strip.kind === 'sidewalk' && stripWidthM(strip) >= NARROWEST_M);
  const fromM = roadside.slice(0, Math.max(0, walk)).reduce((sum, strip) => sum + stripWidthM(strip), 0);
  const widthM = walk < 0 ? 0 : Math.min(stripWidthM(roadside[walk]), row.roomM - fromM);
  const isPaved = widthM >= NARROWEST_M;
  if (!isPaved && vergeM === undefined) return undefined;
  const outM = isPaved ? fromM + ACROSS_SHARE * widthM : (vergeM as number);
  const y = row.y + roadsideHeightAt(row.roadside, Math.max(0, outM));
  return { x: row.x + row.outX * outM, y, z: row.z + row.outZ * outM, widthM: isPaved ? widthM : 0 };
}

function linesBeside(face: Face, { along }: Roadside): Omit<WalkLine, 'id'>[] {
  const roads = face.reaches.map(({ run, fromM, toM }) => run.spanAt((fromM + toM) / 2).road);
  const hasVerge = face.level !== 'tunnel' && roads.some(isWalkable);
  return face.edges.flatMap((edge) => {
    const { rows, isIsland } = along(edge);
    if (isIsland) return [];
    let roadside = rows[0].roadside;
    const places = rows.map((row) => {
      // A dropped curb widens the sidewalk, and must not bend the walk.
      roadside = row.source?.roadside ?? roadside;
      const isHemmedIn = face.level === 'deck' || roadside.some(({ kind }) => BARRIERS.has(kind));
      return placeAt(row, roadside, hasVerge ? VERGE[isHemmedIn ? 'hemmedInM' : 'outM'] : undefined);
    });
    const isPaved = (a?: Place, b?: Place) => Boolean(a?.widthM && b?.widthM);
    const runs = [
      ...runsOf(places, isPaved),
      ...runsOf(places, (a, b) => a !== undefined && b !== undefined && !isPaved(a, b)),
    ] as Place[][];
    return runs.map((run) => {
      const widthM = Math.min(...run.map((place) => place.widthM));
      const points = simplify<Place>(run, TOLERANCE_M, (a, b, place) =>
        Math.max(distanceToSegment(a, b, place), Math.abs(place.y - lerp(a.y, b.y, nearestShare(a, b, place))) / 2),
      ).map(({ x, y, z }): Vec3 => [x, y, z]);
      return {
        kind: widthM > 0 ? 'sidewalk' : 'footway',
        widthM: toDecimals(widthM || VERGE.widthM, 2),
        points,
        slackM: 0.8,
        isOffGround: face.level !== 'ground',
      };
    });
  });
}

function crossingAt(arm: Arm, junction: string): Omit<WalkLine, 'id'>[] {
  const marked = crossingOf(arm);
  if (!marked && (!isWalkable(arm.road) || arm.road.isRing)) return [];
  const outM = marked ? (marked.fromM + marked.toM) / 2 : Math.max(0, arm.setbackM - CROSSING.beforeLanesM);
  const [middle, { y }] = [armMiddle(arm, outM), armSample(arm, outM)];
  const points = [-1, 1].map((side): Vec3 => {
    const { x, z } = shifted(middle, 0, side * (armHalfWidthM(arm, outM) + CROSSING.behindM));
    return [x, y, z];
  });
  return [
    {
      kind: 'crossing',
      widthM: CROSSING.widthM,
      points,
      slackM: 1,
      junction,
      road: arm.road.id,
      isMarked: marked !== undefined,
    },
  ];
}

export function walkLinesOf(name: string, unit: RoadUnit, faces: readonly Face[], roadside: Roadside): WalkLine[] {
  const junctions = unit instanceof Run ? [] : unit.junctions.filter(({ kind }) => kind === 'junction');
  const lines = [
    ...junctions.flatMap(({ id, arms }) => arms.flatMap((arm) => crossingAt(arm, id))),
    ...faces.flatMap((face) => linesBeside(face, roadside)),
  ];
  return lines.flatMap((line, i) => piecesOfLine({ id: `${name}:${i}`, ...line }));
}
