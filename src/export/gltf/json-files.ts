import { positiveAngle, type Vec3 } from '../../core/geometry/vector.ts';
import { lampsOf, signalHeadsOf } from '../../scenery/props/lights.ts';
import type { PropBatch } from '../../world/built/mesh.ts';
import type { Places } from '../../world/markers/addresses.ts';
import { placesOf } from '../../world/markers/addresses.ts';
/**
 * The JSON files of a build folder: `lanes.json`, `markers.json`, `places.json` and `report.json`, each made from a built world.
 */

import { DEG, length2 } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Lane, LaneGraph } from '../../world/built/lanes.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type PlacedMarker, placeMarkers } from '../../world/markers/place-markers.ts';
import { signalsOf, stopLinesOf } from './signals.ts';

/** Numbers are rounded to this many steps a unit, which for lengths is a tenth of a millimetre. */
const STEPS_PER_UNIT = 10_000;

export function rounded(value: unknown): unknown {
  if (typeof value === 'number') return Math.round(value * STEPS_PER_UNIT) / STEPS_PER_UNIT;
  if (Array.isArray(value)) return value.map(rounded);
  if (typeof value !== 'object' || value === null) return value;
  const copy: Record<string, unknown> = { ...value };
  // Curvatures are small numbers, and come rounded to finer steps of their own.
  for (const key in copy) if (key !== 'curvatures') copy[key] = rounded(copy[key]);
  return copy;
}

/** Entries of a list as `jsonLines` writes them, with their numbers rounded. */
export const entryLines = (entries: readonly object[]) =>
  entries.map((entry) => JSON.stringify(rounded(entry))).join(',\n    ');

/**
 * The text of a JSON object, in pieces: `head` as it is, then each list with an entry to a line. A string in a list
 * stands for the entries that `entryLines` made it from.
 */
export function* jsonLines(head: object, lists: Record<string, Iterable<object | string>>): Generator<string> {
  const entries = Object.entries(head).filter(([, value]) => value !== undefined);
  yield `{\n${entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(',\n')}`;
  for (const [key, list] of Object.entries(lists)) {
    yield `,\n  "${key}": [`;
    let comma = '';
    for (const entry of list) {
      yield `${comma}\n    ${typeof entry === 'string' ? entry : entryLines([entry])}`;
      comma = ',';
    }
    yield comma ? '\n  ]' : ']';
  }
  yield '\n}\n';
}

export const LANES_VERSION = 1;

/** A lane graph, and the world that it is of. Only a whole world lists its signal heads, which are among its props. */
export type LanesSource = LaneGraph & { world: Pick<World, 'credit' | 'geo'>; props?: readonly PropBatch[] };

/** From west to east, so that the order does not depend on how a world was built. */
export const byPlace = (a: Vec3, b: Vec3) => a[0] - b[0] || a[2] - b[2] || a[1] - b[1];

/** The lists of `lanes.json`. `approaches` enter its junctions, perhaps from outside. */
export function laneListsOf(source: Omit<LanesSource, 'world'>, approaches: readonly Lane[] = []) {
  const { driveOn, lanes, junctions, walks = [], props = [] } = source;
  const ids = new Set(approaches.length > 0 ? lanes.map(({ id }) => id) : []);
  const entered = { driveOn, junctions, lanes: lanes.concat(approaches.filter(({ id }) => !ids.has(id))) };
  const signalHeads = signalHeadsOf(entered, props)
    .map(({ head }) => head)
    .sort((a, b) => byPlace(a.at, b.at));
  return { lanes, junctions, stopLines: stopLinesOf(entered), signals: signalsOf(entered), signalHeads, walks };
}

export const lanesHead = ({ world: { credit, geo }, driveOn }: Pick<LanesSource, 'world' | 'driveOn'>) => ({
  version: LANES_VERSION,
  generator: GENERATOR,
  credit,
  geo,
  driveOn,
});

/** `lanes.json`, as pieces to be written one after another. */
export const lanesPieces = (source: LanesSource, approaches?: readonly Lane[]): Iterable<string> =>
  jsonLines(lanesHead(source), laneListsOf(source, approaches));

/**
 * The text of `lanes.json`: every path that a car may follow, the junctions that join them, stop lines and signals.
 *
 * @example
 * import { writeFileSync } from 'node:fs';
 * import { exportLanes } from 'roadloom/gltf';
 * writeFileSync('lanes.json', exportLanes(built));
 */
export const exportLanes = (built: BuiltWorld): string => [...lanesPieces(built)].join('');

const MARKERS_FILE = 'markers.json';
const MARKERS_VERSION = 1;

const toMillis = (value: number) => Math.round(value * 1000) / 1000 + 0;

function markersText(placed: readonly PlacedMarker[]): string {
  const markers = placed.map(({ id, kind, x, y, z, headingRad, ...rest }) => ({
    ...{ id, kind, at: [x, y, z].map(toMillis), headingDeg: toMillis(headingRad / DEG) % 360 },
    ...rest,
  }));
  return [...jsonLines({ version: MARKERS_VERSION, generator: GENERATOR }, { markers })].join('');
}

/** The text of `markers.json`: each marker with its place and bearing. */
export const exportMarkers = (built: BuiltWorld): string => markersText(placeMarkers(built));

/** `markers.json` by its name, if there are any markers. */
export const markerFiles = (markers: readonly PlacedMarker[]): [name: string, bytes: Uint8Array][] =>
  markers.length > 0 ? [[MARKERS_FILE, new TextEncoder().encode(markersText(markers))]] : [];

const PLACES_VERSION = 1;

export type LitPlaces = Places & { lamps: Vec3[] };

export const litPlacesOf = (built: BuiltWorld): LitPlaces => ({ ...placesOf(built), lamps: lampsOf(built.props) });

/** `places.json`, as pieces to be written one after another. */
function placesPieces({ buildings, parking, lamps }: LitPlaces, { credit }: Pick<World, 'credit'>): Iterable<string> {
  const inDegrees = <Entry extends { headingRad: number }>({ headingRad, ...entry }: Entry) => ({
    ...entry,
    headingDeg: toMillis(positiveAngle(headingRad) / DEG) % 360,
  });
  const head = { version: PLACES_VERSION, generator: GENERATOR, credit };
  return jsonLines(head, {
    buildings: buildings.map(inDegrees),
    parking: parking.map(inDegrees),
    lamps: lamps.toSorted(byPlace).map((at) => ({ at })),
  });
}

/** The text of `places.json`: each building with its address, its door and its stop, each parking bay and each lamp. */
export const exportPlaces = (built: BuiltWorld): string => [...placesPieces(litPlacesOf(built), built.world)].join('');

/** `places.json` by its name, if there are any buildings, bays or lamps. */
export const placeFiles = (places: LitPlaces, world: World): [name: string, bytes: Uint8Array][] =>
  places.buildings.length + places.parking.length + places.lamps.length > 0
    ? [['places.json', new TextEncoder().encode([...placesPieces(places, world)].join(''))]]
    : [];

const REPORT_VERSION = 1;

const sum = <T>(items: readonly T[], of: (item: T) => number) => items.reduce((total, item) => total + of(item), 0);

export const planLengthM = ({ points }: Lane) =>
  points.reduce((total, [x, , z], i) => total + (i > 0 ? length2(x - points[i - 1][0], z - points[i - 1][2]) : 0), 0);

export const tallyOf = ({
  lanes,
  junctions,
  parts,
  props,
}: Pick<BuiltWorld, 'lanes' | 'junctions' | 'parts' | 'props'>) => ({
  junctions: junctions.filter(({ kind }) => kind === 'junction').length,
  lanes: lanes.length,
  laneLengthM: sum(lanes, planLengthM),
  props: sum(props, ({ instances }) => instances.length),
  triangles: sum(parts, ({ indices }) => indices.length / 3),
});

/** How much a world holds, or a region of one. */
export type Tally = ReturnType<typeof tallyOf>;

export function sumOfTallies(tallies: readonly Tally[]): Tally {
  const total = tallyOf({ lanes: [], junctions: [], parts: [], props: [] });
  for (const key of Object.keys(total) as (keyof Tally)[]) total[key] = sum(tallies, (tally) => tally[key]);
  return total;
}

/** What a report tells of a build. */
export interface Outcome extends Pick<BuiltWorld, 'world' | 'diagnostics' | 'timingsMs'> {
  tally: Tally;
}

export const outcomeOf = (built: BuiltWorld): Outcome => ({ ...built, tally: tallyOf(built) });

export function countsOf({ world, tally, diagnostics }: Outcome) {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  return {
    nodes: Object.keys(world.nodes).length,
    roads: Object.keys(world.roads).length,
    ...tally,
    laneLengthM: Math.round(tally.laneLengthM),
    errors,
    warnings: diagnostics.length - errors,
  };
}

/** Errors first, and otherwise in the order found. */
export const sortedDiagnostics = ({ diagnostics }: Pick<BuiltWorld, 'diagnostics'>) =>
  diagnostics.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));

/** The text of a report. `more` holds further keys, which stand before the diagnostics. */
export function reportText(built: Outcome, more: object = {}): string {
  const { name, credit, geo } = built.world;
  const timings = Object.entries(built.timingsMs).map(([stage, ms]) => [stage, Math.round(ms)]);
  const timingsMs = timings.length > 0 ? Object.fromEntries(timings) : undefined;
  const head = { version: REPORT_VERSION, generator: GENERATOR, name, credit, geo, counts: countsOf(built), timingsMs };
  return [...jsonLines({ ...head, ...more }, { diagnostics: sortedDiagnostics(built) })].join('');
}

/** The text of `report.json`: counts, timings and diagnostics. */
export const exportReport = (built: BuiltWorld): string => reportText(outcomeOf(built));
