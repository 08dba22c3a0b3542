import { listOf } from '../../core/collections/group-by.ts';
import { once } from '../../core/collections/memoized.ts';
import { clamp, DEG, lerp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import { Random } from '../../core/random/random.ts';
import type { Drivable } from '../control/autopilot.ts';
import type { GroundSurface } from '../ground/surface.ts';
import { FixedStep, type InputSource, STEP_S } from '../motion/fixed-step.ts';
import type { Placement } from '../motion/placement.ts';
import type { VehicleInput } from '../vehicle/driver-aids.ts';
import { specOf, type VehicleSpec } from '../vehicle/spec.ts';
import { Vehicle } from '../vehicle/vehicle.ts';
import { Driver, type Rival } from './driver.ts';
import { LapTimer } from './lap-timer.ts';
import { raceLinesOf } from './race-lines.ts';
import type { Circuit } from './track.ts';
import { Track } from './track.ts';

/** Who races, and how far. */
export interface RaceOptions {
  /** 7 by default, or as many as the grid has room for. */
  opponents?: number;
  /** 3 by default. A stage has one. */
  laps?: number;
  /** The opponents' car. */
  car?: Partial<VehicleSpec>;
  /** The slowest opponent's and the quickest's share of the racing line's speeds; 0.92 and 1 by default. */
  pace?: [slowest: number, quickest: number];
  /** Deals the paces out among the grid. */
  seed?: number;
  /** It starts behind the opponents. A `Vehicle` is placed and stepped by the race; any other car is left to its game. */
  player?: Drivable;
}

/** One car of a race. */
export interface Racer<Car extends Drivable = Drivable> {
  readonly car: Car;
  readonly timer: LapTimer;
  /** Its slot on the grid. */
  readonly start: Required<Placement>;
  /** From 1 for the leader. */
  position: number;
  /** When it finished its last lap, if it has. */
  finishedS: number | undefined;
}

const USUAL = { opponents: 7, laps: 3, pace: [0.92, 1] };
/** An opponent that has been off the track for this long is put back on it. */
const STRANDED_S = 5;
/** A car that its game moves once a frame, or puts elsewhere, seems to jump across. */
const MOST_ACROSS_MPS = 3;

/**
 * Opponents on a grid, with lap times and positions. The race starts with the first step, and they drive on after it.
 *
 * @example
 * ```js fragment
 * import { circuitOf, Race, WorldSurface } from 'roadloom/query';
 * const race = new Race(circuitOf(built), new WorldSurface(built), { opponents: 8, laps: 5 });
 * while (!race.finished) race.step();
 * ```
 */
export class Race {
  readonly laps: number;
  /** In the order of the grid. */
  readonly opponents: readonly Racer<Vehicle>[];
  readonly player: Racer | undefined;

  readonly #track: Track;
  readonly #racers: Racer[];
  readonly #standings: Racer[];
  readonly #rivals: Rival[];
  readonly #offTrackS: number[];
  readonly #clock = new FixedStep();
  #stepCount = 0;

  constructor(circuit: Circuit, ground: GroundSurface, options: RaceOptions = {}) {
    const { player, seed = 1, pace: [slowest, quickest] = USUAL.pace } = options;
    const track = new Track(circuit);
    const room = circuit.grid.length - (player ? 1 : 0);
    const { opponents: count = Math.min(USUAL.opponents, room), laps = USUAL.laps } = options;
    if (!(Number.isInteger(count) && count >= 0 && count <= room)) {
      const cure = 'Give a whole number up to that, or give the start line more "gridSlots".';
      throw new InputError({ place: 'opponents', cause: `It is ${count}, and the grid has room for ${room}.`, cure });
    }
    requireNumber('laps', laps, 1);
    for (const pace of [slowest, quickest]) requireNumber('pace', pace, 0.1, 1);
    this.laps = circuit.closed ? Math.floor(laps) : 1;
    this.#track = track;

    const spec = specOf(options.car ?? {});
    const racerOf = <Car extends Drivable>(slot: number, carAt: (start: Required<Placement>) => Car): Racer<Car> => {
      const {
        at: [x, y, z],
        headingDeg,
      } = circuit.grid[slot];
      const start = { x, y, z, headingRad: headingDeg * DEG };
      const car = carAt(start);
      if (car instanceof Vehicle) car.place(start);
      const timer = new LapTimer(circuit, car instanceof Vehicle ? car.spec : spec);
      timer.update(start, 0);
      return { car, timer, start, position: slot + 1, finishedS: undefined };
    };
    this.opponents = listOf(count, (slot) => racerOf(slot, (start) => new Vehicle(ground, { ...spec, ...start })));
    this.player = player && racerOf(count, () => player);
    this.#racers = [...this.opponents, ...(this.player ? [this.player] : [])];
    this.#standings = [...this.#racers];
    this.#offTrackS = listOf(count, () => 0);

    const lines = once(() => raceLinesOf(track, spec));
    const random = new Random(seed);
    const ranks = listOf(count, (rank) => ({ rank, lot: random.next() })).sort((a, b) => a.lot - b.lot);
    this.#rivals = this.#racers.map(({ car, timer: { progressM, rightM } }, i) => {
      const pace = ranks[i] && lerp(quickest, slowest, ranks[i].rank / Math.max(1, count - 1));
      return {
        car,
        station: track.stationOf(progressM),
        rightM,
        acrossMps: 0,
        driver: pace ? new Driver(lines(), pace, rightM) : undefined,
      };
    });
  }

  get timeS(): number {
    return this.#stepCount * STEP_S;
  }

  /** All cars, from the leader back. */
  get standings(): readonly Racer[] {
    return this.#standings;
  }

  /** Whether every car has finished. */
  get finished(): boolean {
    return this.#racers.every(({ finishedS }) => finishedS !== undefined);
  }

  /** Moves on by `STEP_S`. The input is the player's. */
  step(input?: VehicleInput): void {
    for (const [i, { car, timer }] of this.opponents.entries()) {
      const rival = this.#rivals[i];
      this.#offTrackS[i] = timer.offTrack ? this.#offTrackS[i] + STEP_S : 0;
      if (this.#offTrackS[i] > STRANDED_S) car.place(this.#track.poseAt(rival.station, 0));
      else car.step(rival.driver?.drive(rival, this.#rivals));
    }
    if (this.player?.car instanceof Vehicle) this.player.car.step(input);
    this.#time();
  }

  /** Takes as many steps as fit in a frame, and leaves each car's `drawnPosition` between its last two. */
  advance(deltaS: number, input?: InputSource<VehicleInput>): void {
    for (let steps = this.#clock.stepsFor(deltaS); steps > 0; steps--)
      this.step(typeof input === 'function' ? input(this.#stepCount) : input);
    for (const { car } of this.#racers) if (car instanceof Vehicle) car.drawBetweenSteps(this.#clock.share);
  }

  #time(): void {
    this.#stepCount++;
    for (const [i, racer] of this.#racers.entries()) {
      const { car, timer } = racer;
      if (timer.update(car.position, this.timeS) && timer.laps.length === this.laps)
        racer.finishedS = timer.laps.reduce((sum, { timeS }) => sum + timeS, 0);
      this.#rivals[i].station = this.#track.stationOf(timer.progressM);
      this.#rivals[i].acrossMps = clamp(
        (timer.rightM - this.#rivals[i].rightM) / STEP_S,
        -MOST_ACROSS_MPS,
        MOST_ACROSS_MPS,
      );
      this.#rivals[i].rightM = timer.rightM;
    }
    this.#standings.sort(
      (a, b) => (a.finishedS ?? Infinity) - (b.finishedS ?? Infinity) || b.timer.progressM - a.timer.progressM,
    );
    for (const [i, racer] of this.#standings.entries()) racer.position = i + 1;
  }
}
