// Long work on the calling thread is cut into turns. The event loop runs between any two, so that input, timers and
// more urgent work get in. All callers share one queue, because they share the thread.

import { onAbort } from './on-abort.ts';
import { nextJob, type Queued } from './queue.ts';

interface Turn extends Queued {
  take(): void;
}

const waiting = new Set<Turn>();
let isPlanned = false;

/** A message is used because browsers delay nested timers by 4 ms, and those of a hidden page by a second. */
function planTurn(): void {
  if (isPlanned || waiting.size === 0) return;
  isPlanned = true;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    isPlanned = false;
    nextJob(waiting, [], () => false)?.take();
    planTurn();
  };
  port2.postMessage(undefined);
}

/** Does some work on this thread once nothing more urgent waits. If the signal comes first, it fails with its reason. */
export function inTurn<Result>(
  work: () => Result,
  { priority, signal }: Pick<Queued, 'priority'> & { signal?: AbortSignal } = {},
): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const turn: Turn = {
      priority,
      take() {
        waiting.delete(turn);
        stopListening();
        try {
          resolve(work());
        } catch (error) {
          reject(error);
        }
      },
    };
    const stopListening = onAbort(signal, () => {
      waiting.delete(turn);
      reject(signal?.reason);
    });
    waiting.add(turn);
    planTurn();
  });
}
