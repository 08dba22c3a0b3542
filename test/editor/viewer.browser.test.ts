import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { buildEditor } from '../../scripts/build-editor.ts';
import { type EditorServer, serveEditor } from '../../src/cli/serve.ts';
import { parseWorld } from '../../src/document/parse-world.ts';
import { collectErrors, launchChromium } from '../support/browser.ts';
import { describeWith } from '../support/needs.ts';

const MARKUP = '<img src=x>';

/** Two roads that cross at one level with no junction, which is an error. */
const CROSSING = {
  version: 1,
  name: `Town ${MARKUP}`,
  credit: `© ${MARKUP}`,
  nodes: { w: { x: -40, y: 0, z: 0 }, e: { x: 40, y: 0, z: 0 }, n: { x: 0, y: 0, z: -40 }, s: { x: 0, y: 0, z: 40 } },
  roads: { [MARKUP]: { from: 'w', to: 'e' }, down: { from: 'n', to: 's' } },
};

describeWith(['chromium'], 'the viewer', () => {
  const folder = mkdtempSync(join(tmpdir(), 'roadloom-'));
  let served: object = CROSSING;
  let server: EditorServer;
  let browser: Browser;
  let page: Page;
  let errors: string[];

  const reaches = (state: string) => page.waitForSelector(`body[data-state=${state}]`, { state: 'attached' });
  /** What the canvas shows in the next frame. */
  const picture = () =>
    page.evaluate(() => {
      dispatchEvent(new Event('resize'));
      return new Promise((done) => requestAnimationFrame(() => done(document.querySelector('canvas')?.toDataURL())));
    });
  const reload = async (world: object, state: string) => {
    served = world;
    await page.getByRole('button', { name: 'Reload' }).click();
    await reaches(state);
  };

  beforeAll(async () => {
    await buildEditor(folder);
    const load = () => ({ world: parseWorld(JSON.stringify(served)), files: new Map() });
    server = await serveEditor({ editorFolder: folder, load });
    browser = await launchChromium();
    page = await browser.newPage({
      viewport: { width: 400, height: 360 },
      deviceScaleFactor: 0.5,
      reducedMotion: 'reduce',
    });
    page.setDefaultTimeout(90_000);
    errors = collectErrors(page);
    await page.goto(server.url);
    await page.waitForSelector('body[data-state=ready], body[data-state=failed]', { state: 'attached' });
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(folder, { recursive: true });
  });

  it('builds in a worker and falls back to WebGL2', async () => {
    expect(await page.textContent('#notice')).toBe('');
    expect(page.workers()).toHaveLength(1);
    expect(await page.getAttribute('body', 'data-backend')).toBe('webgl2');
    expect(await page.textContent('#status')).toMatch(/^2 roads, \d+ lanes/);
  });

  it('shows the name, the credit and the problems as text', async () => {
    expect(await page.textContent('#title')).toBe(CROSSING.name);
    expect(await page.textContent('#credit')).toBe(CROSSING.credit);
    expect(await page.textContent('#problem-list')).toContain(MARKUP);
    expect(await page.locator('img').count()).toBe(0);
  });

  it('turns each overlay on and off by its key', async () => {
    const plain = await picture();
    for (const key of 'lxp') {
      await page.keyboard.press(key);
      expect((await picture()) === plain, key).toBe(false);
      await page.keyboard.press(key);
    }
    expect((await picture()) === plain).toBe(true);
  });

  it('orbits by dragging, flies to a problem, and shows all again', async () => {
    const all = await picture();
    await page.mouse.move(4, 200);
    await page.mouse.down();
    await page.mouse.move(120, 220);
    await page.mouse.up();
    const turned = await picture();
    await page.locator('#problem-list button').first().click();
    expect(new Set([all, turned, await picture()]).size).toBe(3);
    await page.keyboard.press('f');
    expect((await picture()) === all).toBe(true);
    expect(errors).toEqual([]);
  });

  it('keeps the world when the file turns bad, and says what to do with an empty one', async () => {
    const before = await picture();
    await reload({ ...CROSSING, roads: { a: { from: 'w', to: 'nowhere' } } }, 'failed');
    expect(await page.textContent('#notice')).toContain('nowhere');
    expect((await picture()) === before).toBe(true);
    await reload({ version: 1, nodes: {}, roads: {} }, 'ready');
    expect(await page.textContent('#notice')).toContain('empty');
    expect(await page.isVisible('#problems')).toBe(false);
  });
});
