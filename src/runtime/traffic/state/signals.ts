import { NONE } from '../network/lists.ts';
import type { Phases } from '../network/phases.ts';

const RED = 0;
export const AMBER = 1;
export const GREEN = 2;

export const MIN_GREEN_S = 6;
/** The green time of one cycle, which its phases share, and the least that each gets. */
const ROUND_GREEN_S = 50;
const LEAST_MAX_GREEN_S = 10;
/** A call lapses after this, so a green ends when its traffic has a gap. */
const CALL_S = 1.5;
/** Amber lasts at most this much longer for cars that were too near to stop. */
const AMBER_GRACE_S = 5;
/** With no cars about, signals still change now and then. */
const IDLE_GREEN_S = 30;

export const maxGreenS = (phaseCount: number) => Math.max(LEAST_MAX_GREEN_S, ROUND_GREEN_S / phaseCount);

/** Actuated signals: green stays while cars come, up to a limit, and phases that nobody waits for are skipped. */
export class Signals {
  /** What each phase shows. */
  readonly aspect: Uint8Array;
  readonly calledS: Float64Array;
  /** Until when a car that was let through is still before the line. */
  readonly passedS: Float64Array;
  /** By controller: the phase whose turn it is, and since when it has shown its aspect. */
  readonly current: Int32Array;
  readonly sinceS: Float64Array;
  readonly #phases: Phases;

  constructor(phases: Phases) {
    this.#phases = phases;
    this.aspect = new Uint8Array(phases.amberS.length);
    this.calledS = new Float64Array(phases.amberS.length).fill(-Infinity);
    this.passedS = new Float64Array(phases.amberS.length);
    this.current = phases.first.slice(0, -1);
    this.sinceS = new Float64Array(this.current.length);
    for (const phase of this.current) this.aspect[phase] = GREEN;
  }

  /** The phase that guards a link now: of several, the one whose turn it is. */
  phaseOf(link: number): number {
    const { ofLink, alsoIn } = this.#phases;
    return (
      (alsoIn.size > 0 ? alsoIn.get(link)?.find((phase) => this.aspect[phase] !== RED) : undefined) ?? ofLink[link]
    );
  }

  update(timeS: number): void {
    const { first, amberS, clearanceS, fixedS, kinds } = this.#phases;
    for (let controller = 0; controller < this.current.length; controller++) {
      const count = first[controller + 1] - first[controller];
      const phase = this.current[controller];
      const shownS = timeS - this.sinceS[controller];
      if (count < 2) continue;
      if (this.aspect[phase] === GREEN && fixedS[phase] > 0) {
        if (shownS < fixedS[phase]) continue;
        this.aspect[phase] = AMBER;
      } else if (this.aspect[phase] === GREEN) {
        if (shownS < MIN_GREEN_S) continue;
        const inUse = timeS - this.calledS[phase] < CALL_S;
        if (inUse && shownS < maxGreenS(count)) continue;
        if (!this.#othersCall(controller, timeS) && (inUse || (shownS < IDLE_GREEN_S && kinds[phase] === 'cars')))
          continue;
        this.aspect[phase] = AMBER;
      } else if (this.aspect[phase] === AMBER) {
        if (shownS < amberS[phase] || (timeS < this.passedS[phase] && shownS < amberS[phase] + AMBER_GRACE_S)) continue;
        this.aspect[phase] = RED;
      } else {
        if (shownS < clearanceS[phase]) continue;
        this.current[controller] = this.#nextPhase(controller, timeS);
        this.aspect[this.current[controller]] = GREEN;
      }
      this.sinceS[controller] = timeS;
    }
  }

  /** Goes on from where the signals of an earlier graph were, for the phases that both have. */
  takeOver(old: Signals, oldPhaseOf: ReadonlyMap<number, number>, timeS: number): void {
    const { first } = this.#phases;
    const oldSinceS = new Map(Array.from(old.current, (phase, controller) => [phase, old.sinceS[controller]]));
    this.sinceS.fill(timeS);
    for (let controller = 0; controller < this.current.length; controller++) {
      if (first[controller + 1] - first[controller] < 2) continue;
      for (let phase = first[controller]; phase < first[controller + 1]; phase++) {
        const oldPhase = oldPhaseOf.get(phase) ?? NONE;
        const sinceS = oldSinceS.get(oldPhase);
        if (sinceS === undefined) continue;
        this.aspect[this.current[controller]] = RED;
        this.aspect[phase] = old.aspect[oldPhase];
        this.current[controller] = phase;
        this.sinceS[controller] = sinceS;
      }
    }
  }

  #othersCall(controller: number, timeS: number): boolean {
    const next = this.#nextPhase(controller, timeS);
    return timeS - this.calledS[next] < CALL_S;
  }

  /** The next in turn that is called for, or else simply the next. A plan by hand skips none. */
  #nextPhase(controller: number, timeS: number): number {
    const first = this.#phases.first[controller];
    const count = this.#phases.first[controller + 1] - first;
    const now = this.current[controller] - first;
    for (let later = 1; later < count && this.#phases.fixedS[first] === 0; later++) {
      const phase = first + ((now + later) % count);
      if (timeS - this.calledS[phase] < CALL_S) return phase;
    }
    return first + ((now + 1) % count);
  }
}
