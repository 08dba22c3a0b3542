// Where `import` and `generate` write. With --update they merge into the file that is there, and else they replace it.

import { existsSync, readFileSync } from 'node:fs';
import { Option } from 'commander';
import { parseWorld } from '../../world/document/parse-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { stringifyWorld } from '../../world/document/stringify-world.ts';
import { markAsMade, updateWorld } from '../../world/edits/update.ts';
import { counted } from '../summary.ts';
import { withFile } from './file-error.ts';
import { print, printable, tell } from './messages.ts';
import { fileSize } from './read-file.ts';
import { JSON_SEAL, SealedOutput } from './seal.ts';
import { worldOutput } from './world-output.ts';
import { writeWhole } from './write-file.ts';

export interface MadeFlags {
  out: string;
  force?: boolean;
  update?: boolean;
}

export interface MadeOutput {
  /** The place of the origin of the world that is being updated, which the new one must share. */
  geo?: World['geo'];
  /** Gives the world as it was written. */
  write(fresh: World): World;
}

export const updateOption = () =>
  new Option('--update', 'keep what you have changed, added and removed in the file that is there').conflicts('force');

/** Refuses at once if the file may not be written. */
export function madeOutput({ out, force, update }: MadeFlags, command: string): MadeOutput {
  const isUpdate = update && existsSync(out) && fileSize(out) > 0;
  const replace = worldOutput(out, command, force || isUpdate);
  if (!isUpdate) {
    return {
      write(fresh) {
        replace(markAsMade(fresh));
        return fresh;
      },
    };
  }
  const read = () => {
    const world = parseWorld(
      withFile(out, () => readFileSync(out)),
      { file: out },
    );
    // A file from an earlier release has no digests, but its seal may show that it has no edits either.
    return new SealedOutput(out, command, JSON_SEAL, true).isUnchanged() ? markAsMade(world) : world;
  };
  return {
    geo: read().geo,
    write(fresh) {
      // It is read again, since it may have been saved meanwhile.
      const edited = read();
      const { world, conflicts, keptEdits } = updateWorld(edited, fresh);
      // A seal would let a later run without --update write over the edits.
      if (keptEdits > 0) writeWhole(out, [stringifyWorld(world)]);
      else replace(world);
      if (!edited.asMade)
        tell(printable(`${out} does not say how it was first made, so all in it that differs is taken for your work.`));
      for (const { place, message } of conflicts) tell(printable(`conflict at ${place}: ${message}`));
      print(`Kept ${counted(keptEdits, 'edit')}, with ${counted(conflicts.length, 'conflict')}.`);
      return world;
    },
  };
}
