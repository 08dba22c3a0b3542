import type { ParkingBay } from '../../world/built/level.ts';
import { baysAlong, shared } from '../plan/ranges.ts';
import type { Run } from '../run.ts';
import type { Carriageway } from '../surface/carriageway.ts';
import type { Entrance } from './entrances.ts';
import { blocksEntrance } from './entrances.ts';
/** The length of a bay beside the curb. */
export const KERB_BAY_M = 5.6;
const NARROWEST_M = 1.7;
/** A strip at least this wide is parked in nose first. */
const NOSE_FIRST_M = 4.4;

/** The middle and the width of the parking strip on one side, where there is one that holds a car. */
export function parkingAt(run: Run, alongM: number, side: -1 | 1): { rightM: number; widthM: number } | undefined {
  const stretch = run.stretchAt(alongM);
  const index = stretch.bands.findIndex((band) => band.kind === 'parking' && band.side === side);
  if (index < 0) return undefined;
  const [leftM, rightM] = run.bordersAt(alongM, stretch).slice(index, index + 2);
  return rightM - leftM < NARROWEST_M ? undefined : { rightM: (leftM + rightM) / 2, widthM: rightM - leftM };
}

/** The bearing of what is parked on one side: that of the traffic beside it. */
export const parkedHeadingRad = (run: Run, alongM: number, side: -1 | 1) =>
  run.path.at(alongM).headingRad + (side === run.forwardSide || run.arms[0].lanesIn === 0 ? 0 : Math.PI);

/** The bays of a run's parking strips, where they are painted, but for those before an entrance. */
export function baysOf(run: Run, carriageway: Carriageway, entrances: readonly Entrance[]): ParkingBay[] {
  const stretches = run.isInner
    ? []
    : run.stretches.filter(({ bands }) => bands.some(({ kind }) => kind === 'parking'));
  const lanes = { fromM: run.arms[0].setbackM, toM: run.lengthM - run.arms[1].setbackM };
  const own = entrances.filter((entrance) => entrance.run === run.id);
  // Nobody parks in a roundabout.
  return run.spans
    .filter(({ road }) => !road.isRing)
    .flatMap((span) => {
      const placesM = stretches.flatMap((stretch) => baysAlong(shared(lanes, shared(stretch, span)), KERB_BAY_M));
      return placesM.flatMap((alongM, i) =>
        ([-1, 1] as const).flatMap((side): ParkingBay[] => {
          const strip = parkingAt(run, alongM, side);
          if (!strip) return [];
          const { x, z, headingRad } = run.poseAt(alongM, strip.rightM);
          if (own.some((entrance) => blocksEntrance(entrance, { x, z }, KERB_BAY_M / 2))) return [];
          const facingRad =
            strip.widthM < NOSE_FIRST_M ? parkedHeadingRad(run, alongM, side) : headingRad + (side * Math.PI) / 2;
          const id = `${span.road.id}:${side < 0 === span.isReversed ? 'right' : 'left'}-${i + 1}`;
          return [{ id, at: [x, carriageway.seatOnRun(run, alongM, strip.rightM).y, z], headingRad: facingRad }];
        }),
      );
    });
}
