import { createHash } from 'node:crypto';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../core/input/input-error.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { withFile } from './file-error.ts';
import { withFolderLock } from './lock-folder.ts';
import { checkWritable, makeFolder } from './make-folder.ts';
import { guardOutput } from './overwrite.ts';
import { isInput, readHead } from './read-file.ts';
import { settleStages, switchFiles } from './switch-files.ts';
import { type Content, inRuns } from './write-file.ts';

const REPORT = 'report.json';
const MAIN_FILES = ['world.glb', 'lanes.json', 'map.png'] as const;
export const STANDARD_FILES = [...MAIN_FILES, REPORT];

/** The mark as JSON, glTF and PNG each carry it. */
const MARK = new RegExp(`(generator": ?"|Software\0)${GENERATOR}`);

type Digests = Record<string, string>;

export interface Build {
  main: Record<(typeof MAIN_FILES)[number], Content>;
  /** Files written on request. */
  extras: ReadonlyMap<string, Uint8Array>;
  /** The report lists a digest of every other file, which is how the next build knows what it may replace. */
  report(digests: { files: Digests; extraFiles?: Digests }): string;
}

function digestOf(content: Content): string {
  const hash = createHash('sha256');
  for (const piece of content) hash.update(piece);
  return hash.digest('hex');
}

const digestsOf = (files: ReadonlyMap<string, Content>): Digests =>
  Object.fromEntries([...files].map(([name, content]) => [name, digestOf(content)]));

async function digestOfFile(file: string): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    for await (const piece of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(piece);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}

/** What the report in a folder says of its files; nothing where there is none that can be read. */
function listedDigests(folder: string): Map<string, string> {
  try {
    const { files, extraFiles } = JSON.parse(readFileSync(join(folder, REPORT), 'utf8'));
    return new Map(Object.entries<string>({ ...files, ...extraFiles }).filter(([name]) => name === basename(name)));
  } catch {
    return new Map();
  }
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

async function replaceBuild(folder: string, { main, extras, report }: Build, force?: boolean): Promise<void> {
  settleStages(folder);
  guardBuildFolder(folder, force);
  const listed = listedDigests(folder);
  const untouched = new Set<string>();
  for (const [name, digest] of listed) if ((await digestOfFile(join(folder, name))) === digest) untouched.add(name);
  // Where the report has no digest of a main file, its mark is all that there is to go by.
  for (const name of [...MAIN_FILES.filter((own) => listed.has(own)), ...extras.keys()]) {
    guardOutput(join(folder, name), 'build', force, () => untouched.has(name));
  }

  const mainFiles = new Map(MAIN_FILES.map((name) => [name, [...inRuns(main[name])]]));
  const extraFiles = new Map([...extras].map(([name, bytes]) => [name, [bytes]]));
  const extraDigests = digestsOf(extraFiles);
  const text = report({ files: digestsOf(mainFiles), extraFiles: extras.size > 0 ? extraDigests : undefined });
  // An engine imports again whatever is written, so what has not changed is left as it is.
  const changed = [...extraFiles].filter(([name]) => !untouched.has(name) || listed.get(name) !== extraDigests[name]);
  const files = new Map<string, Content>([...changed, ...mainFiles, [REPORT, [text]]]);
  // What is left of the last build would no longer match this one.
  const stale = [...untouched].filter((name) => !files.has(name) && !extras.has(name) && !isInput(join(folder, name)));
  await switchFiles(folder, files, stale);
}

/** Puts a build in place of the last one, and leaves every other file alone. */
export async function writeBuildFolder(folder: string, build: Build, force?: boolean): Promise<void> {
  const removeNewFolders = makeFolder(folder);
  try {
    await withFolderLock(folder, () => replaceBuild(folder, build, force));
  } catch (error) {
    removeNewFolders();
    throw error;
  }
}
