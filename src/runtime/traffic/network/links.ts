import { jointsOf } from '../../../roads/conflicts/topology.ts';
import type { Bay } from './bays.ts';
import { flatten, type Lists, transposed } from './lists.ts';

/** Lanes, cut where needed so that each piece has one bay at most. Nearly every lane is one link. */
export interface Links {
  count: number;
  /** The links of lane `i` are `firstOfLane[i]` up to `firstOfLane[i + 1]`. */
  firstOfLane: Int32Array;
  lane: Int32Array;
  /** Where on its lane the link starts. All other distances are from the link's own start. */
  offsetM: Float64Array;
  lengthM: Float64Array;
  hasBay: Uint8Array;
  bayFromM: Float64Array;
  /** The gate: no car passes it without a grant. */
  bayToM: Float64Array;
  next: Lists;
  previous: Lists;
  endJoint: Int32Array;
  /** The fewest links after this one to a bay or an open end; `NO_WAY_ON` if there is none. */
  hopsToBay: Int32Array;
}

export const NO_WAY_ON = 2 ** 30;

export function linksOf(laneLengthM: Float64Array, laneNext: readonly number[][], bays: readonly Bay[][]): Links {
  const pieces = bays.flatMap((laneBays, lane) => {
    const cutsM = [0, ...laneBays.slice(1).map((bay) => bay.fromM), laneLengthM[lane]];
    return cutsM.slice(1).map((toM, i) => ({ lane, fromM: cutsM[i], toM, bay: laneBays.at(i) }));
  });
  const firstOfLane = new Int32Array(bays.length + 1);
  for (let link = 0; link < pieces.length; link++) firstOfLane[pieces[link].lane + 1] = link + 1;
  const next = pieces.map(({ lane }, link) =>
    link + 1 < firstOfLane[lane + 1] ? [link + 1] : laneNext[lane].map((to) => firstOfLane[to]),
  );
  const previous = transposed(next);
  const joints = jointsOf(next);
  const hasBay = Uint8Array.from(pieces, ({ bay }) => (bay ? 1 : 0));
  return {
    count: pieces.length,
    firstOfLane,
    lane: Int32Array.from(pieces, ({ lane }) => lane),
    offsetM: Float64Array.from(pieces, ({ fromM }) => fromM),
    lengthM: Float64Array.from(pieces, ({ fromM, toM }) => toM - fromM),
    hasBay,
    bayFromM: Float64Array.from(pieces, ({ bay, fromM }) => (bay ? bay.fromM - fromM : Infinity)),
    bayToM: Float64Array.from(pieces, ({ bay, fromM }) => (bay ? bay.toM - fromM : Infinity)),
    next: flatten(next),
    previous: flatten(previous),
    endJoint: Int32Array.from(pieces, (_, link) => joints[2 * link + 1]),
    hopsToBay: hopsToBay(next, previous, hasBay),
  };
}

function hopsToBay(next: number[][], previous: number[][], hasBay: Uint8Array): Int32Array {
  const hops = Int32Array.from(next, (successors, link) => (hasBay[link] || successors.length === 0 ? 0 : NO_WAY_ON));
  const queue = [...hops.keys()].filter((link) => hops[link] === 0);
  for (const link of queue) {
    for (const from of previous[link]) {
      if (hops[from] !== NO_WAY_ON) continue;
      hops[from] = hops[link] + 1;
      queue.push(from);
    }
  }
  return hops;
}

/** The link that holds a distance along a lane. */
export function linkAt(links: Links, lane: number, distanceM: number): number {
  let link = links.firstOfLane[lane + 1] - 1;
  while (link > links.firstOfLane[lane] && links.offsetM[link] > distanceM) link--;
  return link;
}

/**
 * A link has two parts that are claimed separately. Its entry runs up to its bay, or is all of it; its exit starts at
 * its gate.
 */
export const entryOf = (link: number) => 2 * link;
export const exitOf = (link: number) => 2 * link + 1;
