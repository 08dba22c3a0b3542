import { signal } from '@preact/signals';
import type { Point } from '../../core/geometry/vector.ts';
import { isSidecarOf } from '../../import/elevation/sidecars.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import { setWorldValue } from '../../world/edits/things.ts';
import { newDoc } from '../editing/editor.ts';
import type { Command } from '../tools/commands.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import { blobOf, bytesOf, chooseFiles, download, pngOf, runTask } from './browser.ts';
import type { Keeper } from './keeper.ts';
import type { ExportOptions, GivenFile } from './tasks.ts';

const ELEVATION = /\.(tiff?|asc|hgt)(\.gz)?$|\.zip$/i;
const PICTURE = /\.(png|jpe?g)$/i;
/** These come along with another file. */
const COMPANION = /\.(png|jpe?g|glb|raw|r16|prj|tfw|tiff?w|wld|aux\.xml|msk)$/i;
const NEW_UNDERLAY_M = 400;

const stemOf = (name: string) => name.replace(/(\.[a-z0-9]+)+$/i, '') || 'world';

/** Opening and exporting. Whatever goes wrong is shown, and leaves the open world alone. */
export class FileDesk {
  /** What is taking time. */
  readonly busy = signal<string | undefined>(undefined);
  readonly exportOptions = signal<ExportOptions>({});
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

  /** Files that were chosen or dropped together: a world or a map and what it names, elevation, or a picture. */
  async take(chosen: readonly File[]): Promise<void> {
    if (chosen.length === 0) return;
    await this.#during(`Reading ${chosen[0].name}`, async () => {
      const given = await Promise.all(chosen.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) })));
      const main = given.find(({ name }) => !ELEVATION.test(name) && !COMPANION.test(name));
      const picture = given.find(({ name }) => PICTURE.test(name));
      if (main && !(await this.#open(main, given))) return;
      if (given.some(({ name }) => ELEVATION.test(name))) await this.#elevate(given);
      else if (!main && picture) await this.#layUnder(picture);
      else if (!main)
        throw new Error(
          `${given[0].name} is not a world, a map, elevation or a picture. Drop it together with the file that needs it.`,
        );
    }).catch((error) => this.#toolbox.editor.fail(error));
  }

  async #during(what: string, work: () => Promise<void>): Promise<void> {
    this.busy.value = what;
    await work().finally(() => {
      this.busy.value = undefined;
    });
  }

  async #open(main: GivenFile, given: GivenFile[]): Promise<boolean> {
    const beside = given.filter((file) => file !== main);
    const { world, files, warnings, isImported } = await runTask('read', { ...main, beside });
    const doc = newDoc(world, isImported ? `${stemOf(main.name)}.json` : main.name, files);
    const isOpened = await this.#keeper.open(`open ${main.name}`, doc, !isImported);
    if (isOpened) this.#toolbox.editor.say([`Opened ${main.name}.`, ...warnings].join('\n'));
    return isOpened;
  }

  async #elevate(given: GivenFile[]): Promise<void> {
    const { editor } = this.#toolbox;
    const sources = given
      .filter(({ name }) => ELEVATION.test(name))
      .map((file) => ({ ...file, sidecars: given.filter(({ name }) => isSidecarOf(file.name, name)) }));
    const flat = editor.world;
    const { world, warnings } = await runTask('elevate', { flat, sources });
    if (editor.world !== flat) throw new Error('The world changed while the elevation was read. Drop it again.');
    editor.commit('add elevation', () => world);
    editor.say([`Took the ground from ${sources[0].name}.`, ...warnings].join('\n'));
  }

  async #layUnder({ name, bytes }: GivenFile): Promise<void> {
    const { editor } = this.#toolbox;
    const picture = await createImageBitmap(blobOf(bytes)).catch((cause) => {
      throw new Error(`${name} cannot be read as a picture. Choose a PNG or a JPEG.`, { cause });
    });
    picture.close();
    const { x, z } = this.#focus();
    const underlay = {
      x: Math.round(x),
      z: Math.round(z),
      widthM: NEW_UNDERLAY_M,
      ...editor.world.underlay,
      file: name,
    };
    const files = new Map(editor.doc.value.files).set(name, bytes);
    editor.commit('add underlay', (world) => setWorldValue(world, ['underlay'], underlay), files);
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
