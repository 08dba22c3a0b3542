import { dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { namedFiles, renameFiles } from '../../world/document/named-files.ts';
import type { World } from '../../world/document/schema/world.ts';
import { stringifyWorld } from '../../world/document/stringify-world.ts';
import { printable, tell } from './messages.ts';
import { JSON_SEAL, SealedOutput } from './seal.ts';

/** The world, with the files that it names from beside `source` named from beside `out` instead. */
export function movedWorld(world: World, source: string, out: string): World {
  const pathOf = (name: string) => resolve(dirname(source), name.replaceAll('\\', '/'));
  const rename = (name: string) =>
    isAbsolute(name) ? name : relative(dirname(out), pathOf(name)).replaceAll(sep, '/');
  const underlay = world.underlay && { ...world.underlay, file: rename(world.underlay.file) };
  return { ...renameFiles(world, rename), ...(underlay && { underlay }) };
}

/** Refuses at once if `command` may not write a world file here. Returns the function that writes it. */
export function worldOutput(out: string, command: string, force: boolean | undefined): (world: World) => void {
  if (extname(out).toLowerCase() !== '.json') {
    throw new InputError({ cause: 'A world file ends in .json.', cure: 'Name one, as in -o town.json.' }, out);
  }
  const output = new SealedOutput(out, command, JSON_SEAL, force);
  return (world) => {
    output.write(stringifyWorld({ ...world, seal: undefined }));
    const outside = namedFiles(world).find((name) => name.startsWith('../'));
    if (outside) tell(printable(`${out} names ${quote(outside)}, outside its folder, so it needs --root to be built.`));
  };
}
