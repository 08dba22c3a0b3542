import { describe, expect, it } from 'vitest';
import { judgeTrace } from './trace-judge.ts';

type Place = [x: number, y: number, z: number, headingDeg: number];

const traceOf = (frames: number, ...cars: ((timeS: number) => Place | undefined)[]) =>
  Array.from({ length: frames }, (_, frame) =>
    cars.flatMap((car, id) => (car(frame / 2) ? `${frame / 2},${id},a,${car(frame / 2)},0\n` : [])).join(''),
  );

describe('the judge of traces', () => {
  const overlaps = (other: Place) =>
    judgeTrace(
      traceOf(
        1,
        () => [0, 0, 0, 90],
        () => other,
      ),
    ).overlaps.length;

  it('finds bodies that overlap by a centimetre, and passes those a centimetre apart or on a bridge', () => {
    expect([overlaps([4.39, 0, 0, 90]), overlaps([0, 0, 1.79, 270]), overlaps([-3.09, 0, 0, 0])]).toEqual([1, 1, 1]);
    expect([overlaps([4.41, 0, 0, 90]), overlaps([0, 0, 1.81, 270]), overlaps([0, 5, 0, 0])]).toEqual([0, 0, 0]);
  });

  it('finds a leap ahead, a step aside, a dead stop and a car that vanishes', () => {
    const jumps = (car: (timeS: number) => Place | undefined) =>
      judgeTrace(
        traceOf(8, car, (t) => [10 * t, 0, 50, 90]),
        { openEnds: [[500, 0, 0]] },
      ).jumps.length;
    expect(jumps((t) => [10 * t, 0, 0, 90])).toBe(0);
    expect(jumps((t) => [10 * t + (t > 2 ? 3 : 0), 0, 0, 90])).toBeGreaterThan(0);
    expect(jumps((t) => [10 * t, 0, t > 2 ? 1 : 0, 90])).toBe(1);
    expect(jumps((t) => [10 * Math.min(t, 2), 0, 0, 90])).toBe(1);
    expect(jumps((t) => (t < 2 ? [10 * t, 0, 0, 90] : undefined))).toBe(1);
  });

  it('counts creeping as standing', () => {
    expect(judgeTrace(traceOf(401, (t) => [t / 250, 0, 0, 90])).longestStandS).toBe(200);
  });
});
