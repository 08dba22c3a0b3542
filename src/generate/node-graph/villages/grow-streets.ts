import { biarc } from '../../../core/geometry/curves/biarc.ts';
import { Path } from '../../../core/geometry/curves/path.ts';
import type { Bend } from '../../../core/geometry/curves/spiral.ts';
import { boxOf } from '../../../core/geometry/loops.ts';
import { between, distanceToSegment } from '../../../core/geometry/polyline.ts';
import {
  bearing,
  DEG,
  distance,
  evenSteps,
  type Point,
  type Pose,
  shifted,
  wrapAngle,
} from '../../../core/geometry/vector.ts';
import type { Random } from '../../../core/random/random.ts';
import { streetNamer } from '../../names/place-names.ts';
import { farEnd, type LinkArm, type LinkLayout, type RoadNode } from '../routing/layout.ts';
import type { BuildingLand } from './building-land.ts';
import type { SideTurning, VillageStreet } from './village.ts';

/** What sets one village apart from another. */
interface VillageCharacter {
  radiusM: number;
  /** The chance that a side street is tried at each place for one. */
  branching: number;
  /** The chance that it tries to join another street, before it settles for a dead end. */
  loops: number;
  /** How far its streets bend, from 0 to 1. */
  winding: number;
}

/** A place for a side street, and the way that it would set out. */
interface Bud extends SideTurning, Pose {
  generation: number;
}

type SpineChord = [Point, Point];

const STEP_M = 6;
/** Streets run straight this far from a junction. */
const LEAD_M = 22;
const SHORTEST_HIGH_STREET_M = 50;
/** What a high street leaves of its link, so that a route has room to find the far end. */
const LEFT_TO_ROUTE_M = 140;
/** Beyond a gate the land must be fit this far, so that the route can set out. */
const PAST_GATE_M = 30;
const JUNCTION_SPACING_M = [56, 84] as const;
/** A junction keeps this far from the ends of its street, and from every other junction. */
const JUNCTION_GAP_M = 48;
const JUNCTION_SLOPE = 0.07;
const JUNCTION_RADIUS_M = 55;
/** Two rows of houses fit between streets that are this far apart. */
const STREET_GAP_M = 48;
/** Near its junction a street need only keep this share of its distance from there: the sine of 53 degrees. */
const PARTING = 0.8;
/** From a street to the lines along which roads are yet to be routed: those out of the village, and those past it. */
const ROUTE_GAP_M = { onward: 46, passing: 70 };
const LEAST_RADIUS_M = 20;
const CORNER_RADIUS_M = [20, 55] as const;
const CUL_DE_SAC_M = [54, 170] as const;
const LOOP = { spanM: [75, 230], longestM: 380, mostTurnRad: 200 * DEG, tries: 6 } as const;
const GENERATIONS = 3;
/** A second side street at one junction is this much less likely than the first. */
const CROSSROADS_SHARE = 0.55;
/** From the middle of a church to that of any street, and how far along a high street it is tried. */
const CHURCH_GAP_M = 29;
const CHURCH_PLACES_M = [34, 44, 60, 80];

const segmentsOf = (line: Point[]) => line.slice(1).map((to, i): SpineChord => [line[i], to]);

const pointsOn = (path: Path): Point[] =>
  evenSteps(path.lengthM, Math.ceil(path.lengthM / STEP_M)).map((atM) => path.at(atM));

const straight = (lengthM: number): Bend => ({ lengthM, curvature: 0 });

/** Joins two poses by a biarc that has a straight lead at each end. */
function sweepBetween(from: Pose, to: Pose): Path | undefined {
  const middle = biarc(shifted(from, LEAD_M, 0), shifted(to, -LEAD_M / 2, 0));
  return middle && new Path(from, [straight(LEAD_M), ...middle.pieces, straight(LEAD_M / 2)]);
}

/** Joins two junctions by three straights, with a rounded corner at each of two points that lie ahead of them. */
function loopBetween(from: Pose, to: Pose, legsM: number[], radiusM: number): Path | undefined {
  const corners = [shifted(from, legsM[0], 0), shifted(to, legsM[1], 0)];
  const [acrossRad, acrossM] = [bearing(corners[0], corners[1]), distance(corners[0], corners[1])];
  const turnsRad = [acrossRad - from.headingRad, to.headingRad + Math.PI - acrossRad].map(wrapAngle);
  const halves = turnsRad.map((turnRad) => Math.tan(Math.abs(turnRad) / 2));
  const widestM = Math.min(acrossM / (halves[0] + halves[1]), ...halves.map((half, i) => (legsM[i] - LEAD_M) / half));
  if (!(widestM >= LEAST_RADIUS_M)) return undefined;
  const ownM = Math.min(radiusM, widestM);
  const [first, second] = turnsRad.map((rad) => ({ lengthM: Math.abs(rad) * ownM, curvature: Math.sign(rad) / ownM }));
  const [firstM, secondM] = halves.map((half) => half * ownM);
  return new Path(from, [
    straight(legsM[0] - firstM),
    first,
    straight(acrossM - firstM - secondM),
    second,
    straight(legsM[1] - secondM),
  ]);
}

/**
 * Grows the streets of one village, in the manner of Parish and Müller (2001): each street proposes others, and a
 * proposal is shortened or dropped until it suits the land and the streets that are there already.
 */
export class StreetGrower {
  readonly streets: VillageStreet[] = [];
  /** Where the church stands, with its front to a high street. */
  church: Pose | undefined;
  readonly #centre: RoadNode;
  readonly #layout: LinkLayout;
  readonly #land: BuildingLand;
  readonly #character: VillageCharacter;
  readonly #random: Random;
  readonly #nameOf: ReturnType<typeof streetNamer>;
  readonly #junctions: RoadNode[];
  /** The spines of the village's own links beyond their gates, and of the links that pass it by. */
  readonly #onward: SpineChord[] = [];
  readonly #passing: SpineChord[] = [];
  #buds: Bud[] = [];

  constructor(centre: RoadNode, layout: LinkLayout, land: BuildingLand, character: VillageCharacter, random: Random) {
    this.#centre = centre;
    this.#layout = layout;
    this.#land = land;
    this.#character = character;
    this.#random = random;
    this.#nameOf = streetNamer(random);
    this.#junctions = [centre];
  }

  /** Lays a high street along each arm. It returns false if some arm has no room for one. */
  layHighStreets(): boolean {
    const arms = this.#layout.armsAt(this.#centre);
    const reachM = this.#character.radiusM + ROUTE_GAP_M.passing;
    // A link's spine may lie to one side of its straight line.
    for (const link of this.#layout.linksNear(boxOf([this.#centre], reachM), ROUTE_GAP_M.passing)) {
      if (arms.every((arm) => arm.link.id !== link.id)) this.#passing.push(...segmentsOf(this.#layout.spineOf(link)));
    }
    return arms.every((arm) => this.#layHighStreet(arm));
  }

  placeChurch(): void {
    const places = CHURCH_PLACES_M.flatMap((atM) =>
      this.#random.shuffle(this.streets.flatMap(({ route }) => [-1, 1].map((side) => ({ route, side, atM })))),
    );
    this.church = places
      .filter(({ route, atM }) => atM < route.path.lengthM)
      .map(({ route, side, atM }) => {
        const place = shifted(route.path.at(atM), 0, side * (CHURCH_GAP_M + 1));
        return { ...place, headingRad: place.headingRad - side * 90 * DEG };
      })
      .find((place) => this.#land(place).isFit && this.#isClear(place, CHURCH_GAP_M));
  }

  growSideStreets(): void {
    const { branching, loops } = this.#character;
    for (const street of this.streets) this.#addBuds(street, 1);
    while (this.#buds.length > 0) {
      // The village grows outward, so the streets near its middle get the room.
      this.#buds.sort((a, b) => distance(b, this.#centre) - distance(a, this.#centre));
      const bud = this.#buds.pop() as Bud;
      const isFirst = this.#junctions.length === 1;
      const chance = this.#junctions.includes(bud.node) ? CROSSROADS_SHARE * branching : branching;
      if (!(isFirst || this.#random.chance(chance)) || !this.#hasRoom(bud.node)) continue;
      if (!(this.#random.chance(loops) && this.#layLoop(bud))) this.#layCulDeSac(bud);
    }
  }

  /** Lays a high street along the spine of its link, so that it stays in that link's corridor. */
  #layHighStreet({ link, headingRad }: LinkArm): boolean {
    const centre = this.#centre;
    const spine = this.#layout.spineOf(link);
    const [, bend, farBend, far] = link.ends[0].id === centre.id ? spine : spine.toReversed();
    const { radiusM, winding } = this.#character;
    const swing = winding * this.#random.range(-1, 1);
    const linkM = distance(centre, farEnd(link, centre));
    const wishM = Math.min(radiusM * this.#random.range(0.75, 1), linkM - LEFT_TO_ROUTE_M);
    const farY = this.#land(far).y;
    const start = { x: centre.x, z: centre.z, headingRad };
    for (let lengthM = Math.max(wishM, SHORTEST_HIGH_STREET_M); lengthM >= SHORTEST_HIGH_STREET_M; lengthM -= 12) {
      const pastBendM = lengthM - distance(centre, bend);
      const isShort = pastBendM < LEAD_M;
      const gate = isShort
        ? shifted(start, Math.min(lengthM, distance(centre, bend)), 0)
        : {
            ...between(bend, farBend, pastBendM / distance(bend, farBend)),
            headingRad: bearing(bend, farBend) + swing * Math.min(1, pastBendM / 150) * 25 * DEG,
          };
      const path = sweepBetween(start, gate);
      if (!path || path.lengthM < SHORTEST_HIGH_STREET_M - 1 || path.minRadiusM < LEAST_RADIUS_M) continue;
      const points = pointsOn(path.slice(0, path.lengthM + PAST_GATE_M));
      if (!points.every((point) => this.#land(point).isFit && this.#isClearOfPassing(point))) continue;
      // A steep link needs its whole length to climb.
      if (!isShort && Math.abs(farY - this.#land(gate).y) > JUNCTION_SLOPE * distance(gate, far)) continue;

      const opposite = this.streets.find(
        ({ route }) => Math.abs(wrapAngle(route.path.start.headingRad - headingRad)) > 179 * DEG,
      );
      const name = opposite?.name ?? (this.streets.length === 0 ? 'High Street' : this.#nameOf('centre'));
      const end = { id: `${link.id}.gate-${link.ends[0].id === centre.id ? 'from' : 'to'}`, x: gate.x, z: gate.z };
      this.#add(path, { name, ends: [centre, end], turnings: [], link });
      this.#onward.push(...segmentsOf([gate, ...(isShort ? [bend] : []), farBend, far]));
      return true;
    }
    return false;
  }

  #addBuds(host: VillageStreet, generation: number): void {
    if (generation > GENERATIONS) return;
    const { path } = host.route;
    const spacingM = () => this.#random.range(...JUNCTION_SPACING_M);
    for (let atM = spacingM(), count = 1; atM <= path.lengthM - JUNCTION_GAP_M; ) {
      const { x, z, headingRad } = path.at(atM);
      const isStraight = path.sharpestCurvature(atM - LEAD_M / 2, atM + LEAD_M / 2) <= 1 / JUNCTION_RADIUS_M;
      if (!isStraight || this.#land({ x, z }).slope > JUNCTION_SLOPE) {
        atM += STEP_M;
        continue;
      }
      const node = { id: `${host.id}.junction-${count++}`, x, z };
      const skewRad = this.#character.winding * this.#random.range(-10, 10) * DEG;
      for (const turnRad of this.#random.shuffle([-90 * DEG, 90 * DEG])) {
        this.#buds.push({ node, host, atM, x, z, headingRad: headingRad + turnRad + skewRad, generation });
      }
      atM += spacingM();
    }
  }

  #layLoop(from: Bud): boolean {
    const isInSpan = (to: Bud) => distance(from, to) >= LOOP.spanM[0] && distance(from, to) <= LOOP.spanM[1];
    const faces = (bud: Bud, other: Bud) => Math.abs(wrapAngle(bearing(bud, other) - bud.headingRad)) < 110 * DEG;
    // Two loops between the same junctions would look like a racetrack.
    const isJoined = (to: Bud) => this.streets.some(({ ends }) => ends.includes(from.node) && ends.includes(to.node));
    const goals = this.#buds.filter(
      (to) => isInSpan(to) && faces(from, to) && faces(to, from) && this.#hasRoom(to.node) && !isJoined(to),
    );
    for (const to of this.#random.shuffle(goals)) {
      for (let tries = 0; tries < LOOP.tries; tries++) {
        const legsM = [from, to].map(() => this.#random.range(2 * LEAD_M, 2 * LEAD_M + 0.4 * distance(from, to)));
        const path = loopBetween(from, to, legsM, this.#random.range(...CORNER_RADIUS_M));
        if (!path || path.lengthM > LOOP.longestM || path.totalTurnRad > LOOP.mostTurnRad) continue;
        if (!this.#fits(path, [from, to])) continue;
        this.#buds = this.#buds.filter((bud) => bud !== to);
        this.#addSideStreet(path, [from, to], to.node);
        return true;
      }
    }
    return false;
  }

  #layCulDeSac(from: Bud): void {
    const bend = () => ({
      lengthM: this.#random.range(40, 70),
      curvature: (this.#character.winding * this.#random.range(-1, 1)) / JUNCTION_RADIUS_M,
    });
    const whole = new Path(from, [straight(LEAD_M), bend(), bend()]);
    for (let lengthM = this.#random.range(CUL_DE_SAC_M[0] + 20, CUL_DE_SAC_M[1]); lengthM >= CUL_DE_SAC_M[0]; ) {
      // The turning circle lies on a straight.
      const path = new Path(from, [...whole.slice(0, lengthM - LEAD_M).pieces, straight(LEAD_M)]);
      if (this.#fits(path, [from]) && this.#land(path.end).slope <= JUNCTION_SLOPE) {
        this.#addSideStreet(path, [from], { id: `${this.#nextId}.end`, x: path.end.x, z: path.end.z });
        return;
      }
      lengthM -= 10;
    }
  }

  #addSideStreet(path: Path, buds: Bud[], end: RoadNode): void {
    const turnings = buds.map(({ node, host, atM }) => ({ node, host, atM }));
    const name = this.#nameOf(buds.length > 1 ? 'homes' : 'close');
    const street = this.#add(path, { name, ends: [buds[0].node, end], turnings });
    this.#junctions.push(...street.ends);
    this.#addBuds(street, buds[0].generation + 1);
  }

  #add(path: Path, keys: Pick<VillageStreet, 'name' | 'ends' | 'turnings' | 'link'>): VillageStreet {
    const points = pointsOn(path);
    const route = { path, heightsM: points.map((point) => this.#land(point).y), structures: [] };
    const street = { id: this.#nextId, route, points, ...keys };
    this.streets.push(street);
    return street;
  }

  get #nextId(): string {
    return `${this.#centre.id}.street-${this.streets.length + 1}`;
  }

  #hasRoom(node: RoadNode): boolean {
    return this.#junctions.every((other) => other === node || distance(other, node) >= JUNCTION_GAP_M);
  }

  #fits(path: Path, junctions: Point[]): boolean {
    const points = pointsOn(path);
    const hasRoom = (point: Point) =>
      distance(point, this.#centre) <= this.#character.radiusM &&
      (!this.church || distance(point, this.church) >= CHURCH_GAP_M) &&
      this.#isClear(point, Math.min(STREET_GAP_M, ...junctions.map((end) => PARTING * distance(point, end))) - 0.01);
    return points.every(hasRoom) && points.every((point) => this.#land(point).isFit);
  }

  #isClear(place: Point, gapM: number): boolean {
    return (
      this.streets.every(({ points }) => points.every((point) => distance(point, place) >= gapM)) &&
      this.#onward.every(([from, to]) => distanceToSegment(from, to, place) >= ROUTE_GAP_M.onward) &&
      this.#isClearOfPassing(place)
    );
  }

  #isClearOfPassing(place: Point): boolean {
    return this.#passing.every(([from, to]) => distanceToSegment(from, to, place) >= ROUTE_GAP_M.passing);
  }
}
