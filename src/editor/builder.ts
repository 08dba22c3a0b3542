import type { World } from '../document/schema/world.ts';
import type { BuiltWorld, WorldFiles } from '../model/built-world.ts';

export interface BuildRequest {
  world: World;
  files: WorldFiles;
}

/** What the worker says: any number of stages, and then one of the other two. */
export type BuildMessage = { stage: string } | { built: BuiltWorld } | { error: string };

/** Builds worlds off the page's thread. The latest request wins: one that is still running is stopped. */
export class Builder {
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;

  /** Resolves to nothing if a later request took its place. */
  build(request: BuildRequest, onStage: (stage: string) => void): Promise<BuiltWorld | undefined> {
    this.#abandon?.();
    const worker = this.#worker ?? new Worker('worker.js', { type: 'module' });
    this.#worker = worker;
    return new Promise((resolve, reject) => {
      const stop = () => {
        worker.terminate();
        this.#worker = undefined;
        this.#abandon = undefined;
      };
      this.#abandon = () => {
        stop();
        resolve(undefined);
      };
      worker.onerror = ({ message }) => {
        stop();
        reject(new Error(message || 'The builder could not be started.'));
      };
      worker.onmessage = ({ data }: MessageEvent<BuildMessage>) => {
        if ('stage' in data) return onStage(data.stage);
        this.#abandon = undefined;
        if ('built' in data) resolve(data.built);
        else reject(new Error(data.error));
      };
      worker.postMessage(request);
    });
  }
}
