import type { Command } from 'commander';
import { exportReport, sortedDiagnostics } from '../export/gltf/json-files.ts';
import { buildInput } from './build-input.ts';
import { workersOption } from './build-threads.ts';
import { EXIT } from './exit-codes.ts';
import { addInputOptions, INPUT_HELP, type InputOptions } from './input-options.ts';
import { print } from './io/messages.ts';
import { describeDiagnostic, summaryOf } from './summary.ts';

async function check(input: string, flags: InputOptions & { json?: boolean; workers?: number }): Promise<void> {
  const built = await buildInput(input, flags);
  if (flags.json) print(exportReport({ ...built, timingsMs: {} }).trimEnd());
  else print([...sortedDiagnostics(built).map(describeDiagnostic), summaryOf(built)].join('\n'));
  if (built.diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = EXIT.foundErrors;
}

export function define(command: Command): void {
  command
    .argument('<input>', INPUT_HELP)
    .option('--json', 'print what report.json would hold, without timings')
    .addOption(workersOption());
  addInputOptions(command).action(check);
}
