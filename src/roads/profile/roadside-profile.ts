import { lerp } from '../../core/geometry/vector.ts';
import type { Surface } from '../../world/built/mesh.ts';
import type { Strip } from '../../world/document/schema/profile.ts';
import { ROADSIDE_KINDS } from '../../world/document/strip-kinds.ts';
import { type Pairing, pairUp } from './pair-up.ts';

export type RoadsideKind = (typeof ROADSIDE_KINDS)[number];

/** Metres outward and up. */
export type ShapePoint = readonly [outM: number, upM: number];

/** One strip beside the carriageway. */
export interface RoadsideStrip {
  kind: RoadsideKind;
  surface: Surface;
  material: string;
  /** From where the strip before it ends. */
  points: readonly ShapePoint[];
  /** As the profile gives it, for what stands on the strip. */
  heightM?: number;
}

/** All that stands beside one edge of a carriageway, from the edge outward. */
export type RoadsideProfile = readonly RoadsideStrip[];

interface Pattern {
  surface: Surface;
  material: string;
  widthM: number;
  heightM: number;
  /** As shares of the width and the height. */
  shape: ShapePoint[];
}

/** Less of a blend than this would only make slivers. */
const LEAST_BLEND = 0.002;

const LEVEL: ShapePoint[] = [[1, 0]];

// biome-ignore format: a table
const PATTERNS: Record<RoadsideKind, Pattern> = {
  gutter: { surface: 'curb', material: 'concrete', widthM: 0.35, heightM: 0, shape: LEVEL },
  curb: { surface: 'curb', material: 'concrete', widthM: 0.2, heightM: 0.14, shape: [[0.15, 1], [1, 1]] },
  'rolled-curb': { surface: 'curb', material: 'concrete', widthM: 0.42, heightM: 0.11, shape: [[0.3, 0.25], [0.65, 0.9], [1, 1]] },
  verge: { surface: 'ground', material: 'grass', widthM: 1.6, heightM: 0, shape: LEVEL },
  sidewalk: { surface: 'sidewalk', material: 'paving', widthM: 1.7, heightM: 0, shape: LEVEL },
  'guard-rail': { surface: 'ground', material: 'gravel', widthM: 0.7, heightM: 0, shape: LEVEL },
  'run-off': { surface: 'ground', material: 'gravel', widthM: 10, heightM: 0, shape: LEVEL },
  'tyre-wall': { surface: 'structure', material: 'tyres', widthM: 1.2, heightM: 1, shape: [[0.02, 1], [0.98, 1], [1, 0]] },
  barrier: { surface: 'structure', material: 'concrete', widthM: 0.6, heightM: 1, shape: [[0.25, 0.3], [0.35, 1], [0.85, 1], [1, 0]] },
  fence: { surface: 'ground', material: 'grass', widthM: 0.5, heightM: 0, shape: LEVEL },
  ditch: { surface: 'ground', material: 'grass', widthM: 1.8, heightM: 0.4, shape: [[0.4, -1], [0.6, -1], [1, 0]] },
  bank: { surface: 'ground', material: 'grass', widthM: 2, heightM: -1, shape: [[1, 1]] },
  shape: { surface: 'structure', material: 'concrete', widthM: 1, heightM: 0, shape: LEVEL },
};

export function roadsideStrip(strip: Strip & { kind: RoadsideKind }): RoadsideStrip {
  const { surface, material, widthM, heightM, shape } = PATTERNS[strip.kind];
  const sized = shape.map(([out, up]): ShapePoint => [out * (strip.widthM ?? widthM), up * (strip.heightM ?? heightM)]);
  return {
    kind: strip.kind,
    surface,
    material: strip.material ?? material,
    points: strip.points ?? sized,
    heightM: strip.heightM,
  };
}

export const stripWidthM = (strip: RoadsideStrip) => strip.points[strip.points.length - 1][0];

export function roadsideWidthM(roadside: RoadsideProfile): number {
  let widthM = 0;
  for (let i = 0; i < roadside.length; i++) widthM += stripWidthM(roadside[i]);
  return widthM;
}

/** How far above the road's edge a roadside lies, `outM` from it. Beyond its width it stays level. */
export function roadsideHeightAt(roadside: RoadsideProfile, outM: number): number {
  let last: ShapePoint = [0, 0];
  for (const { points } of roadside) {
    const [startM, startY] = last;
    for (const [out, up] of points) {
      const next: ShapePoint = [startM + out, startY + up];
      if (next[0] > outM) return lerp(last[1], next[1], (outM - last[0]) / (next[0] - last[0]));
      last = next;
    }
  }
  return last[1];
}

/** Strips with the same key blend into each other, corner by corner. */
const stripKey = ({ kind, material }: RoadsideStrip) =>
  kind === 'rolled-curb' ? 'curb' : kind === 'run-off' ? `${kind} ${material}` : kind;

/** Of several kinds of run-off, the hard ones lie nearer to the road, and grass outermost. */
const RUN_OFF_ORDER = ['concrete', 'asphalt', 'gravel'];

function rankOf({ kind, material }: RoadsideStrip): number {
  const place = RUN_OFF_ORDER.includes(material) ? RUN_OFF_ORDER.indexOf(material) : material === 'grass' ? 9 : 5;
  return ROADSIDE_KINDS.indexOf(kind) + (kind === 'run-off' ? place / 10 : 0);
}

/** A roadside with a strip in the place of its like, or else in its usual place. One of no width takes its like away. */
export function withStrip(roadside: RoadsideProfile, given: Strip & { kind: RoadsideKind }): RoadsideProfile {
  const strip = roadsideStrip(given);
  const isLike = (other: RoadsideStrip) => stripKey(other) === stripKey(strip);
  const goes = (other: RoadsideStrip) => isLike(other) || (other.kind === given.kind && given.material === undefined);
  if (given.widthM === 0) return roadside.filter((other) => !goes(other));
  const like = roadside.findIndex(isLike);
  if (like >= 0) return roadside.with(like, strip);
  return roadside.toSpliced(roadside.findLastIndex((other) => rankOf(other) <= rankOf(strip)) + 1, 0, strip);
}

export const usualRoadsideWidthM = (kind: string) => PATTERNS[kind as RoadsideKind]?.widthM ?? 0;

/** `either` is the one with more corners. */
export function pairRoadsides(a: RoadsideProfile, b: RoadsideProfile): Pairing<RoadsideStrip>[] {
  const areAlike = a.length === b.length && a.every((strip, i) => stripKey(strip) === stripKey(b[i]));
  const pairs = areAlike ? a.map((from, i) => ({ from, to: b[i], either: b[i] })) : pairUp(a, b, stripKey, rankOf);
  for (const pair of pairs)
    if (pair.from && pair.from.points.length > pair.either.points.length) pair.either = pair.from;
  return pairs;
}

/** A strip with too few corners repeats its last, and one that is missing has no size. */
export const cornerOf = (strip: RoadsideStrip | undefined, i: number): ShapePoint =>
  strip ? strip.points[Math.min(i, strip.points.length - 1)] : [0, 0];

/**
 * The roadside a share `t` of the way from `a` to `b`. A strip that only one has grows from nothing; one that both have
 * changes its material half way.
 */
export function blendRoadsides(a: RoadsideProfile, b: RoadsideProfile, t: number): RoadsideProfile {
  if (a === b || t < LEAST_BLEND) return a;
  if (t > 1 - LEAST_BLEND) return b;
  // Many corners join two sides of one shape, and need no copy for each of their points.
  if (haveOneShape(a, b)) return t < 0.5 ? a : b;
  return pairRoadsides(a, b).map(({ from, to, either }) => ({
    ...((t < 0.5 ? from : to) ?? either),
    points: either.points.map((_, i): ShapePoint => {
      const [start, end] = [cornerOf(from, i), cornerOf(to, i)];
      return [lerp(start[0], end[0], t), lerp(start[1], end[1], t)];
    }),
  }));
}

const haveOneShape = (a: RoadsideProfile, b: RoadsideProfile) =>
  a.length === b.length &&
  a.every(
    ({ kind, points }, i) =>
      stripKey(a[i]) === stripKey(b[i]) &&
      kind === b[i].kind &&
      points.length === b[i].points.length &&
      points.every((point, k) => point[0] === b[i].points[k][0] && point[1] === b[i].points[k][1]),
  );
