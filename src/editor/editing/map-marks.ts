// From far off, and until it is built, a world is also drawn as a map: its roads as lines, and the names of its places.

import { groupBy } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { boxOf, middleOf } from '../../core/geometry/loops.ts';
import { between, polylineLength } from '../../core/geometry/polyline.ts';
import { type Point, pointsOf, type Vec3 } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import { roadsByUse } from '../../world/document/resolve-profile.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { speedOfRoad } from '../../world/edits/add.ts';
import type { BuiltHeights } from './built-heights.ts';
import type { Mark, Tone } from './marks.ts';
import { type Pixel, raised, type View } from './view.ts';

/** From this far off a street is only a few pixels wide. */
const LINES_M_PER_PX = 1.6;
const NAMES_M_PER_PX = 0.9;
const MAIN_MPS = 15;
/** A thing is named once it is this large on the screen. */
const NAMED_PX = 16;
const LETTER_PX = 6.5;
const GAP_PX = { x: 30, y: 34 };
const MOST_NAMES = 40;
/** A street is long but thin, so it counts for this share of its length. */
const STREET_SHARE = 0.15;

const courseOf = ({ nodes }: World, { from, via = [], to }: Road) => [nodes[from], ...via, nodes[to]];

const linesOf = (tone: Tone, roads: { isMain: boolean; line: readonly Vec3[] }[]): Mark[] =>
  [false, true].map((isMain) => ({
    lines: roads.filter((road) => road.isMain === isMain).map(({ line }) => line),
    tone: isMain && tone === 'faint' ? 'main' : tone,
    widthPx: isMain ? 2.2 : 1.3,
  }));

const plannedLines = weaklyMemoized((world: World) =>
  linesOf(
    'ink',
    Object.values(roadsByUse(world).forCars).map((road) => ({
      isMain: speedOfRoad(world, road) > MAIN_MPS,
      line: courseOf(world, road).map((point) => raised(point, point.y ?? 0)),
    })),
  ),
);

const builtLines = weaklyMemoized(({ lanes }: BuiltWorld) => {
  const drawn = lanes.filter(({ turn = 'straight', left }) => turn === 'straight' && left === undefined);
  const thinned = (points: Vec3[]) => points.filter((_, i) => i % 4 === 0 || i === points.length - 1);
  return linesOf(
    'faint',
    drawn.map(({ speedMps, points }) => ({ isMain: speedMps > MAIN_MPS, line: thinned(points) })),
  );
});

/** Largest first. */
const namesOf = weaklyMemoized((world: World): { name: string; at: Point; sizeM: number }[] => {
  const outlined = [world.areas, world.places, world.buildings].flatMap((table) =>
    Object.values<{ name?: string; outline?: [number, number][] }>(table ?? {}).flatMap(({ name, outline }) => {
      const box = name && outline && boxOf(pointsOf(outline));
      return box ? { name, at: middleOf(box), sizeM: Math.min(box.maxX - box.minX, box.maxZ - box.minZ) } : [];
    }),
  );
  const named = Object.values(roadsByUse(world).forCars).filter(({ name }) => name);
  const streets = Array.from(
    groupBy(named, ({ name }) => name as string),
    ([name, roads]) => {
      const courses = roads.map((road) => courseOf(world, road)).sort((a, b) => polylineLength(b) - polylineLength(a));
      const i = courses[0].length >> 1;
      const sizeM = STREET_SHARE * courses.reduce((sumM, course) => sumM + polylineLength(course), 0);
      return { name, at: between(courses[0][i - 1], courses[0][i], 0.5), sizeM };
    },
  );
  const settlements = Object.values(world.settlements ?? {}).map((own) => ({
    name: own.name,
    at: own,
    sizeM: Number.MAX_VALUE,
  }));
  return [...settlements, ...outlined, ...streets].sort((a, b) => b.sizeM - a.sizeM);
});

function nameMarks(world: World, builtHeights: BuiltHeights, view: View): Mark[] {
  const shown: (Pixel & { halfPx: number; mark: Mark })[] = [];
  for (const { name, at, sizeM } of namesOf(world)) {
    const [rough, halfPx] = [raised(at, view.focusY), (name.length * LETTER_PX + GAP_PX.x) / 2];
    const mPerPx = view.metresPerPixel(rough);
    const hasRoom = (pixel: Pixel | undefined): pixel is Pixel =>
      !!pixel &&
      shown.every((own) => Math.abs(own.x - pixel.x) > own.halfPx + halfPx || Math.abs(own.y - pixel.y) > GAP_PX.y);
    if (mPerPx < NAMES_M_PER_PX || sizeM < NAMED_PX * mPerPx || !view.isInSight(rough) || !hasRoom(view.project(rough)))
      continue;
    const mark = { text: name, tone: 'plain', at: raised(at, builtHeights.groundY(at)), upPx: 18 } as const;
    const pixel = view.project(mark.at);
    if (hasRoom(pixel) && shown.push({ ...pixel, halfPx, mark }) === MOST_NAMES) break;
  }
  return shown.map(({ mark }) => mark);
}

export function mapMarks(world: World, builtHeights: BuiltHeights, view: View, focus: Vec3): Mark[] {
  const [{ built }, mPerPx] = [builtHeights, view.metresPerPixel(focus)];
  const lines = built ? (mPerPx > LINES_M_PER_PX ? builtLines(built) : []) : plannedLines(world);
  return [...lines, ...(mPerPx > NAMES_M_PER_PX ? nameMarks(world, builtHeights, view) : [])];
}
