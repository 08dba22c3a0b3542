import { type Rectangle, reachAlongM } from '../../../core/geometry/rectangles.ts';
import { aheadOf, length2, rightOf } from '../../../core/geometry/vector.ts';
import { PathPose } from '../../../roads/conflicts/lane-paths.ts';
import { entryOf, linkAt } from '../network/links.ts';
import { NONE } from '../network/lists.ts';
import type { TrafficNetwork } from '../network/network.ts';
import { SHORTEST_CHANGE, VEHICLE_SIZES } from '../vehicles.ts';
import type { Claim, Manoeuvres } from './manoeuvres.ts';
import { type LinkState, NOTICE_S, OUTSIDER } from './roads.ts';

/** The player's car, or anything else that traffic must not hit. */
export interface Obstacle {
  x: number;
  /** The height of the road under it. Without a height it is in the way on every level. */
  y?: number;
  z: number;
  headingRad?: number;
  /** Its speed along its heading. */
  speedMps?: number;
  /** By default it is the size of a saloon. */
  lengthM?: number;
  widthM?: number;
  /** Cars then brake no harder than real ones can, and so may run into it. For a game that has crashes. */
  canBeHit?: boolean;
}

/** An obstacle with its defaults filled in. */
export interface Body extends Obstacle, Rectangle {
  headingRad: number;
  speedMps: number;
  lengthM: number;
  widthM: number;
}

/** Where a body lies on one link. */
export interface Span {
  link: number;
  fromM: number;
  toM: number;
  /** How far to the right of the lane its two sides are. */
  leftM: number;
  rightM: number;
  /** Its speed in the link's direction, which is negative if it comes the other way. */
  alongMps: number;
}

/** The stretch of one link that an obstacle covers, or that a passing car has claimed. */
export interface BlockedSpan extends Span {
  /** Undefined for a claim. */
  body: Body | undefined;
  /** The id of the car that has claimed it. */
  claimant: number;
  /** The speed that a car may follow it at. */
  speedMps: number;
  standing: boolean;
  /** It has stood so long that cars go round it. */
  isParked: boolean;
  next: BlockedSpan | undefined;
}

export const SAME_LEVEL_M = 3;
const SIDE_CLEARANCE_M = 0.25;
const MOVING_MPS = 0.5;
const PARKED_AFTER_S = 4;
/** The room that a car keeps to pull out round an obstacle, where it has no lane to change to. */
const PULL_OUT_M = 4;
/** Cars at a junction look out for an obstacle that will be there within this time. */
const NOTICED_WITHIN_S = 9;

const [{ lengthM: SALOON_LENGTH_M, widthM: SALOON_WIDTH_M }] = VEHICLE_SIZES;
const pose = new PathPose();

function bodyOf(obstacle: Obstacle): Body {
  const { headingRad = 0, speedMps = 0, lengthM = SALOON_LENGTH_M, widthM = SALOON_WIDTH_M } = obstacle;
  const { x, y, z, canBeHit } = obstacle;
  return { x, y, z, headingRad, speedMps, lengthM, widthM, canBeHit };
}

/** The stretches of links on which the largest car would touch something. */
export function spansOf({ locator, paths, links, fleet }: TrafficNetwork, obstacle: Obstacle): Span[] {
  const body = bodyOf(obstacle);
  const sideM = fleet.largest.widthM / 2 + SIDE_CLEARANCE_M;
  const reachM = length2(body.lengthM, body.widthM) / 2 + length2(sideM, fleet.largest.lengthM / 2);
  const spans: Span[] = [];
  for (const { lane, distanceM } of locator.within(body.x, body.z, reachM, body.y)) {
    const { y, headingRad } = paths.poseAt(lane, distanceM, pose);
    if (body.y !== undefined && Math.abs(y - body.y) > SAME_LEVEL_M) continue;
    const [asideM, acrossM] = [rightOf(pose, body), reachAlongM(body, headingRad + Math.PI / 2)];
    if (Math.abs(asideM) > acrossM + sideM) continue;
    const [middleM, halfM] = [distanceM + aheadOf(pose, body), reachAlongM(body, headingRad)];
    const alongMps = body.speedMps * Math.cos(body.headingRad - headingRad);
    for (let link = linkAt(links, lane, middleM - reachM); link <= linkAt(links, lane, middleM + reachM); link++) {
      const atM = middleM - links.offsetM[link];
      spans.push({
        link,
        fromM: atM - halfM,
        toM: atM + halfM,
        leftM: asideM - acrossM,
        rightM: asideM + acrossM,
        alongMps,
      });
    }
  }
  return spans;
}

/** Obstacles, laid onto the links that they are in the way of, in each step. */
export class TrafficObstacles {
  any = false;
  /** The game's obstacles, loose cars, and people who have left their walks. */
  bodies: Body[] = [];
  /** Since when each of the game's obstacles, and each loose car, has stood. */
  standsSinceS = new Map<string | number, number>();
  readonly #net: TrafficNetwork;
  readonly #marks = new Map<number, BlockedSpan>();
  #placed: ReadonlyMap<string, Obstacle> = new Map();
  #people: readonly Obstacle[] = [];
  #wasBusy = false;

  constructor(net: TrafficNetwork) {
    this.#net = net;
  }

  set(placed: ReadonlyMap<string, Obstacle>): void {
    this.#placed = placed;
  }

  /** The people who have left their walks. */
  setPeople(people: readonly Obstacle[]): void {
    this.#people = people;
  }

  update(roads: LinkState, { loose, byCar }: Manoeuvres, timeS: number): void {
    const isBusy = this.#placed.size + this.#people.length + loose.size + byCar.size > 0;
    if (!isBusy && !this.#wasBusy) return;
    this.#wasBusy = isBusy;
    this.#marks.clear();
    this.bodies = [];
    const [before, named] = [this.standsSinceS, new Map<string | number, Obstacle>(this.#placed)];
    for (const [id, car] of loose) named.set(id, { ...VEHICLE_SIZES[car.vehicle], ...car, canBeHit: true });
    this.standsSinceS = new Map();
    for (const [id, obstacle] of named) {
      const sinceS = Math.abs(obstacle.speedMps ?? 0) < MOVING_MPS ? (before.get(id) ?? timeS) : Infinity;
      if (sinceS < Infinity) this.standsSinceS.set(id, sinceS);
      this.#lay(obstacle, timeS - sinceS > PARKED_AFTER_S);
    }
    for (const person of this.#people) this.#lay(person, false);
    for (const [id, { claims }] of byCar) if (claims) this.claim(id, claims);
    this.any = this.#marks.size > 0;
    if (this.any) this.#giveNotice(roads, timeS);
  }

  /** Blocks the lanes under a car's claims, until the next update. */
  claim(id: number, claims: readonly Claim[]): void {
    for (const span of claimedSpans(this.#net, claims)) this.#mark(span, undefined, false, id);
  }

  firstOn(link: number): BlockedSpan | undefined {
    return this.any ? this.#marks.get(link) : undefined;
  }

  /** Where the first standing obstacle on a link begins. */
  firstStandingM(link: number): number {
    let firstM = Infinity;
    for (let mark = this.firstOn(link); mark; mark = mark.next)
      if (mark.standing) firstM = Math.min(firstM, mark.fromM);
    return firstM;
  }

  blocks(link: number): boolean {
    return this.any && this.firstStandingM(link) < Infinity;
  }

  /** Cars keep far enough back to pull out from a stop. */
  standOffM(link: number): number {
    const { roles, fleet } = this.#net;
    return roles.left[link] === NONE && roles.right[link] === NONE
      ? PULL_OUT_M
      : SHORTEST_CHANGE * fleet.largest.lengthM;
  }

  #lay(obstacle: Obstacle, isParked: boolean): void {
    const body = bodyOf(obstacle);
    this.bodies.push(body);
    for (const span of spansOf(this.#net, body)) this.#mark(span, body, isParked);
  }

  #mark(
    { link, fromM, toM, leftM, rightM, alongMps }: Span,
    body: Body | undefined,
    isParked: boolean,
    claimant = NONE,
  ): void {
    const speedMps = Math.max(0, alongMps);
    const [standing, next] = [speedMps < MOVING_MPS, this.#marks.get(link)];
    this.#marks.set(link, {
      link,
      fromM,
      toM,
      leftM,
      rightM,
      alongMps,
      body,
      claimant,
      speedMps,
      standing,
      isParked,
      next,
    });
  }

  /** Nobody knows which way the player will turn, so cars that must yield expect it on every path. */
  #giveNotice(roads: LinkState, timeS: number): void {
    const { next, lengthM } = this.#net.links;
    for (const [link, mark] of this.#marks) {
      const inS = (lengthM[link] - mark.toM) / mark.speedMps;
      if (mark.standing || inS > NOTICED_WITHIN_S) continue;
      for (let i = next.first[link]; i < next.first[link + 1]; i++) {
        const part = entryOf(next.items[i]);
        roads.comer[part] = OUTSIDER;
        roads.comerAtS[part] = timeS + inS;
        roads.comerMps[part] = mark.speedMps;
        roads.comerUntilS[part] = timeS + NOTICE_S;
      }
    }
  }
}

/** One span for each link that a passing car's outlines are in the way of. */
export function claimedSpans(net: TrafficNetwork, claims: readonly Claim[]): Span[] {
  const byLink = new Map<number, Span>();
  for (const claim of claims) {
    for (const span of spansOf(net, claim)) {
      if (claim.ownLanes.includes(net.graph.lanes[net.links.lane[span.link]].id)) continue;
      const whole = byLink.get(span.link) ?? span;
      whole.fromM = Math.min(whole.fromM, span.fromM);
      whole.toM = Math.max(whole.toM, span.toM);
      byLink.set(span.link, whole);
    }
  }
  return [...byLink.values()];
}
