import { type BoxOptions, BoxSurface, CompositeSurface, STEP_S } from '../../src/query.ts';

export const plain = (material?: string) =>
  new BoxSurface({ x: 0, y: -1, z: 0, widthM: 1e4, heightM: 2, lengthM: 1e4, material });

/** The plain, with a block on it that begins 10 m to the north. */
export function plainWithBlock(heightM: number, rest: Partial<BoxOptions> = {}) {
  const { lengthM = 200 } = rest;
  const block = new BoxSurface({ x: 0, y: heightM / 2, z: -10 - lengthM / 2, widthM: 500, heightM, lengthM, ...rest });
  return new CompositeSurface([plain(), block]);
}

/** Steps a vehicle or a walker for a time, and returns the highest value that `watch` gave. */
export function run<Input>(
  mover: { step(input: Input): void },
  seconds: number,
  input: Input | ((timeS: number) => Input),
  watch = () => 0,
): number {
  let highest = Number.NEGATIVE_INFINITY;
  for (let step = 0; step < Math.round(seconds / STEP_S); step++) {
    mover.step(input instanceof Function ? input(step * STEP_S) : input);
    highest = Math.max(highest, watch());
  }
  return highest;
}
