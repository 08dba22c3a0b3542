import { DEG, positiveAngle, shifted, toDecimals, type Vec3, wrapAngle } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { figureOf, type PlacedWorld } from './figures.ts';
import type { AxisPlan } from './plan.ts';
import { raised, type View } from './view.ts';

/** A free direction in which a road could leave a node. */
export interface NodePort {
  node: string;
  portDeg: number;
  /** Where it is drawn. */
  at: Vec3;
}

export const PORT_PX = 30;
const TAKEN_RAD = 30 * DEG;

/** The bearings on which a node's roads leave it, clockwise from north. */
export function armBearings({ world, axes }: AxisPlan, node: string): number[] {
  return [...new Set(roadsByNode(world).get(node))]
    .flatMap((id) => {
      const [{ from, to }, path] = [world.roads[id], axes.get(id)?.path];
      if (!path) return [];
      return [
        ...(from === node ? [path.start.headingRad] : []),
        ...(to === node ? [path.end.headingRad + Math.PI] : []),
      ];
    })
    .map(positiveAngle)
    .sort((a, b) => a - b);
}

/** Front, right, back and left, but for those that roads have taken. With no heading, they are square to a road. */
export function portsOf(layout: PlacedWorld, view: View, node: string): NodePort[] {
  const { x, z, headingDeg } = layout.plan.world.nodes[node];
  const [centre] = figureOf(layout, { kind: 'node', id: node });
  const arms = armBearings(layout.plan, node);
  const frontRad = headingDeg === undefined ? (arms[0] ?? 0) : headingDeg * DEG;
  return [0, 1, 2, 3]
    .map((quarter) => frontRad + (quarter * Math.PI) / 2)
    .filter((headingRad) => arms.every((armRad) => Math.abs(wrapAngle(armRad - headingRad)) > TAKEN_RAD))
    .map((headingRad) => ({
      node,
      portDeg: toDecimals(positiveAngle(headingRad - (headingDeg ?? 0) * DEG) / DEG, 2) % 360,
      at: raised(shifted({ x, z, headingRad }, PORT_PX * view.metresPerPixel(centre), 0), centre[1]),
    }));
}
