import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { distance } from '../../core/geometry/vector.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import type { ShapePoint } from '../profile/roadside-profile.ts';
import type { SweptEdge } from '../roadside/rows.ts';
import { outFrom } from '../roadside/strips.ts';
import type { Edge, SurfacePoint } from '../surface/face.ts';

/** A cross-section of a deck's or a tunnel's side, for a roadside that reaches `outM` out and ends `upM` up. */
export type SideShape = (outM: number, upM: number) => ShapePoint[];

export const sideCorners = ({ rows, outer }: SweptEdge, shape: SideShape): SurfacePoint[][] =>
  rows.map((row, i) => shape(distance(row, outer[i]), outer[i].y - row.y).map((point) => outFrom(row, point)));

export const lifted = ({ x, y, z }: SurfacePoint, byM: number): SurfacePoint => ({ x, y: y + byM, z });

/** A copy of a carriageway, `upM` above it. */
export function copySurface(mesh: MeshBuilder, { positions, indices }: Mesh, upM: number, facing: 'up' | 'down'): void {
  const first = mesh.vertexCount;
  for (let i = 0; i < positions.length; i += 3) mesh.vertex(positions[i], positions[i + 1] + upM, positions[i + 2]);
  const [second, third] = facing === 'up' ? [1, 2] : [2, 1];
  for (let i = 0; i < indices.length; i += 3) {
    mesh.triangle(first + indices[i], first + indices[i + second], first + indices[i + third]);
  }
}

export const leavesLevel = (edge: Edge) => edge.next?.face.level !== edge.face.level;
