import type { Obstacle } from '../../runtime/traffic/public.ts';

/** The car that the user is driving, if any. Traffic brakes for it. */
export let player: Obstacle | undefined;

export function showPlayer(car: Obstacle | undefined): void {
  player = car;
}
