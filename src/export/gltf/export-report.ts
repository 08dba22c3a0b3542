import { length2 } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { jsonLines } from './json-lines.ts';

const REPORT_VERSION = 1;

const sum = <T>(items: readonly T[], of: (item: T) => number) => items.reduce((total, item) => total + of(item), 0);

export const planLengthM = ({ points }: Lane) =>
  points.reduce((total, [x, , z], i) => total + (i > 0 ? length2(x - points[i - 1][0], z - points[i - 1][2]) : 0), 0);

export function countsOf({ world, lanes, junctions, parts, props, diagnostics }: BuiltWorld) {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  return {
    nodes: Object.keys(world.nodes).length,
    roads: Object.keys(world.roads).length,
    junctions: junctions.filter(({ kind }) => kind === 'junction').length,
    lanes: lanes.length,
    laneLengthM: Math.round(sum(lanes, planLengthM)),
    props: sum(props, ({ instances }) => instances.length),
    triangles: sum(parts, ({ indices }) => indices.length / 3),
    errors,
    warnings: diagnostics.length - errors,
  };
}

/** Errors first, and otherwise in the order found. */
export const sortedDiagnostics = ({ diagnostics }: BuiltWorld) =>
  diagnostics.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));

/** `more` is further keys, which stand before the diagnostics. */
export function reportText(built: BuiltWorld, more: object = {}): string {
  const { name, credit, geo } = built.world;
  const timings = Object.entries(built.timingsMs).map(([stage, ms]) => [stage, Math.round(ms)]);
  const timingsMs = timings.length > 0 ? Object.fromEntries(timings) : undefined;
  const head = { version: REPORT_VERSION, generator: GENERATOR, name, credit, geo, counts: countsOf(built), timingsMs };
  return [...jsonLines({ ...head, ...more }, { diagnostics: sortedDiagnostics(built) })].join('');
}

/** The text of `report.json`: counts, timings and diagnostics. */
export const exportReport = (built: BuiltWorld): string => reportText(built);
