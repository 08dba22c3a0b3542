import { countsOf, type Outcome } from '../export/gltf/json-files.ts';
import type { Diagnostic } from '../world/built/diagnostic.ts';
import { printable } from './io/messages.ts';

const SHOWN_IN_BRIEF = 5;

/** `toLocaleString` would load locale data, which takes longer than building a road. */
const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

export function describeDiagnostic({ severity, code, message, at, ids }: Diagnostic): string {
  const [x, y, z] = at.map((value) => Math.round(value * 10) / 10);
  const unnamed = ids.filter((id) => !message.includes(id));
  const also = unnamed.length > 0 ? ` (${unnamed.join(', ')})` : '';
  return printable(`${severity} ${code} at x ${x}, y ${y}, z ${z}${also}: ${message}`);
}

/** The first few diagnostics, and where the rest are. */
export function briefList(diagnostics: readonly Diagnostic[], whereElse: string): string[] {
  const rest = diagnostics.length - SHOWN_IN_BRIEF;
  const lines = diagnostics.slice(0, SHOWN_IN_BRIEF).map(describeDiagnostic);
  return rest > 0 ? [...lines, `… and ${grouped(rest)} more ${whereElse}.`] : lines;
}

/** The check drives lanes, and says no more than it has seen. */
function verdictWithoutErrors({ world, tally: { lanes } }: Outcome): string {
  if (Object.keys(world.ribbons ?? {}).length === 0) {
    return lanes > 0 ? 'It can be driven everywhere.' : 'There is nothing to drive on.';
  }
  return `${lanes > 0 ? 'Every lane can be driven. ' : ''}Ribbons have no lanes, and are not test-driven.`;
}

/** What the world holds, and whether it can be driven. */
export function summaryOf(built: Outcome): string {
  const { roads, junctions, laneLengthM, triangles, errors, warnings } = countsOf(built);
  const holds = [
    counted(roads, 'road'),
    counted(junctions, 'junction'),
    `${(laneLengthM / 1000).toFixed(1)} km of lanes`,
    counted(triangles, 'triangle'),
  ];
  const verdict = errors === 0 ? verdictWithoutErrors(built) : 'Some places cannot be driven.';
  return `${holds.join(', ')}.\n${counted(errors, 'error')}, ${counted(warnings, 'warning')}. ${verdict}`;
}
