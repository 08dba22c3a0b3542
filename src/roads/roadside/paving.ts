import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { clamp, length2, lerp, wrapAngle } from '../../core/geometry/vector.ts';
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
  let curbM = 0;
  const slices = rows.map((row, i): Slice => {
    if (i === 0 || row.roadside !== rows[i - 1].roadside) {
      curbM = roadsideWidthM(row.roadside.filter(({ kind }) => kind === 'gutter' || kind.endsWith('curb')));
    }
    const inner = corners[i][0];
    const outer = corners[i][1];
    return { row, curbM, inner, outer, innerM: outOf(row, inner) - curbM, outerM: outOf(row, outer) - curbM };
  });
  const bends = slices.map(
    (slice, i) => i > 0 && ratioOver(slices[i - 1], slice, -Infinity, Infinity) > RATIO.straight,
  );
  const isBend = (i: number) => bends[i];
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

const outOf = (row: Row, corner: SurfacePoint) => length2(corner.x - row.x, corner.z - row.z);

/** The length between two slices of the line `borderM` from the curb, or of the side of the strip that is nearest to it. */
function paceM(a: Slice, b: Slice, borderM: number): number {
  const outM = clamp(borderM, Math.min(a.innerM, b.innerM), Math.max(a.outerM, b.outerM));
  const dx = b.row.x + b.row.outX * (b.curbM + outM) - a.row.x - a.row.outX * (a.curbM + outM);
  const dz = b.row.z + b.row.outZ * (b.curbM + outM) - a.row.z - a.row.outZ * (a.curbM + outM);
  return Math.sqrt(dx * dx + dz * dz + (b.row.y - a.row.y) ** 2);
}

function ratioOver(a: Slice, b: Slice, fromM: number, toM: number): number {
  const nearM = paceM(a, b, fromM);
  const farM = paceM(a, b, toM);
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
    if (i > 0) lengthM += Math.sqrt(paceM(piece[i - 1], slice, fromM) * paceM(piece[i - 1], slice, toM));
    return lengthM;
  });
  const scale = lengthM < LEAST_ROUNDED_M ? 1 : (SLAB_M * Math.round(lengthM / SLAB_M)) / lengthM;
  return piece.map((slice, i) => {
    const u = startU + scale * alongM[i];
    return [cornerOn(slice, u, fromM), cornerOn(slice, u, toM)];
  });
}

function cornerOn({ inner, outer, innerM, outerM }: Slice, u: number, borderM: number): Corner {
  const v = clamp(borderM, innerM, outerM);
  const t = (v - innerM) / (outerM - innerM);
  const { x, y, z } = v >= outerM ? outer : inner;
  return t > 0 && t < 1
    ? { x: lerp(x, outer.x, t), y: lerp(y, outer.y, t), z: lerp(z, outer.z, t), u, v }
    : { x, y, z, u, v };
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

const addCorner = (mesh: MeshBuilder, { x, y, z, u, v }: Corner) => mesh.vertex(x, y, z, u, v);

function addBand(mesh: MeshBuilder, piece: readonly Slice[], band: Corner[][]): void {
  let isJoined = false;
  for (let i = 1; i < band.length; i++) {
    const a = band[i - 1][0];
    const b = band[i - 1][1];
    const c = band[i][1];
    const d = band[i][0];
    if (a.v === b.v && c.v === d.v) isJoined = false;
    else if (isEven(a, b, c) && isEven(a, c, d)) {
      if (!isJoined) for (const corner of band[i - 1]) addCorner(mesh, corner);
      const far = addCorner(mesh, d);
      mesh.quad(far - 2, far - 1, addCorner(mesh, c), far);
      isJoined = true;
    } else {
      const first = mesh.vertexCount;
      for (const corner of [a, b, c, d]) addCorner(mesh, laidFlat(corner, a, piece[i - 1].row));
      mesh.quad(first, first + 1, first + 2, first + 3);
      isJoined = false;
    }
  }
}

/** As a cut stone: with the true size and the direction that the texture has at `start`. */
const laidFlat = (corner: Corner, start: Corner, row: Row): Corner => ({
  x: corner.x,
  y: corner.y,
  z: corner.z,
  u: start.u + aheadM(row, corner) - aheadM(row, start),
  v: start.v + (corner.x - start.x) * row.outX + (corner.z - start.z) * row.outZ,
});

/** Whether a triangle's texture keeps near its true size in every direction. */
function isEven(a: Corner, b: Corner, c: Corner): boolean {
  const area = (b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z);
  if (Math.abs(area) < 1e-9) return true;
  const ux = ((b.u - a.u) * (c.z - a.z) - (c.u - a.u) * (b.z - a.z)) / area;
  const uz = ((c.u - a.u) * (b.x - a.x) - (b.u - a.u) * (c.x - a.x)) / area;
  const vx = ((b.v - a.v) * (c.z - a.z) - (c.v - a.v) * (b.z - a.z)) / area;
  const vz = ((c.v - a.v) * (b.x - a.x) - (b.v - a.v) * (c.x - a.x)) / area;
  // The singular values of the mapping are the sum and the difference of these.
  const turning = length2(ux + vz, uz - vx) / 2;
  const mirroring = length2(ux - vz, uz + vx) / 2;
  return turning + mirroring < MAX_STRETCH && Math.abs(turning - mirroring) > 1 / MAX_STRETCH;
}
