/** A worker ended, or could not start, while it had a job. */
export class WorkerError extends Error {
  override readonly name = 'WorkerError';
}
