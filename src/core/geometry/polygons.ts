import { Clipper, ClipType, EndType, FillRule, JoinType, type Path64, type Paths64, type Point64 } from 'clipper2-ts';
import type { Point } from './vector.ts';

/** A closed line; the last corner joins the first. */
export type Loop = Point[];

/** An area: what its loops wind round. Results have outlines counter-clockwise seen from above, and holes clockwise. */
export type Region = Loop[];

/** Corners of results lie on a grid of this many steps a metre. A power of two keeps them exact. */
const STEPS_PER_M = 8192;
const ARC_TOLERANCE_M = 0.01;
const MITRE_LIMIT = 3;

/** Where a corner that survives an operation ends up. */
export const snapped = ({ x, z }: Point): Point => ({
  x: Math.round(x * STEPS_PER_M) / STEPS_PER_M,
  z: Math.round(z * STEPS_PER_M) / STEPS_PER_M,
});

/** Positive for a loop that runs counter-clockwise seen from above. */
export function signedArea(loop: readonly Point[]): number {
  let twice = 0;
  for (let i = 2; i < loop.length; i++) {
    const a = loop[0];
    const b = loop[i - 1];
    const c = loop[i];
    twice += (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
  }
  return twice / 2;
}

export const areaOf = (region: Region) => region.reduce((sum, loop) => sum + signedArea(loop), 0);

export const counterClockwise = <P extends Point>(loop: P[]): P[] => (signedArea(loop) < 0 ? loop.toReversed() : loop);

/** How many times the loop runs counter-clockwise round the point. */
export function windingRound(loop: readonly Point[], { x, z }: Point): number {
  let winding = 0;
  for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
    const a = loop[j];
    const b = loop[i];
    if (a.z > z === b.z > z) continue;
    if (a.x + ((z - a.z) / (b.z - a.z)) * (b.x - a.x) > x) winding += b.z < a.z ? 1 : -1;
  }
  return winding;
}

export const contains = (region: Region, point: Point) =>
  region.reduce((winding, loop) => winding + windingRound(loop, point), 0) !== 0;

export const union = (region: Region) => combine(ClipType.Union, region, []);
export const difference = (region: Region, cut: Region) => combine(ClipType.Difference, region, cut);
export const intersection = (region: Region, other: Region) => combine(ClipType.Intersection, region, other);

/** The region grown by `byM`, or shrunk where that is negative. */
export function offset(region: Region, byM: number, corners: 'round' | 'sharp' = 'round'): Region {
  return inflate(region, byM, corners === 'round' ? JoinType.Round : JoinType.Miter, EndType.Polygon);
}

/** The region within `halfWidthM` of the open lines. */
export function stroke(lines: Point[][], halfWidthM: number, ends: 'round' | 'flat' = 'round'): Region {
  return inflate(lines, halfWidthM, JoinType.Round, ends === 'round' ? EndType.Round : EndType.Butt);
}

function inflate(lines: Point[][], byM: number, join: JoinType, end: EndType): Region {
  const origin = originOf(lines);
  const tolerance = ARC_TOLERANCE_M * STEPS_PER_M;
  const grown = Clipper.inflatePaths(toGrid(lines, origin), byM * STEPS_PER_M, join, end, MITRE_LIMIT, tolerance);
  return fromGrid(grown, origin);
}

function combine(operation: ClipType, subject: Region, clip: Region): Region {
  const origin = originOf(subject);
  const [subjects, clips] = [subject, clip].map((region) =>
    toGrid(region, origin)
      .map(withoutLevelSpikes)
      .filter((loop) => loop.length > 2),
  );
  return fromGrid(Clipper.booleanOp(operation, subjects, clips, FillRule.NonZero), origin);
}

/** Clipper can run for ever on an east-west edge that doubles back. In a loop with one, such runs keep only their ends. */
function withoutLevelSpikes(loop: Path64): Path64 {
  const before = (i: number) => loop[i > 0 ? i - 1 : loop.length - 1];
  const after = (i: number) => loop[i + 1 < loop.length ? i + 1 : 0];
  const isInRun = ({ y }: Point64, i: number) => before(i).y === y && after(i).y === y;
  const isSpike = (corner: Point64, i: number) =>
    isInRun(corner, i) && (corner.x - before(i).x) * (after(i).x - corner.x) <= 0;
  return loop.some(isSpike) ? loop.filter((corner, i) => !isInRun(corner, i)) : loop;
}

/** An origin near the region. Small integers keep Clipper off its slow exact path. */
function originOf(region: Region): Point {
  const first = region.find((loop) => loop.length > 0)?.[0];
  return { x: Math.round(first?.x ?? 0), z: Math.round(first?.z ?? 0) };
}

/** Converts to Clipper's integers, without empty loops, on which it throws. */
const toGrid = (region: Region, origin: Point): Paths64 =>
  region
    .filter((loop) => loop.length > 0)
    .map((loop) =>
      loop.map(({ x, z }) => ({
        x: Math.round(x * STEPS_PER_M) - origin.x * STEPS_PER_M,
        y: origin.z * STEPS_PER_M - Math.round(z * STEPS_PER_M),
      })),
    );

const fromGrid = (paths: Paths64, origin: Point): Region =>
  paths.map((path) => path.map(({ x, y }) => ({ x: origin.x + x / STEPS_PER_M, z: origin.z - y / STEPS_PER_M })));
