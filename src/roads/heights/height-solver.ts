import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { Hub } from '../junctions/hubs.ts';
import type { Site } from '../network.ts';
import type { Run } from '../run.ts';
import { middleOf } from '../run.ts';
import { type Gathered, reachesKey } from '../surface/claims.ts';
import type { Tile } from '../surface/tiles.ts';
import { isBanked } from './bank.ts';
import { HeightSystem } from './height-system.ts';
import { addClearanceRows, addPlaneRows, addTieRows, UNKNOWNS_PER_PLANE } from './meeting-rows.ts';
import { heightsBetweenPins, pinsOf } from './pins.ts';
import { addRunRows } from './run-rows.ts';
import type { Stack } from './stacks.ts';
import { type Tie, tiesOf } from './ties.ts';

/** Against the road that bridges or tunnels past it, a road on the ground holds its height this firmly. */
const HOLD_WEIGHT = 0.01;

/** Solves the heights of a network again and again, as its contacts are found to be joined or stacked. */
export class HeightSolver {
  readonly #runs: readonly Run[];
  readonly #hubs: readonly Hub[];
  readonly #ground: Ground | undefined;
  readonly #pinned: Set<Run>;
  readonly #baseAt: (run: Run, alongM: number) => number;
  /** The patches, by key, and the stacks that the system now holds, and how to take each back. */
  #applied = new Map<string | Stack, { ties: Tie[]; revoke: () => void }>();
  #system: HeightSystem | undefined;

  constructor(runs: readonly Run[], hubs: readonly Hub[], ground: Ground | undefined) {
    this.#runs = runs;
    this.#hubs = hubs;
    this.#ground = ground;
    this.#pinned = pinnedRuns(runs);
    if (!ground) this.#baseAt = this.#pinned.size > 0 ? heightsBetweenPins(runs) : () => 0;
    else {
      this.#baseAt = (run, alongM) => {
        const { x, z } = run.path.at(alongM);
        return ground.heightAt(x, z);
      };
    }
  }

  /** Sets the relief of every run, and returns the ties within the patches. */
  solve(patches: readonly Gathered[], stacks: readonly Stack[]): Tie[] {
    const isFlat = () => !this.#ground && this.#pinned.size === 0 && stacks.length === 0 && !this.#runs.some(isBanked);
    if (!this.#system && isFlat()) return [];
    const isFirst = !this.#system;
    this.#system ??= this.#makeSystem();
    const system = this.#system;
    const before = this.#applied;
    this.#applied = new Map();
    for (const { reaches, hubs } of patches) {
      const key = reachesKey(reaches);
      const ties = before.get(key)?.ties ?? tiesOf(reaches, hubs);
      if (ties.length === 0) continue;
      this.#applied.set(key, before.get(key) ?? { ties, revoke: system.revocable(() => addTieRows(system, ties)) });
    }
    for (const stack of stacks) {
      this.#applied.set(
        stack,
        before.get(stack) ?? { ties: [], revoke: system.revocable(() => this.#addStack(system, stack)) },
      );
    }
    const gone = [...before].filter(([key]) => !this.#applied.has(key));
    for (const [, { revoke }] of gone) revoke();
    if (isFirst || gone.length > 0 || this.#applied.size !== before.size) system.solve();
    return [...this.#applied.values()].flatMap(({ ties }) => ties);
  }

  #makeSystem(): HeightSystem {
    const nodes = this.#hubs.flatMap((hub) => [...hub.nodes.values()]);
    const system = new HeightSystem(this.#runs, UNKNOWNS_PER_PLANE * nodes.length);
    for (const run of this.#runs) addRunRows(system, run, (alongM) => this.#baseAt(run, alongM), this.#ground);
    for (const arms of nodes) addPlaneRows(system, arms);
    return system;
  }

  #addStack(system: HeightSystem, { pairs, upper, lower, hasLayers }: Stack): void {
    // Where the world gives heights and no layers, a deck that is too low is the user's to mend.
    if (!hasLayers && (this.#pinned.has(upper.run) || this.#pinned.has(lower.run))) return;
    addClearanceRows(system, pairs);
    for (const tile of new Set(pairs.flatMap(heldTiles))) {
      const alongM = middleOf(tile);
      system.wish(system.of(tile.run).heightTerms(alongM), this.#baseAt(tile.run, alongM), HOLD_WEIGHT);
    }
  }
}

/** The tile on the ground, where the other of its pair is on a layer of its own. */
function heldTiles(pair: readonly Tile[]): Tile[] {
  const onGround = pair.filter((tile) => {
    const { layer, road } = tile.run.spanAt(middleOf(tile)).link;
    return layer === 0 && !road.structure;
  });
  return onGround.length === 1 ? onGround : [];
}

/** The runs of every connected network in which some height is given. */
function pinnedRuns(runs: readonly Run[]): Set<Run> {
  const networks = new DisjointSets<Site>();
  for (const { arms } of runs) networks.join(arms[0].site, arms[1].site);
  const networkOf = (run: Run) => networks.find(run.arms[0].site);
  const pinned = new Set(runs.filter((run) => pinsOf(run).length > 0).map(networkOf));
  return new Set(runs.filter((run) => pinned.has(networkOf(run))));
}
