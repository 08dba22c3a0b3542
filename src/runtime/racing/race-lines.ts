import type { VehicleSpec } from '../vehicle/spec.ts';
import type { RacingLine } from './racing-line.ts';
import { centreLine, lineBetween, roomOf } from './racing-line.ts';
import type { Track } from './track.ts';

/** The lines that all drivers share. */
export interface RaceLines {
  track: Track;
  car: VehicleSpec;
  /** For the left half, the whole track and the right half. */
  lines: RacingLine[];
  roomM: number[];
  /** The speeds along the middle of the track. */
  middleMps: number[];
  /** At each point, 1 if the track is too narrow for two cars soon after it. */
  narrows: number[];
}

/** Between the sides of two cars, as a share of their width. */
export const CLEAR_SHARE = 0.75;
/** Two cars fall into line this far before a place that is too narrow for both, in car lengths. */
const NARROW_WARNING_CARS = 25;

export function raceLinesOf(track: Track, car: VehicleSpec): RaceLines {
  const roomM = roomOf(track.circuit, car);
  const innerM = roomM.map((ownM) => Math.min(ownM, (car.widthM * (1 + CLEAR_SHARE)) / 2));
  const leftOf = (valuesM: number[]) => valuesM.map((ownM) => -ownM);
  const borders = [
    [leftOf(roomM), leftOf(innerM)],
    [leftOf(roomM), roomM],
    [innerM, roomM],
  ];
  const warning = Math.ceil(track.stationOf(NARROW_WARNING_CARS * car.lengthM));
  const narrows = roomM.map(() => 0);
  for (const [i, ownM] of roomM.entries()) {
    if (ownM >= (car.widthM * (1 + CLEAR_SHARE / 2)) / 2) continue;
    for (let before = -2; before <= warning; before++) narrows[track.indexOf(i - before)] = 1;
  }
  return {
    middleMps: centreLine(track.circuit, car).speedsMps,
    track,
    car,
    lines: borders.map(([lowsM, highsM]) => lineBetween(track, lowsM, highsM, car)),
    roomM,
    narrows,
  };
}
