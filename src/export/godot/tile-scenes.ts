// A scene for each tile: a mesh and a body for each surface and material, one mesh that casts their shadows, and the props.

import { flattened, groupBy } from '../../core/collections/group-by.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { paintTableOf, withoutDrapedPaint } from '../../roads/paint/paint-table.ts';
import { solidPropsOf } from '../../runtime/collisions/solids.ts';
import { SHADOWLESS } from '../../scenery/materials/weathering.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { type CoarseSteps, CornerRounding } from '../gltf/corner-rounding.ts';
import type { TileContents } from '../gltf/deal-tiles.ts';
import type { GlbExporter } from '../gltf/glb-exporter.ts';
import { stemOf } from '../gltf/pictures.ts';
import { pieceDetails } from '../gltf/piece-details.ts';
import { tangentsOf } from '../gltf/tangents.ts';
import type { TriangleSet } from '../gltf/tiles.ts';
import { packVertices, type VertexSpace } from '../gltf/vertex-buffer.ts';
import { type MeshSurface, surfaceOf } from './array-mesh.ts';
import { bodiesOfBoxes, bodyOf, withFringe } from './colliders.ts';
import { loadUnwrap, type Unwrap } from './lightmap-uvs.ts';
import { colorOf, describe, grainOf, type Look, litMaterial, lookLink, tableTexture } from './looks.ts';
import { addBuiltInModel, addOwnModel } from './models.ts';
import { transformOf } from './placing.ts';
import { floats, type Link, Resource } from './resource-file.ts';
import type { SceneNode } from './scene-file.ts';
import { pathIn, SceneFiles } from './scene-files.ts';
import { propNodes } from './tile-props.ts';

export interface SceneOptions {
  /** The `res://` path of the build folder, with its last slash. */
  folder: string;
  /** The place in the world that is the origin of the scene. */
  origin: Point;
  lightmapUvs?: boolean;
}

/** Tiles and their models, and the looks that they need. It is plain data, which any thread can make. */
export interface TileScenes {
  files: Map<string, Uint8Array>;
  looks: Look[];
}

type Piece = TriangleSet<MeshPart>;

const SHADOWS = { off: 0n, on: 1n, only: 3n };
const UNBAKED = 0n;
const PAINTS = ['white', 'yellow', 'red'];

export const tilePath = (name: string) => pathIn('tiles', name, 'scn');

class TileWriter {
  readonly scene: SceneFiles;
  readonly looks: Look[] = [];
  readonly #exporter: GlbExporter;
  readonly #unwrap: Unwrap | undefined;
  readonly #models = new Map<string, Link>();

  constructor(exporter: GlbExporter, folder: string, unwrap: Unwrap | undefined) {
    [this.scene, this.#exporter, this.#unwrap] = [new SceneFiles(folder), exporter, unwrap];
  }

  async add(contents: TileContents, coarse: CoarseSteps, drawn: ReadonlySet<MeshPart>, origin: Point): Promise<void> {
    const [{ tile, props }, { scene }] = [contents, this];
    for (const batch of props) {
      if (this.#models.has(batch.model)) continue;
      const link = batch.glb
        ? await addOwnModel(scene, this.#exporter, batch.model, batch.glb)
        : addBuiltInModel(scene, this.#exporter, batch, this.looks);
      this.#models.set(batch.model, link);
    }
    const pieces = contents.pieces.filter(({ mesh }) => drawn.has(mesh));
    const space = { origin: tile, grid: new CornerRounding(coarse) };
    const nameOf = ({ mesh }: Piece) => `${mesh.isOneBuilding ? mesh.owner.id : mesh.surface}_${mesh.material}`;
    const batches = [...groupBy(pieces, nameOf)].sort(([a], [b]) => (a < b ? -1 : 1));
    const signs = pieces
      .filter(({ mesh }) => mesh.posts)
      .map(({ mesh, indices }) => ({ ...mesh, posts: pieceDetails(mesh, indices).posts }));
    const posts = bodiesOfBoxes('posts', solidPropsOf({ parts: signs, props: [] }), tile);
    scene.addScene(tilePath(tile.name), {
      name: tile.name,
      type: 'Node3D',
      properties: { transform: transformOf({ at: [tile.x, 0, tile.z] }, origin), script: scene.script('tile') },
      children: [
        ...batches.flatMap(([name, own]) => this.#surfaceNodes(name, own, space)),
        ...this.#shadowNodes(pieces, space),
        ...posts.map((body) => ({ ...body, name: `sign_${body.name}` })),
        ...propNodes(scene, contents, this.#models),
      ],
    });
  }

  /** Whether a part's shadow is its bare shape, which the tile's one mesh for shadows can cast. */
  #sharesShadow({ surface, material, isOneBuilding }: MeshPart): boolean {
    const { alphaMode, doubleSided } = describe(this.#exporter, material);
    return !SHADOWLESS.includes(surface) && alphaMode === 'OPAQUE' && !doubleSided && !isOneBuilding;
  }

  #shadowNodes(pieces: readonly Piece[], space: VertexSpace): SceneNode[] {
    const casting = pieces.filter(({ mesh }) => this.#sharesShadow(mesh));
    if (casting.length === 0) return [];
    const { positions, indices } = packVertices(casting, space);
    const mesh = new Resource('ArrayMesh', 'shadows', { _surfaces: [surfaceOf({ positions, indices })] });
    return [
      { name: 'shadows', type: 'MeshInstance3D', properties: { mesh, cast_shadow: SHADOWS.only, gi_mode: UNBAKED } },
    ];
  }

  #surfaceNodes(name: string, pieces: readonly Piece[], space: VertexSpace): SceneNode[] {
    const [{ mesh: part }, id] = [pieces[0], stemOf(name)];
    const look = { surface: part.surface, material: part.material };
    const { repeatM } = describe(this.#exporter, look.material);
    const solid = pieces
      .filter(({ mesh }) => mesh.solid)
      .map((own) => (look.surface === 'road' ? withFringe(own) : own));
    const body = bodyOf(id, `${name}_collider`, look, [packVertices(solid, space)]);
    const buffer = packVertices(pieces, space, repeatM);
    const paint = look.surface === 'road' ? this.#paintOf(id, pieces) : undefined;
    const plain: MeshSurface = {
      ...buffer,
      tangents: buffer.uvs && tangentsOf(buffer, buffer.uvs),
      custom: paint?.custom,
    };
    const { surface, size } = this.#unwrap?.(plain) ?? { surface: plain, size: undefined };
    const properties = {
      mesh: new Resource('ArrayMesh', id, {
        _surfaces: [surfaceOf(surface, lookLink(look))],
        lightmap_size_hint: size && floats('Vector2', size),
      }),
      cast_shadow: SHADOWLESS.includes(look.surface) || this.#sharesShadow(part) ? SHADOWS.off : SHADOWS.on,
      material_overlay: paint?.material,
    };
    this.looks.push(look);
    return [{ name, type: 'MeshInstance3D', properties, metadata: look }, ...body];
  }

  /** Paint, tyre tracks and cracks are a second pass over the road, so they stay when the user gives it another material. */
  #paintOf(id: string, pieces: readonly Piece[]) {
    const { texels, places } = paintTableOf(
      pieces.map(({ mesh, indices }) => ({ part: mesh, vertices: Uint32Array.from(new Set(indices)) })),
    );
    if (!texels) return undefined;
    const road = describe(this.#exporter, pieces[0].mesh.material);
    const parameters = {
      ...grainOf(road),
      ...Object.fromEntries(PAINTS.map((color) => [color, colorOf(describe(this.#exporter, `paint-${color}`).color)])),
      is_brittle: road.brittle,
      paint_table: new Resource('ImageTexture', `${id}_table`, tableTexture(id, texels)),
    };
    return {
      custom: Float32Array.from({ length: (places.length / 3) * 4 }, (_, i) =>
        i % 4 === 3 ? 0 : places[i - (i >> 2)],
      ),
      material: new Resource('ShaderMaterial', `${id}_paint`, litMaterial(this.scene.shader('paint'), parameters)),
    };
  }
}

export async function tileScenes(
  exporter: GlbExporter,
  tiles: readonly TileContents[],
  coarse: CoarseSteps,
  { folder, origin, lightmapUvs }: SceneOptions,
): Promise<TileScenes> {
  const writer = new TileWriter(exporter, folder, lightmapUvs ? await loadUnwrap() : undefined);
  const drawn = new Set(withoutDrapedPaint(flattened(tiles, ({ pieces }) => pieces.map(({ mesh }) => mesh))));
  for (const contents of tiles) await writer.add(contents, coarse, drawn, origin);
  return { files: writer.scene.files, looks: writer.looks };
}
