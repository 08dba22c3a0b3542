import { spawnSync } from 'node:child_process';
import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import type { World } from '../world/document/schema/world.ts';
import { EXIT } from './exit-codes.ts';
import { tell } from './io/messages.ts';

/** About twice what a build holds on to, since collecting garbage in a nearly full heap is slow. */
const BYTES_A_ROAD = 450_000;
const BYTES_A_BUILDING = 20_000;
const MOST_SHARE_OF_MEMORY = 0.75;
const HEAP_FLAG = /--max[-_]old[-_]space[-_]size/;

/** The heap that a world needs in MiB, if that is more than there is and the machine has it. */
export function largerHeapMib({ roads, buildings = {} }: World, limitBytes: number, memoryBytes: number) {
  const wanted = Object.keys(roads).length * BYTES_A_ROAD + Object.keys(buildings).length * BYTES_A_BUILDING;
  const most = Math.floor(memoryBytes * MOST_SHARE_OF_MEMORY);
  return wanted > limitBytes && most > limitBytes ? Math.floor(most / 2 ** 20) : undefined;
}

/**
 * Node's heap ends at 4 GB or less on any machine, and can be raised only at its start. So for a world that may not fit,
 * this runs the whole command again with more, and ends as that run does. A limit that the user set stands.
 */
export function rerunIfHeapIsSmall(world: World): void {
  if (HEAP_FLAG.test([...process.execArgv, process.env.NODE_OPTIONS].join(' '))) return;
  const memoryBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const heapMib = largerHeapMib(world, getHeapStatistics().heap_size_limit, memoryBytes);
  if (heapMib === undefined) return;
  tell(`This world is large: starting again with a heap of up to ${heapMib} MiB.`);
  const args = [`--max-old-space-size=${heapMib}`, ...process.execArgv, ...process.argv.slice(1)];
  const { status, signal } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  if (signal) process.kill(process.pid, signal);
  process.exit(status ?? EXIT.ownFault);
}
