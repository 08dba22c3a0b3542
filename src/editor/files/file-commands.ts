import { signal } from '@preact/signals';
import type { Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { HEAD_BYTES, isMapJson } from '../../import/detect-format.ts';
import { isSidecarOf } from '../../import/elevation/sidecars.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import { setWorldValue } from '../../world/edits/things.ts';
import { newDoc, withFiles } from '../editing/editor.ts';
import { flagsInPanelWords } from '../editing/wording.ts';
import type { Command } from '../tools/commands.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import { blobOf, bytesOf, chooseFiles, download, pngOf, runTask } from './browser.ts';
import type { Keeper } from './keeper.ts';
import type { ExportOptions, GivenFile, ImportChoices } from './tasks.ts';

const ELEVATION = /\.(tiff?|asc|hgt)(\.gz)?$|\.zip$/i;
const PICTURE = /\.(png|jpe?g)$/i;
const MODEL = /\.glb$/i;
/** These come along with another file. */
const COMPANION = /\.(png|jpe?g|glb|raw|r16|prj|tfw|tiff?w|wld|aux\.xml|msk)$/i;
const NEW_UNDERLAY_M = 400;

const stemOf = (name: string) => name.replace(/(\.[a-z0-9]+)+$/i, '') || 'world';

const mainOf = (given: GivenFile[]) => given.find(({ name }) => !ELEVATION.test(name) && !COMPANION.test(name));
const isMap = ({ name, bytes }: GivenFile) => !/\.json$/i.test(name) || isMapJson(bytes.subarray(0, HEAD_BYTES));

const sourcesOf = (given: GivenFile[]) =>
  given
    .filter(({ name }) => ELEVATION.test(name))
    .map((file) => ({ ...file, sidecars: given.filter(({ name }) => isSidecarOf(file.name, name)) }));

/** Opening and exporting. Whatever goes wrong is shown, and leaves the open world alone. */
export class FileDesk {
  /** What is taking time. */
  readonly busy = signal<string | undefined>(undefined);
  readonly exportOptions = signal<ExportOptions>({});
  readonly importChoices = signal<ImportChoices>({});
  /** The map that was last opened or chosen, with its elevation. */
  readonly mapFiles = signal<readonly File[]>([]);
  readonly #toolbox: Toolbox;
  readonly #keeper: Keeper;
  readonly #focus: () => Point;

  constructor(toolbox: Toolbox, keeper: Keeper, focus: () => Point) {
    this.#toolbox = toolbox;
    this.#keeper = keeper;
    this.#focus = focus;
  }

  commands() {
    const keeper = this.#keeper;
    const { editor } = this.#toolbox;
    const guarded = (work: () => unknown) => () => editor.attempt(work);
    return {
      new: { label: 'New world', run: guarded(() => keeper.open('new world', newDoc({ ...EMPTY_WORLD }), true)) },
      open: { label: 'Open…', keys: ['ctrl+o'], run: guarded(async () => this.take(await chooseFiles())) },
      save: { label: 'Save', keys: ['ctrl+s'], run: guarded(() => keeper.save()) },
      saveOver: {
        label: 'Save over the served file…',
        can: () => keeper.served.value !== undefined && !editor.doc.value.isServed,
        run: guarded(() => keeper.saveOverServed()),
      },
      download: { label: 'Download a copy', run: guarded(() => keeper.download()) },
      reload: { label: 'Reload from disk', run: guarded(() => keeper.reload()) },
      export: { label: 'Export', keys: ['ctrl+e'], run: guarded(() => this.#export()) },
    } satisfies Record<string, Command>;
  }

  /** Files that were chosen or dropped together: a world or a map and what it names, elevation, models or a picture. */
  async take(chosen: readonly File[]): Promise<void> {
    if (chosen.length === 0) return;
    await this.#reading(chosen, async (given) => {
      const [main, picture] = [mainOf(given), given.find(({ name }) => PICTURE.test(name))];
      const models = given.filter(({ name }) => MODEL.test(name));
      if (main && isMap(main)) {
        [this.mapFiles.value, this.importChoices.value] = [chosen, {}];
        return this.#import(given, false);
      }
      if (main && !(await this.#open(main, given))) return;
      if (given.some(({ name }) => ELEVATION.test(name))) await this.#elevate(given);
      else if (main) return;
      else if (models.length > 0) await this.#addModels(models);
      else if (picture) await this.#layUnder(picture);
      else
        throw new Error(
          `${given[0].name} is not a world, a map, elevation, a model or a picture. Drop it together with the file that needs it.`,
        );
    });
  }

  /** Reads `mapFiles` with `importChoices`, as a new world or into the open one. */
  importMap(isUpdate: boolean): Promise<void> {
    return this.#reading(this.mapFiles.value, (given) => this.#import(given, isUpdate));
  }

  /** Asks for one file, and makes an edit that names it. */
  async chooseFile(label: string, accept: string, edit: (world: World, name: string) => World): Promise<void> {
    const chosen = (await chooseFiles(accept)).slice(0, 1);
    if (chosen.length > 0)
      await this.#reading(chosen, (given) => this.#commitWith(label, given, (world, [name]) => edit(world, name)));
  }

  #reading(chosen: readonly File[], work: (given: GivenFile[]) => Promise<unknown>): Promise<void> {
    const read = () => Promise.all(chosen.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) })));
    return this.#during(`Reading ${chosen[0].name}`, async () => {
      await work(await read());
    }).catch((error) =>
      this.#toolbox.editor.fail(error instanceof InputError ? flagsInPanelWords(error.message) : error),
    );
  }

  async #during(what: string, work: () => Promise<void>): Promise<void> {
    this.busy.value = what;
    await work().finally(() => {
      this.busy.value = undefined;
    });
  }

  async #open(main: GivenFile, beside: GivenFile[]): Promise<boolean> {
    const { world, files, given } = await runTask('readWorld', {
      ...main,
      beside: beside.filter((file) => file !== main),
    });
    const isOpened = await this.#keeper.open(`open ${main.name}`, { ...newDoc(world, main.name, files), given }, true);
    if (isOpened) this.#toolbox.editor.say(`Opened ${main.name}.`);
    return isOpened;
  }

  async #import(given: GivenFile[], isUpdate: boolean): Promise<void> {
    const [{ editor }, main] = [this.#toolbox, mainOf(given)];
    if (!main || !isMap(main))
      throw new Error(`${(main ?? given[0]).name} is not a map. Choose one, such as an .osm file.`);
    const edited = isUpdate ? editor.doc.value.world : undefined;
    const { world, warnings, keptEdits } = await runTask('readMap', {
      ...main,
      sources: sourcesOf(given),
      choices: this.importChoices.value,
      edited,
    });
    const tell = (text: string) => editor.say([text, ...warnings.map(flagsInPanelWords)].join('\n'));
    if (!edited) {
      if (await this.#keeper.open(`open ${main.name}`, this.#keeper.docFor(world, `${stemOf(main.name)}.json`)))
        tell(`Opened ${main.name}.`);
      return;
    }
    if (editor.doc.value.world !== edited)
      throw new Error('The world changed while the map was read. Update it again.');
    editor.commit('update from a map', () => world);
    const doubt = edited.asMade
      ? ''
      : ' This world does not say how it was first made, so all in it that differs is taken for your work.';
    tell(`Updated from ${main.name}. Edits kept: ${keptEdits}. Conflicts: ${warnings.length}.${doubt}`);
  }

  async #elevate(given: GivenFile[]): Promise<void> {
    const { editor } = this.#toolbox;
    const [flat, sources] = [editor.doc.value.world, sourcesOf(given)];
    const { world, warnings } = await runTask('elevate', { flat, sources, crs: this.importChoices.value.elevationCrs });
    if (editor.doc.value.world !== flat)
      throw new Error('The world changed while the elevation was read. Drop it again.');
    editor.commit('add elevation', () => world);
    editor.say([`Took the ground from ${sources[0].name}.`, ...warnings.map(flagsInPanelWords)].join('\n'));
  }

  /** Makes an edit that names some files. Each gets a name under which it can be saved beside the world. */
  async #commitWith(
    label: string,
    chosen: GivenFile[],
    edit: (world: World, names: string[]) => World,
  ): Promise<boolean> {
    const { editor } = this.#toolbox;
    const [files, given] = [new Map<string, Uint8Array>(), new Map<string, Uint8Array>()];
    for (const file of chosen) {
      const plain = MODEL.test(file.name) ? await runTask('unpack', file) : file.bytes;
      const name = await this.#keeper.nameFor(file, plain);
      files.set(name, plain);
      given.set(name, file.bytes);
    }
    return editor.commit(label, (world) => edit(world, [...files.keys()]), withFiles(editor.doc.value, files, given));
  }

  /** A model that has the name of one that the world has takes its place. */
  async #addModels(models: GivenFile[]): Promise<void> {
    const toolbox = this.#toolbox;
    const ids = models.map(({ name }) => name.replace(MODEL, ''));
    const add = (before: World, names: string[]) =>
      names.reduce((world, file, i) => setWorldValue(world, ['models', ids[i], 'file'], file), before);
    if (!(await this.#commitWith('add model', models, add))) return;
    toolbox.settings.value = { ...toolbox.settings.value, model: ids[0], placed: 'object' };
    if (toolbox.name.value !== 'row') toolbox.choose('object');
  }

  async #layUnder(file: GivenFile): Promise<void> {
    const picture = await createImageBitmap(blobOf(file.bytes)).catch((cause) => {
      throw new Error(`${file.name} cannot be read as a picture. Choose a PNG or a JPEG.`, { cause });
    });
    picture.close();
    const { x, z } = this.#focus();
    const first = { x: Math.round(x), z: Math.round(z), widthM: NEW_UNDERLAY_M };
    await this.#commitWith('add underlay', [file], (world, [name]) =>
      setWorldValue(world, ['underlay'], { ...first, ...world.underlay, file: name }),
    );
    this.#toolbox.choose('underlay');
  }

  #export(): Promise<void> {
    const { editor } = this.#toolbox;
    const { world, files, fileName } = editor.doc.value;
    return this.#during('Exporting', async () => {
      const { written, mapSvg } = await runTask('build', { world, files, options: this.exportOptions.value });
      const all = { ...written, 'map.png': await pngOf(mapSvg) };
      const name = `${stemOf(fileName)}.zip`;
      download(name, await runTask('zip', all));
      editor.say(`Exported ${name}, with ${Object.keys(all).length} files.`);
    });
  }
}
