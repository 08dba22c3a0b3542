import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { type Content, inRuns } from './write-file.ts';

/** The SHA-256 of files, by name. */
export type Digests = Record<string, string>;

/** The same content, which gives its digest once it has all been read. */
export function* digesting(content: Content, onDigest: (digest: string) => void): Content {
  const hash = createHash('sha256');
  for (const run of inRuns(content)) {
    hash.update(run);
    yield run;
  }
  onDigest(hash.digest('hex'));
}

export function digestOf(content: Content): string {
  const hash = createHash('sha256');
  for (const piece of content) hash.update(piece);
  return hash.digest('hex');
}

/** There is none for a file that cannot be read. */
export async function digestOfFile(file: string): Promise<string | undefined> {
  const hash = createHash('sha256');
  try {
    for await (const piece of createReadStream(file, { highWaterMark: 2 ** 18 })) hash.update(piece);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}
