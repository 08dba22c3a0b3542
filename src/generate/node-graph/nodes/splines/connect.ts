import { type Box, boxesMeet, boxOf } from '../../../../core/geometry/loops.ts';
import { bearing, DEG, wrapAngle } from '../../../../core/geometry/vector.ts';
import { hashCell, unitOf } from '../../../../core/random/random.ts';
import { defineNode, type NodeContext, setting } from '../../define-node.ts';
import { figure } from '../../limits.ts';
import type { GraphPoint, GraphSpline, Points } from '../../ports.ts';
import { byId } from '../../routing/layout.ts';
import { NeighbourSearch } from './neighbours.ts';

/** Lines that meet more sharply than this would make roads that run side by side. */
const LEAST_ANGLE_RAD = 42 * DEG;
const MOST_ARMS = 4;
/** The most points that one request may join. */
const MOST_POINTS = 10_000;

const inOrder = (a: GraphPoint, b: GraphPoint) => (a.id < b.id ? [a, b] : [b, a]);
const placeOf = ({ x, y, z }: GraphPoint) => (y === undefined ? { x, z } : { x, y, z });

function refuseCrowd(points: Points, box: Box, { refuse }: NodeContext): void {
  const count = points.within(box).length;
  if (count <= MOST_POINTS) return;
  const cause = `It was asked to join ${figure(count)} points, beyond the limit of ${figure(MOST_POINTS)}.`;
  refuse(cause, 'Ask for a smaller area, or set the points farther apart.');
}

export const connect = defineNode({
  type: 'connect',
  summary: 'Joins points into one network of straight lines that never cross, however far apart they lie.',
  inputs: { points: 'points' },
  outputs: { splines: 'splines' },
  settings: {
    loops: setting.number(0.5, 0, 1).describe('The share of further lines, beyond those that join all the points.'),
  },
  create({ points }, { loops }, context) {
    const neighbours = new NeighbourSearch(points, context);

    /** The needed lines of a point, and the further ones that it has room for. */
    function welcomeAt(point: GraphPoint): GraphPoint[] {
      const { near } = neighbours.of(point);
      const welcome = near.filter(({ isNeeded }) => isNeeded).map((neighbour) => neighbour.point);
      for (const { point: other, isNeeded } of near) {
        if (isNeeded || welcome.length >= MOST_ARMS) continue;
        const [a, b] = inOrder(point, other);
        const isWanted = unitOf(hashCell(context.seed, a.hash, b.hash)) < loops;
        const isApart = (arm: GraphPoint) =>
          Math.abs(wrapAngle(bearing(point, arm) - bearing(point, other))) >= LEAST_ANGLE_RAD;
        if (isWanted && welcome.every(isApart)) welcome.push(other);
      }
      return welcome;
    }

    return {
      splines: {
        extent: points.extent,
        within(box) {
          refuseCrowd(points, box, context);
          const splines = new Map<string, GraphSpline>();
          for (const point of neighbours.owning(box)) {
            for (const { point: other, isNeeded } of neighbours.of(point).near) {
              const [a, b] = inOrder(point, other);
              const id = `${a.id}~${b.id}`;
              if (splines.has(id) || !boxesMeet(boxOf([a, b]), box)) continue;
              const welcomes = (host: GraphPoint, guest: GraphPoint) =>
                welcomeAt(host).some(({ id }) => id === guest.id);
              if (!isNeeded && !(welcomes(a, b) && welcomes(b, a))) continue;
              splines.set(id, { id, points: [placeOf(a), placeOf(b)], ends: [a.id, b.id], isLoop: !isNeeded });
            }
          }
          return [...splines.values()].sort(byId);
        },
      },
    };
  },
});
