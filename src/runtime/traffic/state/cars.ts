import { NONE } from '../network/lists.ts';

/** How many others one car can be waiting for at once. */
export const MAX_WAITS = 12;

/** How many cars it follows beyond the end of its link. */
export const MAX_SEEN = 2;

/** Why the first car of a queue has no grant. */
export const NOT_HELD = 0;
export const HELD_BY_SIGNAL = 1;
export const HELD_FOR_ROOM = 2;
export const HELD_FOR_GAP = 3;

const floats = (length: number) => new Float32Array(length);
const doubles = (length: number) => new Float64Array(length);
const indices = (length: number) => new Int32Array(length).fill(NONE);

/**
 * Every car, by slot. A car that changes lanes also has a ghost in the lane that it leaves, at slot + capacity.
 * Names that end in `OdoM` are readings of the car's own odometer, which stay true as it moves from link to link.
 */
export function createCars(capacity: number, pathSize: number) {
  return {
    /** The link of each car and ghost. It is `NONE` in a free slot. */
    link: indices(2 * capacity),
    atM: doubles(2 * capacity),
    lengthM: floats(2 * capacity),

    odoM: doubles(capacity),
    speedMps: floats(capacity),
    nextSpeedMps: floats(capacity),
    lastSpeedMps: floats(capacity),
    standingS: floats(capacity),
    id: indices(capacity),
    vehicle: new Uint8Array(capacity),
    /** Set for a car that is to be taken off the road as soon as no other relies on it. */
    retiring: new Uint8Array(capacity),
    /** Set for a car that the game has removed, and that is no longer shown. */
    hidden: new Uint8Array(capacity),

    /** Copied from the car's link, which spares a look at the network in every step. `steadyMps` is 0 if it varies. */
    linkLengthM: doubles(capacity),
    steadyMps: floats(capacity),

    /** The driver: a factor on the speed, and the time gap that they keep. */
    haste: floats(capacity),
    headwayS: floats(capacity),
    accelerationMps2: floats(capacity),
    patienceS: floats(capacity),

    /** A ring of links for each car, with the grant that gave each. The marks below count up and wrap on use. */
    path: new Int32Array(capacity * pathSize),
    pathGrant: new Uint32Array(capacity * pathSize),
    pathAt: new Int32Array(capacity),
    pathGranted: new Int32Array(capacity),
    pathPlanned: indices(capacity),
    /** The bay that the car is in or has been granted the way to; `NONE` on its way out of the world. */
    bay: indices(capacity),
    gateOdoM: doubles(capacity),

    /**
     * What a car has seen beyond its link: the place that needs most braking, and cars, whose odometer plus lead gives
     * the gap.
     */
    mustLook: new Uint8Array(capacity),
    slowOdoM: doubles(capacity),
    slowMps: floats(capacity),
    seenCount: new Uint8Array(capacity),
    seenCar: new Int32Array(capacity * MAX_SEEN),
    seenLeadM: doubles(capacity * MAX_SEEN),

    nextReplanS: doubles(capacity),
    held: new Uint8Array(capacity),
    heldBy: indices(capacity),

    /**
     * The cars with earlier grants that it waits for. It stays before the wall, or behind each by the lead, until that
     * one is past.
     */
    waitCount: new Uint8Array(capacity),
    waitCar: new Int32Array(capacity * MAX_WAITS),
    waitWallOdoM: doubles(capacity * MAX_WAITS),
    waitLeadM: doubles(capacity * MAX_WAITS),
    waitPastOdoM: doubles(capacity * MAX_WAITS),

    /** The road that it would like to take at the end of this one. */
    wishRoad: indices(capacity),
    destination: indices(capacity),
    destinationM: floats(capacity),
    /** The destination is on this link but behind the car, which has to come round to it. */
    destinationBehind: new Uint8Array(capacity),

    /** -1 while it changes, or waits to change, to the left; 1 to the right. */
    changeSide: new Int8Array(capacity),
    changeFromOdoM: doubles(capacity),
    changeLengthM: floats(capacity),
    /** Metres in the old lane for each in the new. */
    ghostPace: floats(capacity),
  };
}

export type Cars = ReturnType<typeof createCars>;
