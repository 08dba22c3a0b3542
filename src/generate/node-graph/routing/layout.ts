import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf, middleOf } from '../../../core/geometry/loops.ts';
import { distanceToSegment } from '../../../core/geometry/polyline.ts';
import { bearing, distance, type Point, shifted } from '../../../core/geometry/vector.ts';
import type { NodeContext } from '../define-node.ts';
import type { GraphSpline, Splines } from '../ports/splines.ts';
import { spreadArms } from './spread-arms.ts';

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
export interface Arm {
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
export class Layout {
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

  /** At least those whose straight line comes within a distance of a box. */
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

  armsAt(node: RoadNode): Arm[] {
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

  armOf(link: RoadLink, node: RoadNode): Arm {
    return this.armsAt(node).find((arm) => arm.link.id === link.id) as Arm;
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
