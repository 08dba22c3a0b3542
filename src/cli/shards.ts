import { InvalidArgumentError, Option } from 'commander';

/** The `index`th of `count`, from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const ONLY_SHARD: Shard = { index: 1, count: 1 };
const MOST_SHARDS = 250_000;

function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Give i/n, with i from 1 to n and n up to ${MOST_SHARDS}, as in 2/8.`);
}

export const shardOption = (what: string) =>
  new Option('--shard <i/n>', `only the ith of n shares of ${what}, counting from 1`).argParser(parseShard);

/** Each shard takes an unbroken stretch of about the same weight, so little is worked out by two of them. */
export function shardOf<T>(all: readonly T[], { index, count }: Shard, weightOf = (_: T) => 1): T[] {
  const total = all.reduce((sum, item) => sum + weightOf(item), 0);
  let before = 0;
  return all.filter((item) => {
    const middle = before + weightOf(item) / 2;
    before += weightOf(item);
    return Math.floor((middle * count) / total) === index - 1;
  });
}
