import { type Links, NO_WAY_ON } from './links.ts';
import { listOf, NONE, sizeOf, transposed } from './lists.ts';
import type { TrafficNetwork } from './network.ts';

/** These four rank what awaits a car on a link, worst first. At a fork it takes only the branches with the best rank. */
export const SHUT = 0;
/** It is not for general traffic, or leads only to such a lane, into a trap or to a closed road. */
export const DOOMED = 1;
/** A circuit that no car can leave. Cars start there, but more would fill it up. */
export const TRAP = 2;
/** It leads to an open end, or into the main part of the network. */
export const ONWARD = 3;

export function prospectsOf({ links, roles }: TrafficNetwork, closed: Uint8Array): Uint8Array {
  const isOpen = (link: number) => link !== NONE && !closed[link] && links.hopsToBay[link] !== NO_WAY_ON;
  const usable = (link: number) => isOpen(link) && !roles.reserved[link];
  const all = [...links.lane.keys()];
  const next = all.map((link) =>
    usable(link) ? [...listOf(links.next, link), roles.left[link], roles.right[link]].filter(usable) : [],
  );
  const previous = transposed(next);
  const component = strongComponents(next, previous);

  const circuitM = new Float64Array(links.count);
  for (const link of all) {
    const goesRound = usable(link) && listOf(links.next, link).some((to) => component[to] === component[link]);
    if (goesRound) circuitM[component[link]] += links.lengthM[link];
  }
  const main = all.reduce((best, link) => (circuitM[link] > circuitM[best] ? link : best), 0);
  const goals = all.filter((link) => usable(link) && sizeOf(links.next, link) === 0);
  const totalM = links.lengthM.reduce((sum, lengthM, link) => sum + (roles.reserved[link] ? 0 : lengthM), 0);
  if (circuitM[main] > (goals.length > 0 ? totalM / 2 : 0)) goals.push(main);

  const prospects = Uint8Array.from(all, (link) =>
    !isOpen(link) ? SHUT : circuitM[component[link]] > 0 ? TRAP : DOOMED,
  );
  for (const link of goals) prospects[link] = ONWARD;
  for (const link of goals) {
    for (const from of previous[link]) {
      if (prospects[from] === ONWARD) continue;
      prospects[from] = ONWARD;
      goals.push(from);
    }
  }
  doomDeadEnds(links, prospects);
  return prospects;
}

/** A change of lanes may fail, so a link from which only a change leads on cannot be counted on. */
function doomDeadEnds(links: Links, prospects: Uint8Array): void {
  const suspects = [...prospects.keys()];
  for (const link of suspects) {
    const own = prospects[link];
    if (own < TRAP || sizeOf(links.next, link) === 0 || listOf(links.next, link).some((to) => prospects[to] >= own))
      continue;
    prospects[link] = DOOMED;
    suspects.push(...listOf(links.previous, link));
  }
}

/** Names each link's strongly connected component by one of its links (Kosaraju). */
function strongComponents(next: number[][], previous: number[][]): Int32Array {
  const finished: number[] = [];
  const visited = new Int32Array(next.length).fill(NONE);
  for (let root = 0; root < next.length; root++) {
    if (visited[root] !== NONE) continue;
    visited[root] = 0;
    for (const stack = [root]; stack.length > 0; ) {
      const link = stack[stack.length - 1];
      const to = next[link].at(visited[link]++);
      if (to === undefined) {
        finished.push(link);
        stack.pop();
      } else if (visited[to] === NONE) {
        visited[to] = 0;
        stack.push(to);
      }
    }
  }
  const component = new Int32Array(next.length).fill(NONE);
  for (const root of finished.reverse()) {
    if (component[root] !== NONE) continue;
    component[root] = root;
    const members = [root];
    for (const link of members) {
      for (const from of previous[link]) {
        if (component[from] !== NONE) continue;
        component[from] = root;
        members.push(from);
      }
    }
  }
  return component;
}
