// A car's way from where it is, over the links that it has been granted or has planned.

import { rectanglesMeet } from '../../../core/geometry/rectangles.ts';
import { shifted } from '../../../core/geometry/vector.ts';
import { PathPose } from '../../../roads/conflicts/lane-paths.ts';
import { type Knot, knotAt, type Outline } from '../state/manoeuvres.ts';
import { SAME_LEVEL_M } from '../state/obstacles.ts';
import type { Simulation } from '../state/simulation.ts';
import { VEHICLE_SIZES } from '../vehicles.ts';

/** A link, and how far ahead of the car's middle it starts. */
export interface LinkAhead {
  link: number;
  startM: number;
}

const pose = new PathPose();

export function linksAhead(sim: Simulation, car: number, lastMark = sim.cars.pathGranted[car]): LinkAhead[] {
  const way: LinkAhead[] = [];
  for (let mark = sim.cars.pathAt[car], startM = -sim.cars.atM[car]; mark <= lastMark; mark++) {
    const link = sim.linkAtMark(car, mark);
    way.push({ link, startM });
    startM += sim.net.links.lengthM[link];
  }
  return way;
}

/** Where the car will be after `aheadM`, if it follows `knots`. */
export function outlineAhead(sim: Simulation, car: number, way: readonly LinkAhead[], knots: Knot[], aheadM: number) {
  const { links, paths } = sim.net;
  const { link, startM } = way.findLast((own) => own.startM <= aheadM) ?? way[0];
  paths.poseAt(links.lane[link], links.offsetM[link] + aheadM - startM, pose);
  const [odoM, rightM, slope] = knotAt(knots, sim.cars.odoM[car] + aheadM);
  const { lengthM, widthM } = VEHICLE_SIZES[sim.cars.vehicle[car]];
  const { x, z } = shifted(pose, 0, rightM);
  return { x, y: pose.y, z, headingRad: pose.headingRad + Math.atan(slope), lengthM, widthM, odoM, rightM };
}

export const hitsObstacle = ({ obstacles }: Simulation, outline: Outline, marginM: number) =>
  obstacles.bodies.some(
    (body) => Math.abs((body.y ?? outline.y) - outline.y) < SAME_LEVEL_M && rectanglesMeet(outline, body, marginM),
  );
