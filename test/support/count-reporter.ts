import type { Reporter, TestModule } from 'vitest/node';
import { NO_DATA } from './outside-data.ts';

/** Ends a run with one plain line of totals, in which a file that could not load counts as a failure. */
export default class CountReporter implements Reporter {
  onTestRunEnd(files: readonly TestModule[], unhandledErrors: readonly unknown[]) {
    const count = (state: 'passed' | 'failed' | 'skipped') =>
      files.reduce((sum, file) => sum + [...file.children.allTests(state)].length, 0);
    const broken = files.filter((file) => file.errors().length > 0).length + unhandledErrors.length;
    console.log(`${count('passed')} passed, ${count('failed') + broken} failed, ${count('skipped')} skipped`);
    // CI installs every program, but a clone cannot fetch other people's data.
    const skips = files.flatMap((file) => [...file.children.allTests('skipped')].map((test) => test.result()));
    if (process.env.CI && skips.some((skip) => skip.state === 'skipped' && skip.note !== NO_DATA)) process.exitCode = 1;
  }
}
