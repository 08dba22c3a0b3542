import { wrapAngle } from '../../../core/geometry/vector.ts';
import { farEnd, type Layout, type RoadLink, type RoadNode } from './layout.ts';

export type RoadRank = 'main' | 'minor' | 'spur';

/** A way that runs straight on through its nodes is a main road if it has this many links. */
const LINKS_OF_MAIN_ROAD = 8;
const STRAIGHT_ON_RAD = 1e-6;

function straightOn(layout: Layout, link: RoadLink, node: RoadNode): RoadLink | undefined {
  const onwardRad = layout.armOf(link, node).headingRad + Math.PI;
  return layout.armsAt(node).find(({ headingRad }) => Math.abs(wrapAngle(headingRad - onwardRad)) < STRAIGHT_ON_RAD)
    ?.link;
}

/** All the links of one way have one rank, so a road keeps its look across junctions. The last to a dead end is a spur. */
export function rankOf(layout: Layout, link: RoadLink): RoadRank {
  if (link.ends.some((node) => layout.armsAt(node).length === 1)) return 'spur';
  let count = 1;
  for (let node of link.ends) {
    for (let next = straightOn(layout, link, node); next; next = straightOn(layout, next, node)) {
      if (++count === LINKS_OF_MAIN_ROAD) return 'main';
      node = farEnd(next, node);
    }
  }
  return 'minor';
}
