import { length2, type Vec3 } from '../../core/geometry/vector.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import { type ChunkPlace, chunkAt, chunkName } from './grid.ts';

/** A lane that only grazes a chunk is not cut for it. */
const SHORTEST_LANE_M = 12;

/** The first length of a lane keeps its id, so that what leads into it need not know of the cuts. */
const lengthId = (id: string, index: number) => (index === 0 ? id : `${id}~${index}`);

/** The points from `first` to `last` of a lane. */
interface Length {
  place: ChunkPlace;
  first: number;
  last: number;
  lengthM: number;
}

export interface CutLanes {
  lanes: { place: ChunkPlace; lane: Lane }[];
  /** The last length of each lane, by the id of the whole. */
  lastLengths: Map<string, Lane>;
}

/** Cuts the lanes of roads at the point nearest to each border. Lanes side by side are cut at one cross-section. */
export function cutLanes(whole: readonly Lane[]): CutLanes {
  const byId = new Map(whole.map((lane) => [lane.id, lane]));
  const leftmost = (lane: Lane): Lane => (lane.left === undefined ? lane : leftmost(byId.get(lane.left) as Lane));
  const cut: CutLanes = { lanes: [], lastLengths: new Map() };
  for (const lane of whole) {
    const lengths = lengthsOf(leftmost(lane).points);
    for (const [i, { place, first, last }] of lengths.entries()) {
      const own: Lane = {
        ...lane,
        id: lengthId(lane.id, i),
        points: lane.points.slice(first, last + 1),
        crossSlopes: lane.crossSlopes.slice(first, last + 1),
        ...(lane.curvatures && { curvatures: lane.curvatures.slice(first, last) }),
        ...(lane.widthsM && { widthsM: lane.widthsM.slice(first, last + 1) }),
        next: i + 1 < lengths.length ? [lengthId(lane.id, i + 1)] : lane.next,
      };
      for (const side of ['left', 'right'] as const) if (lane[side] !== undefined) own[side] = lengthId(lane[side], i);
      cut.lanes.push({ place, lane: own });
      cut.lastLengths.set(lane.id, own);
    }
  }
  return cut;
}

function lengthsOf(points: readonly Vec3[]): Length[] {
  const lengths: Length[] = [];
  for (let i = 1; i < points.length; i++) {
    const [[ax, , az], [bx, , bz]] = [points[i - 1], points[i]];
    const step = {
      place: chunkAt((ax + bx) / 2, (az + bz) / 2),
      first: i - 1,
      last: i,
      lengthM: length2(bx - ax, bz - az),
    };
    const open = lengths.at(-1);
    if (open && chunkName(open.place) === chunkName(step.place)) extend(open, step);
    else lengths.push(step);
  }
  const kept: Length[] = [];
  for (const length of lengths) {
    const before = kept.at(-1);
    if (before && before.lengthM < SHORTEST_LANE_M) before.place = length.place;
    if (before && (length.lengthM < SHORTEST_LANE_M || chunkName(before.place) === chunkName(length.place))) {
      extend(before, length);
    } else kept.push(length);
  }
  return kept;
}

function extend(length: Length, by: Length): void {
  length.last = by.last;
  length.lengthM += by.lengthM;
}

/** The junction, with the lanes that enter it named as they are after cutting. */
export const withLastIds = (junction: Junction, lastLengths: CutLanes['lastLengths']): Junction => ({
  ...junction,
  arms: junction.arms.map((arm) => ({ ...arm, incoming: arm.incoming.map((id) => lastLengths.get(id)?.id ?? id) })),
});
