// The walks of a graph, made ready for people: how they join, and where on them a car could touch somebody.

import { lastAtOrBefore } from '../../../core/collections/bisect.ts';
import { memoized, once } from '../../../core/collections/memoized.ts';
import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { boxOf } from '../../../core/geometry/loops.ts';
import { distancesAlong } from '../../../core/geometry/polyline.ts';
import { distance3, lerp3 } from '../../../core/geometry/vec3.ts';
import { aheadOf, bearing, length2, type Pose, planOf, rightOf, type Vec3 } from '../../../core/geometry/vector.ts';
import { PathPose } from '../../../roads/conflicts/lane-paths.ts';
import { endsOf, nearestOnLine, planDistance } from '../../../world/built/walk-pieces.ts';
import type { Walk } from '../../../world/built/walks.ts';
import { linkAt } from '../network/links.ts';
import { NONE } from '../network/lists.ts';
import type { TrafficNetwork } from '../network/network.ts';

/** A walk in one direction: twice its index, and 1 more where it is walked from its last point. */
export type Leg = number;

/** Where the middle of a car must not be on a link. */
export interface Span {
  link: number;
  fromM: number;
  toM: number;
}

/** A stretch of a walk on which a car could touch somebody. */
export interface Hazard {
  fromM: number;
  toM: number;
  spans: Span[];
}

/** People keep this far to the right of the middle, so that two can pass. */
export const KEEP_RIGHT_M = 0.22;
/** From the middle of a walk to the nearest that a car may come: that offset, a body, and a little air. */
const CLEAR_M = KEEP_RIGHT_M + 0.25 + 0.1;
const WALK_STEP_M = 0.25;
const LANE_STEP_M = 0.5;
const SAME_LEVEL_M = 2.5;
const JOINED_M = 0.3;
/** Walks are searched for lanes in stretches of this many steps. */
const STEPS_A_SEARCH = 24;

const pose = new PathPose();

export class WalkNetwork {
  readonly walks: readonly Walk[];
  readonly #net: TrafficNetwork;
  readonly #indexOf: Map<string, number>;
  readonly #kept = new Map<Leg, Hazard[]>();
  readonly #byPlace = once(
    () => new BoxIndex([...this.walks.keys()], (walk) => boxOf(this.walks[walk].points.map(planOf))),
  );
  readonly #alongM = memoized((walk: number) => distancesAlong(this.walks[walk].points.map(planOf)));

  constructor(net: TrafficNetwork) {
    [this.#net, this.walks] = [net, net.source.walks ?? []];
    this.#indexOf = new Map(this.walks.map(({ id }, i) => [id, i]));
  }

  /** The place on a walk that is within `reachM` of a pose, on the leg that runs its way. */
  placeOf(pose: Pose & { y: number }, reachM: number): { leg: Leg; atM: number } | undefined {
    const point: Vec3 = [pose.x, pose.y, pose.z];
    const [nearest] = this.#byPlace()
      .near(pose.x, pose.z, reachM)
      .map((walk) => ({ walk, ...nearestOnLine(this.walks[walk].points, point) }))
      .sort((a, b) => distance3(a.at, point) - distance3(b.at, point));
    if (!nearest || distance3(nearest.at, point) > reachM) return undefined;
    const { walk, at, before } = nearest;
    const atM = this.#alongM(walk)[before] + planDistance(this.walks[walk].points[before], at);
    const isAlong = Math.cos(this.poseAt(2 * walk, atM).headingRad - pose.headingRad) > 0;
    return isAlong ? { leg: 2 * walk, atM } : { leg: 2 * walk + 1, atM: this.lengthM(2 * walk) - atM };
  }

  /** Gives the leg that an old one has become, or `NONE` if it has changed or a lane near it has. It keeps its hazards. */
  takeOver(old: WalkNetwork, sameLinks: Int32Array): (leg: Leg) => Leg {
    const { locator, links, linkBefore, walkShapes, fleet } = this.#net;
    const isAsItWas = (lane: number) =>
      !linkBefore.subarray(links.firstOfLane[lane], links.firstOfLane[lane + 1]).includes(NONE);
    const walkOf = memoized((before: number) => {
      const walk = this.#indexOf.get(old.walks[before].id) ?? NONE;
      if (walkShapes[walk] !== old.#net.walkShapes[before]) return NONE;
      if (!locator.lanesIn(boxOf(this.walks[walk].points.map(planOf), fleet.largest.lengthM)).every(isAsItWas))
        return NONE;
      const hazards = old.hazardsOn(2 * before).map(({ fromM, toM, spans }) => ({
        fromM,
        toM,
        spans: spans.map((span) => ({ ...span, link: sameLinks[span.link] })),
      }));
      if (hazards.some(({ spans }) => spans.some(({ link }) => link === NONE))) return NONE;
      this.#kept.set(2 * walk, hazards);
      return walk;
    });
    return (leg) => (walkOf(leg >> 1) === NONE ? NONE : 2 * walkOf(leg >> 1) + (leg & 1));
  }

  lengthM(leg: Leg): number {
    return this.#alongM(leg >> 1).at(-1) as number;
  }

  poseAt(leg: Leg, atM: number): Pose & { y: number } {
    const [{ points }, alongM] = [this.walks[leg >> 1], this.#alongM(leg >> 1)];
    const fromStartM = leg & 1 ? this.lengthM(leg) - atM : atM;
    const i = lastAtOrBefore(alongM, fromStartM, 0, points.length - 2);
    const [x, y, z] = lerp3(points[i], points[i + 1], (fromStartM - alongM[i]) / (alongM[i + 1] - alongM[i] || 1));
    return { x, y, z, headingRad: bearing(planOf(points[i]), planOf(points[i + 1])) + (leg & 1) * Math.PI };
  }

  /** The legs that go on from the end of one. */
  readonly onward = memoized((leg: Leg): Leg[] => {
    const end = endsOf(this.walks[leg >> 1])[1 - (leg & 1)];
    return this.walks[leg >> 1].joins.flatMap((id) => {
      const walk = this.#indexOf.get(id);
      const gapsM = walk === undefined ? [] : endsOf(this.walks[walk]).map((own) => distance3(own, end));
      const nearer = Number(gapsM[1] < gapsM[0]);
      // A walk that is shorter than the slack must not be joined at both its ends.
      const isHere = walk !== undefined && gapsM[nearer] <= Math.min(JOINED_M, this.lengthM(leg) / 2);
      return isHere ? [2 * walk + nearer] : [];
    });
  });

  /** In the order in which they are met. */
  readonly hazardsOn = memoized((leg: Leg): Hazard[] => {
    if (!(leg & 1)) return this.#kept.get(leg) ?? this.#findHazards(leg);
    const lengthM = this.lengthM(leg);
    return this.hazardsOn(leg - 1)
      .map(({ fromM, toM, spans }) => ({ fromM: lengthM - toM, toM: lengthM - fromM, spans }))
      .reverse();
  });

  #findHazards(leg: Leg): Hazard[] {
    const lengthM = this.lengthM(leg);
    const count = Math.max(1, Math.ceil(lengthM / WALK_STEP_M));
    const places = Array.from({ length: count + 1 }, (_, i) => ({
      ...this.poseAt(leg, (i * lengthM) / count),
      spans: [] as Span[],
    }));
    for (let first = 0; first <= count; first += STEPS_A_SEARCH)
      this.#meetLanes(places.slice(first, first + STEPS_A_SEARCH));
    const hazards: Hazard[] = [];
    for (const [i, { spans }] of places.entries()) {
      if (spans.length === 0) continue;
      const [fromM, toM] = [Math.max(0, i - 1), Math.min(count, i + 1)].map((own) => (own * lengthM) / count);
      if (!(fromM <= (hazards.at(-1)?.toM ?? -1))) hazards.push({ fromM, toM, spans: [] });
      const hazard = hazards[hazards.length - 1];
      hazard.toM = toM;
      for (const span of spans) addSpan(hazard.spans, span);
    }
    return hazards;
  }

  /** Notes, for each of some places near each other, where on the lanes the largest car would come too near it. */
  #meetLanes(places: readonly (Pose & { y: number; spans: Span[] })[]): void {
    const { locator, paths, links, fleet } = this.#net;
    const [halfLengthM, halfWidthM] = [fleet.largest.lengthM / 2, fleet.largest.widthM / 2];
    const middle = places[places.length >> 1];
    const reachM = (STEPS_A_SEARCH * WALK_STEP_M) / 2 + length2(halfLengthM, halfWidthM) + 2 * CLEAR_M;
    const hits = locator.within(middle.x, middle.z, reachM, middle.y);
    for (const { lane, distanceM } of hits) {
      // On a hairpin, more of a lane is within reach than its straight length.
      const [fromM, toM] = [Math.max(0, distanceM - 3 * reachM), Math.min(paths.lengthM[lane], distanceM + 3 * reachM)];
      const steps = Math.max(1, Math.ceil((toM - fromM) / LANE_STEP_M));
      for (let step = 0; step <= steps; step++) {
        const atM = fromM + ((toM - fromM) * step) / steps;
        paths.poseAt(lane, atM, pose);
        if (length2(pose.x - middle.x, pose.z - middle.z) > reachM) continue;
        for (const place of places) {
          const [aheadM, asideM] = [
            Math.abs(aheadOf(pose, place)) - halfLengthM,
            Math.abs(rightOf(pose, place)) - halfWidthM,
          ];
          if (length2(Math.max(0, aheadM), Math.max(0, asideM)) > CLEAR_M || Math.abs(place.y - pose.y) > SAME_LEVEL_M)
            continue;
          const link = linkAt(links, lane, atM);
          const onLinkM = atM - links.offsetM[link];
          addSpan(place.spans, { link, fromM: onLinkM - LANE_STEP_M, toM: onLinkM + LANE_STEP_M });
        }
      }
    }
  }
}

/** Each link has one span in a list, which grows to hold all that are added. */
export function addSpan(spans: Span[], { link, fromM, toM }: Span): void {
  const known = spans.find((span) => span.link === link);
  if (known) Object.assign(known, { fromM: Math.min(known.fromM, fromM), toM: Math.max(known.toM, toM) });
  else spans.push({ link, fromM, toM });
}
