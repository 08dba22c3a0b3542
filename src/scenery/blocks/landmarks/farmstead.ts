import { linearColor } from '../../../world/built/color.ts';
import { prism, spire } from './masonry.ts';
import { groundUnder, type PlanWorks, takes } from './works.ts';

/** The room that a farmstead needs. */
export const FARMSTEAD_M = { depth: 34, width: 42 };
const BARN_COLORS = ['#a2503c', '#8d7458', '#b9ad98'];

/** A house by the road, with a barn, a silo and bales behind it. */
export const planFarmstead: PlanWorks = (frame) => {
  const { random } = frame;
  const hand = random.pick([-1, 1]);
  const barn = {
    kind: 'shed',
    roof: 'gabled',
    heightM: 8.5,
    roofHeightM: 3.8,
    color: random.pick(BARN_COLORS),
  } as const;
  return {
    grounds: frame.rectangle(0, 0, FARMSTEAD_M.depth, FARMSTEAD_M.width),
    plots: [
      frame.plot(frame.rectangle(8, hand * 11, 8.5, 12.5), { kind: 'house', levels: 2 }),
      frame.plot(frame.rectangle(-2, -hand * 9, 21, 11), barn),
    ],
    raise(vicinity, meshes, planter) {
      const silo = (radiusM: number) => frame.polygon(-10, hand * 1.5, radiusM, 12);
      if (takes(vicinity, silo(2.6))) {
        const [lowY, highY] = groundUnder(vicinity, silo(2.6));
        const topY = highY + random.range(9, 12);
        prism(meshes.of('tint', linearColor('#b5b6b0')), silo(2.6), vicinity.footingY(lowY), topY);
        spire(meshes.of('tint', linearColor('#868c90')), silo(2.75), topY, 1.6);
      }
      for (let n = 0; n < 4; n++)
        planter.plant('hay-bale', frame.at(-11, hand * (8 + 1.7 * n)), 1, frame.pose.headingRad);
      planter.plant('oak', frame.at(-4, hand * 17), 1.1);
      return true;
    },
  };
};
