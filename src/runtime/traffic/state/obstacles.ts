import { aheadOf, length2, rightOf } from '../../../core/geometry/vector.ts';
import { PathPose } from '../../../roads/conflicts/lane-paths.ts';
import { entryOf, linkAt } from '../network/links.ts';
import { NONE } from '../network/lists.ts';
import type { TrafficNetwork } from '../network/network.ts';
import { SHORTEST_CHANGE, VEHICLE_SIZES } from '../vehicles.ts';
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
}

/** The stretch of one link that an obstacle covers. */
interface BlockedSpan {
  fromM: number;
  toM: number;
  /** The obstacle's speed in the link's direction. */
  speedMps: number;
  standing: boolean;
  next: BlockedSpan | undefined;
}

const SAME_LEVEL_M = 3;
const SIDE_CLEARANCE_M = 0.25;
const MOVING_MPS = 0.5;
/** Cars at a junction look out for an obstacle that will be there within this time. */
const NOTICED_WITHIN_S = 9;

/** Obstacles, laid onto the links that they are in the way of, once for each step in which one has moved. */
export class TrafficObstacles {
  any = false;
  readonly #net: TrafficNetwork;
  readonly #marks = new Map<number, BlockedSpan>();
  readonly #pose = new PathPose();
  #placed: ReadonlyMap<string, Obstacle> = new Map();
  #people: readonly Obstacle[] = [];
  #stale = false;

  constructor(net: TrafficNetwork) {
    this.#net = net;
  }

  set(placed: ReadonlyMap<string, Obstacle>): void {
    this.#placed = placed;
    this.#stale = true;
  }

  /** The people who have left their walks. */
  setPeople(people: readonly Obstacle[]): void {
    this.#stale ||= people.length + this.#people.length > 0;
    this.#people = people;
  }

  update(roads: LinkState, clock: { timeS: number }): void {
    if (this.#stale) {
      this.#marks.clear();
      for (const obstacle of [...this.#placed.values(), ...this.#people]) this.#lay(obstacle);
      this.any = this.#marks.size > 0;
      this.#stale = false;
    }
    if (this.any) this.#giveNotice(roads, clock.timeS);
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

  /** Where there is a lane to pass in, cars keep far enough back to pull out from a stop. */
  standOffM(link: number): number {
    const { roles, fleet } = this.#net;
    return roles.left[link] === NONE && roles.right[link] === NONE ? 0 : SHORTEST_CHANGE * fleet.largest.lengthM;
  }

  #lay(obstacle: Obstacle): void {
    const {
      x,
      y,
      z,
      headingRad = 0,
      speedMps = 0,
      lengthM = VEHICLE_SIZES[0].lengthM,
      widthM = VEHICLE_SIZES[0].widthM,
    } = obstacle;
    const { locator, paths, links, fleet } = this.#net;
    const sideM = fleet.largest.widthM / 2 + SIDE_CLEARANCE_M;
    const reachM = length2(lengthM, widthM) / 2 + length2(sideM, fleet.largest.lengthM / 2);
    for (const { lane, distanceM } of locator.within(x, z, reachM, y)) {
      const pose = paths.poseAt(lane, distanceM, this.#pose);
      if (y !== undefined && Math.abs(pose.y - y) > SAME_LEVEL_M) continue;
      const cos = Math.cos(headingRad - pose.headingRad);
      const sin = Math.abs(Math.sin(headingRad - pose.headingRad));
      if (Math.abs(rightOf(pose, obstacle)) > (lengthM * sin + widthM * Math.abs(cos)) / 2 + sideM) continue;
      const halfM = (lengthM * Math.abs(cos) + widthM * sin) / 2;
      const middleM = distanceM + aheadOf(pose, obstacle);
      const alongMps = Math.max(0, speedMps * cos);
      for (let link = linkAt(links, lane, middleM - reachM); link <= linkAt(links, lane, middleM + reachM); link++) {
        const atM = middleM - links.offsetM[link];
        const standing = alongMps < MOVING_MPS;
        this.#marks.set(link, {
          fromM: atM - halfM,
          toM: atM + halfM,
          speedMps: alongMps,
          standing,
          next: this.#marks.get(link),
        });
      }
    }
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
