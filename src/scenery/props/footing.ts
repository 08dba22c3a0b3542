import { boxOf } from '../../core/geometry/loops.ts';
import { distanceToSegment, nearestShare } from '../../core/geometry/polyline.ts';
import { distance, lerp, type Point, type Vec3 } from '../../core/geometry/vector.ts';
import type { RoadLayout } from '../../roads/lay-out-roads.ts';
import { roadsideHeightAt, roadsideWidthM } from '../../roads/profile/roadside-profile.ts';
import { Cover } from '../../roads/roadside/cover.ts';
import { type FaceReach, reachesByRun } from '../../roads/roadside/face-reaches.ts';
import { MEDIAN_TOP_M, middleAt } from '../../roads/roadside/medians.ts';
import type { Roadside } from '../../roads/roadside/roadside.ts';
import { passesClear, roomAt } from '../../roads/roadside/room.ts';
import { BANK_RUN_PER_FALL, type Row, rowBetween } from '../../roads/roadside/rows.ts';
import { outFrom } from '../../roads/roadside/strips.ts';
import { covering, type Run } from '../../roads/run.ts';
import type { Carriageway } from '../../roads/surface/carriageway.ts';
import type { Edge, Face } from '../../roads/surface/face.ts';
import type { Bulk } from './bulk.ts';

export type HeightAt = (x: number, z: number) => number | undefined;

/** Where the edge of the asphalt lies farther than this from the road's own, another road has taken the roadside. */
const EDGE_SLACK_M = 1.5;
/** Ground that differs from the roadside by more than this, and its distance, lies beyond a wall. */
const STEP_M = 0.5;
/** A road this much higher than a prop's foot would have the prop's top in its lanes; up to this, its deck. */
const ABOVE_M = { least: 0.45, most: 16 };
/** From the outer face of a parapet to the middle of a pole on it. */
const PARAPET_M = 0.14;
/** No two props stand nearer than this. */
const APART_M = 1.2;

/** Finds where a prop can stand: on something, off every lane, under no deck, and clear of the props before it. */
export class Footing {
  readonly #carriageway: Carriageway;
  /** With no terrain the user brings the ground, which is taken to be level with the roadside. */
  readonly #isBare: boolean;
  readonly #roadside: Roadside;
  readonly #heightAt: HeightAt;
  readonly #reaches: Map<Run, FaceReach[]>;
  readonly #decks: Cover;
  readonly #taken = new Map<Face, Point[]>();

  constructor({ world, carriageway }: RoadLayout, roadside: Roadside, heightAt: HeightAt) {
    this.#carriageway = carriageway;
    this.#isBare = world.terrain?.kind === 'none';
    this.#roadside = roadside;
    this.#heightAt = heightAt;
    this.#reaches = reachesByRun(carriageway.faces);
    this.#decks = new Cover(
      carriageway.faces.filter((face) => face.level === 'deck'),
      roadside,
    );
  }

  /** `offsetM` from the edge of the carriageway; farther if the prop needs it, and nearer if the next road does. */
  beside(run: Run, alongM: number, side: -1 | 1, offsetM: number, bulk: Bulk): Vec3 | undefined {
    const face = this.#faceAt(run, alongM, bulk);
    const place = face && this.#nearestRow(face, run.poseAt(alongM, side * run.halfWidthAt(alongM)));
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
    const y = this.#groundY(edge, row, outM);
    const { x, z } = outFrom(row, [outM, 0]);
    return y === undefined ? undefined : this.#take(face, [x, y, z], bulk);
  }

  /** On the axis of a median, where the caller knows that there is one. */
  inMedian(run: Run, alongM: number, bulk: Bulk): Vec3 | undefined {
    const face = this.#faceAt(run, alongM, bulk);
    const { kind, rightM, widthM } = middleAt(run, alongM);
    if (!face || widthM < 2 * bulk.lowM || (bulk.isPlant && kind !== 'planted-median')) return undefined;
    const { x, z } = run.poseAt(alongM, rightM);
    return this.#take(face, [x, this.#carriageway.seatOnRun(run, alongM, rightM).y + MEDIAN_TOP_M, z], bulk);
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
      for (let i = 1; i < rows.length; i++) {
        const awayM = distanceToSegment(rows[i - 1], rows[i], point);
        if (awayM < bestM) [best, bestM] = [{ edge, a: rows[i - 1], b: rows[i] }, awayM];
      }
    }
    if (!best) return undefined;
    const { edge, a, b } = best;
    const t = nearestShare(a, b, point);
    return { edge, row: { ...rowBetween(a, b, t), roomM: lerp(a.roomM, b.roomM, t) } };
  }

  #groundY(edge: Edge, row: Row, outM: number): number | undefined {
    const roadsideY = row.y + roadsideHeightAt(row.roadside, outM);
    const beyondM = outM - roadsideWidthM(row.roadside);
    if (beyondM <= 0 || this.#isBare || this.#roadside.along(edge).isIsland) return roadsideY;
    const { x, z } = outFrom(row, [outM, 0]);
    const y = this.#heightAt(x, z);
    if (y !== undefined) return Math.abs(y - roadsideY) < STEP_M + beyondM ? y : undefined;
    const share = beyondM / (row.bankDepthM * BANK_RUN_PER_FALL);
    return share <= 1 ? lerp(roadsideY, row.y - row.bankDepthM, share) : undefined;
  }

  #take(face: Face, at: Vec3, { topM }: Bulk): Vec3 | undefined {
    const point = { x: at[0], z: at[2] };
    const isAbove = (y: number, leastM: number) => y - at[1] > leastM && y - at[1] < ABOVE_M.most;
    const near = this.#roadside.room.within(boxOf([point], topM + APART_M));
    const isInTheWay =
      this.#decks.near(point, topM).some(({ y }) => isAbove(y, 2)) ||
      near.some(
        ({ a, b, edge }) =>
          edge.face !== face &&
          distanceToSegment(a, b, point) < topM &&
          isAbove(lerp(a.y, b.y, nearestShare(a, b, point)), ABOVE_M.least),
      );
    const neighbours = new Set([face, ...near.map(({ edge }) => edge.face)]);
    const isCrowded = [...neighbours].some((own) =>
      this.#taken.get(own)?.some((other) => distance(other, point) < APART_M),
    );
    if (isInTheWay || isCrowded) return undefined;
    const taken = this.#taken.get(face) ?? [];
    taken.push(point);
    this.#taken.set(face, taken);
    return at;
  }
}

/** From the edge of the carriageway to the nearest lane. */
function shoulderM(run: Run, alongM: number, side: -1 | 1): number {
  const { bands } = run.stretchAt(alongM);
  const isLane = ({ kind }: { kind: string }) => kind === 'lane';
  const index = side < 0 ? bands.findIndex(isLane) : bands.findLastIndex(isLane) + 1;
  return run.halfWidthAt(alongM) - side * run.bordersAt(alongM)[index];
}
