import { allCorners, clippedLoop, containsConvex, piecesOf } from '../../../core/geometry/loops.ts';
import { intersection, type Region } from '../../../core/geometry/polygons.ts';
import { between } from '../../../core/geometry/polyline.ts';
import { shaded } from '../../../core/geometry/tinted-mesh-builder.ts';
import { distance, length2, type Point } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import { CELL_M } from '../../materials/buildings/sheet.ts';
import {
  cornersOf,
  direction,
  measured,
  moved,
  type Rectangle,
  rectangleAlong,
  rectangleRound,
  rightward,
} from '../../vicinity/rectangle.ts';
import { roofMesh, type Shell, trimMesh, wallMesh } from '../shell.ts';
import { band, fillLevel, fillRegion, lifted } from '../tile-meshes.ts';
import { blankRowAt } from '../walls/panels.ts';
import { outset } from './outset.ts';
import { skeletonOf } from './skeleton.ts';

const OVERHANG_M = 0.4;
const BOARD_M = 0.16;
/** The skeleton takes cubic time. */
const MOST_HIPPED_CORNERS = 60;
/** Eaves never hang farther below the top of the wall, however steep the roof. */
const MOST_DROP_M = 0.3;
const CHIMNEY = { halfLengthM: 0.45, halfWidthM: 0.28, riseM: 0.8 };
const SOOT = linearColor('#4a4744');
const CHIMNEY_BRICK = linearColor('#8c5f4d');
const LEAD = linearColor('#a9a6a1');

/** Slopes down to every wall, with a level top where the building is too deep for a ridge. False if it cannot be laid. */
export function layHippedRoof(shell: Shell, region: Region): boolean {
  if (allCorners(region).length > MOST_HIPPED_CORNERS) return false;
  const { roofHeightM, isRoofHeightSet, design } = shell;
  for (const overhangM of [OVERHANG_M, 0]) {
    const eaves = outset(region, overhangM);
    const skeleton = skeletonOf(
      eaves,
      overhangM + (isRoofHeightSet ? rectangleRound(region[0]).halfLengthM : roofHeightM / design.pitch),
    );
    if (!skeleton) continue;
    const peak = allCorners(skeleton.slopes).reduce((a, b) => (b.depthM > a.depthM ? b : a));
    const pitch = isRoofHeightSet ? roofHeightM / Math.max(peak.depthM - overhangM, OVERHANG_M) : design.pitch;
    const edgeY = shell.eavesY - Math.min(overhangM * pitch, shell.isNearRoad ? 0 : MOST_DROP_M);
    const riseM = shell.eavesY + Math.max(peak.depthM - overhangM, 0) * pitch - edgeY;
    const mesh = roofMesh(shell);
    for (const slope of skeleton.slopes) {
      const along = direction(slope[0], slope[1]);
      fillRegion(mesh, [slope], 'up', (point) => {
        const upM = (point.depthM * riseM) / peak.depthM;
        return mesh.vertex(
          point.x,
          edgeY + upM,
          point.z,
          measured(point, slope[0], along),
          -length2(point.depthM, upM),
        );
      });
    }
    for (const top of piecesOf(skeleton.top)) fillLevel(shell.meshes.of('roof-felt', LEAD), top, edgeY + riseM, 'up');
    if (!shell.isNearRoad) return true;
    band(trimMesh(shell), eaves, edgeY - BOARD_M, edgeY);
    fillLevel(trimMesh(shell), eaves, edgeY - BOARD_M, 'down');
    addChimney(shell, region, peak, rectangleRound(region[0]).along, edgeY + riseM);
    return true;
  }
  return false;
}

/** Two slopes from one ridge, or a single one. The walls rise to meet them. */
export function layRidgedRoof(shell: Shell, region: Region, isGabled: boolean): void {
  const frame = shell.ridge ? rectangleAlong(region[0], shell.ridge) : rectangleRound(region[0]);
  const across = rightward(frame.along);
  const runM = isGabled ? frame.halfWidthM : 2 * frame.halfWidthM;
  const riseM = shell.isRoofHeightSet ? shell.roofHeightM : Math.min(shell.roofHeightM, runM * shell.design.pitch);
  const ridge = isGabled ? frame.centre : moved(frame.centre, across, -frame.halfWidthM);
  const fromRidge = (point: Point) => measured(point, ridge, across);
  const downM = (point: Point) => (isGabled ? Math.abs(fromRidge(point)) : fromRidge(point));
  const heightAt = (point: Point) => shell.eavesY + riseM * (1 - downM(point) / runM);
  const eaves = outset(region, Math.min(OVERHANG_M, (MOST_DROP_M * runM) / riseM));
  const thicknessM = shell.isNearRoad ? BOARD_M : 0;

  for (const side of isGabled ? halvesOf(eaves, frame, fromRidge) : [eaves]) {
    const mesh = roofMesh(shell);
    const slant = length2(1, riseM / runM);
    fillRegion(mesh, side, 'up', (point) =>
      mesh.vertex(
        point.x,
        heightAt(point) + thicknessM,
        point.z,
        measured(point, ridge, frame.along),
        downM(point) * slant,
      ),
    );
    if (!shell.isNearRoad) continue;
    const trim = trimMesh(shell);
    fillRegion(trim, side, 'down', (point) => trim.vertex(point.x, heightAt(point), point.z));
  }
  for (const [a, b] of edgesOf(region, fromRidge)) raiseGable(shell, a, b, heightAt, riseM);
  if (!shell.isNearRoad) return;
  for (const [a, b] of edgesOf(eaves, fromRidge)) {
    const [aY, bY] = [heightAt(a), heightAt(b)];
    trimMesh(shell).face([lifted(a, aY), lifted(b, bY), lifted(b, bY + thicknessM), lifted(a, aY + thicknessM)]);
  }
  const stack = moved(ridge, frame.along, frame.halfLengthM * shell.random.range(-0.7, 0.7));
  if (isGabled) addChimney(shell, region, stack, frame.along, shell.eavesY + riseM);
}

function halvesOf(eaves: Region, frame: Rectangle, fromRidge: (point: Point) => number): Region[] {
  return [1, -1].flatMap((side) => {
    const half = (loop: Point[]) => clippedLoop(loop, (point) => side * fromRidge(point));
    const isSimple = eaves.length === 1 && edgesOf(eaves, fromRidge).length <= eaves[0].length + 2;
    return isSimple ? [[half(eaves[0])]] : piecesOf(intersection(eaves, [half(cornersOf(frame, 2 * OVERHANG_M))]));
  });
}

/** Every edge, split where it passes under the ridge. */
function edgesOf(region: Region, fromRidge: (point: Point) => number): [Point, Point][] {
  return region.flatMap((loop) =>
    loop.flatMap((a, i): [Point, Point][] => {
      const b = loop[(i + 1) % loop.length];
      if (fromRidge(a) * fromRidge(b) >= 0) return [[a, b]];
      const under = between(a, b, fromRidge(a) / (fromRidge(a) - fromRidge(b)));
      return [
        [a, under],
        [under, b],
      ];
    }),
  );
}

function raiseGable(shell: Shell, a: Point, b: Point, heightAt: (point: Point) => number, riseM: number): void {
  const { eavesY, storeyM } = shell;
  if (Math.max(heightAt(a), heightAt(b)) - eavesY < 1e-3) return;
  const mesh = wallMesh(shell);
  const vertex = (point: Point, y: number) =>
    mesh.vertex(
      point.x,
      y,
      point.z,
      (distance(a, point) * CELL_M) / shell.design.bayM,
      CELL_M * blankRowAt(y - eavesY, riseM, storeyM),
    );
  mesh.quad(vertex(a, eavesY), vertex(b, eavesY), vertex(b, heightAt(b)), vertex(a, heightAt(a)));
}

function addChimney(shell: Shell, region: Region, centre: Point, along: Point, ridgeY: number): void {
  const { kind, wallTint, facade } = shell.design;
  const isLivedIn = kind === 'house' || kind === 'apartments' || kind === 'shops';
  const stack = { centre, along, halfLengthM: CHIMNEY.halfLengthM, halfWidthM: CHIMNEY.halfWidthM };
  if (!isLivedIn || shell.isRoofHeightSet || shell.random.chance(0.3)) return;
  if (!containsConvex(region, cornersOf(stack))) return;
  const topY = ridgeY + CHIMNEY.riseM;
  const tint = facade === 'brick' || facade === 'boards' ? CHIMNEY_BRICK : shaded(wallTint, 0.75);
  band(shell.meshes.of('tint', tint), [cornersOf(stack)], Math.max(shell.eavesY, ridgeY - 1), topY);
  shell.meshes.of('tint', SOOT).face(cornersOf(stack).map((corner) => lifted(corner, topY)));
}
