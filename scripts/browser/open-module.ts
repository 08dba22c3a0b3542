import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { type Backend, collectErrors, launchChromium } from './chromium.ts';
import { pack } from './pack.ts';

type Arguments<F> = F extends (...args: infer A) => unknown ? A : never;
type Result<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

/** A module that runs in Chromium. */
export interface BrowserModule<M> {
  /** Calls one of its exports. Arguments may hold typed arrays and maps, as a built world does. */
  call<K extends keyof M & string>(name: K, ...args: Arguments<M[K]>): Promise<Result<M[K]>>;
  page: Page;
  errors: string[];
  close(): Promise<void>;
}

const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="module.js"></script>';

async function bundle(file: string): Promise<Uint8Array> {
  const contents = `
    import * as exported from ${JSON.stringify(file)};
    import { unpack } from './pack.ts';
    window.callExport = async (name) => exported[name](...unpack(await (await fetch('arguments')).arrayBuffer()));`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  return (await build({ stdin, bundle: true, format: 'esm', write: false })).outputFiles[0].contents;
}

/** Bundles the TypeScript module at the absolute path `file` and loads it in an empty page on loopback. */
export async function openModule<M>(file: string, backend: Backend = 'webgl2'): Promise<BrowserModule<M>> {
  const served = new Map<string | undefined, [type: string, body: string | Uint8Array]>([
    ['/', ['text/html', PAGE]],
    ['/module.js', ['text/javascript', await bundle(file)]],
  ]);
  const browser = await launchChromium(backend);
  const server = createServer((request, response) => {
    const [type, body] = served.get(request.url) ?? ['text/plain'];
    response.writeHead(body ? 200 : 404, { 'content-type': type, 'cache-control': 'no-store' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const page = await browser.newPage();
  const errors = collectErrors(page);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { timeout: 0 });
  return {
    page,
    errors,
    call(name, ...args) {
      served.set('/arguments', ['application/octet-stream', pack(args)]);
      return page.evaluate(`callExport(${JSON.stringify(name)})`);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
