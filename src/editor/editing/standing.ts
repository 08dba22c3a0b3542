import { Box3, Matrix4, Ray, Vector3 } from 'three/webgpu';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { colliderSurface } from '../../runtime/ground/collider-surface.ts';
import { createSurfaceHit, type SurfaceRay } from '../../runtime/ground/surface.ts';
import { boxOfMesh } from '../../three/bounds.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import { partsByBuilding, trianglesOfBatch } from '../../world/built/things.ts';

const surfaceOf = weaklyMemoized((part: MeshPart) => colliderSurface(partsByBuilding(part)));

const modelBoxOf = weaklyMemoized((batch: PropBatch) =>
  trianglesOfBatch(batch).reduce((box, { positions }) => box.union(new Box3().setFromArray(positions)), new Box3()),
);

const standingIn = weaklyMemoized(({ parts, props }: BuiltWorld) => ({
  parts: parts.filter(({ owner }) => owner.kind === 'building' || owner.kind === 'object'),
  copies: props.flatMap((batch) =>
    batch.instances.flatMap(({ thing, ...own }) => (thing ? { ...own, thing, batch } : [])),
  ),
}));

/** The buildings, fences and objects that a ray meets, nearest first. A model counts as its box. */
export function standingAlong(built: BuiltWorld, given: SurfaceRay): MeshPart['owner'][] {
  const origin = new Vector3(given.x, given.y, given.z);
  const ray = new Ray(origin, new Vector3(given.directionX, given.directionY, given.directionZ));
  const [{ parts, copies }, hit, toModel] = [standingIn(built), createSurfaceHit(), new Matrix4()];
  const met = parts.flatMap((part) =>
    ray.intersectsBox(boxOfMesh(part)) && surfaceOf(part).cast(given, hit) && hit.owner
      ? { owner: hit.owner, awayM: origin.distanceTo(hit) }
      : [],
  );
  for (const { at, headingRad, scale, thing, batch } of copies) {
    toModel
      .makeRotationY(-headingRad)
      .scale(new Vector3().setScalar(scale))
      .setPosition(...at)
      .invert();
    const own = ray.clone().applyMatrix4(toModel);
    const awayM = (own.intersectBox(modelBoxOf(batch), new Vector3())?.distanceTo(own.origin) ?? Infinity) * scale;
    if (awayM < given.lengthM) met.push({ owner: thing, awayM });
  }
  return met.sort((a, b) => a.awayM - b.awayM).map(({ owner }) => owner);
}

/** From its door to the top of its roof. */
export function builtHeightM(built: BuiltWorld | undefined, id: string): number | undefined {
  const door = built?.buildings.find((building) => building.id === id)?.door;
  const parts = built?.parts.filter(({ buildings }) => buildings?.ids.includes(id)).flatMap(partsByBuilding) ?? [];
  const tops = parts
    .filter(({ owner }) => owner.id === id)
    .map(({ positions, indices }) => indices.reduce((y, index) => Math.max(y, positions[3 * index + 1]), -Infinity));
  return door && tops.length > 0 ? Math.max(...tops) - door[1] : undefined;
}
