import { approachGate } from './control/gate.ts';
import { considerLaneChange } from './driving/change-lane.ts';
import { chooseSpeed } from './driving/follow.ts';
import { moveCars, noteArrival, takeOff } from './driving/move.ts';
import { NONE } from './network/lists.ts';
import type { Population } from './population.ts';
import type { Simulation } from './state/simulation.ts';
import { sampleDelay } from './statistics.ts';

/** What need not happen at every step happens this often, to a share of the cars each step. */
const REVIEW_S = 1;
const SIGNAL_TICK_S = 0.5;
/** The first car of a queue plans its passage, and gives notice of it, from this far before the gate. */
const PLAN_M = 15;
const PLAN_S = 9;

export function step(sim: Simulation, population: Population): void {
  const { totals, stepS } = sim;
  sim.obstacles.update(sim.roads, totals);
  if (totals.steps % Math.ceil(SIGNAL_TICK_S / stepS) === 0) sim.signals.update(totals.timeS);
  population.refill();
  reviewCars(sim, population);
  approachGates(sim);
  chooseSpeeds(sim);
  moveCars(sim);
  totals.timeS = ++totals.steps * stepS;
}

function reviewCars(sim: Simulation, population: Population): void {
  const { cars } = sim;
  const every = Math.round(REVIEW_S / sim.stepS);
  for (let car = sim.totals.steps % every; car < sim.capacity; car += every) {
    if (cars.link[car] === NONE) continue;
    sampleDelay(sim, car, every);
    noteArrival(sim, car);
    population.review(car);
    if (cars.retiring[car] && sim.isInBay(car)) takeOff(sim, car);
    else considerLaneChange(sim, car);
  }
}

function approachGates(sim: Simulation): void {
  const { cars, capacity } = sim;
  const { timeS } = sim.totals;
  const { ahead } = sim.queues;
  for (let car = 0; car < capacity; car++) {
    if (cars.nextThoughtS[car] > timeS || ahead[car] !== NONE || cars.bay[car] === NONE) continue;
    if (cars.gateOdoM[car] - cars.odoM[car] < PLAN_M + PLAN_S * cars.speedMps[car]) approachGate(sim, car);
  }
}

function chooseSpeeds(sim: Simulation): void {
  const { link } = sim.cars;
  for (let car = 0; car < sim.capacity; car++) if (link[car] !== NONE) chooseSpeed(sim, car);
}
