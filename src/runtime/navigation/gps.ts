import { lastAtOrBefore } from '../../core/collections/bisect.ts';
import { distancesAlong, distanceToSegment, nearestShare } from '../../core/geometry/polyline.ts';
import { lerp3 } from '../../core/geometry/vec3.ts';
import { bearing, distance, lerp, planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { checkPoint, requireNumber } from '../../core/input/require-number.ts';
import type { Placement } from '../motion/placement.ts';
import type { TrafficGraph } from '../traffic/network/check-graph.ts';
import { findWay, type RouteStyle, type Stretch, speedOn } from './find-way.ts';
import { isBackward, laneOfLeg, type RoadMap, roadMapOf } from './road-map.ts';
import { type DrivenStretch, type RouteStep, stepsOf } from './steps.ts';

/** A point, a marker, or a building of `places`. */
export type Destination = Placement | { door: Vec3; stop?: { at: Vec3 } };

/** Which route is wanted. */
export interface RouteOptions {
  /** `legal` by default. */
  style?: RouteStyle;
}

/** The way from where a car is to where it should stop. */
export interface Route {
  /** On the road, from beside the car to beside the destination. */
  line: Vec3[];
  lengthM: number;
  /** The time that it takes on empty roads. */
  timeS: number;
  /** The last is `arrive`. */
  steps: RouteStep[];
}

/** A route's line crosses into the next lane over this distance. */
const CHANGE_M = 15;
const SAME_POINT_M = 0.05;
/** A car is looked for this far behind and ahead of where it last was on its route, and is off it beyond this. */
const FOLLOWED_M = { behind: 15, ahead: 60, off: 10 };
const AGAINST_COS = -0.5;
/** A car that is off its route gets a new one each time that it has moved so far. */
const REROUTE_EVERY_M = 4;

const placeOf = ([x, y, z]: Vec3) => ({ x, y, z });

function pointsOf(map: RoadMap, { leg, fromM, toM }: Stretch): Vec3[] {
  const { first, alongM } = map.paths;
  const corners = Array.from(alongM.subarray(first[laneOfLeg(leg)], first[laneOfLeg(leg) + 1]), (m) =>
    map.along(leg, m),
  );
  const inner = (isBackward(leg) ? corners.reverse() : corners).filter((atM) => atM > fromM && atM < toM);
  return [fromM, ...inner, toM].map((atM) => map.poseAt(leg, atM)).map(({ x, y, z }) => [x, y, z]);
}

/**
 * Finds routes on a lane graph. It needs no `Traffic`.
 *
 * @example
 * import { placesOf } from 'roadloom';
 * import { Gps } from 'roadloom/query';
 * const to = placesOf(built).buildings[0] ?? { x: 60, z: 0 };
 * const route = new Gps(built).route({ x: -70, z: 1.6, headingRad: Math.PI / 2 }, to);
 * for (const { distanceM, text } of route?.steps ?? []) console.log(Math.round(distanceM), text);
 */
export class Gps {
  readonly #map: RoadMap;

  /** `graph` is a built world, a loaded build's `graph` or a parsed `lanes.json`. */
  constructor(graph: TrafficGraph) {
    this.#map = roadMapOf(graph);
  }

  /** The quickest route, if there is one. With a heading, it sets off the way that the car faces where it can. */
  route(from: Placement, to: Destination, { style = 'legal' }: RouteOptions = {}): Route | undefined {
    const [map, door] = [this.#map, 'door' in to ? placeOf(to.door) : to];
    const stop = 'door' in to && to.stop ? placeOf(to.stop.at) : door;
    for (const place of [from, stop]) checkPoint(place);
    requireNumber('headingRad', from.headingRad);
    if (style !== 'legal' && style !== 'arcade')
      throw new InputError({ place: 'style', cause: `It is ${quote(style)}.`, cure: 'Use "legal" or "arcade".' });
    const way = findWay(map, from, stop, style);
    if (!way) return undefined;

    const line: Vec3[] = [];
    let [lengthM, timeS] = [0, 0];
    const driven = way.map((stretch, i): DrivenStretch => {
      const { leg, fromM, toM } = stretch;
      const hasChanged = i > 0 && map.beside(way[i - 1].leg).includes(leg);
      for (const point of pointsOf(map, { leg, toM, fromM: hasChanged ? Math.min(toM, fromM + CHANGE_M) : fromM })) {
        const stepM = distance(planOf(line.at(-1) ?? point), planOf(point));
        if (stepM < SAME_POINT_M && line.length > 0) continue;
        line.push(point);
        lengthM += stepM;
        timeS += stepM / speedOn(map, leg, style);
      }
      return { ...stretch, endM: lengthM };
    });
    return { line, lengthM, timeS, steps: stepsOf(map, driven, from, door) };
  }

  /** Keeps a route to a destination as a car drives. */
  guide(to: Destination, options?: RouteOptions): Guide {
    return new Guide((from) => this.route(from, to, options));
  }
}

/** A route that follows a car. It stays the same while the car keeps to it, and is found anew when the car leaves it. */
export class Guide {
  readonly #find: (from: Placement) => Route | undefined;
  /** `from` is where the car last was on its route, or where one was last looked for. */
  #found: { route: Route | undefined; alongM: number[]; from: Placement } | undefined;
  #progressM = 0;

  constructor(find: (from: Placement) => Route | undefined) {
    this.#find = find;
  }

  /** Call it every frame. It gives what is left of the route, with the next step first. */
  update({ x, y, z, headingRad }: Placement): Route | undefined {
    const car = { x, y, z, headingRad };
    if (this.#found && this.#follows(car)) this.#found.from = car;
    if (!this.#found || distance(car, this.#found.from) > REROUTE_EVERY_M) {
      const route = this.#find(car);
      this.#found = { route, alongM: distancesAlong(route?.line.map(planOf) ?? []), from: car };
      this.#progressM = 0;
    }
    const [{ route, alongM }, doneM] = [this.#found, this.#progressM];
    if (!route || route.line.length < 2) return route;
    const i = lastAtOrBefore(alongM, doneM, 0, route.line.length - 2);
    const here = lerp3(route.line[i], route.line[i + 1], (doneM - alongM[i]) / (alongM[i + 1] - alongM[i]));
    const ahead = route.steps.filter(({ turn, distanceM }) => distanceM >= doneM || turn === 'arrive');
    const lengthM = Math.max(0, route.lengthM - doneM);
    return {
      line: [here, ...route.line.slice(i + 1)],
      lengthM,
      timeS: (route.timeS * lengthM) / route.lengthM,
      steps: ahead.map((step) => ({ ...step, distanceM: Math.max(0, step.distanceM - doneM) })),
    };
  }

  /** Moves the progress on, if the car is on the route and drives along it. */
  #follows(car: Placement): boolean {
    const { route, alongM = [] } = this.#found ?? {};
    const line = route?.line ?? [];
    let [bestM, progressM] = [FOLLOWED_M.off, Number.NaN];
    const first = lastAtOrBefore(alongM, this.#progressM - FOLLOWED_M.behind);
    for (let i = first; i + 1 < line.length && alongM[i] < this.#progressM + FOLLOWED_M.ahead; i++) {
      const [a, b] = [planOf(line[i]), planOf(line[i + 1])];
      const apartM = distanceToSegment(a, b, car);
      if (apartM >= bestM || Math.cos(bearing(a, b) - (car.headingRad ?? Number.NaN)) < AGAINST_COS) continue;
      [bestM, progressM] = [apartM, lerp(alongM[i], alongM[i + 1], nearestShare(a, b, car))];
    }
    if (!Number.isNaN(progressM)) this.#progressM = progressM;
    return !Number.isNaN(progressM);
  }
}
