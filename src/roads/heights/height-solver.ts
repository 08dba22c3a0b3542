import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { PlannedJunction } from '../junctions/junctions.ts';
import type { NetworkNode } from '../network.ts';
import type { Run } from '../run.ts';
import { middleOf } from '../run.ts';
import { type Gathered, reachesKey } from '../surface/claims.ts';
import type { Quad } from '../surface/quads.ts';
import { isBanked } from './bank.ts';
import type { GradeSeparation } from './grade-separations.ts';
import { HeightSystem } from './height-system.ts';
import { addClearanceRows, addPlaneRows, addTieRows, UNKNOWNS_PER_PLANE } from './meeting-rows.ts';
import { heightsBetweenPins, pinsOf } from './pins.ts';
import { addRunRows } from './run-rows.ts';
import { type Tie, tiesOf } from './ties.ts';

/** Against the road that bridges or tunnels past it, a road on the ground holds its height this firmly. */
const HOLD_WEIGHT = 0.01;

/** Solves the heights of a network again and again, as its contacts are found to be joined or stacked. */
export class HeightSolver {
  readonly #runs: readonly Run[];
  readonly #junctions: readonly PlannedJunction[];
  readonly #ground: Ground | undefined;
  readonly #pinned: Set<Run>;
  readonly #baseAt: (run: Run, alongM: number) => number;
  /** The patches, by key, and the grade separations that the system now holds, and how to take each back. */
  #applied = new Map<string | GradeSeparation, { ties: Tie[]; revoke: () => void }>();
  #system: HeightSystem | undefined;

  constructor(runs: readonly Run[], junctions: readonly PlannedJunction[], ground: Ground | undefined) {
    this.#runs = runs;
    this.#junctions = junctions;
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

  /** Sets the vertical profile of every run, and returns the ties within the patches. */
  solve(patches: readonly Gathered[], separations: readonly GradeSeparation[]): Tie[] {
    const isFlat = () =>
      !this.#ground && this.#pinned.size === 0 && separations.length === 0 && !this.#runs.some(isBanked);
    if (!this.#system && isFlat()) return [];
    const isFirst = !this.#system;
    this.#system ??= this.#makeSystem();
    const system = this.#system;
    const before = this.#applied;
    this.#applied = new Map();
    for (const { reaches, junctions } of patches) {
      const key = reachesKey(reaches);
      const ties = before.get(key)?.ties ?? tiesOf(reaches, junctions);
      if (ties.length === 0) continue;
      this.#applied.set(key, before.get(key) ?? { ties, revoke: system.revocable(() => addTieRows(system, ties)) });
    }
    for (const separation of separations) {
      this.#applied.set(
        separation,
        before.get(separation) ?? { ties: [], revoke: system.revocable(() => this.#addSeparation(system, separation)) },
      );
    }
    const gone = [...before].filter(([key]) => !this.#applied.has(key));
    for (const [, { revoke }] of gone) revoke();
    if (isFirst || gone.length > 0 || this.#applied.size !== before.size) system.solve();
    return [...this.#applied.values()].flatMap(({ ties }) => ties);
  }

  #makeSystem(): HeightSystem {
    const nodes = this.#junctions.flatMap((junction) => [...junction.nodes.values()]);
    const system = new HeightSystem(this.#runs, UNKNOWNS_PER_PLANE * nodes.length);
    for (const run of this.#runs) addRunRows(system, run, (alongM) => this.#baseAt(run, alongM), this.#ground);
    for (const arms of nodes) addPlaneRows(system, arms);
    return system;
  }

  #addSeparation(system: HeightSystem, { pairs, upper, lower, hasLayers }: GradeSeparation): void {
    // Where the world gives heights and no layers, a deck that is too low is the user's to mend.
    if (!hasLayers && (this.#pinned.has(upper.run) || this.#pinned.has(lower.run))) return;
    addClearanceRows(system, pairs);
    for (const quad of new Set(pairs.flatMap(heldQuads))) {
      const alongM = middleOf(quad);
      system.softConstraint(system.of(quad.run).heightTerms(alongM), this.#baseAt(quad.run, alongM), HOLD_WEIGHT);
    }
  }
}

/** The quad on the ground, where the other of its pair is on a layer of its own. */
function heldQuads(pair: readonly Quad[]): Quad[] {
  const onGround = pair.filter((quad) => {
    const { layer, stored } = quad.run.spanAt(middleOf(quad)).road;
    return layer === 0 && !stored.structure;
  });
  return onGround.length === 1 ? onGround : [];
}

/** The runs of every connected network in which some height is given. */
function pinnedRuns(runs: readonly Run[]): Set<Run> {
  const networks = new DisjointSets<NetworkNode>();
  for (const { arms } of runs) networks.join(arms[0].node, arms[1].node);
  const networkOf = (run: Run) => networks.find(run.arms[0].node);
  const pinned = new Set(runs.filter((run) => pinsOf(run).length > 0).map(networkOf));
  return new Set(runs.filter((run) => pinned.has(networkOf(run))));
}
