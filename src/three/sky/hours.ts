// Where the sun stands at an hour, and the colours of the sky for a height of the sun.

import { Color, Vector3 } from 'three/webgpu';
import { DEG, ramp, TURN } from '../../core/geometry/vector.ts';
import { SKY_COLORS, SKY_KEYS } from '../../scenery/materials/sky-colors.ts';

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

export type SkyColors = Record<(typeof SKY_COLORS)[number], Color>;

/** Under rain clouds the sky turns grey, and the sun all but goes. */
const OVERCAST = { grey: 0.8, sun: 0.12, cloud: 0.5 };

export function skyColorsAt(heightDeg: number, wetness: number): SkyColors {
  const next = Math.max(
    1,
    SKY_KEYS.findIndex(([own], i) => own >= heightDeg || i === SKY_KEYS.length - 1),
  );
  const [[fromDeg, from], [toDeg, to]] = [SKY_KEYS[next - 1], SKY_KEYS[next]];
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
