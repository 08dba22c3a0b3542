import { expect, it } from 'vitest';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { LanePaths } from '../../src/roads/conflicts/lane-paths.ts';
import { BOX, plainBox, sweptBoxes } from '../../src/roads/conflicts/swept-boxes.ts';

function wanderingLane(random: Random): LanePaths {
  const points: Vec3[] = [[0, 0, 0]];
  for (let i = 0, headingRad = 7 * random.next(); i < 12; i++, headingRad += 0.2 * (random.next() - 0.5)) {
    const [[x, y, z], stepM] = [points[i], 0.5 + 4 * random.next()];
    points.push([x + stepM * Math.sin(headingRad), y + 0.2 * stepM, z - stepM * Math.cos(headingRad)]);
  }
  return new LanePaths([{ points }], Int32Array.of(0, 1));
}

/** How far a box reaches out of another, in plan or in height. */
function juttingM(inner: Float64Array, outer: Float64Array): number {
  const reachM = (axisX: number, axisZ: number) =>
    Math.abs((inner[BOX.x] - outer[BOX.x]) * axisX + (inner[BOX.z] - outer[BOX.z]) * axisZ) +
    inner[BOX.halfLengthM] * Math.abs(inner[BOX.aheadX] * axisX + inner[BOX.aheadZ] * axisZ) +
    inner[BOX.halfWidthM] * Math.abs(inner[BOX.aheadX] * axisZ - inner[BOX.aheadZ] * axisX);
  return Math.max(
    reachM(outer[BOX.aheadX], outer[BOX.aheadZ]) - outer[BOX.halfLengthM],
    reachM(-outer[BOX.aheadZ], outer[BOX.aheadX]) - outer[BOX.halfWidthM],
    outer[BOX.lowY] - inner[BOX.lowY],
    inner[BOX.highY] - outer[BOX.highY],
  );
}

it.each([
  { lengthM: 0, widthM: 1.6 },
  { lengthM: 12, widthM: 2.5 },
])('holds all that %o sweeps on a nearly straight length in one plain box', (body) => {
  const random = new Random(1);
  const [outer, cells] = [new Float64Array(BOX.size), new Float64Array(12 * BOX.size)];
  const juttingsM: number[] = [];
  for (let trial = 0; trial < 300; trial++) {
    const paths = wanderingLane(random);
    const stretches = { fromM: (paths.lengthM[0] - 6) * random.next(), stepM: 0.5, count: 12 };
    if (!plainBox(paths, 0, stretches, body, outer, 0)) continue;
    sweptBoxes(paths, 0, stretches, body, cells, 0);
    for (let at = 0; at < cells.length; at += BOX.size) juttingsM.push(juttingM(cells.subarray(at), outer));
  }
  expect(juttingsM.length).toBeGreaterThan(1200);
  expect(Math.max(...juttingsM)).toBeLessThanOrEqual(0);
});
