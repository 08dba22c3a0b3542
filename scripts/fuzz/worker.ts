// Tries the seeds from one number up to another, and reports each: node worker.ts <target> <from> <end>
import { inspect } from 'node:util';
import { TARGETS } from './targets.ts';

export interface Trial {
  outcome: 'world' | 'refusal' | 'failure';
  cpuMs: number;
  error?: string;
}

const [target, from, end] = process.argv.slice(2);

async function outcomeOf(seed: number): Promise<Omit<Trial, 'cpuMs'>> {
  try {
    return { outcome: (await TARGETS.get(target)?.(seed)) ?? 'failure' };
  } catch (error) {
    return { outcome: 'failure', error: inspect(error) };
  }
}

for (let seed = Number(from); seed < Number(end); seed++) {
  const start = process.cpuUsage();
  const trial = { ...(await outcomeOf(seed)), cpuMs: process.cpuUsage(start).user / 1000 };
  await new Promise((sent) => process.send?.(trial, sent));
}
process.disconnect();
