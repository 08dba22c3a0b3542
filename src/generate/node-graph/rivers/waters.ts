import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import {
  bearing,
  clamp,
  DEG,
  distance,
  length2,
  lerp,
  type Point,
  smoothstep,
  TURN,
  wrapAngle,
} from '../../../core/geometry/vector.ts';
import { valueNoise } from '../../../core/noise/point-noise.ts';
import { hashInt, Random } from '../../../core/random/random.ts';
import type { GraphSpline } from '../ports.ts';
import { type Drainage, type DrainagePoint, FULL_ORDER, isSamePoint } from './drainage.ts';

interface RiverSettings {
  spacingM: number;
  widthM: number;
  meander: number;
  lakeShare: number;
}

/** A lake, or a reach of a river. Its functions are continuous over the whole plane. */
export interface WaterBody {
  box: Box;
  /** The distance from the shore, which is negative on the water. */
  fromShoreAt(x: number, z: number): number;
  /** The distance from the level land within which it winds. It is negative on that land, and so on the water. */
  fromFloodplainAt(x: number, z: number): number;
  levelAt(x: number, z: number): number;
  /** A reach's middle line, in the direction of flow. */
  toSpline?(prefix: string): GraphSpline;
}

// These lengths are shares of the lattice's spacing.
/** Water lies level this far round a point, so that all the reaches which meet there agree. */
const POOL = 0.1;
const MEANDER = { amplitude: 0.08, wavelength: 0.3, fade: 0.16 };
const LAKE_RADIUS = { passed: [0.05, 0.11], sink: [0.1, 0.16] } as const;
/** From the first of these distances to the second, the distance to a river is taken ever more from its floodplain. */
const MEANDERS_FELT = [0.02, 0.15];

/** A valley bends in a C and in an S, by up to these shares of its length, so that the lattice does not show. */
const BEND = { bow: 0.09, twist: 0.24 };
const CROWDED_RAD = [35 * DEG, 90 * DEG];
/** A lake's shore lies up to this share of its radius farther out, or farther in. */
const LAKE_WOBBLE = 0.45;
const SPRING_WIDTH_SHARE = 0.42;
const STEPS_PER_REACH = 96;

const signedNoise = (x: number, z: number, seed: number) => 2 * valueNoise(x, z, seed) - 1;

/** The lake at a point, and the reach that leaves it. A point with no other above it has too little water for either. */
export function watersAt(drainage: Drainage, point: DrainagePoint, settings: RiverSettings): WaterBody[] {
  if (drainage.orderOf(point) === 0) return [];
  const below = drainage.below(point);
  const radiusM = lakeRadiusAt(drainage, point, settings);
  return [
    ...(radiusM > 0 ? [lakeAt(point, radiusM)] : []),
    ...(below ? [reachBetween(drainage, point, below, settings)] : []),
  ];
}

/** Every sink has a lake, and so have some of the points that a river passes. */
function lakeRadiusAt(drainage: Drainage, point: DrainagePoint, { spacingM, lakeShare }: RiverSettings): number {
  const random = new Random(hashInt(point.hash, 2));
  const isSink = !drainage.below(point);
  const [least, most] = LAKE_RADIUS[isSink ? 'sink' : 'passed'];
  return isSink || random.chance(lakeShare) ? spacingM * random.range(least, most) : 0;
}

function lakeAt(centre: DrainagePoint, radiusM: number): WaterBody {
  function fromShoreAt(x: number, z: number): number {
    const [eastM, southM] = [x - centre.x, z - centre.z];
    const gapM = length2(eastM, southM);
    // Far from the lake its bays fade, or they would ripple the hills.
    const share = LAKE_WOBBLE * smoothstep(2.5 - gapM / radiusM);
    return (
      gapM - radiusM * (1 + (share && share * signedNoise(eastM / radiusM + 0.4, southM / radiusM + 0.3, centre.hash)))
    );
  }
  return {
    box: boxOf([centre], radiusM * (1 + LAKE_WOBBLE)),
    fromShoreAt,
    fromFloodplainAt: fromShoreAt,
    levelAt: () => centre.y,
  };
}

/** How far the largest river that comes to a point turns there. Half of the turn is made before it, and half after. */
function turnRadAt(drainage: Drainage, point: DrainagePoint): number {
  const below = drainage.below(point);
  const [main] = drainage.above(point).sort((a, b) => drainage.orderOf(b) - drainage.orderOf(a));
  if (!below || !main || drainage.orderOf(main) === 0) return 0;
  return wrapAngle(bearing(point, below) - bearing(main, point));
}

/** From 0 where another river comes to `to` close beside this one, to 1 where this one is free to bend. */
function roomAt(drainage: Drainage, from: DrainagePoint, to: DrainagePoint): number {
  const others = drainage.above(to).filter((other) => !isSamePoint(other, from) && drainage.orderOf(other) > 0);
  const apartRad = Math.min(...others.map((other) => Math.abs(wrapAngle(bearing(to, other) - bearing(to, from)))));
  return smoothstep((apartRad - CROWDED_RAD[0]) / (CROWDED_RAD[1] - CROWDED_RAD[0]));
}

/**
 * The river is an offset to the right of the straight line between its ends: a cubic Hermite curve with meanders on it.
 * Its level depends only on how far along that line a place is, so it falls all the way, however the river winds.
 */
function reachBetween(drainage: Drainage, from: DrainagePoint, to: DrainagePoint, settings: RiverSettings): WaterBody {
  const { spacingM, widthM, meander } = settings;
  const lengthM = distance(from, to);
  const ahead = { x: (to.x - from.x) / lengthM, z: (to.z - from.z) / lengthM };
  const aheadAt = (x: number, z: number) => (x - from.x) * ahead.x + (z - from.z) * ahead.z;
  const rightAt = (x: number, z: number) => (z - from.z) * ahead.x - (x - from.x) * ahead.z;

  const [startSlope, endSlope] = [-turnRadAt(drainage, from) / 2, turnRadAt(drainage, to) / 2].map(Math.tan);
  const random = new Random(hashInt(from.hash, 6));
  const room = roomAt(drainage, from, to);
  const [bow, twist] = [BEND.bow, BEND.twist].map((most) => room * random.range(-most, most));
  // Past its ends the curve levels out without a kink, which would crease the hills.
  const valleyAt = (t: number) => {
    if (t < 0) return (lengthM * startSlope * t) / (1 - 4 * t);
    if (t > 1) return (lengthM * endSlope * (t - 1)) / (4 * t - 3);
    return (
      lengthM * t * (1 - t) * (startSlope * (1 - t) - endSlope * t + 16 * t * (1 - t) * (bow + twist * (2 * t - 1)))
    );
  };
  const [startSize, endSize] = [from, to].map((point) =>
    lerp(SPRING_WIDTH_SHARE, 1, (drainage.orderOf(point) - 1) / (FULL_ORDER - 1)),
  );
  const sizeAt = (t: number) => lerp(startSize, endSize, smoothstep(t));
  const amplitudeM = meander * MEANDER.amplitude * spacingM;
  const stepM = lengthM / STEPS_PER_REACH;
  const offsetsM = Array.from({ length: STEPS_PER_REACH + 1 }, (_, step) => {
    const t = step / STEPS_PER_REACH;
    const waves = (t * lengthM) / (MEANDER.wavelength * spacingM * Math.sqrt(startSize));
    const [drift, strength, wander] = [0.8, 1.1, 0.6].map((pace, draw) =>
      signedNoise(pace * waves, 0, hashInt(from.hash, 3 + draw)),
    );
    const swing = (0.4 + 0.3 * strength) * Math.sin(TURN * (waves + 0.4 * drift)) + 0.3 * wander;
    const fade = smoothstep((Math.min(t, (1 - t) * lerp(0.3, 1, room)) * lengthM) / (MEANDER.fade * spacingM));
    return valleyAt(t) + amplitudeM * sizeAt(t) * fade * swing;
  });
  const placeOf = (step: number): Point => ({
    x: from.x + step * stepM * ahead.x - offsetsM[step] * ahead.z,
    z: from.z + step * stepM * ahead.z + offsetsM[step] * ahead.x,
  });

  const [startPoolM, endPoolM] = [from, to].map(
    (point) => POOL * spacingM + lakeRadiusAt(drainage, point, settings) * (1 + LAKE_WOBBLE / 2),
  );
  const fallM = lengthM - startPoolM - endPoolM;
  const levelAt = (x: number, z: number) => lerp(from.y, to.y, smoothstep((aheadAt(x, z) - startPoolM) / fallM));
  const [nearM, farM] = MEANDERS_FELT.map((share) => widthM / 2 + share * spacingM);
  const widestM = Math.max(...offsetsM.map(Math.abs));

  function fromFloodplainAt(x: number, z: number): number {
    const t = aheadAt(x, z) / lengthM;
    const pastEndM = lengthM * Math.max(0, -t, t - 1);
    return length2(pastEndM, rightAt(x, z) - valleyAt(t)) - sizeAt(t) * (amplitudeM + widthM);
  }

  function fromShoreAt(x: number, z: number): number {
    const [aheadM, rightM] = [aheadAt(x, z), rightAt(x, z)];
    const fromLineM =
      Math.abs(rightM) > widestM + farM ? farM : distanceToOffsets(offsetsM, stepM, aheadM, rightM, farM);
    const size = sizeAt(aheadM / lengthM);
    const fromValleyM = length2(fromFloodplainAt(x, z) + size * (amplitudeM + widthM), size * amplitudeM + nearM);
    return lerp(fromLineM, fromValleyM, smoothstep((fromLineM - nearM) / (farM - nearM))) - (size * widthM) / 2;
  }

  return {
    box: boxOf([from, to], widestM + amplitudeM + widthM),
    fromShoreAt,
    fromFloodplainAt,
    levelAt,
    toSpline(prefix) {
      const [start, end] = [from, to].map(({ column, row }) => `${prefix}_${column}_${row}`);
      const places = offsetsM.map((_, step) => (step === STEPS_PER_REACH ? to : placeOf(step)));
      const points = places.map(({ x, z }) => ({ x, y: levelAt(x, z), z }));
      return { id: `${start}~${end}`, points, ends: [start, end] };
    },
  };
}

/** From a place to a line that is given by its offsets at even steps, or `mostM` if that is less. */
function distanceToOffsets(offsetsM: number[], stepM: number, aheadM: number, rightM: number, mostM: number): number {
  const last = offsetsM.length - 2;
  const abreast = clamp(Math.floor(aheadM / stepM), 0, last);
  let leastM2 = mostM * mostM;
  for (let way = -1; way <= 1; way += 2) {
    for (let i = way < 0 ? abreast : abreast + 1; i >= 0 && i <= last; i += way) {
      const alongM = aheadM - i * stepM;
      if (Math.max(0, -alongM, alongM - stepM) ** 2 > leastM2) break;
      const asideM = rightM - offsetsM[i];
      const swingM = offsetsM[i + 1] - offsetsM[i];
      const share = clamp((alongM * stepM + asideM * swingM) / (stepM * stepM + swingM * swingM), 0, 1);
      leastM2 = Math.min(leastM2, (alongM - share * stepM) ** 2 + (asideM - share * swingM) ** 2);
    }
  }
  return Math.sqrt(leastM2);
}
