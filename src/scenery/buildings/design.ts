import { memoized } from '../../core/collections/memoized.ts';
import { areaOf } from '../../core/geometry/polygons.ts';
import { shaded } from '../../core/geometry/tinted-mesh-builder.ts';
import { clamp, lerp } from '../../core/geometry/vector.ts';
import { Random } from '../../core/random/random.ts';
import { linearColor, type Rgb } from '../../world/built/color.ts';
import type { Plot } from '../../world/built/plot.ts';
import type { BuildingKind, BuildingStyle, RoofShape } from '../../world/document/schema/land-use.ts';
import type { FacadeName } from '../materials/buildings/facades.ts';
import { ROOF_GREY } from '../materials/recipes/built.ts';
import { STYLES, type Style } from '../vicinity/styles.ts';

/** Every choice about a building that does not depend on the ground or the roads. */
export interface Design {
  kind: BuildingKind;
  facade: FacadeName;
  wallTint: Rgb;
  /** Of cornices, eaves and posts. */
  trimTint: Rgb;
  levels: number;
  storeyM: number;
  bayM: number;
  hasShops: boolean;
  roof: RoofShape;
  pitch: number;
  roofMaterial: string;
  roofTint: Rgb;
}

/** From this density on, a place is a town and not a suburb. */
const TOWN_DENSITY = 0.27;
const FLAT_ROOF_COLORS = ['#777672', '#8a8780', '#636466', '#989288', '#82786e'];
const PLAIN_COLORS = ['#f0eee8', '#dcdcd8', '#c8ccce', '#e2dccd', '#aeb6bc'];
/** Façades that do not take the colours of the style. */
const FACADE_COLORS: Partial<Record<FacadeName, string[]>> = {
  brick: ['#ffffff', '#f2e6e0', '#d9d6d6', '#ffffe6', '#c9c0bd'],
  flats: ['#f2efe8', '#ebe3d2', '#e6d5b8', '#e4c9b6', '#dcdcd8', '#f0eee8'],
  glass: PLAIN_COLORS,
  works: PLAIN_COLORS,
};

const STOREYS_M: Record<BuildingKind, [low: number, high: number]> = {
  house: [2.8, 3.05],
  apartments: [3, 3.3],
  shops: [3.3, 3.7],
  office: [3.4, 3.8],
  industrial: [3.6, 4.4],
  hall: [4.4, 5.2],
  shed: [2.5, 2.8],
  canopy: [3.2, 3.6],
};

function kindOf(plot: Plot, areaM2: number, style: BuildingStyle, random: Random): BuildingKind {
  const levels = plot.levels ?? (plot.heightM ?? 0) / 3.3;
  if (levels > 3.5) return areaM2 > 500 && random.chance(style === 'stucco' ? 0.15 : 0.6) ? 'office' : 'apartments';
  if (areaM2 < 22 && levels < 1.5) return 'shed';
  if (plot.density > TOWN_DENSITY && areaM2 > (style === 'stucco' ? 40 : 120)) return 'apartments';
  if (areaM2 < 280) return 'house';
  if (areaM2 < 1200) return 'apartments';
  return plot.density > TOWN_DENSITY / 2 ? 'office' : 'industrial';
}

function levelsOf(kind: BuildingKind, areaM2: number, density: number, random: Random): number {
  if (kind === 'shed' || kind === 'canopy') return 1;
  if (kind === 'house') return random.chance(areaM2 < 55 && density < TOWN_DENSITY ? 0.7 : 0.2) ? 1 : 2;
  if (kind === 'industrial' || kind === 'hall') return 2;
  const urban = clamp(density / (1.6 * TOWN_DENSITY), 0, 1);
  if (kind === 'shops') return 1 + random.int(1 + Math.round(3 * urban));
  const isTower = areaM2 > 300 && areaM2 < 2500 && random.chance(0.3 * urban ** 2);
  const levels = lerp(2.4, areaM2 < 150 ? 3.8 : 5.2, urban) * random.range(0.75, 1.3);
  return Math.round(isTower ? levels * random.range(1.6, 2.8) : levels);
}

function facadeOf(kind: BuildingKind, levels: number, areaM2: number, style: Style, random: Random): FacadeName {
  if (kind === 'house' || kind === 'shed' || kind === 'canopy') return random.pick(style.houses);
  if (kind === 'industrial') return 'works';
  if (kind === 'hall') return style.townhouses[0];
  if (kind === 'office') return levels > 5 || random.chance(0.6) ? 'glass' : random.pick(style.townhouses);
  const isModern = levels > 7 || (kind === 'apartments' && random.chance(areaM2 > 300 ? 0.5 : 0.1));
  return isModern ? 'flats' : random.pick(style.townhouses);
}

function roofOf(kind: BuildingKind, facade: FacadeName, areaM2: number, style: Style, random: Random): RoofShape {
  if (kind === 'house') return random.pick(style.houseRoofs);
  if (kind === 'shed') return random.pick(['skillion', 'skillion', 'flat', 'gabled']);
  if (kind === 'hall') return random.pick(['gabled', 'hipped']);
  if (kind === 'industrial') return random.pick(['gabled', 'flat', 'skillion']);
  if (kind === 'canopy' || facade === 'flats' || facade === 'glass' || areaM2 > 1500) return 'flat';
  return random.pick(style.townRoofs);
}

/** What a roof's grey texture is multiplied by to come out in this colour. */
function roofTintOf(color: string): Rgb {
  const [grey] = linearColor(ROOF_GREY);
  const [red, green, blue] = linearColor(color).map((light) => Math.min(1, light / grey));
  return [red, green, blue];
}

/** For the few colours of the styles. */
const usualColor = memoized(linearColor);
const usualRoofTint = memoized(roofTintOf);

/** Fills in whatever the plot leaves open, from its size, its surroundings and its seed. */
export function designOf(plot: Plot, styleName: BuildingStyle): Design {
  const random = new Random(plot.seed);
  const style = STYLES[styleName];
  const areaM2 = areaOf(plot.region);
  const kind = plot.kind ?? kindOf(plot, areaM2, styleName, random);
  const storeyM = random.range(...STOREYS_M[kind]);
  const levels =
    plot.levels ??
    (plot.heightM ? Math.max(1, Math.floor(plot.heightM / storeyM)) : levelsOf(kind, areaM2, plot.density, random));
  const chosen = facadeOf(kind, levels, areaM2, style, random);
  // Brick cannot be tinted to any colour.
  const facade = chosen === 'brick' && plot.color ? 'townhouse' : chosen;
  const colors = FACADE_COLORS[facade] ?? style.wallColors;
  const wallTint = plot.color
    ? linearColor(plot.color)
    : shaded(usualColor(random.pick(colors)), random.range(0.88, 1));
  const roof = plot.roof ?? (plot.roofHeightM ? 'hipped' : roofOf(kind, facade, areaM2, style, random));
  const isSheeted = roof === 'flat' || kind === 'industrial';
  const [roofMaterial, roofColor] = isSheeted ? ['roof-felt', random.pick(FLAT_ROOF_COLORS)] : random.pick(style.roofs);
  const isLowPitched = kind === 'industrial' || roof === 'skillion';
  return {
    kind,
    facade,
    wallTint,
    trimTint: facade === 'brick' || kind === 'house' ? usualColor('#dedbd2') : shaded(wallTint, 0.82),
    levels,
    storeyM,
    bayM: storeyM * random.range(0.88, 1.05),
    hasShops:
      kind === 'shops' || (!plot.kind && kind === 'apartments' && plot.density > TOWN_DENSITY && random.chance(0.5)),
    roof,
    pitch: isLowPitched ? random.range(0.14, 0.22) : random.range(...style.pitch),
    roofMaterial,
    roofTint: plot.roofColor ? roofTintOf(plot.roofColor) : usualRoofTint(roofColor),
  };
}
