import { farEnd, type NetworkEnd, type NetworkNode, type NetworkRoad, otherEndAt } from './network.ts';

/**
 * Strings roads together through the nodes that `passes` accepts, which must have two ends each. A chain lists the ends
 * by which its roads are entered. One that closes on itself starts where `costOfSeam` is least.
 */
export function chainsOf(
  roads: readonly NetworkRoad[],
  passes: (node: NetworkNode) => boolean,
  costOfSeam: (entry: NetworkEnd) => number,
): NetworkEnd[][] {
  const chains: NetworkEnd[][] = [];
  const taken = new Set<NetworkRoad>();
  const follow = (first: NetworkEnd) => {
    const chain = [first];
    for (let exit = farEnd(first); passes(exit.node) && otherEndAt(exit) !== first; exit = farEnd(otherEndAt(exit))) {
      chain.push(otherEndAt(exit));
    }
    return chain;
  };
  for (const road of roads) {
    if (taken.has(road)) continue;
    const backward = follow(road.ends[1]);
    const start = farEnd(backward[backward.length - 1]);
    let chain = follow(start);
    if (passes(start.node)) {
      const costs = chain.map(costOfSeam);
      chain = follow(chain[costs.reduce((best, cost, i) => (cost < costs[best] ? i : best), 0)]);
    }
    for (const entry of chain) taken.add(entry.road);
    chains.push(chain);
  }
  return chains;
}
