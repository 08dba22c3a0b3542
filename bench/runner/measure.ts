import { type ChildProcess, fork } from 'node:child_process';
import type { BenchCase } from './case.ts';
import type { Timed } from './side-process.ts';

export interface SideFigures {
  /** The median over the rounds. */
  secondsPerUnit: number;
  /** The interquartile range, as a share of the median. */
  spread: number;
  units: number;
  peakBytes: number;
}

export interface Figures {
  ours: SideFigures;
  peer: SideFigures;
  /** The peer's median time per unit over ours: above 1, ours is faster. */
  ratio: number;
  notes?: string[];
}

const STDERR = 2;

/** Runs the two sides turn about, so that a busy spell on the machine falls on both. */
export async function measure(caseUrl: string, benchCase: BenchCase): Promise<Figures> {
  const { rounds = 9, warmUpRounds = 2 } = benchCase;
  const heap = benchCase.heapMib ? [`--max-old-space-size=${benchCase.heapMib}`] : [];
  const children: ChildProcess[] = [];
  try {
    for (const side of ['ours', 'peer']) {
      const child = fork(new URL('side-process.ts', import.meta.url), [caseUrl, side], {
        execArgv: [...heap, '--import', new URL('typescript.mjs', import.meta.url).href],
        serialization: 'advanced',
        stdio: ['ignore', STDERR, STDERR, 'ipc'],
      });
      children.push(child);
      await reply(child);
    }
    const timed: Timed[][] = [[], []];
    let notes: string[] | undefined;
    for (let round = -warmUpRounds; round < rounds; round++) {
      const pair: Timed[] = [];
      for (const child of children) {
        child.send('round');
        pair.push(await reply<Timed>(child));
      }
      if (!pair.every(({ units }) => units > 0)) throw new Error('A side did no work.');
      benchCase.check(pair[0].proof, pair[1].proof);
      notes = benchCase.notes?.(pair[0].proof, pair[1].proof);
      if (round >= 0) for (const side of [0, 1]) timed[side].push({ ...pair[side], proof: undefined });
    }
    const [ours, peer] = timed.map(summarise);
    return { ours, peer, ratio: peer.secondsPerUnit / ours.secondsPerUnit, notes };
  } finally {
    for (const child of children) child.kill();
  }
}

function reply<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    const failed = (status: number | null) => reject(new Error(`A side stopped with status ${status}.`));
    child.once('exit', failed).once('message', (message) => {
      child.off('exit', failed);
      resolve(message as Message);
    });
  });
}

function summarise(rounds: readonly Omit<Timed, 'proof'>[]): SideFigures {
  const sorted = rounds.map(({ seconds, units }) => seconds / units).sort((a, b) => a - b);
  const quantile = (share: number) => {
    const at = share * (sorted.length - 1);
    return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
  };
  return {
    secondsPerUnit: quantile(0.5),
    spread: (quantile(0.75) - quantile(0.25)) / quantile(0.5),
    units: rounds[0].units,
    peakBytes: Math.max(...rounds.map(({ peakBytes }) => peakBytes)),
  };
}
