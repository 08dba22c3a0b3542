// A recording that goes on past its start, or round several times, holds one lap. Its passes are averaged into that lap.

import { between, nearestShare } from '../../core/geometry/polyline.ts';
import { bearing, clamp, distance, lerp } from '../../core/geometry/vector.ts';
import { SegmentIndex } from '../network/segments.ts';
import { type Lap, meanOf, type TrackPoint } from './lap.ts';

/** Two passes of one place lie this near, head the same way to within this cosine, and are this far apart by road. */
const SAME = { placeM: 10, cosine: 0.8, apartM: 40 };
/** A receiver's heights drift, but not by this much. A road that far above another is a different one. */
const SAME_HEIGHT_M = 15;
/** A line that follows itself for this long is on its next lap. No crossing is so shallow. */
const FOLLOWED_M = 150;
const STEP_M = 5;
const HEADING_REACH_M = 6;
/** A pass counts for less this near to an end of the recording, so that the mean has no step there. */
const FADE_M = 30;

interface Pass {
  atM: number;
  awayM: number;
}

/** Gives each place at which a line passes that at `atM`, its own too, in order. */
function passFinder(line: Lap): (atM: number) => Pass[] {
  const index = new SegmentIndex<TrackPoint, Lap>([line]);
  const headingAt = (atM: number) => bearing(line.at(atM - HEADING_REACH_M), line.at(atM + HEADING_REACH_M));
  return (ownM) => {
    const [point, headingRad] = [line.at(ownM), headingAt(ownM)];
    const passes: Pass[] = [];
    for (const { a, b, index: i } of index.near(point, SAME.placeM)) {
      const share = nearestShare(a, b, point);
      const pass = {
        atM: lerp(line.alongM[i], line.alongM[i + 1], share),
        awayM: distance(between(a, b, share), point),
      };
      if (pass.awayM > SAME.placeM || Math.abs((a.y ?? 0) - (point.y ?? 0)) > SAME_HEIGHT_M) continue;
      const last = passes.at(-1);
      if (!last || pass.atM - last.atM > SAME.apartM) passes.push(pass);
      else if (pass.awayM < last.awayM) passes[passes.length - 1] = pass;
    }
    return passes.filter(({ atM }) => Math.cos(headingAt(atM) - headingRad) > SAME.cosine);
  };
}

/** Where the first lap begins, if the line comes round to follow itself. */
function lapStartM(line: Lap, nextPassM: (atM: number) => number | undefined): number | undefined {
  for (let [atM, fromM] = [0, 0]; atM < line.lengthM; atM += STEP_M) {
    const laterM = nextPassM(atM);
    if (laterM === undefined) fromM = atM + STEP_M;
    // A recording that began elsewhere has joined the track well before the end of the stretch.
    else if (atM - fromM >= FOLLOWED_M) return fromM === 0 ? 0 : atM;
    else if (fromM === 0 && atM > 0 && laterM > line.lengthM - STEP_M) return 0;
  }
  return undefined;
}

/** The points of one lap and how many laps were driven, or nothing if the line never follows itself. */
export function oneLapOf(line: Lap): { points: TrackPoint[]; laps: number } | undefined {
  const passesAt = passFinder(line);
  const nextPassM = (ownM: number) => passesAt(ownM).find(({ atM }) => atM > ownM + SAME.apartM)?.atM;
  const fromM = lapStartM(line, nextPassM);
  const toM = fromM === undefined ? undefined : nextPassM(fromM);
  // A line that only comes back to its start is a lap as it is.
  if (fromM === undefined || toM === undefined || toM > line.lengthM - 0.5) return undefined;
  const placesM = [fromM, ...line.alongM.filter((atM) => atM > fromM + 1 && atM < toM - 1)];
  const points = placesM.map((ownM) => {
    const passes = passesAt(ownM).filter(({ atM }) => atM > fromM - 1);
    const weighed = passes.map(({ atM, awayM }) => ({
      point: line.at(atM),
      // One that is leaving the track counts for less and less.
      weight:
        clamp(Math.min(atM - fromM, line.lengthM - atM) / FADE_M, 0.01, 1) * (1.001 - (awayM / SAME.placeM) ** 2) ** 2,
    }));
    return weighed.length > 0 ? meanOf(weighed) : line.at(ownM);
  });
  return { points, laps: (line.lengthM - fromM) / (toM - fromM) };
}
