// What has been released stays. Add to these snapshots with `vitest -u`; a line that leaves one breaks somebody's program.
import { Command } from 'commander';
import { expect, it } from 'vitest';

const ENTRY_POINTS = {
  roadloom: () => import('../../src/index.ts'),
  'roadloom/query': () => import('../../src/query.ts'),
  'roadloom/generate': () => import('../../src/generate.ts'),
  'roadloom/gltf': () => import('../../src/gltf.ts'),
  'roadloom/opendrive': () => import('../../src/opendrive.ts'),
  'roadloom/three': () => import('../../src/three.ts'),
};

const COMMANDS = {
  build: () => import('../../src/cli/build.ts'),
  import: () => import('../../src/cli/import.ts'),
  generate: () => import('../../src/cli/generate.ts'),
  bake: () => import('../../src/cli/bake.ts'),
  check: () => import('../../src/cli/check.ts'),
  traffic: () => import('../../src/cli/traffic.ts'),
  map: () => import('../../src/cli/map.ts'),
  edit: () => import('../../src/cli/edit.ts'),
  new: () => import('../../src/cli/new.ts'),
};

const membersOf = (value) =>
  Object.getOwnPropertyNames(value?.prototype ?? {}).filter((name) => name !== 'constructor');

it('the entry points export what they did', async () => {
  const lines = [];
  for (const [entry, load] of Object.entries(ENTRY_POINTS)) {
    for (const [name, value] of Object.entries(await load())) {
      lines.push(`${entry} ${name}`, ...membersOf(value).map((member) => `${entry} ${name}.${member}`));
    }
  }
  await expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot('fixtures/exports.txt');
});

it('the commands take the flags that they did', async () => {
  const lines = [];
  for (const [name, load] of Object.entries(COMMANDS)) {
    const command = new Command(name);
    (await load()).define(command);
    lines.push(...command.options.map((option) => `${name} ${option.flags}`));
  }
  await expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot('fixtures/flags.txt');
});
