import { TriangleGrid } from '../../src/core/geometry/triangle-grid.ts';
import type { WorldLayout } from '../../src/pipeline/roads/lay-out-world.ts';
import { designSpeedMps } from '../../src/roads/design-speed.ts';
import { covering } from '../../src/roads/plan/ranges.ts';
import type { PlanRoad } from '../../src/roads/plan/run-plan.ts';
import { reachesByRun } from '../../src/roads/roadside/face-reaches.ts';
import { crownAt } from '../../src/roads/surface/crown.ts';
import { sweptHeightAt } from '../../src/roads/surface/swept-faces.ts';

const STEP_M = 0.25;
const WINDOW_S = 0.05;

export interface Jolt {
  /** What the design curve gives, and what the mesh adds to that, in g. */
  designG: number;
  addedG: number;
  inPatch: boolean;
  road: string;
  x: number;
  z: number;
}

/**
 * What a wheel feels `asideM` from the middle of each lane of some roads, every quarter of a metre. It goes at `speedMps`,
 * or else at the limit, wherever the bends allow that.
 */
export function joltsOf(layout: WorldLayout, isRidden: (road: PlanRoad) => boolean, asideM: number, speedMps?: number) {
  const { carriageway } = layout;
  const grids = new Map(
    carriageway.faces.map((face) => [face, new TriangleGrid(face.part.positions, face.part.indices)]),
  );
  const jolts: Jolt[] = [];
  for (const [run, reaches] of reachesByRun(carriageway.faces)) {
    for (const span of run.spans.filter(({ road }) => isRidden(road))) {
      const middleM = (span.fromM + span.toM) / 2;
      const lanesM = [1, -1].flatMap((way) => run.lanesAt(middleM, way > 0).map(({ rightM }) => way * rightM + asideM));
      const ownMps = speedMps ?? span.road.speedMps;
      const steps = Math.round((ownMps * WINDOW_S) / STEP_M);
      for (const rightM of lanesM) {
        const wheel = Array.from({ length: Math.floor((span.toM - span.fromM) / STEP_M) }, (_, i) => {
          const alongM = span.fromM + (i + 0.5) * STEP_M;
          const { x, z } = run.poseAt(alongM, rightM);
          const portion = covering(carriageway.portionsOf(run), alongM);
          const designY = sweptHeightAt(run, alongM, rightM, portion.patch ? 0 : crownAt(portion, alongM));
          const meshY = grids.get(covering(reaches, alongM).face)?.heightNear(x, z, 0) ?? Number.NaN;
          return { x, z, designY, offY: meshY - designY, inPatch: portion.patch !== undefined, alongM };
        });
        for (let i = steps; i < wheel.length - steps; i++) {
          const [before, here, after] = [wheel[i - steps], wheel[i], wheel[i + steps]];
          const [designG, addedG] = (['designY', 'offY'] as const).map(
            (key) => Math.abs(before[key] - 2 * here[key] + after[key]) / ((steps * STEP_M) / ownMps) ** 2 / 9.81,
          );
          const inPatch = before.inPatch || after.inPatch;
          const isFast = speedMps !== undefined || designSpeedMps(run, here.alongM) >= ownMps;
          if (isFast && addedG >= 0) jolts.push({ designG, addedG, inPatch, road: span.road.id, x: here.x, z: here.z });
        }
      }
    }
  }
  return jolts;
}

export const worstOf = (jolts: readonly Jolt[], key: 'designG' | 'addedG') =>
  jolts.reduce((most, jolt) => Math.max(most, jolt[key]), 0);
