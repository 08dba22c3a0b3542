import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from 'esbuild';
import { decode } from 'fast-png';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { collectErrors, launchChromium } from '../../scripts/browser/chromium.ts';
import { exportGlbFiles, exportLanes } from '../../src/gltf.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { describeWith } from '../support/needs.ts';
import { ROOT } from '../support/paths.ts';

/** With few materials, since each costs seconds to compile in software. */
const WORLD = {
  version: 1,
  nodes: { a: { x: -70, z: 30, end: 'open' }, b: { x: 70, z: 30, end: 'open' } },
  roads: { ab: { from: 'a', to: 'b', profile: 'bare' } },
  profiles: { bare: { extends: 'plain', sides: [] } },
  terrain: { kind: 'none' },
};
const PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script type="module">import * as example from './main.js'; window.example = example;</script>`;
/** Frames come only on request, or software rendering would take all the time that there is. */
const STEPPED_FRAMES = `
  const waiting = [];
  window.requestAnimationFrame = (draw) => waiting.push(draw);
  window.drawFrame = () => waiting.splice(0).forEach((draw) => draw(performance.now()));`;
const EXAMPLES = ['three-traffic.js', 'react-three-fiber.jsx', 'load-built.js'];
const ENTRIES = { roadloom: 'index.ts', 'roadloom/query': 'query.ts', 'roadloom/three': 'three.ts' };
const alias = Object.fromEntries(Object.entries(ENTRIES).map(([name, file]) => [name, join(ROOT, 'src', file)]));

const bundleAll = () =>
  build({
    entryPoints: EXAMPLES.map((file) => `examples/web/${file}`),
    ...{ absWorkingDir: ROOT, outdir: 'bundle', alias, tsconfigRaw: {} },
    ...{ bundle: true, format: 'esm', jsx: 'automatic', write: false, metafile: true },
  });

function asphaltShareOf(dataUrl: string): number {
  const { data } = decode(Buffer.from(dataUrl.split(',')[1], 'base64'));
  const isAsphalt = (at: number) => data[at] > 15 && data[at] < 130 && Math.abs(data[at] - data[at + 2]) < 25;
  return data.filter((_, at) => at % 4 === 0 && isAsphalt(at)).length / (data.length / 4);
}

describeWith(['chromium'], 'the web example', () => {
  const served = new Map<string, string | Uint8Array>([['/', PAGE]]);
  const server = createServer(({ url }, response) => {
    const headers = {
      'content-type': url.endsWith('.js') ? 'text/javascript' : url === '/' ? 'text/html' : 'application/octet-stream',
      'cache-control': 'no-store',
    };
    response.writeHead(served.has(url) ? 200 : 404, headers).end(served.get(url));
  });
  let browser: Browser;
  let page: Page;
  let errors: string[];
  let bundles: Awaited<ReturnType<typeof bundleAll>>;

  beforeAll(async () => {
    const built = buildWorld(checkWorld(WORLD));
    served
      .set('/world.json', JSON.stringify({ ...WORLD, materials: { asphalt: { textured: false } } }))
      .set('/lanes.json', exportLanes(built));
    const plain = { ...built, world: { ...built.world, materials: { asphalt: { textured: false } } } };
    for (const [name, bytes] of await exportGlbFiles(plain, { split: true, compress: true }))
      served.set(`/${name}`, bytes);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    [bundles, browser] = await Promise.all([bundleAll(), launchChromium()]);
    page = await browser.newPage({ viewport: { width: 160, height: 90 } });
    errors = collectErrors(page);
    await page.addInitScript(STEPPED_FRAMES);
  });
  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  /** Checks that an example draws the road and runs cars. Returns the modules in its bundle. */
  async function run(name: string): Promise<string[]> {
    served.set('/main.js', bundles.outputFiles.find(({ path }) => path.endsWith(`${name}.js`)).contents);
    await page.goto(`http://127.0.0.1:${server.address().port}/`, { timeout: 0 });
    const isRunning = async () =>
      errors.length > 0 || page.evaluate('drawFrame(), window.example?.traffic.timeS > 0.1');
    await expect.poll(isRunning, { timeout: 200_000, interval: 200 }).toBe(true);
    const asphalt = asphaltShareOf(await page.evaluate(`drawFrame(), document.querySelector('canvas').toDataURL()`));
    expect(errors).toEqual([]);
    expect(asphalt).toBeGreaterThan(0.03);
    expect(asphalt).toBeLessThan(0.5);
    expect(await page.evaluate('example.traffic.poses().length')).toBeGreaterThan(0);
    const { inputs } = bundles.metafile.outputs[`bundle/${name}.js`];
    return Object.keys(inputs).filter((input) => inputs[input].bytesInOutput > 0);
  }

  it.each(['three-traffic', 'react-three-fiber'])('%s builds a road, and runs cars on it', async (name) => {
    expect(await run(name)).toContain('src/pipeline/build-world.ts');
  });

  it('load-built drives on a split and compressed build, without the builder', async () => {
    const shipped = await run('load-built');
    expect(
      await page.evaluate('var { under, car } = example.drive; [under.material, under.owner.id, car.grounded]'),
    ).toEqual(['asphalt', 'ab', true]);
    const builder =
      /^src\/(import|generate|pipeline\/(plan|roads|scheduler)|scenery\/(terrain|buildings|blocks))\/|zod|clipper/;
    expect(shipped.filter((name) => builder.test(name))).toEqual([]);
  });
});
