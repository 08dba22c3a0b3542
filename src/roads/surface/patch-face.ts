import { flattened } from '../../core/collections/group-by.ts';
import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import { distance, type Point, rightOf, smoothstep } from '../../core/geometry/vector.ts';
import { blendRoadsides, type RoadsideProfile } from '../profile/roadside-profile.ts';
import { overlapM } from '../run.ts';
import { addEdges, cornerKey, type Face, type SurfacePoint } from './face.ts';
import { levelOfPatch } from './levels.ts';
import type { Mouth } from './outline.ts';
import type { BorderPoint, PatchSurface } from './patch-surface.ts';
import type { Patch } from './patches.ts';

/** The longest that one arm's roadside takes to blend into the next one's. */
const BLEND_M = 12;

/** The origin of a patch's paint space. */
export const paintOrigin = (patch: Patch): Point => patch.region[0][0];

export function patchFace(patch: Patch, surface: PatchSurface): Face {
  const mesh = new MeshBuilder();
  for (const { x, y, z } of surface.points) mesh.vertex(x, y, z);
  const { triangles } = surface;
  for (let i = 0; i < triangles.length; i += 3) mesh.triangle(triangles[i], triangles[i + 1], triangles[i + 2]);
  const origin = paintOrigin(patch);
  const roads = patch.reaches.map(({ run, fromM, toM }) => run.spanAt((fromM + toM) / 2).road);
  const face: Face = {
    part: {
      owner: { kind: patch.junctions.length > 0 ? 'junction' : 'road', id: patch.id },
      surface: 'road',
      material: roads.reduce((best, road) => (road.priority > best.priority ? road : best)).profile.material,
      solid: true,
      paint: {
        uvs: Float32Array.from(flattened(surface.points, ({ x, z }) => [x - origin.x, z - origin.z])),
        space: 'plan',
        markings: [],
      },
      ...mesh.finish(),
    },
    level: levelOfPatch(patch.reaches),
    reaches: patch.reaches,
    edges: [],
    patch,
  };
  const isOverRoad = patch.reaches.some((reach) =>
    reach.run.levels.overRoads.some((over) => overlapM(over, reach) > 0),
  );
  let first = 0;
  for (const loop of surface.border) {
    addEdges(face, edgesOf(face, loop, surface.points.slice(first, first + loop.length), isOverRoad));
    first += loop.length;
  }
  return face;
}

/** Cuts one loop of the border at its mouths. */
function edgesOf(face: Face, loop: BorderPoint[], points: SurfacePoint[], isOverRoad: boolean) {
  const at = (i: number) => (i + loop.length) % loop.length;
  const starts = [...loop.keys()].filter((i) => !loop[i].mouth && loop[at(i - 1)].mouth);
  if (starts.length === 0) {
    const roadside = nearestRoadside(face, points[0]);
    return [{ points: [...points, points[0]].map((point) => ({ ...point, roadside, isOverRoad })), mouthPoints: [] }];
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
    return { run, alongM, pose: run.path.at(alongM) };
  });
  const { run, alongM, pose } = places.reduce((a, b) => (distance(b.pose, point) < distance(a.pose, point) ? b : a));
  return run.roadsideAt(alongM, rightOf(pose, point) < 0 ? -1 : 1);
}
