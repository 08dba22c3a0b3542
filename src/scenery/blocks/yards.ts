// The walled yard behind a terraced building. Most are paved, and the others are gardens with a tree.

import { fill } from '../../core/geometry/fill.ts';
import { innerGrid } from '../../core/geometry/inner-grid.ts';
import { allCorners } from '../../core/geometry/loops.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import { counterClockwise } from '../../core/geometry/polygons.ts';
import { between } from '../../core/geometry/polyline.ts';
import { closed, stepsAlong } from '../../core/geometry/segments.ts';
import { Random } from '../../core/random/random.ts';
import { sweepFacets } from '../../roads/roadside/sweeps.ts';
import { linearColor } from '../../world/built/color.ts';
import type { Plot } from '../../world/built/plot.ts';
import type { TileMeshes } from '../buildings/tile-meshes.ts';
import type { Planter } from '../plants/planter.ts';
import { direction, moved, rectangleRound, rightward, squareRound } from '../vicinity/rectangle.ts';
import type { Claims } from '../vicinity/regions.ts';
import { STYLES } from '../vicinity/styles.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';

export interface Yard {
  region: Region;
  seed: number;
  /** What it is paved with, if it is. */
  paving: string | undefined;
}

const PAVINGS = ['concrete', 'concrete', 'paving', 'paving', 'gravel', 'cobbles', undefined, undefined, undefined];
const WALL = { heightM: 1.7, thicknessM: 0.12, stepM: 7, sunkM: 0.4, color: linearColor('#d8cfc2') };
const PAVING = { stepM: 4, liftM: 0.05, levelM: 0.02 };

/** A paved yard takes its land, so that nothing is planted there. */
export function premisesOfYard({ region, seed }: Plot): { claims: Region[]; yard: Yard } {
  const paving = new Random(seed).pick(PAVINGS);
  return { claims: paving ? [region] : [], yard: { region, seed, paving } };
}

/** Lots know only of the roads on the ground, so a deck or a shallow tunnel may cross a yard. */
function isClearOfLanes(vicinity: Vicinity, convex: Loop): boolean {
  const passages = vicinity.roads.passagesIn(counterClockwise(convex));
  return passages.every(({ highY }) => convex.every((corner) => highY < vicinity.heightAt(corner)));
}

function pave(vicinity: Vicinity, meshes: TileMeshes, region: Region, material: string): void {
  const heights = allCorners(region).map((corner) => vicinity.heightAt(corner));
  const isLevel = Math.max(...heights) - Math.min(...heights) < PAVING.levelM;
  const { points, triangles } = isLevel
    ? fill(region)
    : fill(
        region.map((loop) => stepsAlong(closed(loop), PAVING.stepM)),
        innerGrid(region, PAVING.stepM, PAVING.stepM / 2),
      );
  const mesh = meshes.of(material, [1, 1, 1], 'sidewalk');
  const corners = points.map((point) => mesh.vertex(point.x, vicinity.heightAt(point) + PAVING.liftM, point.z));
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = [triangles[i], triangles[i + 1], triangles[i + 2]];
    if (isClearOfLanes(vicinity, [points[a], points[b], points[c]])) mesh.triangle(corners[a], corners[b], corners[c]);
  }
}

/** `walls` are the buildings round it, against which it needs no wall of its own. */
export function layYard(
  vicinity: Vicinity,
  meshes: TileMeshes,
  planter: Planter,
  { region, seed, paving }: Yard,
  walls: Claims,
): void {
  if (!vicinity.hasGround) return;
  if (paving) pave(vicinity, meshes, region, paving);
  else planter.plant(new Random(seed).pick(STYLES[vicinity.style].gardenTrees), rectangleRound(region[0]).centre, 0.8);
  const corners = stepsAlong(closed(region[0]), WALL.stepM);
  for (const [i, from] of corners.entries()) {
    const to = corners[(i + 1) % corners.length];
    const outward = rightward(direction(from, to));
    if (!walls.isFree(squareRound(moved(between(from, to, 1 / 2), outward, 1 / 2), 0.1))) continue;
    if (!isClearOfLanes(vicinity, [from, to, ...[to, from].map((end) => moved(end, outward, -WALL.thicknessM))]))
      continue;
    const sections = [from, to].map((point) => {
      const [inner, y] = [moved(point, outward, -WALL.thicknessM), vicinity.heightAt(point)];
      const [footY, topY] = [y - WALL.sunkM, y + WALL.heightM];
      return [
        { ...inner, y: footY },
        { ...inner, y: topY },
        { ...point, y: topY },
        { ...point, y: footY },
      ];
    });
    sweepFacets(meshes.of('masonry', WALL.color, 'structure'), sections);
  }
}
