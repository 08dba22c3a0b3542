import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { buildCli } from '../../scripts/package/build-cli.ts';
import { buildTextures } from '../../scripts/package/build-textures.ts';
import { inRoot } from '../../scripts/package/root.ts';

const WATCH_EVERY_MS = 10;

export const hasProgram = (name: string) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)));

/** A folder that goes when this side ends. It lies in the project, so that scripts in it find the dependencies. */
export function scratchFolder(): string {
  mkdirSync(inRoot('out'), { recursive: true });
  const folder = mkdtempSync(inRoot('out/bench-'));
  process.once('SIGTERM', () => process.exit());
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Bundles the command line as the package ships it, and returns its script. */
export async function bundledCli(folder: string): Promise<string> {
  copyFileSync(inRoot('package.json'), join(folder, 'package.json'));
  cpSync(inRoot('addons'), join(folder, 'addons'), { recursive: true });
  await buildCli(join(folder, 'dist/cli'));
  await buildTextures(join(folder, 'dist/cli'));
  return join(folder, 'dist/cli/main.js');
}

/** Node cannot tell a child's peak memory. Linux can while the child lives; elsewhere this is NaN. */
function peakBytesOf(pid: number | undefined): number {
  try {
    return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  } catch {
    return Number.NaN;
  }
}

/** The share of a process's time on the processor that its first thread has taken so far, on Linux. */
function mainShareOf(pid: number | undefined): number {
  const ticksIn = (file: string) => {
    const [user, system] = readFileSync(file, 'utf8').split(') ')[1].split(' ').slice(11, 13);
    return Number(user) + Number(system);
  };
  try {
    return ticksIn(`/proc/${pid}/task/${pid}/stat`) / ticksIn(`/proc/${pid}/stat`);
  } catch {
    return Number.NaN;
  }
}

/** Runs a program to its end. Throws unless it succeeds. */
export async function runProgram(program: string, args: string[], env = process.env) {
  const startMs = performance.now();
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const said = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) child[stream].on('data', (text) => (said[stream] += text));
  let [peakBytes, mainShare] = [Number.NaN, Number.NaN];
  const watch = setInterval(() => {
    peakBytes = peakBytesOf(child.pid) || peakBytes;
    mainShare = mainShareOf(child.pid) || mainShare;
  }, WATCH_EVERY_MS);
  const [status] = await once(child, 'close').finally(() => clearInterval(watch));
  if (status !== 0) throw new Error(`${program} ended with status ${status}: ${said.stderr}`);
  return { stdout: said.stdout, seconds: (performance.now() - startMs) / 1e3, peakBytes, mainShare };
}

/** Node with none of the caller's settings: extra certificates alone can triple its start, and flatter ours. */
export const runNode = (args: string[]) =>
  runProgram(
    process.execPath,
    args,
    Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_'))),
  );

/** The peer of the start-up cases. */
export const bareNode = () => async () => {
  const { stdout, ...cost } = await runNode(['-e', '0']);
  return { units: 1, proof: stdout, ...cost };
};
