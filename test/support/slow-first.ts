import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOWEST = /godot.(traffic|pictures)\.test|package.install\.test|docs.examples\.test|\.browser\.test/;

/** A fresh clone knows no durations, and a slow suite that starts last leaves the other cores idle. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
