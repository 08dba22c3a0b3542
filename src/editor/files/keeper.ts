import { batch, computed, effect, signal } from '@preact/signals';
import { isEmptyWorld } from '../../world/document/empty-world.ts';
import { namedFiles } from '../../world/document/named-files.ts';
import { checkWorld } from '../../world/document/parse-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { stringifyWorld } from '../../world/document/stringify-world.ts';
import { type Doc, type Editor, newDoc } from '../editing/editor.ts';
import { download } from './browser.ts';
import { askUser, question } from './questions.ts';
import { Rescues } from './rescues.ts';
import { fetchServedFile, fetchWorld, isFreeFor, putFile, putWorld, type ServedFile } from './server.ts';
import type { GivenFile } from './tasks.ts';

const WATCH_EVERY_MS = 1500;
/** Holds the name of a world that this tab saved as a download, until the page is loaded again. */
const DOWNLOADED = 'roadloom downloaded';

/** Keeps the work safe: in its file when saved, in the browser until then, and never over a change made on disk. */
export class Keeper {
  readonly #editor: Editor;
  /** The served file, with the version that the user has seen or has chosen to write over. */
  readonly served = signal<ServedFile | undefined>(undefined);
  readonly #onDisk = signal<World | undefined>(undefined);
  readonly #elsewhere = signal<World | undefined>(undefined);
  readonly isDirty = computed(() => {
    const { world, isServed } = this.#editor.doc.value;
    return world !== (isServed ? this.#onDisk : this.#elsewhere).value;
  });
  /** A version that the user has been told of, and need not be again. */
  #toldVersion: string | undefined;
  #isBusy = false;
  #rescues: Rescues | undefined;
  #hasRescue = true;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** Opens the world beside the page, with any work that was never saved on top of it. */
  async start(): Promise<void> {
    const editor = this.#editor;
    const served = await fetchServedFile().catch(() => undefined);
    const doc = await this.#fetchDoc(served).catch((error) => editor.fail(error));
    this.served.value = served && (doc ? served : { ...served, version: '' });
    this.#toldVersion = served?.version;
    if (doc) editor.history.reset(doc);
    (doc?.isServed ? this.#onDisk : this.#elsewhere).value = editor.world;
    const downloaded = sessionStorage.getItem(DOWNLOADED);
    sessionStorage.removeItem(DOWNLOADED);
    if (doc && downloaded)
      editor.say(
        `This is ${doc.fileName} as the server has it.\nWhat you saved is in the download ${downloaded}: open that to go on with it.`,
      );
    const rescues = new Rescues(served?.id ?? location.pathname);
    this.#rescues = rescues;
    await this.#rescue(rescues).catch(() => {});
    effect(() => this.#remember(rescues));
    addEventListener('beforeunload', (event) => this.isDirty.value && !this.#hasRescue && event.preventDefault());
    if (served) this.#watch();
  }

  /** The document of a world that is in no file yet. It takes the place of the served file, if that is open and holds nothing. */
  docFor(world: World, fileName: string): Doc {
    const [open, onDisk] = [this.#editor.doc.value, this.#onDisk.value];
    return open.isServed && onDisk && isEmptyWorld(onDisk)
      ? { ...newDoc(world, open.fileName), isServed: true }
      : newDoc(world, fileName);
  }

  /** The name of a file, or else a numbered one, that no other file of the document or beside it has. `plain` is how it will be read. */
  async nameFor({ name, bytes }: GivenFile, plain: Uint8Array): Promise<string> {
    const { files, isServed } = this.#editor.doc.value;
    for (let n = 1; ; n++) {
      const tried = n === 1 ? name : name.replace(/(\.\w+)?$/, `-${n}$1`);
      const own = files.get(tried);
      if (
        own
          ? indexedDB.cmp(own as BufferSource, plain as BufferSource) === 0
          : !isServed || (await isFreeFor(tried, bytes))
      )
        return tried;
    }
  }

  /**
   * Shows another document, once the user has said what becomes of unsaved work. Returns whether it did.
   * The document counts as unsaved, unless it `isStored` in a file just as it is.
   */
  async open(label: string, doc: Doc, isStored = false): Promise<boolean> {
    if (this.isDirty.value) {
      const text = `${this.#editor.doc.value.fileName} has changes that are not saved.`;
      const choice = await askUser('Save first?', text, ['Save', 'Do not save', 'Cancel']);
      if (choice === 'Save') await this.save();
      if (choice !== 'Do not save' && this.isDirty.value) return false;
    }
    batch(() => {
      if (isStored) this.#elsewhere.value = doc.world;
      this.#leave(label, doc);
    });
    return true;
  }

  async save(): Promise<void> {
    if (this.#editor.doc.value.isServed) await this.#alone(() => this.#write());
    else this.download();
  }

  download(): void {
    const { world, fileName, isServed } = this.#editor.doc.value;
    download(fileName, stringifyWorld(world));
    if (!isServed) this.#elsewhere.value = world;
    if (!isServed) sessionStorage.setItem(DOWNLOADED, fileName);
    this.#editor.say(`Downloaded ${fileName}.`);
  }

  /** Makes the open world that of the served file. */
  async saveOverServed(): Promise<void> {
    const name = this.served.value?.name;
    const text = 'The open world will take the place of the one in that file.';
    if (!name || (await askUser(`Replace ${name}?`, text, ['Replace', 'Cancel'])) !== 'Replace') return;
    this.#editor.replace(`save as ${name}`, { ...this.#editor.doc.value, fileName: name, isServed: true });
    await this.save();
  }

  /** Reads the served file again. What was open stays one undo away. */
  async reload(): Promise<void> {
    const served = await fetchServedFile();
    const doc = await this.#fetchDoc(served);
    const open = this.#editor.doc.value;
    batch(() => {
      this.served.value = served;
      (served ? this.#onDisk : this.#elsewhere).value = doc.world;
      this.#leave('reload', open.isServed ? { ...doc, opening: open.opening } : doc);
    });
    this.#editor.say(`Loaded ${doc.fileName} from disk.`);
  }

  /** The user has let go of the open document, so its recovery copy goes. Undo brings both back. */
  #leave(label: string, next: Doc): void {
    this.#rescues?.drop(this.#editor.doc.value).catch(() => {});
    this.#editor.replace(label, next);
  }

  async #fetchDoc(served: ServedFile | undefined): Promise<Doc> {
    const { world, files } = await fetchWorld();
    return { ...newDoc(world, served?.name, files), isServed: served !== undefined };
  }

  async #write(): Promise<void> {
    const { world, files, given, fileName } = this.#editor.doc.value;
    const now = await fetchServedFile();
    if (!now) throw new Error('The server no longer takes saves. Use "Download a copy".');
    if (now.id !== this.served.value?.id)
      throw new Error('The server now has another file open. Use "Download a copy".');
    if (now.version !== this.served.value.version) {
      const text = 'Saving would replace what another program wrote there.';
      const choice = await askUser(`${fileName} has changed on disk`, text, [
        'Cancel',
        'Load it from disk',
        'Overwrite it',
      ]);
      if (choice === 'Load it from disk') await this.reload();
      if (choice !== 'Overwrite it') return;
    }
    const version = await putWorld(world, now.version);
    if (version === undefined) return this.#write();
    this.served.value = { ...now, version };
    this.#onDisk.value = world;
    for (const name of [...namedFiles(world), ...(world.underlay ? [world.underlay.file] : [])]) {
      const bytes = given?.get(name) ?? (name === world.underlay?.file ? files.get(name) : undefined);
      if (bytes && !/[\\/]/.test(name)) await putFile(name, bytes);
    }
    this.#editor.say(`Saved ${fileName}.`);
  }

  async #alone(work: () => Promise<void>): Promise<void> {
    while (this.#isBusy) await new Promise((resolve) => setTimeout(resolve));
    this.#isBusy = true;
    await work().finally(() => {
      this.#isBusy = false;
    });
  }

  /** Polls the file on disk. Polling stops when the server does, and goes on when the window is next used. */
  #watch(): void {
    const isIdle = !this.#isBusy && !question.value && !this.#editor.draft.value && !document.hidden;
    (isIdle ? this.#alone(() => this.#lookAtDisk()) : Promise.resolve()).then(
      () => setTimeout(() => this.#watch(), WATCH_EVERY_MS),
      () => addEventListener('focus', () => this.#watch(), { once: true }),
    );
  }

  async #lookAtDisk(): Promise<void> {
    const [seen, now] = [this.served.value, await fetchServedFile()];
    const isNews = now && now.id === seen?.id && ![seen.version, this.#toldVersion, 'absent'].includes(now.version);
    if (!isNews || !(this.#editor.doc.value.isServed || seen.version === '')) return;
    this.#toldVersion = now.version;
    const text = 'You have unsaved changes too. If you load it, undo brings yours back.';
    const choice = this.isDirty.value
      ? await askUser(`${now.name} has changed on disk`, text, ['Keep mine', 'Load it from disk'])
      : 'Load it from disk';
    if (choice === 'Load it from disk') await this.reload().catch((error) => this.#editor.fail(error));
  }

  async #rescue(rescues: Rescues): Promise<void> {
    const { rescue, others = 0 } = (await rescues.adopt()) ?? {};
    if (!rescue) return;
    // A tab that is closed right after a save has no time to remove its copy.
    if (stringifyWorld(rescue.doc.world) === stringifyWorld(this.#editor.world)) {
      await rescues.drop(rescue.doc);
      return this.#rescue(rescues);
    }
    const [served, { opening }] = [this.served.value, this.#editor.doc.value];
    this.#editor.replace('restore unsaved work', { ...rescue.doc, world: checkWorld(rescue.doc.world), opening });
    const more = others > 0 ? ' Another tab left unsaved work too: open one more to see it.' : '';
    this.#editor.say(`Your unsaved work is back. Undo shows the file as it is on disk.${more}`);
    if (!served || rescue.version === undefined || rescue.version === served.version) return;
    this.served.value = { ...served, version: rescue.version };
    this.#toldVersion = undefined;
  }

  #remember(rescues: Rescues): void {
    const rescue = { doc: this.#editor.doc.value, version: this.served.value?.version };
    const isDirty = this.isDirty.value;
    this.#hasRescue = false;
    // Where the browser allows no storage, it asks before the tab is closed.
    (isDirty ? rescues.keep(rescue) : rescues.drop(rescue.doc))
      .then(() => {
        this.#hasRescue = rescue.doc === this.#editor.doc.peek();
      })
      .catch(() => {});
  }
}
