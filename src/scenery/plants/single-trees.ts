import type { Loop } from '../../core/geometry/polygons.ts';
import { hashOf, Random } from '../../core/random/random.ts';
import type { Tree } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type BulkOf, LARGEST_PLANT } from '../props/bulk.ts';
import { squareRound } from '../vicinity/rectangle.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import { type Planter, USUAL_SPREAD } from './planter.ts';

/** Between the user's model and a made-up wall. */
const CLEAR_M = 0.5;

export const isOwnModel = ({ models = {} }: Pick<World, 'models'>, { model = 'tree' }: Tree) =>
  Object.hasOwn(models, model);

/** The land that a single tree of the user's own model takes. What is made up keeps off it. */
export function groundsOf(tree: Tree, bulkOf: BulkOf): Loop {
  const reachM = Math.max(USUAL_SPREAD.crownM, bulkOf(tree.model ?? 'tree').topM);
  return squareRound(tree, LARGEST_PLANT * reachM + CLEAR_M);
}

/** It returns false if the tree cannot stand where it was put. */
export function plantSingleTree(vicinity: Vicinity, planter: Planter, { x, z, model = 'tree' }: Tree): boolean {
  const isPaved = vicinity.roads.onGround.contains({ x, z }) || vicinity.placeAt({ x, z });
  const y = isPaved || !vicinity.hasGround ? vicinity.heightAt({ x, z }) : vicinity.dryHeightAt({ x, z });
  const scale = new Random(hashOf(x, z)).range(1, LARGEST_PLANT);
  return y !== undefined && planter.plantAt(model, { x, z }, y, scale);
}
