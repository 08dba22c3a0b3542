// Edits of a road's lanes, and of which lane leads to which at a junction.

import { distance, planOf } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Junction, JunctionArm, Lane } from '../built/lanes.ts';
import { findProfile } from '../document/resolve-profile.ts';
import type { LaneLink } from '../document/schema/node.ts';
import type { Restriction } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, roadOf, tidied, withNodes, withRoads } from './entries.ts';
import { stored } from './shapes.ts';

export type Direction = 'Forward' | 'Backward';

export function laneCountOf(world: World, id: string, direction: Direction): number {
  const road = roadOf(world, id);
  return road[`lanes${direction}`] ?? findProfile(world.profiles, road.profile)?.[`lanes${direction}`] ?? 0;
}

/** Gives a road another number of lanes one way. What the file said of single lanes that way goes, and a given width follows. */
export function setLaneCount(world: World, id: string, direction: Direction, count: number): World {
  const [road, added] = [roadOf(world, id), count - laneCountOf(world, id, direction)];
  if (added === 0) return world;
  const profile = findProfile(world.profiles, road.profile);
  const widened = (widthM?: number) => widthM && stored(widthM + added * (profile?.laneWidthM ?? 0));
  const changed = tidied({
    ...road,
    [`lanes${direction}`]: count === profile?.[`lanes${direction}`] ? undefined : count,
    [`turns${direction}`]: undefined,
    [`access${direction}`]: undefined,
    widthM: widened(road.widthM),
    section: undefined,
    via: road.via?.map((via) => tidied({ ...via, widthM: widened(via.widthM), section: undefined })),
  });
  const [entry, exit] = direction === 'Forward' ? [road.from, road.to] : [road.to, road.from];
  const nodes = [...new Set([entry, exit])].map((node) => {
    const isGone = (link: LaneLink) =>
      (node === exit && link.from === id && link.fromLane >= count) ||
      (node === entry && link.to === id && link.toLane >= count);
    const links = world.nodes[node].links?.filter((link) => !isGone(link));
    return [node, tidied({ ...world.nodes[node], links: links?.length ? links : undefined })];
  });
  return checkedAround(withNodes(withRoads(world, { [id]: changed }), Object.fromEntries(nodes)), [entry, exit]);
}

/** A way that a car could take through a junction, from one lane to one lane. */
export interface Passage {
  from: JunctionArm;
  fromLane: number;
  to: JunctionArm;
  toLane: number;
  isOpen: boolean;
  /** Its path in the build, if it has one. */
  path?: Lane;
}

/** The node at which an arm's road meets its junction. */
export function nodeOfArm({ nodes, roads }: World, junction: Junction, { road, at }: JunctionArm): string {
  const ends = [roads[road].from, roads[road].to].filter((id) => junction.nodes.includes(id));
  return ends.sort((a, b) => distance(nodes[a], planOf(at)) - distance(nodes[b], planOf(at)))[0];
}

const forbids = ({ kind, to }: Restriction, exit: JunctionArm) => (kind === 'no') === (to === exit.road);
const isDirect = (rule: Restriction, from: JunctionArm, node: string) =>
  rule.from === from.road && rule.at === node && !rule.through?.length;

/** Every passage of a built junction. Its world may have been edited here since, and is then believed. */
export function passagesOf(world: World, junction: Junction, laneOf: (id: string) => Lane | undefined): Passage[] {
  return junction.arms.flatMap((from) => {
    const node = nodeOfArm(world, junction, from);
    const own = world.nodes[node].links?.filter((link) => link.from === from.road) ?? [];
    const isWhole = own.some(({ toNode }) => toNode !== undefined);
    const isLone = junction.nodes.length === 1;
    const rules = isLone ? (world.restrictions?.filter((rule) => isDirect(rule, from, node)) ?? []) : [];
    return from.incoming.flatMap((lane, fromLane) =>
      junction.arms.flatMap((to) =>
        to.outgoing.map((exit, toLane): Passage => {
          const path = laneOf(lane)
            ?.next.map(laneOf)
            .find((through) => through?.next.includes(exit));
          const passage = { from, fromLane, to, toLane, path };
          const isLinked =
            own.length > 0 && (isLone || isWhole) ? own.some((link) => isLinkOf(link, passage)) : path !== undefined;
          return { ...passage, isOpen: isLinked && !rules.some((rule) => forbids(rule, to)) };
        }),
      ),
    );
  });
}

const isLinkOf = (link: LaneLink, { from, fromLane, to, toLane }: Omit<Passage, 'isOpen'>) =>
  link.from === from.road && link.fromLane === fromLane && link.to === to.road && link.toLane === toLane;

/**
 * Opens a closed passage or closes an open one, and keeps the others from its road as they are. Between two roads of one lane
 * that is a restriction; anything finer is written as links.
 */
export function togglePassage(world: World, junction: Junction, all: readonly Passage[], passage: Passage): World {
  const { from, fromLane, to } = passage;
  const node = nodeOfArm(world, junction, from);
  const open = all.filter((own) => own.from === from && own.isOpen !== (own === passage));
  if (passage.isOpen && !open.some((own) => own.fromLane === fromLane)) {
    const cause = `That is the only way on for this lane of ${quote(world.roads[from.road].name ?? from.road)}.`;
    throw new InputError({ cause, cure: 'Open another for it first.' });
  }
  const { links: oldLinks = [] } = world.nodes[node];
  const [own, others] = [true, false].map(
    (is) => world.restrictions?.filter((rule) => isDirect(rule, from, node) === is) ?? [],
  );
  const isLone = junction.nodes.length === 1;
  const isShut = (exit: JunctionArm) => !open.some((other) => other.to === exit);
  const isBanned = (exit: JunctionArm) => (exit === to && exit !== from) || own.some((rule) => forbids(rule, exit));
  const bans = junction.arms
    .filter((exit) => isLone && exit.outgoing.length > 0 && isShut(exit) && isBanned(exit))
    .map((exit): Restriction => ({ kind: 'no', from: from.road, at: node, to: exit.road }));
  const restrictions = isLone ? [...others, ...bans] : (world.restrictions ?? []);
  const isCoarse =
    isLone &&
    to !== from &&
    from.incoming.length + to.outgoing.length === 2 &&
    (passage.isOpen || own.some((rule) => forbids(rule, to))) &&
    !oldLinks.some((link) => link.from === from.road);
  const linkOf = (own: Passage): LaneLink =>
    tidied({
      ...(oldLinks.find((link) => isLinkOf(link, own)) ?? {
        from: from.road,
        fromLane: own.fromLane,
        to: own.to.road,
        toLane: own.toLane,
      }),
      toNode: isLone ? undefined : nodeOfArm(world, junction, own.to),
    });
  const links = [...oldLinks.filter((link) => link.from !== from.road), ...open.map(linkOf)];
  const linked = isCoarse ? world : withNodes(world, { [node]: { ...world.nodes[node], links } });
  return checkedAround(tidied({ ...linked, restrictions: restrictions.length > 0 ? restrictions : undefined }), [node]);
}
