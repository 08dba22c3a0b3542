import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';
import { describe, expect, it } from 'vitest';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { Random } from '../../src/core/random/random.ts';
import { drawIslandMap } from '../../src/export/map/island/draw-island-map.ts';
import { drawIslandLayer, MAP_LAYERS } from '../../src/export/map/island/draw-layer.ts';
import { FRESH_WATER } from '../../src/export/map/island/look.ts';
import { makeNaturalIsland, NATURAL_STEPS } from '../../src/generate/island/land/natural-island.ts';
import type { IslandTerrain } from '../../src/world/document/schema/terrain.ts';
import type { World } from '../../src/world/document/schema/world.ts';

const SETTINGS = { seed: 7, cellCount: 5000 };
const withoutPictures = (svg: string) => svg.replace(/base64,[^"]*/g, '');
const terrain: IslandTerrain = { kind: 'island', ...SETTINGS };
const NAMES = ['Wwmmouth', 'Ålesund-på-Øya', 'Illi', 'Москва', 'A <b> & "c"', 'Great Marlborough'];

/** Three classes of road, and more settlements than have room for their names. */
function crowdedWorld(): World {
  const random = new Random(3);
  const settlements = Array.from({ length: 70 }, (_, i) => {
    const [x, z] = i < 3 ? [1000 * i - 1000, 900] : [random.range(-600, 600), random.range(-400, 400)];
    return [`s${i}`, { x, z, name: NAMES[i % NAMES.length], kind: i < 3 ? 'capital' : 'town', realm: `Realm ${i}` }];
  });
  const profiles = ['highway', 'plain', 'track'];
  return {
    version: 1,
    name: '<script>',
    terrain,
    nodes: Object.fromEntries([0, 1, 2, 3].map((i) => [`n${i}`, { x: 400 * i - 600, z: 1100 }])),
    roads: Object.fromEntries(profiles.map((profile, i) => [profile, { from: `n${i}`, to: `n${i + 1}`, profile }])),
    settlements: Object.fromEntries(settlements),
  };
}

const { resolve } = createRequire(import.meta.url);
const fontFiles = ['', '-Bold', '-Italic'].map((face) => resolve(`dejavu-fonts-ttf/ttf/DejaVuSerif${face}.ttf`));
const pixelsOf = (svg: string) => new Resvg(svg, { font: { loadSystemFonts: false, fontFiles } }).render().pixels;

describe('the wall map', () => {
  const svg = drawIslandMap(crowdedWorld(), { sizePx: 200 });

  it('shows the relief, the waters, the realms and each class of road', () => {
    for (const name of ['ground', 'contours', 'coast', 'rivers', 'lakes']) expect(svg).toContain(`class="${name}"`);
    expect(svg.match(/class="realm"/g)).toHaveLength(3);
    // Once on the map, and once in the legend.
    for (const name of ['highway', 'road', 'path']) expect(svg.split(`class="${name}"`)).toHaveLength(3);
    expect(svg).toContain('>REALM 2<');
  });

  it('keeps users’ text as text', () => {
    expect(svg).not.toMatch(/<script|<b>/);
    expect(svg).toContain('A &lt;b&gt; &amp; &quot;c&quot;');
  });

  it('sets no label on another, as the real font draws them', () => {
    const labels = svg.match(/<text class="name".*<\/text>/g) ?? [];
    expect(labels.length).toBeGreaterThan(40);
    // Each label is one half-clear shape with a thick outline, so only two labels together give more than half.
    const shapes = labels.map((label) =>
      label.replace(/ stroke=.*?>/, ' stroke="#000" stroke-width="2" opacity="0.5">'),
    );
    const page = 'xmlns="http://www.w3.org/2000/svg" width="1600" height="1600" font-family="DejaVu Serif"';
    const mostAlpha = (texts: string[]) =>
      new Uint32Array(Uint8Array.from(pixelsOf(`<svg ${page}>${texts.join('')}</svg>`)).buffer).reduce(
        (most, pixel) => Math.max(most, pixel >>> 24),
        0,
      );
    expect(mostAlpha(shapes)).toBeLessThan(135);
    expect(mostAlpha([shapes[0], shapes[0]])).toBeGreaterThan(180);
  });

  it('leaves out all that is far from the area shown', () => {
    const area = { minX: -100, minZ: 1000, maxX: 100, maxZ: 1150 };
    const close = drawIslandMap(crowdedWorld(), { sizePx: 100, area });
    const wider = drawIslandMap(crowdedWorld(), {
      sizePx: 100,
      area: { minX: 300, minZ: 600, maxX: 1100, maxZ: 1200 },
    });
    const starts = [...close.matchAll(/M(-?[\d.]+) (-?[\d.]+)l/g)].flatMap(([, x, y]) => [Number(x), Number(y)]);
    expect(starts.length).toBeGreaterThan(4);
    expect(Math.max(...starts.map(Math.abs))).toBeLessThan(6400);
    for (const each of [close, wider]) expect(pixelsOf(each).length).toBeGreaterThan(0);
  });

  it('draws a lake as a lake where its bed is under the sea’s level', () => {
    const settings = { seed: 1, cellCount: 12_000 };
    const { cells, rivers } = makeNaturalIsland(settings, { until: 'rivers' });
    const deepest = rivers.order.reduce((a, b) => (rivers.y[a] < rivers.y[b] ? a : b));
    expect(rivers.y[deepest]).toBeLessThan(-1);
    const area = boxOf([{ x: cells.x[deepest], z: cells.z[deepest] }], 5);
    const world: World = { version: 1, nodes: {}, roads: {}, terrain: { kind: 'island', ...settings } };
    const picture = new Resvg(drawIslandMap(world, { sizePx: 100, area }), {
      font: { loadSystemFonts: false },
    }).render();
    const at = 4 * (50 * picture.width + 50);
    expect(`#${picture.pixels.subarray(at, at + 3).toString('hex')}`).toBe(FRESH_WATER);
  });

  it('draws ground that has no roads, and no room for its realms', () => {
    const bare = drawIslandMap(
      { version: 1, nodes: {}, roads: {}, terrain: { ...terrain, realms: 64 } },
      { sizePx: 50 },
    );
    expect(bare).toContain('>Island 7<');
    expect(withoutPictures(bare)).not.toMatch(/NaN|undefined/);
  });

  it('refuses other terrain, and a layer that does not exist', () => {
    expect(() => drawIslandMap({ version: 1, nodes: {}, roads: {} })).toThrow(/generate island/);
    expect(() => drawIslandMap(crowdedWorld(), { layer: 'rian' })).toThrow(/"rain"/);
  });
});

describe('layers', () => {
  const island = makeNaturalIsland(SETTINGS);

  it('draw each step from the steps up to it alone, each in its own way', () => {
    const pictures = MAP_LAYERS.map(({ name, step }) => {
      const later = NATURAL_STEPS.slice((NATURAL_STEPS as readonly string[]).indexOf(step) + 1 || 5);
      const soFar = { ...island, ...Object.fromEntries(later.map((each) => [each, undefined])) };
      const { svg, legend } = drawIslandLayer(soFar, name, {
        sizePx: 48,
        world: { ...crowdedWorld(), settlements: undefined },
      });
      expect(withoutPictures(svg) + JSON.stringify(legend)).not.toMatch(/NaN|Infinity|undefined/);
      return svg;
    });
    expect(new Set(pictures).size).toBe(MAP_LAYERS.length);
    expect(new Set(MAP_LAYERS.map(({ step }) => step)).size).toBe(12);
  });

  it('put a cell’s value where the cell is', () => {
    const { svg, legend } = drawIslandLayer(island, 'regions', { sizePx: 200 });
    const [{ cells: lake }] = island.rivers.lakes;
    const deepest = lake.reduce((a, b) => (island.rivers.y[a] < island.rivers.y[b] ? a : b));
    const [column, row] = [island.cells.x, island.cells.z].map((m) => Math.floor(200 * (m[deepest] / 4608 + 0.5)));
    const drawn = pixelsOf(svg).subarray(4 * (200 * row + column));
    const wanted = Buffer.from(legend.filter(({ text }) => text === 'lake')[0].color.slice(1), 'hex');
    for (const i of [0, 1, 2]) expect(Math.abs(drawn[i] - wanted[i])).toBeLessThan(15);
  });

  it('name the step that is missing', () => {
    expect(() => drawIslandLayer({ settings: island.settings }, 'flow')).toThrow(/as far as "rivers"/);
  });
});
