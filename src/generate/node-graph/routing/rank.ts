import { wrapAngle } from '../../../core/geometry/vector.ts';
import { farEnd, type Layout, type Link, type Site } from './layout.ts';

export type RoadRank = 'main' | 'minor' | 'spur';

/** A way that runs straight on through its sites is a main road if it has this many links. */
const LINKS_OF_MAIN_ROAD = 8;
const STRAIGHT_ON_RAD = 1e-6;

function straightOn(layout: Layout, link: Link, site: Site): Link | undefined {
  const onwardRad = layout.armOf(link, site).headingRad + Math.PI;
  return layout.armsAt(site).find(({ headingRad }) => Math.abs(wrapAngle(headingRad - onwardRad)) < STRAIGHT_ON_RAD)
    ?.link;
}

/** All the links of one way have one rank, so a road keeps its look across junctions. The last to a dead end is a spur. */
export function rankOf(layout: Layout, link: Link): RoadRank {
  if (link.ends.some((site) => layout.armsAt(site).length === 1)) return 'spur';
  let count = 1;
  for (let site of link.ends) {
    for (let next = straightOn(layout, link, site); next; next = straightOn(layout, next, site)) {
      if (++count === LINKS_OF_MAIN_ROAD) return 'main';
      site = farEnd(next, site);
    }
  }
  return 'minor';
}
