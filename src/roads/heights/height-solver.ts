import type { Ground } from '../../world/built/footprint.ts';
import type { PlannedJunction } from '../junctions/planned-junction.ts';
import type { Reach, Run } from '../run.ts';
import { middleOf } from '../run.ts';
import { type Gathered, reachesKey } from '../surface/claims.ts';
import type { Quad } from '../surface/quads.ts';
import { isBanked } from './bank.ts';
import type { GradeSeparation } from './grade-separations.ts';
import type { HeightHistory } from './height-history.ts';
import type { EarlierSolve } from './height-system.ts';
import { HeightSystem } from './height-system.ts';
import { addClearanceRows, addPlaneRows, addTieRows, UNKNOWNS_PER_PLANE } from './meeting-rows.ts';
import type { BaseHeights } from './pins.ts';
import { slopesBetweenPins } from './pins.ts';
import type { RoundVotes } from './round-votes.ts';
import { addRunRows } from './run-rows.ts';
import { type Tie, tiesOf } from './ties.ts';
import type { HeightSample } from './vertical-profile.ts';

/** Against the road that bridges or tunnels past it, a road on the ground holds its height this firmly. */
const HOLD_WEIGHT = 0.01;

/** Rows that tie or part some runs, and how to take them back. */
interface Applied {
  runs: Run[];
  ties: Tie[];
  revoke(): void;
}

export interface GivenHeights {
  base: BaseHeights;
  /** Heights that it must keep, because what it meets there is not being solved. */
  held?: readonly HeightSample[];
  /** Where this is given, the run is only the boundary of the others, and has no say of its own. */
  earlier?: EarlierSolve;
}

/** Solves the heights of some runs again and again, as their contacts are found to be joined or separated. */
export class HeightSolver {
  readonly #runs: ReadonlyMap<Run, GivenHeights>;
  readonly #junctions: readonly PlannedJunction[];
  readonly #ground: Ground | undefined;
  readonly #votes: RoundVotes;
  /** The patches, by key, and the grade separations that the system now holds. */
  #applied = new Map<string | GradeSeparation, Applied>();
  #system: HeightSystem | undefined;
  /** Each fixes one plane at its rounded values. */
  readonly #roundings: (() => void)[] = [];

  constructor(
    runs: ReadonlyMap<Run, GivenHeights>,
    junctions: readonly PlannedJunction[],
    ground: Ground | undefined,
    votes: RoundVotes,
  ) {
    this.#votes = votes;
    this.#runs = runs;
    this.#junctions = junctions;
    this.#ground = ground;
  }

  /** Sets the vertical profile of every run, and returns the ties within the patches. */
  solve(patches: readonly Gathered[], separations: readonly GradeSeparation[]): Tie[] {
    const isFirst = !this.#system;
    if (isFirst && !this.#votes.decide([...this.#slopedRuns(), ...separations.map(({ upper }) => upper.run)]))
      return [];
    this.#system ??= this.#makeSystem();
    const system = this.#system;
    const before = this.#applied;
    const apply = (key: string | GradeSeparation, reaches: Reach[], ties: Tie[], addRows: () => void) =>
      this.#applied.set(
        key,
        before.get(key) ?? { runs: reaches.map(({ run }) => run), ties, revoke: system.revocable(addRows) },
      );
    this.#applied = new Map();
    const named = new Map(this.#junctions.map((junction) => [junction.id, junction]));
    for (const { reaches, junctions } of patches) {
      const key = reachesKey(reaches);
      const ties =
        before.get(key)?.ties ??
        tiesOf(
          reaches,
          junctions.flatMap((id) => named.get(id) ?? []),
        );
      if (ties.length > 0) apply(key, reaches, ties, () => addTieRows(system, ties));
    }
    for (const separation of separations)
      apply(separation, separation.contact.reaches, [], () => this.#addSeparation(system, separation));
    const gone = [...before].filter(([key]) => !this.#applied.has(key));
    for (const [, { revoke }] of gone) revoke();
    const changed = [...gone, ...[...this.#applied].filter(([key]) => !before.has(key))];
    if (isFirst || this.#votes.decide(changed.flatMap(([, { runs }]) => runs))) system.solve();
    return [...this.#applied.values()].flatMap(({ ties }) => ties);
  }

  historyOf(run: Run): HeightHistory {
    return this.#system?.histories.get(run) ?? [];
  }

  /** Rounds the plane of each junction, and solves the runs between those planes for the last time. */
  finish({ roundsPlanes }: { roundsPlanes: boolean }): void {
    for (const round of roundsPlanes ? this.#roundings : []) round();
    this.#system?.finish();
  }

  #slopedRuns(): Run[] {
    return [...this.#runs].flatMap(([run, { base, held = [] }]) =>
      this.#ground || base.isPinned || isBanked(run) || held.some(({ y }) => y !== 0) ? run : [],
    );
  }

  #baseOf(run: Run): (alongM: number) => number {
    const ground = this.#ground;
    if (!ground) return slopesBetweenPins(run, (this.#runs.get(run) as GivenHeights).base);
    return (alongM) => {
      const { x, z } = run.path.at(alongM);
      return ground.heightAt(x, z);
    };
  }

  #makeSystem(): HeightSystem {
    const nodes = this.#junctions.flatMap((junction) => [...junction.nodes.values()]);
    const system = new HeightSystem([...this.#runs.keys()], UNKNOWNS_PER_PLANE * nodes.length, this.#votes);
    for (const [run, { held = [], earlier }] of this.#runs) {
      if (earlier) system.playBack(run, earlier);
      else addRunRows(system, run, this.#baseOf(run), this.#ground);
      for (const { alongM, y, crossSlope } of held) {
        system.fixable(system.of(run).heightTerms(alongM))(y);
        system.fixable(system.of(run).crossSlopeTerms(alongM))(crossSlope);
      }
    }
    for (const arms of nodes) this.#roundings.push(addPlaneRows(system, arms));
    return system;
  }

  #addSeparation(system: HeightSystem, { pairs, upper, lower, hasLayers }: GradeSeparation): void {
    // Where the world gives heights and no layers, a deck that is too low is the user's to mend.
    if (!hasLayers && [upper, lower].some(({ run }) => this.#runs.get(run)?.base.isPinned)) return;
    addClearanceRows(system, pairs);
    for (const quad of new Set(pairs.flatMap(heldQuads))) {
      const alongM = middleOf(quad);
      system.softConstraint(system.of(quad.run).heightTerms(alongM), this.#baseOf(quad.run)(alongM), HOLD_WEIGHT);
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
