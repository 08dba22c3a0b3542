// The rules at work on a drive. It draws nothing, and runs in Node as well.
import { Drive } from 'roadloom/query';

const CARS = { carsPerKm: 3.5, maxCars: 24 };
/** A softer blow than this is a scrape. So is knocking over something that hardly slows the car. */
const CRASH = { speedMps: 3, impulseNs: 2000, againAfterS: 2 };
const BESIDE_M = 8;
const HALT = { brake: 1 };

export class Game {
  #round;
  #sinceCrashS = Infinity;
  #wasAhead = new Set();
  #overtaken = new Set();

  /** The stream must be ready round `start`, and have a lane there. */
  constructor(stream, start, seed) {
    this.drive = new Drive({ stream, start }, { traffic: { seed, ...CARS } });
    this.drive.collisions.onContact = ({ byPlayer, speedMps, impulseNs }) => {
      if (
        !byPlayer ||
        speedMps < CRASH.speedMps ||
        impulseNs < CRASH.impulseNs ||
        this.#sinceCrashS < CRASH.againAfterS
      )
        return;
      this.#sinceCrashS = 0;
      this.#round?.crash();
    };
  }

  /** Without a `round`, the car stands. Returns false, with nothing moved, while the ground is late. */
  advance(deltaS, input, round) {
    const { drive } = this;
    // Each round starts on the road, wherever the last one ended.
    if (round && round !== this.#round && !drive.isOnRoad) drive.putBack();
    if (!round) drive.hasAutopilot = false;
    this.#round = round;
    if (!drive.advance(deltaS, round ? input : HALT)) return false;
    this.#sinceCrashS += deltaS;
    if (round) this.#keepScore(round, deltaS);
    return true;
  }

  #keepScore(round, deltaS) {
    const { car, traffic, isOnRoad, under, hasAutopilot } = this.drive;
    const { position, forward, headingRad } = car;
    round.advance(deltaS, car.speedMps, isOnRoad);
    round.wasHelped ||= hasAutopilot;
    const junction = isOnRoad && traffic.graph.junctions.find(({ id }) => id === under.lane?.junction);
    if (junction?.kind === 'junction') round.passJunction(junction.id);

    const beside = traffic
      .carsNear(position, BESIDE_M)
      .filter((other) => other.lane >= 0 && Math.cos(other.headingRad - headingRad) > 0.7);
    const isAhead = ({ x, z }) => (x - position.x) * forward.x + (z - position.z) * forward.z > 0;
    for (const other of beside) {
      if (isAhead(other) || !this.#wasAhead.has(other.id) || this.#overtaken.has(other.id)) continue;
      this.#overtaken.add(other.id);
      round.overtake();
    }
    this.#wasAhead = new Set(beside.filter(isAhead).map(({ id }) => id));
  }
}
