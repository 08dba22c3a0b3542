import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { clamp, distance, length2, lerp, wrapAngle } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import { roadsideWidthM } from '../profile/roadside-profile.ts';
import type { SurfacePoint } from '../surface/face.ts';
import type { Row } from './rows.ts';
import type { Corners } from './sweeps.ts';

/*
 * Texture coordinates of sidewalks: u runs along the street, and v away from the curb. Round a corner the far side is
 * much shorter than the near one, so there the strip is split into bands that each advance at their own pace.
 */

export type CornerUvs = NonNullable<World['cornerUvs']>;

/** The built-in paving's slab. Bands and lengths are whole numbers of slabs, so that seams fall on its joints. */
const SLAB_M = 0.6;
/** Shorter lengths would stretch too much if they were rounded to slabs. */
const LEAST_ROUNDED_M = 4 * SLAB_M;
/** How many times longer than the other one side may be: of a strip that counts as straight, and of a band. */
const RATIO = { straight: 1.25, band: 1.5 };
/** A cell whose texture would stretch or shrink more than this is laid flat instead. */
const MAX_STRETCH = 1.45;
const MIRROR_RAD = Math.PI / 3;

/** A cross-section of the strip. Distances count from the back of the curb. */
interface Slice {
  row: Row;
  curbM: number;
  inner: SurfacePoint;
  outer: SurfacePoint;
  innerM: number;
  outerM: number;
}

interface Corner extends SurfacePoint {
  u: number;
  v: number;
}

/** Sweeps a strip of two corners a row. */
export function sweepPaving(mesh: MeshBuilder, rows: readonly Row[], corners: Corners, style: CornerUvs): void {
  const slices = rows.map((row, i): Slice => {
    const curbM = roadsideWidthM(row.roadside.filter(({ kind }) => kind === 'gutter' || kind.endsWith('curb')));
    const [inner, outer] = corners[i];
    return { row, curbM, inner, outer, innerM: distance(row, inner) - curbM, outerM: distance(row, outer) - curbM };
  });
  const isBend = (i: number) => ratioOver(slices[i - 1], slices[i], -Infinity, Infinity) > RATIO.straight;
  let startU = 0;
  for (let first = 0, last = 1; last < slices.length; last++) {
    if (last + 1 < slices.length && isBend(last) === isBend(last + 1)) continue;
    const piece = slices.slice(first, last + 1);
    const bordersM = isBend(last) && style === 'polar' ? bandBorders(piece) : [-Infinity, Infinity];
    let lengthM = 0;
    for (let i = 1; i < bordersM.length; i++) {
      const band = polarBand(piece, bordersM[i - 1], bordersM[i], startU);
      lengthM = Math.max(lengthM, band[band.length - 1][0].u - startU);
      if (isBend(last) && style === 'mirrored') addMirrored(mesh, piece, band);
      else addBand(mesh, piece, band);
    }
    startU += SLAB_M * Math.round(lengthM / SLAB_M);
    first = last;
  }
}

/** The length of the line `outM` from the curb between two slices. */
function paceM(a: Slice, b: Slice, outM: number): number {
  const [fromM, toM] = [a.curbM + outM, b.curbM + outM];
  const dx = b.row.x + b.row.outX * toM - a.row.x - a.row.outX * fromM;
  const dz = b.row.z + b.row.outZ * toM - a.row.z - a.row.outZ * fromM;
  return length2(length2(dx, dz), b.row.y - a.row.y);
}

/** The lengths of the two sides of a band between two slices. */
const sidesM = (a: Slice, b: Slice, fromM: number, toM: number) =>
  [fromM, toM].map((outM) => paceM(a, b, clamp(outM, Math.min(a.innerM, b.innerM), Math.max(a.outerM, b.outerM))));

function ratioOver(a: Slice, b: Slice, fromM: number, toM: number): number {
  const [nearM, farM] = sidesM(a, b, fromM, toM);
  return (Math.max(nearM, farM) + 1e-9) / (Math.min(nearM, farM) + 1e-9);
}

/** As few bands as keep the pace even. */
function bandBorders(piece: readonly Slice[]): number[] {
  const widestM = Math.max(...piece.map((slice) => slice.outerM));
  const bordersM = [-Infinity];
  for (let atM = SLAB_M; atM < widestM - 0.1; atM += SLAB_M) {
    const fromM = bordersM[bordersM.length - 1];
    if (piece.some((b, i) => i > 0 && ratioOver(piece[i - 1], b, fromM, atM + SLAB_M) > RATIO.band)) bordersM.push(atM);
  }
  return [...bordersM, Infinity];
}

function polarBand(piece: readonly Slice[], fromM: number, toM: number, startU: number): Corner[][] {
  let lengthM = 0;
  const alongM = piece.map((slice, i) => {
    const [nearM, farM] = i > 0 ? sidesM(piece[i - 1], slice, fromM, toM) : [0, 0];
    lengthM += Math.sqrt(nearM * farM);
    return lengthM;
  });
  const scale = lengthM < LEAST_ROUNDED_M ? 1 : (SLAB_M * Math.round(lengthM / SLAB_M)) / lengthM;
  return piece.map(({ inner, outer, innerM, outerM }, i) =>
    [fromM, toM].map((borderM): Corner => {
      const [u, v] = [startU + scale * alongM[i], clamp(borderM, innerM, outerM)];
      const t = (v - innerM) / (outerM - innerM);
      const { x, y, z } = v >= outerM ? outer : inner;
      return t > 0 && t < 1
        ? { x: lerp(x, outer.x, t), y: lerp(y, outer.y, t), z: lerp(z, outer.z, t), u, v }
        : { x, y, z, u, v };
    }),
  );
}

/** Each half of a corner carries the straight's texture on, skewed to follow the curb, until the two meet. */
function addMirrored(mesh: MeshBuilder, piece: readonly Slice[], band: Corner[][]): void {
  const headingRad = (i: number) => Math.atan2(piece[i].row.outX, -piece[i].row.outZ);
  let turnedRad = 0;
  const turnsRad = piece.map(
    (_, i) => (turnedRad += i > 0 ? Math.abs(wrapAngle(headingRad(i) - headingRad(i - 1))) : 0),
  );
  const halves = 2 * Math.ceil(turnedRad / MIRROR_RAD + 1e-9);
  const rowAt = (half: number) => {
    const missRad = (i: number) => Math.abs(turnsRad[i] - (turnedRad * half) / halves);
    const nearest = [...piece.keys()].reduce((best, i) => (missRad(i) < missRad(best) ? i : best));
    return half === halves ? piece.length - 1 : nearest;
  };
  for (let half = 0; half < halves; half++) {
    const [first, last] = [rowAt(half), rowAt(half + 1)];
    const [{ row }, way] = half % 2 === 0 ? [piece[first], 1] : [piece[last], -1];
    const own = band
      .slice(first, last + 1)
      .map((pair) => pair.map((corner) => ({ ...corner, u: band[0][0].u + way * aheadM(row, corner) })));
    addBand(mesh, piece.slice(first, last + 1), own);
  }
}

const aheadM = (row: Row, { x, z }: SurfacePoint) => (x - row.x) * row.outZ - (z - row.z) * row.outX;

function addBand(mesh: MeshBuilder, piece: readonly Slice[], band: Corner[][]): void {
  const add = (corners: Corner[]) => corners.map(({ x, y, z, u, v }) => mesh.vertex(x, y, z, u, v));
  let behind: number[] | undefined;
  for (let i = 1; i < band.length; i++) {
    const [[a, b], [d, c]] = [band[i - 1], band[i]];
    if (a.v === b.v && c.v === d.v) behind = undefined;
    else if (isEven(a, b, c) && isEven(a, c, d)) {
      const [near, far] = [behind ?? add(band[i - 1]), add(band[i])];
      mesh.quad(near[0], near[1], far[1], far[0]);
      behind = far;
    } else {
      const [p, q, r, s] = add([a, b, c, d].map((corner) => laidFlat(corner, a, piece[i - 1].row)));
      mesh.quad(p, q, r, s);
      behind = undefined;
    }
  }
}

/** As a cut stone: with the true size and the direction that the texture has at `start`. */
const laidFlat = (corner: Corner, start: Corner, row: Row): Corner => ({
  ...corner,
  u: start.u + aheadM(row, corner) - aheadM(row, start),
  v: start.v + (corner.x - start.x) * row.outX + (corner.z - start.z) * row.outZ,
});

/** Whether a triangle's texture keeps near its true size in every direction. */
function isEven(a: Corner, b: Corner, c: Corner): boolean {
  const [x1, z1, x2, z2] = [b.x - a.x, b.z - a.z, c.x - a.x, c.z - a.z];
  const area = x1 * z2 - x2 * z1;
  if (Math.abs(area) < 1e-9) return true;
  const [u1, v1, u2, v2] = [b.u - a.u, b.v - a.v, c.u - a.u, c.v - a.v];
  const [ux, uz] = [(u1 * z2 - u2 * z1) / area, (u2 * x1 - u1 * x2) / area];
  const [vx, vz] = [(v1 * z2 - v2 * z1) / area, (v2 * x1 - v1 * x2) / area];
  // The singular values of the mapping are the sum and the difference of these.
  const [turning, mirroring] = [length2(ux + vz, uz - vx) / 2, length2(ux - vz, uz + vx) / 2];
  return turning + mirroring < MAX_STRETCH && Math.abs(turning - mirroring) > 1 / MAX_STRETCH;
}
