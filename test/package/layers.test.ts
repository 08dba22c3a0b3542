import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, scratchFolder } from '../support/paths.ts';

const PLANTED = {
  'src/core/geometry/up.ts': "import type { Top } from '../../pipeline/top.ts'; export type Up = Top;",
  'src/pipeline/top.ts': "import '../core/geometry/a.ts'; export type Top = number;",
  'src/core/geometry/a.ts': "import './b.ts';",
  'src/core/geometry/b.ts': "import './a.ts';",
  'src/roads/one.ts': "import type { Two } from './two.ts'; export type One = Two[];",
  'src/roads/two.ts': "import type { One } from './one.ts'; export type Two = { one: One };",
  'src/roads/disk.ts': "import 'node:fs';",
  'src/runtime/ground/view.ts': "import 'three';",
  'src/stray/lost.ts': "import '../core/geometry/a.ts';",
};

it('the layer rule fails on each planted violation, and on nothing else', () => {
  const cwd = scratchFolder();
  for (const [path, text] of Object.entries(PLANTED)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  for (const name of ['node_modules', 'package.json']) symlinkSync(join(ROOT, name), join(cwd, name));
  const config = join(ROOT, '.dependency-cruiser.cjs');
  const run = spawnSync('node_modules/.bin/depcruise', ['src', '--config', config], { cwd, encoding: 'utf8' });
  expect(run.status).toBeGreaterThan(0);
  expect([...run.stdout.matchAll(/error\S* ([\w-]+):/g)].map(([, rule]) => rule).sort()).toEqual([
    'folder-has-no-layer',
    'layer-core-geometry',
    'no-cycles',
    'no-cycles',
    'node-only-in-cli',
    'three-only-in-views',
  ]);
});
