import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { context } from 'esbuild';
import { planLengthM } from '../../src/export/gltf/json-files.ts';
import { loadBuild } from '../../src/query.ts';
import { type Backend, collectErrors, launchChromium } from '../browser/chromium.ts';
import { SOURCE_ALIASES } from '../endless/serve-game.ts';
import { inRoot } from '../package/root.ts';
import { routeAcross } from './route-across.ts';

/** Serves the example page on loopback, over a build folder into which nothing is written. */
export async function serveBuild(folder: string, main = inRoot('examples/web/load-built.js')) {
  const bundler = await context({
    entryPoints: { main, index: inRoot('scripts/split/index.html') },
    ...{ outdir: resolve(folder), alias: SOURCE_ALIASES, loader: { '.html': 'copy' }, tsconfigRaw: {} },
    ...{ bundle: true, splitting: true, format: 'esm', write: false },
  });
  const { port } = await bundler.serve({ host: '127.0.0.1', servedir: folder });
  return { url: `http://127.0.0.1:${port}/`, close: () => bundler.dispose() };
}

type Look = Record<'x' | 'z' | 'tiles' | 'cars' | 'calls' | 'triangles' | 'gpuBytes', number> & { picture: string };

/** The example page in Chromium, with its car at the start of a route across a split build. */
export async function openDrive(folder: string, viewport: { width: number; height: number }, backend?: Backend) {
  const { start, graph } = await loadBuild(async (name) => readFileSync(join(folder, name)), { reachM: 1 });
  const route = routeAcross(graph.lanes, start);
  const [server, browser] = await Promise.all([
    serveBuild(folder, inRoot('scripts/split/drive.page.js')),
    launchChromium(backend),
  ]);
  const page = await browser.newPage({ viewport });
  const errors = collectErrors(page);
  const tools = await page.context().newCDPSession(page);
  await page.goto(server.url, { timeout: 0 });
  while (errors.length === 0 && !(await page.evaluate('Boolean(window.test)'))) await page.waitForTimeout(100);
  const call = <Result>(name: string, ...args: unknown[]) =>
    page.evaluate<Result>(`test.${name}(...${JSON.stringify(args)})`);
  return {
    page,
    errors,
    lengthM: route.reduce((sum, lane) => sum + planLengthM(lane), 0),
    placeAt: (distanceM: number) => call('begin', route, distanceM),
    driveTo: (distanceM: number) => call<{ x: number; z: number }[]>('driveTo', distanceM),
    /** `heldBytes` counts the page's objects and buffers. */
    async look() {
      const look = await call<Look>('look');
      // Buffers are freed a collection after the objects that hold them.
      for (const _ of [1, 2]) await tools.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await tools.send('Runtime.getHeapUsage');
      return { ...look, heldBytes: usedSize + backingStorageSize };
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}
