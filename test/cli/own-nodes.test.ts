import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { OWN_NODES } from '../editor/own-nodes.ts';
import { useCli } from '../support/cli.ts';

const cli = useCli();
const folder = mkdtempSync(join(cli.folder, 'project-'));
const run = (line: string) => cli.run(line.split(' '), folder);
const read = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const write = (name: string, text: string) => writeFileSync(join(folder, name), text);

beforeAll(() => {
  write('nodes.ts', OWN_NODES);
  write(
    'land.json',
    JSON.stringify({
      version: 1,
      nodes: { top: { type: 'table', settings: { topY: 42 } } },
      outputs: { height: 'top' },
    }),
  );
});

it('generates a world with a node of the user’s own as its terrain, and builds that on several threads', () => {
  expect(run('generate land.json --area 0,0,200,200 -o land-world.json --nodes nodes.ts').status).toBe(0);
  const roads = { nodes: { a: { x: 20, z: 50 }, b: { x: 150, z: 50 } }, roads: { lane: { from: 'a', to: 'b' } } };
  write('world.json', JSON.stringify({ ...read('land-world.json'), ...roads }));
  expect(run('build world.json -o out --workers 2 --textures none --nodes nodes.ts').status).toBe(0);
  expect(read('out/lanes.json').lanes[0].points[0][1]).toBeCloseTo(42, 0);
  expect(run('check world.json')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/no type of node "table".*--nodes/),
  });
});

it('bakes with one, and does not mix that bake with one of other code', () => {
  const bake = 'bake land.json --area 0,0,100,100 -o baked --workers 1 --textures none --nodes';
  expect(run(`${bake} nodes.ts`).status).toBe(0);
  write('other.ts', OWN_NODES.replace('=> topY', '=> topY + 1'));
  expect(run(`${bake} other.ts`)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
});

it.each([
  ['export const nothing = 1;', /bad\.ts: It exports no type of node/],
  [OWN_NODES.replace('=> topY', '=> (undefined as any).y'), /bad\.ts: line 7, column \d+: TypeError/],
])('names the place of a fault in the module', (code, words) => {
  write('bad.ts', code);
  const baked = run('bake land.json --area 0,0,100,100 -o bad --workers 1 --nodes bad.ts');
  expect(baked).toMatchObject({ status: 2, stderr: expect.stringMatching(words) });
});
