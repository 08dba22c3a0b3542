import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { groupBy } from '../../src/core/collections/group-by.ts';
import { DEG } from '../../src/core/geometry/vector.ts';
import type { LaneGraph } from '../../src/index.ts';
import { PERSON, VEHICLE_SIZES } from '../../src/query.ts';
import type { GodotProject } from '../support/godot.ts';
import { faultsOf } from '../traffic/judged-run.ts';
import { roomBetween } from '../traffic/people-support.ts';
import { judgeTrace } from '../traffic/trace-judge.ts';

interface Run {
  sizes: Record<string, string>;
  laneChanges: number;
}

const rowsOf = (text: string) => Papa.parse<string[]>(text, { delimiter: ',', skipEmptyLines: true }).data;

/** Runs the traffic of a build in Godot, and has the judge of our own traffic read its trace. */
export function judgeInGodot(project: GodotProject, folder: string, seconds: number, traffic: object = {}) {
  const { sizes, laneChanges } = project.probe<Run>('trace', { folder, seconds, traffic });
  const read = (name: string) => readFileSync(join(project.folder, folder, name), 'utf8');
  const { lanes }: LaneGraph = JSON.parse(read('lanes.json'));
  const sizeOf = (car: string) => VEHICLE_SIZES.find(({ name }) => name === sizes[car]) ?? VEHICLE_SIZES[0];
  const openEnds = lanes.filter(({ next }) => next.length === 0).map(({ points }) => points[points.length - 1]);
  const cars = read('cars.trace');
  const verdict = judgeTrace([cars], { sizeOf, openEnds });
  const people = rowsOf(read('people.trace'));
  const poseOf = ([, , , x, y, z]: string[]) => [x, y, z, ...Array(PERSON.stride - 3).fill(0)].map(Number);
  const crowds = new Map(
    Array.from(
      groupBy(people, ([timeS]) => timeS),
      ([timeS, rows]) => [timeS, Float64Array.from(rows.flatMap(poseOf))],
    ),
  );
  const touches = rowsOf(people.length > 0 ? cars : '').filter(([timeS, car, , ...numbers]) => {
    const [x, y, z, headingDeg] = numbers.map(Number);
    const { lengthM, widthM } = sizeOf(car);
    return (
      roomBetween(crowds.get(timeS) ?? new Float64Array(), {
        x,
        y,
        z,
        headingRad: headingDeg * DEG,
        lengthM,
        widthM,
      }) <= 0
    );
  });
  const faults = [...faultsOf(verdict), ...touches.slice(0, 3).map((row) => `touches somebody: ${row}`)];
  return { ...verdict, faults, laneChanges, walked: new Set(people.map(([, , walk]) => walk)) };
}
