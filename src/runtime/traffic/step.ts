import { approachGate, holdAmber } from './control/gate.ts';
import { renewOutlooks } from './control/outlook.ts';
import { fillsItsBay } from './control/room.ts';
import { considerLaneChange } from './driving/change-lane.ts';
import { chooseSpeed, Driver } from './driving/follow.ts';
import { lookAhead } from './driving/look-ahead.ts';
import { driveManoeuvres } from './driving/manoeuvre.ts';
import { moveCars, noteArrival, takeOff } from './driving/move.ts';
import { considerParking, moveParked } from './driving/park.ts';
import { considerPass, isHeldShortOfGate } from './driving/pass.ts';
import { watchForThreats } from './driving/swerve.ts';
import { NONE } from './network/lists.ts';
import type { Population } from './population.ts';
import type { Simulation } from './state/simulation.ts';
import { sampleDelay } from './statistics.ts';

/** Every car follows at every step. It makes its decisions once in a round of `THOUGHT_S`, and some every other round. */
const ROUNDS_PER_REVIEW = 2;
const ROUNDS_PER_REGROUP = 40;
/** The first car of a queue plans its passage, and gives notice of it, from this far before the gate. */
const PLAN_M = 15;
const PLAN_S = 9;

const driver = new Driver();

export function step(sim: Simulation, population: Population): void {
  const { totals, stepsPerRound, capacity } = sim;
  const turn = totals.steps % stepsPerRound;
  const round = (totals.steps - turn) / stepsPerRound;
  if (turn === 0 && round % ROUNDS_PER_REGROUP === 0) sim.regrouper.regroup();
  if (turn === 0) sim.signals.update(totals.timeS);
  sim.obstacles.update(sim.roads, sim.manoeuvres, totals.timeS);
  if (sim.manoeuvres.parked.size > 0) moveParked(sim, population);
  renewOutlooks(sim);
  population.refill();
  const share = Math.ceil(capacity / stepsPerRound);
  decide(sim, population, turn * share, Math.min(capacity, (turn + 1) * share), round % ROUNDS_PER_REVIEW === 0);
  chooseSpeeds(sim);
  driveManoeuvres(sim);
  moveCars(sim);
  totals.timeS = ++totals.steps * sim.stepS;
}

function decide(sim: Simulation, population: Population, first: number, end: number, reviews: boolean): void {
  const { cars } = sim;
  for (let car = first; car < end; car++) {
    if (cars.link[car] !== NONE && reviews) review(sim, population, car);
    if (cars.link[car] === NONE) continue;
    const nearGate = cars.gateOdoM[car] - cars.odoM[car] < PLAN_M + PLAN_S * cars.speedMps[car];
    const isFirst = sim.queues.ahead[car] === NONE && cars.bay[car] !== NONE;
    if (isFirst && (nearGate || fillsItsBay(sim, car) || isHeldShortOfGate(sim, car))) approachGate(sim, car);
    if (sim.obstacles.any) {
      considerPass(sim, car);
      watchForThreats(sim, car);
    }
    holdAmber(sim, car);
    lookAhead(sim, car);
  }
}

function review(sim: Simulation, population: Population, car: number): void {
  sampleDelay(sim, car, ROUNDS_PER_REVIEW * sim.stepsPerRound);
  noteArrival(sim, car);
  population.review(car);
  if (sim.cars.retiring[car] && sim.isInBay(car)) takeOff(sim, car);
  else if (!sim.manoeuvres.has(sim.cars.id[car])) considerLaneChange(sim, car);
  if (sim.curbBays && sim.cars.link[car] !== NONE) considerParking(sim, car);
}

function chooseSpeeds(sim: Simulation): void {
  const { link } = sim.cars;
  for (let car = 0; car < sim.capacity; car++) if (link[car] !== NONE) chooseSpeed(sim, driver, car);
}
