import { listOf } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { distanceToSegment, nearestShare } from '../../core/geometry/polyline.ts';
import type { Pose } from '../../core/geometry/vector.ts';
import { lerp, type Point } from '../../core/geometry/vector.ts';
import type { RoadLayout } from '../../roads/lay-out-roads.ts';
import { covering } from '../../roads/plan/ranges.ts';
import { roadsideHeightAt, roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import { Cover } from '../../roads/roadside/cover.ts';
import type { Entrance } from '../../roads/roadside/entrances.ts';
import { blocksEntrance } from '../../roads/roadside/entrances.ts';
import { type FaceReach, reachesByRun } from '../../roads/roadside/face-reaches.ts';
import { MEDIAN_TOP_M } from '../../roads/roadside/medians.ts';
import { parkingAt } from '../../roads/roadside/parking.ts';
import type { Roadside } from '../../roads/roadside/roadside.ts';
import { hasGround } from '../../roads/roadside/roadside.ts';
import type { Obstacle } from '../../roads/roadside/room.ts';
import { passesClear, roomAt } from '../../roads/roadside/room.ts';
import { BANK_RUN_PER_FALL, type Row, rowBetween } from '../../roads/roadside/rows.ts';
import { outFrom } from '../../roads/roadside/strips.ts';
import { middleAt, type Run } from '../../roads/run.ts';
import type { Carriageway } from '../../roads/surface/carriageway.ts';
import type { Edge, Face } from '../../roads/surface/face.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { Bulk } from './bulk.ts';

/** A place where a prop could stand, as far as the roads can tell. */
export interface Stand extends Pose {
  y: number;
  /** Set where it lies this far beyond the roadside, and so takes its height from the terrain. */
  beyondM?: number;
}

type Foot = Omit<Stand, 'headingRad'>;

/** Where the edge of the asphalt lies farther than this from the road's own, another road has taken the roadside. */
const EDGE_SLACK_M = 1.5;
/** A road this much higher than a prop's foot would have the prop's top in its lanes; up to this, its deck. */
const ABOVE_M = { least: 0.45, most: 16 };
/** From the outer face of a parapet to the middle of a pole on it. */
const PARAPET_M = 0.14;

const MOST_SCANNED_ROWS = 200;

/** The steps from each row of a long edge to the next, by place. */
const stepsOf = weaklyMemoized(
  (rows: readonly Row[]) =>
    new BoxIndex(
      listOf(rows.length - 1, (i) => i),
      (i) => boxOf([rows[i], rows[i + 1]]),
    ),
);

/** Finds where a prop can stand: on something, off every lane, and under no deck. */
export class Footing {
  readonly #carriageway: Carriageway;
  readonly #settings: Settings;
  readonly #roadside: Roadside;
  readonly #reaches: Map<Run, FaceReach[]>;
  readonly #decks: Cover;
  readonly #entrances: readonly Entrance[];

  constructor({ settings, carriageway }: RoadLayout, roadside: Roadside) {
    this.#entrances = roadside.entrances;
    this.#carriageway = carriageway;
    this.#settings = settings;
    this.#roadside = roadside;
    this.#reaches = reachesByRun(carriageway.faces);
    this.#decks = new Cover(
      carriageway.faces.filter((face) => face.level === 'deck'),
      roadside,
    );
  }

  /** `offsetM` from the edge of the carriageway; farther if the prop needs it, and nearer if the next road does. */
  beside(run: Run, alongM: number, side: -1 | 1, offsetM: number, bulk: Bulk): Foot | undefined {
    const face = this.#faceAt(run, alongM, bulk);
    const place = face && this.#nearestRow(face, run.poseAt(alongM, side * run.edgeAt(alongM, side)));
    if (!face || !place) return undefined;
    const { row, edge } = place;
    const leastM = Math.max(bulk.footM, bulk.lowM - shoulderM(run, alongM, side));
    const wishedM = Math.min(Math.max(offsetM, leastM), face.level === 'deck' ? row.roomM - PARAPET_M : Infinity);
    const reachM = Math.max(wishedM, bulk.lowM);
    const others = this.#roadside.room
      .within(boxOf([outFrom(row, [reachM, 0])], reachM))
      .filter((other) => !passesClear(face, row.y, other));
    const roomM = roomAt(row, reachM, others);
    const outM = Math.min(wishedM, roomM);
    if (outM < leastM || roomM < bulk.lowM) return undefined;
    const foot = this.#footAt(edge, row, outM);
    return foot && !this.#isInEntrance(run, foot, bulk) ? this.#ifClear(face, foot, bulk) : undefined;
  }

  /** On the axis of a median, where the caller knows that there is one. */
  inMedian(run: Run, alongM: number, bulk: Bulk): Foot | undefined {
    const face = this.#faceAt(run, alongM, bulk);
    const { kind, rightM, widthM } = middleAt(run, alongM);
    if (!face || widthM < 2 * bulk.lowM || (bulk.isPlant && kind !== 'planted-median')) return undefined;
    const { x, z } = run.poseAt(alongM, rightM);
    return this.#ifClear(face, { x, y: this.#carriageway.seatOnRun(run, alongM, rightM).y + MEDIAN_TOP_M, z }, bulk);
  }

  /** In the middle of a parking strip, if the road has one there that is wide enough. */
  inParking(run: Run, alongM: number, side: -1 | 1, bulk: Bulk): Foot | undefined {
    const face = this.#faceAt(run, alongM, bulk);
    const rightM = parkingAt(run, alongM, side)?.rightM;
    if (!face || rightM === undefined) return undefined;
    const { x, z } = run.poseAt(alongM, rightM);
    if (this.#isInEntrance(run, { x, z }, bulk)) return undefined;
    return this.#ifClear(face, { x, y: this.#carriageway.seatOnRun(run, alongM, rightM).y, z }, bulk);
  }

  #isInEntrance({ id }: Run, point: Point, { lowM }: Bulk): boolean {
    return this.#entrances.some((entrance) => entrance.run === id && blocksEntrance(entrance, point, lowM));
  }

  #faceAt(run: Run, alongM: number, { isPlant }: Bulk): Face | undefined {
    const face: Face | undefined = covering(this.#reaches.get(run) ?? [], alongM)?.face;
    return face?.level === 'ground' || (face?.level === 'deck' && !isPlant) ? face : undefined;
  }

  #nearestRow({ edges }: Face, point: Point): { edge: Edge; row: Row } | undefined {
    let best: { edge: Edge; a: Row; b: Row } | undefined;
    let bestM = EDGE_SLACK_M;
    for (const edge of edges) {
      const { rows } = this.#roadside.along(edge);
      const near = rows.length > MOST_SCANNED_ROWS ? stepsOf(rows).near(point.x, point.z, EDGE_SLACK_M) : undefined;
      for (let k = 0; k < (near?.length ?? rows.length - 1); k++) {
        const i = near?.[k] ?? k;
        const [a, b] = [rows[i], rows[i + 1]];
        if (Math.min(a.x, b.x) - bestM > point.x || Math.max(a.x, b.x) + bestM < point.x) continue;
        const awayM = distanceToSegment(a, b, point);
        if (awayM < bestM) [best, bestM] = [{ edge, a, b }, awayM];
      }
    }
    if (!best) return undefined;
    const { edge, a, b } = best;
    const t = nearestShare(a, b, point);
    const row = rowBetween(a, b, t);
    row.roomM = lerp(a.roomM, b.roomM, t);
    return { edge, row };
  }

  #footAt(edge: Edge, row: Row, outM: number): Foot | undefined {
    const { x, z } = outFrom(row, [outM, 0]);
    const y = row.y + roadsideHeightAt(row.roadside, outM);
    const beyondM = outM - roadsideWidthM(row.roadside);
    // With no terrain the user brings the ground, which is taken to be level with the roadside.
    const isLevel = this.#settings.terrain?.kind === 'none' || this.#roadside.along(edge).isIsland;
    if (beyondM <= 0 || isLevel) return { x, y, z };
    if (hasGround(this.#settings)) return { x, y, z, beyondM };
    const share = beyondM / (row.bankDepthM * BANK_RUN_PER_FALL);
    return share <= 1 ? { x, y: lerp(y, row.y - row.bankDepthM, share), z } : undefined;
  }

  #ifClear(face: Face, foot: Foot, { topM }: Bulk): Foot | undefined {
    const isAbove = (y: number, leastM: number) => y - foot.y > leastM && y - foot.y < ABOVE_M.most;
    const isOverhead = ({ a, b, edge }: Obstacle) =>
      edge.face !== face &&
      distanceToSegment(a, b, foot) < topM &&
      isAbove(lerp(a.y, b.y, nearestShare(a, b, foot)), ABOVE_M.least);
    const isInTheWay =
      this.#decks.near(foot, topM).some(({ y }) => isAbove(y, 2)) ||
      this.#roadside.room.within(boxOf([foot], topM)).some(isOverhead);
    return isInTheWay ? undefined : foot;
  }
}

/** From the edge of the carriageway to the nearest lane. */
function shoulderM(run: Run, alongM: number, side: -1 | 1): number {
  const { bands } = run.stretchAt(alongM);
  const isLane = ({ kind }: { kind: string }) => kind === 'lane';
  const index = side < 0 ? bands.findIndex(isLane) : bands.findLastIndex(isLane) + 1;
  return run.edgeAt(alongM, side) - side * run.bordersAt(alongM)[index];
}
