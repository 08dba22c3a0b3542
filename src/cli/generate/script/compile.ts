import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Loader, type Message, type Plugin, transform } from 'esbuild';
import { decodeText } from '../../../core/input/decode-text.ts';
import { InputError } from '../../../core/input/input-error.ts';
import { noteInput } from '../../io/read-file.ts';

/** The global under which a running script finds Roadloom's own entry points. */
export const LIBRARY_KEY = Symbol.for('roadloom.library');

/** A script and the files that it imports, as one module. Paths in the map are relative to the working folder. */
export interface Compiled {
  code: string;
  map: string;
}

const OWN = 'roadloom';
const RESOLVING = Symbol();

/** `roadloom` is the running copy, so that a script works in any folder and throws the errors that we know. */
const ownLibrary = (library: Record<string, object>): Plugin => ({
  name: 'own-library',
  setup(bundler) {
    bundler.onResolve({ filter: /^roadloom(\/|$)/ }, ({ path }) =>
      Object.hasOwn(library, path) ? { path, namespace: OWN } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: OWN }, ({ path }) => {
      const source = `globalThis[Symbol.for('${LIBRARY_KEY.description}')]['${path}']`;
      return { contents: `export const { ${Object.keys(library[path]).join(', ')} } = ${source};` };
    });
  },
});

/** Installed packages stay where they are, and Node loads them. */
const installedPackages: Plugin = {
  name: 'installed-packages',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData === RESOLVING || kind !== 'import-statement' || isBuiltin(path)) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: RESOLVING });
      const isInstalled = /[\\/]node_modules[\\/].*\.[cm]?js$/.test(found.path);
      return isInstalled ? { path: pathToFileURL(found.path).href, external: true } : undefined;
    });
  },
};

/** Each file keeps its own `import.meta`, and may be in any encoding that a world file may. */
export const ownFiles: Plugin = {
  name: 'own-files',
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/i, namespace: 'file' }, async ({ path }) => {
      const loader: Loader = /ts$/i.test(path) ? 'ts' : 'js';
      const text = decodeText(readFileSync(path), relative('.', path));
      if (!text.includes('import.meta')) return { contents: text, loader };
      const meta = { url: pathToFileURL(path).href, dirname: dirname(path), filename: path };
      const define = Object.fromEntries(
        Object.entries(meta).map(([key, value]) => [`import.meta.${key}`, JSON.stringify(value)]),
      );
      const defined = transform(text, { loader, define, sourcemap: 'inline', sourcefile: basename(path) });
      // A file that does not parse goes on as it is, for the bundler to report.
      return defined.then(({ code }) => ({ contents: code })).catch(() => ({ contents: text, loader }));
    });
  },
};

export function refusal({ text, location }: Message, file: string): InputError {
  const isImport = /^(Could not resolve|No matching export)/.test(text);
  const cause = `${text.replace(`"${OWN}:`, '"')}.`;
  const cure = isImport ? 'Check the name, and that it is installed.' : 'Mend the script there.';
  if (!location) return new InputError({ cause, cure }, file);
  const place = `line ${location.line}, column ${location.column + 1}`;
  return new InputError({ place, cause, cure }, relative('.', location.file));
}

/** Types are dropped, not checked. */
export async function compile(file: string, library: Record<string, object>): Promise<Compiled> {
  const { outputFiles, metafile } = await build({
    entryPoints: [resolve(file)],
    absWorkingDir: process.cwd(),
    outfile: 'script.mjs',
    write: false,
    metafile: true,
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    sourcemap: 'external',
    sourcesContent: false,
    logLevel: 'silent',
    banner: { js: `const require = (await import('node:module')).createRequire(${JSON.stringify(resolve(file))});` },
    plugins: [ownLibrary(library), installedPackages, ownFiles],
  }).catch((failure: BuildFailure) => {
    if (failure.errors?.[0]?.detail instanceof InputError) throw failure.errors[0].detail;
    throw failure.errors?.length ? refusal(failure.errors[0], file) : failure;
  });
  for (const path of Object.keys(metafile.inputs)) noteInput(path);
  const textOf = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  return { code: textOf('.mjs'), map: textOf('.map') };
}
