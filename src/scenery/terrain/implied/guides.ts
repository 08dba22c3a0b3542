// What implied ground is fitted to, as pins: the roads' edges, the terrain's own hints, and bridges and tunnels.

import { Scratch } from '../../../core/collections/scratch.ts';
import { grown } from '../../../core/geometry/box-index.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { closed, divided, lengthOf, Outlines, segmentsOf } from '../../../core/geometry/segments.ts';
import { length2, lerp, smoothstep } from '../../../core/geometry/vector.ts';
import { fractalNoise } from '../../../core/noise/point-noise.ts';
import { type Corridor, type Footprint, HEADROOM_M, type Ring } from '../../../world/built/footprint.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import type { ImpliedTerrain } from '../../../world/document/schema/terrain.ts';
import type { Landform } from '../land/landform.ts';
import { type Pin, pinsAlong, placeBetween, walk } from '../land/pins.ts';
import type { HeightFunction } from '../land/splines.ts';
import { FEW_STEPS, misses, placedPoints, sharesIn } from '../mesher/edges.ts';
import { sectionMiddle } from '../mesher/spans.ts';

/** The roads and the areas near a place. */
export interface Guides {
  footprint: Footprint;
  areas: Area[];
}

const SPOT_WEIGHT_M = 200;
/** A plate must meet a ridge closely. What it missed at the ridge's end, the fine splines would raise as a horn. */
const RIDGE_WEIGHT = 16;

export const ROUGHNESS_FADE_M = 45;
const BUMP_ASPECT = 14;
const LEAST_BUMP_M = 40;
const ROUGHNESS_OCTAVES = 4;

/** From a corridor's ends the ground would rather fall away from a deck, and rise over a tunnel, at this slope. */
const CORRIDOR_SLOPE = 0.3;
const CORRIDOR_RELIEF_M = 7;
const CORRIDOR_WEIGHT = 0.15;

/** The east and south sides are left out, so that a pin lies in one of the box's cells. */
export const pinsIn = (box: Box, pins: readonly Pin[]) =>
  pins.filter(({ x, y, z }) => x >= box.minX && x < box.maxX && z >= box.minZ && z < box.maxZ && Number.isFinite(y));

const lengthsScratch = /* @__PURE__ */ new Scratch(Float64Array);

/** Evenly spaced along those edges of each ring that the ground meets at the road's own height. With a box, those near it. */
export function edgePins(rings: readonly Ring[], spacingM: number, box?: Box): Pin[] {
  const pins: Pin[] = [];
  const near = box && grown(box, spacingM);
  for (const { points } of rings) {
    const lengthsM = lengthsScratch.of(points.length);
    let wholeM = 0;
    for (let i = 0; i < points.length; i++) {
      const { x, z, edge } = points[i];
      const to = points[i + 1 < points.length ? i + 1 : 0];
      lengthsM[i] = edge === 'side' || edge === 'open-end' ? length2(to.x - x, to.z - z) || 0 : 0;
      wholeM += lengthsM[i];
    }
    const weightM = wholeM / Math.ceil(wholeM / spacingM);
    let aheadM = weightM / 2;
    for (let i = 0; i < points.length; i++) {
      const lengthM = lengthsM[i];
      if (!(aheadM < lengthM)) {
        aheadM -= lengthM;
        continue;
      }
      const from = points[i];
      const to = points[i + 1 < points.length ? i + 1 : 0];
      const count = Math.ceil((lengthM - aheadM) / weightM);
      const shares = near && count > FEW_STEPS ? sharesIn(near, from, to) : undefined;
      const last = shares ? Math.min(count - 1, Math.ceil(shares[1] * count)) : count - 1;
      for (let step = shares ? Math.max(0, Math.floor(shares[0] * count) - 1) : 0; step <= last; step++) {
        const t = (aheadM + step * weightM) / lengthM;
        const x = lerp(from.x, to.x, t);
        const z = lerp(from.z, to.z, t);
        if (near && misses(near, x, z, x, z)) continue;
        const rise = lerp(from.outwardSlope, to.edge === from.edge ? to.outwardSlope : from.outwardSlope, t);
        const slope = { eastward: (from.z - to.z) / lengthM, southward: (to.x - from.x) / lengthM, rise };
        pins.push({ x, y: lerp(from.y, to.y, t), z, weightM, slope });
      }
      aheadM += count * weightM - lengthM;
    }
  }
  return pins;
}

/** A lake with a height holds its shore there. */
export const holdsShore = (area: Area): area is Area & { y: number } => area.kind === 'water' && area.y !== undefined;

/** The spots, ridges, shores, and tops and feet of cliffs in a box. */
export function hintPins(land: Landform, areas: readonly Area[], box: Box, spacingM: number): Pin[] {
  const { spots = {}, ridges = {} } = land.terrain as ImpliedTerrain;
  const shorePins = (area: Area & { y: number }) =>
    land
      .indexed(area)
      .outlines.within(box)
      .flatMap((side) => divided(side, spacingM))
      .map((part) => ({ x: part.ax, y: area.y, z: part.az, weightM: lengthOf(part) }));
  return pinsIn(box, [
    ...Object.values(spots).map(({ x, y, z }) => ({ x, y, z, weightM: SPOT_WEIGHT_M })),
    ...Object.values(ridges).flatMap((line) => pinsAlong(line, spacingM, RIDGE_WEIGHT)),
    ...areas.filter(holdsShore).flatMap(shorePins),
    ...land.cliffs.within(box).flatMap(({ pins }) => pins),
  ]);
}

export const middleLineOf = ({ sections }: Corridor) =>
  sections.map((section) => ({ y: section.left[1], ...sectionMiddle(section) }));

/** A bridge implies a valley and a tunnel a hill, wherever the roads round about do not make one already. */
export function corridorPins(corridors: readonly Corridor[], land: HeightFunction, spacingM: number): Pin[] {
  const pins: Pin[] = [];
  for (const corridor of corridors) {
    const isDeck = corridor.kind === 'deck';
    walk(middleLineOf(corridor), spacingM, (from, to, t, alongM, lengthM) => {
      const { x, y: roadY, z } = placeBetween(from, to, t);
      const reliefM = Math.min(CORRIDOR_RELIEF_M, CORRIDOR_SLOPE * Math.min(alongM, lengthM - alongM));
      const y = isDeck ? roadY - reliefM : roadY + HEADROOM_M + reliefM;
      if (isDeck === land(x, z) > y) pins.push({ x, y, z, weightM: CORRIDOR_WEIGHT * spacingM });
    });
  }
  return pins;
}

/** Bumps in a box, which fade out toward the roads and toward the border of the ground. */
export function roughnessOf({ terrain }: Landform, rings: readonly Ring[], box: Box, bounds?: Box): HeightFunction {
  const { roughnessM = 0, seed = 0 } = terrain as ImpliedTerrain;
  if (roughnessM === 0) return () => 0;
  const near = grown(box, ROUGHNESS_FADE_M);
  const sides = rings.flatMap((ring) => segmentsOf(closed(placedPoints(ring))));
  const roads = new Outlines(sides.filter(({ ax, az, bx, bz }) => !misses(near, ax, az, bx, bz)));
  const bumpM = Math.max(LEAST_BUMP_M, BUMP_ASPECT * roughnessM);
  const { minX, minZ, maxX, maxZ } = bounds ?? grown({ minX: 0, minZ: 0, maxX: 0, maxZ: 0 }, Infinity);
  return (x, z) => {
    const clearM = Math.min(roads.distanceWithin(x, z, ROUGHNESS_FADE_M), x - minX, maxX - x, z - minZ, maxZ - z);
    const share = smoothstep(clearM / ROUGHNESS_FADE_M);
    return roughnessM * share * fractalNoise(x / bumpM, z / bumpM, seed, ROUGHNESS_OCTAVES);
  };
}
