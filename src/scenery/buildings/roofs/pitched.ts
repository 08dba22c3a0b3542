import { allCorners, clippedLoop, containsConvex, piecesOf } from '../../../core/geometry/loops.ts';
import type { Loop } from '../../../core/geometry/polygons.ts';
import { intersection, type Region } from '../../../core/geometry/polygons.ts';
import { between } from '../../../core/geometry/polyline.ts';
import { shaded } from '../../../core/geometry/tinted-mesh-builder.ts';
import { distance, length2, type Point } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import { CELL_M, SHEET_CELLS } from '../../materials/buildings/sheet.ts';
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
import type { Leaning } from '../tile-meshes.ts';
import { fillLevel, fillRegion, joinRings, ring } from '../tile-meshes.ts';
import { blankRowAt } from '../walls/panels.ts';
import { outset } from './outset.ts';
import { skeletonOf } from './skeleton.ts';

const OVERHANG_M = 0.4;
const BOARD_M = 0.16;
const BOARD_HEAD: Leaning = [0.9, 0.44];
const BOARD_FOOT: Leaning = [0.8, -0.6];
const UPRIGHT: Leaning = [1, 0];
const ON_RIDGE_M = 1e-6;
/** A gap of up to this between a wall and its roof lies behind the eaves. */
const HIDDEN_GAP_M = 0.06;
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
    addBoards(shell, eaves, [eaves], () => edgeY - BOARD_M);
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

  const rim = isGabled ? eaves.map((loop) => splitAtRidge(loop, fromRidge)) : eaves;
  const sides = isGabled ? halvesOf(rim, frame, fromRidge) : [rim];
  const mesh = roofMesh(shell);
  const slant = length2(1, riseM / runM);
  for (const side of sides) {
    fillRegion(mesh, side, 'up', (point) =>
      mesh.vertex(
        point.x,
        heightAt(point) + thicknessM,
        point.z,
        measured(point, ridge, frame.along),
        downM(point) * slant,
      ),
    );
  }
  for (const loop of region) {
    for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
      raiseGable(
        shell,
        loop[j],
        isGabled ? underRidge(loop[j], loop[i], fromRidge) : undefined,
        loop[i],
        heightAt,
        riseM,
      );
    }
  }
  if (!shell.isNearRoad) return;
  addBoards(shell, rim, sides, heightAt);
  const stack = moved(ridge, frame.along, frame.halfLengthM * shell.random.range(-0.7, 0.7));
  if (isGabled) addChimney(shell, region, stack, frame.along, shell.eavesY + riseM);
}

/** The boards round the edge of a roof, and the flat `undersides` between them. */
function addBoards(shell: Shell, rim: Region, undersides: Region[], lowAt: (point: Point) => number): void {
  const trim = trimMesh(shell);
  const lows = rim.map((loop) => {
    const low = ring(trim, loop, lowAt, BOARD_FOOT);
    const high = ring(trim, loop, (point) => lowAt(point) + BOARD_M, BOARD_HEAD);
    joinRings(trim, low, high, loop.length);
    return low;
  });
  for (const underside of undersides) {
    fillRegion(trim, underside, 'down', (point) => {
      const shared = rim[0].length > MOST_HIPPED_CORNERS ? -1 : rim[0].indexOf(point);
      return shared < 0 ? trim.vertex(point.x, lowAt(point), point.z) : lows[0] + shared;
    });
  }
}

function halvesOf(rim: Region, frame: Rectangle, fromRidge: (point: Point) => number): Region[] {
  const isOnRidge = (point: Point) => Math.abs(fromRidge(point)) < ON_RIDGE_M;
  if (rim.length === 1 && rim[0].filter(isOnRidge).length <= 2) {
    return [1, -1].map((side) => [rim[0].filter((point) => side * fromRidge(point) > -ON_RIDGE_M)]);
  }
  const half = (side: number) => clippedLoop(cornersOf(frame, 2 * OVERHANG_M), (point) => side * fromRidge(point));
  return [1, -1].flatMap((side) => piecesOf(intersection(rim, [half(side)])));
}

/** Where an edge passes under the ridge, if it does. */
function underRidge(a: Point, b: Point, fromRidge: (point: Point) => number): Point | undefined {
  const [aM, bM] = [fromRidge(a), fromRidge(b)];
  return Math.min(aM, bM) < -ON_RIDGE_M && Math.max(aM, bM) > ON_RIDGE_M ? between(a, b, aM / (aM - bM)) : undefined;
}

function splitAtRidge(loop: Loop, fromRidge: (point: Point) => number): Loop {
  const split: Loop = [];
  for (let i = 0; i < loop.length; i++) {
    split.push(loop[i]);
    const under = underRidge(loop[i], loop[(i + 1) % loop.length], fromRidge);
    if (under) split.push(under);
  }
  return split;
}

/** The wall from the eaves up to the roof, between `a` and `b`. */
function raiseGable(
  shell: Shell,
  a: Point,
  peak: Point | undefined,
  b: Point,
  heightAt: (point: Point) => number,
  riseM: number,
): void {
  const { eavesY, storeyM, design } = shell;
  const tops = (peak ? [b, peak, a] : [b, a]).filter((point) => heightAt(point) - eavesY > HIDDEN_GAP_M);
  if (tops.length === 0) return;
  const mesh = wallMesh(shell);
  // As on the walls, two sheets are the most that it spans.
  const bayM = Math.max(design.bayM, distance(a, b) / (2 * SHEET_CELLS));
  const vertex = (point: Point, y: number) =>
    mesh.vertex(
      point.x,
      y,
      point.z,
      CELL_M * (distance(a, point) / bayM - SHEET_CELLS),
      CELL_M * blankRowAt(y - eavesY, riseM, storeyM),
    );
  const first = vertex(a, eavesY);
  vertex(b, eavesY);
  for (const point of tops) {
    const top = vertex(point, heightAt(point));
    mesh.triangle(first, top - 1, top);
  }
}

function addChimney(shell: Shell, region: Region, centre: Point, along: Point, ridgeY: number): void {
  const { kind, wallTint, facade } = shell.design;
  const isLivedIn = kind === 'house' || kind === 'apartments' || kind === 'shops';
  const stack = { centre, along, halfLengthM: CHIMNEY.halfLengthM, halfWidthM: CHIMNEY.halfWidthM };
  if (!isLivedIn || shell.isRoofHeightSet || shell.random.chance(0.3)) return;
  if (!containsConvex(region, cornersOf(stack))) return;
  const topY = ridgeY + CHIMNEY.riseM;
  const tint = facade === 'brick' || facade === 'boards' ? CHIMNEY_BRICK : shaded(wallTint, 0.75);
  const [mesh, corners] = [shell.meshes.of('tint', tint), cornersOf(stack)];
  const foot = ring(mesh, corners, () => Math.max(shell.eavesY, ridgeY - 1), UPRIGHT);
  const head = ring(mesh, corners, () => topY, UPRIGHT);
  joinRings(mesh, foot, head, corners.length);
  fillLevel(shell.meshes.of('tint', SOOT), [corners], topY, 'up');
}
