// The car, the traffic and the rules, on a stream of chunks. It draws nothing, and runs in Node as well.
import { RoamingPilot } from 'roadloom/generate';
import { createSurfaceHit, Traffic, Vehicle } from 'roadloom/query';
import { neighboursOf } from './neighbours.js';

const CARS = { most: 24, perLaneKm: 3.5 };
/** The game waits if the ground this near has not arrived. */
const NEEDED_M = 60;
const HELPLESS_S = 2.5;
const FALLEN_M = 60;
/** The autopilot brakes for a car that is nearer than this many metres and seconds. */
const GAP = { leastM: 9, timeS: 1.4 };
const HALT = { throttle: 0, brake: 1, steer: 0 };

export class Game {
  hasAutopilot = false;
  isOnRoad = true;
  isBraking = false;
  #stream;
  #pilot;
  #lanes;
  #hit = createSurfaceHit();
  #lastOnRoad;
  #helplessS = 0;
  #neighbours = [];
  #overtaken = new Set();

  /** The stream must be ready round `start`, and have a lane there. */
  constructor(stream, start, seed) {
    this.#stream = stream;
    this.#pilot = new RoamingPilot(stream, { seed, corneringMps2: 4.5 });
    this.car = new Vehicle(stream.surface, this.#pilot.startNear(start));
    this.#lastOnRoad = { ...this.car.position };
    this.#lanes = stream.lanes;
    this.traffic = new Traffic(this.#lanes, {
      seed,
      cars: this.#carsWanted(),
      maxCars: CARS.most,
      mix: true,
      area: this.#trafficArea(),
    });
    this.#meetTraffic();
    for (const { id, aheadM } of this.#neighbours) if (Math.abs(aheadM) < 2 * GAP.leastM) this.traffic.removeCar(id);
  }

  get headingRad() {
    return Math.atan2(this.car.forward.x, -this.car.forward.z);
  }

  toggleAutopilot() {
    this.hasAutopilot = !this.hasAutopilot;
    if (this.hasAutopilot) this.car.place(this.#pilot.startNear(this.#lastOnRoad));
  }

  /** Without a `round`, the car stands. Returns false, with nothing moved, while the ground is late. */
  advance(deltaS, input, round) {
    const { car, traffic } = this;
    this.#stream.follow(car.position);
    if (!this.#stream.isReady(NEEDED_M)) return false;
    if (input.throttle !== 0 || input.steer !== 0) this.hasAutopilot = false;
    this.isBraking = !round || input.handbrake || input.throttle * car.speedMps < 0;
    car.advance(deltaS, !round ? HALT : this.hasAutopilot ? () => this.#steerByPilot() : input);

    if (this.#lanes !== this.#stream.lanes) {
      this.#lanes = this.#stream.lanes;
      traffic.setGraph(this.#lanes);
      traffic.setCars(this.#carsWanted());
    }
    traffic.setArea(this.#trafficArea());
    traffic.setObstacle('player', { ...car.position, headingRad: this.headingRad, speedMps: car.speedMps });
    traffic.advance(deltaS);
    this.#meetTraffic(round);
    if (round) this.#keepScore(round, deltaS, input);
    return true;
  }

  #keepScore(round, deltaS, input) {
    const { position, speedMps, up } = this.car;
    const hit = this.#hit;
    this.isOnRoad = this.#stream.surface.sample(position.x, position.z, hit, position.y) && hit.surface === 'road';
    round.advance(deltaS, speedMps, this.isOnRoad);
    round.wasHelped ||= this.hasAutopilot;
    if (this.isOnRoad) this.#lastOnRoad = { ...position, headingRad: this.headingRad };
    const junction = this.isOnRoad && this.#lanes.junctions.find(({ id }) => id === hit.lane?.junction);
    if (junction?.kind === 'junction') round.passJunction(junction.id);
    this.#helplessS = up.y < 0.35 && Math.abs(speedMps) < 1 ? this.#helplessS + deltaS : 0;
    if (input.reset || this.#helplessS > HELPLESS_S || position.y < this.#lastOnRoad.y - FALLEN_M) this.#putBack();
  }

  #putBack() {
    this.car.place(this.#pilot.startNear(this.#lastOnRoad) ?? this.#lastOnRoad);
    this.#helplessS = 0;
  }

  /** As many as keep a lonely road and a crossroads equally busy. */
  #carsWanted() {
    const { x, z, radiusM } = this.#trafficArea();
    const laneM = this.#lanes.lanes
      .flatMap(({ points }) => points.slice(1).map((to, i) => [points[i], to]))
      .filter(([from]) => Math.hypot(from[0] - x, from[2] - z) < radiusM)
      .reduce((sum, [from, to]) => sum + Math.hypot(to[0] - from[0], to[2] - from[2]), 0);
    return Math.min(CARS.most, Math.ceil((CARS.perLaneKm * laneM) / 1000));
  }

  #trafficArea() {
    const { x, z } = this.car.position;
    return { x, z, radiusM: 0.85 * this.#stream.solidM };
  }

  #meetTraffic(round) {
    const before = new Map(this.#neighbours.map((other) => [other.id, other]));
    this.#neighbours = neighboursOf(this.car, this.headingRad, this.traffic.poses());
    for (const { id, aheadM, goesOurWay, isBeside, isHit } of round ? this.#neighbours : []) {
      if (isHit && this.traffic.removeCar(id)) {
        this.traffic.setCars(this.#carsWanted());
        round.crash();
        this.#putBack();
      } else if (goesOurWay && isBeside && aheadM < 0 && before.get(id)?.aheadM >= 0 && !this.#overtaken.has(id)) {
        this.#overtaken.add(id);
        round.overtake();
      }
    }
  }

  #steerByPilot() {
    const input = this.#pilot.drive(this.car);
    const gapM = GAP.leastM + GAP.timeS * this.car.speedMps;
    const isInTheWay = ({ aheadM, rightM, goesOurWay }) =>
      aheadM > 0 && aheadM < gapM && Math.abs(rightM) < (goesOurWay ? 8 : 1.5);
    const driven = this.#neighbours.some(isInTheWay) ? { ...HALT, steer: input.steer } : input;
    this.isBraking = driven.brake > 0.1;
    return driven;
  }
}
