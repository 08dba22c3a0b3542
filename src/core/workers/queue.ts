export interface Queued {
  /** The higher goes first. A function is asked again whenever a worker comes free. */
  priority?: number | (() => number);
  /** Jobs with the same key go to the same worker where they can, so that its caches serve them. */
  affinity?: string;
}

export const priorityOf = ({ priority = 0 }: Queued) => (typeof priority === 'number' ? priority : priority());

/**
 * The job that a free worker should take: of those with the highest priority, one whose key it knows; else one whose
 * key no other worker knows; else any. Of equals, the oldest.
 */
export function nextJob<Job extends Queued>(
  jobs: Iterable<Job>,
  ownKeys: readonly string[],
  isKnownElsewhere: (key: string) => boolean,
): Job | undefined {
  let best: Job | undefined;
  let [bestPriority, bestFit] = [-Infinity, -Infinity];
  for (const job of jobs) {
    const priority = priorityOf(job);
    if (priority < bestPriority) continue;
    const key = job.affinity;
    const fit = key === undefined ? 0 : ownKeys.includes(key) ? 1 : isKnownElsewhere(key) ? -1 : 0;
    if (!best || priority > bestPriority || fit > bestFit) [best, bestPriority, bestFit] = [job, priority, fit];
  }
  return best;
}
