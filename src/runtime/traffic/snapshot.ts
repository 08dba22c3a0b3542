import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { joined } from '../../core/input/bytes.ts';
import { InputError } from '../../core/input/input-error.ts';
import { hashInt, hashOf } from '../../core/random/random.ts';
import type { Crowd, CrowdState } from './people/crowd.ts';
import type { Population } from './population.ts';
import type { SavedManoeuvres } from './state/manoeuvres.ts';
import type { Simulation, Totals } from './state/simulation.ts';

/** The version of a snapshot. It must change whenever the layout of the state does. */
const FORMAT = 'roadloom-traffic-1';
const NEWLINE = 10;

interface Header {
  format: string;
  fingerprint: number;
  random: number;
  totals: Totals;
  areas: Population['areas'];
  lagS: number;
  /** Traffic without people has none. `walks` is a hash of what they walk on. */
  crowd?: CrowdState & { walks: number };
  manoeuvres?: SavedManoeuvres;
  standsSinceS?: [string | number, number][];
}

/** The bytes of every array of the state, in a fixed order. */
function bytesOf({ cars, roads, onLink, queues, signals }: Simulation): Uint8Array[] {
  return [cars, roads, onLink, queues, signals]
    .flatMap((part) => Object.values(part))
    .map((array: ArrayBufferView) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
}

function fingerprintOf({ net, capacity, stepS }: Simulation): number {
  const lanes = net.graph.lanes.reduce(
    (hash, lane, i) => hashInt(hash, hashOf(lane.id, net.paths.lengthM[i], ...lane.next)),
    0,
  );
  return hashOf(lanes, net.links.count, net.phases.amberS.length, net.fleet.vehicles.length, capacity, stepS);
}

const walksHashOf = ({ net }: Simulation) =>
  (net.source.walks ?? []).reduce((hash, { id, points }) => hashInt(hash, hashOf(id, points.length)), 0);

/** A line of JSON and then the arrays, deflated. */
export function saveState(sim: Simulation, population: Population, crowd: Crowd, lagS: number): Uint8Array {
  const header: Header = {
    format: FORMAT,
    fingerprint: fingerprintOf(sim),
    random: sim.random.state,
    totals: sim.totals,
    areas: population.areas,
    lagS,
    manoeuvres: sim.manoeuvres.save(),
    standsSinceS: [...sim.obstacles.standsSinceS],
    ...(crowd.state.wanted > 0 && { crowd: { ...crowd.state, walks: walksHashOf(sim) } }),
  };
  const parts = [strToU8(`${JSON.stringify(header)}\n`), ...bytesOf(sim)];
  return deflateSync(joined(parts), { level: 1 });
}

/** Returns the `lagS` that was saved. Nothing changes if the bytes are refused. */
export function restoreState(sim: Simulation, population: Population, crowd: Crowd, saved: Uint8Array): number {
  const { header, body } = unpack(saved);
  const parts = bytesOf(sim);
  const { walks, ...people } = header.crowd ?? { ...crowd.state, wanted: 0, people: [], walks: undefined };
  const isOther = header.fingerprint !== fingerprintOf(sim) || (walks !== undefined && walks !== walksHashOf(sim));
  if (isOther || body.length !== parts.reduce((sum, part) => sum + part.length, 0)) {
    throw new InputError({
      cause: 'This traffic was saved on another lane graph, or with other options.',
      cure: 'Restore it with the same graph, maxCars, mix and stepS.',
    });
  }
  let at = 0;
  for (const part of parts) {
    part.set(body.subarray(at, at + part.length));
    at += part.length;
  }
  sim.random.state = header.random;
  Object.assign(sim.totals, header.totals);
  sim.router.forget();
  sim.manoeuvres.restore(header.manoeuvres);
  sim.obstacles.standsSinceS = new Map(header.standsSinceS);
  population.restore(header.areas);
  crowd.restore(people);
  return header.lagS;
}

function unpack(saved: Uint8Array): { header: Header; body: Uint8Array } {
  try {
    const whole = inflateSync(saved);
    const end = whole.indexOf(NEWLINE);
    const header: Header = JSON.parse(strFromU8(whole.subarray(0, end)));
    if (header.format === FORMAT) return { header, body: whole.subarray(end + 1) };
  } catch {
    // Whatever is wrong with the bytes, the cure is the same.
  }
  throw new InputError({
    cause: 'These bytes are not traffic that this version saved.',
    cure: 'Pass what `save` returned, unchanged.',
  });
}
