import { type Box, inBox } from '../../../core/geometry/loops.ts';
import { closed, Outlines } from '../../../core/geometry/segments.ts';
import { distance, lerp, smoothstep } from '../../../core/geometry/vector.ts';
import { fractalNoise } from '../../../core/noise/point-noise.ts';
import { type Corridor, type Footprint, HEADROOM_M, type Ring } from '../../../world/built/footprint.ts';
import type { ImpliedTerrain } from '../../../world/document/schema/terrain.ts';
import { sectionMiddle } from '../mesher/spans.ts';
import type { Patch } from './areas.ts';
import type { CliffFace } from './cliffs.ts';
import { craggy } from './crags.ts';
import { type Pin, pinsAlong, placeBetween, walk } from './pins.ts';
import { refinedToPins } from './refine.ts';
import type { HeightFunction } from './spline-grid.ts';
import { bentToPins } from './thin-plate.ts';

const TREND_CONTROLS = 800;
const PLATE_CONTROLS = 3000;
const FINEST_CELL_M = 4;
const TREND = { stiffnessM: 22, carryM: 160, slopeReachM: 0 };
const PLATE_CARRY_M = 70;
const SPOT_WEIGHT_M = 200;
/** The finest splines take a road's slope from a second pin this far out. */
const APRON_M = 1.5;

const ROUGHNESS_FADE_M = 45;
const ROUGH_OUTLINE_M = 12;
const BUMP_ASPECT = 14;
const LEAST_BUMP_M = 40;
const ROUGHNESS_OCTAVES = 4;

/** From a corridor's ends the ground would rather fall away from a deck, and rise over a tunnel, at this slope. */
const CORRIDOR_SLOPE = 0.3;
const CORRIDOR_RELIEF_M = 7;
const CORRIDOR_WEIGHT = 0.15;

export interface ImpliedInput {
  terrain: ImpliedTerrain;
  footprint: Footprint;
  bounds: Box;
  cliffs: readonly CliffFace[];
  patches: readonly Patch[];
}

function edgePins(rings: readonly Ring[], spacingM: number): Pin[] {
  const pins: Pin[] = [];
  for (const { points } of rings) {
    walk(closed(points), spacingM, (from, to, t) => {
      const lengthM = distance(from, to);
      if (lengthM === 0 || from.edge === 'abutment' || from.edge === 'portal') return;
      const rise = lerp(from.outwardSlope, to.edge === from.edge ? to.outwardSlope : from.outwardSlope, t);
      const slope = { eastward: (from.z - to.z) / lengthM, southward: (to.x - from.x) / lengthM, rise };
      pins.push({ ...placeBetween(from, to, t), weightM: spacingM, slope });
    });
  }
  return pins;
}

function hintPins({ terrain, cliffs, patches, bounds }: ImpliedInput, spacingM: number): Pin[] {
  const shores = patches.flatMap(({ area: { kind, y }, outline }) =>
    kind === 'water' && y !== undefined ? [closed(outline).map((corner) => ({ ...corner, y }))] : [],
  );
  return [
    ...Object.values(terrain.spots ?? {}).map((spot) => ({ ...spot, weightM: SPOT_WEIGHT_M })),
    ...[...Object.values(terrain.ridges ?? {}), ...shores].flatMap((line) => pinsAlong(line, spacingM)),
    ...cliffs.flatMap(({ pins }) => pins),
  ].filter((pin) => inBox(bounds, pin));
}

/** A bridge implies a valley and a tunnel a hill, wherever the roads round about do not make one already. */
function corridorPins(corridors: readonly Corridor[], land: HeightFunction, spacingM: number): Pin[] {
  const pins: Pin[] = [];
  for (const { kind, sections } of corridors) {
    const line = sections.map((section) => ({ ...sectionMiddle(section), y: section.left[1] }));
    walk(line, spacingM, (from, to, t, alongM, lengthM) => {
      const { x, y: roadY, z } = placeBetween(from, to, t);
      const reliefM = Math.min(CORRIDOR_RELIEF_M, CORRIDOR_SLOPE * Math.min(alongM, lengthM - alongM));
      const y = kind === 'deck' ? roadY - reliefM : roadY + HEADROOM_M + reliefM;
      if ((kind === 'deck') === land(x, z) > y) pins.push({ x, y, z, weightM: CORRIDOR_WEIGHT * spacingM });
    });
  }
  return pins;
}

function roughnessOf({ roughnessM = 0, seed = 0 }: ImpliedTerrain, rings: readonly Ring[]): HeightFunction {
  if (roughnessM === 0) return () => 0;
  const roads = Outlines.of(rings.map(({ points }) => pinsAlong(closed(points), ROUGH_OUTLINE_M)));
  const bumpM = Math.max(LEAST_BUMP_M, BUMP_ASPECT * roughnessM);
  return (x, z) =>
    roughnessM *
    smoothstep(roads.distanceWithin(x, z, ROUGHNESS_FADE_M) / ROUGHNESS_FADE_M) *
    fractalNoise(x / bumpM, z / bumpM, seed, ROUGHNESS_OCTAVES);
}

/** The lowest and highest of the heights that shape implied ground. */
export function impliedRangeY(terrain: ImpliedTerrain, { rings, corridors }: Footprint): [number, number] {
  const heights = [
    ...rings.flatMap(({ points }) => points.map(({ y }) => y)),
    ...corridors.flatMap(({ sections }) => (rings.length === 0 ? sections.map(({ left }) => left[1]) : [])),
    ...[...Object.values(terrain.spots ?? {}), ...Object.values(terrain.ridges ?? {}).flat()].map(({ y }) => y),
  ].filter(Number.isFinite);
  if (heights.length === 0) return [0, 0];
  return [heights.reduce((a, b) => Math.min(a, b)), heights.reduce((a, b) => Math.max(a, b))];
}

/**
 * The ground that the roads imply, in three layers. A stiff plate finds the lie of the land, and carries it on past
 * the outermost roads. A supple one meets their edges in height and slope. Sparse splines mend what it still misses.
 */
export function impliedHeights(input: ImpliedInput): HeightFunction {
  const { terrain, footprint, bounds, cliffs } = input;
  const areaM2 = (bounds.maxX - bounds.minX) * (bounds.maxZ - bounds.minZ);
  const cellFor = (controls: number) => Math.max(FINEST_CELL_M, Math.sqrt(areaM2 / controls));
  const pinsAt = (spacingM: number) => [...edgePins(footprint.rings, spacingM), ...hintPins(input, spacingM)];
  const roughness = roughnessOf(terrain, footprint.rings);
  const borderY = terrain.baseY ?? impliedRangeY({ kind: 'implied' }, footprint)[0];
  const detail: HeightFunction = (x, z) =>
    cliffs.reduce((y, cliff) => y + cliff.stepAt(x, z), borderY + roughness(x, z));

  const trendM = cellFor(TREND_CONTROLS);
  const trend = bentToPins(detail, pinsAt(trendM / 2), bounds, {
    ...TREND,
    stiffnessM: Math.max(TREND.stiffnessM, trendM / 2),
    cellM: trendM,
    borderY,
  });

  const cellM = cellFor(PLATE_CONTROLS);
  const pins = [...pinsAt(cellM / 2), ...corridorPins(footprint.corridors, trend, cellM / 2)];
  const plate = { cellM, stiffnessM: cellM / 2, carryM: Math.max(PLATE_CARRY_M, cellM), slopeReachM: cellM / 2 };
  const fitted = bentToPins(trend, pins, bounds, plate);

  const finePins = pinsAt(FINEST_CELL_M).flatMap((pin) => {
    if (!pin.slope) return [pin];
    const { eastward, southward, rise } = pin.slope;
    return [pin, { ...pin, x: pin.x + eastward * APRON_M, y: pin.y + rise * APRON_M, z: pin.z + southward * APRON_M }];
  });
  return craggy(refinedToPins(fitted, finePins, cellM, FINEST_CELL_M));
}
