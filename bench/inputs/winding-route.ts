import { TURN } from '../../src/core/geometry/vector.ts';

const POINTS = 240;

/** A closed, hilly, banked route of about 10 km. */
export const windingRoute = () =>
  Array.from({ length: POINTS }, (_, i) => {
    const angleRad = (TURN * (i + 0.3 * Math.sin(i * 1.7))) / POINTS;
    const radiusM = 960 + 170 * Math.sin(7 * angleRad) + 62 * Math.sin(23 * angleRad);
    return {
      x: radiusM * Math.cos(angleRad),
      y: 25 * Math.sin(5 * angleRad),
      z: radiusM * Math.sin(angleRad),
      bankRad: 0.15 * Math.sin(23 * angleRad),
      widthM: 11 + 2 * Math.sin(3 * angleRad),
    };
  });
