import { Group, type Material, Mesh, MeshStandardMaterial, type Object3D } from 'three/webgpu';
import { groupBy } from '../../core/collections/group-by.ts';
import { untextured } from '../../export/gltf/pictures.ts';
import { type Tile, tileKeyAt, tileOf } from '../../export/gltf/tiles.ts';
import type { Rgb } from '../../world/built/color.ts';
import type { Surface } from '../../world/built/mesh.ts';
import { type Drawn, DrawnSet } from '../drawn.ts';
import { type MeshSelection, mergeGeometry, wholeMesh } from '../geometry.ts';
import type { MaterialLibrary } from '../material-library.ts';
import { type PartInTile, TILE_M, type TileBatch } from '../tiles.ts';
import { coarsen } from './coarsen.ts';
import type { PixelSize } from './pixel-size.ts';

const FAR_TILE_M = 2 * TILE_M;
/**
 * The cell size of each level, coarsest first. A level is used once a pixel spans this many cells, when windows have
 * blurred.
 */
const CELLS_M = [4, 1];
const CELLS_A_PIXEL = 1.5;
/**
 * The surfaces that are coarsened, in order. The first vertex in a cell stays put, so a sidewalk's edge still meets the
 * ground.
 */
const COARSENED: Surface[] = ['sidewalk', 'curb', 'road', 'structure', 'building', 'prop'];
/** These keep their triangles and materials, so that the land looks the same at any distance. */
const JOINED: Surface[] = ['ground', 'water'];

/** The chunks of a far tile that one mesh can stand for. */
interface FarBatch {
  name: string;
  tile: Tile;
  keys: string[];
  pieces: PartInTile[];
  hash: number;
}

/** One level of detail. Where `cellM` is 0 its meshes are joined, but not coarsened. */
type DetailLevel = FarBatch & { cellM: number };

/** Replaces the many meshes of far tiles with a few light ones. Each is made when it is first needed. */
export class FarTiles {
  readonly #group = Object.assign(new Group(), { name: 'far' });
  readonly #drawn = new DrawnSet(this.#group);
  readonly #material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.9 });
  readonly #parent: Object3D;
  readonly #fine: DrawnSet;
  readonly #library: MaterialLibrary;
  readonly #colors = new Map<string, Rgb | undefined>();
  #chunks: ReadonlyMap<string, TileBatch> = new Map();
  #batches: FarBatch[] | undefined;
  /** Those made so far, whether or not they are shown. */
  #levels = new Map<string, DetailLevel>();

  constructor(parent: Object3D, fine: DrawnSet, library: MaterialLibrary) {
    this.#parent = parent;
    this.#fine = fine;
    this.#library = library;
  }

  /** Follows a new build, which shows in full until it is fitted. */
  update(chunks: ReadonlyMap<string, TileBatch>): void {
    for (const key of this.#batches?.flatMap(({ keys }) => keys) ?? []) this.#fine.show(key, true);
    this.#group.visible = false;
    this.#chunks = chunks;
    this.#batches = undefined;
  }

  fit(pixelSize: PixelSize): void {
    this.#batches ??= this.#gather();
    const levels = new Map<string, DetailLevel>();
    const shown = new Set<string>();
    for (const batch of this.#batches) {
      const [{ part, vertices }] = batch.pieces;
      const pixelM = pixelSize(batch.tile, part.positions[vertices[0] * 3 + 1], FAR_TILE_M);
      const cellsM = JOINED.includes(part.surface) ? [0] : CELLS_M;
      const isFar = pixelM >= Math.min(...CELLS_M) * CELLS_A_PIXEL;
      const wantedM = isFar ? cellsM.find((cellM) => pixelM >= cellM * CELLS_A_PIXEL) : undefined;
      for (const key of batch.keys) this.#fine.show(key, !isFar);
      for (const cellM of cellsM) {
        const key = `${batch.name} ${cellM}`;
        if (cellM === wantedM) shown.add(key);
        if (cellM === wantedM || this.#levels.get(key)?.hash === batch.hash) levels.set(key, { ...batch, cellM });
      }
    }
    this.#levels = levels;
    this.#drawn.update(levels, (level) => this.#draw(level));
    for (const key of levels.keys()) this.#drawn.show(key, shown.has(key));
    this.#group.visible = true;
    if (levels.size > 0 && !this.#group.parent) this.#parent.add(this.#group);
  }

  dispose(): void {
    this.#drawn.clear();
    this.#material.dispose();
    this.#group.removeFromParent();
  }

  #gather(): FarBatch[] {
    const farTileOf = ({ tile }: PartInTile) => tileOf(tileKeyAt(tile.x, tile.z, FAR_TILE_M), FAR_TILE_M);
    const rankOf = ({ part }: PartInTile) => COARSENED.indexOf(part.surface);
    const nameOf = (piece: PartInTile) => {
      const { surface, material } = piece.part;
      if (JOINED.includes(surface)) return `${farTileOf(piece).name} ${surface} ${material}`;
      return rankOf(piece) >= 0 && this.#colorOf(material) ? `${farTileOf(piece).name} built` : '';
    };
    return [...groupBy([...this.#chunks], ([, { pieces }]) => nameOf(pieces[0]))]
      .filter(([name, chunks]) => name !== '' && (chunks.length > 1 || rankOf(chunks[0][1].pieces[0]) >= 0))
      .map(([name, chunks]) => ({
        name,
        tile: farTileOf(chunks[0][1].pieces[0]),
        keys: chunks.map(([key]) => key),
        pieces: chunks.flatMap(([, { pieces }]) => pieces).sort((a, b) => rankOf(a) - rankOf(b)),
        hash: chunks.reduce((sum, [, { hash }]) => sum + hash, 0),
      }));
  }

  /** The one colour that can stand for a material, if any can. The average of a user's picture is not known. */
  #colorOf(name: string): Rgb | undefined {
    if (!this.#colors.has(name)) {
      const material = this.#library.describe(name);
      const { alphaMode, doubleSided, emissive, textures } = material;
      const isKnown = !textures.color || textures.color.pixels;
      const isPlain = isKnown && alphaMode === 'OPAQUE' && !doubleSided && emissive.every((glow) => glow === 0);
      this.#colors.set(name, isPlain ? untextured(material).color : undefined);
    }
    return this.#colors.get(name);
  }

  #draw({ pieces, tile, cellM, hash }: DetailLevel): Drawn {
    const drawn = (selections: MeshSelection[], repeatM: number, material: Material): Drawn => {
      const mesh = new Mesh(mergeGeometry(selections, [tile.x, 0, tile.z], repeatM), material);
      mesh.position.set(tile.x, 0, tile.z);
      mesh.castShadow = pieces[0].part.surface !== 'water';
      mesh.receiveShadow = true;
      return { object: mesh, hash, dispose: () => mesh.geometry.dispose() };
    };
    const { surface, material } = pieces[0].part;
    if (cellM === 0)
      return drawn(pieces, this.#library.describe(material).repeatM, this.#library.get(material, surface));
    const tinted = pieces.map((piece) => ({ ...piece, tint: this.#colorOf(piece.part.material) }));
    return drawn([wholeMesh(coarsen(tinted, cellM))], 1, this.#material);
  }
}
