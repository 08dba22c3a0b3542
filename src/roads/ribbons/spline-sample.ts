/** A place on a spline, and the ribbon's frame there. Directions have unit length. */
export interface SplineSample {
  /** How far along it lies: wrapped on a closed spline, clamped on an open one. */
  distanceM: number;
  x: number;
  y: number;
  z: number;
  tangentX: number;
  tangentY: number;
  tangentZ: number;
  /** The normal of the banked surface. */
  normalX: number;
  normalY: number;
  normalZ: number;
  /** The direction across the banked surface, to the right of one who travels along it. */
  rightX: number;
  rightY: number;
  rightZ: number;
  widthM: number;
  bankRad: number;
  /** The curvature toward `right`. */
  turnRadPerM: number;
  /** The curvature toward `normal`: positive in a dip, negative on a crest. */
  pitchRadPerM: number;
  /** How fast the surface twists; positive lowers the right edge. */
  rollRadPerM: number;
}

/** Makes an object for `Spline.sampleAt` to fill, again and again. */
export function createSplineSample(): SplineSample {
  // NaN makes the engine store each field as a double from the start.
  const unset = Number.NaN;
  return {
    distanceM: unset,
    x: unset,
    y: unset,
    z: unset,
    tangentX: unset,
    tangentY: unset,
    tangentZ: unset,
    normalX: unset,
    normalY: unset,
    normalZ: unset,
    rightX: unset,
    rightY: unset,
    rightZ: unset,
    widthM: unset,
    bankRad: unset,
    turnRadPerM: unset,
    pitchRadPerM: unset,
    rollRadPerM: unset,
  };
}
