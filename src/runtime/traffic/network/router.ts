import FlatQueue from 'flatqueue';
import { listOf, NONE } from './lists.ts';
import type { TrafficNetwork } from './network.ts';

/** What a change of lanes costs a route. */
const CHANGE_S = 4;
/** A route takes a lane that is not for general traffic only where there is no other way. */
const RESERVED_S = 3600;
/** Tables for more destinations than fit in this many entries are made anew when they are needed. */
const CACHE_ENTRIES = 2 ** 24;

/** For each destination in use, the seconds from the start of every link to there. Cars read their turns off it. */
export class Router {
  readonly #net: TrafficNetwork;
  readonly #closed: Uint8Array;
  readonly #tables = new Map<number, Float32Array>();

  constructor(net: TrafficNetwork, closed: Uint8Array) {
    this.#net = net;
    this.#closed = closed;
  }

  forget(): void {
    this.#tables.clear();
  }

  costsTo(destination: number): Float32Array | undefined {
    return destination === NONE ? undefined : (this.#tables.get(destination) ?? this.#remember(destination));
  }

  /** Whether two links lie side by side. A destination is reached in any lane of its carriageway. */
  isAbreast(link: number, destination: number): boolean {
    const { carriageway } = this.#net.roles;
    return carriageway[link] === carriageway[destination];
  }

  /** The cost from a link for a car that stays in it to its end. */
  costWithoutChange(costs: Float32Array, link: number): number {
    return costs[link] === 0 ? 0 : this.#secondsOn(link) + (costs[this.#bestNext(costs, link)] ?? Infinity);
  }

  /** The links from `from` to `to`, or nothing if there is no way. With `goRound` it first leaves `from`. */
  route(from: number, to: number, goRound: boolean): number[] | undefined {
    const costs = this.costsTo(to) as Float32Array;
    const { left, right } = this.#net.roles;
    const route = [from];
    if (goRound) route.push(this.#bestNext(costs, from));
    for (let link = route[route.length - 1]; !this.isAbreast(link, to); route.push(link)) {
      if (!(costs[link] < Infinity) || route.length > costs.length) return undefined;
      const cheaper = [left[link], right[link]].find(
        (other) => other !== NONE && Math.fround(costs[other] + CHANGE_S) <= costs[link],
      );
      link = cheaper ?? this.#bestNext(costs, link);
    }
    return route;
  }

  #bestNext(costs: Float32Array, link: number): number {
    const { next } = this.#net.links;
    let best = NONE;
    for (let i = next.first[link]; i < next.first[link + 1]; i++) {
      if (best === NONE || costs[next.items[i]] < costs[best]) best = next.items[i];
    }
    return best;
  }

  #secondsOn(link: number): number {
    const { links, speeds, roles } = this.#net;
    return links.lengthM[link] / speeds.meanMps[link] + RESERVED_S * roles.reserved[link];
  }

  #remember(destination: number): Float32Array {
    if (this.#tables.size * this.#net.links.count > CACHE_ENTRIES) this.forget();
    const costs = this.#search(destination);
    this.#tables.set(destination, costs);
    return costs;
  }

  /** Dijkstra, backward from the destination. */
  #search(destination: number): Float32Array {
    const { links, roles } = this.#net;
    const costs = new Float32Array(links.count).fill(Infinity);
    const queue = new FlatQueue<number>();
    const reach = (link: number, cost: number) => {
      if (!(Math.fround(cost) < costs[link])) return;
      costs[link] = cost;
      // A car may drive out of a closed road, but not through it.
      if (!this.#closed[link]) queue.push(link, cost);
    };
    for (let link = 0; link < links.count; link++) if (this.isAbreast(link, destination)) reach(link, 0);
    for (let link = queue.pop(); link !== undefined; link = queue.pop()) {
      for (const from of listOf(links.previous, link)) reach(from, costs[link] + this.#secondsOn(from));
      if (roles.right[roles.left[link]] === link) reach(roles.left[link], costs[link] + CHANGE_S);
      if (roles.left[roles.right[link]] === link) reach(roles.right[link], costs[link] + CHANGE_S);
    }
    return costs;
  }
}
