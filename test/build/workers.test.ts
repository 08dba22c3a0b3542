import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';
import { hillyTown } from './towns.ts';

const cli = useCli();

it('writes the same bytes on any number of threads', () => {
  // It spans several batches, and its step gives the check something to say.
  const town = hillyTown({ columns: 8, rows: 2 });
  town.nodes = {
    ...town.nodes,
    foot: { x: 0, y: 0, z: -200, end: 'open' },
    top: { x: 1, y: 6, z: -200 },
    end: { x: 60, y: 6, z: -200 },
  };
  town.roads = { ...town.roads, step: { from: 'foot', to: 'top' }, beyond: { from: 'top', to: 'end' } };
  const input = join(cli.folder, 'town.json');
  writeFileSync(input, JSON.stringify(town));
  const [one, ...others] = ['1', '2', '3'].map((workers) => {
    const out = join(cli.folder, workers);
    // With levels of detail, the workers encode the tiles too.
    const flags = ['--workers', workers, '--textures', 'none', '--lod'];
    const { status, stderr } = cli.run(['build', input, '-o', out, ...flags]);
    expect(status, stderr).toBe(0);
    const read = (name: string) => readFileSync(join(out, name));
    const digests = ['world.glb', 'lanes.json', 'map.png'].map((name) =>
      createHash('sha256').update(read(name)).digest('hex'),
    );
    return { digests, diagnostics: JSON.parse(String(read('report.json'))).diagnostics };
  });
  expect(one.diagnostics).toContainEqual(expect.objectContaining({ code: 'bump' }));
  expect(others).toEqual([one, one]);
});
