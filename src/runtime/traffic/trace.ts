import Papa from 'papaparse';
import { DEG, positiveAngle, toDecimals } from '../../core/geometry/vector.ts';
import { PERSON } from './people/person.ts';
import { POSE } from './poses.ts';
import type { Traffic } from './traffic.ts';

export const TRACE_HEADER = 'timeS,car,lane,x,y,z,headingDeg,speedMps\n';
export const PEOPLE_TRACE_HEADER = 'timeS,person,walk,x,y,z,headingDeg,speedMps\n';
export const TRACE_EVERY_S = 0.5;

const LAYOUTS = { cars: { ...POSE, path: POSE.lane }, people: { ...PERSON, path: PERSON.walk } };

/** Runs traffic for a time, and yields its trace as CSV: the header, and then the rows of each half second. */
export function* traceOf(
  traffic: Traffic,
  seconds: number,
  advance = (stepS: number) => traffic.advance(stepS),
  of: keyof typeof LAYOUTS = 'cars',
): Generator<string> {
  const { lanes, walks = [] } = traffic.graph;
  const cells = (of === 'cars' ? lanes : walks).map(({ id }) => Papa.unparse([[id]], { escapeFormulae: true }));
  yield (of === 'cars' ? TRACE_HEADER : PEOPLE_TRACE_HEADER) + traceRows(traffic, of, cells);
  for (let frame = 0; frame < Math.round(seconds / TRACE_EVERY_S); frame++) {
    advance(TRACE_EVERY_S);
    yield traceRows(traffic, of, cells);
  }
}

function traceRows(traffic: Traffic, of: keyof typeof LAYOUTS, pathCells: string[]): string {
  const [poses, layout] = [of === 'cars' ? traffic.poses() : traffic.peoplePoses(), LAYOUTS[of]];
  const timeS = toDecimals(traffic.timeS, 1);
  let rows = '';
  for (let at = 0; at < poses.length; at += layout.stride) {
    const place = `${toDecimals(poses[at + layout.x], 3)},${toDecimals(poses[at + layout.y], 3)},${toDecimals(poses[at + layout.z], 3)}`;
    const headingDeg = toDecimals(positiveAngle(poses[at + layout.headingRad]) / DEG, 2) % 360;
    rows += `${timeS},${poses[at + layout.id]},${pathCells[poses[at + layout.path]]},${place},${headingDeg},${toDecimals(poses[at + layout.speedMps], 2)}\n`;
  }
  return rows;
}
