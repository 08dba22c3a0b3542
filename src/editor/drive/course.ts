import {
  Autopilot,
  createSurfaceHit,
  type Placement,
  routeOfLanes,
  WorldSurface,
  wanderLanes,
  type Xyz,
} from '../../query.ts';
import { type Spline, splineOfRibbon } from '../../roads/ribbons/public.ts';
import { castRay } from '../../runtime/ground/cast-ray.ts';
import { colliderSurface } from '../../runtime/ground/collider-surface.ts';
import type { GroundSurface } from '../../runtime/ground/surface.ts';
import { horizonOf } from '../../three/horizon.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { Ribbon } from '../../world/document/schema/ribbon.ts';

/** A start leaves this much road behind the car and ahead of it, where the lane is long enough. */
const ROOM_M = 6;
/** A start on a ribbon is this far back from a gap or a loop, to get up speed. */
const RUN_UP_M = 90;
const PROBE_STEP_M = 3;
const UPRIGHT = 0.9;
/** Fast enough for a loop, and a speed that jumps can be laid out for. */
const RIBBON_SPEED_MPS = 28;
/** The autopilot drives lanes this gently, which is safe on gravel. */
const LANE_DRIVING = { corneringMps2: 4.5, brakingMps2: 4 };
const FALL_M = 25;

interface RibbonTrack {
  ribbon: Ribbon;
  spline: Spline;
}

/** The world's own surface wherever it has one, and elsewhere the one beyond it. */
const overlaid = (own: WorldSurface, beyond: GroundSurface): Required<GroundSurface> => ({
  sample: (x, z, hit, nearY) => own.sample(x, z, hit, nearY) || beyond.sample(x, z, hit, nearY),
  cast: (ray, hit) => own.cast(ray, hit) || castRay(beyond, ray, hit),
});

/** A built world as somewhere to drive: its ground, and the ways that a car can be put on. */
export class DrivingCourse {
  readonly surface: WorldSurface;
  /** That, and the land that is drawn beyond its edge. */
  readonly ground: Required<GroundSurface>;
  /** Whatever is lower has fallen off the world. */
  readonly lowestY: number;
  readonly #lanes: readonly Lane[];
  readonly #tracks: RibbonTrack[];
  #seed = 0;

  constructor(built: Pick<BuiltWorld, 'parts' | 'props' | 'lanes' | 'world' | 'ribbons'>) {
    this.surface = new WorldSurface(built);
    const horizon = horizonOf(built).filter(({ surface }) => surface === 'ground');
    this.ground = overlaid(this.surface, colliderSurface(horizon));
    this.#lanes = built.lanes;
    const drawn = new Set(built.parts.flatMap(({ owner }) => (owner.kind === 'ribbon' ? [owner.id] : [])));
    const ribbons = Object.entries(built.ribbons).filter(([id]) => drawn.has(id));
    this.#tracks = ribbons.map(([, ribbon]) => ({ ribbon, spline: splineOfRibbon(ribbon) }));
    let lowestY = Number.POSITIVE_INFINITY;
    for (const { positions } of built.parts) {
      for (let i = 1; i < positions.length; i += 3) lowestY = Math.min(lowestY, positions[i]);
    }
    this.lowestY = lowestY - FALL_M;
  }

  /** A start on the lane or ribbon nearest to a point, with an autopilot that goes on from there. */
  startNear({ x, y, z }: Xyz): { placement: Placement; pilot: Autopilot } | undefined {
    const gapTo = (at: Xyz) => Math.hypot(at.x - x, at.y - y, at.z - z);
    const ways = this.#tracks.map((track) => ({
      pilot: () => new Autopilot(track.spline, { maxSpeedMps: RIBBON_SPEED_MPS }),
      offM: gapTo(track.spline.nearest(x, y, z)),
      atM: runUpStart(track, track.spline.nearest(x, y, z).distanceM),
    }));
    const hit = createSurfaceHit();
    const lane = this.surface.nearestLane(x, y, z, hit);
    if (lane) {
      const route = routeOfLanes(wanderLanes(this.#lanes, lane, { seed: ++this.#seed }));
      const { spline } = route;
      const atM = spline.closed ? hit.distanceM : withRoom(hit.distanceM, spline);
      ways.push({ pilot: () => new Autopilot(route, LANE_DRIVING), offM: gapTo(spline.sampleAt(hit.distanceM)), atM });
    }
    const [nearest] = ways.sort((a, b) => a.offM - b.offM);
    if (!nearest) return undefined;
    const pilot = nearest.pilot();
    return { placement: pilot.startAt(nearest.atM), pilot };
  }
}

const withRoom = (atM: number, { lengthM }: Spline) =>
  Math.max(Math.min(ROOM_M, lengthM / 2), Math.min(atM, lengthM - 2 * ROOM_M));

/** Goes back along a ribbon to where a car can stand and has a clear run. */
function runUpStart({ ribbon, spline }: RibbonTrack, nearM: number): number {
  const isPlain = (atM: number) => {
    const { distanceM, normalY } = spline.sampleAt(atM);
    const open = ribbon.holes?.some(({ fromM, toM }) => distanceM > fromM - ROOM_M && distanceM < toM + ROOM_M);
    return normalY > UPRIGHT && !open;
  };
  let clearM = 0;
  const earliestM = spline.closed ? nearM - spline.lengthM : ROOM_M;
  for (let atM = nearM + RUN_UP_M; atM >= earliestM; atM -= PROBE_STEP_M) {
    clearM = isPlain(atM) ? clearM + PROBE_STEP_M : 0;
    if (clearM > RUN_UP_M) return spline.closed ? atM : withRoom(atM, spline);
  }
  return withRoom(0, spline);
}
