import { linearColor } from '../../../world/built/color.ts';
import { fillLevel } from '../../buildings/tile-meshes.ts';
import { prism, spire, stoneMesh } from './masonry.ts';
import { groundUnder, type PlanWorks, takes } from './works.ts';

export const MARKET_SIDE_M = 32;
const STALL = { everyM: 4.6, rowsM: 7, edgeM: 4, share: 0.8 };
const FOUNTAIN = { radiusM: 2.6, roomM: 6.5 };

/** Rows of stalls about a fountain. The paving is a place or an area of its own. */
export const planMarket: PlanWorks = (frame, sideM = MARKET_SIDE_M) => ({
  grounds: frame.rectangle(0, 0, sideM, sideM),
  raise(vicinity, meshes, planter) {
    const basin = frame.polygon(0, 0, FOUNTAIN.radiusM, 8);
    if (!takes(vicinity, basin)) return false;
    const [lowY, highY] = groundUnder(vicinity, basin);
    prism(stoneMesh(meshes), basin, vicinity.footingY(lowY), highY + 0.6);
    fillLevel(
      meshes.of('tint', linearColor('#4c7f8c')),
      [frame.polygon(0, 0, FOUNTAIN.radiusM - 0.4, 8)],
      highY + 0.63,
      'up',
    );
    prism(stoneMesh(meshes), frame.polygon(0, 0, 0.5, 4), highY, highY + 3.4);
    spire(stoneMesh(meshes), frame.polygon(0, 0, 0.75, 4), highY + 3.4, 1.3);

    const { random, pose } = frame;
    const reachM = sideM / 2 - STALL.edgeM;
    const [rows, columns] = [Math.floor(reachM / STALL.rowsM + 0.5), Math.floor(reachM / STALL.everyM)];
    for (let row = -rows; row < rows; row++) {
      for (let column = -columns; column <= columns; column++) {
        const [aheadM, rightM] = [(row + 0.5) * STALL.rowsM, column * STALL.everyM];
        if (Math.hypot(aheadM, rightM) < FOUNTAIN.roomM || !random.chance(STALL.share)) continue;
        const model = random.pick(['red-stall', 'red-stall', 'green-stall', 'green-stall', 'crates']);
        planter.stand(model, frame.at(aheadM, rightM), 1, pose.headingRad + (row % 2 ? 0 : Math.PI));
      }
    }
    vicinity.built.add([frame.rectangle(0, 0, sideM, sideM)]);
    return true;
  },
});
