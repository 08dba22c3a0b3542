import { connect } from '../../core/geometry/curves/connect.ts';
import { Path } from '../../core/geometry/curves/path.ts';
import { bearing, DEG, distance, lerp, type Pose, positiveAngle, wrapAngle } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { arcsOf } from '../../world/document/arcs.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { checkWorld } from '../../world/document/parse-world.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Road } from '../../world/document/schema/road.ts';
import { checkedAround, nodeOf, tidied, withNodes, withRoads } from '../../world/edits/entries.ts';
import { armsAt } from '../../world/edits/road-ends.ts';
import { shapesOf, stored } from '../../world/edits/shapes.ts';
import { type RouteRoadOptions, routeRoad } from '../route-road/route-road.ts';
import { finite, inRange } from './arguments.ts';
import type { ScriptDraft } from './draft.ts';
import { type DrawnRoad, layStroke, nodeFor, type StrokeEnd } from './stroke.ts';

/** What kind of road a pen draws: any keys of a road but those that give its course. */
export type RoadStyle = Omit<Road, 'from' | 'to' | 'via' | 'arcs' | 'fit' | 'fromPortDeg' | 'toPortDeg'>;

/** A point, which may lie on a road; the id of a node; or the place of a pen. */
export type Place = { x: number; y?: number; z: number } | string | Pen;

/** How a new pen sets out. */
export interface PenOptions extends RoadStyle {
  /** A compass bearing. From a dead end the pen carries on ahead without it; elsewhere it heads north. */
  headingDeg?: number;
}

const SHORTEST_M = 0.5;
const ROUNDING_M = 0.001;
const MOST_TURN_DEG = 3600;
const TIGHTEST_M = 4;
/** The default radius of a bend, in multiples of the road's least radius. */
const USUAL_RADIUS = 3;
/** A road that turns no further than this cannot cross itself, so every crossing is one of two roads. */
const MOST_ROAD_TURN_RAD = Math.PI + 1e-6;

/** The node at a place, made if need be. */
function nodeAtPlace(draft: ScriptDraft, place: Place): string {
  if (place instanceof Pen) return place.node;
  if (typeof place === 'string') return nodeOf(draft.world, place) && place;
  const { x, y, z } = place ?? {};
  for (const [name, value] of Object.entries({ x, z })) finite(name, value);
  return nodeFor(draft, { x, y, z });
}

/** The heading that leads on from a dead end. */
function onwardRad({ world }: ScriptDraft, node: string): number | undefined {
  const arms = armsAt(world, node);
  const axis = arms.length === 1 ? shapesOf(world, [arms[0].id]).get(arms[0].id) : undefined;
  return axis && (arms[0].end === 'to' ? axis : axis.reversed()).end.headingRad;
}

/**
 * Draws roads as exact lines and arcs. Where it meets a road at its own level it makes a junction; it passes over or
 * under the others. Get one from `script.pen`.
 */
export class Pen {
  readonly #draft: ScriptDraft;
  #node: string;
  #headingRad: number;
  /** False until it is given a heading or draws, and while a route may set out any way. */
  #isAimed: boolean;
  /** Undefined while the road lies on the ground. */
  #y: number | undefined;
  #style: RoadStyle = {};
  /** The last road, while the next stroke may lengthen it rather than leave a joint. */
  #open: (DrawnRoad & { road: Road }) | undefined;

  constructor(draft: ScriptDraft, place: Place, { headingDeg, ...style }: PenOptions = {}) {
    this.#draft = draft;
    this.style(style);
    this.#node = nodeAtPlace(draft, place);
    this.#y = draft.world.nodes[this.node].y ?? (typeof place === 'string' ? undefined : place.y);
    this.#isAimed = headingDeg !== undefined;
    if (headingDeg !== undefined) this.#headingRad = finite('headingDeg', headingDeg) * DEG;
    else this.#headingRad = onwardRad(draft, this.#node) ?? 0;
  }

  get x(): number {
    return this.#pose.x;
  }

  get z(): number {
    return this.#pose.z;
  }

  /** The pen's height. It is undefined while the road lies on the ground. */
  get y(): number | undefined {
    return this.#y;
  }

  get headingDeg(): number {
    return stored(positiveAngle(this.#headingRad) / DEG) % 360;
  }

  /** The id of the node where the pen stands. Once asked for, that node stays. */
  get node(): string {
    this.#draft.keptNodes.add(this.#node);
    return this.#node;
  }

  /** Draws straight ahead. */
  straight(lengthM: number): this {
    return this.#draw(this.#line(lengthM));
  }

  /** A bend, to the right if `turnDeg` is positive. With `riseM` it climbs as it turns, as a spiral ramp does. */
  turn(turnDeg: number, radiusM = USUAL_RADIUS * this.#minRadiusM, riseM?: number): this {
    const turnRad = inRange('turnDeg', turnDeg, -MOST_TURN_DEG, MOST_TURN_DEG) * DEG;
    const lengthM = Math.abs(turnRad) * inRange('radiusM', radiusM, TIGHTEST_M, LIMITS.roadLengthM);
    if (lengthM < ROUNDING_M) return this;
    return this.#draw(
      new Path(this.#pose, [{ lengthM, curvature: turnRad / lengthM }]),
      riseM === undefined ? riseM : finite('riseM', riseM),
    );
  }

  /** A straight slope, down if `riseM` is negative. The pen then keeps its height until `land`. */
  climb(riseM: number, lengthM: number): this {
    return this.#draw(this.#line(lengthM), finite('riseM', riseM));
  }

  /** A straight slope to the ground, which the road follows from there on. */
  land(lengthM: number): this {
    const path = this.#line(lengthM);
    this.#draw(path, this.#draft.groundY(path.end) - (this.#y ?? this.#draft.groundY(path.start)));
    this.#y = undefined;
    return this;
  }

  /** Goes on with another profile. Only the road's name is kept of the style before. */
  profile(profile: string, style: RoadStyle = {}): this {
    return this.#restyle({ name: this.#style.name, ...style, profile });
  }

  /** Changes some keys of the road from here on. `undefined` removes one. */
  style(style: RoadStyle): this {
    return this.#restyle({ ...this.#style, ...style });
  }

  /** A new pen that leaves to one side, at `angleDeg` from straight ahead. Without a style it has this pen's. */
  branch(side: 'left' | 'right', { angleDeg = 90, ...style }: RoadStyle & { angleDeg?: number } = {}): Pen {
    if (side !== 'left' && side !== 'right') {
      throw new InputError({ cause: `${quote(side)} is not a side.`, cure: 'Use "left" or "right".' });
    }
    const headingDeg = this.#headingRad / DEG + (side === 'left' ? -1 : 1) * inRange('angleDeg', angleDeg, 0, 180);
    const inherited = style.profile === undefined ? { ...this.#style, name: undefined } : {};
    return new Pen(this.#draft, this, { ...inherited, ...style, headingDeg });
  }

  /** Makes a crossroads, and gives a pen for its left arm and one for its right. `angleDeg` is that of the right. */
  cross({ angleDeg = 90, ...style }: RoadStyle & { angleDeg?: number } = {}): [left: Pen, right: Pen] {
    const right = this.branch('right', { ...style, angleDeg });
    return [this.branch('left', { ...style, angleDeg: 180 - angleDeg }), right];
  }

  /** Curves to a place. It arrives on `headingDeg`; without that, in line with a dead end, or else in one arc. */
  to(place: Place, { headingDeg }: { headingDeg?: number } = {}): this {
    const to = nodeAtPlace(this.#draft, place);
    const [start, goal] = [this.#pose, this.#draft.world.nodes[to]];
    if (distance(start, goal) < SHORTEST_M) {
      throw new InputError({ cause: 'The pen is at that place already.', cure: 'Name one further away.' });
    }
    const onward = onwardRad(this.#draft, to);
    const asideRad = wrapAngle(bearing(start, goal) - start.headingRad);
    const inOneArcRad = start.headingRad + asideRad + (Math.abs(asideRad) <= Math.PI / 2 ? asideRad : 0);
    const usualRad = onward === undefined ? inOneArcRad : onward + Math.PI;
    const headingRad = headingDeg === undefined ? usualRad : finite('headingDeg', headingDeg) * DEG;
    const { path } = connect(start, { x: goal.x, z: goal.z, headingRad }, this.#minRadiusM);
    const isRaised = goal.y !== undefined || this.#y !== undefined;
    this.#draw(path, isRaised ? this.#heightOf(goal) - this.#heightOf({ ...start, y: this.#y }) : undefined, to);
    this.#y = goal.y;
    return this;
  }

  /** Lets the pathfinder choose the way to a place, over the terrain and round what is built. */
  route(place: Place, options: Omit<RouteRoadOptions, 'road' | 'files'> = {}): this {
    const to = nodeAtPlace(this.#draft, place);
    const { world, filesOf } = this.#draft;
    const portDeg = this.#isAimed ? this.headingDeg - (world.nodes[this.#node].headingDeg ?? 0) : undefined;
    const settings = { ...options, road: this.#style, files: filesOf?.(world) };
    const laid = routeRoad(world, { node: this.#node, portDeg }, { node: to }, settings);
    const [last] = shapesOf(laid.world, laid.roads.slice(-1)).values();
    this.#draft.world = laid.world;
    [this.#node, this.#y, this.#headingRad] = [to, world.nodes[to].y, last.end.headingRad];
    [this.#isAimed, this.#open] = [true, undefined];
    return this;
  }

  /** Sets keys of the node where the pen stands, as in `{ end: 'open' }` or `{ control: 'signals' }`. */
  mark(keys: Omit<WorldNode, 'x' | 'y' | 'z'>): this {
    const { world } = this.#draft;
    const marked = withNodes(world, { [this.node]: tidied({ ...nodeOf(world, this.node), ...keys }) });
    this.#draft.world = checkedAround(marked, [this.node]);
    return this;
  }

  get #pose(): Pose {
    const { x, z } = nodeOf(this.#draft.world, this.#node);
    return { x, z, headingRad: this.#headingRad };
  }

  get #minRadiusM(): number {
    const { minRadiusM, profile } = this.#style;
    return minRadiusM ?? findProfile(this.#draft.world.profiles, profile)?.minRadiusM ?? TIGHTEST_M;
  }

  #heightOf(spot: StrokeEnd): number {
    return spot.y ?? this.#draft.groundY(spot);
  }

  #line(lengthM: number): Path {
    return new Path(this.#pose, [
      { lengthM: inRange('lengthM', lengthM, SHORTEST_M, LIMITS.roadLengthM), curvature: 0 },
    ]);
  }

  #restyle(style: RoadStyle): this {
    // Checked at once, so that a slip is reported at the line that made it.
    const { version, profiles } = this.#draft.world;
    const nodes = { a: { x: 0, z: 0 }, b: { x: 100, z: 0 } };
    checkWorld({ version, profiles, nodes, roads: { pen: { ...style, from: 'a', to: 'b' } } });
    this.#style = tidied(style);
    this.#open = undefined;
    return this;
  }

  #draw(path: Path, riseM?: number, to?: string): this {
    inRange('The length of the bend', path.lengthM, 0, LIMITS.roadLengthM);
    if (riseM !== undefined) this.#holdHeight();
    this.#isAimed = true;
    const startY = this.#y;
    const parts = Math.max(1, Math.ceil(path.totalTurnRad / MOST_ROAD_TURN_RAD));
    for (let part = 1; part <= parts; part++) {
      const toY = startY === undefined ? undefined : lerp(startY, startY + (riseM ?? 0), part / parts);
      const pieces = layStroke(this.#draft, {
        from: this.#node,
        path: path.slice((path.lengthM * (part - 1)) / parts, (path.lengthM * part) / parts),
        road: this.#style,
        fromY: this.#y,
        toY,
        to: part === parts ? to : undefined,
      });
      pieces[0] = this.#lengthened(pieces[0]) ?? pieces[0];
      const last = pieces[pieces.length - 1];
      const road = this.#draft.world.roads[last.id];
      [this.#node, this.#y, this.#headingRad] = [road.to, toY, last.path.end.headingRad];
      this.#open = riseM === undefined && to === undefined ? { ...last, road } : undefined;
    }
    return this;
  }

  /** A slope needs a node with a height at its foot. */
  #holdHeight(): void {
    const node = nodeOf(this.#draft.world, this.node);
    this.#y ??= stored(this.#heightOf(node));
    this.#draft.world = withNodes(this.#draft.world, { [this.node]: { ...node, y: node.y ?? this.#y } });
  }

  /** Makes one road of the last and the next, unless something else has come to depend on the joint. */
  #lengthened(next: DrawnRoad): DrawnRoad | undefined {
    const [open, { world }] = [this.#open, this.#draft];
    if (!open || world.roads[open.id] !== open.road || this.#draft.keptNodes.has(this.#node)) return undefined;
    if (armsAt(world, this.#node).length !== 2) return undefined;
    const path = Path.join([open.path, next.path]);
    const { to, via: nextVia = [] } = world.roads[next.id];
    if (path.totalTurnRad > MOST_ROAD_TURN_RAD || path.lengthM > LIMITS.roadLengthM) return undefined;
    const { x, y, z } = world.nodes[this.#node];
    const via = y === undefined ? undefined : [...(open.road.via ?? []), { x, y, z }, ...nextVia];
    const roads = { [open.id]: tidied({ ...open.road, to, via, arcs: arcsOf(path) }), [next.id]: undefined };
    this.#draft.world = withRoads(withNodes(world, { [this.#node]: undefined }), roads);
    return { id: open.id, path };
  }
}
