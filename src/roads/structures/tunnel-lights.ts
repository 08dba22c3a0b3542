import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { distance } from '../../core/geometry/vector.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import type { ShapePoint } from '../profile/roadside-profile.ts';
import { type Row, rowBetween } from '../roadside/rows.ts';
import { outFrom } from '../roadside/strips.ts';
import { sweepFacets } from '../roadside/sweeps.ts';

const EVERY_M = 6;
const LENGTH_M = 1.4;
/** A round trough under the ceiling, over the edge of the road: down its outer side, and up its inner one. */
const TROUGH: ShapePoint[] = [
  [-0.5, HEADROOM_M + 0.02],
  [-0.65, HEADROOM_M - 0.12],
  [-0.8, HEADROOM_M + 0.02],
];

/** A row of light fittings along one side of a tunnel. They give the ceiling a rhythm, and no light. */
export function addTunnelLights(mesh: MeshBuilder, rows: readonly Row[]): void {
  let nextM = EVERY_M / 2;
  for (let i = 1; i < rows.length; i++) {
    const lengthM = distance(rows[i - 1], rows[i]);
    for (; nextM < lengthM; nextM += EVERY_M) {
      // None fits where the wall bends sharply.
      if (lengthM < LENGTH_M) continue;
      const fromM = Math.min(nextM, lengthM - LENGTH_M);
      const ends = [fromM, fromM + LENGTH_M].map((atM) => rowBetween(rows[i - 1], rows[i], atM / lengthM));
      sweepFacets(
        mesh,
        ends.map((row) => TROUGH.map((point) => outFrom(row, point))),
        [1],
      );
    }
    nextM -= lengthM;
  }
}
