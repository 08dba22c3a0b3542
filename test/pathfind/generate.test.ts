import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { countNetworks } from '../../scripts/corpus/networks.ts';
import { generateFrom } from '../../src/cli/generate/generators.ts';
import { readWorldFiles } from '../../src/cli/io/world-files.ts';
import { boxOf } from '../../src/core/geometry/loops.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { scratchFolder } from '../support/paths.ts';
import { overlapsIn } from './support.ts';

const REQUEST = { source: 'countryside', seed: 3, area: boxOf([{ x: 0, z: 0 }], 400), settings: {} };

it('the countryside is one sound network, whose roads may be left open at the border', async () => {
  const { world, warnings } = await generateFrom({ ...REQUEST, settings: { ends: 'open' } });
  expect([warnings, countNetworks(world), overlapsIn(world)]).toEqual([[], 1, []]);
  const built = buildWorld({ ...parseWorld(stringifyWorld(world)), terrain: { kind: 'none' } });
  expect(built.diagnostics).toEqual([]);
  expect(built.lanes.some(({ next }) => next.length === 0)).toBe(true);
});

it('a world finds the images of its graph from another folder', async () => {
  const folder = scratchFolder();
  const [source, out] = [join(folder, 'graphs/flat.graph.json'), join(folder, 'flat.json')];
  const nodes = { land: { type: 'image', settings: { file: 'land.raw' } } };
  mkdirSync(join(folder, 'graphs'));
  writeFileSync(join(folder, 'graphs/land.raw'), new Uint8Array(2 * 4 * 4));
  writeFileSync(source, JSON.stringify({ version: 1, nodes, outputs: { height: 'land' } }));
  const { world } = await generateFrom({ ...REQUEST, source, out });
  expect([...readWorldFiles(world, out).keys()]).toEqual(['graphs/land.raw']);
  expect(world.terrain).toMatchObject({ kind: 'graph', seed: 3, area: REQUEST.area });
});

it('an unknown setting is refused', async () => {
  await expect(generateFrom({ ...REQUEST, settings: { end: 'open' } })).rejects.toThrow(/"ends"/);
});
