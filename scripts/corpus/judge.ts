import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { loadInput } from '../../src/cli/load-input.ts';
import { length2, type Point, type Vec3 } from '../../src/core/geometry/vector.ts';
import { exportGlb, exportLanes, exportReport } from '../../src/gltf.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { findFaults } from '../../src/pipeline/check/check-built.ts';
import { FAULT_KINDS, type LaneName } from '../../src/pipeline/check/fault.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { stringifyWorld } from '../../src/world/document/stringify-world.ts';
import { cutOffSettlements } from '../../test/support/journeys.ts';
import { inspectFolder } from '../../test/support/judges.ts';
import type { Input } from './inputs.ts';
import { lapLengthM, sourceLengthM } from './source-length.ts';
import { isPlain, otherSide, type Variation, variedMap, variedWorld } from './vary.ts';

export interface Settings {
  variation: Variation;
  /** Judge by our own check alone, with no export. */
  quick: boolean;
  /** Leave out terrain, buildings and land use. */
  bare: boolean;
  colliders: boolean;
  serviceRoads?: boolean;
  /** Where to leave the build folders. */
  keep?: string;
}

export interface Finding {
  cause: string;
  at: Vec3;
  detail: string;
}

export interface Verdict {
  name: string;
  /** Why there is no build. */
  failure?: string;
  lanes: number;
  cleanLanes: number;
  streetKm?: number;
  covered?: number;
  stranded?: number;
  /** A circuit's length over its source's, less 1. */
  lengthError?: number;
  buildS: number;
  faults: Finding[];
  /** Where `check` and the inspector differ. */
  disagreements: Finding[];
}

/** Both tools name one point for the faults of a place some 10 m across. */
const NEARBY_M = 25;
const SURFACE_CODES: readonly string[] = FAULT_KINDS.filter((kind) => kind !== 'no-exit' && kind !== 'lanes-meet');

async function load(input: Input, { variation, bare, serviceRoads }: Settings, folder: string) {
  let { file } = input;
  if (file.endsWith('.pbf')) {
    // The inspector reads only XML.
    file = join(folder, 'map.osm');
    execFileSync('osmium', ['cat', input.file, '--overwrite', '-o', file]);
  }
  if (input.kind === 'map' && !isPlain(variation)) {
    const bytes = readFileSync(file);
    const xml = String(file.endsWith('.gz') ? gunzipSync(bytes) : bytes);
    file = join(folder, 'varied.osm');
    writeFileSync(file, variedMap(xml, variation));
  }
  const mapOptions = input.kind === 'map' ? { serviceRoads, landUse: !bare } : {};
  const read = await loadInput(file, { ...mapOptions, elevation: input.elevation ? [input.elevation] : [] });
  let { world } = read;
  if (input.kind !== 'map' && !isPlain(variation)) world = variedWorld(world, variation);
  if (input.kind === 'map' && variation.mirror) world = { ...world, driveOn: otherSide(world.driveOn) };
  if (bare && !input.elevation) world = { ...world, terrain: { kind: 'none' } };
  return { ...read, world, file };
}

/** Such as "bump on a junction of 3+ nodes". */
function causeNamer({ junctions, world }: BuiltWorld) {
  const byId = new Map(junctions.map((junction) => [junction.id, junction]));
  return (kind: string, lane: LaneName | undefined, surface?: string) => {
    const junction = byId.get(lane?.junction ?? '');
    const merged = junction && junction.nodes.length > 1 ? 'merged ' : '';
    const where = junction ? merged + junction.kind : (world.roads[lane?.road ?? '']?.structure ?? 'road');
    return `${kind}${kind === 'blocked' ? ` by ${surface}` : ''} on a ${where}`;
  };
}

function checked(built: BuiltWorld): Pick<Verdict, 'cleanLanes' | 'faults' | 'disagreements'> {
  const causeOf = causeNamer(built);
  const all = findFaults(built);
  const spots = new Map(
    all
      .toReversed()
      .map((fault) => [`${fault.kind} ${Math.floor(fault.at[0] / 10)} ${Math.floor(fault.at[2] / 10)}`, fault]),
  );
  const faults = [...spots.values()].reverse().map(({ kind, lane, at, amount, sources }) => ({
    cause: causeOf(kind, lane, sources[0]?.surface),
    at,
    detail: [lane?.id, amount?.toFixed(2), ...sources.map(({ owner }) => owner.id)].filter(Boolean).join(' '),
  }));
  const faulty = new Set(all.flatMap(({ lane }) => (lane ? [lane] : [])));
  return { cleanLanes: built.lanes.length - faulty.size, faults, disagreements: [] };
}

async function inspected(built: BuiltWorld, folder: string, options: { colliders: boolean; osm?: string }) {
  writeFileSync(join(folder, 'world.glb'), await exportGlb(built));
  writeFileSync(join(folder, 'lanes.json'), exportLanes(built));
  writeFileSync(join(folder, 'report.json'), exportReport(built));
  const inspection = inspectFolder(folder, options);
  const { cleanLanes, covered, streetKm, stranded, missing = [] } = inspection;
  const causeOf = causeNamer(built);
  const lanes = new Map(built.lanes.map((lane) => [lane.id, lane]));
  const faults = inspection.faults.map(({ kind, lane, at, detail }) => ({
    cause: causeOf(kind, lanes.get(lane), detail.split(' ')[0]),
    at: (at ?? [0, 0, 0]) as Vec3,
    detail: `${lane} ${detail}`,
  }));
  const errors = built.diagnostics.filter(({ severity }) => severity === 'error');
  const isNear = (a: { at: Vec3 }, b: { at: Vec3 }) => length2(a.at[0] - b.at[0], a.at[2] - b.at[2]) <= NEARBY_M;
  const missed = faults.filter((fault) => !errors.some((error) => isNear(error, fault)));
  const unfounded = errors.filter(
    (error) => SURFACE_CODES.includes(error.code) && !faults.some((fault) => isNear(error, fault)),
  );
  const onPlan =
    (cause: string) =>
    (spot: Point & { lane?: string }): Finding => ({ cause, at: [spot.x, 0, spot.z], detail: spot.lane ?? '' });
  const ownErrors = errors
    .filter(({ code }) => !SURFACE_CODES.includes(code))
    .map(({ code, at, message }) => ({ cause: `${code} (ours)`, at, detail: message }));
  return {
    ...{ cleanLanes, covered, streetKm, stranded: stranded?.length },
    faults: [
      ...faults,
      ...(stranded ?? []).map(onPlan('stranded')),
      ...missing.map(onPlan('not covered')),
      ...ownErrors,
    ],
    disagreements: [
      ...missed.map((fault) => ({ ...fault, cause: `check misses: ${fault.cause}` })),
      ...unfounded.map(({ code, at, message }) => ({ cause: `only check finds: ${code}`, at, detail: message })),
    ],
  };
}

/** Builds one input, and has it driven. */
export async function judge(input: Input, settings: Settings): Promise<Verdict> {
  const { keep, quick, colliders } = settings;
  const folder = keep ? join(keep, input.name.replace('/', '-')) : mkdtempSync(join(tmpdir(), 'roadloom-corpus-'));
  mkdirSync(folder, { recursive: true });
  try {
    const { world, files, file } = await load(input, settings, folder);
    if (keep) writeFileSync(join(folder, 'world.json'), stringifyWorld(world));
    const start = process.cpuUsage();
    const built: BuiltWorld = buildWorld(world, { files, check: !quick });
    const buildS = process.cpuUsage(start).user / 1e6;
    const lengthError = input.kind === 'circuit' ? lapLengthM(built) / sourceLengthM(file) - 1 : undefined;
    const found = quick
      ? checked(built)
      : await inspected(built, folder, { colliders, osm: input.kind === 'map' ? file : undefined });
    for (const id of cutOffSettlements(built)) {
      const { x = 0, z = 0 } = world.settlements?.[id] ?? {};
      found.faults.push({ cause: 'no way to the capital and back', at: [x, 0, z], detail: id });
    }
    return { name: input.name, lanes: built.lanes.length, buildS, lengthError, ...found };
  } finally {
    if (!keep) rmSync(folder, { recursive: true, force: true });
  }
}
