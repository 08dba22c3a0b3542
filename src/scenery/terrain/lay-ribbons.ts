// Takes the ribbons that follow or cut the ground, and gives them with their heights, and the rings that the ground is cut to.

import { flattened } from '../../core/collections/group-by.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { clamp, DEG, evenSteps } from '../../core/geometry/vector.ts';
import { InputError, unlessRefused } from '../../core/input/input-error.ts';
import { splineWithinLimit } from '../../roads/ribbons/build-ribbons.ts';
import { splineOfRibbon } from '../../roads/ribbons/ribbon-spline.ts';
import type { Ground, Ring, RingPoint } from '../../world/built/footprint.ts';
import type { BuildContext, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import type { Ribbon } from '../../world/document/schema/ribbon.ts';
import type { World } from '../../world/document/schema/world.ts';
import { groundUnder } from './ground.ts';

interface RibbonOrder {
  id: string;
  ribbon: Ribbon;
  waters: World['areas'];
}

export interface LaidRibbons {
  ribbons: Record<string, Ribbon>;
  rings: Ring[];
}

/** A ribbon that follows the ground gets a point this often, at the mean height of the ground this far before and after it. */
const FOLLOW = { stepM: 8, windowM: [-12, -8, -4, 0, 4, 8, 12] };
const RING_STEP_M = 2;
const SECTIONS_A_RING = 32;
/** A ribbon that lies higher over the ground than this flies, and gets no bank. */
const HIGHEST_FILL_M = 3;
/** The cosine of the steepest bank or slope that the ground is shaped to. */
const LEAST_UPRIGHT = 0.75;
/** The ground meets the slab's side, this far in from its edge and under its top. */
const TUCK_M = 0.04;

function followed(ribbon: Ribbon, ground: Ground): Ribbon {
  const spline = splineOfRibbon(ribbon);
  const placesM = evenSteps(spline.lengthM, Math.max(3, Math.ceil(spline.lengthM / FOLLOW.stepM)));
  const points = placesM.slice(0, ribbon.closed ? -1 : undefined).map((alongM) => {
    const { x, y, z, widthM, bankRad } = spline.sampleAt(alongM);
    // The window stays even about its point, so that a slope does not lift or sink the ends.
    const halfM = ribbon.closed ? Infinity : Math.min(alongM, spline.lengthM - alongM);
    const round = FOLLOW.windowM.map((byM) => spline.sampleAt(alongM + clamp(byM, -halfM, halfM)));
    const groundY = round.reduce((sum, own) => sum + ground.heightAt(own.x, own.z), 0) / round.length;
    return { x, y: y + groundY, z, widthM, bankDeg: bankRad / DEG };
  });
  return { ...ribbon, ground: 'cut', points };
}

function ringsOf(owner: string, ribbon: Ribbon, ground: Ground | undefined): Ring[] {
  const spline = splineOfRibbon(ribbon);
  const placesM = evenSteps(spline.lengthM, Math.ceil(spline.lengthM / RING_STEP_M));
  const sections = placesM.map((alongM) => {
    const { x, y, z, rightX, rightY, rightZ, normalY, widthM } = spline.sampleAt(alongM);
    const isOpen = ribbon.holes?.some(({ fromM, toM }) => alongM > fromM && alongM < toM);
    if (isOpen || normalY < LEAST_UPRIGHT || y - (ground?.heightAt(x, z) ?? y) > HIGHEST_FILL_M) return undefined;
    return [1, -1].map((side) => {
      const outM = side * (widthM / 2 - TUCK_M);
      return { x: x + outM * rightX, y: y + outM * rightY - TUCK_M, z: z + outM * rightZ, outwardSlope: 0, owner };
    });
  });
  const isWhole = ribbon.closed && sections[0] && sections.at(-1);
  const rings: Ring[] = [];
  for (let first = 0, last = 0; first < sections.length; first = last > first ? last : ++last) {
    while (sections[first] && sections[last + 1] && last - first < SECTIONS_A_RING) last++;
    if (last === first) continue;
    const own = sections.slice(first, last + 1).filter((section) => section !== undefined);
    const sideOf = (side: number, beyond: number) => {
      const goesOn = sections[beyond] || (isWhole && (beyond < 0 || beyond === sections.length));
      return (side ? own.toReversed() : own).map(
        (section, i): RingPoint => ({
          ...section[side],
          edge: i < own.length - 1 ? 'side' : goesOn ? 'seam' : 'open-end',
        }),
      );
    };
    rings.push({ points: [...sideOf(0, last + 1), ...sideOf(1, first - 1)] });
  }
  return rings;
}

/** One that cannot be built stays as it is, and the stage that meshes it says why. */
function lay({ id, ribbon, waters }: RibbonOrder, context: BuildContext): { ribbon: Ribbon; rings: Ring[] } {
  if (unlessRefused(() => splineWithinLimit(ribbon)) instanceof InputError) return { ribbon, rings: [] };
  const ground = groundUnder(waters, context);
  const laid = ribbon.ground === 'follow' && ground ? followed(ribbon, ground) : ribbon;
  return { ribbon: laid, rings: ringsOf(id, laid, ground) };
}

export const LAY_RIBBONS_STAGE: Stage<RibbonOrder, ReturnType<typeof lay>> = {
  name: 'ribbons on the ground',
  make: (orders, context) => orders.map((order) => lay(order, context)),
};

export function* layRibbonSteps({ ribbons = {} }: World, waters: World['areas']): Steps<LaidRibbons> {
  const jobs = Object.entries(ribbons).flatMap(([id, ribbon]) =>
    ribbon.ground ? { id, box: boxOf(ribbon.points), input: { id, ribbon, waters } } : [],
  );
  const laid = yield* outputsOf(LAY_RIBBONS_STAGE, jobs);
  return {
    ribbons: { ...ribbons, ...Object.fromEntries(jobs.map(({ id }, i) => [id, laid[i].ribbon])) },
    rings: flattened(laid, ({ rings }) => rings),
  };
}
