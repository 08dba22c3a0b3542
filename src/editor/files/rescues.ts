// Recovery copies of unsaved work, in the browser's storage. Each has one owner: the tab that holds the lock of its key.
// The browser frees a lock when its tab closes or crashes, which is how a later tab tells that a copy is left over.
import { del, get, keys, set } from 'idb-keyval';
import type { Doc } from '../editing/editor.ts';

/** Unsaved work, and the version of the served file that it grew from. */
interface Rescue {
  doc: Doc;
  version?: string;
  keptAtMs?: number;
}

/** The page before a reload may hold its locks for a moment longer. */
const HANDOVER_MS = 1000;
const LAST_KEY = 'roadloom last copy';

/** Resolves to a function that lets the lock go; or to nothing, if a living tab has it. */
function takeLock(key: string): Promise<(() => void) | undefined> {
  // Pages that are served over plain HTTP from elsewhere have no locks.
  if (!navigator.locks) return Promise.resolve(() => {});
  return new Promise((resolve) => {
    const hold = () => new Promise<void>((release) => resolve(release));
    navigator.locks.request(key, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold).catch(() => resolve(undefined));
  });
}

/** The recovery copies of one file. */
export class Rescues {
  readonly #prefix: string;
  readonly #ownKey: string;

  constructor(fileId: string) {
    this.#prefix = `unsaved ${fileId}`;
    this.#ownKey = `${this.#prefix} ${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
    void takeLock(this.#ownKey);
  }

  /** Takes over a copy that no tab owns: this tab's own from before a reload, or else the newest. */
  async adopt(): Promise<{ rescue: Rescue; others: number } | undefined> {
    const isOfFile = (key: string) => `${key} `.startsWith(`${this.#prefix} `);
    const found = await Promise.all(
      (await keys())
        .map(String)
        .filter(isOfFile)
        .map(async (key) => {
          const release = await takeLock(key);
          const rescue = release && (await get<Rescue>(key));
          return release && rescue ? [{ key, release, rescue }] : [];
        }),
    );
    const lastKey = sessionStorage.getItem(LAST_KEY);
    const rankOf = ({ key, rescue }: (typeof found)[0][0]) => (key === lastKey ? Infinity : (rescue.keptAtMs ?? 0));
    const [first, ...others] = found.flat().sort((a, b) => rankOf(b) - rankOf(a));
    for (const { release } of others) release();
    if (!first) return undefined;
    return { rescue: { ...first.rescue, doc: { ...first.rescue.doc, rescueKey: first.key } }, others: others.length };
  }

  async keep(rescue: Rescue): Promise<void> {
    const key = rescue.doc.rescueKey ?? this.#ownKey;
    sessionStorage.setItem(LAST_KEY, key);
    await set(key, { ...rescue, keptAtMs: Date.now() });
  }

  /** Removes the copy that a document's work is kept in, and no other. */
  async drop(doc: Doc): Promise<void> {
    await del(doc.rescueKey ?? this.#ownKey);
  }
}
