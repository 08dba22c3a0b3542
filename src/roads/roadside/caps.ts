import { fill } from '../../core/geometry/fill.ts';
import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { counterClockwise } from '../../core/geometry/polygons.ts';
import { bearing, type Pose, rightOf, shifted } from '../../core/geometry/vector.ts';
import type { Edge, SurfacePoint } from '../surface/face.ts';

const UNDER_ROAD = { belowM: 0.12, undercutM: 0.1 };

/** Closes an upright cross-section with a face that looks the way `facing` does. The loop may run either way round. */
export function capSection(mesh: MeshBuilder, loop: readonly SurfacePoint[], facing: Pose): void {
  // As somebody sees it who stands in front: x to their right, z down.
  const seen = counterClockwise(loop.map((point) => ({ x: -rightOf(facing, point), z: -point.y, point })));
  const { points, triangles } = fill([seen]);
  const vertices = points.map(({ x: u, z: v }, i) => {
    const { x, z } = seen[i]?.point ?? shifted(facing, 0, -u);
    return mesh.vertex(x, -v, z, u, v);
  });
  for (let i = 0; i < triangles.length; i += 3) {
    mesh.triangle(vertices[triangles[i]], vertices[triangles[i + 1]], vertices[triangles[i + 2]]);
  }
}

/** The right corner of the mouth where an edge ends, facing out of its face. */
export function mouthPose({ points, across }: Edge): Pose {
  const { x, z } = points[points.length - 1];
  return { x, z, headingRad: bearing(across.points[0], { x, z }) - Math.PI / 2 };
}

/** A point moved the way that a mouth faces. */
export function outOfMouth(point: SurfacePoint, { headingRad }: Pose, byM: number): SurfacePoint {
  const { x, z } = shifted({ x: point.x, z: point.z, headingRad }, byM, 0);
  return { x, y: point.y, z };
}

/**
 * Closes the mouth where an edge ends. Each side runs from the road's edge outward, down, and back to below that edge.
 * They are closed apart from the middle, since they lean a little out of its plane, and must not take it along.
 */
export function capMouth(mesh: MeshBuilder, edge: Edge, right: SurfacePoint[], left: SurfacePoint[]): void {
  const pose = mouthPose(edge);
  const top = [right[0], ...edge.mouthPoints, left[0]];
  const feet = [left[left.length - 1], right[right.length - 1]];
  for (const side of [right, left]) capSection(mesh, side, pose);
  if (edge.next) capUnderRoad(mesh, top, feet, pose);
  else capSection(mesh, [...top, ...feet], pose);
}

/**
 * Where the road goes on, lanes meet right over the mouth. A ray cast down there would meet a plumb face edge on, and
 * report any height, so this one is undercut and stays clear of the surface.
 */
function capUnderRoad(mesh: MeshBuilder, top: SurfacePoint[], feet: SurfacePoint[], pose: Pose): void {
  const lowered = top.map(({ x, y, z }) => ({ x, y: y - UNDER_ROAD.belowM, z }));
  const undercut = feet.map((foot) => outOfMouth(foot, pose, -UNDER_ROAD.undercutM));
  capSection(mesh, [...lowered, ...undercut], pose);
  for (const [i, corner] of [lowered[lowered.length - 1], lowered[0]].entries()) {
    const headingRad = pose.headingRad + (i === 0 ? Math.PI : -Math.PI) / 2;
    capSection(mesh, [corner, feet[i], undercut[i]], { ...corner, headingRad });
  }
}
