import { groupBy } from '../../core/collections/group-by.ts';
import type { Loop } from '../../core/geometry/polygons.ts';
import { quote } from '../../core/input/fault.ts';
import { hashOf, Random } from '../../core/random/random.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Tree } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type BulkOf, LARGEST_PLANT } from '../props/bulk.ts';
import { squareRound } from '../vicinity/rectangle.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import { type Planter, USUAL_SPREAD } from './planter.ts';

/** Between the user's model and a made-up wall. */
const CLEAR_M = 0.5;

export const isOwnModel = ({ models = {} }: World, { model = 'tree' }: Tree) => Object.hasOwn(models, model);

/** The land that a single tree of the user's own model takes. What is made up keeps off it. */
export function groundsOf(tree: Tree, bulkOf: BulkOf): Loop {
  const reachM = Math.max(USUAL_SPREAD.crownM, bulkOf(tree.model ?? 'tree').topM);
  return squareRound(tree, LARGEST_PLANT * reachM + CLEAR_M);
}

/** Returns those that could not stand where they were put. */
export function plantSingleTrees(vicinity: Vicinity, planter: Planter, trees: readonly Tree[]): Tree[] {
  return trees.filter(({ x, z, model = 'tree' }) => {
    const isOnRoadside = vicinity.roads.onGround.contains({ x, z });
    const y = isOnRoadside || !vicinity.hasGround ? vicinity.heightAt({ x, z }) : vicinity.dryHeightAt({ x, z });
    const scale = new Random(hashOf(x, z)).range(1, LARGEST_PLANT);
    return y === undefined || !planter.plantAt(model, { x, z }, y, scale);
  });
}

/** One warning for each model of which single trees are left out. */
export function lostTrees(vicinity: Vicinity, lost: readonly Tree[]): Diagnostic[] {
  return [...groupBy(lost, ({ model = 'tree' }) => model)].map(([model, [first, ...others]]) => ({
    code: 'tree-left-out',
    severity: 'warning',
    message: `The ${quote(model)} at trees[${vicinity.world.trees?.indexOf(first)}]${others.length > 0 ? ` and ${others.length} more` : ''} would stand in a road, a building or water, and ${others.length > 0 ? 'are' : 'is'} left out. Move it clear.`,
    at: [first.x, vicinity.heightAt(first), first.z],
    ids: [model],
  }));
}
