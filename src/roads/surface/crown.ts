import { smoothstepChords } from '../../core/geometry/vector.ts';
// A swept road falls from its middle to each edge. A patch has no crown, so the crown flattens before one.

import { listOf } from '../../core/collections/group-by.ts';
import { clamp, lerp, smoothstep } from '../../core/geometry/vector.ts';
import { blendAt } from '../profile/stretch.ts';
import type { Reach } from '../run.ts';
import { isFastAt, RIDE_STRAY_M } from './ride.ts';

const FADE_M = 8;
/** On a fast road it flattens over this much of the drive, and with no break of grade. */
const FAST_FADE_S = 2.5;

/** How the crown fades at one end of a free reach, if a patch lies there. */
function fadeAt({ run, fromM, toM }: Reach, atEnd: boolean): { fadeM: number; isSmooth: boolean } | undefined {
  if (atEnd ? toM >= run.lengthM : fromM <= 0) return undefined;
  const endM = atEnd ? toM : fromM;
  const isSmooth = isFastAt(run, endM);
  return { fadeM: isSmooth ? FAST_FADE_S * run.spanAt(endM).road.speedMps : FADE_M, isSmooth };
}

/** The fall from the middle to each edge, as rise over run. */
export function crownAt(reach: Reach, alongM: number): number {
  const stretch = reach.run.stretchAt(alongM);
  let [smooth, plain] = [1, 1];
  for (let end = 0; end < 2; end++) {
    const fade = fadeAt(reach, end === 1);
    if (!fade) continue;
    const share = clamp((end === 1 ? reach.toM - alongM : alongM - reach.fromM) / fade.fadeM, 0, 1);
    if (fade.isSmooth) smooth *= smoothstep(share);
    else plain = Math.min(plain, share);
  }
  return lerp(stretch.from.profile.crown, stretch.to.profile.crown, blendAt(stretch, alongM)) * smooth * plain;
}

/** Where the crown starts to flatten, and the rows that a smooth fade needs. */
export function crownStations(reach: Reach): number[] {
  const { run, fromM, toM } = reach;
  const fades = [fadeAt(reach, false), fadeAt(reach, true)];
  const roomM = (toM - fromM) / (fades[0] && fades[1] ? 2 : 1);
  return fades.flatMap((fade, end) => {
    const [endM, way] = end === 0 ? [fromM, 1] : [toM, -1];
    if (!fade?.isSmooth) return fade ? endM + way * Math.min(fade.fadeM, roomM) : [];
    const fallM = run.stretchAt(endM).from.profile.crown * run.halfWidthAt(endM);
    const rows = Math.ceil(smoothstepChords(fallM, RIDE_STRAY_M));
    return listOf(rows, (i) => endM + (way * (i + 1) * fade.fadeM) / rows).filter((atM) => atM > fromM && atM < toM);
  });
}
