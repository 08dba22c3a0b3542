import { BoxIndex, grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxOf, distanceToBox } from '../../../core/geometry/loops.ts';
import { distanceTo, nearestFraction, type Segment, segmentsOf } from '../../../core/geometry/segments.ts';
import { clamp, distance, length2, lerp, type Point, smoothstep } from '../../../core/geometry/vector.ts';
import { fractalNoise, gradientNoise } from '../../../core/noise/point-noise.ts';
import { hashText } from '../../../core/random/random.ts';
import { type Cliff, cliffHeightM } from '../../../world/document/schema/terrain.ts';
import type { Screen } from '../mesher/land.ts';
import { type Pin, walk } from './pins.ts';
import type { HeightFunction } from './splines.ts';
import { nearestPiece, type Stretch, stepOf, stretchOf } from './step-field.ts';

const STATION_M = 3;
const MOST_STATIONS = 400;
/** The face leans back by this share of its height on each side of the line, more or less by the buttresses. */
const LEAN = 0.16;
const BUTTRESS = 0.95;
const BUTTRESS_M = 11;
const LEAST_HALF_WIDTH_M = 0.3;
const LEDGE = 0.9;
const LEDGE_M = 7;
/** Where rows of corners cross the face: -1 is the foot and 1 the top. The outermost lie just off it. */
const ROWS = [-1.05, -0.5, 0, 0.5, 1.05];
/** A road at the foot must not dig the face away, nor one at the top bury it. */
const SCREEN = 0.95;
/** In open ground a cliff dies away over this many times its height. */
const TAPER = 2.5;
/** On land with heights of its own, the step fades out within this many times its height. */
const FADE = 8;
const LEAST_FADE_M = 80;
/** Otherwise, and round a loop, it is whole within that distance of its box or this one, and gone at twice that. */
const LEAST_WHOLE_M = 256;
const SQUARE_M = 64;
const ROW_STRIDE = 2 ** 22;

interface CliffStation extends Point {
  heightM: number;
  /** Halfway up the face, where the world file fixes it. */
  middleY: number;
  /** The unit vector toward the high side, and how far the face reaches to that side and to the other. */
  upX: number;
  upZ: number;
  topM: number;
  footM: number;
}

/** A rock face: a step in the ground along a line, and nowhere else. */
class CliffFace {
  readonly breakLines: Segment[];
  readonly screens: Screen[];
  readonly tallestM: number;
  /** It changes no height outside this. */
  readonly reach: Box;
  readonly #seed: number;
  readonly #stations: CliffStation[];
  readonly #line: Stretch | undefined;
  readonly #box: Box;
  readonly #fadeM: number | undefined;
  readonly #wholeM: number;

  /** `isHeld` says whether an end meets a road, and so keeps its height. */
  constructor(id: string, cliff: Cliff, fades: boolean, isHeld: (end: Point) => boolean) {
    const isLoop = distance(cliff.points[0], cliff.points[cliff.points.length - 1]) === 0;
    this.#seed = hashText(id);
    this.#stations = stationsOf(cliff, isLoop, this.#seed, isHeld);
    this.#line = this.#stations.length > 1 ? stretchOf(this.#stations) : undefined;
    this.tallestM = Math.max(0, ...this.#stations.map(({ heightM }) => heightM));
    this.#fadeM = fades && !isLoop ? Math.max(LEAST_FADE_M, FADE * this.tallestM) : undefined;
    this.#wholeM = Math.max(LEAST_WHOLE_M, FADE * this.tallestM);
    this.#box = boxOf(cliff.points);
    this.reach = grown(this.#box, this.#fadeM ?? 2 * this.#wholeM);
    const rowAt = (share: number) => segmentsOf(this.#stations.map((station) => across(station, share)));
    this.breakLines = ROWS.flatMap(rowAt);
    this.screens = [
      ...rowAt(SCREEN).map((line): Screen => ({ stops: 'fill', ...line })),
      ...rowAt(-SCREEN).map(({ ax, az, bx, bz }): Screen => ({ ax: bx, az: bz, bx: ax, bz: az, stops: 'cut' })),
    ];
  }

  /** The heights of the top and the foot, where they are given. */
  get pins(): Pin[] {
    return this.#stations
      .filter(({ middleY }) => !Number.isNaN(middleY))
      .flatMap((station) =>
        [-1, 1].map((side) => ({
          y: station.middleY + (side * station.heightM) / 2,
          weightM: STATION_M,
          ...across(station, side * ROWS[ROWS.length - 1]),
        })),
      );
  }

  /** What the cliff adds to the ground's height. */
  stepAt(x: number, z: number): number {
    const line = this.#line;
    if (!line) return 0;
    const limitM = this.#fadeM ?? LEAST_HALF_WIDTH_M + LEAN * (1 + BUTTRESS) * this.tallestM;
    const offBoxM = distanceToBox(this.#box, x, z);
    const nearest = offBoxM < limitM ? nearestPiece(line, x, z, limitM) : undefined;
    const leastM = nearest ? distanceTo(nearest, x, z) : limitM;
    const faded = this.#fadeM ? leastM / this.#fadeM : offBoxM / this.#wholeM - 1;
    if (faded >= 1) return 0;
    return (1 - smoothstep(faded)) * ((nearest && this.#onFace(line, nearest, leastM, x, z)) ?? stepOf(line, x, z));
  }

  #onFace(line: Stretch, piece: Stretch, distanceM: number, x: number, z: number): number | undefined {
    const t = nearestFraction(piece, x, z);
    const from = this.#stations[piece.first];
    const to = this.#stations[piece.first + 1];
    const topM = lerp(from.topM, to.topM, t);
    const footM = lerp(from.footM, to.footM, t);
    if (distanceM > Math.max(topM, footM)) return undefined;
    const upX = lerp(from.upX, to.upX, t);
    const upZ = lerp(from.upZ, to.upZ, t);
    const upM = (x - lerp(from.x, to.x, t)) * upX + (z - lerp(from.z, to.z, t)) * upZ;
    if (upM >= topM || upM <= -footM) return undefined;
    const share = (upM + footM) / (topM + footM);
    const ledge = LEDGE * gradientNoise(x / LEDGE_M + 3 * share, z / LEDGE_M - 3 * share, this.#seed);
    const footY = stepOf(line, x - upX * (footM + upM), z - upZ * (footM + upM));
    const topY = stepOf(line, x + upX * (topM - upM), z + upZ * (topM - upM));
    return lerp(footY, topY, share + ledge * share * (1 - share));
  }
}

/** All the cliffs of a world, by place, so that a height costs no more for those that are far away. */
export class Cliffs extends BoxIndex<CliffFace> {
  readonly #squares = new Map<number, CliffFace[]>();

  /** With `fades`, each step dies away to both sides, as on land with heights of its own. */
  constructor(cliffs: Record<string, Cliff> = {}, fades = true, isHeld: (end: Point) => boolean = () => false) {
    super(
      Object.entries(cliffs).map(([id, cliff]) => new CliffFace(id, cliff, fades, isHeld)),
      ({ reach }) => reach,
    );
  }

  /** What they add to the ground's height. */
  readonly stepAt: HeightFunction = (x, z) => {
    if (this.items.length === 0) return 0;
    const column = Math.floor(x / SQUARE_M);
    const row = Math.floor(z / SQUARE_M);
    let near = this.#squares.get(row * ROW_STRIDE + column);
    if (!near) {
      near = this.near((column + 0.5) * SQUARE_M, (row + 0.5) * SQUARE_M, SQUARE_M / 2);
      if (near.length > 0) this.#squares.set(row * ROW_STRIDE + column, near);
    }
    let y = 0;
    for (const cliff of near) y += cliff.stepAt(x, z);
    return y;
  };
}

function across({ x, z, upX, upZ, topM, footM }: CliffStation, share: number): Point {
  const upM = share * (share > 0 ? topM : footM);
  return { x: x + upX * upM, z: z + upZ * upM };
}

function stationsOf(cliff: Cliff, isLoop: boolean, seed: number, isHeld: (end: Point) => boolean): CliffStation[] {
  const corners = cliff.points.map((point) => {
    const { topY, footY } = { ...cliff, ...point };
    const heightM = cliffHeightM({ ...cliff, ...point });
    const middleY = topY === undefined ? (footY ?? Number.NaN) + heightM / 2 : topY - heightM / 2;
    return { x: point.x, z: point.z, heightM, middleY };
  });
  const [firstHeld, lastHeld] = [corners[0], corners[corners.length - 1]].map((end) => isLoop || isHeld(end));
  const lengthM = corners.slice(1).reduce((sum, to, i) => sum + distance(corners[i], to), 0);
  const line: typeof corners = [];
  walk(corners, Math.max(STATION_M, lengthM / MOST_STATIONS), (from, to, t, alongM) => {
    const fullM = lerp(from.heightM, to.heightM, t);
    const toEndM = Math.min(firstHeld ? Infinity : alongM, lastHeld ? Infinity : lengthM - alongM);
    const heightM = fullM > 0 ? fullM * smoothstep(toEndM / Math.min(lengthM / 3, TAPER * fullM)) : 0;
    const middleY = lerp(from.middleY, to.middleY, t);
    line.push({ x: lerp(from.x, to.x, t), z: lerp(from.z, to.z, t), heightM, middleY });
  });
  const last = line.length - 1;
  const at = (i: number) => line[isLoop ? ((i % last) + last) % last : clamp(i, 0, last)];
  return line.map((_, i) => {
    const { x, z, heightM, middleY } = at(i);
    // A direction taken over the width of the face turns gently enough that the rows do not cross at a corner.
    const window = Math.min(Math.ceil((2 * LEAN * heightM) / STATION_M) + 1, Math.ceil(last / 4));
    const [behind, ahead] = [at(i - window), at(i + window)];
    const spanM = distance(behind, ahead) || 1;
    const reachM = (side: number) =>
      LEAST_HALF_WIDTH_M + LEAN * heightM * (1 + BUTTRESS * gradientNoise(x / BUTTRESS_M, z / BUTTRESS_M, seed + side));
    const [upX, upZ] = [(ahead.z - behind.z) / spanM, (behind.x - ahead.x) / spanM];
    return { x, z, heightM, middleY, upX, upZ, topM: reachM(1), footM: reachM(2) };
  });
}

/** Between these slopes, smooth ground turns to crags. */
const SMOOTH_SLOPE = 0.85;
const CRAGGY_SLOPE = 1.6;
const CRAG_HEIGHT_M = 3.2;
const CRAG_WIDTH_M = 9;
const CRAG_OCTAVES = 2;
const CRAG_SEED = 1;
const SLOPE_STEP_M = 0.2;

/** Breaks up ground that is steep enough to be rock: a spline is far too smooth to pass for it. */
export const craggy =
  (heightAt: HeightFunction): HeightFunction =>
  (x, z) => {
    const y = heightAt(x, z);
    const slope = length2(heightAt(x + SLOPE_STEP_M, z) - y, heightAt(x, z + SLOPE_STEP_M) - y) / SLOPE_STEP_M;
    if (slope <= SMOOTH_SLOPE) return y;
    const share = smoothstep((slope - SMOOTH_SLOPE) / (CRAGGY_SLOPE - SMOOTH_SLOPE));
    return y + share * CRAG_HEIGHT_M * fractalNoise(x / CRAG_WIDTH_M, z / CRAG_WIDTH_M, CRAG_SEED, CRAG_OCTAVES);
  };
