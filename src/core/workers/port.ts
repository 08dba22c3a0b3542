/**
 * One end of a line between two threads: in a browser a `Worker` or its `self`, in Node a `Worker` of
 * `node:worker_threads` or its `parentPort`.
 */
export interface Port {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
}

/** A thread, as its starter sees it. */
export interface WorkerHandle extends Port {
  terminate(): unknown;
  /** In Node, whether it keeps the program from ending. */
  ref?(): void;
  unref?(): void;
}

interface NodeEvents {
  on(type: string, listener: (value: unknown) => void): void;
}

const hasNodeEvents = (port: Port): port is Port & NodeEvents => typeof (port as Partial<NodeEvents>).on === 'function';
const asTarget = (port: Port) => port as Port & EventTarget;

export function onMessage<T>(port: Port, listener: (message: T) => void): void {
  if (hasNodeEvents(port)) port.on('message', (message) => listener(message as T));
  else {
    asTarget(port).addEventListener('message', (event) => listener((event as MessageEvent<T>).data));
    (port as Partial<MessagePort>).start?.();
  }
}

/** Hears of all that leaves a worker unable to answer. It may hear more than once. */
export function onDeath(worker: WorkerHandle, listener: (reason: string) => void): void {
  const unreadable = () => listener('its answer could not be read');
  if (hasNodeEvents(worker)) {
    worker.on('error', (error) => listener(error instanceof Error ? error.message : String(error)));
    worker.on('exit', (code) => listener(`it exited with code ${code}`));
    worker.on('messageerror', unreadable);
  } else {
    asTarget(worker).addEventListener('error', (event) => {
      event.preventDefault();
      listener((event as ErrorEvent).message ?? 'its script could not be loaded');
    });
    asTarget(worker).addEventListener('messageerror', unreadable);
  }
}
