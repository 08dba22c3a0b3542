import { Group } from 'three/webgpu';
import { groupBy } from '../../core/collections/group-by.ts';
import { length2, type Vec3 } from '../../core/geometry/vector.ts';
import { createLineSegments, type LineStyle } from '../../three/lines/line-segments.ts';
import { setPolyline } from '../../three/lines/polyline.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Lane } from '../../world/built/lanes.ts';

const LIFT_M = 0.15;
const THIN = { widthM: 0.25, minWidthPerM: 0.0025 };
const WIDE = { widthM: 1.6, minWidthPerM: 0.004 };
/** Ends one line and lets the next begin. */
const BREAK: Vec3 = [Number.NaN, Number.NaN, Number.NaN];

/** Each colour is of grades under its limit. */
const GRADE_BANDS = [
  { under: 0.03, color: '#2ec46a' },
  { under: 0.06, color: '#e5d52c' },
  { under: 0.1, color: '#ff8a1f' },
  { under: Infinity, color: '#ff2a2a' },
];
const RING_COLORS = { side: '#ff3dbd', 'open-end': '#ffffff', abutment: '#ff9500', portal: '#00a8ff' };
const WALK_COLORS = { sidewalk: '#00e5ff', crossing: '#ff3dbd', footway: '#ffd400', steps: '#ff7a00' };
const CONFLICT_COLORS = { first: '#2ee02e', yields: '#ff2a1a' };

export const gradeColor = (grade: number) =>
  GRADE_BANDS.find(({ under }) => Math.abs(grade) < under)?.color ?? '#ffffff';

/** Lines just above the world, in one batch for each colour. */
function lineOverlay(lines: readonly { line: readonly Vec3[]; color: string }[], style: LineStyle) {
  const [originX, originY, originZ] = lines[0]?.line[0] ?? [0, 0, 0];
  const object = new Group();
  object.position.set(originX, originY + LIFT_M, originZ);
  const batches = [...groupBy(lines, ({ color }) => color)].map(([color, group]) => {
    const points = group.flatMap(({ line }) => [...line, BREAK]);
    const batch = createLineSegments(points.length, { ...style, color });
    setPolyline(
      batch,
      points.flatMap(([x, y, z]) => [x - originX, y - originY, z - originZ]),
    );
    object.add(batch);
    return batch;
  });
  return {
    object,
    dispose() {
      for (const batch of batches) batch.dispose();
    },
  };
}

/** The paths that cross or merge with another: red if they must ever yield, and else green. */
export const conflictOverlay = ({ lanes }: BuiltWorld) =>
  lineOverlay(
    lanes
      .filter(({ conflicts }) => conflicts?.length)
      .map(({ points, yieldsTo }) => ({ line: points, color: CONFLICT_COLORS[yieldsTo?.length ? 'yields' : 'first'] })),
    THIN,
  );

export const walkOverlay = ({ walks }: BuiltWorld) =>
  lineOverlay(
    walks.map(({ points, kind }) => ({ line: points, color: WALK_COLORS[kind] })),
    THIN,
  );

/** The outer edges of the roads, where the terrain meets them. */
export const ringOverlay = ({ footprint }: BuiltWorld) =>
  lineOverlay(
    footprint.rings.flatMap(({ points }) =>
      points.flatMap((from, i) => {
        if (from.edge === 'seam') return [];
        const line = [from, points[(i + 1) % points.length]].map(({ x, y, z }): Vec3 => [x, y, z]);
        return { line, color: RING_COLORS[from.edge] };
      }),
    ),
    THIN,
  );

export const gradeOverlay = ({ lanes }: BuiltWorld) =>
  lineOverlay(
    lanes.flatMap(({ points }) =>
      points.slice(1).map((to, i) => {
        const from = points[i];
        return {
          line: [from, to],
          color: gradeColor((to[1] - from[1]) / (length2(to[0] - from[0], to[2] - from[2]) || 1)),
        };
      }),
    ),
    WIDE,
  );

const LANE_STYLE = { widthM: 0.14, minWidthPerM: 0.0016 };
const ARROW_M = 0.9;
const ARROW_SPACING_M = 30;
const LANE_COLORS: Record<NonNullable<Lane['turn']> | 'road', string> = {
  road: '#00a8ff',
  straight: '#2ee02e',
  left: '#ff9500',
  right: '#ff3dbd',
  'u-turn': '#ff2a1a',
  merge: '#ffffff',
  split: '#ffffff',
};

/** Every lane as a line with arrowheads, coloured by the way it turns. */
export const laneOverlay = (lanes: readonly Lane[]) =>
  lineOverlay(
    lanes.flatMap(({ points, turn }) =>
      [points, ...arrowheads(points)].map((line) => ({ line, color: LANE_COLORS[turn ?? 'road'] })),
    ),
    LANE_STYLE,
  );

function arrowheads(points: readonly Vec3[]): Vec3[][] {
  const heads: Vec3[][] = [];
  let sinceArrowM = 0;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const lengthM = length2(to[0] - from[0], to[2] - from[2]);
    sinceArrowM += lengthM;
    if (lengthM === 0 || (sinceArrowM < ARROW_SPACING_M && i + 1 < points.length)) continue;
    const [backX, backY, backZ] = from.map((value, axis) => ((value - to[axis]) / lengthM) * ARROW_M);
    const barb = (side: number): Vec3 => [to[0] + backX - backZ * side, to[1] + backY, to[2] + backZ + backX * side];
    heads.push([barb(-0.5), to, barb(0.5)]);
    sinceArrowM = 0;
  }
  return heads;
}
