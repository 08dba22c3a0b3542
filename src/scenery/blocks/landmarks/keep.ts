import type { TileMeshes } from '../../buildings/tile-meshes.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import {
  battlement,
  battlements,
  DOOR_COLOR,
  openings,
  openingsRound,
  prism,
  slateMesh,
  spire,
  stoneMesh,
} from './masonry.ts';
import { type Frame, groundUnder, type PlanWorks, takes } from './works.ts';

export const KEEP_SIDE_M = 38;
const WALL = { heightM: 6.5, thicknessM: 2.2 };
const TOWER = { radiusM: 4, heightM: 12, sides: 12 };
const SLIT = { widthM: 0.45, heightM: 1.7 };

function raiseTower(
  vicinity: Vicinity,
  meshes: TileMeshes,
  frame: Frame,
  aheadM: number,
  rightM: number,
  topY: number,
) {
  const ring = (byM: number) => frame.polygon(aheadM, rightM, TOWER.radiusM + byM, TOWER.sides);
  prism(stoneMesh(meshes), ring(0), vicinity.footingY(groundUnder(vicinity, ring(0))[0]), topY);
  openingsRound(meshes, ring(0), { ...SLIT, sillY: topY - 3.4 }, 2);
  spire(slateMesh(meshes), ring(0.6), topY, 2 * TOWER.radiusM);
}

/** Each side is level, and steps with the ground from the last. It returns the highest top. */
function raiseWalls(vicinity: Vicinity, meshes: TileMeshes, frame: Frame, sideM: number): number {
  const [halfM, { thicknessM }] = [sideM / 2, WALL];
  // In the order in which a rectangle's edges face.
  const walls = [
    frame.rectangle(0, halfM, sideM, thicknessM),
    frame.rectangle(halfM, 0, thicknessM, sideM),
    frame.rectangle(0, -halfM, sideM, thicknessM),
    frame.rectangle(-halfM, 0, thicknessM, sideM),
  ];
  const tops = walls.map((wall, side) => {
    const [lowY, highY] = groundUnder(vicinity, wall);
    prism(stoneMesh(meshes), wall, vicinity.footingY(lowY) - 2, highY + WALL.heightM);
    battlement(stoneMesh(meshes), wall[side], wall[(side + 1) % 4], highY + WALL.heightM);
    return highY + WALL.heightM;
  });
  const gate = frame.rectangle(halfM + 0.5, 0, 6, 9);
  const [lowY] = groundUnder(vicinity, gate);
  const doorY = vicinity.heightAt(frame.at(halfM + 3.5, 0));
  prism(stoneMesh(meshes), gate, vicinity.footingY(lowY), tops[1] + 3);
  battlements(stoneMesh(meshes), gate, tops[1] + 3);
  openings(meshes, gate[1], gate[2], { sillY: doorY - 0.5, widthM: 3.6, heightM: 5, color: DOOR_COLOR });
  openings(meshes, gate[1], gate[2], { ...SLIT, sillY: tops[1], count: 2 });
  return Math.max(...tops);
}

/** A square of walls with a gatehouse and four round towers, about a great tower. */
export const planKeep: PlanWorks = (frame, sideM = KEEP_SIDE_M) => {
  const grounds = frame.rectangle(0, 0, sideM + 2 * TOWER.radiusM, sideM + 2 * TOWER.radiusM);
  return {
    grounds,
    raise(vicinity, meshes) {
      if (!takes(vicinity, grounds)) return false;
      const wallY = raiseWalls(vicinity, meshes, frame, sideM);
      for (const ahead of [-0.5, 0.5]) {
        for (const right of [-0.5, 0.5]) {
          raiseTower(vicinity, meshes, frame, ahead * sideM, right * sideM, wallY + TOWER.heightM - WALL.heightM);
        }
      }
      const great = frame.rectangle(-sideM / 8, 0, sideM * 0.38, sideM * 0.42);
      const topY = wallY + frame.random.range(14, 19);
      prism(stoneMesh(meshes), great, vicinity.footingY(groundUnder(vicinity, great)[0]), topY);
      battlements(stoneMesh(meshes), great, topY);
      for (let sillY = topY - 4; sillY > wallY - 2; sillY -= 5) {
        openingsRound(meshes, great, { sillY, widthM: 0.9, heightM: 2.1, count: 3 });
      }
      spire(slateMesh(meshes), frame.rectangle(-sideM / 8, 0, sideM * 0.28, sideM * 0.32), topY + 0.05, 6);
      return true;
    },
  };
};
