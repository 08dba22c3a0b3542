import { existsSync, realpathSync } from 'node:fs';
import { dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';
import { formatPath, quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { fileMentions, type NamedFile } from '../../world/document/named-files.ts';
import type { World } from '../../world/document/schema/world.ts';
import { withFile } from './file-error.ts';
import { readWhole } from './read-file.ts';

const ENDINGS = ['.glb', '.png', '.jpg', '.jpeg', '.raw', '.r16'];

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The real paths of the folders that a file may name others in: its own, and `root`. */
function allowedFolders(file: string, root: string | undefined): string[] {
  const widened = root === undefined ? [] : [withFile(root, () => realpathSync(root))];
  // The folder of a world that is still to be written may not exist yet.
  return [...widened, ...(existsSync(dirname(file)) ? [realpathSync(dirname(file))] : [])];
}

function readNamed(name: string, folder: string, allowed: readonly string[]): Uint8Array {
  if (name.includes('\0')) throw new InputError({ cause: 'No file can have this name.', cure: 'Check the path.' });
  // Links are followed first, so that the checks see the file that would really be read.
  const path = withFile(name, () => realpathSync(resolve(folder, name.replaceAll('\\', '/'))));
  if (!ENDINGS.includes(extname(path).toLowerCase())) {
    throw new InputError({
      cause: 'A world cannot use this kind of file.',
      cure: `Name one of ${ENDINGS.join(', ')}.`,
    });
  }
  if (!allowed.some((root) => isInside(root, path))) {
    const cure = 'Move it there, or allow a wider folder with --root.';
    throw new InputError({
      cause: `It lies outside ${allowed[0] ?? folder}, the folder that files may be read from.`,
      cure,
    });
  }
  return readWhole(path, LIMITS.fileBytes);
}

/** The picture that is traced in the editor. A world opens without it, so one that cannot be read is left out. */
export function readUnderlay({ underlay }: World, worldFile: string, root?: string): WorldFiles {
  try {
    return new Map(
      underlay && [[underlay.file, readNamed(underlay.file, dirname(worldFile), allowedFolders(worldFile, root))]],
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new Map();
  }
}

/** The bytes of the files that a world names. Each must lie in the world's folder or below, or under `root`. */
export function readWorldFiles(world: World, worldFile: string, root?: string): WorldFiles {
  return readMentioned(fileMentions(world), worldFile, root);
}

export function readMentioned(mentions: readonly NamedFile[], worldFile: string, root?: string): WorldFiles {
  const allowed = allowedFolders(worldFile, root);
  const files = new Map<string, Uint8Array>();
  for (const { name, path } of mentions) {
    try {
      if (!files.has(name)) files.set(name, readNamed(name, dirname(worldFile), allowed));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [{ cause, cure }] = error.faults;
      throw new InputError({ place: formatPath(path), cause: `${quote(name)}: ${cause}`, cure }, worldFile);
    }
  }
  return files;
}
