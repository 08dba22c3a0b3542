// Kerbs are cut into lots at places that are fixed to the ground. Each length of kerb follows the nearest of eight
// compass axes, and has a station wherever it crosses a whole metre of that axis. Cuts fall on a jittered lattice of
// those metres. So a street that turns a little keeps its cuts and its seeds, whatever happens at its far end.

import { type Box, boxesMeet, boxOf, inBox } from '../../../core/geometry/loops.ts';
import { between, turnAt } from '../../../core/geometry/polyline.ts';
import { DEG, type Point, TURN } from '../../../core/geometry/vector.ts';
import { hashCell, hashInt, hashOf, unitOf } from '../../../core/random/random.ts';
import type { BlockSettings, District } from '../../../world/document/schema/land-use.ts';
import { direction, moved, rightward } from '../../vicinity/rectangle.ts';
import type { KerbPoint } from './kerbs.ts';
import { type BlockFills, chainsOf, type FlatRing, type Kerb, settingsAt } from './kerbs.ts';

/** What the lots in some place hold. */
export interface Zoning {
  /** Undefined where there are no lots. */
  district: District | undefined;
  settings: BlockSettings;
}

/** The street plan in a box. */
export interface StreetPlan {
  box: Box;
  rings: readonly FlatRing[];
  /** What each road's lots hold unless something else says. Junctions are not listed. */
  districts: ReadonlyMap<string, District | undefined>;
  /** Whether the road whose edge runs between these corners allows no lots on that side. */
  isRefused(from: KerbPoint, to: Point): boolean;
  /** The width of the lots that a kit of models needs. */
  kitWidthM(kit: readonly string[], district: District): number;
  fills: BlockFills;
  /** What a settlement says, which comes before the blocks. */
  zoningAt(point: Point): Zoning | undefined;
}

export interface KerbStation extends Point {
  /** Which of the eight axes the kerb follows, and how far along that it is. */
  axis: number;
  metre: number;
  /** The street's. It is undefined where nothing may be built. */
  district: District | undefined;
}

/** The edge of a street from corner to corner, with its lots on the right. */
export interface Frontage {
  stations: KerbStation[];
  district: District;
  settings: BlockSettings;
  /** Whether the block's corner lies just before it, and just after. */
  corners: [boolean, boolean];
  /** It has no ends, and its stations run three times round. */
  isLoop: boolean;
}

/** A length of frontage, between two of its stations. */
export interface Lot {
  frontage: Frontage;
  from: number;
  to: number;
  seed: number;
}

/**
 * Widths in metres of an axis, which are up to 8% longer along the kerb. A terrace has a lot of fixed width at a corner,
 * so that enough of it is left when the terrace of the other street takes the corner itself.
 */
const LOT_WIDTHS_M: Record<District, { usual: number; spread: number; corner: number }> = {
  centre: { usual: 21, spread: 6.5, corner: 23 },
  town: { usual: 11.2, spread: 3.5, corner: 16 },
  industry: { usual: 42.5, spread: 11.5, corner: 0 },
  homes: { usual: 18.5, spread: 3, corner: 0 },
};
const WIDEST_SHARE = 1.5;

const AXES = Array.from({ length: 8 }, (_, axis): Point => {
  const angleRad = (TURN * axis) / 8;
  return { x: Math.cos(angleRad), z: Math.sin(angleRad) };
});
/** Keeps stations off the round numbers at which drawn roads have their corners. */
const OFFSET_M = 0.382;
/** Parallel streets this far apart share no seeds. A street that moves sideways by 1% of it changes 1% of its houses. */
const SEED_BAND_M = 128;

/** A turn is measured over this many stations each way. */
const TURN_SPAN = 5;
const BLOCK_CORNER_RAD = 28 * DEG;
/** Lots fan out round a bend away from them, such as a cul-de-sac, up to this turn. */
const OUTER_CORNER_RAD = 60 * DEG;
const SHORTEST_STATIONS = 7;
const PROBE_M = 0.5;

/** How far from its middle the kerb can matter to a lot: the lots near the end of a frontage share their width. */
export const kerbReachM = (district: District) =>
  2.3 * LOT_WIDTHS_M[district].usual + LOT_WIDTHS_M[district].corner + TURN_SPAN;

const along = ({ x, z }: Point, way: Point) => x * way.x + z * way.z;

/** Round a chain, and back to its start. One with no district stands for each gap. */
function stationsOf(kerbs: Kerb[], isClosed: boolean, { box, districts, isRefused }: StreetPlan): KerbStation[] {
  const stations: KerbStation[] = [];
  const leaveGap = ({ x, z }: Point) => {
    if (stations.length === 0 || stations[stations.length - 1].axis >= 0)
      stations.push({ x, z, axis: -1, metre: 0, district: undefined });
  };
  if (!isClosed) leaveGap(kerbs[0][0]);
  // A junction's edge belongs to the street before it.
  const lastRoad = isClosed ? kerbs.findLast(([{ owner }]) => districts.has(owner)) : undefined;
  let street = lastRoad && !isRefused(lastRoad[0], lastRoad[1]) ? districts.get(lastRoad[0].owner) : undefined;
  for (const kerb of kerbs) {
    for (let i = 1; i < kerb.length; i++) {
      const [from, to] = [kerb[i - 1], kerb[i]];
      if (districts.has(from.owner)) street = isRefused(from, to) ? undefined : districts.get(from.owner);
      if (!boxesMeet(box, boxOf([from, to]))) {
        leaveGap(from);
        continue;
      }
      const axis = Math.round((8 * Math.atan2(to.z - from.z, to.x - from.x)) / TURN) & 7;
      const [fromM, toM] = [along(from, AXES[axis]) - OFFSET_M, along(to, AXES[axis]) - OFFSET_M];
      const district = from.edge === 'side' ? street : undefined;
      for (let metre = Math.ceil(fromM); metre < toM; metre++) {
        const point = between(from, to, (metre - fromM) / (toM - fromM));
        if (inBox(box, point)) stations.push({ x: point.x, z: point.z, axis, metre, district });
        else leaveGap(point);
      }
    }
  }
  return stations;
}

function frontagesOf(all: KerbStation[], plan: StreetPlan): Frontage[] {
  if (all.length <= 2 * TURN_SPAN) return [];
  const at = (i: number) => (i + all.length) % all.length;
  const turns = all.map((station, i) => turnAt(all[at(i - TURN_SPAN)], station, all[at(i + TURN_SPAN)]));
  const kinds = all.map((station, i) =>
    !station.district || turns[i] > BLOCK_CORNER_RAD || turns[i] < -OUTER_CORNER_RAD
      ? undefined
      : (plan.zoningAt(station) ?? station.district),
  );
  const starts = [...kinds.keys()].filter((i) => kinds[i] !== kinds[at(i - 1)]);
  const isLoop = starts.length === 0;
  return (isLoop ? [0] : starts).flatMap((first, n) => {
    const end = isLoop ? 3 * all.length : (starts[n + 1] ?? starts[0] + all.length);
    const kind = kinds[first];
    if (!kind || end - first < SHORTEST_STATIONS) return [];
    const stations = Array.from({ length: end - first + 1 }, (_, i) => all[at(first + i)]);
    const corners: [boolean, boolean] = [turns[at(first - 1)] > BLOCK_CORNER_RAD, turns[at(end)] > BLOCK_CORNER_RAD];
    const { district, settings } = typeof kind === 'string' ? zoningBehind(stations, kind, plan.fills) : kind;
    return district ? { stations, district, settings, corners, isLoop } : [];
  });
}

function zoningBehind(stations: Point[], street: District, fills: BlockFills): Zoning {
  const middle = stations.length >> 1;
  const settings = settingsAt(fills, moved(stations[middle], inwardAt(stations, middle), PROBE_M));
  return { district: settings.fill === 'lots' ? (settings.district ?? street) : undefined, settings };
}

function lotsOf(frontage: Frontage, plan: StreetPlan): Lot[] {
  const { stations, district, settings, corners, isLoop } = frontage;
  const { usual, spread, corner } = settings.kit
    ? { usual: Math.min(plan.kitWidthM(settings.kit, district), LOT_WIDTHS_M.industry.usual), spread: 0, corner: 0 }
    : LOT_WIDTHS_M[district];
  const last = stations.length - 1;
  const salt = hashOf(settings.seed ?? 0);
  const cellOf = (i: number) => Math.round(stations[i].metre / usual);
  const hashAt = (i: number) => hashCell(salt, stations[i].axis, cellOf(i));
  const isCut = (i: number) => stations[i].metre === Math.round(cellOf(i) * usual + spread * (unitOf(hashAt(i)) - 0.5));
  const seedAt = (i: number) => {
    const bands = along(stations[i], rightward(AXES[stations[i].axis])) / SEED_BAND_M;
    return hashInt(hashAt(i), Math.floor(bands + unitOf(hashInt(hashAt(i), 1))));
  };

  const [before, after] = corners.map((isCorner) => (isCorner ? corner : 0));
  const [start, end] = last - before - after < usual / 2 ? [0, last] : [before, last - after];
  // A cut may come too soon after the start, or where the kerb takes another axis.
  const found = [...stations.keys()].filter((i) => i > start && isCut(i));
  const kept = found.filter((cut, n) => cut - (found[n - 1] ?? start) >= usual / 2 && end - cut >= usual / 2);
  const cuts = [start, ...kept, end];
  // The two lots at each end share their width evenly, since the outer one would get whatever is left.
  const stops = cuts.map((cut, n) =>
    kept.length > 0 && (n === 1 || n === kept.length) ? (cuts[n - 1] + cuts[n + 1]) >> 1 : cut,
  );
  const lots = stops.slice(1).flatMap((to, n) => {
    const seed = n > 0 ? seedAt(cuts[n]) : hashInt(seedAt(kept[0] ?? (start + end) >> 1), -1);
    const width = to - stops[n];
    const count = width > WIDEST_SHARE * usual ? Math.round(width / usual) : 1;
    const stopAt = (part: number) => stops[n] + Math.round((part * width) / count);
    return Array.from({ length: count }, (_, part) => ({
      frontage,
      from: stopAt(part),
      to: stopAt(part + 1),
      seed: hashInt(seed, part),
    }));
  });
  if (start > 0) lots.push({ frontage, from: 0, to: start, seed: hashInt(seedAt(0), -2) });
  if (end < last) lots.push({ frontage, from: end, to: last, seed: hashInt(seedAt(end), -3) });
  return isLoop
    ? lots.filter((lot) => middleStationOf(lot) >= last / 3 && middleStationOf(lot) < (2 * last) / 3)
    : lots;
}

/** The station at which a lot counts as lying. */
export const middleStationOf = ({ from, to }: Lot) => (from + to) >> 1;

/** The id of what is built on a lot: where its middle lies on the kerb, in whole metres. No edit elsewhere changes it. */
export function idOfLot(lot: Lot): string {
  const { x, z } = lot.frontage.stations[middleStationOf(lot)];
  return `lot_${Math.round(x) + 0}_${Math.round(z) + 0}`;
}

/** The lots of a plan. Those within `kerbReachM` of the edge of its box are not to be trusted. */
export const lotsIn = (plan: StreetPlan): Lot[] =>
  chainsOf(plan.rings)
    .flatMap(({ kerbs, isClosed }) => frontagesOf(stationsOf(kerbs, isClosed, plan), plan))
    .flatMap((frontage) => lotsOf(frontage, plan));

/** Away from the street. */
export function inwardAt(stations: Point[], i: number): Point {
  return rightward(direction(stations[Math.max(0, i - 3)], stations[Math.min(stations.length - 1, i + 3)]));
}
