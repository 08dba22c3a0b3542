import { memoized } from '../../core/collections/memoized.ts';
import { type Point, TURN } from '../../core/geometry/vector.ts';
import { hashOf, unitOf } from '../../core/random/random.ts';
import { HEADROOM_M } from '../../world/built/footprint.ts';
import type { PropInstance } from '../../world/built/mesh.ts';
import { BUILT_IN_MODELS, reachOf } from '../props/models/index.ts';
import { squareRound } from '../vicinity/rectangle.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';

/** The copies of each model. */
export type Plants = Map<string, PropInstance[]>;

interface Spread {
  crownM: number;
  /** Of the part that a lorry could strike. */
  lowM: number;
}

/** Taken for a model whose shape is not known here. */
export const USUAL_SPREAD: Spread = { crownM: 3, lowM: 1.2 };
/** No built-in plant reaches farther from its trunk. */
export const CROWN_REACH_M = 7;
/** A road may lie this far above a tree's foot and still pass under its crown. */
const STEP_M = 0.1;
const TRUNK_M = 0.5;
/** A crown may brush a wall by this share of its radius. */
const CROWN_OVERLAP = 0.45;
const ROOT_M = 1.5;

const spreadOfBuiltIn = memoized(
  (model: string): Spread => ({ crownM: reachOf(model), lowM: reachOf(model, HEADROOM_M + STEP_M) }),
);
export const spreadOf = (model: string) => (BUILT_IN_MODELS.includes(model) ? spreadOfBuiltIn(model) : USUAL_SPREAD);

/** Collects plants, and turns away any that would stand in a road or a building, or hang low over a lane. */
export class Planter {
  readonly plants: Plants = new Map();
  readonly #vicinity: Vicinity;

  constructor(vicinity: Vicinity) {
    this.#vicinity = vicinity;
  }

  /** On open, dry ground. */
  plant(model: string, point: Point, scale: number, headingRad?: number): boolean {
    const y = this.#vicinity.dryHeightAt(point);
    if (y === undefined || this.#vicinity.roads.onGround.within(squareRound(point, TRUNK_M)).length > 0) return false;
    return this.plantAt(model, point, y, scale, headingRad);
  }

  /** The same for what needs no earth, and so may stand on a paved place too. */
  stand(model: string, point: Point, scale: number, headingRad?: number): boolean {
    if (!this.#vicinity.placeAt(point)) return this.plant(model, point, scale, headingRad);
    return this.plantAt(model, point, this.#vicinity.heightAt(point), scale, headingRad);
  }

  /** At a given height, so on a sidewalk too. */
  plantAt(model: string, point: Point, y: number, scale: number, headingRad?: number): boolean {
    const { roads, built } = this.#vicinity;
    const { crownM, lowM } = spreadOf(model);
    const near = (reachM: number) =>
      roads.passagesIn(squareRound(point, reachM * scale)).filter(({ highY }) => highY > y - ROOT_M);
    const underCrown = near(crownM);
    if (
      underCrown.length > 0 &&
      (scale < 1 || underCrown.some(({ roadY }) => roadY > y + STEP_M) || near(lowM).length > 0)
    )
      return false;
    if (!built.isFree(squareRound(point, crownM * scale * (1 - CROWN_OVERLAP)))) return false;
    this.place(model, point, y, scale, headingRad ?? TURN * unitOf(hashOf(point.x, point.z)));
    return true;
  }

  /** Wherever the caller has made room for it. */
  place(model: string, point: Point, y: number, scale: number, headingRad: number): void {
    const instances = this.plants.get(model) ?? [];
    this.plants.set(model, instances);
    instances.push({ at: [point.x, y, point.z], headingRad, scale });
  }
}
