import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { SlowFirst } from './test/support/slow-first.ts';

/** These replace a module of Node's, so each needs a process of its own. */
const MOCKING = ['test/cli/{kill,output}.test.ts'];
/** These see what is collected. A compiler that works in the background would hold on to some of it for a moment. */
const COLLECTING = ['test/traffic/memory.test.ts'];
const COLLECTING_FLAGS = ['--expose-gc', '--no-concurrent-recompilation', '--no-concurrent-osr'];

export default defineConfig({
  test: {
    projects: [
      // Loading and warming up the library again for each file would take much of the time.
      {
        extends: true,
        test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: [...MOCKING, ...COLLECTING], isolate: false },
      },
      { extends: true, test: { name: 'alone', include: MOCKING } },
      { extends: true, test: { name: 'collecting', include: COLLECTING, execArgv: COLLECTING_FLAGS } },
    ],
    setupFiles: ['test/support/setup.ts'],
    restoreMocks: true,
    unstubGlobals: true,
    reporters: ['default', './test/support/count-reporter.ts'],
    sequence: { sequencer: SlowFirst },
    // The default leaves a core idle, which on a machine of two doubles the time.
    maxWorkers: Math.min(4, availableParallelism()),
    // A guard against hangs only: speed is measured by `npm run bench`.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
