import { signal } from '@preact/signals';
import type { BuiltWorld, WorldFiles } from '../../world/built/built-world.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import {
  type BuildMessage,
  type BuildRequest,
  ListReceiver,
  patchBetween,
  type SentBuild,
  SHARED_KEYS,
} from './messages.ts';

export interface Wish {
  world: World;
  files: WorldFiles;
  /** Whether a gesture is still shaping it. */
  isDraft: boolean;
}

export interface Job extends Wish {
  isWhole: boolean;
}

export interface BuildListener {
  onBuilt(built: BuiltWorld, job: Job): void;
  onError(message: string, job: Job): void;
}

/** What the builder needs of a worker. */
export interface BuildPort {
  postMessage(request: BuildRequest): void;
  onmessage: ((event: MessageEvent<BuildMessage>) => void) | null;
}

/** Terrain, buildings and the check follow once the roads have been left alone for this long. */
const REST_MS = 200;
/** A whole build that takes longer than this would hold a gesture up, so it waits for the gesture's end. */
const QUICK_WHOLE_MS = 800;

/** Builds off the page's thread: the roads at once, and the rest a moment later. The latest wish wins. */
export class Builder {
  /** What is being done; nothing once the last wish has been built in whole. */
  readonly stage = signal<string | undefined>(undefined);
  readonly #port: BuildPort;
  readonly #listener: BuildListener;
  readonly #receivers = SHARED_KEYS.map(() => new ListReceiver());
  #sent: Pick<Wish, 'world'> & Partial<Wish> = { world: EMPTY_WORLD };
  #running: Job | undefined;
  #waiting: Job | undefined;
  #footprint: BuiltWorld['footprint'] = { rings: [], corridors: [] };
  #timer: ReturnType<typeof setTimeout> | undefined;
  #startMs = 0;
  #wholeMs = 0;

  constructor(port: BuildPort, listener: BuildListener) {
    this.#port = port;
    this.#listener = listener;
    port.onmessage = ({ data }) => this.#hear(data);
  }

  /** `isNew` skips the quick step, since nothing of the last world's terrain would fit. */
  build(wish: Wish, isNew = false): void {
    clearTimeout(this.#timer);
    this.#waiting = { ...wish, isWhole: isNew || this.#waiting?.isWhole === true };
    this.stage.value = 'roads';
    if (!this.#running) this.#start(this.#waiting);
  }

  #start(job: Job): void {
    const patch = patchBetween(this.#sent.world, job.world);
    this.#port.postMessage({
      patch,
      files: job.files === this.#sent.files ? undefined : job.files,
      isWhole: job.isWhole,
    });
    this.#sent = this.#running = job;
    this.#waiting = undefined;
    this.#startMs = performance.now();
  }

  #hear(message: BuildMessage): void {
    const job = this.#running;
    if ('stage' in message) this.stage.value = message.stage;
    if (!job || 'stage' in message) return;
    this.#running = undefined;
    if (job.isWhole) this.#wholeMs = performance.now() - this.#startMs;
    const isDone = job.isWhole || 'error' in message || (job.isDraft && this.#wholeMs > QUICK_WHOLE_MS);
    if (this.#waiting) this.#start(this.#waiting);
    else if (isDone) this.stage.value = undefined;
    else this.#timer = setTimeout(() => this.#start({ ...job, isWhole: true }), REST_MS);
    if ('built' in message) this.#listener.onBuilt(this.#unpack(message.built, job), job);
    else this.#listener.onError(message.error, job);
  }

  #unpack({ lists, footprint, ...rest }: SentBuild, { world, files }: Job): BuiltWorld {
    this.#footprint = footprint ?? this.#footprint;
    const unpacked = Object.fromEntries(SHARED_KEYS.map((key, i) => [key, this.#receivers[i].unpack(lists[i])]));
    return { ...rest, ...unpacked, world, files, footprint: this.#footprint } as BuiltWorld;
  }
}
