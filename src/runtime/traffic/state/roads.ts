import { NONE } from '../network/lists.ts';
import type { TrafficNetwork } from '../network/network.ts';

/** What a game has said of a path. */
export const AUTOMATIC = 0;
export const FORCED_OPEN = 1;
export const FORCED_SHUT = 2;

/** A notice that a car is coming lapses after this time, unless it is renewed. */
export const NOTICE_S = 1;
/** Stands for something that is coming and is not one of the cars, such as the player. */
export const OUTSIDER = -2;

/** What changes about links, their parts, joints and junctions while traffic runs. */
export function createRoads({ links, graph }: TrafficNetwork) {
  const parts = 2 * links.count;
  return {
    closed: new Uint8Array(links.count),
    forced: new Uint8Array(links.count),
    prospect: new Uint8Array(links.count),

    /** The length of queue that the bay's cars will make, those on their way to it included. */
    loadM: new Float64Array(links.count),
    /** A car that has waited long gets the next room in a bay. */
    promisedTo: new Int32Array(links.count).fill(NONE),
    promiseUrgencyS: new Float32Array(links.count),
    promisedUntilS: new Float64Array(links.count),

    /** By part: the last car that was granted it, and that car's odometer at the start of the link. */
    claimant: new Int32Array(parts).fill(NONE),
    claimOdoM: new Float64Array(parts),

    /** By part: the next car that means to ask for it, when it would pass the start of the link, and how fast. */
    comer: new Int32Array(parts).fill(NONE),
    comerAtS: new Float64Array(parts),
    comerMps: new Float32Array(parts),
    comerUntilS: new Float64Array(parts),

    /** By joint: the last car through, whose tail is in the way whichever branch it took. */
    lastThrough: new Int32Array(parts).fill(NONE),
    lastThroughOdoM: new Float64Array(parts),

    /** How long cars have lately been held on a link, and how long they may expect to be from there on. */
    delayS: new Float32Array(links.count),
    outlookS: new Float32Array(links.count),

    slowness: new Float32Array(links.count),
    slownessAtS: new Float64Array(links.count),
    junctionWaitS: new Float64Array(graph.junctions.length),
  };
}

export type LinkState = ReturnType<typeof createRoads>;
