import Papa from 'papaparse';
import { DEG, positiveAngle, toDecimals } from '../../core/geometry/vector.ts';
import { POSE } from './poses.ts';
import type { Traffic } from './traffic.ts';

export const TRACE_HEADER = 'timeS,car,lane,x,y,z,headingDeg,speedMps\n';
export const TRACE_EVERY_S = 0.5;

/** Runs traffic for a time, and yields its trace as CSV: the header, and then the rows of each half second. */
export function* traceOf(
  traffic: Traffic,
  seconds: number,
  advance = (stepS: number) => traffic.advance(stepS),
): Generator<string> {
  const laneCells = traffic.graph.lanes.map(({ id }) => Papa.unparse([[id]], { escapeFormulae: true }));
  yield TRACE_HEADER + traceRows(traffic, laneCells);
  for (let frame = 0; frame < Math.round(seconds / TRACE_EVERY_S); frame++) {
    advance(TRACE_EVERY_S);
    yield traceRows(traffic, laneCells);
  }
}

function traceRows(traffic: Traffic, laneCells: string[]): string {
  const poses = traffic.poses();
  const timeS = toDecimals(traffic.timeS, 1);
  let rows = '';
  for (let at = 0; at < poses.length; at += POSE.stride) {
    const place = `${toDecimals(poses[at + POSE.x], 3)},${toDecimals(poses[at + POSE.y], 3)},${toDecimals(poses[at + POSE.z], 3)}`;
    const headingDeg = toDecimals(positiveAngle(poses[at + POSE.headingRad]) / DEG, 2) % 360;
    rows += `${timeS},${poses[at + POSE.id]},${laneCells[poses[at + POSE.lane]]},${place},${headingDeg},${toDecimals(poses[at + POSE.speedMps], 2)}\n`;
  }
  return rows;
}
