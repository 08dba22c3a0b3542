import { type ChildProcess, fork } from 'node:child_process';
import type { Input } from './inputs.ts';
import type { Settings, Verdict } from './judge.ts';

const KEPT_CHARS = 8000;

/** Judges inputs in another process, so that a hang or a lack of memory costs one input and not the run. */
export class Runner {
  #child: ChildProcess | undefined;

  async judge(input: Input, settings: Settings, timeoutS: number): Promise<Verdict> {
    this.#child ??= fork(new URL('worker.ts', import.meta.url), { stdio: ['ignore', 'inherit', 'pipe', 'ipc'] });
    const child = this.#child;
    // Progress goes unshown, but the last words of a process that dies say why.
    let lastWords = '';
    child.stderr?.removeAllListeners('data').on('data', (text) => {
      lastWords = (lastWords + text).slice(-KEPT_CHARS);
    });
    const outcome = await new Promise<Verdict | string>((resolve) => {
      const finish = (result: Verdict | string) => {
        clearTimeout(timer);
        child.off('message', finish).off('exit', died);
        resolve(result);
      };
      const fail = (why: string) => {
        finish(why);
        this.stop();
      };
      const died = (code: number | null, signal: string | null) =>
        fail(`The builder died with ${signal ?? code}. ${/^.*error.*/im.exec(lastWords) ?? ''}`);
      const timer = setTimeout(() => fail(`Not done after ${timeoutS} s.`), timeoutS * 1000);
      child.on('message', finish).on('exit', died).send({ input, settings });
    });
    if (typeof outcome !== 'string') return outcome;
    return { name: input.name, failure: outcome, lanes: 0, cleanLanes: 0, buildS: 0, faults: [], disagreements: [] };
  }

  stop(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }
}
