import { inspect } from 'node:util';
import { TARGETS } from './targets.ts';

export interface Trial {
  outcome: 'world' | 'refusal' | 'failure';
  cpuMs: number;
  error?: string;
}

process.on('message', async ({ target, seed }: { target: string; seed: number }) => {
  const start = process.cpuUsage();
  const report = (trial: Omit<Trial, 'cpuMs'>) =>
    process.send?.({ ...trial, cpuMs: process.cpuUsage(start).user / 1000 });
  try {
    report({ outcome: (await TARGETS.get(target)?.(seed)) ?? 'failure' });
  } catch (error) {
    report({ outcome: 'failure', error: inspect(error) });
  }
});
