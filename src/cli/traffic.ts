import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../core/input/input-error.ts';
import { noLanes } from '../runtime/traffic/network/check-graph.ts';
import { MAX_PEOPLE } from '../runtime/traffic/options.ts';
import { Traffic, type TrafficStatistics } from '../runtime/traffic/public.ts';
import { PEOPLE_TRACE_HEADER, TRACE_EVERY_S, TRACE_HEADER, traceOf } from '../runtime/traffic/trace.ts';
import type { LaneGraph } from '../world/built/lanes.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { print, printable, progress, progressNowAndThen } from './io/messages.ts';
import { forceOption, guardInput, guardOutput } from './io/overwrite.ts';
import { readHead } from './io/read-file.ts';
import { writeWhole } from './io/write-file.ts';
import { wholeNumber } from './parse-flags.ts';
import { counted } from './summary.ts';
import { aboutFile, lanesOfInput } from './traffic-lanes.ts';

interface TrafficFlags extends InputOptions {
  cars?: number;
  people?: number;
  peopleTrace?: string;
  minutes: number;
  seed: number;
  step: string;
  mix?: boolean;
  json?: boolean;
  trace?: string;
  force?: boolean;
}

const MOST_MINUTES = 24 * 60;
/** Each divides the half second between the rows of a trace. */
const STEPS_S = ['0.02', '0.05', '0.1', '0.25', '0.5'];

function parseMinutes(text: string): number {
  if (Number(text) >= 0.01 && Number(text) <= MOST_MINUTES) return Number(text);
  throw new InvalidArgumentError(`Give a number from 0.01 to ${MOST_MINUTES}.`);
}

const startsWith = (header: string) => (file: string) => readHead(file).toString('latin1').startsWith(header);

function start(input: string, graph: LaneGraph, { cars, people, seed, step, mix }: TrafficFlags): Traffic {
  if (graph.lanes.length === 0) throw new InputError(noLanes().faults, input);
  progress('placing cars');
  return aboutFile(input, () => new Traffic(graph, { cars, people, seed, stepS: Number(step), mix }));
}

/** Returns the seconds that the steps took, without the writing of the trace. */
function run(traffic: Traffic, { minutes, trace }: TrafficFlags): number {
  let busyMs = 0;
  const advance = (seconds: number) => {
    const startMs = performance.now();
    traffic.advance(seconds);
    busyMs += performance.now() - startMs;
    progressNowAndThen(`driving: minute ${Math.floor(traffic.timeS / 60)} of ${minutes}`);
  };
  if (trace) writeWhole(trace, traceOf(traffic, minutes * 60, advance));
  else for (let frame = Math.round((minutes * 60) / TRACE_EVERY_S); frame > 0; frame--) advance(TRACE_EVERY_S);
  return busyMs / 1000;
}

function describe(statistics: TrafficStatistics, updatesPerS: number, { minutes, seed }: TrafficFlags): string {
  const { cars, meanSpeedMps, distanceM, longestWaitS, crowdedJunctions } = statistics;
  const crowded = crowdedJunctions.map(
    ({ id, waitS }) => `  ${printable(id)}: cars stood ${(waitS / 60).toFixed(1)} min in all`,
  );
  return [
    `${counted(cars, 'car')} for ${counted(minutes, 'minute')}, from seed ${seed}.`,
    `Mean speed: ${(meanSpeedMps * 3.6).toFixed(1)} km/h`,
    `Distance driven: ${(distanceM / 1000).toFixed(1)} km`,
    `Longest wait: ${longestWaitS.toFixed(1)} s`,
    ...(statistics.people > 0
      ? [`People: ${statistics.people}, who stood for at most ${statistics.longestStandS.toFixed(1)} s`]
      : []),
    `Most crowded junctions:${crowded.length === 0 ? ' no car had to wait at one' : ''}`,
    ...crowded,
    `Vehicle updates per second: ${updatesPerS.toLocaleString('en-US')}`,
  ].join('\n');
}

async function drive(input: string, flags: TrafficFlags): Promise<void> {
  const { trace, peopleTrace, people, minutes, force } = flags;
  if (peopleTrace && !people)
    throw new InputError({ cause: '--people-trace has nobody to trace.', cure: 'Add --people.' });
  if (peopleTrace && trace && resolve(peopleTrace) === resolve(trace))
    throw new InputError({ cause: '--trace and --people-trace name one file.', cure: 'Give each its own.' });
  if (trace) guardOutput(trace, 'traffic', force, startsWith(TRACE_HEADER));
  if (peopleTrace) guardOutput(peopleTrace, 'traffic', force, startsWith(PEOPLE_TRACE_HEADER));
  const graph = await lanesOfInput(input, flags, { walks: Boolean(people) });
  const traffic = start(input, graph, flags);
  for (const file of [trace, peopleTrace]) if (file) guardInput(file);
  // The same seed gives the same run, so each file is written in one go.
  if (peopleTrace) writeWhole(peopleTrace, traceOf(start(input, graph, flags), minutes * 60, undefined, 'people'));
  const { cars } = traffic.statistics();
  const busyS = run(traffic, flags);
  // At any moment a few cars are between one open end and another.
  const statistics = { ...traffic.statistics(), cars };
  const vehicleUpdatesPerS = Math.round(statistics.vehicleUpdates / busyS);
  if (flags.json)
    print(JSON.stringify({ seed: flags.seed, stepS: Number(flags.step), ...statistics, vehicleUpdatesPerS }, null, 2));
  else print(describe(statistics, vehicleUpdatesPerS, flags));
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .option('--cars <n>', 'how many (default: 10 for each kilometre of lane)', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option('--people <n>', 'how many walk the streets (default: none)', wholeNumber(0, MAX_PEOPLE))
    .option('--minutes <m>', 'simulated time', parseMinutes, 10)
    .option('--seed <n>', 'the same seed gives the same traffic', wholeNumber(0, 2 ** 32 - 1), 1)
    .addOption(new Option('--step <seconds>', 'the fixed step').choices(STEPS_S).default('0.1'))
    .option('--mix', 'five sizes of vehicle, in place of one')
    .option('--json', 'print the figures as JSON')
    .option('--trace <file.csv>', "write every car's place at each half second")
    .option('--people-trace <file.csv>', "write every person's place at each half second")
    .addOption(forceOption());
  addInputOptions(command).action(drive);
}
