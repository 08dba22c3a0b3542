export { type CircuitOptions, type CircuitSource, circuitOf, circuitOfLanes } from './circuit.ts';
export { type LapTime, LapTimer, type LapTimerOptions } from './lap-timer.ts';
export { Race, type RaceOptions, type Racer } from './race.ts';
export { centreLine, type RacingLine, type RacingLineOptions, racingLine } from './racing-line.ts';
export type { Circuit } from './track.ts';
