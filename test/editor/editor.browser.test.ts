import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { EMPTY_WORLD } from '../../src/world/document/empty-world.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';
import { inspectFolder, validateGlb } from '../support/judges.ts';
import { describeWith } from '../support/needs.ts';
import { PATIENCE, Sitting } from './sitting.ts';

const MARKUP = '<img src=x>';

/** One sitting at the editor: each test goes on from where the one before it stopped. */
describeWith(['chromium'], 'the editor', () => {
  const user = new Sitting();
  const { folder, file: worldFile } = user;
  let page: Page;

  const onDisk = () => user.onDisk();
  const built = () => user.built();
  const says = (id: string, text: RegExp | string) => user.says(id, text);
  const press = (...keys: string[]) => user.press(...keys);
  const save = () => user.save();
  const drop = (name: string, text: string) => user.drop([name, text]);
  const click = async (...pixels: [number, number][]) => {
    for (const pixel of pixels) await page.mouse.click(...pixel);
  };
  const draw = async (...pixels: [number, number][]) => {
    await click(...pixels);
    await press('Escape');
  };

  beforeAll(async () => {
    await user.start();
    page = user.page;
  });
  afterEach(() => expect(user.errors.splice(0)).toEqual([]));
  afterAll(() => user.end());

  it('says what to do first, and lists its keys', async () => {
    expect(await page.textContent('.welcome')).toContain('Draw a road');
    await press('?');
    expect(await page.getByRole('dialog', { name: 'Keys' }).textContent()).toContain('Dissolve S');
    const keys = await page.locator('.keys section:not(:first-child, :last-child) kbd').allTextContents();
    expect(keys).toEqual([...new Set(keys)]);
    await user.button('Close');
  });

  it('draws a town with a T, a crossroads, a roundabout, an overpass, a cul-de-sac and a cliff', async () => {
    await press('2', 'd');
    await draw([150, 380], [920, 380]);
    await draw([420, 160], [420, 600]);
    await draw([820, 200], [820, 560]);
    await click([630, 380], [630, 220]);
    await press('Escape');
    await page.getByLabel('Crossing a road').selectOption({ label: 'over' });
    await draw([230, 70], [230, 680]);
    await press('o');
    await click([420, 380]);
    await press('k');
    await click([500, 110], [700, 90], [900, 120]);
    await press('Enter', 'm');
    await click([720, 383]);
    await press('v');

    const world = await save();
    const { junctions, footprint, diagnostics } = buildWorld(world);
    const armCounts = Object.keys(world.nodes).map((id) => armsAt(world, id));
    const plain = armCounts.filter((arms) => !arms.some(({ road }) => road.roundabout)).map((arms) => arms.length);
    expect(plain.filter((count) => count > 1).sort()).toEqual([3, 4]);
    expect(junctions.filter(({ control }) => control === 'roundabout')).toHaveLength(4);
    expect(junctions.filter(({ kind }) => kind === 'cul-de-sac')).toHaveLength(9);
    expect(footprint.corridors.map(({ kind }) => kind)).toContain('deck');
    expect(world.terrain).toMatchObject({ cliffs: { 'cliff-1': { heightM: 12 } } });
    expect(world.markers).toMatchObject({ 'spawn-1': { kind: 'spawn', road: expect.any(String) } });
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('inserts, dissolves, undoes and redoes, one step for each gesture', async () => {
    const before = onDisk();
    await click([630, 300]);
    await page.getByRole('region', { name: 'Height chart' }).waitFor();
    await press('i');
    const cut = await save();
    expect(Object.keys(cut.nodes)).toHaveLength(Object.keys(before.nodes).length + 1);
    await page.getByRole('button', { name: 'Dissolve' }).click();
    expect(await save()).toEqual(before);
    await press('Control+z');
    expect(await save()).toEqual(cut);
    await press('Control+Shift+z');

    await page.mouse.move(630, 220);
    await page.mouse.down();
    await page.mouse.move(660, 200, { steps: 3 });
    await page.mouse.up();
    expect((await save()).nodes).not.toEqual(before.nodes);
    await press('Control+z');
    expect(await save()).toEqual(before);
  });

  it('keeps unsaved work through a reload, and shows names as text', async () => {
    await page.getByRole('tab', { name: 'World' }).click();
    await page.getByLabel('Name').fill(MARKUP);
    await press('Enter');
    await says('saved', 'not saved');
    await built();
    await page.reload();
    await says('notice', 'unsaved work is back');
    expect(await page.textContent('#title')).toBe(MARKUP);
    expect(await page.locator('img').count()).toBe(0);
    expect(onDisk().name).toBeUndefined();
  });

  it('asks before it writes over a change on disk, and follows one when nothing is unsaved', async () => {
    const rename = (name: string) => writeFileSync(worldFile, JSON.stringify({ ...onDisk(), name }));
    rename('Theirs');
    await page.getByRole('button', { name: 'Keep mine' }).click();
    await press('Control+s');
    await page.getByRole('button', { name: 'Overwrite it' }).waitFor();
    expect(onDisk().name).toBe('Theirs');
    await page.getByRole('button', { name: 'Overwrite it' }).click();
    await expect.poll(() => onDisk().name, PATIENCE).toBe(MARKUP);
    await says('notice', 'Saved');
    rename('Newer');
    await says('title', 'Newer');
  });

  it('shows the error of a bad file, and leaves the world alone', async () => {
    await drop('bad.json', '{ "version": 1, "nodes": {}, "roads": { "a": { "from": "x", "to": "y" } } }');
    await says('notice', /bad\.json: line 1.*does not exist/);
    expect(await page.textContent('#title')).toBe('Newer');
  });

  it('exports all that build writes, and the inspector finds no fault in it', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), press('Control+e')]);
    const files = unzipSync(readFileSync(await download.path()));
    const out = join(folder, 'out');
    mkdirSync(out);
    for (const [name, bytes] of Object.entries(files)) writeFileSync(join(out, name), bytes);
    expect(Object.keys(files).sort()).toEqual([
      'lanes.json',
      'map.png',
      'markers.json',
      'places.json',
      'report.json',
      'world.details',
      'world.glb',
    ]);
    const { faults, lanes } = inspectFolder(out);
    expect(faults).toEqual([]);
    expect(lanes).toBeGreaterThan(50);
    expect((await validateGlb(files['world.glb'])).errors).toEqual([]);
  });

  it('drops into the car with one key, and comes back', async () => {
    await built();
    await press('c');
    await says('status', /^0 km\/h/);
    await page.keyboard.down('w');
    await says('status', /^[1-9]\d km\/h/);
    await page.keyboard.up('w');
    await press('r');
    await says('status', /^0 km\/h/);
    await press('o');
    await says('status', /autopilot; steer/);
    await press('e');
    await says('status', /walk/);
    await press('Escape');
    await says('status', /^\d+ roads/);
    expect(await page.getByRole('button', { name: 'Select', exact: true }).getAttribute('aria-pressed')).toBe('true');
  });

  it('lists a problem, and cures it', async () => {
    const nodes = { w: { x: -60, z: 0 }, e: { x: 60, z: 0 }, n: { x: 0, z: -60 }, s: { x: 0, z: 60 } };
    const held = Object.fromEntries(Object.entries(nodes).map(([id, node]) => [id, { ...node, y: 0 }]));
    await drop(
      'cross.json',
      JSON.stringify({
        version: 1,
        nodes: held,
        roads: { [MARKUP]: { from: 'w', to: 'e' }, down: { from: 'n', to: 's' } },
      }),
    );
    await page.getByRole('tab', { name: 'Problems' }).click();
    await says('problem-list', MARKUP);
    await page.locator('.problem').first().click();
    await page.getByRole('button', { name: 'Join them at a junction' }).first().click();
    await page.getByText('No problems').waitFor();
    await says('status', /^4 roads/);
  });

  it('exports with the options of build', async () => {
    await page.getByRole('button', { name: 'File' }).click();
    await page.getByRole('button', { name: 'Export for an engine' }).click();
    await page.getByLabel('Meshopt compression').check();
    await page.getByLabel('OpenDRIVE too').check();
    await page.getByLabel('Textures').selectOption({ label: 'none' });
    const button = page.getByRole('dialog').getByRole('button', { name: 'Export' });
    const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
    const files = unzipSync(readFileSync(await download.path()));
    expect(new TextDecoder().decode(files['world.glb'])).toContain('EXT_meshopt_compression');
    expect(new TextDecoder().decode(files['world.xodr'])).toContain('<OpenDRIVE');
  });

  it('wires a node into a graph, and freezes the area into a world', async () => {
    const area = { minX: -100, minZ: -100, maxX: 100, maxZ: 100 };
    const graph = { version: 1, nodes: { hills: { type: 'noise' } }, outputs: { height: 'hills' } };
    await drop('land.json', JSON.stringify({ ...EMPTY_WORLD, terrain: { kind: 'graph', area, graph } }));
    const isOpened = page.locator('#title', { hasText: 'land.json' });
    const discard = page.getByRole('button', { name: 'Do not save' });
    await isOpened.or(discard).waitFor();
    if (await discard.isVisible()) await discard.click();
    await isOpened.waitFor();
    await page.getByRole('button', { name: 'Graph', exact: true }).click();
    const panel = page.getByRole('dialog', { name: 'Graph' });
    await panel.getByRole('button', { name: 'Add a node' }).click();
    await panel.getByRole('button', { name: 'terrace' }).click();
    await panel.locator('.inspector .error', { hasText: '"value" is missing' }).waitFor();
    await panel.getByLabel('value', { exact: true }).selectOption('hills.height');
    await panel.getByRole('button', { name: 'Arrange' }).click();
    await panel.getByRole('button', { name: 'Show all' }).click();
    await panel.locator('[data-output=terrace]').dragTo(panel.locator('[data-input=height]'));
    await panel.locator('[data-node=terrace] canvas').waitFor();
    await panel.getByRole('button', { name: 'Freeze the area' }).click();
    await says('title', 'frozen.json');
    await says('saved', 'not saved');
    const [download] = await Promise.all([page.waitForEvent('download'), press('Control+s')]);
    const { terrain } = parseWorld(readFileSync(await download.path()));
    expect(terrain).toMatchObject({ area, graph: { outputs: { height: 'terrace' } } });
  });
});
