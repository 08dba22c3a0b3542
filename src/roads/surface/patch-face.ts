import { listOf } from '../../core/collections/group-by.ts';
import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import { distance, type Point, rightOf, smoothstep } from '../../core/geometry/vector.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { overlapM } from '../plan/ranges.ts';
import { blendRoadsides, type RoadsideProfile } from '../profile/roadside-profile.ts';
import { addEdges, cornerKey, Face, type SurfacePoint } from './face.ts';
import { levelOfPatch } from './levels.ts';
import type { Mouth } from './outline.ts';
import type { BorderPoint, PatchMesh, PatchSurface } from './patch-surface.ts';
import type { Patch } from './patches.ts';

/** The longest that one arm's roadside takes to blend into the next one's. */
const BLEND_M = 12;

/** The origin of a patch's paint space. */
export const paintOrigin = (patch: Patch): Point => patch.region[0][0];

function partOf(patch: Patch, { points, triangles }: PatchMesh): MeshPart {
  const mesh = new MeshBuilder();
  mesh.reserve(points.length, triangles.length / 3);
  const origin = paintOrigin(patch);
  const uvs = new Float32Array(2 * points.length);
  for (const { x, y, z } of points) {
    const corner = mesh.vertex(x, y, z);
    uvs[2 * corner] = x - origin.x;
    uvs[2 * corner + 1] = z - origin.z;
  }
  for (let i = 0; i < triangles.length; i += 3) mesh.triangle(triangles[i], triangles[i + 1], triangles[i + 2]);
  const roads = patch.reaches.map(({ run, fromM, toM }) => run.spanAt((fromM + toM) / 2).road);
  return {
    owner: { kind: patch.junctions.length > 0 ? 'junction' : 'road', id: patch.id },
    surface: 'road',
    material: roads.reduce((best, road) => (road.priority > best.priority ? road : best)).profile.material,
    solid: true,
    paint: { uvs, space: 'plan', markings: [] },
    ...mesh.finish(),
  };
}

export function patchFace(patch: Patch, surface: PatchSurface): Face {
  const face = new Face(levelOfPatch(patch.reaches), patch.reaches, patch, () => partOf(patch, surface.mesh()));
  const isOverRoad = patch.reaches.some((reach) =>
    reach.run.levels.overRoads.some((over) => overlapM(over, reach) > 0),
  );
  let first = 0;
  const { loops, points } = surface.border();
  for (const loop of loops) {
    addEdges(face, edgesOf(face, loop, points.slice(first, first + loop.length), isOverRoad));
    first += loop.length;
  }
  return face;
}

/** Cuts one loop of the border at its mouths. */
function edgesOf(face: Face, loop: BorderPoint[], points: SurfacePoint[], isOverRoad: boolean) {
  const at = (i: number) => (i + loop.length) % loop.length;
  const starts = listOf(loop.length, (i) => i).filter((i) => !loop[i].mouth && loop[at(i - 1)].mouth);
  if (starts.length === 0) {
    const roadside = nearestRoadside(face, points[0]);
    return [
      { points: [...points, points[0]].map(({ x, y, z }) => ({ x, y, z, roadside, isOverRoad })), mouthPoints: [] },
    ];
  }
  return starts.map((start) => {
    const own = [points[start]];
    let i = start;
    for (; !loop[at(i)].mouth; i++) own.push(points[at(i + 1)]);
    const [from, to] = [loop[at(start - 1)].mouth, loop[at(i)].mouth] as Mouth[];
    const mouthPoints: SurfacePoint[] = [];
    for (i++; loop[at(i)].mouth === to; i++) mouthPoints.push(points[at(i)]);
    const sides = [from.isForward ? -1 : 1, to.isForward ? 1 : -1] as const;
    const roadsides = blended(own, from.run.roadsideAt(from.alongM, sides[0]), to.run.roadsideAt(to.alongM, sides[1]));
    const keys = [cornerKey(from.run, from.alongM, sides[0]), cornerKey(to.run, to.alongM, sides[1])];
    const swept = own.map(({ x, y, z }, k) => ({ x, y, z, roadside: roadsides[k], isOverRoad }));
    return { points: swept, keys, mouthPoints };
  });
}

function blended(points: readonly Point[], from: RoadsideProfile, to: RoadsideProfile): RoadsideProfile[] {
  const alongM = distancesAlong(points);
  const lengthM = alongM[points.length - 1];
  const blendM = Math.min(BLEND_M, 0.9 * lengthM);
  return alongM.map((atM) => blendRoadsides(from, to, smoothstep(0.5 + (atM - lengthM / 2) / blendM)));
}

function nearestRoadside({ reaches }: Face, point: Point): RoadsideProfile {
  const places = reaches.map(({ run, fromM, toM }) => {
    const alongM = run.path.nearest(point, fromM, toM);
    return { run, alongM, pose: run.poseAt(alongM, run.shiftAt(alongM)) };
  });
  const { run, alongM, pose } = places.reduce((a, b) => (distance(b.pose, point) < distance(a.pose, point) ? b : a));
  return run.roadsideAt(alongM, rightOf(pose, point) < 0 ? -1 : 1);
}
