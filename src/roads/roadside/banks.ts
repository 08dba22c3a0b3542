import type { MeshPart } from '../../world/built/mesh.ts';
import type { PartSet } from '../part-set.ts';
import { roadsideWidthM } from '../profile/roadside-profile.ts';
import type { Edge, SurfacePoint } from '../surface/face.ts';
import { capMouth } from './caps.ts';
import type { SweptEdge } from './rows.ts';
import { BANK_RUN_PER_FALL, isCutShort, type Row } from './rows.ts';
import { outFrom } from './strips.ts';
import { sweepCorners, sweepFacets } from './sweeps.ts';

/** Hides the hollow under a roadside that is cut short, or that nothing else meets. */
const SKIRT_M = 0.3;
const LAP_M = 0.12;
const LAP_SLOPE = 0.15;

/** A bank falls from the outer edge of the roadside to its depth below the road's edge, or until it meets another. */
function bankFoot(row: Row, top: SurfacePoint): SurfacePoint {
  const runM = row.bankRoomM - roadsideWidthM(row.roadside);
  if (runM <= 0 || row.bankDepthM === 0) return top;
  const share = runM / (row.bankDepthM * BANK_RUN_PER_FALL);
  const topM = top.y - row.y;
  return outFrom(row, [row.bankRoomM, topM - share * (topM + row.bankDepthM)]);
}

export function addBank(parts: PartSet, { rows, outer }: SweptEdge): void {
  sweepCorners(
    parts.mesh('ground', 'grass'),
    rows.map((row, i) => [outer[i], bankFoot(row, outer[i])]),
    true,
  );
}

export const litFromAbove = (part: MeshPart): MeshPart => ({
  ...part,
  normals: part.normals.map((_, i) => (i % 3 === 1 ? 1 : 0)),
});

/**
 * An upright face under the outer edge of the roadside: where that is cut short, or all along if `isBare`. Two roadsides
 * that cut each other short meet only to within a few centimetres, so each first laps under the other.
 */
export function addSkirt(parts: PartSet, { rows, outer }: SweptEdge, isBare: boolean): void {
  if (!isBare && !rows.some(isCutShort)) return;
  const skirt = rows.map((row, i) => {
    const isCut = isCutShort(row);
    const lapM = isCut ? Math.min(LAP_M, row.roomM / 2) : 0;
    const [x, y, z] = [outer[i].x + row.outX * lapM, outer[i].y - lapM * LAP_SLOPE, outer[i].z + row.outZ * lapM];
    return [outer[i], { x, y, z }, { x, y: y - (isBare || isCut ? SKIRT_M : 0), z }];
  });
  sweepFacets(parts.mesh('curb', 'concrete'), skirt);
}

/** Closes the road, its strips and its banks at the mouth where an edge ends: with earth, or with a wall at a structure. */
export function addEndWall(parts: PartSet, edge: Edge, along: (edge: Edge) => SweptEdge): void {
  const sideOf = ({ rows, ends, outer }: SweptEdge, i: number): SurfacePoint[] => [
    ...ends[i === 0 ? 0 : 1],
    bankFoot(rows[i], outer[i]),
  ];
  const [right, left] = [sideOf(along(edge), along(edge).rows.length - 1), sideOf(along(edge.across), 0)];
  const bottomY = Math.min(...[...right, ...left].map(({ y }) => y)) - SKIRT_M;
  const closed = (side: SurfacePoint[]) => [
    ...side,
    ...[side[side.length - 1], side[0]].map(({ x, z }) => ({ x, y: bottomY, z })),
  ];
  const mesh = edge.next ? parts.mesh('structure', 'concrete') : parts.mesh('ground', 'dirt');
  capMouth(mesh, edge, closed(right), closed(left));
}
