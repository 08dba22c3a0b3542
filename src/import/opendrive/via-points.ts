import { simplify } from '../../core/geometry/polyline.ts';
import { clamp, DEG, lerp } from '../../core/geometry/vector.ts';
import { MAX_BANK_DEG } from '../../world/document/limits.ts';
import type { Via } from '../../world/document/schema/road.ts';
import { toCm } from '../common/place.ts';
import { crossSectionAt } from './cross-section.ts';
import type { RoadSurvey } from './survey.ts';

/** Heights are given this far apart. The builder holds each, and closer ones would upset its vertical curves of 8 m. */
const SPACING_M = 16;
const END_INSET_M = 2;
const TOLERANCE = { heightM: 0.02, bankDeg: 0.1, widthM: 0.05 };

/** The points that carry a length of road's height, bank and width, where those are not plain. */
export function viaPoints(survey: RoadSurvey, fromM: number, toM: number, endYs: [number, number]): Via[] {
  const { road, isUneven } = survey;
  const steps = Math.max(1, Math.round((toM - fromM) / SPACING_M));
  const sampleAt = (alongM: number) => ({
    alongM,
    heightM: survey.heightAt(alongM),
    bankDeg: clamp(road.rollAt(alongM) / DEG, -MAX_BANK_DEG, MAX_BANK_DEG),
    widthM: isUneven ? clamp(crossSectionAt(road, alongM).pavedM, 2, 100) : 0,
  });
  const samples = Array.from({ length: steps + 1 }, (_, i) => sampleAt(lerp(fromM, toM, i / steps)));
  [samples[0].heightM, samples[steps].heightM] = endYs;
  const keys = Object.keys(TOLERANCE) as (keyof typeof TOLERANCE)[];
  const isBanked = samples.some(({ bankDeg }) => Math.abs(bankDeg) > TOLERANCE.bankDeg);
  const kept = new Set(
    simplify(samples, 1, (a, b, sample) => {
      const share = (sample.alongM - a.alongM) / (b.alongM - a.alongM);
      return Math.max(...keys.map((key) => Math.abs(lerp(a[key], b[key], share) - sample[key]) / TOLERANCE[key]));
    }),
  );
  const viaOf = ({ alongM, heightM, bankDeg, widthM }: (typeof samples)[number], hasHeight: boolean): Via => {
    const { x, z } = survey.poseAt(alongM);
    const place = { x: toCm(x), ...(hasHeight && { y: toCm(heightM) }), z: toCm(z) };
    return { ...place, ...(isUneven && { widthM: toCm(widthM) }), ...(isBanked && { bankDeg: toCm(bankDeg) }) };
  };
  const inner = samples.slice(1, -1);
  if (!isBanked && !isUneven) return inner.filter((one) => kept.has(one)).map((one) => viaOf(one, true));
  // Banks and widths ease from point to point, and fall back to the road's own at an end that has no point near it.
  const insetM = Math.min(END_INSET_M, (toM - fromM) / 4);
  const [first, last] = [fromM + insetM, toM - insetM].map((alongM) => viaOf(sampleAt(alongM), false));
  return [first, ...inner.map((one) => viaOf(one, true)), last];
}

/** The steepest rise over run. */
export function steepestGrade({ heightAt }: RoadSurvey, fromM: number, toM: number): number {
  let most = 0;
  for (let alongM = fromM + 1; alongM <= toM; alongM++) {
    most = Math.max(most, Math.abs(heightAt(alongM) - heightAt(alongM - 1)));
  }
  return most;
}
