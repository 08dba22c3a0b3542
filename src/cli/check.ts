import type { Command } from 'commander';
import { flattened } from '../core/collections/group-by.ts';
import {
  type Outcome,
  outcomeOf,
  reportText,
  sortedDiagnostics,
  sumOfTallies,
  type Tally,
  tallyOf,
} from '../export/gltf/json-files.ts';
import { diagnosticsOf, type Findings } from '../pipeline/split/findings.ts';
import { blaming, buildLoaded } from './build-input.ts';
import { buildRegions, planRegions } from './build-regions.ts';
import { type BuildThreads, withThreads, workersOption } from './build-threads.ts';
import { EXIT } from './exit-codes.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { print } from './io/messages.ts';
import { type Input, loadInput } from './load-input.ts';
import { describeDiagnostic, summaryOf } from './summary.ts';
import { fitsHeap, guessedTriangles } from './too-large.ts';

async function checkByRegions(input: Input, threads: BuildThreads): Promise<Outcome> {
  const plan = await planRegions(input, threads);
  const [findings, tallies]: [Findings[], Tally[]] = [[], []];
  await buildRegions(plan, plan.regions, threads, (built, region) => {
    const turn = plan.regions.indexOf(region);
    const own = built.units.filter(({ isAtHome }) => isAtHome);
    const [lanes, junctions] = [flattened(own, (unit) => unit.lanes), flattened(own, (unit) => unit.junctions)];
    findings[turn] = built.findings;
    tallies[turn] = tallyOf({ lanes, junctions, parts: built.atHome, props: built.props });
  });
  const diagnostics = [...input.warnings, ...diagnosticsOf(plan, findings)];
  return { world: input.world, diagnostics, timingsMs: {}, tally: sumOfTallies(tallies) };
}

async function check(file: string, flags: InputOptions & { json?: boolean; workers?: number }): Promise<void> {
  const input = await loadInput(file, flags);
  const outcome = fitsHeap(guessedTriangles(input.world))
    ? outcomeOf(await buildLoaded(file, input, flags))
    : await withThreads(input.world, flags.workers, (threads) => blaming(file, checkByRegions(input, threads)));
  if (flags.json) print(reportText({ ...outcome, timingsMs: {} }).trimEnd());
  else print([...sortedDiagnostics(outcome).map(describeDiagnostic), summaryOf(outcome)].join('\n'));
  if (outcome.diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.foundErrors;
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .option('--json', 'print what report.json would hold, without timings')
    .addOption(workersOption());
  addInputOptions(command).action(check);
}
