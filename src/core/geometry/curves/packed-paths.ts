// Many short paths as one run of numbers. That takes a fraction of their memory, and is copied to a thread in one piece.

import { Path, type Piece } from './path.ts';

export function packPaths(paths: readonly Path[]): Float64Array {
  const numbers: number[] = [];
  for (const { pieces, startsM, lengthM, start, end } of paths) {
    numbers.push(pieces.length, lengthM, start.x, start.z, start.headingRad, end.x, end.z, end.headingRad);
    for (const [i, own] of pieces.entries())
      numbers.push(own.x, own.z, own.headingRad, own.lengthM, own.curvature, own.sharpness, startsM[i]);
  }
  return new Float64Array(numbers);
}

/** Restores them exactly. */
export function unpackPaths(numbers: Float64Array): Path[] {
  const paths: Path[] = [];
  let at = 0;
  const next = () => numbers[at++];
  while (at < numbers.length) {
    const count = next();
    const lengthM = next();
    const start = { x: next(), z: next(), headingRad: next() };
    const end = { x: next(), z: next(), headingRad: next() };
    const [pieces, startsM]: [Piece[], number[]] = [[], []];
    for (let i = 0; i < count; i++) {
      pieces.push({ x: next(), z: next(), headingRad: next(), lengthM: next(), curvature: next(), sharpness: next() });
      startsM.push(next());
    }
    paths.push(Path.from({ pieces, startsM, lengthM, start, end }));
  }
  return paths;
}
