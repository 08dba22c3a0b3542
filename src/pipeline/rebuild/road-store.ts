import { layOutPlan, type RoadPlan } from '../../roads/lay-out-roads.ts';
import { buildRoadside } from '../../roads/roadside/roadside.ts';
import type { Contact } from '../../roads/surface/contacts.ts';
import type { BulkOf } from '../../scenery/props/bulk.ts';
import type { HeightAt } from '../../scenery/props/footing.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Stages } from '../build-world.ts';
import { dressRoads } from '../dress-roads.ts';
import { editedRoads } from './changes.ts';
import { near } from './extents.ts';
import { junctionKey, type Piece, piecesOf, runKey } from './pieces.ts';
import { keysByOwner, ownerName, type Products, productsOf, reusingProducts } from './products.ts';
import { planWindow, type Window } from './window.ts';

/**
 * How many roads from an edit each window in turn reaches. A moved node bends the roads beyond its neighbours, those
 * move the mouths of the next, and the junctions at the far ends of these need their own roads.
 */
const WINDOW_STEPS = [4, 8, Infinity];

type Keys = ReadonlySet<string>;

/** The built roads of a world, piece by piece. */
export class RoadStore {
  readonly products = new Map<string, Products>();
  readonly #pieces: Map<string, Piece>;
  readonly #ground: Ground | undefined;
  readonly #heightAt: HeightAt;
  readonly #bulkOf: BulkOf;
  #world: World;

  /** Takes from `old` the objects that a full build has made again. */
  constructor({ built, plan, layout, roadside, props, bulkOf, terrain }: Stages, old?: RoadStore) {
    this.#world = built.world;
    this.#ground = plan.ground;
    this.#heightAt = terrain.heightAt;
    this.#bulkOf = bulkOf;
    this.#pieces = piecesOf(plan, bulkOf);
    for (const [key, fresh] of productsOf({ layout, roadside, props, parts: built.parts })) {
      this.products.set(key, reusingProducts(old?.products.get(key), fresh));
    }
  }

  /** Goes on to a world with the same settings. False, with nothing changed, if only a full build can. */
  update(world: World): boolean {
    const roads = editedRoads(this.#world, world);
    const edit = { world, roads, ground: this.#ground, bulkOf: this.#bulkOf, known: this.#pieces };
    // A given height pulls on all the roads that are connected to it. And an edit anywhere may cost the solve of
    // heights another round, which moves slopes that had not settled.
    let isLevel = !hasGivenHeights(world, this.#world) && [...this.#pieces.values()].every((piece) => piece.isLevel);
    for (const steps of roads.size > 0 ? WINDOW_STEPS : []) {
      if (!isLevel && steps !== Infinity) continue;
      const window = planWindow(edit, steps);
      if (mergesNodes(window.plan)) return false;
      if (this.#rebuildIn(window)) break;
      if (steps === Infinity) return false;
      isLevel = window.changed.every((piece) => piece.isLevel);
    }
    this.#world = world;
    return true;
  }

  /** False, with nothing changed, if the window is too small. */
  #rebuildIn(window: Window): boolean {
    const { plan, pieces, changed, replaced, isSound } = window;
    const keysNear = (others: Piece[]) => near(pieces.values(), others).map(({ key }) => key);
    const tiedBefore = (key: string) => this.products.get(key)?.tied ?? [];
    const gone = new Set(replaced.map(({ key }) => key).filter((key) => !pieces.has(key)));
    const withTied = (keys: Iterable<string>) => {
      const all = new Set(keys);
      for (const key of all) for (const other of tiedBefore(key)) all.add(other);
      return new Set([...all].filter((key) => !gone.has(key)));
    };

    for (let stale = withTied([...gone, ...keysNear([...changed, ...replaced])]); ; ) {
      if (![...stale].every(isSound)) return false;
      const context = new Set(keysNear([...stale].map((key) => pieces.get(key) as Piece)));
      for (const key of [...context]) for (const other of tiedBefore(key)) if (!gone.has(other)) context.add(other);
      for (const key of context) for (const run of pieces.get(key)?.runs ?? []) context.add(run);
      if (![...context].every(isSound)) return false;
      const fresh = buildPart(partOf(plan, context, stale, this.products), this.#heightAt, this.#bulkOf);
      const tiedNow = [...stale].flatMap((key) => [...(fresh.get(key) as Products).tied]);
      if (tiedNow.every((key) => stale.has(key))) {
        for (const key of gone) this.#forget(key);
        for (const key of stale) this.#keep(pieces.get(key) as Piece, fresh.get(key) as Products);
        return true;
      }
      stale = withTied([...stale, ...tiedNow]);
    }
  }

  #keep(piece: Piece, fresh: Products): void {
    this.#pieces.set(piece.key, piece);
    this.products.set(piece.key, reusingProducts(this.products.get(piece.key), fresh));
  }

  #forget(key: string): void {
    this.#pieces.delete(key);
    this.products.delete(key);
  }
}

/** A road of no length joins its two nodes into one, and belongs to no piece. */
export const mergesNodes = ({ diagnostics }: Pick<RoadPlan, 'diagnostics'>) =>
  diagnostics.some(({ code }) => code === 'road-of-no-length');

function hasGivenHeights(...worlds: World[]): boolean {
  const isGiven = ({ y }: { y?: number }) => y !== undefined;
  return worlds.some(
    ({ nodes, roads }) =>
      Object.values(nodes).some(isGiven) || Object.values(roads).some(({ via }) => via?.some(isGiven)),
  );
}

/** The pieces of a plan that are in `context`, of which only the `wanted` need be finished. */
function partOf(plan: RoadPlan, context: Keys, wanted: Keys, known: ReadonlyMap<string, Products>): RoadPlan {
  const runs = plan.runs.filter((run) => context.has(runKey(run)));
  const isInside = ({ reaches }: Contact) => reaches.every(({ run }) => context.has(runKey(run)));
  const keys = keysByOwner(plan);
  return {
    ...plan,
    runs,
    junctions: plan.junctions.filter((junction) => context.has(junctionKey(junction))),
    joined: plan.joined.filter(isInside),
    separations: plan.separations.filter(({ contact }) => isInside(contact)),
    isWanted: (owner) => wanted.has(keys.get(ownerName({ owner })) ?? ''),
    // A run at the rim must end where it did, or its edges would be cut into other chords.
    leftOut: runs
      .filter((run) => !wanted.has(runKey(run)))
      .flatMap((run) => known.get(runKey(run))?.inJunctions.map((reach) => ({ ...reach, run })) ?? []),
  };
}

function buildPart(plan: RoadPlan, heightAt: HeightAt, bulkOf: BulkOf): Map<string, Products> {
  const layout = layOutPlan(plan);
  return productsOf(dressRoads(layout, buildRoadside(layout), { heightAt, bulkOf }));
}
