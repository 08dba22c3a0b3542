import { Box3, MeshStandardMaterial } from 'three/webgpu';
import { groupBy } from '../../core/collections/group-by.ts';
import { untextured } from '../../export/gltf/pictures.ts';
import type { Rgb } from '../../world/built/color.ts';
import type { Surface } from '../../world/built/mesh.ts';
import type { Drawn, DrawnSet } from '../drawn.ts';
import { mergeGeometry, wholeMesh } from '../geometry.ts';
import type { MaterialLibrary } from '../material-library.ts';
import type { PartInTile, TileBatch } from '../tiles.ts';
import { coarsen } from './coarsen.ts';
import { pooledMesh } from './drawn-mesh.ts';
import { type Pass, regionAt } from './passes.ts';

/**
 * The cell size of each level, coarsest first. A level is used once a pixel spans this many cells, when windows have
 * blurred.
 */
const CELLS_M = [4, 1];
const CELLS_A_PIXEL = 1.5;
/**
 * The surfaces that are coarsened, in order. The first vertex in a cell stays put, so a sidewalk's edge still meets the
 * ground. Ground and water keep their triangles and materials, so that the land looks the same at any distance.
 */
const COARSENED: Surface[] = ['sidewalk', 'curb', 'road', 'structure', 'building', 'prop'];

/** The meshes of one tile. */
interface FarTile {
  box: Box3;
  always: Drawn[];
  /** Those that one coarse mesh can stand for, and what they were made from. */
  fine: Drawn[];
  batches: TileBatch[];
  hash: number;
  /** The coarse meshes made so far, by cell size. */
  levels: Map<number, Drawn>;
}

const rankOf = ({ part }: PartInTile) => COARSENED.indexOf(part.surface);

/** Draws each tile with its own meshes, or from afar with one light one, which is made when it is first needed. */
export class FarTiles {
  readonly #material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.9 });
  readonly #library: MaterialLibrary;
  readonly #colors = new Map<string, Rgb | undefined>();
  #tiles = new Map<string, FarTile>();

  constructor(library: MaterialLibrary) {
    this.#library = library;
  }

  /** Follows a new build, whose batches `fine` holds. */
  update(batches: ReadonlyMap<string, TileBatch>, fine: DrawnSet): void {
    const tiles = new Map<string, FarTile>();
    for (const [name, own] of groupBy([...batches], ([, { pieces }]) => pieces[0].tile.name)) {
      const tile: FarTile = { box: new Box3(), always: [], fine: [], batches: [], hash: 0, levels: new Map() };
      for (const [key, batch] of own) {
        const drawn = fine.get(key);
        tile.box.union(drawn.box);
        if (rankOf(batch.pieces[0]) < 0) tile.always.push(drawn);
        else {
          tile.fine.push(drawn);
          tile.batches.push(batch);
          tile.hash += batch.hash;
        }
      }
      const before = this.#tiles.get(name);
      if (before?.hash === tile.hash) tile.levels = before.levels;
      tiles.set(name, tile);
    }
    this.#tiles = tiles;
  }

  draw(pass: Pass): void {
    for (const tile of this.#tiles.values()) {
      if (pass.sight.sees(tile.box) === 'none') continue;
      const pixelM = pass.sight.pixelM(tile.box);
      const cellM = CELLS_M.find((cellM) => pixelM >= cellM * CELLS_A_PIXEL);
      for (const drawn of tile.always) if (drawn.object.visible) drawn.draw(pass);
      let isCoarse = false;
      for (const [i, drawn] of tile.fine.entries()) {
        if (!drawn.object.visible) continue;
        if (cellM && this.#colorOf(tile.batches[i].pieces[0].part.material)) isCoarse = true;
        else drawn.draw(pass);
      }
      if (cellM && isCoarse) this.#levelOf(tile, cellM).draw(pass);
    }
  }

  dispose(): void {
    this.#tiles.clear();
    this.#material.dispose();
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

  /** Only its pool goes to the graphics card, so it needs no freeing. */
  #levelOf({ batches, levels, hash }: FarTile, cellM: number): Drawn {
    const known = levels.get(cellM);
    if (known) return known;
    const tinted = batches
      .flatMap(({ pieces }) => pieces)
      .map((piece) => ({ tint: this.#colorOf(piece.part.material), ...piece }))
      .filter(({ tint }) => tint)
      .sort((a, b) => rankOf(a) - rankOf(b));
    const { tile } = tinted[0];
    const geometry = mergeGeometry([wholeMesh(coarsen(tinted, cellM))], regionAt(tile).toArray(), 1);
    const level = pooledMesh(geometry, this.#material, tile, hash);
    Object.assign(level.object, { name: `${tile.name} far`, castShadow: true });
    levels.set(cellM, level);
    return level;
  }
}
