import { HELD_FOR_GAP, HELD_FOR_ROOM } from '../state/cars.ts';
import type { Simulation } from '../state/simulation.ts';

/** A longer ring of waiting is left to the drivers' patience. */
const LONGEST_CYCLE = 64;

/** Whether the cars that this one waits for, for a gap or for room, wait in the end for it. */
export function waitsForItself(sim: Simulation, car: number): boolean {
  const { held, heldBy, standingS } = sim.cars;
  let other = heldBy[car];
  for (let hops = 0; hops < LONGEST_CYCLE && other >= 0; hops++) {
    if (other === car) return true;
    if ((held[other] !== HELD_FOR_GAP && held[other] !== HELD_FOR_ROOM) || standingS[other] === 0) return false;
    other = heldBy[other];
  }
  return false;
}
