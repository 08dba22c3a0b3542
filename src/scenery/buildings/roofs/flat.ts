import { containsConvex } from '../../../core/geometry/loops.ts';
import { areaOf, type Region } from '../../../core/geometry/polygons.ts';
import { shaded } from '../../../core/geometry/tinted-mesh-builder.ts';
import { cornersOf, measured, moved, rectangleRound, rightward } from '../../vicinity/rectangle.ts';
import { roofMesh, type Shell, trimMesh } from '../shell.ts';
import { band, block, fillRegion, joinRings, ring } from '../tile-meshes.ts';
import { outset } from './outset.ts';

export const PARAPET_M = 0.6;
/** Lift heads and plant rise this far above a roof at most. */
export const ROOF_PLANT_M = 2.4;

const CORNICE_M = 0.14;
const PARAPET_THICKNESS_M = 0.25;
const AREA_A_PLANT_M2 = 130;
const MOST_PLANTS = 6;

/** A level roof behind a parapet that juts out as a cornice, with some plant on it. */
export function layFlatRoof(shell: Shell, region: Region): void {
  const { eavesY, roofHeightM, design } = shell;
  const frame = rectangleRound(region[0]);
  const mesh = roofMesh(shell);
  const across = rightward(frame.along);
  fillRegion(mesh, region, 'up', (point) =>
    mesh.vertex(
      point.x,
      eavesY,
      point.z,
      measured(point, frame.centre, frame.along),
      measured(point, frame.centre, across),
    ),
  );
  if (roofHeightM > 0 && (shell.isNearRoad || design.levels > 2)) raiseParapet(shell, region);
  if (design.kind === 'shed' || design.kind === 'canopy' || design.kind === 'house' || shell.isRoofHeightSet) return;

  const { random } = shell;
  const plants = Math.min(MOST_PLANTS, Math.floor(areaOf(region) / AREA_A_PLANT_M2));
  for (let n = 0; n < plants; n++) {
    const aside = moved(frame.centre, across, frame.halfWidthM * random.range(-0.6, 0.6));
    const centre = moved(aside, frame.along, frame.halfLengthM * random.range(-0.8, 0.8));
    const size = n === 0 ? 1 : random.range(0.3, 0.6);
    const plant = { centre, along: frame.along, halfLengthM: 2.2 * size, halfWidthM: 1.6 * size };
    if (!containsConvex(region, cornersOf(plant, 0.6))) continue;
    const tint = n === 0 ? design.trimTint : shaded([0.95, 1, 1], random.range(0.25, 0.5));
    block(shell.meshes.of('tint', tint), cornersOf(plant), eavesY, eavesY + ROOF_PLANT_M * size);
  }
}

function raiseParapet(shell: Shell, region: Region): void {
  const { eavesY, roofHeightM, isNearRoad } = shell;
  // A cornice is seen only from near and below.
  const outer = isNearRoad ? outset(region, CORNICE_M) : region;
  const inner = outset(region, -PARAPET_THICKNESS_M);
  const trim = trimMesh(shell);
  const topY = eavesY + roofHeightM;
  band(trim, outer, eavesY, topY);
  for (let n = 0; n < outer.length; n++) {
    const corners = outer[n].length;
    const outside = ring(trim, outer[n], () => topY, [0, 1]);
    const inside = ring(trim, inner[n], () => topY, [-0.6, 0.8]);
    joinRings(trim, outside, inside, corners);
    const foot = ring(trim, inner[n], () => eavesY, [-1, 0]);
    joinRings(trim, inside, foot, corners);
    if (!isNearRoad) continue;
    const wall = ring(trim, region[n], () => eavesY, [0, -1]);
    const drip = ring(trim, outer[n], () => eavesY, [0, -1]);
    joinRings(trim, wall, drip, corners);
  }
}
