import { groupBy } from '../../core/collections/group-by.ts';
import type { Loop } from '../../core/geometry/polygons.ts';
import { quote } from '../../core/input/fault.ts';
import { hashOf, Random } from '../../core/random/random.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Tree } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import { squareRound } from '../buildings/site/rectangle.ts';
import type { Site } from '../buildings/site/site.ts';
import { type BulkOf, LARGEST_PLANT } from '../props/bulk.ts';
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
export function plantSingleTrees(site: Site, planter: Planter, trees: readonly Tree[]): Tree[] {
  return trees.filter(({ x, z, model = 'tree' }) => {
    const isOnRoadside = site.roads.onGround.contains({ x, z });
    const y = isOnRoadside || !site.hasGround ? site.heightAt({ x, z }) : site.dryHeightAt({ x, z });
    const scale = new Random(hashOf(x, z)).range(1, LARGEST_PLANT);
    return y === undefined || !planter.plantAt(model, { x, z }, y, scale);
  });
}

/** One warning for each model of which single trees are left out. */
export function lostTrees(site: Site, lost: readonly Tree[]): Diagnostic[] {
  return [...groupBy(lost, ({ model = 'tree' }) => model)].map(([model, [first, ...others]]) => ({
    code: 'tree-left-out',
    severity: 'warning',
    message: `The ${quote(model)} at trees[${site.world.trees?.indexOf(first)}]${others.length > 0 ? ` and ${others.length} more` : ''} would stand in a road, a building or water, and ${others.length > 0 ? 'are' : 'is'} left out. Move it clear.`,
    at: [first.x, site.heightAt(first), first.z],
    ids: [model],
  }));
}
