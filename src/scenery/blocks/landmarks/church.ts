import type { Point } from '../../../core/geometry/vector.ts';
import { distance } from '../../../core/geometry/vector.ts';
import type { TileMeshes } from '../../buildings/tile-meshes.ts';
import { DOOR_COLOR, openings, openingsRound, prism, slateMesh, spire, stoneMesh } from './masonry.ts';
import { type Frame, groundUnder, type PlanWorks, takes } from './works.ts';

/** The room that a church needs. */
export const CHURCH_M = { depth: 30, width: 14 };
const NAVE = { aheadM: -3, depthM: 21, widthM: 10.5, wallM: 7.5, roofM: 5.2, eavesM: 0.4 };
const TOWER = { aheadM: 10, sideM: 6 };

function layNaveRoof(meshes: TileMeshes, frame: Frame, eavesY: number): void {
  const { aheadM, depthM, widthM, roofM, eavesM } = NAVE;
  const at = (end: number, side: number, overM: number) =>
    frame.at(aheadM + end * (depthM / 2 + overM), side * (widthM / 2 + overM));
  for (const side of [-1, 1]) {
    const slates = slateMesh(meshes);
    const slate = ({ x, z }: Point, y: number, u: number, v: number) => slates.vertex(x, y, z, u, v);
    const [lowY, slopeM] = [eavesY - (eavesM * roofM * 2) / widthM, Math.hypot(roofM, widthM / 2)];
    slates.quad(
      slate(at(-side, side, eavesM), lowY, 0, slopeM),
      slate(at(side, side, eavesM), lowY, depthM, slopeM),
      slate(at(side, 0, eavesM), eavesY + roofM, depthM, 0),
      slate(at(-side, 0, eavesM), eavesY + roofM, 0, 0),
    );
    const stones = stoneMesh(meshes);
    const first = at(side, side, 0);
    const stone = (point: Point, y: number) => stones.vertex(point.x, y, point.z, distance(first, point), -y);
    stones.triangle(stone(first, eavesY), stone(at(side, -side, 0), eavesY), stone(at(side, 0, 0), eavesY + roofM));
  }
}

/** A nave behind a tower with a spire. */
export const planChurch: PlanWorks = (frame) => ({
  grounds: frame.rectangle(2, 0, CHURCH_M.depth + 8, CHURCH_M.width + 12),
  raise(vicinity, meshes) {
    const nave = frame.rectangle(NAVE.aheadM, 0, NAVE.depthM, NAVE.widthM);
    const tower = frame.rectangle(TOWER.aheadM, 0, TOWER.sideM, TOWER.sideM);
    if (!takes(vicinity, frame.rectangle(0, 0, CHURCH_M.depth - 2, CHURCH_M.width - 2))) return false;
    const [lowY, highY] = groundUnder(vicinity, [...nave, ...tower]);
    prism(stoneMesh(meshes), nave, vicinity.footingY(lowY), highY + NAVE.wallM);
    layNaveRoof(meshes, frame, highY + NAVE.wallM);
    openingsRound(meshes, nave, { sillY: highY + 2.4, widthM: 1.3, heightM: 3.8, count: 4, color: '#28323f' }, 2);

    const topY = highY + frame.random.range(18, 23);
    prism(stoneMesh(meshes), tower, vicinity.footingY(lowY), topY);
    openingsRound(meshes, tower, { sillY: topY - 4.2, widthM: 1.1, heightM: 3, count: 2 });
    const doorY = vicinity.heightAt(frame.at(TOWER.aheadM + TOWER.sideM / 2, 0));
    openings(meshes, tower[1], tower[2], { sillY: doorY - 0.4, widthM: 2.2, heightM: 3.9, color: DOOR_COLOR });
    openings(meshes, tower[1], tower[2], { sillY: doorY + 7, widthM: 1.2, heightM: 3, color: '#28323f' });
    const eaves = frame.rectangle(TOWER.aheadM, 0, TOWER.sideM + 0.7, TOWER.sideM + 0.7);
    spire(slateMesh(meshes), eaves, topY, frame.random.range(8, 15));
    return true;
  },
});
