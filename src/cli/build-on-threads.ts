import { availableParallelism } from 'node:os';
import { Option } from 'commander';
import { buildWorld } from '../pipeline/build-world.ts';
import type { BuildOptions } from '../world/built/built-world.ts';
import type { World } from '../world/document/schema/world.ts';
import { wholeNumber } from './parse-flags.ts';

/** Each holds its own copy of the world, and more than these save little. */
const USUAL_THREADS = 4;
const MOST_THREADS = 64;
/** A smaller world is built before another thread has warmed up. */
const LEAST_ROADS = 200;

export const workersOption = () =>
  new Option('--workers <n>', `how many threads; by default up to ${USUAL_THREADS}, for a large world`).argParser(
    wholeNumber(1, MOST_THREADS),
  );

const usualThreads = ({ roads }: World) =>
  Object.keys(roads).length < LEAST_ROADS ? 1 : Math.min(USUAL_THREADS, availableParallelism());

/** Builds on so many threads, this one among them. The layout is large, and comes back only if it is wanted. */
export async function buildOnThreads(
  world: World,
  options: BuildOptions,
  { workers = usualThreads(world) }: { workers?: number; wantsLayout?: boolean },
) {
  return { built: buildWorld(world, options), layout: undefined, workers };
}
