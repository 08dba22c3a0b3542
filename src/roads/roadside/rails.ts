import { lastAtOrBefore } from '../../core/collections/bisect.ts';
import { listOf } from '../../core/collections/group-by.ts';
import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import { distance, lerp } from '../../core/geometry/vector.ts';
import type { PropInstance } from '../../world/built/mesh.ts';
import type { RoadsideKind, ShapePoint } from '../profile/roadside-profile.ts';
import type { Edge } from '../surface/face.ts';
import type { Feet, RailFoot, Row, SweptEdge } from './rows.ts';
import { outFrom, type SweptStrip } from './strips.ts';
import { sweepFacets } from './sweeps.ts';

/** The top of the beam that the `rail-post` model carries at scale 1. */
export const RAIL_HEIGHT_M = 0.75;
const NARROWEST_FOOTING_M = 0.3;
/** From the inner side of the footing to the back of the beam. */
const SETBACK_M = 0.2;
/** An end with nothing to join dives into the ground over this length. */
const TERMINAL_M = 4;
const SHORTEST_M = 2 * TERMINAL_M;
const POST_EVERY_M = 4;
const POST_BEHIND_M = 0.06;

/** Up the two waves that face the road and down the back, from the top of the beam. */
// biome-ignore format: points of a drawing
const BEAM: ShapePoint[] = [[0, -0.31], [-0.08, -0.24], [-0.01, -0.155], [-0.08, -0.07], [0, 0], [0, -0.31]];
const CRESTS = [1, 3];

/** The beam is as large as the rail is tall. */
const sizeOf = ({ heightM }: RailFoot) => heightM / RAIL_HEIGHT_M;

/** For each row of an edge, where its guard rail or its fence stands, if it has one. */
export function feetOf(
  rows: readonly Row[],
  strips: readonly SweptStrip[],
  kind: RoadsideKind,
  usualHeightM: number,
): Feet {
  const own = strips.filter(({ strip }) => strip.kind === kind);
  if (own.length === 0) return [];
  return rows.map(({ outX, outZ }, i) => {
    for (const { looks, corners } of own) {
      if (looks[i].surface === 'road') continue;
      const heightM = looks[i].heightM ?? usualHeightM;
      // That of a model track has a footing to scale.
      const scale = Math.min(1, heightM / RAIL_HEIGHT_M);
      if (distance(corners[i][0], corners[i][1]) < NARROWEST_FOOTING_M * scale ** 2) continue;
      return { outX, outZ, heightM, ...outFrom({ outX, outZ, ...corners[i][0] }, [SETBACK_M * scale, 0]) };
    }
    return undefined;
  });
}

/** The unbroken lines among some feet, each with the rows at which it begins and ends. */
export function linesOf(feet: Feet): { line: RailFoot[]; first: number; last: number }[] {
  const lines = [];
  for (let first = 0, last = 0; first < feet.length; first = ++last) {
    if (!feet[first]) continue;
    while (feet[last + 1]) last++;
    lines.push({ line: feet.slice(first, last + 1) as RailFoot[], first, last });
  }
  return lines;
}

/** Sweeps the beams along an edge, and returns their posts. `meshOf` is called only if there are any. */
export function addRails(meshOf: () => MeshBuilder, edge: Edge, along: (edge: Edge) => SweptEdge): PropInstance[] {
  const feet = along(edge).railFeet;
  const goesOn = (other: Edge | undefined, row: number) =>
    other !== undefined && (other.face.level !== 'ground' || along(other).railFeet.at(row) !== undefined);
  const posts: PropInstance[] = [];
  for (const { line, first, last } of linesOf(feet)) {
    const joins = [first === 0 && goesOn(edge.previous, -1), last === feet.length - 1 && goesOn(edge.next, 0)];
    const alongM = distancesAlong(line);
    const lengthM = alongM[line.length - 1];
    if (lengthM === 0 || (lengthM < SHORTEST_M && !joins.includes(true))) continue;
    const terminalM = Math.min(TERMINAL_M, lengthM);
    const [fromM, toM] = [joins[0] ? 0 : terminalM, joins[1] ? lengthM : lengthM - terminalM];
    const stationsM = [...new Set([...alongM, fromM, toM])].sort((a, b) => a - b);
    const tops = stationsM.map((atM) => {
      const foot = footAt(line, alongM, atM);
      const sunk = Math.max(0, fromM - atM, atM - toM) / terminalM;
      return { ...foot, y: foot.y + foot.heightM * (1 - sunk) };
    });
    sweepFacets(
      meshOf(),
      tops.map((top) => BEAM.map(([outM, upM]) => outFrom(top, [outM * sizeOf(top), upM * sizeOf(top)]))),
      CRESTS,
    );
    const count = Math.round((toM - fromM) / POST_EVERY_M);
    const placesM = listOf(count, (i) => lerp(fromM, toM, (i + 0.5) / count));
    for (const post of postsAlong(line, alongM, placesM, RAIL_HEIGHT_M)) posts.push(post);
  }
  return posts;
}

function footAt(line: readonly RailFoot[], alongM: readonly number[], atM: number): RailFoot {
  const i = 1 + lastAtOrBefore(alongM, atM, 0, alongM.length - 2);
  const [a, b] = [line[i - 1], line[i]];
  const t = (atM - alongM[i - 1]) / (alongM[i] - alongM[i - 1] || 1);
  const mix = (key: keyof RailFoot) => lerp(a[key], b[key], t);
  return { x: mix('x'), y: mix('y'), z: mix('z'), outX: mix('outX'), outZ: mix('outZ'), heightM: mix('heightM') };
}

/** Posts at some distances along a line, scaled from a model that carries `modelHeightM`. */
export function postsAlong(
  line: readonly RailFoot[],
  alongM: readonly number[],
  placesM: readonly number[],
  modelHeightM: number,
): PropInstance[] {
  return placesM.map((atM) => {
    const foot = footAt(line, alongM, atM);
    const scale = foot.heightM / modelHeightM;
    const { x, y, z } = outFrom(foot, [POST_BEHIND_M * scale, 0]);
    return { at: [x, y, z], headingRad: Math.atan2(-foot.outX, foot.outZ), scale };
  });
}
