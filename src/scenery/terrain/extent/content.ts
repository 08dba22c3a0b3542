// What the ground must lie under, as boxes. Lines are cut into short ones, so that a diagonal claims no more than it runs over.

import { weaklyMemoized } from '../../../core/collections/memoized.ts';
import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf } from '../../../core/geometry/loops.ts';
import { between } from '../../../core/geometry/polyline.ts';
import { closed, mix } from '../../../core/geometry/segments.ts';
import { length2, type Point, pointsOf } from '../../../core/geometry/vector.ts';
import type { Corridor, Footprint, Ring } from '../../../world/built/footprint.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { MadeTerrain } from '../land/landform.ts';
import { extentOf, outlineBox, widen } from '../layout.ts';

const PIECE_M = 96;
const LANDMARK_M = 128;

const isSmall = ({ minX, minZ, maxX, maxZ }: Box) => maxX - minX <= PIECE_M && maxZ - minZ <= PIECE_M;

function boxesAlong(points: readonly Point[]): Box[] {
  const boxes: Box[] = [];
  let from: Point | undefined;
  for (const to of points) {
    if (!Number.isFinite(to.x + to.z)) continue;
    from ??= to;
    const steps = Math.ceil(length2(to.x - from.x, to.z - from.z) / PIECE_M) || 1;
    for (let step = 1; step <= steps; step++) {
      const x = mix(from.x, to.x, step / steps);
      const z = mix(from.z, to.z, step / steps);
      const box = boxes[boxes.length - 1];
      if (box && Math.max(x - box.minX, box.maxX - x, z - box.minZ, box.maxZ - z) <= PIECE_M) widen(box, x, z);
      else boxes.push(boxOf([{ x, z }, between(from, to, (step - 1) / steps)]));
    }
    from = to;
  }
  return boxes;
}

const boxesOfRoad = weaklyMemoized((part: Ring | Corridor): Box[] => {
  const extent = extentOf(part);
  if (isSmall(extent)) return extent.minX < Infinity ? [grown(extent, 0)] : [];
  if ('points' in part) return boxesAlong(closed(part.points));
  const sideOf = (side: 'left' | 'right') => part.sections.map((own) => ({ x: own[side][0], z: own[side][2] }));
  return [...boxesAlong(sideOf('left')), ...boxesAlong(sideOf('right'))];
});

/** The roads, places, buildings, objects and ribbons. */
export function thingsOnGround(world: World, { rings, corridors }: Footprint): Box[] {
  const boxes = Object.values(world.buildings ?? {}).map(outlineBox);
  for (const part of [...rings, ...corridors]) for (const box of boxesOfRoad(part)) boxes.push(box);
  for (const { x, z } of Object.values(world.objects ?? {}))
    if (x !== undefined && z !== undefined) boxes.push(boxOf([{ x, z }]));
  for (const { line } of Object.values(world.rows ?? {})) boxes.push(...boxesAlong(pointsOf(line)));
  return boxes.concat(Object.values(world.ribbons ?? {}).flatMap(({ points }) => boxesAlong(points)));
}

/** What the terrain itself describes. A lake that a user draws counts; a map's sea does not. */
export function hintsOnGround(world: World, terrain: MadeTerrain): Box[] {
  const { spots = {}, ridges = {} } = terrain.kind === 'implied' ? terrain : {};
  const lines = [
    ...Object.values(spots).map((spot) => [spot]),
    ...Object.values(ridges),
    ...Object.values(terrain.cliffs ?? {}).map(({ points }) => points),
  ];
  return lines.flatMap(boxesAlong).concat(world.geo ? [] : Object.values(world.areas ?? {}).map(outlineBox));
}

/** What does not widen the ground, but keeps it where it would otherwise be left out. */
export const thingsWantingGround = ({ trees = [], landmarks = {}, scatters = {}, settlements = {} }: World): Box[] => [
  ...trees.map((tree) => boxOf([tree])),
  ...Object.values(landmarks).map((landmark) => grown(boxOf([landmark]), LANDMARK_M)),
  ...Object.values(scatters).map(outlineBox),
  ...Object.values(settlements).flatMap((place) => place.districts?.map(outlineBox) ?? []),
];
