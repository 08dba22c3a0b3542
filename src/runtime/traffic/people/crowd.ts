// The people of one traffic. They wander over the walks, go in at doors, and come out again elsewhere as somebody new.
// Each step, a person walks on until they come to a passage. There they wait for their signal or for a gap, ask the cars
// to stop (`state/crossers.ts`), and cross once none is in the way.

import { lastAtOrBefore } from '../../../core/collections/bisect.ts';
import { isSame } from '../../../core/collections/is-same.ts';
import { once } from '../../../core/collections/memoized.ts';
import { clamp, eastOf, length2, lerp, northOf, wrapAngle } from '../../../core/geometry/vector.ts';
import { Random } from '../../../core/random/random.ts';
import { NONE } from '../network/lists.ts';
import { samePhases } from '../network/phases.ts';
import type { TrafficArea } from '../population.ts';
import type { Obstacle } from '../state/obstacles.ts';
import { GREEN } from '../state/signals.ts';
import type { Simulation } from '../state/simulation.ts';
import { STANDING_MPS } from '../vehicles.ts';
import { dodgeOf } from './dodge.ts';
import { type Passage, PERSON, type Person } from './person.ts';
import { appealOf, chooseOnward, leadsIndoors, planPassage } from './routes.ts';
import { KEEP_RIGHT_M, WalkNetwork } from './walk-network.ts';

export interface CrowdState {
  wanted: number;
  nextId: number;
  random: number;
  longestWaitS: number;
  people: Person[];
}

const PACE_MPS = { least: 1.1, most: 1.6, crossing: 1.2 };
const SIDESTEP_MPS = { usual: 0.6, dodging: 4 };
const TURN_RADPS = 6;
/** With no right of way, one looks for a gap this long, and then asks all the same. */
const GAP_PATIENCE_S = 15;
/** Asking holds cars up, and they may hold up the one that is in the way. So it is given up for a while now and then. */
const ASKING = { forS: 12, everyS: 18 };
const GIVE_UP_S = 120;
const TRIES_A_STEP = 4;
/** Beyond this share of an area's radius, people are taken away. */
const LEAVING = 1.1;
const BODY_M = 0.5;

/** Made within a method, this closure would keep that method's variables, and so every earlier simulation. */
const walksOf = ({ net }: Simulation) => once(() => new WalkNetwork(net));

export class Crowd {
  #sim: Simulation;
  #walks: () => WalkNetwork;
  readonly #random: Random;
  #state: Omit<CrowdState, 'random'> = { wanted: 0, nextId: 0, longestWaitS: 0, people: [] };
  /** The walks on which people appear, with their summed weights, and the area that they were chosen for. */
  #sources?: { walks: number[]; sums: number[]; area: TrafficArea | undefined };

  constructor(sim: Simulation, seed: number) {
    [this.#sim, this.#walks, this.#random] = [sim, walksOf(sim), new Random(seed)];
  }

  get state(): CrowdState {
    return { ...this.#state, random: this.#random.state };
  }

  restore({ random, ...state }: CrowdState): void {
    [this.#state, this.#random.state] = [state, random];
    this.#markPassages();
  }

  resize(wanted: number, area: TrafficArea | undefined): void {
    this.#state.wanted = wanted;
    this.#state.people.length = Math.min(wanted, this.#state.people.length);
    this.#refill(area, TRIES_A_STEP * wanted);
    this.#markPassages();
  }

  /**
   * Goes on in another simulation, where `sameLinks` has the new link for each old one. Those whose walks and crossings are
   * as they were walk on. Others keep their places if they stand in safety where there still is a walk.
   */
  moveTo(sim: Simulation, sameLinks: Int32Array, area: TrafficArea | undefined): void {
    const [old, oldSim] = [this.#walks, this.#sim];
    [this.#sim, this.#walks, this.#sources] = [sim, walksOf(sim), undefined];
    const legOf = once(() => this.#walks().takeOver(old(), sameLinks));
    const phaseOf = once(() => samePhases(oldSim.net.phases, sim.net.phases, sameLinks));
    this.#state.people = this.#state.people.filter((person) => {
      const { passage } = person;
      const [route, phases] = [person.route.map(legOf()), passage?.phases.map(phaseOf()) ?? []];
      const spans = passage?.spans.map((span) => ({ ...span, link: sameLinks[span.link] })) ?? [];
      if (![...route, ...phases, ...spans.map(({ link }) => link)].includes(NONE))
        return Object.assign(person, { route, passage: passage && { ...passage, spans, phases } });
      const place = this.#walks().placeOf(old().poseAt(person.route[0], person.atM), BODY_M);
      if (!place || !this.#isSafe(place.leg, place.atM)) return false;
      Object.assign(person, { route: [place.leg], atM: place.atM, passage: undefined, lookedOdoM: person.odoM });
      return true;
    });
    this.resize(this.#state.wanted, area);
  }

  /** Runs before the cars choose their speeds. It gives those who have left their walks, whom cars must not hit. */
  step(area: TrafficArea | undefined, obstacles: ReadonlyMap<string, Obstacle>): Obstacle[] {
    const state = this.#state;
    if (state.wanted === 0) return [];
    const isInArea = ({ now: [x, , z], passage }: Person) =>
      !area || passage?.intent === 'crossing' || length2(x - area.x, z - area.z) < LEAVING * area.radiusM;
    state.people = state.people.filter((person) => isInArea(person) && this.#move(person, obstacles));
    this.#refill(area, TRIES_A_STEP + state.wanted / 100);
    this.#markPassages();
    // The cars now say anew whether each marked passage is busy.
    for (const person of state.people) if (person.passage) person.passage.isBusy = !hasReached(person);
    return state.people
      .filter(({ isDodging }) => isDodging)
      .map(({ now: [x, y, z] }) => ({ x, y, z, lengthM: BODY_M, widthM: BODY_M }));
  }

  /** Writes the poses as they were `lag` of a step ago. */
  writePoses(lag: number, out: Float64Array): void {
    for (const [i, { id, now, before, route, speedMps, odoM }] of this.#state.people.entries()) {
      const at = i * PERSON.stride;
      for (const axis of [PERSON.x, PERSON.y, PERSON.z]) out[at + axis] = lerp(now[axis], before[axis], lag);
      out[at + PERSON.headingRad] = wrapAngle(now[3] + lag * wrapAngle(before[3] - now[3]));
      out[at + PERSON.speedMps] = speedMps;
      out[at + PERSON.id] = id;
      out[at + PERSON.walk] = route[0] >> 1;
      out[at + PERSON.walkedM] = odoM - lag * speedMps * this.#sim.stepS;
    }
  }

  #markPassages(): void {
    const { crossers } = this.#sim;
    crossers.clear();
    for (const person of this.#state.people)
      if (person.passage && hasReached(person)) crossers.mark(person.passage, person.passage.spans);
  }

  #isSafe(leg: number, atM: number): boolean {
    return !this.#walks()
      .hazardsOn(leg)
      .some(({ fromM, toM }) => atM > fromM + 1e-6 && atM < toM - 1e-6);
  }

  #refill(area: TrafficArea | undefined, tries: number): void {
    const [state, random] = [this.#state, this.#random];
    for (let left = tries; left >= 1 && state.people.length < state.wanted; left--) {
      const { walks, sums } = this.#sourcesIn(area);
      if (walks.length === 0) return;
      const walk = walks[lastAtOrBefore(sums, random.next() * sums[walks.length], 0, walks.length - 1)];
      const leg = 2 * walk + random.int(2);
      const atM = random.next() * this.#walks().lengthM(leg);
      if (!this.#isSafe(leg, atM)) continue;
      const { x, y, z, headingRad } = this.#walks().poseAt(leg, atM);
      if (area && length2(x - area.x, z - area.z) > area.radiusM) continue;
      const [now, paceMps] = [[x, y, z, headingRad], random.range(PACE_MPS.least, PACE_MPS.most)];
      const still = { odoM: 0, lookedOdoM: 0, isDodging: false, speedMps: 0, standingS: 0 };
      const person: Person = {
        id: state.nextId++,
        paceMps,
        route: [leg],
        atM,
        aside: [0, 0],
        now,
        before: now,
        ...still,
      };
      // Nobody is put where there is no way out.
      if (planPassage(this.#sim.net, this.#walks(), person, random)) state.people.push(person);
    }
  }

  /** The area is taken on a coarse grid, so that the list lasts while it drifts and does not depend on where it has been. */
  #sourcesIn(exact: TrafficArea | undefined): { walks: number[]; sums: number[] } {
    const cellM = (exact?.radiusM ?? 0) / 2;
    const area = exact && {
      x: cellM * Math.round(exact.x / cellM),
      z: cellM * Math.round(exact.z / cellM),
      radiusM: exact.radiusM + cellM,
    };
    if (this.#sources && isSame(this.#sources.area, area)) return this.#sources;
    const network = this.#walks();
    const walks = [...network.walks.keys()].filter((walk) =>
      network.walks[walk].points.some(([x, , z]) => !area || length2(x - area.x, z - area.z) < area.radiusM),
    );
    const sums = [0];
    for (const walk of walks)
      sums.push(sums[sums.length - 1] + network.lengthM(2 * walk) * appealOf(network.walks[walk]));
    this.#sources = { walks, sums, area };
    return this.#sources;
  }

  /** Decides what somebody who stands before a passage does next, from what the cars said in the last step. */
  #wait(passage: Passage): void {
    const { signals, totals, stepS } = this.#sim;
    const hasGreen = passage.phases.some((phase) => signals.aspect[phase] === GREEN);
    if (!hasGreen && passage.phases.length > 0) signals.calledS[passage.phases[0]] = totals.timeS;
    const mayGo = (hasGreen || passage.phases.length === 0) && totals.timeS >= passage.yieldsUntilS;
    const mayAsk = hasGreen || passage.isMarked || passage.waitedS > GAP_PATIENCE_S;
    passage.waitedS += stepS;
    if (mayGo && !passage.isBusy) passage.intent = 'crossing';
    else passage.intent = mayGo && mayAsk && passage.waitedS % ASKING.everyS < ASKING.forS ? 'asking' : 'watching';
  }

  #turnRound(person: Person): void {
    const [leg] = person.route;
    Object.assign(person, {
      route: [leg ^ 1],
      atM: this.#walks().lengthM(leg) - person.atM,
      passage: undefined,
      lookedOdoM: person.odoM,
    });
  }

  /** How far somebody may walk in this step. */
  #strideM(person: Person): number {
    const { net, signals, totals, stepS } = this.#sim;
    if (person.odoM >= person.lookedOdoM - 1e-9 && !planPassage(net, this.#walks(), person, this.#random)) {
      this.#turnRound(person);
      return 0;
    }
    const { passage, paceMps, odoM } = person;
    if (passage?.intent !== 'crossing' && passage && hasReached(person)) this.#wait(passage);
    if (passage?.intent === 'crossing') {
      // Their green lasts while they are on the road.
      for (const phase of passage.phases) if (signals.aspect[phase] === GREEN) signals.calledS[phase] = totals.timeS;
      return Math.min(PACE_MPS.crossing * paceMps * stepS, passage.toOdoM - odoM);
    }
    if (passage && passage.waitedS > GIVE_UP_S) {
      this.#turnRound(person);
      return 0;
    }
    return Math.max(0, Math.min(paceMps * stepS, (passage?.fromOdoM ?? Infinity) - odoM));
  }

  /** False once they have gone indoors. */
  #move(person: Person, obstacles: ReadonlyMap<string, Obstacle>): boolean {
    const [walks, { stepS }] = [this.#walks(), this.#sim];
    const strideM = this.#strideM(person);
    const { route, aside } = person;
    person.odoM += strideM;
    for (person.atM += strideM; person.atM > walks.lengthM(route[0]); route.shift()) {
      if (leadsIndoors(walks, route[0])) return false;
      person.atM -= walks.lengthM(route[0]);
      route[1] ??= chooseOnward(walks, route[0], this.#random);
    }
    const pose = walks.poseAt(route[0], person.atM);
    const dodge = obstacles.size > 0 ? dodgeOf(pose, obstacles.values()) : undefined;
    const [eastM, southM] = dodge ?? [KEEP_RIGHT_M * northOf(pose.headingRad), KEEP_RIGHT_M * eastOf(pose.headingRad)];
    const share = Math.min(
      1,
      (SIDESTEP_MPS[dodge ? 'dodging' : 'usual'] * stepS) / length2(eastM - aside[0], southM - aside[1]),
    );
    person.aside = [lerp(aside[0], eastM, share), lerp(aside[1], southM, share)];
    person.isDodging = length2(...person.aside) > KEEP_RIGHT_M + 1e-6;
    const turnRad = clamp(wrapAngle(pose.headingRad - person.now[3]), -TURN_RADPS * stepS, TURN_RADPS * stepS);
    person.before = person.now;
    person.now = [pose.x + person.aside[0], pose.y, pose.z + person.aside[1], wrapAngle(person.now[3] + turnRad)];
    person.speedMps = strideM / stepS;
    person.standingS = person.speedMps < STANDING_MPS ? person.standingS + stepS : 0;
    this.#state.longestWaitS = Math.max(this.#state.longestWaitS, person.standingS);
    return true;
  }
}

const hasReached = ({ passage, odoM }: Person) => passage !== undefined && odoM >= passage.fromOdoM - 1e-9;
