import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf, middleOf } from '../../../core/geometry/loops.ts';
import { distanceToSegment } from '../../../core/geometry/polyline.ts';
import {
  bearing,
  distance,
  type Point,
  positiveAngle,
  shifted,
  TURN,
  wrapAngle,
} from '../../../core/geometry/vector.ts';
import type { NodeContext } from '../define-node.ts';
import type { GraphSpline, Splines } from '../ports.ts';

/** A place where links end: a junction, a joint or a dead end. */
export interface RoadNode extends Point {
  id: string;
  y?: number;
}

/** Two nodes that a road should join. It is plain data, and can be routed with no other link's route. */
export interface RoadLink {
  id: string;
  ends: [from: RoadNode, to: RoadNode];
  isLoop: boolean;
}

/** One end of a link. */
export interface LinkArm {
  link: RoadLink;
  /** The bearing on which it leaves its node. */
  headingRad: number;
}

/** A link's course keeps its arm's bearing this far. */
export const ARM_M = 60;
/** Thicker than this, junctions would touch, and one small box would wait for hundreds of routes. */
const CROWD = { withinM: 200, links: 80 };
const BYTES_PER_ARM = 400;

export const byId = (a: { id: string }, b: { id: string }) => (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
export const farEnd = ({ ends }: RoadLink, node: RoadNode) => (ends[0].id === node.id ? ends[1] : ends[0]);

export function linkOf({ id, points, ends, isLoop = false }: GraphSpline): RoadLink {
  const [from, to] = [points[0], points[points.length - 1]].map(({ x, y, z }, end): RoadNode => {
    const node = { id: ends?.[end] ?? `at_${x.toFixed(1)}_${z.toFixed(1)}`, x, z };
    return y === undefined ? node : { ...node, y };
  });
  return { id, ends: [from, to], isLoop };
}

/** The plan of a network before any road is routed: its links, and how they leave each node. */
export class LinkLayout {
  readonly #splines: Splines;
  readonly #memo: NodeContext['memo'];
  readonly #refuse: NodeContext['refuse'];

  constructor(splines: Splines, { memo, refuse }: NodeContext) {
    this.#splines = splines;
    this.#memo = memo;
    this.#refuse = refuse;
  }

  get extent(): Box | undefined {
    return this.#splines.extent;
  }

  /** The links whose straight lines come within a distance of a box, and perhaps a few more. */
  linksNear(box: Box, withinM: number): RoadLink[] {
    const middle = middleOf(box);
    const reachM = withinM + distance(middle, { x: box.minX, z: box.minZ });
    return this.#splines
      .within(grown(box, withinM))
      .filter(({ points }) => points.length > 1)
      .map(linkOf)
      .filter(({ ends }) => ends[0].id !== ends[1].id && distanceToSegment(...ends, middle) <= reachM)
      .sort(byId);
  }

  armsAt(node: RoadNode): LinkArm[] {
    const find = () => {
      const near = this.linksNear(boxOf([node]), CROWD.withinM);
      if (near.length > CROWD.links) {
        const cause = `${near.length} splines lie within ${CROWD.withinM} m of one place, beyond the limit of ${CROWD.links}.`;
        this.#refuse(cause, 'Set their points about 100 m apart, or more.');
      }
      const links = near.filter(({ ends }) => ends.some(({ id }) => id === node.id));
      const wishes = links.map((link) => ({ headingRad: bearing(node, farEnd(link, node)), isMinor: link.isLoop }));
      return spreadArms(wishes).map((headingRad, i) => ({ link: links[i], headingRad }));
    };
    return this.#memo(`arms ${node.id}`, find, (arms) => BYTES_PER_ARM * arms.length);
  }

  armOf(link: RoadLink, node: RoadNode): LinkArm {
    return this.armsAt(node).find((arm) => arm.link.id === link.id) as LinkArm;
  }

  /** The line that a link's corridor is centred on. */
  spineOf(link: RoadLink): Point[] {
    const armM = Math.min(ARM_M, distance(...link.ends) / 4);
    const [from, to] = link.ends.map((node) =>
      shifted({ ...node, headingRad: this.armOf(link, node).headingRad }, armM, 0),
    );
    return [link.ends[0], from, to, link.ends[1]];
  }
}

interface Wish {
  headingRad: number;
  isMinor: boolean;
}

/** Where the arms of a T point, in quarter turns, if the first, second or third of them is its stem. */
const TEES = [
  [0, 1, 3],
  [0, 1, 2],
  [0, 2, 3],
];
/** A main road goes through a junction, and not a minor one, unless that takes this much more turning. */
const MINOR_THROUGH_RAD2 = 0.6;

/** The headings of a node's arms, turned as little as it takes to make a straight joint, a square T, a crossroads or a star. */
function spreadArms(wishes: readonly Wish[]): number[] {
  const count = wishes.length;
  const clockwiseRad = (i: number) => positiveAngle(wishes[i].headingRad - wishes[0].headingRad);
  const order = wishes.map((_, i) => i).sort((a, b) => clockwiseRad(a) - clockwiseRad(b));
  const patterns =
    count === 3
      ? TEES.map((quarters, stem) => ({ anglesRad: quarters.map((quarter) => (quarter * TURN) / 4), stem }))
      : [{ anglesRad: order.map((_, place) => (place * TURN) / count), stem: -1 }];
  const fits = patterns.map(({ anglesRad, stem }) => {
    const offsRad = order.map((i, place) => clockwiseRad(i) - anglesRad[place]);
    const meanRad = offsRad.reduce((sum, offRad) => sum + offRad, 0) / count;
    const strain = (offRad: number, place: number) =>
      (offRad - meanRad) ** 2 + (place !== stem && wishes[order[place]].isMinor ? MINOR_THROUGH_RAD2 : 0);
    return { anglesRad, meanRad, strain: offsRad.reduce((sum, offRad, place) => sum + strain(offRad, place), 0) };
  });
  const { anglesRad, meanRad } = fits.reduce((best, fit) => (fit.strain < best.strain ? fit : best));
  return wishes.map((_, i) => wrapAngle(wishes[0].headingRad + meanRad + anglesRad[order.indexOf(i)]));
}

export type RoadRank = 'main' | 'minor' | 'spur';

/** A way that runs straight on through its nodes is a main road if it has this many links. */
const LINKS_OF_MAIN_ROAD = 8;
const STRAIGHT_ON_RAD = 1e-6;

function straightOn(layout: LinkLayout, link: RoadLink, node: RoadNode): RoadLink | undefined {
  const onwardRad = layout.armOf(link, node).headingRad + Math.PI;
  return layout.armsAt(node).find(({ headingRad }) => Math.abs(wrapAngle(headingRad - onwardRad)) < STRAIGHT_ON_RAD)
    ?.link;
}

/** All the links of one way have one rank, so a road keeps its look across junctions. The last to a dead end is a spur. */
export function rankOf(layout: LinkLayout, link: RoadLink): RoadRank {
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
