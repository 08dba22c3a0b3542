import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { buffersOf } from '../../src/core/workers/messages.ts';
import { WorkerPool } from '../../src/core/workers/pool.ts';
import { localWorker } from '../../src/core/workers/serve.ts';
import { buildShared } from '../../src/pipeline/build-shared.ts';
import { buildWorld, pipeline } from '../../src/pipeline/build-world.ts';
import { type HelperTasks, helperTasks } from '../../src/pipeline/helper.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { useCli } from '../support/cli.ts';
import { gridTown } from './towns.ts';

const cli = useCli();

/** A street of houses with a step in it, so that the check has something to say. */
const faultyTown = (): World => ({
  version: 1,
  nodes: { a: { x: -90, y: 0, z: 0 }, b: { x: 0, y: 0, z: 0 }, c: { x: 1, y: 6, z: 0 }, d: { x: 90, y: 6, z: 0 } },
  roads: {
    low: { from: 'a', to: 'b', profile: 'residential' },
    step: { from: 'b', to: 'c', profile: 'residential' },
    high: { from: 'c', to: 'd', profile: 'residential' },
  },
  terrain: { kind: 'flat' },
  blocks: { fill: 'lots' },
});

function digestOf(built: ReturnType<typeof buildWorld>): string {
  const hash = createHash('sha256');
  for (const buffer of buffersOf(built.parts)) hash.update(new Uint8Array(buffer));
  const { lanes, diagnostics, props, parts } = built;
  const told = [lanes, diagnostics, props.map(({ instances }) => instances), parts.map(({ owner }) => owner)];
  return hash.update(JSON.stringify(told)).digest('hex');
}

it('builds the same when a helper makes every share from copies', () => {
  const steps = pipeline(faultyTown(), {}, () => ({}));
  const counts: Record<string, number> = {};
  let helper: HelperTasks | undefined;
  let step = steps.next([]);
  while (!step.done) {
    const { stage, roads, brief } = step.value;
    helper ??= helperTasks(structuredClone(roads));
    const transfer: ArrayBuffer[] = [];
    const job = { stage, brief: structuredClone(brief()), taken: new Int32Array(1) };
    const shares = helper.help(job, (buffers) => transfer.push(...buffers));
    counts[stage] = shares.size;
    step = steps.next([...structuredClone(shares, { transfer }).values()]);
  }
  const alone = buildWorld(faultyTown());
  expect(Object.keys(counts)).toEqual(['terrain', 'blocks', 'check']);
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(1);
  expect(alone.diagnostics.map(({ code }) => code)).toContain('bump');
  expect(digestOf(step.value.built)).toBe(digestOf(alone));
});

it('does not wait for a helper that never starts', async () => {
  const world = gridTown({ columns: 2, rows: 1 });
  const start = () => new WorkerPool<HelperTasks>({ size: 1, spawn: () => localWorker(() => new Promise(() => {})) });
  const { built } = await buildShared(
    pipeline(world, {}, () => ({})),
    { count: 1, start },
  );
  expect(digestOf(built)).toBe(digestOf(buildWorld(world)));
});

it('writes the same bytes on any number of threads', () => {
  const input = join(cli.folder, 'town.json');
  writeFileSync(input, JSON.stringify(faultyTown()));
  const [one, three] = ['1', '3'].map((workers) => {
    const out = join(cli.folder, workers);
    const flags = ['-o', out, '--workers', workers, '--textures', 'none'];
    expect(cli.run(['build', input, ...flags]).status).toBe(0);
    const digestOfFile = (name: string) =>
      createHash('sha256')
        .update(readFileSync(join(out, name)))
        .digest('hex');
    return ['world.glb', 'lanes.json', 'map.png'].map(digestOfFile);
  });
  expect(three).toEqual(one);
});
