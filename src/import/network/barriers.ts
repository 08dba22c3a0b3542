// Barriers on a street's nodes. One that stops all motor traffic cuts the street. One that lets some through reserves it.

import { groupBy } from '../../core/collections/group-by.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { between, distancesAlong, polylineLength } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import { toCm } from '../common/place.ts';
import { accessOf, carRule, exceptionOf, lookupAlong } from '../streets/access.ts';
import type { Tags } from '../streets/tag-values.ts';
import { firstValue, isSet } from '../streets/tag-values.ts';
import type { LinePoint, TaggedLine } from './line.ts';
import type { StreetLink, StreetNetwork } from './network.ts';
import { armCounts, splitAt } from './network.ts';

/** No car passes these, unless a tag lets it. Gates, toll booths and cattle grids are open unless a tag shuts them. */
const SOLID =
  /^(bollard|block|planter|jersey_barrier|cycle_barrier|motorcycle_barrier|(full-height_)?turnstile|kissing_gate|wicket_gate|(horse_)?stile|chain|rope|bar|log|debris|tank_trap|fence|wall|hedge|guard_rail|ditch|bus_trap|sump_buster)$/;
const FOR_BUSES = /^(bus_trap|sump_buster)$/;
/** A street ends this far short of its barrier. */
const CLEARANCE_M = 1;
/** A street that is barred at its mouth ends this far from the junction, clear of the street that runs past. */
const MOUTH_M = 9;

const BLOCKED = Symbol('blocked');

/** The `access` of what may pass; undefined for all traffic. */
function passageOf(tags: Tags | undefined): string | typeof BLOCKED | undefined {
  if (!tags || !isSet(tags.barrier)) return undefined;
  const [kind, lookup] = [firstValue(tags.barrier), lookupAlong(tags, 'forward')];
  const rule = carRule(lookup);
  if (rule === 'no' || (rule === undefined && SOLID.test(kind)))
    return exceptionOf(lookup) ?? (FOR_BUSES.test(kind) ? 'bus' : BLOCKED);
  if (rule === undefined) return isSet(tags.locked) ? 'private' : undefined;
  // A post that lets few cars through is lowered by hand, so to a driver it is as solid as any.
  return rule !== 'yes' && SOLID.test(kind) && tags.bollard !== 'rising' ? BLOCKED : accessOf(lookup);
}

/** A barrier on a junction stands across the side street, if one greater street runs through. Else it bars every arm. */
function barredAmong<T>(arms: readonly T[], lineOf: (arm: T) => TaggedLine): readonly T[] {
  const highest = Math.max(...arms.map((arm) => lineOf(arm).streetClass.priority));
  const lesser = arms.filter((arm) => lineOf(arm).streetClass.priority < highest);
  return lesser.length > 0 && arms.length - lesser.length >= 2 ? lesser : arms;
}

export function cutAtBarriers(lines: readonly TaggedLine[]): TaggedLine[] {
  const arms = lines.flatMap((line) =>
    line.points.flatMap((point, i) => {
      if (passageOf(point.tags) !== BLOCKED) return [];
      return [i - 1, i + 1].filter((next) => line.points[next]).map(() => ({ line, point }));
    }),
  );
  const barred = [...groupBy(arms, ({ point }) => point).values()]
    .filter((own) => own.length > 1)
    .flatMap((own) => barredAmong(own, ({ line }) => line));
  const byLine = groupBy(barred, ({ line }) => line);
  const counts = armCounts(lines);
  const isJunction = (point: LinePoint) => (counts.get(point) ?? 0) > 2;
  const junctions = new BoxIndex([...counts.keys()].filter(isJunction), (point) => boxOf([point]));
  const ends = new Map<LinePoint, number>();
  /** Trims the points, which start at a barrier, to where the street starts. */
  const cleared = (points: LinePoint[]): LinePoint[] => {
    const [barrier] = points;
    const behind = junctions.near(barrier.x, barrier.z, MOUTH_M).filter((point) => !points.includes(point, 1));
    const alongM = distancesAlong(points);
    const roomM = alongM[points.findIndex((point, i) => i > 0 && (isJunction(point) || i === points.length - 1))];
    const wishedM = Math.max(CLEARANCE_M, ...behind.map((point) => MOUTH_M - distance(point, barrier)));
    const clearanceM = Math.min(wishedM, 0.9 * roomM);
    const next = alongM.findIndex((atM) => atM > clearanceM);
    const share = (clearanceM - alongM[next - 1]) / (alongM[next] - alongM[next - 1]);
    const { x, z } = between(points[next - 1], points[next], share);
    ends.set(barrier, (ends.get(barrier) ?? 0) + 1);
    const id = `${barrier.id}-${ends.get(barrier)}`;
    return [{ id, x: toCm(x), y: barrier.y, z: toCm(z), isAtBarrier: true }, ...points.slice(next)];
  };
  return lines.flatMap((line) => {
    const barriers = new Set(byLine.get(line)?.map(({ point }) => point));
    if (barriers.size === 0) return line;
    return splitAt(line.points, (point) => barriers.has(point)).map((piece) => {
      const ahead = barriers.has(piece[0]) ? cleared(piece) : piece;
      const points = barriers.has(piece[piece.length - 1]) ? cleared(ahead.toReversed()).reverse() : ahead;
      return { ...line, points };
    });
  });
}

/**
 * Closes to through traffic each road that has a shut gate. Where two roads meet at the gate, only the lesser is
 * closed.
 */
export function reserveBehindGates(network: StreetNetwork): void {
  const reserve = ({ road }: StreetLink, point: LinePoint) => {
    const access = passageOf(point.tags);
    if (typeof access !== 'string' || road.access) return;
    road.access = access;
    delete road.accessForward;
    delete road.accessBackward;
  };
  for (const link of network.links) for (const point of link.points.slice(1, -1)) reserve(link, point);
  for (const { point, arms } of network.nodes.values()) {
    if (arms.length < 2 || passageOf(point.tags) === undefined || arms.some(({ link }) => link.road.access)) continue;
    const links = barredAmong(arms, ({ link }) => link.line).map(({ link }) => link);
    links.sort(
      (a, b) =>
        a.line.streetClass.priority - b.line.streetClass.priority ||
        polylineLength(a.points) - polylineLength(b.points),
    );
    for (const link of links.length === arms.length ? links.slice(0, -1) : links) reserve(link, point);
  }
}
