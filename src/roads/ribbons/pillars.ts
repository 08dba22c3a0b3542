import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { sweep } from '../../core/geometry/sweep.ts';
import { length2, TURN } from '../../core/geometry/vector.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import type { RibbonShape } from './ribbon-shape.ts';
import { pointOn } from './sections.ts';
import type { Spline } from './spline.ts';
import type { SplineSample } from './spline-sample.ts';

const RADIUS_M = 0.7;
const SIDES = 10;
/** A slab that leans more than this has no underside for a pillar to meet. */
const LEAST_UPRIGHT = 0.7;
const SHORTEST_M = 0.3;
const PROBE_STEP_M = 2;
const CLEARANCE_M = RADIUS_M + PROBE_STEP_M;

/** Whether a pillar under this place would stand in the way on a ribbon below. */
type Obstructs = (top: SplineSample) => boolean;

export function obstructionTest(splines: readonly Spline[]): Obstructs {
  const probes = splines.flatMap((spline) =>
    Array.from({ length: Math.ceil(spline.lengthM / PROBE_STEP_M) + 1 }, (_, i) => spline.sampleAt(i * PROBE_STEP_M)),
  );
  const reachM = (probe: SplineSample) => probe.widthM / 2 + CLEARANCE_M;
  const index = new BoxIndex(probes, (probe) => boxOf([probe], reachM(probe)));
  return (top) =>
    index.near(top.x, top.z).some((probe) => {
      const apartM = length2(probe.x - top.x, probe.z - top.z);
      // The ribbon's own slope falls by less than this, so what lies lower is another level.
      return apartM < reachM(probe) && top.y - probe.y > apartM + SHORTEST_M;
    });
}

/** Round pillars under the centre line, from the underside down to `groundY`. */
export function pillarMesh(shape: RibbonShape, groundY: number, everyM: number, obstructs: Obstructs): Mesh {
  const mesh = new MeshBuilder();
  for (const { fromM, toM } of shape.runs) {
    const insetM = shape.endless ? everyM / 2 : Math.min(2 * RADIUS_M, (toM - fromM) / 2);
    const spanM = Math.max(0, toM - fromM - 2 * insetM);
    const spans = Math.round(spanM / everyM);
    for (let i = 0; i <= spans; i++) {
      const top = shape.spline.sampleAt(fromM + insetM + (spans && (spanM * i) / spans));
      const tall = top.y - shape.thicknessM - groundY > SHORTEST_M;
      if (tall && top.normalY > LEAST_UPRIGHT && !obstructs(top)) addPillar(mesh, top, shape.thicknessM, groundY);
    }
  }
  return mesh.finish();
}

function addPillar(mesh: MeshBuilder, top: SplineSample, thicknessM: number, groundY: number): void {
  const [x, y, z] = pointOn(top, 0, -thicknessM / 2);
  const radiusM = Math.min(RADIUS_M, top.widthM / 3);
  sweep(mesh, 2, SIDES + 1, (row, side, corner) => {
    const east = radiusM * Math.sin((TURN * side) / SIDES);
    const south = radiusM * Math.cos((TURN * side) / SIDES);
    corner.x = x + east;
    corner.z = z + south;
    corner.y = row === 0 ? groundY : y - (east * top.normalX + south * top.normalZ) / top.normalY;
    corner.u = (radiusM * TURN * side) / SIDES;
    corner.v = -corner.y;
  });
}
