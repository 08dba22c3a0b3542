// Runs one side of one case: a round for each message from the runner.
import type { BenchCase, Work } from './case.ts';

export interface Timed extends Work<unknown> {
  seconds: number;
  peakBytes: number;
}

const [caseUrl, side] = process.argv.slice(2) as [string, 'ours' | 'peer'];
const benchCase: BenchCase = (await import(caseUrl)).default;
const round = await benchCase[side]();

function nowS(): number {
  if (benchCase.clock === 'wall') return performance.now() / 1e3;
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

process.on('message', async () => {
  const startS = nowS();
  const work = await round();
  const seconds = nowS() - startS;
  process.send?.({ peakBytes: process.resourceUsage().maxRSS * 1024, seconds, ...work } satisfies Timed);
});
process.on('disconnect', () => process.exit());
process.send?.('ready');
