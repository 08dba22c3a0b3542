// Where the sun stands at an hour, and the colours of the sky for a height of the sun.

import { Color, Vector3 } from 'three/webgpu';
import { DEG, ramp, TURN } from '../../core/geometry/vector.ts';

/** Where on the Earth a sky is, and when in the year. */
export interface SkyPlace {
  /** 48 by default. */
  latitudeDeg?: number;
  /** From 1 to 366; early May by default. */
  dayOfYear?: number;
}

const TILT_RAD = 23.44 * DEG;
const EQUINOX_DAY = 80;

export const towards = (bearingDeg: number, heightDeg: number) =>
  new Vector3().setFromSphericalCoords(1, (90 - heightDeg) * DEG, (180 - bearingDeg) * DEG);

/** The direction of the sun at an hour of solar time. */
export function sunAt(hour: number, { latitudeDeg = 48, dayOfYear = 125 }: SkyPlace = {}): Vector3 {
  const declinationRad = TILT_RAD * Math.sin((TURN * (dayOfYear - EQUINOX_DAY)) / 365);
  const [hourRad, latitudeRad] = [(TURN * (hour - 12)) / 24, latitudeDeg * DEG];
  const [toPole, toEquator] = [Math.sin(declinationRad), Math.cos(declinationRad) * Math.cos(hourRad)];
  return new Vector3(
    -Math.cos(declinationRad) * Math.sin(hourRad),
    toPole * Math.sin(latitudeRad) + toEquator * Math.cos(latitudeRad),
    toEquator * Math.sin(latitudeRad) - toPole * Math.cos(latitudeRad),
  );
}

/** `skyLight` is what a matt face receives if it looks up, and `groundLight` if it looks down. */
export const SKY_COLORS = [
  'zenith',
  'horizon',
  'cloud',
  'cloudBase',
  'skyLight',
  'groundLight',
  'glow',
  'sun',
] as const;
export type SkyColors = Record<(typeof SKY_COLORS)[number], Color>;

const DAY_SUN = new Color(0xfff4de).multiplyScalar(3.2).toArray();

/** Linear colours in the order of `SKY_COLORS`, by the sun's height in degrees. Below the horizon, `sun` is the moon. */
// biome-ignore format: a table
const KEYS: [heightDeg: number, colors: number[][]][] = [
  [-12, [[0.005, 0.009, 0.026], [0.034, 0.036, 0.058], [0.045, 0.042, 0.052], [0.022, 0.022, 0.032], [0.06, 0.07, 0.11], [0.05, 0.042, 0.036], [0, 0, 0], [0.04, 0.055, 0.09]]],
  [-4, [[0.012, 0.03, 0.11], [0.16, 0.13, 0.2], [0.22, 0.12, 0.15], [0.05, 0.05, 0.09], [0.11, 0.125, 0.2], [0.05, 0.045, 0.05], [0.9, 0.26, 0.06], [0, 0, 0]]],
  [1, [[0.03, 0.09, 0.3], [0.6, 0.42, 0.38], [1.2, 0.62, 0.42], [0.24, 0.2, 0.28], [0.27, 0.26, 0.34], [0.12, 0.1, 0.09], [2, 0.62, 0.12], [1.1, 0.36, 0.1]]],
  [8, [[0.04, 0.15, 0.48], [0.66, 0.64, 0.7], [1.7, 1.35, 1], [0.45, 0.43, 0.52], [0.42, 0.44, 0.52], [0.2, 0.18, 0.15], [1, 0.55, 0.2], [2.9, 1.8, 0.9]]],
  [25, [[0.045, 0.2, 0.66], [0.52, 0.72, 0.98], [1.7, 1.68, 1.62], [0.55, 0.62, 0.75], [0.5, 0.57, 0.68], [0.26, 0.26, 0.24], [0.3, 0.276, 0.234], DAY_SUN]],
];
/** Under rain clouds the sky turns grey, and the sun all but goes. */
const OVERCAST = { grey: 0.8, sun: 0.12, cloud: 0.5 };

export function skyColorsAt(heightDeg: number, wetness: number): SkyColors {
  const next = Math.max(
    1,
    KEYS.findIndex(([own], i) => own >= heightDeg || i === KEYS.length - 1),
  );
  const [[fromDeg, from], [toDeg, to]] = [KEYS[next - 1], KEYS[next]];
  const colors = SKY_COLORS.map((name, i) => {
    const color = new Color().fromArray(from[i]).lerp(new Color().fromArray(to[i]), ramp(heightDeg, fromDeg, toDeg));
    const grey = (color.r + color.g + color.b) / 3;
    const kept = name === 'sun' || name === 'glow' ? OVERCAST.sun : name === 'cloud' ? OVERCAST.cloud : 1;
    return [
      name,
      color.lerp(new Color(grey, grey, grey), OVERCAST.grey * wetness).multiplyScalar(1 + (kept - 1) * wetness),
    ];
  });
  return Object.fromEntries(colors);
}

/** Lamps come on as the sun sets. */
export const darknessAt = (heightDeg: number) => ramp(heightDeg, 4, -5);
