import { packError, type Reply, type Request, type Tasks } from './messages.ts';
import { onMessage, type Port, type WorkerHandle } from './port.ts';

/** Makes a worker's tasks from the pool's `setup`. It is called once for each setup, so the tasks can share caches. */
export type MakeTasks<Setup> = (setup: Setup) => Tasks | Promise<Tasks>;

/** The worker's side of a `WorkerPool`. `port` is `self` in a browser, and `parentPort` in Node. */
export function serveTasks<Setup>(port: Port, makeTasks: MakeTasks<Setup>): void {
  let setup: Setup;
  let tasks: Tasks | Promise<Tasks> | undefined;
  const reply = (message: Reply, buffers: ArrayBuffer[] = []) => port.postMessage(message, buffers);

  async function answer(name: string, input: unknown): Promise<void> {
    tasks ??= makeTasks(setup);
    const all = await tasks;
    if (!Object.hasOwn(all, name)) throw new Error(`The worker has no task "${name}".`);
    const moved = new Set<ArrayBuffer>();
    const result = await all[name](input as never, (buffers) => {
      for (const buffer of buffers) moved.add(buffer);
    });
    reply({ result }, [...moved]);
  }

  onMessage<Request>(port, (request) => {
    if ('setup' in request) [setup, tasks] = [request.setup as Setup, undefined];
    else answer(request.task, request.input).catch((error) => reply({ error: packError(error) }));
  });
}

/** A worker that runs on the caller's own thread. Its messages are cloned like any other's, so it gives the same. */
export function localWorker<Setup>(makeTasks: MakeTasks<Setup>): WorkerHandle {
  const { port1: outer, port2: inner } = new MessageChannel();
  serveTasks(inner, makeTasks);
  (inner as Partial<WorkerHandle>).unref?.();
  outer.start();
  return Object.assign(outer, { terminate: () => outer.close() });
}
