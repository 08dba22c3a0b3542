import type { World } from '../../world/document/schema/world.ts';
import { keepHeights, keepShapes } from '../../world/edits/stay-put.ts';
import type { BuiltHeights } from './built-heights.ts';

/** The result of an edit that adds, joins or removes roads, with the others left as they lay. Those that are `free` may bend. */
export const locally = (builtHeights: BuiltHeights, before: World, after: World, free?: readonly string[]): World =>
  keepHeights(before, keepShapes(before, after, free), (road, at) => builtHeights.builtRoadY(before, road, at));
