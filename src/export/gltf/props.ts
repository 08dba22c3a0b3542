import { flattened, groupBy } from '../../core/collections/group-by.ts';
import { memoized, weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import type { PropBatch, PropInstance, PropThing } from '../../world/built/mesh.ts';
import { surfaceOfThing, THING_MATERIAL } from '../../world/built/things.ts';
import type { World } from '../../world/document/schema/world.ts';
import { CornerRounding } from './corner-rounding.ts';
import type { TileContents } from './deal-tiles.ts';
import { FLOAT } from './glb-writer.ts';
import { addPrimitive, type Output } from './primitives.ts';

import { addUserModel, type PlacedMesh } from './user-model.ts';

const INSTANCING = 'EXT_mesh_gpu_instancing';

function addBuiltInModel(output: Output, { model, meshes }: PropBatch): PlacedMesh[] {
  const frame = { origin: { x: 0, z: 0 }, grid: new CornerRounding() };
  const pieces = meshes.filter(({ indices }) => indices.length > 0).map((mesh) => ({ mesh, indices: mesh.indices }));
  if (pieces.length === 0) return [];
  const primitives = [...groupBy(pieces, ({ mesh }) => mesh.material)].map(
    ([material, group]) => addPrimitive(output, group, material, frame, 'prop').primitive,
  );
  const mesh = output.glb.add('meshes', { name: model, primitives });
  return [{ ...UNMOVED, mesh }];
}

/** Where a mesh of the model stands in one copy, from the tile's origin. */
function placeCopy(part: PlacedMesh, { at, headingRad, scale, pitchRad = 0 }: PropInstance, origin: Point) {
  const [x, upM, backM] = part.translation.map((value) => value * scale);
  const [y, z] = [
    upM * Math.cos(pitchRad) - backM * Math.sin(pitchRad),
    upM * Math.sin(pitchRad) + backM * Math.cos(pitchRad),
  ];
  const [sin, cos] = [Math.sin(headingRad), Math.cos(headingRad)];
  const translation: Vec3 = [at[0] - origin.x + x * cos - z * sin, at[1] + y, at[2] - origin.z + x * sin + z * cos];
  // A bearing turns clockwise seen from above, which is a negative turn about y.
  const [turnY, turnW] = [-Math.sin(headingRad / 2), Math.cos(headingRad / 2)];
  const [[a, b, c, d], tipX, tipW] = [part.rotation, Math.sin(pitchRad / 2), Math.cos(pitchRad / 2)];
  const [i, j, k, w] = [tipW * a + tipX * d, tipW * b - tipX * c, tipW * c + tipX * b, tipW * d - tipX * a];
  const rotation = [turnW * i + turnY * k, turnW * j + turnY * w, turnW * k - turnY * i, turnW * w - turnY * j];
  return { translation, rotation, scale: part.scale.map((value) => value * scale) };
}

function addCopies(
  { glb, engine }: Output,
  name: string,
  part: PlacedMesh,
  instances: PropInstance[],
  origin: Point,
): number {
  const node = { name, mesh: part.mesh, extras: { surface: 'prop' } };
  const copies = instances.map((instance) => placeCopy(part, instance, origin));
  if (engine?.readsInstancing === false) {
    const children = copies.map((copy, i) => glb.add('nodes', { ...node, name: `${name}_${i + 1}`, ...copy }));
    return glb.add('nodes', { name, children });
  }
  if (copies.length === 1) return glb.add('nodes', { ...node, ...copies[0] });
  const column = (key: keyof (typeof copies)[number], size: 3 | 4) => {
    const values = new Float32Array(copies.length * size);
    for (let i = 0; i < copies.length; i++) for (let n = 0; n < size; n++) values[i * size + n] = copies[i][key][n];
    const bufferView = glb.addView(values);
    return glb.add('accessors', { bufferView, componentType: FLOAT, count: copies.length, type: `VEC${size}` });
  };
  const attributes = {
    TRANSLATION: column('translation', 3),
    ROTATION: column('rotation', 4),
    SCALE: column('scale', 3),
  };
  glb.extensionsUsed.add(INSTANCING);
  return glb.add('nodes', { ...node, extensions: { [INSTANCING]: { attributes } } });
}

/** A copy that is an object or a building has a node of its own, over its meshes and their colliders. */
function addThing(
  output: Output,
  model: string,
  parts: readonly PlacedMesh[],
  instance: PropInstance,
  thing: PropThing,
  origin: Point,
): number {
  const { glb, engine } = output;
  const { kind, id, solid, data } = thing;
  const surface = surfaceOfThing(thing);
  const standsForCollider = solid && engine?.wantsColliders === false;
  const children = parts.flatMap(({ mesh, ...placed }, i) => {
    const name = `${id}_${surface}${parts.length > 1 ? `_${i}` : ''}`;
    const extras = { surface, ...(standsForCollider && { solid, material: THING_MATERIAL }) };
    const drawn = glb.add('nodes', { name, mesh, ...placed, extras });
    if (!solid || standsForCollider) return drawn;
    const collider = { name: `${name}_collider`, mesh: collidersIn(output)(mesh), ...placed };
    return [drawn, glb.add('nodes', { ...collider, extras: { surface, collider: true, material: THING_MATERIAL } })];
  });
  return glb.add('nodes', {
    name: id,
    children,
    ...placeCopy(UNMOVED, instance, origin),
    extras: { model, [kind]: { id, solid, data } },
  });
}

const UNMOVED = { mesh: -1, translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** The unseen twin of each mesh, which shares its corners. */
const collidersIn = weaklyMemoized(({ glb, materials }: Output) =>
  memoized((mesh: number) => {
    const primitives = glb.lists.meshes[mesh].primitives.map(({ attributes: { POSITION }, indices, mode }) => ({
      attributes: { POSITION },
      indices,
      mode,
      material: materials.unseen(),
    }));
    return glb.add('meshes', { primitives });
  }),
);

/** Writes each model once, and in each tile one node for all the copies of each of its meshes. Returns those nodes. */
export async function addProps(
  output: Output,
  tiles: readonly TileContents[],
  { models }: Pick<World, 'models'>,
): Promise<number[][]> {
  const written = new Map<string, PlacedMesh[]>();
  for (const batch of tiles.flatMap(({ props }) => props)) {
    const { model, glb } = batch;
    if (written.has(model)) continue;
    const file = models?.[model]?.file ?? model;
    written.set(model, glb ? await addUserModel(output.glb, glb, file) : addBuiltInModel(output, batch));
  }
  return tiles.map(({ tile, props }) =>
    [...groupBy(props, ({ model }) => model)].flatMap(([model, batches]) => {
      const [all, parts] = [flattened(batches, (batch) => batch.instances), written.get(model) ?? []];
      const instances = all.filter(({ thing }) => !thing);
      const nameOf = (i: number) => `${tile.name}_prop_${model}${parts.length > 1 ? `_${i}` : ''}`;
      return [
        ...(instances.length > 0 ? parts.map((part, i) => addCopies(output, nameOf(i), part, instances, tile)) : []),
        ...all.flatMap((instance) =>
          instance.thing ? addThing(output, model, parts, instance, instance.thing, tile) : [],
        ),
      ];
    }),
  );
}
