// Keeps the picture in step with the edits. Each edit gets a draft at once, and the latest edit wins. When no gesture
// is under way, a finished build follows; its tiles replace those of the draft as they arrive, and any edit cancels it.

import { signal } from '@preact/signals';
import { groupBy } from '../../core/collections/group-by.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import type { BuiltTile, WorldBuilder } from '../../pipeline/world-builder.ts';
import { STAGE_NAMES } from '../../pipeline/world-steps.ts';
import type { BuiltWorld, WorldFiles } from '../../world/built/built-world.ts';
import { emptyBuild } from '../../world/built/built-world.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { World } from '../../world/document/schema/world.ts';
import { withNodes } from '../../world/edits/entries.ts';

export interface BuildRequest {
  world: World;
  files: WorldFiles;
  /** Whether a gesture is still shaping it. */
  isPreview: boolean;
}

interface BuildListener {
  /** The middle of the view. */
  near(): Point;
  /** A draft, or a finished world of which only some tiles have arrived. */
  onUnfinished(built: BuiltWorld): void;
  onFinished(built: BuiltWorld, request: BuildRequest): void;
  onError(error: unknown): void;
}

/** A gesture that rests this long is shown finished, if the last finished build took no longer than `QUICK_MS`. */
const REST_MS = 200;
const QUICK_MS = 800;
/** The page takes this many new triangles at a time, and is left alone in between. */
const SLICE = { triangles: 100_000, pauseMs: 120 };

const ownerOf = ({ owner }: MeshPart) => `${owner.kind} ${owner.id}`;

const nothingOf = ({ world, files }: BuildRequest) => emptyBuild(world, files);

/** The parts on show while a finished build arrives. */
class ArrivingParts {
  readonly shown: Set<MeshPart>;
  /** The parts that only the draft has, by owner. They go when the first finished part of their owner comes. */
  readonly #drafted: Map<string, MeshPart[]>;
  readonly #waiting: BuiltTile[] = [];

  constructor(draft: readonly MeshPart[], finished: ReadonlySet<MeshPart>) {
    this.shown = new Set(draft);
    const onlyDrafted = draft.filter((part) => !finished.has(part));
    this.#drafted = groupBy(onlyDrafted, ownerOf);
  }

  add(tile: BuiltTile): void {
    const isShown = tile.parts === tile.replaced && tile.parts.every((part) => this.shown.has(part));
    if (!isShown) this.#waiting.push(tile);
  }

  get isWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  /** Takes the tiles that came first, up to one slice. */
  takeSlice(): void {
    let [taken, triangles] = [0, 0];
    for (; taken < this.#waiting.length && triangles < SLICE.triangles; taken++) {
      const { parts, replaced } = this.#waiting[taken];
      for (const part of parts) if (!this.shown.has(part)) triangles += part.indices.length / 3;
      for (const part of replaced) this.shown.delete(part);
      for (const owner of parts.map(ownerOf)) {
        for (const part of this.#drafted.get(owner) ?? []) this.shown.delete(part);
        this.#drafted.delete(owner);
      }
      for (const part of parts) this.shown.add(part);
    }
    this.#waiting.splice(0, taken);
  }
}

export class Builder {
  /** What is being done; nothing once the last request has been met. */
  readonly stage = signal<string | undefined>(undefined);
  /** How much of that is done, from 0 to 1. */
  readonly progress = signal(0);
  readonly #builder: WorldBuilder;
  readonly #listener: BuildListener;
  /** Cancels all that is done for the open document, and all that is done for the latest request but its draft. */
  #document = new AbortController();
  #finishing = new AbortController();
  #waiting: BuildRequest | undefined;
  #isDrafting = false;
  #finished: BuiltWorld | undefined;
  #finishedMs = 0;

  constructor(builder: WorldBuilder, listener: BuildListener) {
    this.#builder = builder;
    this.#listener = listener;
  }

  /** `isNew` skips the draft, since nothing of the last world would fit. */
  build(request: BuildRequest, isNew = false): void {
    this.#finishing.abort();
    this.#finishing = new AbortController();
    [this.stage.value, this.progress.value] = ['roads', 0];
    this.#waiting = isNew ? undefined : request;
    if (isNew) {
      this.#document.abort();
      this.#document = new AbortController();
      void this.#finish(request, nothingOf(request));
    } else if (!this.#isDrafting) void this.#draftAll();
  }

  /** A draft is never cancelled by the next move, or a quick hand would see none. */
  async #draftAll(): Promise<void> {
    this.#isDrafting = true;
    for (let request = this.#waiting; request; request = this.#waiting) {
      const [{ signal }, finishing] = [this.#document, this.#finishing.signal];
      this.#waiting = undefined;
      try {
        const draft = await this.#builder.build(request.world, { files: request.files, draft: true, signal });
        signal.throwIfAborted();
        this.#listener.onUnfinished(draft);
        if (!finishing.aborted) void this.#finish(request, draft);
      } catch (error) {
        if (!finishing.aborted) this.#fail(error, request);
      }
    }
    this.#isDrafting = false;
  }

  async #finish(request: BuildRequest, draft: BuiltWorld): Promise<void> {
    const { signal } = this.#finishing;
    try {
      if (request.isPreview) {
        if (this.#finishedMs > QUICK_MS) return this.#rest();
        await pause(REST_MS);
      }
      signal.throwIfAborted();
      const built = await this.#stream(request, draft, signal);
      const last = this.#finished;
      this.#finished = built;
      this.#listener.onFinished(built, request);
      if (signal.aborted) return;
      this.#rest();
      if (!last || built.world.terrain !== last.world.terrain) this.#warmUp(request);
    } catch (error) {
      if (!signal.aborted) this.#fail(error, request);
    }
  }

  /** Shows the tiles slice by slice, but for the last, which comes with the finished world. */
  async #stream({ world, files }: BuildRequest, draft: BuiltWorld, signal: AbortSignal): Promise<BuiltWorld> {
    const arriving = new ArrivingParts(draft.parts, new Set(this.#finished?.parts));
    const startMs = performance.now();
    const building = this.#builder.build(world, {
      files,
      signal,
      near: this.#listener.near(),
      onTile: (tile) => arriving.add(tile),
      onStage: (stage) => {
        this.stage.value = stage;
      },
      onProgress: ({ stage, done, total }) => {
        // A stage may have several steps, and the bar never goes back.
        const share = (STAGE_NAMES.indexOf(stage) + done / (total + 1)) / STAGE_NAMES.length;
        this.progress.value = Math.max(this.progress.peek(), toDecimals(share, 2));
      },
    });
    let built: BuiltWorld | undefined;
    for (;;) {
      const paused = pause(SLICE.pauseMs);
      built = await (built ? paused.then(() => building) : Promise.race([building, paused]));
      signal.throwIfAborted();
      this.#finishedMs = performance.now() - startMs;
      const hasNews = arriving.isWaiting;
      arriving.takeSlice();
      if (built && !arriving.isWaiting) return built;
      if (hasNews) this.#listener.onUnfinished({ ...draft, parts: [...arriving.shown] });
    }
  }

  /** A draft that nobody sees, so that the first drag does not wait for its worker to start and to read the terrain. */
  #warmUp({ world, files }: BuildRequest): void {
    const id = Object.values(world.roads).at(0)?.from;
    if (id === undefined) return;
    const nudged = withNodes(world, { [id]: { ...world.nodes[id], x: world.nodes[id].x + 1 } });
    this.#builder.build(nudged, { files, draft: true, signal: this.#document.signal }).catch(() => {});
  }

  #rest(): void {
    this.stage.value = undefined;
  }

  /** A gesture passes through worlds that the user never meant. */
  #fail(error: unknown, { isPreview }: BuildRequest): void {
    this.#rest();
    if (!isPreview) this.#listener.onError(error);
  }
}

const pause = (ms: number) => new Promise<undefined>((resolve) => setTimeout(resolve, ms));
