// Takes places that touch each other, and the roads round them, and gives one surface for them all.
// 1. Roads are cut out, and so are the tunnels and decks that the surface would run into.
// 2. It keeps clear of each road whose height it cannot reach (`borders.ts`).
// 3. It is triangulated, and lifted as a plane where that meets its roads, or else as a thin plate.

import { groupBy } from '../../core/collections/group-by.ts';
import { once } from '../../core/collections/memoized.ts';
import { BoxIndex, grown } from '../../core/geometry/box-index.ts';
import { fill } from '../../core/geometry/fill.ts';
import { innerGrid } from '../../core/geometry/inner-grid.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { allCorners, boxesMeet, boxOf, middleOf, rectangleAhead } from '../../core/geometry/loops.ts';
import type { Loop, Region } from '../../core/geometry/polygons.ts';
import {
  areaOf,
  contains,
  counterClockwise,
  difference,
  intersection,
  offset,
  union,
} from '../../core/geometry/polygons.ts';
import { between } from '../../core/geometry/polyline.ts';
import { containing } from '../../core/geometry/region-index.ts';
import {
  closed,
  divided,
  leastDistance,
  segmentBetween,
  segmentBox,
  segmentsOf,
} from '../../core/geometry/segments.ts';
import { thinPlate } from '../../core/geometry/thin-plate.ts';
import { TriangleGrid } from '../../core/geometry/triangle-grid.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { distance, planOf } from '../../core/geometry/vector.ts';
import type { Entrance } from '../../roads/roadside/entrances.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import type { Footprint, Ground } from '../../world/built/footprint.ts';
import { HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { direction, moved, rightward } from '../vicinity/rectangle.ts';
import { boxOfRegion } from '../vicinity/regions.ts';
import type { BorderCorner } from './borders.ts';
import { CLEAR_M, RoadEdges, reachable } from './borders.ts';
import type { Ways } from './find-entrances.ts';
import type { Paving } from './kinds.ts';
import { LOOKS, shapeOf } from './kinds.ts';
import { Pins } from './pins.ts';
import type { Slope } from './slopes.ts';
import { gentlePlane, groundSamples } from './slopes.ts';

/** A place, with the ways in that were found for it. */
export interface Site extends Ways {
  id: string;
  place: Paving;
}

export interface Surroundings extends Footprint {
  ground: Ground | undefined;
  /** The height to take where there is neither ground nor a road to meet. */
  roadY: number;
}

export interface Paved {
  /** Each site's share. They do not overlap. */
  regions: Region[];
  /** The corners of these loops come first among the points. */
  border: BorderCorner[][];
  points: SurfacePoint[];
  /** For each site. */
  triangles: number[][];
  /** The number of the site that a point lies in, or nearest to. */
  siteAt(point: Point): number;
}

/** What is known of some sites before the roads shape them. */
interface Guess {
  covers: Region[];
  whole: Region;
  samples: SurfacePoint[][];
  coverAt(point: Point): number;
  slope: Slope;
}

const MOST_ROUNDS = 4;
const SPACING_M = 3.5;
const MOST_INNER_POINTS = 4000;
const PLANAR_M = 0.01;
const FOLLOW_WEIGHT = 0.004;
const GIVEN_WEIGHT = 1e6;
/** The surface follows a road that runs through it, or an entrance, up to this grade. It follows one beside it less far. */
const THROUGH_GRADE = 0.16;
const BESIDE_GRADE = 0.025;
/** A road whose edge lies this far inside an outline runs through it. */
const THROUGH_M = 2;
/** A level place meets a road that lies this near its height. */
const LEVEL_M = 0.2;
/** Room between the surface and a tunnel's roof or a deck's underside, for what the first guess at its height misses. */
const CORRIDOR_CLEAR_M = 1.5;
const INSIDE_M = 0.05;

const neckOf = (entrance: Entrance): Loop =>
  rectangleAhead(entrance, entrance.edgeM / 2, entrance.lengthM, entrance.halfWidthM);

/** All that a site would cover if there were no roads. */
export const coverOf = ({ place, entrances }: Pick<Site, 'place' | 'entrances'>): Region =>
  entrances.length > 0 ? union([...shapeOf(place), ...entrances.map(neckOf)]) : shapeOf(place);

/** The lengths of decks and tunnels that do not pass `marginM` clear over or under a surface. */
function inTheWay(
  { corridors }: Surroundings,
  box: Box,
  heightAt: (point: Point) => number | undefined,
  marginM: number,
): Region {
  return corridors.flatMap(({ kind, sections }) =>
    sections.slice(1).flatMap(({ left, right }, i) => {
      const quad = counterClockwise([sections[i].left, sections[i].right, right, left].map(planOf));
      if (!boxesMeet(boxOf(quad), box)) return [];
      const isMet = [...quad, middleOf(boxOf(quad))].some((point) => {
        const overM = (heightAt(point) ?? Number.NaN) - left[1];
        return (kind === 'tunnel' ? overM - HEADROOM_M - SLAB_M : -overM - SLAB_M) <= marginM;
      });
      return isMet ? offset([quad], CLEAR_M, 'sharp') : [];
    }),
  );
}

/** The lines along which two sites meet, as loops that enclose nothing. They stop short of the border. */
function seamsOf(regions: readonly Region[], longestM: number): Loop[] {
  return regions.flatMap((region, i) => {
    const later = regions.slice(i + 1).filter((other) => boxesMeet(boxOfRegion(other), grown(boxOfRegion(region), 1)));
    return (later.length > 0 ? region : []).flatMap((loop) =>
      loop.flatMap((from, k) => {
        const to = loop[(k + 1) % loop.length];
        const along = direction(from, to);
        const outside = moved(between(from, to, 1 / 2), rightward(along), INSIDE_M);
        if (distance(from, to) < 4 * INSIDE_M || !later.some((other) => contains(other, outside))) return [];
        const line = segmentBetween(moved(from, along, INSIDE_M), moved(to, along, -INSIDE_M));
        return divided(line, longestM).map(({ ax, az, bx, bz }) => [
          { x: ax, z: az },
          { x: bx, z: bz },
        ]);
      }),
    );
  });
}

/** Finds the first of some regions that holds a point, or else the one whose border comes nearest. */
function finderOf(regions: readonly Region[]): (point: Point) => number {
  if (regions.length === 1) return () => 0;
  const tests = regions.map((region) => once(() => containing(region)));
  const index = new BoxIndex(
    [...regions.keys()].filter((i) => regions[i].length > 0),
    (i) => boxOfRegion(regions[i]),
  );
  const sides = regions.map((region) =>
    once(
      () =>
        new BoxIndex(
          region.flatMap((loop) => segmentsOf(closed(loop))),
          segmentBox,
        ),
    ),
  );
  const awayM = (i: number, { x, z }: Point) => Math.min(1, leastDistance(sides[i]().near(x, z, 1), x, z));
  return (point) => {
    const near = index.near(point.x, point.z, 1);
    if (near.length < 2) return near[0] ?? 0;
    return near.find((i) => tests[i]()(point)) ?? near.sort((a, b) => awayM(a, point) - awayM(b, point))[0];
  };
}

function slopeOf(
  { place }: Site,
  samples: SurfacePoint[],
  pins: SurfacePoint[],
  { ground, roadY }: Surroundings,
): Slope {
  const { y, kind } = place;
  if (y !== undefined || samples.length + pins.length === 0) return () => y ?? roadY;
  if (kind === 'driveway' && ground) return ({ x, z }) => ground.heightAt(x, z);
  // Ground that cannot be cut must stay under it.
  if (!ground?.staysAbove) return gentlePlane(samples, kind === 'pad' && ground ? [] : pins, LOOKS[kind].grade);
  const plane = gentlePlane(samples, [], LOOKS[kind].grade);
  const liftM = samples.reduce((most, sample) => Math.max(most, sample.y - plane(sample)), 0);
  return (point) => plane(point) + liftM;
}

/** Undefined where the roads leave nothing of the sites. */
export function pave(sites: readonly Site[], around: Surroundings): Paved | undefined {
  const covers = sites.map(coverOf);
  const whole = union(covers.flat());
  const box = boxOfRegion(whole);
  const samples = covers.map((cover) => groundSamples(cover, around.ground));
  const coverAt = finderOf(covers);
  const first = sites.map((site, i) => slopeOf(site, samples[i], [], around));
  const guess: Guess = { covers, whole, samples, coverAt, slope: (point) => first[coverAt(point)](point) };
  const roads = around.rings.map(({ points }) => points);
  let open = difference(difference(whole, roads), inTheWay(around, box, guess.slope, CORRIDOR_CLEAR_M));
  // The roads that it meets may draw the surface far from its first guess, and into a tunnel.
  for (let round = 1; ; round++) {
    const paved = paveWithin(open, sites, guess, around);
    if (!paved || around.corridors.length === 0 || round === MOST_ROUNDS) return paved;
    const positions = Float64Array.from(paved.points.flatMap(({ x, y, z }) => [x, y, z]));
    const grid = new TriangleGrid(positions, Uint32Array.from(paved.triangles.flat()));
    const met = inTheWay(around, box, ({ x, z }) => grid.heightNear(x, z, 0), 0);
    if (met.length === 0) return paved;
    open = difference(open, met);
  }
}

function paveWithin(open: Region, sites: readonly Site[], guess: Guess, around: Surroundings): Paved | undefined {
  const { covers, whole, samples, coverAt } = guess;
  const edges = new RoadEdges(around.rings, boxOfRegion(whole));
  const necks = sites.flatMap(({ entrances }) => entrances.map(neckOf));
  const isInNeck = containing(union(necks));
  const isDeepInside = containing(offset(whole, -THROUGH_M));
  const region = reachable(open, edges, {
    costAt(point, y) {
      if (isInNeck(point)) return -1;
      const i = coverAt(point);
      const offM = Math.abs(y - guess.slope(point));
      return (sites[i].place.y !== undefined || sites[i].place.kind === 'pad') && offM > LEVEL_M ? Infinity : offM;
    },
    gradeAt: (point) =>
      isInNeck(point) || isDeepInside(point)
        ? THROUGH_GRADE
        : LOOKS[sites[coverAt(point)].place.kind].grade + BESIDE_GRADE,
  });
  if (region.length === 0) return undefined;

  const regions = covers.map((cover, i) => {
    if (sites.length === 1) return region;
    const earlier = covers.slice(0, i).filter((other) => boxesMeet(boxOfRegion(other), boxOfRegion(cover)));
    return difference(intersection(cover, region), earlier.flat());
  });
  const siteAt = finderOf(regions);
  const bordered = (longestM: number) =>
    region.map((loop) => edges.border(loop, longestM)).filter(({ length }) => length > 2);
  const pins = allCorners(bordered(Infinity)).filter((corner): corner is SurfacePoint => corner.y !== undefined);
  const pinsOf = groupBy(pins, siteAt);
  const slopes = sites.map((site, i) =>
    slopeOf(site, samples[i], pinsOf.get(i) ?? (around.ground ? [] : pins), around),
  );
  const isPlanar =
    sites.every(({ place }) => place.kind !== 'driveway' || !around.ground) &&
    pins.every((pin) => Math.abs(pin.y - slopes[0](pin)) < PLANAR_M) &&
    regions.every((own, i) =>
      allCorners(own).every((corner) => Math.abs(slopes[i](corner) - slopes[0](corner)) < PLANAR_M),
    );
  const spacingM = isPlanar ? Infinity : Math.max(SPACING_M, Math.sqrt(areaOf(region) / MOST_INNER_POINTS));
  const border = bordered(spacingM);
  const inner = isPlanar ? [] : innerGrid(region, spacingM, 0.45 * spacingM);
  const mesh = fill([...border, ...seamsOf(regions, Math.min(spacingM, LIMITS.placeSpanM))], inner);
  const corners: BorderCorner[] = mesh.points;
  const pinned = new Pins(pins);
  const wished = corners.map((corner) => {
    if (corner.y !== undefined || isPlanar) return corner.y ?? slopes[0](corner);
    const i = siteAt(corner);
    const { kind, y } = sites[i].place;
    const isLevel = y !== undefined || kind === 'pad';
    return pinned.withinReach(
      corner,
      slopes[i](corner),
      isLevel ? THROUGH_GRADE : Math.max(LOOKS[kind].grade, BESIDE_GRADE),
    );
  });
  const isHeld = (corner: BorderCorner) =>
    corner.y !== undefined || (sites[siteAt(corner)].place.kind === 'pad' && !isInNeck(corner));
  const { heights } = isPlanar
    ? { heights: wished.map((y) => y - wished[0]) }
    : thinPlate(corners, mesh.triangles, {
        heights: wished.map((y) => y - wished[0]),
        weights: corners.map((corner) => (isHeld(corner) ? GIVEN_WEIGHT : FOLLOW_WEIGHT * spacingM ** 2)),
        guides: [],
        slopeInward: () => undefined,
      });
  const points = corners.map(({ x, y, z }, i) => ({ x, y: y ?? wished[0] + heights[i], z }));
  const triangles = sites.map((): number[] => []);
  for (let i = 0; i < mesh.triangles.length; i += 3) {
    const own = mesh.triangles.slice(i, i + 3);
    const [a, b, c] = own.map((corner) => points[corner]);
    triangles[siteAt({ x: (a.x + b.x + c.x) / 3, z: (a.z + b.z + c.z) / 3 })].push(...own);
  }
  return { regions, border, points, triangles, siteAt };
}
