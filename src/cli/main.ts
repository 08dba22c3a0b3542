#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError } from '../core/input/input-error.ts';
import { WorkerError } from '../core/workers/worker-error.ts';
import { EXIT } from './exit-codes.ts';
import { printable, tell } from './io/messages.ts';

/** A command's file adds its arguments, options and action. Only the one that is called gets loaded. */
type Loader = () => Promise<{ define(command: Command): void }>;

const COMMANDS: Record<string, [summary: string, load: Loader]> = {
  build: ['write world.glb, lanes.json, report.json and map.png', () => import('./build.ts')],
  import: ['turn a map into a world file that can be edited', () => import('./import.ts')],
  generate: ['make a world file from a seed: by a preset, a graph or a script', () => import('./generate.ts')],
  bake: ['write an area of an endless world in chunks', () => import('./bake.ts')],
  check: ['say whether a world can be driven, and where not', () => import('./check.ts')],
  traffic: ['run traffic without a picture, and print its figures', () => import('./traffic.ts')],
  map: ['draw the plan as PNG or SVG', () => import('./map.ts')],
  piece: ['write a junction as a model to rework, and put back', () => import('./piece.ts')],
  edit: ['open a world in the browser', () => import('./edit.ts')],
  new: ['write a delivery game as a project that runs', () => import('./new.ts')],
};

const EXAMPLES = `
An input is a world file (.json) or a map (.osm, .osm.gz, .osm.pbf, .geojson, a circuit's .csv).

Examples:
  roadloom build town.osm -o out
  roadloom import town.osm -o town.json
  roadloom generate town --seed 7 -o town.json
  roadloom edit town.json`;

async function run(args: string[]): Promise<void> {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('roadloom')
    .description('Drivable worlds from a few nodes or a real map.')
    .version(version)
    .addHelpText('after', EXAMPLES)
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  const called = args.find((arg) => Object.hasOwn(COMMANDS, arg));
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === called) (await load()).define(command);
  }
  // Traffic is a few loops that run for long. Flags are set after loading, since they void Node's cache of its own code.
  if (called && called !== 'traffic') (await import('./compiler-flags.ts')).compileQuickly();
  await program.parseAsync(args, { from: 'user' });
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.refused;
  if (error instanceof InputError) {
    tell(printable(error.message));
    return EXIT.refused;
  }
  if (error instanceof WorkerError) {
    tell(printable(error.message));
    return EXIT.ownFault;
  }
  tell(`Roadloom failed, through a fault of its own. Please report it, with the input.\n${(error as Error)?.stack}`);
  return EXIT.ownFault;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

await run(process.argv.slice(2)).catch((error) => {
  process.exitCode = exitCodeFor(error);
});
