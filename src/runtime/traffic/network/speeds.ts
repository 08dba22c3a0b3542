import { clamp, wrapAngle } from '../../../core/geometry/vector.ts';
import { type LanePaths, PathPose } from '../../../roads/conflicts/lane-paths.ts';
import type { Lane } from '../../../world/built/lanes.ts';
import type { Links } from './links.ts';
import { NONE } from './lists.ts';

/** How fast an average driver goes along each link: the limit, less for bends, with room to brake before them. */
export interface Speeds {
  limitMps: Float64Array;
  entryMps: Float32Array;
  slowestMps: Float32Array;
  meanMps: Float32Array;
  /** Where the link's samples start in `samplesMps`; `NONE` if its speed is the same all along. */
  firstSample: Int32Array;
  samplesMps: Float32Array;
}

const SAMPLE_M = 4;
const SIDEWAYS_MPS2 = 2.6;
const BRAKING_MPS2 = 1.8;
const CRAWL_MPS = 2.5;
const DEFAULT_LIMIT_MPS = 13.9;

/** `before` has the speeds of an earlier network, and for each link its twin there. */
export function speedsOf(
  links: Links,
  paths: LanePaths,
  lanes: readonly Lane[],
  before?: { speeds: Speeds; links: Int32Array },
): Speeds {
  const limitMps = Float64Array.from(links.lane, (lane) =>
    lanes[lane].speedMps > 0 ? lanes[lane].speedMps : DEFAULT_LIMIT_MPS,
  );
  const entryMps = new Float32Array(links.count);
  const slowestMps = new Float32Array(links.count);
  const meanMps = new Float32Array(links.count);
  const firstSample = new Int32Array(links.count).fill(NONE);
  const all: number[] = [];
  for (let link = 0; link < links.count; link++) {
    const [old, twin] = [before?.speeds, before?.links[link] ?? NONE];
    if (old?.limitMps[twin] === limitMps[link]) {
      entryMps[link] = old.entryMps[twin];
      slowestMps[link] = old.slowestMps[twin];
      meanMps[link] = old.meanMps[twin];
      if (old.firstSample[twin] === NONE) continue;
      firstSample[link] = all.length;
      for (let i = 0; i < sampleCount(links, link); i++) all.push(old.samplesMps[old.firstSample[twin] + i]);
      continue;
    }
    const samples = samplesOf(links, paths, link, limitMps[link]);
    entryMps[link] = samples[0];
    slowestMps[link] = samples.reduce((a, b) => Math.min(a, b));
    meanMps[link] = samples.length / samples.reduce((sum, sample) => sum + 1 / sample, 0);
    if (samples.every((sample) => sample === samples[0])) continue;
    firstSample[link] = all.length;
    for (const sample of samples) all.push(sample);
  }
  return { limitMps, entryMps, slowestMps, meanMps, firstSample, samplesMps: new Float32Array(all) };
}

export const sampleCount = (links: Links, link: number) => Math.floor(links.lengthM[link] / SAMPLE_M) + 2;

const pose = new PathPose();

function samplesOf(links: Links, paths: LanePaths, link: number, limitMps: number): number[] {
  const lane = links.lane[link];
  const laneM = paths.lengthM[lane];
  const samples = Array.from({ length: sampleCount(links, link) }, (_, i) => {
    const atM = Math.min(laneM, links.offsetM[link] + i * SAMPLE_M);
    const [fromM, toM] = [clamp(atM - SAMPLE_M, 0, laneM), clamp(atM + SAMPLE_M, 0, laneM)];
    const fromRad = paths.poseAt(lane, fromM, pose).headingRad;
    const turnRad = Math.abs(wrapAngle(paths.poseAt(lane, toM, pose).headingRad - fromRad));
    if (turnRad === 0) return limitMps;
    const radiusM = Math.max(SAMPLE_M, toM - fromM) / turnRad;
    return Math.min(limitMps, Math.max(CRAWL_MPS, Math.sqrt(SIDEWAYS_MPS2 * radiusM)));
  });
  for (let i = samples.length - 2; i >= 0; i--) {
    samples[i] = Math.min(samples[i], Math.sqrt(samples[i + 1] ** 2 + 2 * BRAKING_MPS2 * SAMPLE_M));
  }
  return samples;
}

export function speedAt(speeds: Speeds, link: number, atM: number): number {
  const first = speeds.firstSample[link];
  if (first === NONE) return speeds.entryMps[link];
  const place = atM / SAMPLE_M;
  const whole = place | 0;
  const before = speeds.samplesMps[first + whole];
  return before + (speeds.samplesMps[first + whole + 1] - before) * (place - whole);
}
