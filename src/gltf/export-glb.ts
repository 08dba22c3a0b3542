import { groupBy } from '../geometry/disjoint-sets.ts';
import type { BuiltWorld } from '../model/built-world.ts';
import { GlbWriter } from './glb-writer.ts';
import { MaterialTable } from './materials.ts';
import { addProps } from './props.ts';
import { addSurfaces, type TileChild } from './surfaces.ts';
import { tileOf } from './tiles.ts';

function addTiles(glb: GlbWriter, children: readonly TileChild[]): number[] {
  const tiles = [...groupBy(children, ([key]) => key)].sort(([a], [b]) => a - b);
  return tiles.map(([key, inside]) => {
    const { name, x, z } = tileOf(key);
    return glb.add('nodes', { name, translation: [x, 0, z], children: inside.map(([, node]) => node) });
  });
}

/** `world.glb`, as pieces to be written one after another. */
export async function glbPieces(built: BuiltWorld): Promise<Uint8Array[]> {
  const glb = new GlbWriter();
  const output = { glb, materials: new MaterialTable(glb, built) };
  const tiles = addTiles(glb, [
    ...addSurfaces(output, built.parts),
    ...(await addProps(output, built.props, built.world)),
  ]);
  const { name = 'world', geo, credit } = built.world;
  return glb.finish({ name, nodes: tiles.length > 0 ? tiles : undefined, extras: geo && { geo } }, credit);
}

/** The bytes of `world.glb`: tiles with their surfaces, colliders and props, and every texture. */
export async function exportGlb(built: BuiltWorld): Promise<Uint8Array> {
  const pieces = await glbPieces(built);
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
