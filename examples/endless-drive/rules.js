// The timer, the distance and the score. It knows nothing of the page.

const POINTS = { perMetre: 0.1, junction: 50, overtake: 100, crash: -250 };
export const CRASH_COST_S = 10;

export class Round {
  distanceM = 0;
  /** A round in which the autopilot drove sets no record. */
  wasHelped = false;
  #points = 0;
  #junctions = new Set();

  constructor(minutes, tell) {
    this.leftS = minutes * 60;
    this.tell = tell;
  }

  get isOver() {
    return this.leftS <= 0;
  }

  get score() {
    return Math.floor(this.#points);
  }

  /** Only what is driven forward on a road counts. */
  advance(deltaS, speedMps, isOnRoad) {
    const spentS = Math.min(deltaS, this.leftS);
    this.leftS -= spentS;
    const drivenM = isOnRoad ? Math.max(0, speedMps) * spentS : 0;
    this.distanceM += drivenM;
    this.#points += drivenM * POINTS.perMetre;
  }

  passJunction(id) {
    if (!this.#junctions.has(id)) this.#award('New junction', POINTS.junction);
    this.#junctions.add(id);
  }

  overtake() {
    this.#award('Overtaken', POINTS.overtake);
  }

  crash() {
    this.leftS = Math.max(0, this.leftS - CRASH_COST_S);
    // It takes no more than there is, so that every later award shows.
    this.#award(`Crash! −${CRASH_COST_S} s,`, Math.max(POINTS.crash, -this.score));
  }

  #award(what, points) {
    this.#points += points;
    this.tell(`${what} ${points > 0 ? '+' : '−'}${Math.abs(points)}`);
  }
}
