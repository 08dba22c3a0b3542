import type { Loop } from '../../../core/geometry/polygons.ts';
import { DEG, type Point, type Pose, shifted, TURN } from '../../../core/geometry/vector.ts';
import { hashOf, Random } from '../../../core/random/random.ts';
import type { Plot } from '../../../world/built/plot.ts';
import type { Landmark } from '../../../world/document/schema/settlement.ts';
import type { TileMeshes } from '../../buildings/tile-meshes.ts';
import type { Planter } from '../../plants/planter.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';

/** One landmark, planned and not yet raised. */
export interface Works {
  /** The land that lots keep off. */
  grounds: Loop;
  /** Its ordinary buildings. */
  plots?: Omit<Plot, 'id'>[];
  /** Adds the rest. It returns false where a road leaves no room. */
  raise(vicinity: Vicinity, meshes: TileMeshes, planter: Planter): boolean;
}

export type PlanWorks = (frame: Frame, lengthM: number | undefined) => Works;

/** A landmark's own axes: ahead is the way that it faces. */
export class Frame {
  readonly pose: Pose;
  readonly random: Random;

  constructor({ x, z, headingDeg = 0 }: Landmark) {
    this.pose = { x, z, headingRad: headingDeg * DEG };
    this.random = new Random(hashOf(x, z));
  }

  at(aheadM: number, rightM: number): Point {
    const { x, z } = shifted(this.pose, aheadM, rightM);
    return { x, z };
  }

  /** Counter-clockwise, about a middle. */
  rectangle(aheadM: number, rightM: number, depthM: number, widthM: number): Loop {
    const corner = (ahead: number, right: number) =>
      this.at(aheadM + (ahead * depthM) / 2, rightM + (right * widthM) / 2);
    return [corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)];
  }

  /** Counter-clockwise, about a middle. */
  polygon(aheadM: number, rightM: number, radiusM: number, sides: number): Loop {
    return Array.from({ length: sides }, (_, n) => {
      const angleRad = (TURN * (n + 0.5)) / sides;
      return this.at(aheadM + radiusM * Math.cos(angleRad), rightM - radiusM * Math.sin(angleRad));
    });
  }

  /** A building of the usual kind, with its door to the front. */
  plot(outline: Loop, design: Partial<Plot>): Omit<Plot, 'id'> {
    return { region: [outline], seed: this.random.int(2 ** 31), density: 0.1, street: this.at(60, 0), ...design };
  }
}

/** The lowest and the highest ground at the corners. */
export function groundUnder(vicinity: Vicinity, corners: Loop): [lowY: number, highY: number] {
  const heights = corners.map((corner) => vicinity.heightAt(corner));
  return [Math.min(...heights), Math.max(...heights)];
}

/** Takes the land under a convex solid, if the roads leave it free. */
export function takes(vicinity: Vicinity, outline: Loop): boolean {
  if (!vicinity.roads.isClear(outline, groundUnder(vicinity, outline)[0])) return false;
  vicinity.built.add([outline]);
  return true;
}
