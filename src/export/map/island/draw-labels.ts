import { inBox } from '../../../core/geometry/loops.ts';
import { between } from '../../../core/geometry/polyline.ts';
import { distance, type Point } from '../../../core/geometry/vector.ts';
import { cellAt, cellsWhere, neighboursOf, walkCells } from '../../../generate/island/land/cells/walks.ts';
import { type FieldMap, mapValueAt } from '../../../generate/island/land/field-map.ts';
import type { Cells, Channel } from '../../../generate/island/land/island.ts';
import { siteOf } from '../../../generate/island/shapes.ts';
import { SETTLEMENT_KINDS, type SettlementKind } from '../../../world/document/schema/settlement.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { MapView } from '../view.ts';
import { onPage, placeOf } from '../view.ts';
import { LANDMARK_SIGNS, piersOf, placed, SIGN_REACH_PX } from './draw-places.ts';
import type { NamedRealms } from './draw-realms.ts';
import type { Features } from './features.ts';
import { type LabelCandidate, Lettering, type Typeface, widthPx } from './lettering.ts';
import { categoryColor, darker, SEPIA, WATER_INK } from './look.ts';
import { filled } from './shapes.ts';

const SETTLEMENT_TYPE: Record<SettlementKind, Typeface> = {
  capital: { sizePx: 20, color: SEPIA, style: 'bold' },
  town: { sizePx: 16, color: SEPIA },
  village: { sizePx: 13.5, color: SEPIA },
};
const WATER_TYPE: Typeface = { sizePx: 14, color: darker(WATER_INK), style: 'italic', spacingPx: 0.6 };
const BAY_TYPE: Typeface = { ...WATER_TYPE, sizePx: 15, halo: 'none' };
const LAND_TYPE: Typeface = { sizePx: 14, color: '#43301a', style: 'italic' };
const REALM_SIZES_PX = [30, 23, 17];
const MOST_REALM_SPOTS = 300;
/** The cost of each part of a label that strays from its realm, or from its water. */
const STRAYING = 25;
const LINE_STEP_PX = 4;
const SMALL_SIGN_PX = 5;
export const PEAK_SIGN = 'M0-5 5 4H-5z';

function strayCost(view: MapView, spot: Point, lengthPx: number, isHome: (place: Point) => boolean): number {
  const strays = [-0.5, -0.25, 0, 0.25, 0.5].filter(
    (t) => !isHome(placeOf(view, { ...spot, x: spot.x + t * lengthPx })),
  );
  return STRAYING * strays.length;
}

function pointsAlong(view: MapView, line: readonly Point[]): Point[] {
  return line.slice(1).flatMap((to, i) => {
    if (!inBox(view, to)) return [];
    const count = Math.min(view.widthPx, Math.ceil((distance(line[i], to) * view.pxPerM) / LINE_STEP_PX));
    return Array.from({ length: count }, (_, step) => onPage(view, between(to, line[i], step / count)));
  });
}

/** Lettering that has the names of a world's settlements, and keeps clear of their signs, of `discs` and of `lines`. */
export function letterSettlements(
  view: MapView,
  world: World,
  lines: Point[][],
  discs: [Point, number][] = [],
): Lettering {
  const linePoints = lines.flatMap((line) => pointsAlong(view, line));
  const lettering = new Lettering(view, linePoints);
  const settlements = Object.values(world.settlements ?? {}).filter((place) => inBox(view, place));
  for (const [middle, reachPx] of discs) lettering.reserve(middle, reachPx);
  for (const settlement of settlements) lettering.reserve(onPage(view, settlement), SIGN_REACH_PX[settlement.kind]);
  for (const landmark of Object.values(world.landmarks ?? {})) {
    if (LANDMARK_SIGNS[landmark.kind]) lettering.reserve(onPage(view, landmark), SMALL_SIGN_PX);
  }
  for (const point of piersOf(world).flatMap((pier) => pointsAlong(view, pier))) lettering.reserve(point, LINE_STEP_PX);
  for (const kind of SETTLEMENT_KINDS) {
    for (const each of settlements.filter((settlement) => settlement.kind === kind)) {
      lettering.writeBeside(each.name, SETTLEMENT_TYPE[kind], onPage(view, each), SIGN_REACH_PX[kind]);
    }
  }
  return lettering;
}

/** Each realm's name, deep inside it and as large as fits. */
export function letterRealms(lettering: Lettering, view: MapView, cells: Cells, { names, realm }: NamedRealms): void {
  const rims = cellsWhere(cells, (cell) => neighboursOf(cells, cell).some((next) => realm[next] !== realm[cell]));
  const depthsM = walkCells(cells, rims).cost;
  names.forEach((name, id) => {
    const own = cellsWhere(cells, (cell) => realm[cell] === id && inBox(view, siteOf(cells, cell)));
    const tried = own.filter((_, i) => i % Math.ceil(own.length / MOST_REALM_SPOTS) === 0);
    const isHome = ({ x, z }: Point) => realm[cellAt(cells, x, z)] === id;
    const text = name?.toUpperCase() ?? '';
    REALM_SIZES_PX.some((sizePx) => {
      const typeface = {
        sizePx,
        color: darker(categoryColor(id)),
        style: 'bold',
        spacingPx: Math.round(sizePx / 4),
      } as const;
      const spots = Array.from(tried, (cell) => {
        const spot = onPage(view, siteOf(cells, cell));
        const strays = strayCost(view, spot, widthPx(text, typeface), isHome);
        return { ...spot, strays, cost: strays - 0.3 * depthsM[cell] * view.pxPerM };
      });
      const fitting = spots.filter(({ strays }) => strays === 0 || sizePx === REALM_SIZES_PX.at(-1));
      return text === '' || lettering.write(text, typeface, fitting);
    });
  });
}

/** Places for a label along either bank, where the river is as straight as the label. */
function spotsAlong(view: MapView, { points }: Channel, lengthPx: number): LabelCandidate[] {
  const line = points.map((point) => onPage(view, point));
  return line.flatMap((from, i) => {
    const to = i % 3 === 0 && line.slice(i).find((point) => distance(from, point) >= lengthPx);
    if (!to) return [];
    const turnRad = Math.atan((to.z - from.z) / (to.x - from.x));
    const { x, z } = between(from, to, 0.5);
    return [-13, 13, -19, 19].map((outPx) => ({
      ...{ x: x - outPx * Math.sin(turnRad), z: z + outPx * Math.cos(turnRad), turnRad },
      cost: Math.abs(outPx) / 3 + Math.abs(turnRad) + 4 * Math.abs(i / line.length - 0.5),
    }));
  });
}

/** Places for a label on a grid round a point. Nearer ones cost less. */
const spotsRound = ({ x, z }: Point, reachPx: number): Required<Omit<LabelCandidate, 'turnRad'>>[] =>
  Array.from({ length: 121 }, (_, i) => {
    const spot = { x: x + (((i % 11) - 5) * reachPx) / 5, z: z + ((Math.floor(i / 11) - 5) * reachPx) / 8 };
    return { ...spot, cost: distance(spot, { x, z }) / 5 };
  });

/** Names what has room for its name, and returns the signs of the peaks. */
export function letterFeatures(lettering: Lettering, view: MapView, features: Features, surface: FieldMap): string {
  const isShown = (place: Point) => inBox(view, place);
  let signs = '';
  for (const peak of features.peaks.filter(isShown)) {
    const text = `${peak.name} ${Math.round(peak.y)}`;
    lettering.writeBeside(text, LAND_TYPE, onPage(view, peak), SMALL_SIGN_PX + 1);
    signs += placed(onPage(view, peak), filled(PEAK_SIGN, LAND_TYPE.color));
  }
  for (const lake of features.lakes.filter(isShown)) {
    lettering.write(lake.name, WATER_TYPE, spotsRound(onPage(view, lake), 60));
  }
  for (const { name, channel } of features.rivers) {
    lettering.write(name, WATER_TYPE, spotsAlong(view, channel, widthPx(name, WATER_TYPE)));
  }
  const atSea = (name: string, typeface: Typeface, place: Point, reachPx: number) => {
    const isSea = ({ x, z }: Point) => mapValueAt(surface, x, z) < -2;
    const isAfloat = (spot: Point) => strayCost(view, spot, widthPx(name, typeface), isSea) === 0;
    lettering.write(name, typeface, spotsRound(onPage(view, place), reachPx).filter(isAfloat));
  };
  for (const islet of features.islets.filter(isShown)) atSea(islet.name, { ...LAND_TYPE, halo: 'none' }, islet, 110);
  for (const bay of features.bays.filter(isShown)) atSea(bay.name, BAY_TYPE, bay, 70);
  return signs;
}

export const peakDiscs = (view: MapView, { peaks }: Features) =>
  peaks.map((peak): [Point, number] => [onPage(view, peak), SMALL_SIGN_PX]);
