import { context } from 'esbuild';
import { inRoot } from '../package/root.ts';

const ENTRIES = { generate: 'generate.ts', query: 'query.ts', three: 'three.ts' };

/** Where the package's names lead, for an example that runs on the sources. */
export const SOURCE_ALIASES = Object.fromEntries(
  Object.entries(ENTRIES).map(([name, file]) => [`roadloom/${name}`, inRoot(`src/${file}`)]),
);

/** Serves the example game on loopback. It is bundled anew whenever the page is loaded. */
export async function serveGame(port?: number) {
  const folder = inRoot('examples/endless-drive');
  const bundler = await context({
    entryPoints: [`${folder}/main.js`, `${folder}/worker.js`, `${folder}/index.html`, `${folder}/style.css`],
    ...{ outdir: inRoot('out/endless-drive'), alias: SOURCE_ALIASES, loader: { '.html': 'copy' }, tsconfigRaw: {} },
    ...{ bundle: true, splitting: true, format: 'esm', write: false },
  });
  const served = await bundler.serve({ host: '127.0.0.1', port });
  return { url: `http://127.0.0.1:${served.port}/`, close: () => bundler.dispose() };
}
