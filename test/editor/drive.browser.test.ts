import { expect, it, onTestFinished } from 'vitest';
import { buildEditor } from '../../scripts/build-editor.ts';
import { serveEditor } from '../../src/cli/serve.ts';
import { checkWorld } from '../../src/document/parse-world.ts';
import { collectErrors, launchChromium } from '../support/browser.ts';
import { describeWith } from '../support/needs.ts';
import { scratchFolder } from '../support/paths.ts';

const world = checkWorld({
  version: 1,
  nodes: { a: { x: -200, z: 0 }, b: { x: 200, z: 0 } },
  roads: { road: { from: 'a', to: 'b' } },
  terrain: { kind: 'none' },
});

describeWith(['chromium'], 'the Drive button', () => {
  it('puts the user in a car that answers the keys, and takes them out again', async () => {
    const editorFolder = scratchFolder();
    await buildEditor(editorFolder);
    const server = await serveEditor({ editorFolder, load: () => ({ world, files: new Map() }) });
    const browser = await launchChromium();
    onTestFinished(async () => {
      await browser.close();
      await server.close();
    });
    const page = await browser.newPage({ viewport: { width: 400, height: 300 }, deviceScaleFactor: 0.25 });
    const errors = collectErrors(page);
    const says = (text: RegExp) => page.locator('#status', { hasText: text }).waitFor();
    page.setDefaultTimeout(0);
    await page.goto(server.url);
    await page.waitForSelector('body[data-state=ready]', { state: 'attached' });

    await page.getByRole('button', { name: 'Drive' }).click();
    await says(/^0 km\/h/);
    await page.keyboard.down('w');
    await says(/^[2-9]\d km\/h/);
    await page.keyboard.up('w');
    await page.keyboard.press('r');
    await says(/^0 km\/h/);
    await page.keyboard.press('o');
    await says(/^[1-9]\d km\/h · autopilot/);
    await page.keyboard.press('e');
    await says(/walk/);
    await page.keyboard.press('Escape');
    await says(/^1 road/);
    expect(await page.getByRole('button', { name: 'Drive' }).getAttribute('aria-pressed')).toBe('false');
    expect(errors).toEqual([]);
  });
});
