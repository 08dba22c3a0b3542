// Reads the GLB of one tile back into parts and props. It knows only what our own export writes.

import type { GLTF } from '@gltf-transform/core';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { plainName } from '../../export/gltf/engines/names.ts';
import { resolveMaterial } from '../../scenery/materials/resolve-material.ts';
import { BUILT_IN_MODELS, propBatch } from '../../scenery/props/models/index.ts';
import { PAINT_STEPS_PER_M, type PieceDetails, type TileDetails } from '../../world/built/details.ts';
import type { MeshPart, PropBatch, PropInstance, PropMesh, PropThing, Surface } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { GlbFile } from './glb-file.ts';

const INSTANCING = 'EXT_mesh_gpu_instancing';

interface Extras {
  surface?: Surface;
  collider?: boolean;
  object?: Omit<PropThing, 'kind'>;
  building?: Omit<PropThing, 'kind'>;
}

interface Copy {
  translation: ArrayLike<number>;
  rotation: ArrayLike<number>;
  scale: ArrayLike<number>;
}

/** One mesh of a user's model as a GLB of its own, turned and sized as the first copy that was seen. */
interface UserModel {
  glb: Uint8Array;
  first: Copy;
}

const extrasOf = (node: GLTF.INode): Extras => node.extras ?? {};

function copiesOf(file: GlbFile, node: GLTF.INode): Copy[] {
  const { attributes } = (node.extensions?.[INSTANCING] ?? {}) as { attributes?: Record<string, number> };
  const { translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  if (!attributes) return [{ translation, rotation, scale }];
  const [places, turns, sizes] = ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) =>
    file.read(attributes[name], Float32Array),
  );
  return Array.from({ length: places.length / 3 }, (_, i) => ({
    translation: places.subarray(i * 3, i * 3 + 3),
    rotation: turns.subarray(i * 4, i * 4 + 4),
    scale: sizes.subarray(i * 3, i * 3 + 3),
  }));
}

/** Copies differ from each other only by their heading, their pitch and their size. */
function instanceOf(
  { translation: t, rotation: q, scale }: Copy,
  { rotation: p, scale: unit }: Copy,
  origin: number[],
): PropInstance {
  const turnY = q[1] * p[3] - q[3] * p[1] + q[0] * p[2] - q[2] * p[0];
  const turnW = q[3] * p[3] + q[0] * p[0] + q[1] * p[1] + q[2] * p[2];
  const at: Vec3 = [origin[0] + t[0], origin[1] + t[1], origin[2] + t[2]];
  const turnX = q[0] * p[3] - q[3] * p[0] - q[1] * p[2] + q[2] * p[1];
  const turnZ = q[2] * p[3] - q[3] * p[2] - q[0] * p[1] + q[1] * p[0];
  const pitchRad = Math.asin(2 * (turnW * turnX - turnY * turnZ));
  const tipped = Math.abs(pitchRad) > 1e-4 && { pitchRad };
  return { at, headingRad: -2 * Math.atan2(turnY, turnW), scale: scale[0] / unit[0], ...tipped };
}

const UPRIGHT: Copy = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** Cuts a mesh back into the parts that it was merged from. They share its arrays. */
function partsOf(mesh: PropMesh, surface: Surface, pieces: readonly PieceDetails[]): MeshPart[] {
  const inMetres = (steps: number) => steps / PAINT_STEPS_PER_M;
  let [firstIndex, firstVertex] = [0, 0];
  return pieces.map(({ indexCount, paint, ...piece }) => {
    const [first, indices] = [firstVertex, mesh.indices.subarray(firstIndex, firstIndex + indexCount)];
    for (let i = 0; i < indexCount; i++) {
      firstVertex = Math.max(firstVertex, indices[i] + 1);
      indices[i] -= first;
    }
    firstIndex += indexCount;
    return {
      ...piece,
      ...{ surface, indices, material: mesh.material },
      positions: mesh.positions.subarray(3 * first, 3 * firstVertex),
      normals: mesh.normals.subarray(3 * first, 3 * firstVertex),
      uvs: mesh.uvs.subarray(2 * first, 2 * firstVertex),
      colors: mesh.colors?.subarray(3 * first, 3 * firstVertex),
      paint: paint && {
        ...paint,
        uvs: Float32Array.from(paint.uvs, inMetres),
        markings: paint.markings.map((marking) => ({ ...marking, corners: marking.corners.map(inMetres) })),
      },
    };
  });
}

/** Reads the tiles of one world, which share their models. */
export class TileReader {
  readonly #world: Pick<World, 'materials' | 'climate'>;
  readonly #files: ReadonlyMap<string, Uint8Array>;
  readonly #models = new Map<string, UserModel>();

  constructor(world: Pick<World, 'materials' | 'climate'>, files: Map<string, Uint8Array>) {
    this.#world = world;
    this.#files = files;
  }

  /** The world's name for a material of a file. For an engine, names are made plain. */
  materialCalled(name = ''): string {
    const own = Object.keys(this.#world.materials ?? {});
    return own.includes(name) ? name : (own.find((key) => plainName(key) === name) ?? name);
  }

  /** `index` picks the tile, in a file that holds several. */
  read(file: GlbFile, details: TileDetails, index: number): { parts: MeshPart[]; props: PropBatch[] } {
    const { nodes = [], scenes = [], meshes = [] } = file.json;
    const { name: id = '', translation: origin = [0, 0, 0], children = [] } = nodes[scenes[0].nodes[index]];
    const primitiveOf = (node: GLTF.INode) => meshes[node.mesh ?? -1].primitives[0];
    const childrenOf = (node: GLTF.INode) => node.children?.map((i) => nodes[i]) ?? [];
    // The node of a building that was exported by itself only groups its surfaces.
    const own = children
      .map((i) => nodes[i])
      .flatMap((node) => (extrasOf(node).building && !isProp(node) ? childrenOf(node) : node));
    const [parts, props, pieces]: [MeshPart[], PropBatch[], Iterator<PieceDetails[]>] = [[], [], details.values()];
    for (const node of own) {
      const { surface, collider } = extrasOf(node);
      if (collider) continue;
      const { object, building } = extrasOf(node);
      if (object ?? building) {
        const thing = { kind: object ? 'object' : 'building', ...(object ?? building) } as PropThing;
        props.push(...this.#thingOf(file, node, childrenOf(node), origin, thing));
        continue;
      }
      if (!surface || isProp(node)) {
        props.push(this.#propsOf(file, node, origin, id));
        continue;
      }
      const mesh = this.#partOf(file, primitiveOf(node), origin);
      for (const part of partsOf(mesh, surface, pieces.next().value)) parts.push(part);
    }
    file.forget();
    return { parts, props };
  }

  #partOf(file: GlbFile, { attributes, indices, material: index }: GLTF.IMeshPrimitive, origin: number[]) {
    const material = this.materialCalled(file.json.materials?.[index ?? -1]?.name);
    const { repeatM } = resolveMaterial(material, this.#world, this.#files);
    const positions = file.read(attributes.POSITION, Float64Array);
    for (let i = 0; i < positions.length; i++) positions[i] += origin[i % 3];
    const { TEXCOORD_0, COLOR_0 } = attributes;
    const uvs =
      TEXCOORD_0 === undefined ? new Float64Array((positions.length / 3) * 2) : file.read(TEXCOORD_0, Float64Array);
    for (let i = 0; i < uvs.length; i++) uvs[i] *= repeatM;
    return {
      material,
      positions,
      uvs,
      normals: file.read(attributes.NORMAL, Float32Array),
      colors: COLOR_0 === undefined ? undefined : file.read(COLOR_0, Float32Array, 3),
      indices: file.read(indices ?? -1, Uint32Array),
    };
  }

  /** An object, or a model that stands for a building: a batch for each of its meshes. */
  #thingOf(file: GlbFile, node: GLTF.INode, meshes: GLTF.INode[], origin: number[], thing: PropThing): PropBatch[] {
    const instances = [{ ...instanceOf(copiesOf(file, node)[0], UPRIGHT, origin), thing }];
    return meshes
      .filter((own) => !extrasOf(own).collider)
      .map(({ mesh = -1, translation, rotation, scale }, i) => {
        const name = (node.extras as { model: string }).model;
        const builtIn = this.#builtIn(file, name, mesh);
        if (builtIn) return { model: name, meshes: builtIn, instances };
        const model = `${name} ${i}`;
        if (!this.#models.has(model))
          this.#models.set(model, { glb: file.withOnly({ mesh, translation, rotation, scale }), first: UPRIGHT });
        return { model, meshes: [], glb: this.#models.get(model)?.glb, instances };
      });
  }

  /** The meshes of a built-in model, unless the file has a user's model of that name. */
  #builtIn({ json: { meshes = [], materials = [] } }: GlbFile, model: string, mesh: number): PropMesh[] | undefined {
    const looks = meshes[mesh].primitives.map(({ material }) => materials[material ?? -1]?.name);
    const builtIn = BUILT_IN_MODELS.includes(model) ? propBatch(model, []).meshes : undefined;
    return builtIn?.every(({ material }) => looks.includes(material)) ? builtIn : undefined;
  }

  /** A node of props has the copies as instances, or for some engines as children. */
  #propsOf(file: GlbFile, group: GLTF.INode, origin: number[], tileName: string): PropBatch {
    const { nodes = [] } = file.json;
    const holders = group.children?.map((i) => nodes[i]) ?? [group];
    const copies = holders.flatMap((node) => copiesOf(file, node));
    const model = (group.name ?? '').slice(`${tileName}_prop_`.length);
    const { mesh = -1 } = holders[0];
    const builtIn = this.#builtIn(file, model, mesh);
    if (builtIn) return { model, meshes: builtIn, instances: copies.map((copy) => instanceOf(copy, UPRIGHT, origin)) };
    if (!this.#models.has(model)) {
      const [rotation, scale] = [Array.from(copies[0].rotation), Array.from(copies[0].scale)];
      this.#models.set(model, {
        glb: file.withOnly({ mesh, rotation, scale }),
        first: { ...UPRIGHT, rotation, scale },
      });
    }
    const { glb, first } = this.#models.get(model) as UserModel;
    return { model, meshes: [], glb, instances: copies.map((copy) => instanceOf(copy, first, origin)) };
  }
}

/** Hedges are of the surface `prop` too, but are meshes of the tile's own, and stand at its origin. */
const isProp = (node: GLTF.INode) => node.translation !== undefined || node.extensions?.[INSTANCING] !== undefined;
