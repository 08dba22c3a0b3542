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
