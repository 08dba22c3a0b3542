import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { Command } from 'commander';
import type { BenchCase } from './runner/case.ts';
import { measure } from './runner/measure.ts';
import { formatResult, type Result } from './runner/report.ts';

const CASES = new URL('cases/', import.meta.url);

async function runCase(name: string): Promise<Result> {
  const url = new URL(`${name}.ts`, CASES).href;
  const benchCase: BenchCase = (await import(url)).default;
  const { title, peerName, unit, target, clock = 'cpu' } = benchCase;
  const about = { name, title, peerName, unit, target, clock };
  const reason = benchCase.skip?.();
  if (reason) return { ...about, status: 'skipped', reason };
  try {
    const figures = await measure(url, benchCase);
    if (target === undefined) return { ...about, ...figures, status: 'measured' };
    const mostBytes = benchCase.mostBytes?.(figures.peer.peakBytes);
    const isMissed = figures.ratio < target || figures.ours.peakBytes > (mostBytes ?? Infinity);
    return { ...about, ...figures, mostBytes, status: isMissed ? 'missed' : 'met' };
  } catch (error) {
    return { ...about, status: 'failed', reason: error instanceof Error ? error.message : String(error) };
  }
}

const program = new Command('npm run bench --')
  .description('Time each case beside its peer. Exits with 1 if a case fails its check or misses its target.')
  .argument('[filter...]', 'run only the cases whose names hold one of these')
  .option('--json', 'print the results as JSON')
  .parse();
const { json } = program.opts<{ json?: boolean }>();

const known = readdirSync(CASES).flatMap((file) => file.match(/^(.+)\.ts$/)?.[1] ?? []);
const names = known.filter((name) => program.args.length === 0 || program.args.some((part) => name.includes(part)));
if (names.length === 0) program.error(`No case matches. The cases are: ${known.join(', ')}.`, { exitCode: 2 });

const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.version };
if (!json) console.log(`${machine.cpu}, ${machine.cores} cores, Node ${machine.node}\n`);
const results: Result[] = [];
for (const name of names.sort()) {
  const result = await runCase(name);
  results.push(result);
  if (!json) console.log(formatResult(result));
}
if (json) console.log(JSON.stringify({ machine, results }, null, 2));
if (results.some(({ status }) => status === 'failed' || status === 'missed')) process.exitCode = 1;
