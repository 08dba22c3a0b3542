// Puts a build's scene and our addon into a Godot project.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/input/input-error.ts';
import { sceneOriginOf } from '../export/godot/origin.ts';
import { ADDON_FOLDER, SCENE_FOLDER } from '../export/godot/scene-files.ts';
import type { SceneOptions } from '../export/godot/tile-scenes.ts';
import { WORLD_SCENE } from '../export/godot/world-scene.ts';
import type { World } from '../world/document/schema/world.ts';
import type { BuildFlags } from './build/flags.ts';
import { withFile } from './io/file-error.ts';
import { withFolderLock } from './io/lock-folder.ts';
import { makeFolder } from './io/make-folder.ts';
import { print, printable, tell } from './io/messages.ts';
import { type FileRole, SharedFiles } from './io/shared-files.ts';
import { writeWhole } from './io/write-file.ts';
import { counted } from './summary.ts';

const SHIPPED_ADDON = fileURLToPath(new URL(`../../${ADDON_FOLDER}`, import.meta.url));
/** The dock reads here how this machine runs the command line. The folder is Godot's cache, which no project shares. */
const PROGRAM_FILE = '.godot/roadloom.json';
/** These are for other programs. Godot would otherwise import the whole world again after every save. */
const NOT_FOR_GODOT = /\.(glb|png|jpg)$/;
const SKIP_IMPORT = new TextEncoder().encode('[remap]\n\nimporter="skip"\n');
const USERS_OWN = [WORLD_SCENE, `${SCENE_FOLDER}/materials/`, `${SCENE_FOLDER}/textures/`];

type Files = ReadonlyMap<string, Uint8Array>;

function projectOver(folder: string): string | undefined {
  if (existsSync(join(folder, 'project.godot'))) return folder;
  return dirname(folder) === folder ? undefined : projectOver(dirname(folder));
}

const pathFrom = (folder: string, path: string) => relative(folder, path).replaceAll('\\', '/');

/** A build folder that is in no project is written as the root of one. */
export function sceneOptionsOf({ out, lightmapUvs }: BuildFlags, world: World): SceneOptions {
  const inProject = pathFrom(projectOver(resolve(out)) ?? out, out);
  return { folder: `res://${inProject && `${inProject}/`}`, origin: sceneOriginOf(world), lightmapUvs };
}

const roleOf = (name: string): FileRole =>
  name.endsWith('.import') ? 'seed' : USERS_OWN.some((start) => name.startsWith(start)) ? 'own' : 'built';

function tellKept(folder: string, { kept }: SharedFiles): void {
  for (const name of kept)
    tell(printable(`${join(folder, name)} stays as you changed it. To get the new one, delete it and build again.`));
}

async function installAddon(out: string): Promise<void> {
  const project = projectOver(resolve(out));
  const [folder, inBuild] = [join(project ?? out, ADDON_FOLDER), join(out, ADDON_FOLDER)];
  const names = readdirSync(SHIPPED_ADDON, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => statSync(join(SHIPPED_ADDON, name)).isFile());
  makeFolder(folder);
  // Several worlds of one project may be built at once.
  await withFolderLock(folder, async () => {
    const addon = new SharedFiles(folder, () => 'own');
    addon.write(new Map(files.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(SHIPPED_ADDON, name))])));
    addon.finish();
    tellKept(folder, addon);
  });
  if (!project)
    return tell(printable(`${out} is in no Godot project. Make it one, or build again into a folder of one.`));
  // A copy from before the folder was in a project would declare every class a second time.
  if (resolve(inBuild) !== folder) new SharedFiles(inBuild, () => 'own').finish();
  writeWhole(join(project, PROGRAM_FILE), [JSON.stringify([process.execPath, resolve(process.argv[1])])]);
}

/** How the dock makes this build again. Its paths start at the build folder. */
function commandOf({ out, given }: BuildFlags) {
  const fromOut = (path: string) => pathFrom(out, path);
  return (
    given && {
      input: fromOut(given.input),
      flags: given.flags,
      paths: given.paths.map(([flag, path]) => [flag, fromOut(path)]),
    }
  );
}

/** The user may change ours, but theirs may also just have the same name. */
function guardWorldScene(file: string): void {
  if (!existsSync(file) || withFile(file, () => readFileSync(file, 'utf8')).includes(`${SCENE_FOLDER}/scenery.scn`))
    return;
  throw new InputError(
    { cause: 'This scene is in the way: no build wrote it.', cure: 'Rename it, or build into another folder.' },
    file,
  );
}

/** A scene that is ready to be written. `parts` is read more than once, and need not all be in memory at once. */
export class GodotScene {
  readonly #flags: BuildFlags;
  readonly #parts: () => Iterable<Files>;
  readonly #files: SharedFiles;

  /** Refuses a folder in which a file of the scene is in the way. */
  constructor(flags: BuildFlags, parts: () => Iterable<Files>) {
    [this.#flags, this.#parts, this.#files] = [flags, parts, new SharedFiles(flags.out, roleOf)];
    guardWorldScene(join(flags.out, WORLD_SCENE));
    for (const part of parts()) this.#files.guard(part, flags.force);
  }

  /** `others` are the names of the build's other files. The caller must hold the folder's lock. */
  async write(others: Iterable<string>): Promise<void> {
    const [{ out }, files] = [this.#flags, this.#files];
    await installAddon(out);
    files.write(
      new Map([...others].filter((name) => NOT_FOR_GODOT.test(name)).map((name) => [`${name}.import`, SKIP_IMPORT])),
    );
    for (const part of this.#parts()) files.write(part);
    files.finish({ command: commandOf(this.#flags) });
    tellKept(out, files);
    const tiles = files.written.filter((name) => name.startsWith(`${SCENE_FOLDER}/tiles/`));
    print(
      printable(`${join(out, WORLD_SCENE)} is ready for Godot, with ${counted(tiles.length, 'new or changed tile')}.`),
    );
  }
}
