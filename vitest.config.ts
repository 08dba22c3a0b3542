import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { SlowFirst } from './test/support/slow-first.ts';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    reporters: ['default', './test/support/count-reporter.ts'],
    sequence: { sequencer: SlowFirst },
    // The default leaves a core idle, which on a machine of two doubles the time.
    maxWorkers: Math.min(4, availableParallelism()),
    // A guard against hangs only: speed is measured by `npm run bench`.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
