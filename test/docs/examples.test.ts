import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { beforeAll, expect, it } from 'vitest';
import { buildPackage } from '../../scripts/package/build-package.ts';
import { packageFolder } from '../support/cli.ts';
import { ROOT } from '../support/paths.ts';
import { startServer } from '../support/server.ts';
import { type Block, blocksOf, commandsOf, DECLARED_EXAMPLES, PAGES, readPage } from './blocks.ts';

// Inside the package's own folder, `import … from 'roadloom'` goes through its exports, as it does for a user.
const folder = packageFolder();
const main = join(folder, 'dist/cli/main.js');
beforeAll(() => buildPackage(join(folder, 'dist')));

const isModule = ({ language, isFragment }: Block) => (language === 'ts' || language === 'js') && !isFragment;
const isWorld = ({ language, code }: Block) => language === 'json' && /"version"/.test(code) && /"nodes"/.test(code);

function node(cwd: string, place: string, ...args: string[]): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect(status, `${place}\n${stdout}${stderr}`).toBe(0);
}

async function runBlock(block: Block, cwd: string, place: string): Promise<void> {
  const save = (name: string, text: string) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
    return name;
  };
  if (block.file) save(block.file, block.code);
  if (block.isFragment) return;
  if (isWorld(block)) node(cwd, place, main, 'check', block.file ?? save('block.json', block.code));
  if (isModule(block)) node(cwd, place, save('block.js', transformSync(block.code, { loader: 'ts' }).code));
  if (block.language !== 'sh') return;
  for (const args of commandsOf(block)) {
    if (args[0] !== 'edit') node(cwd, `${place}: ${args.join(' ')}`, main, ...args);
    else await startServer(process.execPath, [main, ...args, '--no-open', '--port', '0'], { cwd });
  }
}

it.each(PAGES)('the examples in %s run', async (page) => {
  const cwd = join(folder, 'pages', page);
  cpSync(join(import.meta.dirname, 'fixtures'), cwd, { recursive: true });
  cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
  for (const block of blocksOf(readPage(page))) await runBlock(block, cwd, `${page}:${block.line}`);
});

it('the examples in the declarations run', () => {
  const cwd = join(folder, 'declared');
  cpSync(join(import.meta.dirname, 'fixtures'), cwd, { recursive: true });
  const imports = DECLARED_EXAMPLES.map(({ name, code }) => {
    writeFileSync(join(cwd, `${name}.js`), transformSync(code, { loader: 'ts' }).code);
    return `await import('./${name}.js');`;
  });
  const givens = `import { readFileSync } from 'node:fs';
    import { buildWorld, parseWorld } from 'roadloom';
    globalThis.world = parseWorld(readFileSync('world.json'));
    globalThis.built = buildWorld(world);`;
  writeFileSync(join(cwd, 'all.js'), [givens, ...imports].join('\n'));
  node(cwd, '@example', 'all.js');
});

it('each call that the reference starts with has an example', () => {
  const calls = [...readPage('docs/api.md').matchAll(/(?<=^\|.*\|.*)`(\w+)`/gm)].map(([, name]) => name);
  const hasExample = (name: string) =>
    DECLARED_EXAMPLES.some(({ declaration }) => declaration.split(/\W/).includes(name));
  expect(calls.length).toBeGreaterThan(20);
  expect(calls.filter((name) => !hasExample(name))).toEqual([]);
});

it('the examples in TypeScript agree with the declarations', () => {
  const files = PAGES.flatMap((page) =>
    blocksOf(readPage(page))
      .filter((block) => isModule(block) && block.language === 'ts')
      .map(({ line, code }) => {
        const name = `${page.replaceAll('/', '-')}-line-${line}.ts`;
        writeFileSync(join(folder, name), code);
        return name;
      }),
  );
  const givens = "declare const world: import('roadloom').World, built: import('roadloom').BuiltWorld;";
  for (const { name, code } of [...DECLARED_EXAMPLES, { name: 'givens.d', code: givens }]) {
    writeFileSync(join(folder, `${name}.ts`), code);
    files.push(`${name}.ts`);
  }
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node'];
  node(folder, 'tsc', join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags, ...files);
});
