// A node's `links` say which lane leads to which. Here they steer a junction that the builder shapes.

import type { LaneLink } from '../../world/document/schema/node.ts';
import type { Arm } from '../run.ts';
import { farArm, lanesInto, lanesOutOf } from '../run.ts';
import { givenSetbackM, hasStoredPaths } from './given-junctions.ts';

/** The links of an arm, if one of them leaves at another node. They then name every way through the whole junction. */
export function linksThrough({ node, road }: Arm): LaneLink[] | undefined {
  const own = node.stored.links?.filter(({ from }) => from === road.id);
  return own?.some(({ toNode }) => toNode !== undefined) ? own : undefined;
}

export const leadsTo = ({ to, toNode }: LaneLink, from: Arm, exit: Arm) =>
  to === exit.road.id && (toNode ?? from.node.id) === exit.node.id;

/**
 * The links from one arm to another at a node. Undefined where the node leaves that to the builder: it has no link from the
 * first road, or the second was added to a junction of stored paths.
 */
export function linksBetween(arrival: Arm, exit: Arm): LaneLink[] | undefined {
  const own = arrival.node.stored.links?.filter(({ from }) => from === arrival.road.id);
  if (!own?.length) return undefined;
  const links = own.filter(({ to }) => to === exit.road.id);
  return links.length === 0 && hasStoredPaths(exit.node) && givenSetbackM(exit) === undefined ? undefined : links;
}

/** The lanes that links give a route, in place of the `usual` ones. A short road inside the junction is followed lane by lane. */
export function linkedLanes(
  { from, through, to }: { from: Arm; through: Arm[]; to: Arm },
  usual: readonly LanePair[],
): LanePair[] | undefined {
  const exits = [...through, to];
  const whole = linksThrough(from)?.filter((link) => leadsTo(link, from, to));
  const steps = whole ? [whole] : exits.map((exit, i) => linksBetween(i === 0 ? from : farArm(exits[i - 1]), exit));
  if (!steps[0]?.length) return undefined;
  const nearest = (pairs: readonly LanePair[], lane: number) => {
    const leastGap = Math.min(...pairs.map(({ fromLane }) => Math.abs(fromLane - lane)));
    return pairs.filter(({ fromLane }) => Math.abs(fromLane - lane) === leastGap).map(({ toLane }) => toLane);
  };
  const [lastIn, lastOut] = [lanesInto(from).length - 1, lanesOutOf(to).length - 1];
  return steps[0].flatMap(({ fromLane, toLane }) => {
    const reached = steps.every((links) => links?.length)
      ? steps.slice(1).reduce((lanes, links) => lanes.flatMap((lane) => nearest(links ?? [], lane)), [toLane])
      : nearest(usual, fromLane);
    return reached.map((lane) => ({ fromLane: Math.min(fromLane, lastIn), toLane: Math.min(lane, lastOut) }));
  });
}

/** Lanes count from the driver's left. */
export interface LanePair {
  fromLane: number;
  toLane: number;
}
