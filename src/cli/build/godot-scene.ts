// Makes the Godot scene of a whole build, or of a split one.

import { flattened } from '../../core/collections/group-by.ts';
import { coarseStepsOf } from '../../export/gltf/corner-rounding.ts';
import { dealToTiles } from '../../export/gltf/deal-tiles.ts';
import { GlbExporter } from '../../export/gltf/glb-exporter.ts';
import { listingOf } from '../../export/gltf/split-files.ts';
import { type SceneOptions, type TileScenes, tileScenes } from '../../export/godot/tile-scenes.ts';
import type { WholeWorld } from '../../export/godot/whole-world.ts';
import { worldScene } from '../../export/godot/world-scene.ts';
import { signalHeadsOf } from '../../scenery/props/lights.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { GodotScene, sceneOptionsOf } from '../godot-project.ts';
import { progress } from '../io/messages.ts';
import { shippedTextures } from '../shipped-textures.ts';
import type { BuildFlags } from './flags.ts';

/** `tileParts` gives the scenes of all tiles, each time that it is called. */
export function sceneOf(
  exporter: GlbExporter,
  flags: BuildFlags,
  options: SceneOptions,
  whole: Omit<WholeWorld, 'looks'>,
  tileParts: () => Iterable<TileScenes>,
) {
  progress("preparing Godot's traffic");
  const looks = flattened(tileParts(), (part) => part.looks);
  const files = worldScene(exporter, { ...whole, looks }, options, shippedTextures());
  return new GodotScene(flags, function* () {
    for (const part of tileParts()) yield part.files;
    yield files;
  });
}

export async function sceneOfWhole(
  built: BuiltWorld,
  flags: BuildFlags,
  placed: Pick<WholeWorld, 'markers' | 'places'>,
) {
  progress("making Godot's tiles");
  const exporter = await GlbExporter.load(built, flags);
  const parts = exporter.inLayers(built.parts);
  const tiles = dealToTiles({ parts, props: exporter.hasProps ? built.props : [] });
  const options = sceneOptionsOf(flags, built.world);
  const scenes = await tileScenes(exporter, tiles, coarseStepsOf(parts), options);
  const listed = tiles.map((contents) => listingOf(contents, '', 0));
  const whole = {
    ...placed,
    tiles: listed,
    graph: built,
    signalHeads: signalHeadsOf(built, built.props).map(({ head }) => head),
  };
  return sceneOf(exporter, flags, options, whole, () => [scenes]);
}
