import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/browser/chromium.ts';
import { buildEditor } from '../../scripts/build-editor.ts';
import { EditedFile } from '../../src/cli/io/edited-file.ts';
import { loadInput } from '../../src/cli/load-input.ts';
import { serveEditor } from '../../src/cli/serve.ts';
import { describeWith } from '../support/needs.ts';
import { scratchFolder } from '../support/paths.ts';

const FEW_PIXELS = "Object.defineProperty(window, 'devicePixelRatio', { value: 0.1 })";
const RIBBONS = {
  version: 1,
  nodes: {},
  roads: {},
  ribbons: {
    r: {
      points: [
        { x: 0, z: 0 },
        { x: 50, z: 0 },
      ],
    },
  },
};

const says = (page: Page, id: string, text: RegExp | string) =>
  page.locator(`#${id}`, { hasText: text }).waitFor({ state: 'attached' });
const ready = (page: Page) => page.waitForSelector('body[data-state=ready]', { state: 'attached' });

async function rename(page: Page, name: string) {
  await page.getByRole('tab', { name: 'World' }).click();
  await page.getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
  await says(page, 'saved', 'not saved');
  await ready(page);
}

describeWith(['chromium'], 'unsaved work in the editor', () => {
  const editorFolder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  let browser: Browser;

  beforeAll(async () => {
    await buildEditor(editorFolder);
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    rmSync(editorFolder, { recursive: true });
  });

  /** A file of ribbons alone, and a browser profile whose tabs share their storage. */
  async function serveRibbons() {
    const file = join(scratchFolder(), 'track.json');
    writeFileSync(file, JSON.stringify(RIBBONS));
    const server = await serveEditor({ editorFolder, file: new EditedFile(file), load: () => loadInput(file) });
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
    onTestFinished(() => context.close().then(server.close));
    context.setDefaultTimeout(90_000);
    await context.addInitScript(FEW_PIXELS);
    const openTab = async () => {
      const page = await context.newPage();
      await page.goto(`${server.url}?noshadows`);
      await ready(page);
      return page;
    };
    return { openTab, onDisk: () => JSON.parse(readFileSync(file, 'utf8')) };
  }

  it('outlives a save in another tab, and an undo of its return, until it is saved', async () => {
    const { openTab, onDisk } = await serveRibbons();
    const first = await openTab();
    await rename(first, 'First');
    const second = await openTab();
    expect(await second.textContent('#title')).toBe('track.json');
    await rename(second, 'Second');
    await second.keyboard.press('Control+s');
    await says(second, 'notice', 'Saved');
    await Promise.all([first.close(), second.close()]);

    const page = await openTab();
    await says(page, 'title', 'First');
    await page.getByRole('button', { name: 'Keep mine' }).click();
    await page.keyboard.press('Control+z');
    await says(page, 'title', 'Second');
    await ready(page);
    await page.reload();
    await says(page, 'title', 'First');
    await page.getByRole('button', { name: 'Keep mine' }).click();
    await page.keyboard.press('Control+s');
    await page.getByRole('button', { name: 'Overwrite it' }).click();
    await says(page, 'notice', 'Saved');
    await page.reload();
    await ready(page);
    expect([onDisk().name, await page.textContent('#saved')]).toEqual(['First', 'track.json']);
  });

  it('includes an island just opened, which is not saved over a world of ribbons', async () => {
    const { openTab, onDisk } = await serveRibbons();
    const page = await openTab();
    await page.getByRole('tab', { name: 'Island' }).click();
    for (const [label, value] of [
      ['Size', '1500'],
      ['Cell count', '2000'],
    ]) {
      await page.getByLabel(label, { exact: true }).fill(value);
      await page.keyboard.press('Enter');
    }
    await page.getByRole('button', { name: 'Open as a world' }).click();
    await says(page, 'saved', 'not saved');
    await ready(page);
    await page.reload();
    await says(page, 'notice', 'unsaved work is back');
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]);
    expect([download.suggestedFilename(), onDisk()]).toEqual(['island.json', RIBBONS]);
  });
});
