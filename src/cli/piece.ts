import { dirname, extname, relative, sep } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../core/input/input-error.ts';
import { exportPiece } from '../export/gltf/export-piece.ts';
import { buildWorld } from '../pipeline/build-world.ts';
import { usePiece } from '../world/edits/pieces.ts';
import type { InputOptions } from './input-options.ts';
import { addInputOptions, INPUT_HELP } from './input-options.ts';
import { print, progress } from './io/messages.ts';
import { forceOption, guardOutput } from './io/overwrite.ts';
import { movedWorld, worldOutput } from './io/world-output.ts';
import { writeWhole } from './io/write-file.ts';
import { loadInput } from './load-input.ts';
import { counted } from './summary.ts';

interface PieceFlags extends InputOptions {
  out: string;
  world?: string;
  force?: boolean;
}

async function writePiece(input: string, node: string, flags: PieceFlags): Promise<void> {
  const { out, force } = flags;
  if (extname(out).toLowerCase() !== '.glb') {
    throw new InputError({ cause: 'A piece ends in .glb.', cure: 'Name one, as in -o crossing.glb.' }, out);
  }
  // A piece is written to be reworked, so one that is there is never known to be spare.
  const guard = () => guardOutput(out, 'piece', force, () => false);
  guard();
  const writeWorld = flags.world === undefined ? undefined : worldOutput(flags.world, 'piece', force);
  const { world, files } = await loadInput(input, flags);
  progress('building');
  const roads = { ...world, buildings: undefined, blocks: undefined };
  const { glb, cut } = await exportPiece(buildWorld(roads, { files, check: false }), node);
  const worldFile = flags.world ?? input;
  const placed =
    writeWorld &&
    usePiece(movedWorld(world, input, worldFile), cut, relative(dirname(worldFile), out).replaceAll(sep, '/'));
  guard();
  writeWhole(out, [glb]);
  if (placed) writeWorld(placed);
  print(
    `Wrote a piece with ${counted(cut.ports.length, 'port')} to ${out}${placed ? `, and a world that uses it to ${worldFile}` : ''}`,
  );
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .argument('<node>', 'a node of the junction')
    .requiredOption('-o, --out <piece.glb>', 'the model to write')
    .option('--world <world.json>', 'also write the world, with the model in the place of the junction')
    .addOption(forceOption());
  addInputOptions(command).action(writePiece);
}
