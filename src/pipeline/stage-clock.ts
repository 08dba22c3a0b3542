import { once } from '../scenery/materials/texture.ts';
import type { BuildOptions } from '../world/built/built-world.ts';
import type { Divided } from '../world/built/divided.ts';
import type { Briefs, LaidRoads } from './helper.ts';

/** A stage that several threads could share. The pipeline waits to be given all its shares. */
export interface SharedStage {
  stage: keyof Briefs;
  roads: LaidRoads;
  divide(): Divided<unknown, unknown>;
  brief(): Briefs[keyof Briefs];
}

/** Announces and times the stages of one build. */
export class StageClock {
  readonly timingsMs: Record<string, number> = {};
  readonly #onStage: BuildOptions['onStage'];

  constructor(onStage: BuildOptions['onStage']) {
    this.#onStage = onStage;
  }

  stage<T>(name: string, work: () => T): T {
    const stop = this.#start(name);
    const result = work();
    stop();
    return result;
  }

  *shared<Stage extends keyof Briefs, Share, Whole>(
    name: Stage,
    roads: LaidRoads,
    work: () => Divided<Share, Whole>,
    brief: () => Briefs[Stage],
  ): Generator<SharedStage, [Whole, Share[]], unknown[]> {
    const stop = this.#start(name);
    const divide = once(work);
    const shares = (yield { stage: name, roads, divide, brief }) as Share[];
    const whole = divide().join(shares);
    stop();
    return [whole, shares];
  }

  #start(name: string): () => void {
    this.#onStage?.(name);
    const startMs = performance.now();
    return () => {
      this.timingsMs[name] = Math.round(performance.now() - startMs);
    };
  }
}
