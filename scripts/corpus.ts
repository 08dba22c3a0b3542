// Builds the scenes and the outside data, has each driven by the inspector, and groups the faults by cause.
import { resolve } from 'node:path';
import { Command } from 'commander';
import { inputsMatching } from './corpus/inputs.ts';
import type { Verdict } from './corpus/judge.ts';
import { causeRows, HEADER, isClean, rowOf, totalRows } from './corpus/report.ts';
import { Runner } from './corpus/runner.ts';

const command = new Command('npm run corpus --')
  .argument(
    '[filters...]',
    'parts of names, such as roads/, streets/, terrain/, tracks/, small/, city/, hills/ or seattle',
  )
  .option('--quick', 'judge by our own check alone: no export, no inspector, no coverage', false)
  .option('--bare', 'leave out terrain and land use', false)
  .option('--colliders', 'inspect the colliders in place of the picture', false)
  .option('--service-roads', 'also import raceways, and streets that are closed to the public')
  .option('--turn <deg>', 'turn clockwise', Number, 0)
  .option('--mirror', 'mirror, and drive on the other side', false)
  .option('--crop <share>', "keep this share of a map's width and height", Number, 1)
  .option('--nudge <m>', 'move each point by up to this much', Number, 0)
  .option('--seed <n>', 'for --crop and --nudge', Number, 1)
  .option('--places <n>', 'how many places to list for each cause', Number, 3)
  .option('--keep <folder>', 'leave each build there, with its world.json')
  .option('--timeout <s>', 'for each input', Number, 600)
  .option('--json', 'print all findings as JSON', false)
  .parse();
const { quick, bare, colliders, serviceRoads, turn, mirror, crop, nudge, seed, places, keep, timeout, json } =
  command.opts();

const inputs = inputsMatching(command.args);
if (inputs.length === 0) command.error('No scene or map has such a name.', { exitCode: 2 });
const variation = { turnDeg: turn, mirror, crop, nudgeM: nudge, seed };
const settings = { variation, quick, bare, colliders, serviceRoads, keep: keep && resolve(keep) };
const show = json ? console.error : console.log;

const runner = new Runner();
const verdicts: Verdict[] = [];
show(HEADER);
for (const input of inputs) {
  const verdict = await runner.judge(input, settings, timeout);
  verdicts.push(verdict);
  if (input.kind !== 'scene' || !isClean(verdict)) show(rowOf(verdict));
}
runner.stop();

console.log(
  json ? JSON.stringify(verdicts) : ['', ...totalRows(verdicts), '', ...causeRows(verdicts, places)].join('\n'),
);
process.exitCode = verdicts.every(isClean) ? 0 : 1;
