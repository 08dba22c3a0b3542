import { readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groupBy } from '../../core/collections/group-by.ts';
import { InputError } from '../../core/input/input-error.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { type Digests, digesting, digestOf, digestOfFile } from './digests.ts';
import { withFile } from './file-error.ts';
import { withFolderLock } from './lock-folder.ts';
import { checkWritable, makeFolder } from './make-folder.ts';
import { guardOutput } from './overwrite.ts';
import { isInput, readHead } from './read-file.ts';
import { settleStages, switchFiles } from './switch-files.ts';
import { finishedFiles, removeWorkFolder, workFoldersIn } from './work-folder.ts';
import type { Content } from './write-file.ts';

const REPORT = 'report.json';
const MAIN_FILES = ['world.glb', 'lanes.json', 'map.png'] as const;
export const STANDARD_FILES = [...MAIN_FILES, REPORT];

/** The mark as JSON, glTF and PNG each carry it. */
const MARK = new RegExp(`(generator": ?"|Software\0)${GENERATOR}`);

/** Bytes, content that is made as it is written, or a file that is on the disk already. */
export type Extra = Uint8Array | Content | { path: string; digest: string };

export interface Build {
  main: Record<(typeof MAIN_FILES)[number], Content>;
  /** Files written on request. */
  extras: ReadonlyMap<string, Extra>;
  /** The report lists a digest of every other file, which is how the next build knows what it may replace. */
  report(digests: { files: Digests; extraFiles?: Digests }): string;
  /** Writes an engine's own files, once nothing is in the way of these. It is given their names. */
  engineFiles?: { write(names: string[]): Promise<void> };
}

type Listed = [name: string, digest: string][];

/** What the report in a folder says of its files and their source; nothing where there is none that can be read. */
function reportIn(folder: string): { listed: Listed; source?: string } {
  try {
    const { files, extraFiles, source } = JSON.parse(readFileSync(join(folder, REPORT), 'utf8'));
    const listed = Object.entries<string>({ ...files, ...extraFiles }).filter(([name]) => name === basename(name));
    return { listed, source };
  } catch {
    return { listed: [] };
  }
}

/** The files that builds have put in a folder, finished or not. The report comes last, as it does in a build. */
const listedIn = (folder: string): Listed => [
  ...workFoldersIn(folder).flatMap(finishedFiles),
  ...reportIn(folder).listed,
];

/** The digests of those files that are just as they are listed. */
async function untouchedIn(folder: string, listed: Listed): Promise<Map<string, string>> {
  const untouched = new Map<string, string>();
  for (const [name, known] of groupBy(listed, ([name]) => name)) {
    const digest = await digestOfFile(join(folder, name));
    if (digest && known.some(([, own]) => own === digest)) untouched.set(name, digest);
  }
  return untouched;
}

/** Whether a folder holds the whole split build of this source. */
export async function isBuiltFrom(folder: string, source: string): Promise<boolean> {
  const report = reportIn(folder);
  return report.source === source && (await untouchedIn(folder, report.listed)).size === report.listed.length;
}

/** Refuses any of these files that no build wrote, or that has been changed since. */
export async function guardNames(folder: string, names: readonly string[], force?: boolean): Promise<void> {
  const asked = new Set([...names, ...MAIN_FILES]);
  const listed = listedIn(folder).filter(([name]) => asked.has(name));
  guardAgainst(folder, names, listed, await untouchedIn(folder, listed), force);
}

function guardAgainst(
  folder: string,
  names: Iterable<string>,
  listed: Listed,
  untouched: Map<string, string>,
  force?: boolean,
) {
  // Where the report has no digest of a main file, its mark is all that there is to go by.
  for (const name of [...MAIN_FILES.filter((own) => listed.some(([other]) => other === own)), ...names]) {
    guardOutput(join(folder, name), 'build', force, () => untouched.has(name));
  }
}

/** Takes away an unfinished split build, and those of its files that it has shown in the folder. */
export async function undoWork(folder: string, work: string): Promise<void> {
  const others = new Set(
    [
      ...workFoldersIn(folder)
        .filter((own) => own !== work)
        .flatMap(finishedFiles),
      ...reportIn(folder).listed,
    ].map(([name]) => name),
  );
  const own = finishedFiles(work).filter(([name]) => !others.has(name));
  for (const file of [...(await untouchedIn(folder, own)).keys()].map((name) => join(folder, name))) {
    if (!isInput(file)) withFile(file, () => rmSync(file));
  }
  removeWorkFolder(work);
}

const hasOurMark = (file: string) => MARK.test(readHead(file).toString('latin1'));

/** Refuses a folder that cannot take a build, before any work is spent. */
export function guardBuildFolder(folder: string, force?: boolean): void {
  if (withFile(folder, () => statSync(folder, { throwIfNoEntry: false }))?.isDirectory() === false) {
    throw new InputError({ cause: 'This is a file.', cure: 'Name a folder to build into.' }, folder);
  }
  checkWritable(folder);
  for (const name of STANDARD_FILES) guardOutput(join(folder, name), 'build', force, hasOurMark);
}

async function replaceBuild(
  folder: string,
  { main, extras, report, engineFiles }: Build,
  force?: boolean,
): Promise<void> {
  guardBuildFolder(folder, force);
  const listed = listedIn(folder);
  const untouched = await untouchedIn(folder, listed);
  guardAgainst(folder, extras.keys(), listed, untouched, force);

  const files = new Map<string, Content | { path: string }>();
  const take = (entries: [string, Extra][]) => {
    const digests: Digests = {};
    for (const [name, file] of entries) {
      const known = file instanceof Uint8Array ? digestOf([file]) : 'digest' in file ? file.digest : undefined;
      digests[name] = known ?? '';
      // An engine imports again whatever is written, so what has not changed is left as it is.
      if (known !== undefined && known === untouched.get(name)) continue;
      if (file instanceof Uint8Array) files.set(name, [file]);
      else files.set(name, 'digest' in file ? file : digesting(file, (digest) => (digests[name] = digest)));
    }
    return digests;
  };
  const [extraFiles, mainFiles] = [take([...extras]), take(MAIN_FILES.map((name) => [name, main[name]]))];
  // It is read last, when every digest is known.
  function* reportText() {
    yield report({ files: mainFiles, extraFiles: extras.size > 0 ? extraFiles : undefined });
  }
  files.set(REPORT, reportText());
  // What is left of the last build would no longer match this one.
  const stale = [...untouched.keys()].filter(
    (name) => !files.has(name) && !extras.has(name) && !isInput(join(folder, name)),
  );
  await engineFiles?.write([...MAIN_FILES, ...extras.keys()]);
  await switchFiles(folder, files, stale);
  for (const work of workFoldersIn(folder)) removeWorkFolder(work);
}

/**
 * Puts a build in place of the last one, finished or not, and leaves every other file alone. A function is asked for the
 * build once no other run is writing there.
 */
export async function writeBuildFolder(
  folder: string,
  build: Build | (() => Promise<Build>),
  force?: boolean,
): Promise<void> {
  const removeNewFolders = makeFolder(folder);
  try {
    await withFolderLock(folder, async () => {
      settleStages(folder);
      await replaceBuild(folder, typeof build === 'function' ? await build() : build, force);
    });
  } catch (error) {
    removeNewFolders();
    throw error;
  }
}
