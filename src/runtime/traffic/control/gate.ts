import { isHeldShortOfGate, passThroughGate, startPass } from '../driving/pass.ts';
import { NONE } from '../network/lists.ts';
import { ALL_WAY_STOP, NO_STOP } from '../network/roles.ts';
import { HELD_BY_SIGNAL, HELD_FOR_GAP, HELD_FOR_ROOM, NOT_HELD } from '../state/cars.ts';
import { AUTOMATIC, FORCED_SHUT } from '../state/roads.ts';
import { AMBER, GREEN } from '../state/signals.ts';
import { PATH_HISTORY, type Simulation, THOUGHT_S } from '../state/simulation.ts';
import { COMFORT_MPS2 } from '../vehicles.ts';
import { planDetour, plannedBay, planPassage } from './choose-passage.ts';
import { carToYieldTo, giveNotice } from './gaps.ts';
import { grant } from './grants.ts';
import { askForPromise, fillsItsBay, hasRoom, hasRoomInQueue, urgencyOf } from './room.ts';

/** The search for a deadlock follows at most this many cars. A longer ring ends when a driver tries another way. */
const LONGEST_CYCLE = 64;

/** Detects a deadlock: whether the cars that this one waits for, for a gap or for room, in the end wait for it. */
function waitsForItself(sim: Simulation, car: number): boolean {
  const { held, heldBy, standingS } = sim.cars;
  let other = heldBy[car];
  for (let hops = 0; hops < LONGEST_CYCLE && other >= 0; hops++) {
    if (other === car) return true;
    if ((held[other] !== HELD_FOR_GAP && held[other] !== HELD_FOR_ROOM) || standingS[other] === 0) return false;
    other = heldBy[other];
  }
  return false;
}

/** A car asks for its grant this long, and this far, before it would have to brake for the gate. */
const ASK_EARLY_S = 0.5;
const ASK_EARLY_M = 4;
/** A car calls for green, or keeps it, from this far away. */
const CALL_S = 5;
const CALL_M = 15;
const AT_LINE_M = 1;
const FULL_STOP_S = 0.7;
/** How long a car stands before it tries another way: with no destination, with one, and before a shut path. */
const ROAMING_DETOUR_S = 3;
const ROUTED_DETOUR_S = 40;
const SHUT_DETOUR_S = 90;
const DETOUR_EVERY_S = 2;
/** How long a car stands before the next room in its exit is reserved for it: on green, and even on red. */
const PROMISE_AFTER_S = 15;
const PROMISE_ON_RED_AFTER_S = 50;

/** What stands at the entrance of a planned passage. */
const rules = { phase: NONE, stop: NO_STOP, shut: false, blocked: false };

/** Lets the first car of a queue plan its passage and, if the junction's control allows, take it. */
export function approachGate(sim: Simulation, car: number): void {
  const { cars, signals } = sim;
  const { timeS } = sim.totals;
  const wasHeld = cars.held[car];
  cars.held[car] = NOT_HELD;
  if (cars.retiring[car] || sim.isChanging(car) || sim.manoeuvres.kindOf(cars.id[car]) === 'park') return;
  if (cars.pathGranted[car] - cars.pathAt[car] + sim.longestPassage + PATH_HISTORY >= sim.pathSize) return;
  if (cars.pathPlanned[car] === NONE && !planPassage(sim, car)) return;

  const bay = plannedBay(sim, car);
  readRules(sim, car, bay);
  const { phase, stop } = rules;
  const speedMps = cars.speedMps[car];
  const gateM = cars.gateOdoM[car] - cars.odoM[car];
  const standingS = cars.standingS[car];
  const urgencyS = urgencyOf(sim, car);
  const aspect = phase === NONE ? GREEN : signals.aspect[phase];
  // A car that spent the green waiting for a gap turns as the oncoming traffic stops.
  const lastChance = aspect === AMBER && wasHeld === HELD_FOR_GAP && gateM < AT_LINE_M;
  const red = rules.shut || (aspect !== GREEN && !lastChance);
  if (bay !== NONE && !rules.shut && urgencyS > (red ? PROMISE_ON_RED_AFTER_S : PROMISE_AFTER_S))
    askForPromise(sim, car, bay);
  // Room is tested after the promise. Otherwise two cars that have waited equally long would keep taking it from each
  // other.
  const isOpen = !rules.blocked && (bay === NONE || hasRoom(sim, car, bay));
  const mayPass = sim.obstacles.any && !red && (bay === NONE || hasRoomInQueue(sim, car, bay));
  const pass = mayPass ? passThroughGate(sim, car, !isOpen) : undefined;
  const room = isOpen || pass !== undefined;
  const isCalling = gateM < CALL_M + CALL_S * speedMps || isHeldShortOfGate(sim, car);
  if (phase !== NONE && isCalling && (room || aspect !== GREEN)) signals.calledS[phase] = timeS;
  if (red) {
    cars.held[car] = HELD_BY_SIGNAL;
    if (rules.shut && standingS > SHUT_DETOUR_S) tryDetour(sim, car);
    return;
  }
  if (!room) {
    waitForRoom(sim, car, bay);
    return;
  }
  if (stop !== NO_STOP && ((gateM > AT_LINE_M && !pass) || standingS < FULL_STOP_S)) return;

  const askM = ASK_EARLY_M + speedMps * (ASK_EARLY_S + THOUGHT_S + speedMps / (2 * COMFORT_MPS2));
  const mayInsist = lastChance || (standingS > 0 && urgencyS > cars.patienceS[car]);
  // A short bay would let one car through at a time if each kept its room until it got there.
  const asks = gateM <= askM || pass !== undefined || (phase === NONE && fillsItsBay(sim, car));
  if (asks && (mayInsist || hasGap(sim, car, stop === ALL_WAY_STOP)) && grant(sim, car)) {
    if (pass) startPass(sim, car, pass);
  } else if (!isHeldShortOfGate(sim, car) || gateM <= askM) giveNotice(sim, car);
}

/** Keeps a signal from turning red before a car that it has let through is over the line. */
export function holdAmber(sim: Simulation, car: number): void {
  const { cars } = sim;
  const { hasBay } = sim.net.links;
  for (let mark = cars.pathAt[car] + 1; mark <= cars.pathGranted[car]; mark++) {
    const link = sim.linkAtMark(car, mark);
    const phase = sim.signals.phaseOf(link);
    if (phase !== NONE) sim.signals.passedS[phase] = sim.totals.timeS + 2 * THOUGHT_S;
    if (phase !== NONE || hasBay[link]) return;
  }
}

/** Reads the rules of a passage. Only its first signal counts, since past that there is nowhere to wait. */
function readRules(sim: Simulation, car: number, bay: number): void {
  const { cars, roads } = sim;
  rules.phase = NONE;
  rules.stop = NO_STOP;
  rules.shut = false;
  rules.blocked = false;
  for (let mark = cars.pathGranted[car] + 1; mark <= cars.pathPlanned[car]; mark++) {
    const link = sim.linkAtMark(car, mark);
    rules.shut ||= roads.forced[link] === FORCED_SHUT;
    rules.blocked ||= link !== bay && sim.obstacles.blocks(link);
    if (roads.forced[link] !== AUTOMATIC || rules.phase !== NONE) continue;
    rules.phase = sim.signals.phaseOf(link);
    if (rules.stop === NO_STOP) rules.stop = sim.net.roles.stop[link];
  }
}

function hasGap(sim: Simulation, car: number, inTurn: boolean): boolean {
  const { cars } = sim;
  const other = carToYieldTo(sim, car, inTurn);
  if (other === NONE) return true;
  cars.held[car] = HELD_FOR_GAP;
  cars.heldBy[car] = other;
  if (cars.standingS[car] === 0 || !waitsForItself(sim, car)) return false;
  sim.totals.cyclesResolved++;
  return true;
}

function waitForRoom(sim: Simulation, car: number, bay: number): void {
  const { cars } = sim;
  cars.held[car] = HELD_FOR_ROOM;
  cars.heldBy[car] = bay === NONE ? NONE : sim.carOf(sim.queues.front[bay]);
  if (cars.standingS[car] === 0) return;
  const inCycle = waitsForItself(sim, car);
  const afterS = cars.destination[car] === NONE ? ROAMING_DETOUR_S : ROUTED_DETOUR_S;
  if ((inCycle || cars.standingS[car] > afterS) && tryDetour(sim, car) && inCycle) sim.totals.cyclesResolved++;
}

function tryDetour(sim: Simulation, car: number): boolean {
  if (sim.totals.timeS < sim.cars.nextReplanS[car]) return false;
  sim.cars.nextReplanS[car] = sim.totals.timeS + DETOUR_EVERY_S;
  return planDetour(sim, car);
}
