import { farEnd, type Link, type LinkEnd, otherEndAt, type Site } from './network.ts';

/**
 * Strings roads together through the nodes that `passes` accepts, which must have two ends each. A chain lists the ends
 * by which its roads are entered. One that closes on itself starts where `costOfSeam` is least.
 */
export function chainsOf(
  links: readonly Link[],
  passes: (site: Site) => boolean,
  costOfSeam: (entry: LinkEnd) => number,
): LinkEnd[][] {
  const chains: LinkEnd[][] = [];
  const taken = new Set<Link>();
  const follow = (first: LinkEnd) => {
    const chain = [first];
    for (let exit = farEnd(first); passes(exit.site) && otherEndAt(exit) !== first; exit = farEnd(otherEndAt(exit))) {
      chain.push(otherEndAt(exit));
    }
    return chain;
  };
  for (const link of links) {
    if (taken.has(link)) continue;
    const backward = follow(link.ends[1]);
    const start = farEnd(backward[backward.length - 1]);
    let chain = follow(start);
    if (passes(start.site)) {
      const costs = chain.map(costOfSeam);
      chain = follow(chain[costs.reduce((best, cost, i) => (cost < costs[best] ? i : best), 0)]);
    }
    for (const entry of chain) taken.add(entry.link);
    chains.push(chain);
  }
  return chains;
}
