import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import type { Backend } from '../../scripts/browser/chromium.ts';
import { type BrowserModule, openModule } from '../../scripts/browser/open-module.ts';

export { BACKENDS, type Backend, collectErrors, launchChromium } from '../../scripts/browser/chromium.ts';

/**
 * Runs `body` with a module loaded in Chromium, and fails if the page logged an error.
 *
 *     await runInBrowser<typeof import('./x.page.ts')>(new URL('x.page.ts', import.meta.url), 'webgpu', async (x) => {
 *       expect(await x.call('measure', built)).toBe(…);
 *     });
 */
export async function runInBrowser<M>(
  module: URL,
  backend: Backend,
  body: (module: BrowserModule<M>) => Promise<void>,
) {
  const opened = await openModule<M>(fileURLToPath(module), backend);
  try {
    await body(opened);
    expect(opened.errors).toEqual([]);
  } finally {
    await opened.close();
  }
}
