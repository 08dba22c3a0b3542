import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco3d from 'draco3d';
import { encode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { z } from 'zod';
import { bundleForBrowser } from '../../src/cli/own-nodes.ts';
import { buildWorld } from '../../src/index.ts';
import { worldSchema } from '../../src/world/document/schema/world.ts';
import { describeWith } from '../support/needs.ts';
import { EVERYTHING } from './everything.ts';
import { OWN_NODES } from './own-nodes.ts';
import { PATIENCE, Sitting } from './sitting.ts';

const TOWN = 'examples/delivery-town';
const PICTURE = encode({ width: 4, height: 4, channels: 1, data: new Uint8Array(16).fill(20) });
/** The programs that write these own them, and a graph has a panel of its own, which is tested by itself. */
const NOT_TYPED = /^(seal|\$schema|version|asMade|terrainAside|terrain\.(grid|recipe|graph))\b/;

const CROSSROADS = {
  nodes: { hub: { x: 0, z: 0 }, w: { x: -90, z: 0 }, e: { x: 90, z: 0 }, n: { x: 0, z: -70 }, s: { x: 0, z: 70 } },
  roads: Object.fromEntries(['w', 'e', 'n', 's'].map((id) => [id, { from: id, to: 'hub', profile: 'city' }])),
  terrain: { kind: 'flat', marginM: 40 },
};
const osm = (...more: string[]) => `<osm version="0.6">
  <node id="1" lat="47.0000" lon="9.0000"/><node id="2" lat="47.0000" lon="9.0020"/><node id="3" lat="47.0010" lon="9.0020"/>
  <node id="4" lat="47.0003" lon="9.0005"/><node id="5" lat="47.0003" lon="9.0008"/><node id="6" lat="47.0005" lon="9.0008"/>
  <node id="7" lat="47.0005" lon="9.0005"/>
  <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="name" v="Old Street"/></way>
  <way id="2"><nd ref="4"/><nd ref="5"/><nd ref="6"/><nd ref="7"/><nd ref="4"/><tag k="building" v="yes"/></way>${more.join('')}</osm>`;

async function dracoPacked(glb: Uint8Array) {
  const encoder = await draco3d.createEncoderModule();
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({ 'draco3d.encoder': encoder });
  const model = await io.readBinary(new Uint8Array(glb));
  model.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(model);
}

/** The path of every plain value, with `*` for any id or index. */
function leavesOf(shape, path = ''): string[] {
  const under = (key: string) => (path ? `${path}.${key}` : key);
  const choices = (shape.oneOf ?? shape.anyOf)?.filter(({ type }) => type !== 'null');
  const list = choices?.find(({ items }) => items);
  if (choices) return (list ? [list] : choices).flatMap((own) => leavesOf(own, path));
  if (shape.properties) return Object.entries(shape.properties).flatMap(([key, own]) => leavesOf(own, under(key)));
  const entry = shape.prefixItems || path.endsWith('data') ? undefined : (shape.items ?? shape.additionalProperties);
  return entry ? leavesOf(entry, under('*')) : [path];
}

describeWith(['chromium'], 'all that a world holds, in the editor', () => {
  const user = new Sitting();
  beforeAll(async () => {
    const module = join(user.folder, 'nodes.ts');
    writeFileSync(module, OWN_NODES);
    await user.start({ ownNodes: await bundleForBrowser(module) });
  });
  afterEach(() => expect(user.errors.splice(0)).toEqual([]));
  afterAll(() => user.end());

  async function pick(button: string, name: string, buffer: string | Uint8Array) {
    const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.button(button)]);
    await chooser.setFiles({ name, mimeType: '', buffer: Buffer.from(buffer) });
  }

  it('has a field for every key of the schema, and asks for JSON only as free data', async () => {
    const { page } = user;
    const [found, asJson] = [new Set<string>(), new Set<string>()];
    async function gather() {
      const [keys, json] = await page.evaluate(async () => {
        for (let closed = []; ; ) {
          await new Promise((resolve) => setTimeout(resolve));
          for (const section of closed)
            while (section.isConnected && section.children.length < 2) await new Promise(requestAnimationFrame);
          closed = [...document.querySelectorAll('aside details:not([open])')];
          if (closed.length === 0) break;
          for (const section of closed) section.open = true;
        }
        const usable = [...document.querySelectorAll('aside :is(input, select):enabled')];
        const keysOf = (controls) => controls.map((control) => control.closest('[data-key]')?.dataset.key ?? '');
        return [keysOf(usable), keysOf(usable.filter((control) => control.closest('[data-json]')))];
      });
      for (const key of keys) found.add(key);
      for (const key of json) asJson.add(key);
    }
    copyFileSync(`${TOWN}/toll-plaza.glb`, join(user.folder, 'toll-plaza.glb'));
    await user.open(EVERYTHING);

    const seen = new Set<string>();
    for (let title = ''; !seen.has(title); title = await page.locator('aside summary').first().textContent()) {
      seen.add(title);
      await gather();
      await user.press(']');
    }
    await user.press('1');
    await user.click([0, 0]);
    await page.getByText('Which lane leads where').waitFor();
    await gather();
    await user.tab('Profiles');
    for (const name of Object.keys(EVERYTHING.profiles)) {
      await user.choose('Profile', name);
      await user.frame();
      for (const more of await page.getByRole('button', { name: /More about strip [12]/ }).all()) {
        await more.click();
        await gather();
      }
    }
    await user.drop(['sketch.png', PICTURE]);
    await user.field('Opacity').waitFor();
    await gather();

    await user.open({ geo: EVERYTHING.geo });
    await user.tab('World');
    const lookAt = async (kind: string) => {
      await expect.poll(() => user.field('Terrain').locator(':checked').textContent(), PATIENCE).toBe(kind);
      await gather();
    };
    await user.drop(
      ['ground.asc', 'ncols 2\nnrows 2\nxllcorner 7.3\nyllcorner 43.6\ncellsize 0.1\n5 5\n5 5\n'],
      ['ground.prj', 'EPSG:4326'],
    );
    await lookAt('elevation');
    await pick('Use a heightmap or a model…', 'hills.png', PICTURE);
    await lookAt('heightmap');
    await pick('Use a heightmap or a model…', 'plaza.glb', readFileSync(`${TOWN}/toll-plaza.glb`));
    await lookAt('model');
    for (const kind of ['banks', 'implied', 'flat', 'noise', 'island', 'none']) {
      await user.choose('Terrain', kind);
      await lookAt(kind);
    }
    const graph = { version: 1, nodes: { hills: { type: 'noise' } }, outputs: { height: 'hills' } };
    await user.open({
      ...EVERYTHING,
      terrain: { kind: 'graph', graph, area: { minX: 0, minZ: 0, maxX: 50, maxZ: 50 } },
    });
    await user.tab('World');
    await lookAt('graph');

    const wanted = new Set(leavesOf(z.toJSONSchema(worldSchema)).filter((key) => !NOT_TYPED.test(key)));
    expect(wanted.size).toBeGreaterThan(400);
    expect([...wanted].filter((key) => !found.has(key))).toEqual([]);
    expect([...asJson].sort()).toEqual(['markers.*.data', 'objects.*.data', 'rows.*.data']);
  });

  it('selects a building and not the park under it, and pins a made-up one only when it is changed', async () => {
    const outline = [
      [20, 20],
      [70, 20],
      [70, 60],
      [20, 60],
    ];
    const hall = {
      outline: [
        [30, 30],
        [55, 30],
        [55, 50],
        [30, 50],
      ],
      levels: 2,
    };
    await user.open({
      ...CROSSROADS,
      areas: { park: { kind: 'park', outline } },
      buildings: { hall },
      blocks: { fill: 'lots' },
    });
    const { id, plot } = buildWorld(user.onDisk()).buildings.find(({ door: [x, , z] }) => x < -30 && z < 0);
    const middle = ['x', 'z'].map(
      (axis) => plot.region[0].reduce((sum, at) => sum + at[axis], 0) / plot.region[0].length,
    );
    await user.click([42, 40]);
    await user.press('Delete');
    await user.click(middle);
    await user.page.getByText(`Building ${id}`).waitFor();
    expect(await user.save()).toMatchObject({ areas: { park: {} } });
    expect(user.onDisk().buildings).toBeUndefined();
    await user.choose('Model', 'crates');
    expect((await user.save()).buildings).toMatchObject({ [id]: { model: 'crates', lot: {} } });
    await user.button('Delete');
    expect((await user.save()).removedBuildings).toEqual([id]);
  });

  it('draws and moves a building, and lays paving, a fence, a footway, a barrier and a lane', async () => {
    await user.open(CROSSROADS);
    await user.choose('Grid, in metres', '5');
    await user.press('4');
    await user.drag([20, 20], [45, 40]);
    await user.drag([30, 28], [40, 28]);
    await user.drag([55, 40], [60, 50]);
    await user.press('6');
    await user.drag([-70, 10], [-20, 45]);
    await user.press('7');
    await user.click([20, -20], [60, -20]);
    await user.press('Enter', '8');
    await user.click([-60, -40], [40, -40]);
    await user.press('Escape', '9');
    await user.drag([30, 6], [70, 6]);
    await user.press('Escape', 'Escape');
    await user.click([-30, 1]);
    await user.drag([-58.5, 3.6], [-58.5, 9], [0, 14]);
    const world = await user.save();
    expect(world.buildings['building-1'].outline.toSorted()).toEqual([
      [30, 20],
      [30, 40],
      [55, 20],
      [60, 50],
    ]);
    expect(world).toMatchObject({
      places: { 'car-park-1': { kind: 'car-park' } },
      rows: {
        'fence-1': {
          line: [
            [20, -20],
            [60, -20],
          ],
        },
      },
      roads: {
        e: { strips: [{ kind: 'barrier', side: 'left' }] },
        w: { lanesForward: 2 },
        'road-1': { profile: 'footway' },
      },
    });
    expect(Object.keys(world.roads)).toHaveLength(5);
  });

  it('finds, locks and hides things in the outliner', async () => {
    await user.tab('Outliner');
    await user.page.getByLabel('Find a thing').fill('BUILD');
    await user.page.getByRole('button', { name: /^building-1/ }).click();
    await user.press('Home');
    await user.measure();
    for (const [veil, undo] of [
      ['Lock building-1', 'Unlock building-1'],
      ['Hide buildings', 'Show buildings'],
    ]) {
      await user.button(veil);
      await user.click([40, 30]);
      await user.press('Delete');
      expect((await user.save()).buildings).toHaveProperty('building-1');
      await user.button(undo);
    }
    await user.click([40, 30]);
    await user.press('Delete');
    expect((await user.save()).buildings).toBeUndefined();
  });

  it('puts down dropped models, packed or not, and saves them beside the world without replacing a file', async () => {
    await user.open(CROSSROADS);
    writeFileSync(join(user.folder, 'tower.glb'), 'Somebody else’s');
    const tower = await dracoPacked(readFileSync(`${TOWN}/clock-tower.glb`));
    await user.drop(['tower.glb', tower], ['toll-plaza.glb', readFileSync(`${TOWN}/toll-plaza.glb`)]);
    await user.page.getByRole('button', { name: 'tower', pressed: true }).waitFor();
    await user.drag([30, 30], [60, 30]);
    await user.button('toll-plaza');
    await user.click([-50, 0]);
    const world = await user.save();
    await user.says('notice', 'Saved');
    expect(world).toMatchObject({
      models: { tower: { file: 'tower-2.glb' }, 'toll-plaza': { file: 'toll-plaza.glb' } },
      objects: { 'tower-1': { model: 'tower', headingDeg: 90 } },
      nodes: { 'node-1': { piece: { model: 'toll-plaza' } } },
    });
    expect(world.nodes['node-1'].headingDeg % 180).toBe(90);
    expect(readFileSync(join(user.folder, 'tower-2.glb')).equals(tower)).toBe(true);
    expect(readFileSync(join(user.folder, 'tower.glb'), 'utf8')).toBe('Somebody else’s');
  });

  it('forbids a turn by a click on its arrow, allows it again, and arranges the signals', async () => {
    await user.open(CROSSROADS);
    const left = buildWorld(user.onDisk()).lanes.find(({ turn, points }) => turn === 'left' && points[0][0] < -5);
    const [x, , z] = left.points[Math.round(left.points.length * 0.42)];
    await user.press('1');
    await user.click([0, 0]);
    await expect.poll(async () => (await user.placeAt([840, 560]))[0], PATIENCE).toBeLessThan(40);
    await user.measure();
    await user.click([x, z]);
    expect((await user.save()).restrictions).toEqual([{ kind: 'no', from: 'w', at: 'hub', to: 'n' }]);
    await user.built();
    await user.page
      .locator('.passages input:not(:checked)')
      .and(user.page.getByLabel(/^D to A$/))
      .click();
    expect(await user.save()).not.toHaveProperty('restrictions');
    await user.choose('Junction control', 'signals');
    await user.button('Arrange the phases');
    await user.built();
    await user.button('Run phase 1 later');
    await user.type('Green', 35);
    const before = (await user.save()).nodes.hub.signals.phases;
    expect(before.map(({ greenS, go }) => [greenS, go.length])).toEqual([
      [35, 2],
      [20, 2],
    ]);
    await user.click([x, z]);
    const [phase] = (await user.save()).nodes.hub.signals.phases;
    expect(phase.go).not.toEqual(before[0].go);
    expect(phase.go.find(({ road }) => road === 'w').turns).toBeDefined();
  });

  it('imports a map with chosen layers, and keeps an edit through a newer one', async () => {
    const run = async (map: string, button: string, layers: boolean) => {
      await user.button('File');
      await user.button('Import or update a map…');
      await pick('Choose files…', 'village.osm', map);
      await user.field('Buildings, water and land').setChecked(layers);
      await user.button(button);
    };
    await user.open({});
    await run(osm(), 'Open as a new world', false);
    await user.says('notice', 'Opened village.osm');
    await user.tab('Outliner');
    await user.page.getByRole('button', { name: /^Roads/ }).click();
    expect(await user.page.getByRole('list', { name: 'Buildings' }).count()).toBe(0);
    await user.page.getByRole('button', { name: /^Old Street/ }).dblclick();
    await user.type('Name', 'My Street');
    await run(
      osm('<way id="3"><nd ref="2"/><nd ref="3"/><tag k="highway" v="residential"/></way>'),
      'Update the open world',
      true,
    );
    await user.says('notice', 'Edits kept: 1.');
    const [download] = await Promise.all([user.page.waitForEvent('download'), user.press('Control+s')]);
    const { roads, buildings } = JSON.parse(readFileSync(await download.path(), 'utf8'));
    expect([Object.values(roads).map(({ name }) => name), Object.keys(buildings).length]).toEqual([
      ['My Street', undefined],
      1,
    ]);
  });

  it('builds terrain from a node type of the user’s own, and offers that in the Graph panel', async () => {
    const graph = { version: 1, nodes: { top: { type: 'table', settings: { topY: 42 } } }, outputs: { height: 'top' } };
    await user.open({ ...CROSSROADS, terrain: { kind: 'graph', graph, marginM: 40 } });
    expect((await user.placeAt(user.pixelOf([50, 40])))[1]).toBeCloseTo(42, 0);
    await user.button('Graph');
    await user.page.locator('[data-node=top] canvas').waitFor();
    await user.button('Add a node');
    await user.button('table');
    await user.page.locator('[data-node=table]').waitFor();
  });
});
