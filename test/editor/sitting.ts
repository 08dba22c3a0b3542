import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { collectErrors, launchChromium } from '../../scripts/browser/chromium.ts';
import { buildEditor } from '../../scripts/build-editor.ts';
import { EditedFile } from '../../src/cli/io/edited-file.ts';
import { readWorldFiles } from '../../src/cli/io/world-files.ts';
import { type EditorServer, serveEditor } from '../../src/cli/serve.ts';
import { EMPTY_WORLD } from '../../src/world/document/empty-world.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';

export const PATIENCE = { timeout: 90_000 };

type Place = [x: number, z: number];

/** A user at the editor, with a world file of their own. */
export class Sitting {
  readonly folder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  readonly file = join(this.folder, 'town.json');
  page!: Page;
  errors!: string[];
  #server!: EditorServer;
  #browser!: Browser;
  #openings = 0;
  #toPixel!: (place: Place) => Place;

  /** The page is of a real size, but the world is drawn on few pixels, since it is drawn in software. */
  async start({ pixelRatio = 0.1, ownNodes = undefined as string | undefined } = {}) {
    const editorFolder = join(this.folder, 'editor');
    mkdirSync(editorFolder);
    await buildEditor(editorFolder);
    const load = () => ({ world: this.onDisk(), files: readWorldFiles(this.onDisk(), this.file) });
    this.#server = await serveEditor({ editorFolder, file: new EditedFile(this.file), load, ownNodes });
    this.#browser = await launchChromium();
    this.page = await this.#browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
    this.page.setDefaultTimeout(PATIENCE.timeout);
    this.errors = collectErrors(this.page);
    await this.page.addInitScript(`Object.defineProperty(window, 'devicePixelRatio', { value: ${pixelRatio} })`);
    await this.page.goto(`${this.#server.url}?noshadows`);
    await this.built();
  }

  async end() {
    await this.#browser?.close();
    await this.#server?.close();
    rmSync(this.folder, { recursive: true });
  }

  onDisk() {
    return existsSync(this.file) ? parseWorld(readFileSync(this.file)) : EMPTY_WORLD;
  }

  async built() {
    await this.frame();
    await this.page.waitForSelector('body[data-state=ready]', { state: 'attached' });
  }

  /** Lets the page catch up with what was just done. */
  frame() {
    return this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }

  says(id: string, text: RegExp | string) {
    return this.page.locator(`#${id}`, { hasText: text }).waitFor({ state: 'attached' });
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true }).first().click();
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name }).click();
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true }).and(this.page.locator('input, select')).first();
  }

  async type(label: string, text: string | number) {
    await this.field(label).fill(String(text));
    await this.press('Enter');
    await this.page.focus('#view');
  }

  choose(label: string, option: string) {
    return this.field(label).selectOption({ label: option });
  }

  async save() {
    await this.frame();
    if ((await this.page.textContent('#saved')) === 'not saved') await this.press('Control+s');
    await this.page.locator('#saved', { hasNotText: 'not saved' }).waitFor({ state: 'attached' });
    return this.onDisk();
  }

  drop(...files: [name: string, content: string | Uint8Array][]) {
    const encoded = files.map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
    return this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of given)
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, encoded);
  }

  /** Starts again on another world, seen in plan with the Select tool. */
  async open(world: object) {
    const name = `World ${++this.#openings}`;
    await this.press('Escape', 'Escape', 'v');
    await this.save();
    writeFileSync(this.file, JSON.stringify({ ...EMPTY_WORLD, ...world, name }));
    await this.button('File');
    await this.button('Reload from disk');
    await this.says('title', name);
    await this.built();
    if ((await this.page.getByRole('button', { name: 'Plan' }).getAttribute('aria-pressed')) !== 'true')
      await this.press('2');
    const card = this.page.getByRole('button', { name: 'Close this card' });
    if (Object.keys(world).length === 0 && (await card.isVisible())) await card.click();
    await this.tab('Details');
    await this.press('Home');
    await this.measure();
  }

  /** What the foot of the page says of a pixel, as x, y and z. */
  async placeAt(pixel: Place) {
    await this.page.mouse.move(...pixel);
    await this.frame();
    return (await this.page.innerText('#place')).split(',').map((part) => Number(part.trim().slice(1)));
  }

  /** Finds where places of the world lie on the page. The plan's camera must have stood still since. */
  async measure() {
    const [[x0, , z0], [x1, , z1]] = [await this.placeAt([240, 160]), await this.placeAt([840, 560])];
    this.#toPixel = ([x, z]) => [240 + ((x - x0) * 600) / (x1 - x0), 160 + ((z - z0) * 400) / (z1 - z0)];
  }

  pixelOf(place: Place) {
    return this.#toPixel(place);
  }

  async click(...places: Place[]) {
    for (const place of places) await this.page.mouse.click(...this.pixelOf(place));
  }

  /** `fromPx` moves the start by some pixels, to a handle beside a place. */
  async drag(from: Place, to: Place, fromPx: Place = [0, 0]) {
    const [start, end] = [from, to].map((place) => this.pixelOf(place).map((px, i) => px + fromPx[i]) as Place);
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 2 });
    await this.page.mouse.up();
  }
}
