import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { collectErrors, launchChromium } from '../../scripts/browser/chromium.ts';
import { buildEditor } from '../../scripts/build-editor.ts';
import { EditedFile } from '../../src/cli/io/edited-file.ts';
import { serveEditor } from '../../src/cli/serve.ts';
import { generateIsland } from '../../src/generate/island/generate-island.ts';
import { cellAt } from '../../src/generate/island/land/cells/walks.ts';
import { EMPTY_WORLD } from '../../src/world/document/empty-world.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { describeWith } from '../support/needs.ts';
import { scratchFolder } from '../support/paths.ts';

const SMALL = { seed: 3, sizeM: 1800, cellCount: 3000, realms: 1, towns: 1 };
/** The world and the map are drawn in software, so on few pixels. */
const FEW_PIXELS = "Object.defineProperty(window, 'devicePixelRatio', { value: 0.1 })";

async function openEditor() {
  const folder = scratchFolder();
  const [editorFolder, worldFile] = [join(folder, 'editor'), join(folder, 'isle.json')];
  await buildEditor(editorFolder);
  const onDisk = () => (existsSync(worldFile) ? parseWorld(readFileSync(worldFile)) : EMPTY_WORLD);
  const load = () => ({ world: onDisk(), files: new Map() });
  const server = await serveEditor({ editorFolder, file: new EditedFile(worldFile), load });
  onTestFinished(server.close);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(90_000);
  const errors = collectErrors(page);
  await page.addInitScript(FEW_PIXELS);
  await page.goto(`${server.url}?noshadows`);
  return { page, errors, onDisk };
}

describeWith(['chromium'], 'the island panel', () => {
  it('steps through an island, inspects a cell, and opens it as a world', { timeout: 400_000 }, async () => {
    const { page, errors, onDisk } = await openEditor();
    const island = generateIsland(SMALL, { until: 'settlements' });
    const [capital] = island.settlements?.list ?? [];
    const click = (name: string | RegExp) => page.getByRole('button', { name }).click();
    const shows = (title: string) => page.locator('.island-map[aria-busy=false] b', { hasText: title }).waitFor();
    const says = (id: string, text: string | RegExp) => page.locator(`#${id}`, { hasText: text }).waitFor();
    const type = async (label: string, value: number) => {
      await page.getByLabel(label, { exact: true }).fill(String(value));
      await page.keyboard.press('Enter');
    };

    await page.getByRole('tab', { name: 'Island' }).click();
    await click(/^1 Climate/);
    await type('Size', 99);
    await says('island-problem', /sizeM.*1,?500/);
    const labels = { seed: 'Seed', sizeM: 'Size', cellCount: 'Cell count', realms: 'Realms', towns: 'Towns' };
    for (const [key, label] of Object.entries(labels)) await type(label, SMALL[key]);
    await shows('Rainfall');
    expect(await page.getByRole('button', { name: 'Open as a world' }).isDisabled()).toBe(true);
    await click('Next');
    await shows('Cells');

    const map = page.getByRole('img', { name: 'The island' });
    const sidePx = (await map.boundingBox())?.width ?? 0;
    const [x, y] = [capital.x, capital.z].map((m) => (m / SMALL.sizeM + 0.5) * sidePx);
    await map.click({ position: { x, y } });
    await page.getByText(`Cell ${island.cells && cellAt(island.cells, capital.x, capital.z)}`).waitFor();
    expect(await page.textContent('#cell-facts')).not.toContain('Height');

    await page.getByLabel('Layer').selectOption('settlements');
    await shows('Settlements');
    await says('cell-facts', `${capital.name}, a capital`);
    await says('cell-facts', `Height${Number(island.rivers?.y[capital.cell].toPrecision(3))} m`);
    await page.mouse.wheel(0, -500);
    await expect.poll(async () => Number((await map.getAttribute('viewBox'))?.split(' ')[2])).toBeLessThan(900);

    await click('Open as a world');
    await map.waitFor({ state: 'detached' });
    await page.keyboard.press('Control+s');
    await expect.poll(() => onDisk().terrain, { timeout: 90_000 }).toMatchObject({ kind: 'island', ...SMALL });
    expect(onDisk().settlements?.[capital.id]).toMatchObject({ name: capital.name });

    await page.getByRole('tab', { name: 'Island' }).click();
    await type('Realms', 64);
    await says('island-problem', /realms.*limit|limit.*realms/);
    expect(errors).toEqual([]);
  });
});
