import { grown } from '../../core/geometry/box-index.ts';
import { type Box, inBox, middleOf } from '../../core/geometry/loops.ts';
import { clamp, distance, lerp, type Point, type Pose, smoothstep, TURN } from '../../core/geometry/vector.ts';
import { gradientNoise } from '../../core/noise/point-noise.ts';
import { hashCell, type Random, unitOf } from '../../core/random/random.ts';

/** How the streets of a quarter are laid out. */
interface StreetPattern {
  /** The distances between streets, across a block and along it. */
  blockWidthM: number;
  blockLengthM: number;
  /** The curvature of a usual bend. */
  bend: number;
  crossChance: number;
}

const CORE: StreetPattern = { blockWidthM: 66, blockLengthM: 84, bend: 1 / 900, crossChance: 0.9 };
const TERRACES: StreetPattern = { blockWidthM: 70, blockLengthM: 135, bend: 0, crossChance: 0.85 };
const GARDEN_SUBURB: StreetPattern = { blockWidthM: 78, blockLengthM: 150, bend: 1 / 190, crossChance: 0.55 };
/** The pattern of a housing estate, whose blocks are so deep that cul-de-sacs are laid into them. */
const ESTATE: StreetPattern = { blockWidthM: 150, blockLengthM: 210, bend: 1 / 150, crossChance: 0.35 };

/** Roads and their sidewalks stay this far inside the area. */
export const EDGE_M = 20;
/** Each road out of town runs on at least this far past its last junction. */
const WAY_OUT_M = 45;
const QUARTER_M = 380;
const BEND_M = 210;
/** A large town has lesser centres about this far apart. */
const SUBCENTRE_M = 1700;
const SUBCENTRE_RADIUS_M = 420;
/** How far the town reaches, and by how much that varies, as shares of the way from the centre to the area's edge. */
const REACH = 0.82;
const RAGGEDNESS = 0.36;

/** Where the town lies in its area, how urban each part is, and what pattern its streets follow. */
export class TownLayout {
  readonly area: Box;
  readonly centre: Point;
  /** Half the town's mean width. */
  readonly radiusM: number;
  readonly #inner: Box;
  readonly #seed: number;

  constructor(area: Box, random: Random) {
    const [widthM, depthM] = [area.maxX - area.minX, area.maxZ - area.minZ];
    const middle = middleOf(area);
    this.area = area;
    this.#inner = grown(area, -EDGE_M - WAY_OUT_M);
    this.centre = {
      x: middle.x + widthM * random.range(-0.05, 0.05),
      z: middle.z + depthM * random.range(-0.05, 0.05),
    };
    this.radiusM = (REACH * Math.sqrt(widthM * depthM)) / 2;
    this.#seed = random.int(2 ** 30);
  }

  /** 0 at the centre, and 1 at the edge of the town. */
  outwardness({ x, z }: Point): number {
    const { minX, minZ, maxX, maxZ } = this.area;
    const [u, v] = [(2 * (x - this.centre.x)) / (maxX - minX), (2 * (z - this.centre.z)) / (maxZ - minZ)];
    return Math.hypot(u, v) / (REACH + RAGGEDNESS * gradientNoise(1.7 * u + 0.4, 1.7 * v + 0.6, this.#seed));
  }

  holds(point: Point): boolean {
    return inBox(this.#inner, point) && this.outwardness(point) < 1;
  }

  /** 1 in the middle of town, above 0.62 among shops and flats, and 0 at the edge. */
  urbanity(point: Point): number {
    const own = 1 - this.outwardness(point);
    const { site } = this.#cellAt(point, SUBCENTRE_M, 1);
    const isApart = distance(site, this.centre) > SUBCENTRE_M * 0.7 && this.outwardness(site) < 0.8;
    return clamp(Math.max(own, isApart ? 0.9 - distance(site, point) / SUBCENTRE_RADIUS_M : 0), 0, 1);
  }

  patternAt(point: Point): StreetPattern {
    const urbanity = this.urbanity(point);
    if (urbanity > 0.66) return CORE;
    const newness = unitOf(this.#cellAt(point, QUARTER_M, 2).hash) + (0.4 - urbanity);
    return newness < 0.36 ? TERRACES : newness < 0.72 || urbanity > 0.45 ? GARDEN_SUBURB : ESTATE;
  }

  /** The blocks of a quarter all lie the same way, so streets along them are closer than those across. */
  spacingM(pose: Pose): number {
    const { blockWidthM, blockLengthM } = this.patternAt(pose);
    const grainRad = TURN * unitOf(hashCell(this.#cellAt(pose, QUARTER_M, 2).hash, 0, 0));
    return lerp(blockWidthM, blockLengthM, smoothstep(4 * Math.sin(pose.headingRad - grainRad) ** 2 - 1.5));
  }

  /** Noise from -1 to 1, with features about `sizeM` wide. */
  sway({ x, z }: Point, sizeM = BEND_M): number {
    return clamp(2 * gradientNoise(x / sizeM, z / sizeM, this.#seed + 3), -1, 1);
  }

  /** The Voronoi cell that holds a place, among points that are scattered one to a square. */
  #cellAt(point: Point, sizeM: number, salt: number): { site: Point; hash: number } {
    const [column, row] = [Math.round(point.x / sizeM), Math.round(point.z / sizeM)];
    let nearest = { site: { x: Infinity, z: Infinity }, hash: 0 };
    for (let j = row - 1; j <= row; j++) {
      for (let i = column - 1; i <= column; i++) {
        const hash = hashCell(this.#seed + salt, i, j);
        const site = {
          x: (i + 0.2 + 0.6 * unitOf(hash << 8)) * sizeM,
          z: (j + 0.2 + 0.6 * unitOf(hash << 16)) * sizeM,
        };
        if (distance(site, point) < distance(nearest.site, point)) nearest = { site, hash };
      }
    }
    return nearest;
  }
}
