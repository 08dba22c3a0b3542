import { type Box, boxOf } from '../../core/geometry/loops.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { WorldSurface } from '../../runtime/ground/world-surface.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import type { Chunk, Lod } from '../endless/chunk.ts';
import type { Urgency } from '../endless/chunk-maker.ts';
import {
  type ChunkPlace,
  checkPlace,
  chunkAt,
  chunkName,
  chunksIn,
  distanceToChunk,
  isChunk,
} from '../endless/grid.ts';
import { ChunkSurface } from './chunk-surface.ts';
import { joinLanes } from './joined-lanes.ts';
import { originFor } from './origin.ts';

/** How much of a world is kept round the place that is followed. */
export interface StreamOptions {
  /** Within this, chunks have full detail, colliders and lanes. 400 by default. */
  solidM?: number;
  /** Within this, there are chunks at all. 1200 by default. */
  reachM?: number;
}

/** `before` is the chunk that it will replace, at another level of detail. */
export type MakeChunk = (place: ChunkPlace, lod: Lod, urgency: Urgency, before?: Chunk) => Promise<Chunk>;

/** Where a world has chunks, and what their materials are. */
export interface ChunkedLand {
  placesIn(box: Box): ChunkPlace[];
  looks: Pick<BuiltWorld, 'world' | 'files'>;
  /** All its lanes, where they do not come with the chunks. */
  lanes?: LaneGraph;
}

const ENDLESS: ChunkedLand = {
  placesIn: (box) => chunksIn(box).filter(isChunk),
  looks: { world: EMPTY_WORLD, files: new Map() },
};

const LONGEST_REACH_M = 4000;
/** Detail is kept this far past where it is wanted, so that turning back makes nothing anew. */
const SLACK_M = 96;
const LOOK_AGAIN_M = 16;

interface Order {
  place: ChunkPlace;
  lod: Lod;
  controller: AbortController;
  arrival: Promise<void>;
}

/** Keeps the chunks round a moving place: the nearest first, coarser with distance, and none that are left behind. */
export class ChunkStream {
  /** Called when `chunks` has changed. */
  onChange: (() => void) | undefined;
  /** Called when a chunk cannot be made. It is not asked for again until it has been out of reach. */
  onError: ((error: unknown) => void) | undefined;
  readonly solidM: number;
  readonly reachM: number;
  /** The world's own materials, and the pictures that they name. */
  readonly looks: Pick<BuiltWorld, 'world' | 'files'>;
  readonly #make: MakeChunk;
  readonly #land: ChunkedLand;
  readonly #loaded = new Map<string, Chunk>();
  readonly #orders = new Map<string, Order>();
  readonly #surface: ChunkSurface;
  #centre: Point | undefined;
  #origin: Point = { x: 0, z: 0 };
  #chunks: readonly Chunk[] = [];
  #solid: readonly Chunk[] = [];
  #lanes: LaneGraph | undefined;

  constructor(make: MakeChunk, { solidM = 400, reachM = Math.max(solidM, 1200) }: StreamOptions = {}, land = ENDLESS) {
    if (!(solidM > 0 && reachM >= solidM && reachM <= LONGEST_REACH_M)) {
      throw new InputError({
        cause: `A stream cannot be solid for ${solidM} m and reach ${reachM} m.`,
        cure: `Give a solidM above 0, and a reachM from that up to ${LONGEST_REACH_M}.`,
      });
    }
    this.#make = make;
    this.#land = land;
    this.looks = land.looks;
    this.#surface = new ChunkSurface(land.looks.world, land.lanes?.lanes);
    this.solidM = solidM;
    this.reachM = reachM;
  }

  /** Those that have arrived, in order of place. It is a new list after each change. */
  get chunks(): readonly Chunk[] {
    return this.#chunks;
  }

  /** The colliders of the solid chunks. It stays the same object. */
  get surface(): Pick<WorldSurface, 'sample' | 'cast' | 'nearestLane'> {
    return this.#surface;
  }

  /** The lanes of the solid chunks, for `Traffic`. It is a new graph after each change to them. A whole build has all its own. */
  get lanes(): LaneGraph {
    this.#lanes ??= this.#land.lanes ?? joinLanes(this.#solid);
    return this.#lanes;
  }

  /** A point near the followed place, which moves rarely. Take it from all that you hand to a GPU or a physics engine. */
  get origin(): Readonly<Point> {
    return this.#origin;
  }

  /** How far from the followed place there is a chunk everywhere, at any detail. Haze beyond it hides those that are late. */
  get coveredM(): number {
    const missing = [...this.#orders].filter(([name]) => !this.#loaded.has(name));
    const distancesM = missing.map(([, { place }]) => distanceToChunk(place, this.#centre as Point));
    return Math.min(this.#centre ? this.reachM : 0, ...distancesM);
  }

  /** Call it every frame, with the place of the camera or the car. */
  follow({ x, z }: Point): void {
    if (this.#centre && distance(this.#centre, { x, z }) < LOOK_AGAIN_M) return;
    checkPlace(chunkAt(x, z));
    const centre = { x, z };
    this.#centre = centre;
    this.#origin = originFor(centre, this.#origin);
    const isStale = (place: ChunkPlace) => distanceToChunk(place, centre) > this.reachM + SLACK_M;
    for (const [name, { place, lod }] of this.#orders) if (!this.#suits(place, lod, centre)) this.#cancel(name);
    const gone = this.#chunks.filter(isStale);
    for (const chunk of gone) this.#loaded.delete(chunkName(chunk));
    const places = this.#land.placesIn(boxOf([centre], this.reachM + SLACK_M));
    for (const place of places.sort((a, b) => distanceToChunk(a, centre) - distanceToChunk(b, centre))) {
      this.#see(place, centre);
    }
    if (gone.length > 0) this.#changed();
  }

  /** Whether every chunk within `withinM` of the followed place has arrived, at the detail that it should have. */
  isReady(withinM = this.reachM): boolean {
    return this.#centre !== undefined && this.#awaited(withinM).length === 0;
  }

  /** Resolves when `isReady(withinM)`, and rejects if one of those chunks cannot be made. */
  async ready(withinM = this.reachM): Promise<void> {
    for (let awaited = this.#awaited(withinM); awaited.length > 0; awaited = this.#awaited(withinM)) {
      await Promise.all(awaited.map(({ arrival }) => arrival));
    }
  }

  /** Cancels all work, and lets go of every chunk. `follow` starts it again. */
  stop(): void {
    for (const name of this.#orders.keys()) this.#cancel(name);
    this.#loaded.clear();
    this.#centre = undefined;
    this.#changed();
  }

  /** A chunk that only waits to become coarser is as good as there. */
  #awaited(withinM: number): Order[] {
    const isLacking = ({ place, lod }: Order) => (this.#loaded.get(chunkName(place))?.lod ?? Infinity) > lod;
    const isNear = ({ place }: Order) => distanceToChunk(place, this.#centre as Point) <= withinM;
    return [...this.#orders.values()].filter((order) => isNear(order) && isLacking(order));
  }

  #lodAt(distanceM: number): Lod | undefined {
    if (distanceM > this.reachM) return undefined;
    return distanceM <= this.solidM ? 0 : distanceM <= 2 * this.solidM ? 1 : 2;
  }

  #suits(place: ChunkPlace, lod: Lod, centre: Point): boolean {
    const distanceM = distanceToChunk(place, centre);
    const [finest, coarsest] = [this.#lodAt(distanceM - SLACK_M), this.#lodAt(distanceM)];
    return finest !== undefined && lod >= finest && lod <= (coarsest ?? Infinity);
  }

  #see(place: ChunkPlace, centre: Point): void {
    const name = chunkName(place);
    const [lod, loaded] = [this.#lodAt(distanceToChunk(place, centre)), this.#loaded.get(name)];
    if (loaded && this.#suits(place, loaded.lod, centre)) this.#cancel(name);
    else if (lod !== undefined && !this.#orders.has(name))
      this.#order(place, lod, loaded !== undefined && loaded.lod < lod);
  }

  #order(place: ChunkPlace, lod: Lod, canWait: boolean): void {
    const controller = new AbortController();
    const { signal } = controller;
    const priority = () => -distanceToChunk(place, this.#centre as Point) - (canWait ? this.reachM : 0);
    const arrival = this.#make(place, lod, { priority, signal }, this.#loaded.get(chunkName(place))).then(
      (chunk) => {
        if (signal.aborted) return;
        this.#orders.delete(chunkName(place));
        this.#loaded.set(chunkName(place), chunk);
        this.#changed();
      },
      (error) => {
        if (!signal.aborted) throw error;
      },
    );
    arrival.catch((error) => this.onError?.(error));
    this.#orders.set(chunkName(place), { place, lod, controller, arrival });
  }

  #cancel(name: string): void {
    this.#orders.get(name)?.controller.abort();
    this.#orders.delete(name);
  }

  #changed(): void {
    this.#chunks = [...this.#loaded.values()].sort((a, b) => a.column - b.column || a.row - b.row);
    const solid = this.#chunks.filter(({ lod }) => lod === 0);
    if (solid.length !== this.#solid.length || solid.some((chunk, i) => chunk !== this.#solid[i])) {
      this.#solid = solid;
      this.#surface.show(solid);
      this.#lanes = undefined;
    }
    this.onChange?.();
  }
}
