/** Work that ends sooner than this needs no running commentary. */
const QUIET_MS = 1500;
const CLEAR_LINE = '\r\x1b[K';

let isLineOpen = false;
let lastSaidMs = 0;

/** Users' text, without the control characters that would steer a terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n]/gu, '\uFFFD');

/** Takes the progress line off a terminal. */
export function endProgress(): void {
  if (isLineOpen) process.stderr.write(CLEAR_LINE);
  isLineOpen = false;
}

/** A message, on stderr. */
export function tell(text: string): void {
  endProgress();
  process.stderr.write(`${text}\n`);
}

/** A result, on stdout. */
export function print(text: string): void {
  endProgress();
  process.stdout.write(`${text}\n`);
}

/** Says what is being done: in one line that a terminal rewrites, or in a log once the work proves long. */
export function progress(doing: string): void {
  const nowMs = performance.now();
  const line = `[${(nowMs / 1000).toFixed(1)} s] ${printable(doing)}…`;
  lastSaidMs = nowMs;
  if (process.stderr.isTTY) {
    process.stderr.write(CLEAR_LINE + line.slice(0, process.stderr.columns - 1));
    isLineOpen = true;
  } else if (nowMs > QUIET_MS) tell(line);
}

/** `progress`, for what is called many times a second. */
export function progressNowAndThen(doing: string): void {
  if (performance.now() - lastSaidMs > (process.stderr.isTTY ? QUIET_MS / 10 : QUIET_MS)) progress(doing);
}

/** Less of the work than this says too little of the rest. */
const LEAST_SHARE = 0.02;

function roughly(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Tells how many of some pieces of work are done, and how long the rest should take. Call it with each one's weight. */
export function progressMeter(noun: string, weights: readonly number[]): (weight: number) => void {
  const [startMs, total] = [performance.now(), weights.reduce((sum, weight) => sum + weight, 0)];
  let [count, done] = [0, 0];
  return (weight) => {
    [count, done] = [count + 1, done + weight];
    const leftS = ((performance.now() - startMs) / 1000) * (total / done - 1);
    const left = count < weights.length && done > total * LEAST_SHARE ? `, about ${roughly(leftS)} left` : '';
    progressNowAndThen(`${count} of ${weights.length} ${noun}s done${left}`);
  };
}
