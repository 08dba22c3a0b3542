import { append } from '../../core/collections/group-by.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Restriction } from '../../world/document/schema/road.ts';
import type { LeftOut } from '../common/warnings.ts';
import { warningAt } from '../common/warnings.ts';
import { farEnd, isOpenToAll, isSameArm, type LinkEnd, type StreetNetwork } from '../network/network.ts';
import type { OsmRelation } from './data.ts';
import { arrivalsOf, movementsOf, type RestrictedMovement } from './movements.ts';

interface Rule extends RestrictedMovement {
  kind: Restriction['kind'];
}

/** Older maps give the hours in keys of their own, and newer ones leave `restriction` out for `restriction:conditional`. */
const isTimed = ({ tags }: OsmRelation, value: string | undefined) =>
  value === undefined
    ? Object.keys(tags).some((key) => /^restriction(:motorcar|:motor_vehicle)?:conditional$/.test(key))
    : value.includes('@') ||
      Object.keys(tags).some((key) => /^((day|hour|date)_(on|off)|time|hours|opening_hours)$/.test(key));

/** The restriction's value, such as "no_left_turn". It is undefined for one that does not bind cars. */
function valueForCars({ tags }: OsmRelation): string | undefined {
  if (/\b(motorcar|motor_vehicle)\b/.test(tags.except ?? '')) return undefined;
  const general = /^restriction(:motorcar|:motor_vehicle)?$/.test(tags.type ?? '') ? tags.restriction : undefined;
  const value = (tags['restriction:motorcar'] ?? tags['restriction:motor_vehicle'] ?? general)?.trim().toLowerCase();
  return value && /^(no|only)_/.test(value) && !value.endsWith('_on_red') ? value : undefined;
}

/** Whether a car that has left each node by the `taken` arms breaks the rule with the last of them. */
function breaks({ kind, path }: Rule, taken: readonly LinkEnd[]): boolean {
  if (taken.length > path.length) return false;
  const last = taken.length - 1;
  if (!taken.slice(0, last).every((arm, i) => isSameArm(arm, path[i]))) return false;
  const follows = isSameArm(taken[last], path[last]);
  return kind === 'only' ? !follows : follows && taken.length === path.length;
}

/** Whether a car that arrives under these rules can drive on until none of them binds it. */
function hasWayOut(
  network: StreetNetwork,
  rules: readonly Rule[],
  arrival: LinkEnd,
  taken: readonly LinkEnd[] = [],
): boolean {
  const isBound = ({ path }: Rule) => path.length > taken.length && taken.every((arm, i) => isSameArm(arm, path[i]));
  if (!rules.some(isBound)) return true;
  const exits = network.exitsAfter(arrival);
  const open = exits.filter(isOpenToAll);
  // A bus lane is no way out for a car.
  return (open.length > 0 && isOpenToAll(farEnd(arrival)) ? open : exits).some((exit) => {
    const further = [...taken, exit];
    return !rules.some((rule) => breaks(rule, further)) && hasWayOut(network, rules, farEnd(exit), further);
  });
}

function toRestriction({ kind, arrival, path }: Rule): Restriction {
  const roads = path.map(({ link }) => link.id);
  const through = roads.length > 1 ? { through: roads.slice(0, -1) } : {};
  return { kind, from: arrival.link.id, at: arrival.link.road[arrival.end], ...through, to: roads[roads.length - 1] };
}

/** The turn restrictions among the relations. One that would leave a car no way out is ignored, with a warning. */
export function restrictionsOf(
  relations: readonly OsmRelation[],
  network: StreetNetwork,
  warnings: Diagnostic[],
  leftOut: LeftOut,
): Restriction[] {
  const rulesByArrival = new Map<string, Rule[]>();
  const ignore = (relation: OsmRelation, arrival: LinkEnd, why: string) => {
    const { point } = network.nodeAt(arrival);
    const message = `Turn restriction r${relation.id}, from ${arrival.link.id} at node ${point.id}, ${why}, so it is ignored. Check it in the source.`;
    warnings.push(warningAt(point, 'restriction-ignored', [point.id, arrival.link.id], message));
  };
  for (const relation of relations) {
    const value = valueForCars(relation);
    if (isTimed(relation, value)) {
      if (arrivalsOf(relation, network).length > 0) leftOut.add('timed');
      continue;
    }
    if (!value) continue;
    const kind = value.startsWith('only') ? 'only' : 'no';
    const movements = movementsOf(relation, value, network);
    if (movements.length === 0 && kind === 'only') {
      const [arrival] = arrivalsOf(relation, network);
      if (arrival) ignore(relation, arrival, 'allows only a road that is not here or cannot be entered');
    }
    for (const movement of movements) {
      const rule: Rule = { kind, ...movement };
      const key = `${rule.arrival.link.id} ${rule.arrival.end}`;
      if (hasWayOut(network, [...(rulesByArrival.get(key) ?? []), rule], rule.arrival))
        append(rulesByArrival, key, rule);
      else ignore(relation, rule.arrival, 'would remove the last exit');
    }
  }
  return [...rulesByArrival.values()].flat().map(toRestriction);
}
