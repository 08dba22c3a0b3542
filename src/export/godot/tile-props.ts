// The props of one tile as nodes: for each model its MultiMeshes and its colliders, which `props.gd` can swap for a scene.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { length2, type Point, planOf } from '../../core/geometry/vector.ts';
import { solidPropsOf } from '../../runtime/collisions/solids.ts';
import { modelTriangles } from '../../world/built/glb-scene.ts';
import type { PropBatch, PropInstance, PropMesh, PropThing } from '../../world/built/mesh.ts';
import { surfaceOfThing, THING_MATERIAL } from '../../world/built/things.ts';
import type { TileContents } from '../gltf/deal-tiles.ts';
import { stemOf } from '../gltf/pictures.ts';
import { bodiesOfBoxes, bodyOf } from './colliders.ts';
import { bufferOf, ORIGIN, transformOf } from './placing.ts';
import { type Link, type Properties, Resource } from './resource-file.ts';
import type { SceneNode } from './scene-file.ts';
import type { SceneFiles } from './scene-files.ts';
import { areaM2Of } from './triangles.ts';

/** A MultiMesh is culled and given its detail as a whole, and is one draw call. It is halved while it is beyond both of these. */
const CLUSTER = { mostTriangles: 24_000, leastM: 96 };
/** A prop is hidden where it lies this many times farther off than it looks wide, which is about a pixel. */
const SEEN_TO_WIDTHS = 700;
const TRANSFORM_3D = 1n;
const LIT_BY_PROBES = 2n;

const measured = weaklyMemoized((look: Uint8Array | PropMesh[]) => {
  const meshes = Array.isArray(look) ? look : modelTriangles(look);
  const areaM2 = meshes.reduce((sum, mesh) => sum + areaM2Of(mesh), 0);
  // From all round, a solid shows a quarter of its skin.
  return {
    meshes,
    widthM: Math.sqrt(areaM2 / 4),
    triangles: meshes.reduce((sum, own) => sum + own.indices.length / 3, 0),
  };
});

function clustersOf(instances: PropInstance[], triangles: number): { instances: PropInstance[]; radiusM: number }[] {
  const { minX, minZ, maxX, maxZ } = boxOf(instances.map(({ at }) => planOf(at)));
  const [axis, from, to] = maxX - minX > maxZ - minZ ? [0, minX, maxX] : [2, minZ, maxZ];
  if (instances.length * triangles <= CLUSTER.mostTriangles || to - from <= CLUSTER.leastM)
    return [{ instances, radiusM: length2(maxX - minX, maxZ - minZ) / 2 }];
  return [...groupBy(instances, ({ at }) => at[axis] < (from + to) / 2).values()].flatMap((half) =>
    clustersOf(half, triangles),
  );
}

export const multiMeshOf = (id: string, mesh: Link | Resource | undefined, buffer: Float32Array) =>
  new Resource('MultiMesh', id, {
    transform_format: TRANSFORM_3D,
    instance_count: BigInt(buffer.length / 12),
    mesh,
    buffer,
  });

/** `look` is a built-in mesh, or the scene of the user's own model. */
function copiesNode(scene: SceneFiles, id: string, batch: PropBatch, look: Link, origin: Point) {
  const { widthM, triangles } = measured(batch.glb ?? batch.meshes);
  const clusters = clustersOf(batch.instances, triangles).map(({ instances, radiusM }) => ({
    buffer: bufferOf(instances, origin),
    rangeM: radiusM + SEEN_TO_WIDTHS * widthM * instances.reduce((most, { scale }) => Math.max(most, scale), 0),
  }));
  const properties: Properties = {
    script: scene.script('props'),
    model: batch.model,
    placings: clusters.map(({ buffer }) => buffer),
    ...(batch.glb && { model_scene: look, ranges_m: Float32Array.from(clusters, ({ rangeM }) => rangeM) }),
  };
  const drawn = (batch.glb ? [] : clusters).map(({ buffer, rangeM }, i) => ({
    name: `copies_${i + 1}`,
    type: 'MultiMeshInstance3D',
    properties: {
      multimesh: multiMeshOf(`${id}_${i}`, look, buffer),
      visibility_range_end: rangeM,
      gi_mode: LIT_BY_PROBES,
    },
  }));
  return { properties, drawn };
}

/** An object or a building has a node of its own, which is named by its id and is solid by its own triangles. */
function thingNode(
  scene: SceneFiles,
  batch: PropBatch,
  look: Link,
  instance: PropInstance,
  thing: PropThing,
  tile: Point,
): SceneNode {
  const { at, headingRad, scale, pitchRad } = instance;
  const id = `${thing.kind}_${stemOf(thing.id)}`;
  const own = { ...batch, instances: [{ at: [0, 0, 0], headingRad: 0, scale, pitchRad } satisfies PropInstance] };
  const { properties, drawn } = copiesNode(scene, id, own, look, ORIGIN);
  const faces = (thing.solid ? measured(batch.glb ?? batch.meshes).meshes : []).map(({ positions, indices }) => ({
    positions: Float32Array.from(positions, (valueM) => valueM * scale),
    indices,
  }));
  return {
    name: thing.id,
    type: 'Node3D',
    properties: { transform: transformOf({ at, headingRad }, tile), ...properties },
    metadata: { id: thing.id, kind: thing.kind, data: thing.data as Properties | undefined },
    children: [
      ...drawn,
      ...bodyOf(id, 'collider', { surface: surfaceOfThing(thing), material: THING_MATERIAL }, faces),
    ],
  };
}

export function propNodes(
  scene: SceneFiles,
  { tile, props }: TileContents,
  lookOf: ReadonlyMap<string, Link>,
): SceneNode[] {
  const byModel = [...groupBy(props, ({ model }) => model)].sort(([a], [b]) => (a < b ? -1 : 1));
  return byModel.flatMap(([model, batches]) => {
    const [all, look] = [flattened(batches, ({ instances }) => instances), lookOf.get(model) as Link];
    const things = all.flatMap((own) => (own.thing ? thingNode(scene, batches[0], look, own, own.thing, tile) : []));
    const batch = { ...batches[0], instances: all.filter(({ thing }) => !thing) };
    if (batch.instances.length === 0) return things;
    const id = `prop_${stemOf(model)}`;
    const { properties, drawn } = copiesNode(scene, id, batch, look, tile);
    const bodies = bodiesOfBoxes(id, solidPropsOf({ parts: [], props: [batch] }), tile);
    return [{ name: `prop_${model}`, type: 'Node3D', properties, children: [...drawn, ...bodies] }, ...things];
  });
}
