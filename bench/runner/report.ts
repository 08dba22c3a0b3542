import type { BenchCase } from './case.ts';
import type { Figures, SideFigures } from './measure.ts';

export type Result = Pick<BenchCase, 'title' | 'peerName' | 'unit' | 'target' | 'clock'> & { name: string } & (
    | ({ status: 'met' | 'missed' | 'measured'; mostBytes?: number } & Figures)
    | { status: 'skipped' | 'failed'; reason: string }
  );

const TIME_UNITS = [
  ['s', 1],
  ['ms', 1e-3],
  ['µs', 1e-6],
  ['ns', 1e-9],
] as const;

const rounded = (value: number) => Number(value.toPrecision(3));
const memory = (bytes: number) => (Number.isNaN(bytes) ? 'unknown' : `${Math.round(bytes / 2 ** 20)} MiB`);
const speedOf = (ratio: number) => (ratio >= 1 ? `${rounded(ratio)}× as fast` : `${rounded(1 / ratio)}× the time`);

function sideLine(name: string, unit: string, { secondsPerUnit, spread, peakBytes }: SideFigures): string {
  const [symbol, size] = TIME_UNITS.find(([, seconds]) => secondsPerUnit >= seconds) ?? TIME_UNITS[3];
  const time = `${rounded(secondsPerUnit / size)} ${symbol} per ${unit}`;
  return `  ${name.padEnd(40)} ${time.padEnd(26)} spread ${`${Math.round(spread * 100)}%`.padEnd(5)} peak ${memory(peakBytes)}`;
}

export function formatResult(result: Result): string {
  const heading = `${result.name}: ${result.title}`;
  if ('reason' in result) return `${heading}\n  ${result.status}: ${result.reason}\n`;
  const within = result.mostBytes === undefined ? '' : ` within ${memory(result.mostBytes)}`;
  const verdict = result.target === undefined ? '' : `; target ${speedOf(result.target)}${within}, ${result.status}`;
  return [
    heading,
    sideLine('roadloom', result.unit, result.ours),
    sideLine(result.peerName, result.unit, result.peer),
    ...(result.notes ?? []).map((line) => `  ${line}`),
    `  ${speedOf(result.ratio)}, by the ${result.clock} clock${verdict}\n`,
  ].join('\n');
}
