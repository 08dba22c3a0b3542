import { plus } from '../../../core/geometry/vec3.ts';
import { lerp, type Vec3 } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import type { Mesh } from '../../../world/built/mesh.ts';
import { type BodyPanel, CarParts } from './car-parts.ts';
import { CAR_SHAPES, type CarShape, type CarSize } from './car-shapes.ts';

/** A vehicle by material. It stands on its origin and faces -Z. The last four are lamps, drawn only while lit. */
export type CarModel = Record<'paint' | 'glass' | 'trim' | 'lights' | 'brake' | 'left' | 'right', Mesh>;

/** As on real roads, most cars are white, grey or black. */
export const CAR_PAINTS = [
  '#e9e9e6',
  '#e9e9e6',
  '#dedfdc',
  '#aeb3b8',
  '#aeb3b8',
  '#6c7278',
  '#4a4f55',
  '#1d2024',
  '#1d2024',
  '#1f3f77',
  '#3a78b5',
  '#a81c1c',
  '#c7301f',
  '#5e1420',
  '#22503f',
  '#d9a521',
  '#cfc2a4',
  '#d4641f',
].map(linearColor);

const COLORS = {
  black: linearColor('#17181a'),
  tyre: linearColor('#232427'),
  hub: linearColor('#84898f'),
  white: linearColor('#f1f1ec'),
  tailLamp: linearColor('#6e0f0f'),
  farGlass: linearColor('#50565e'),
  headLamp: linearColor('#c9d3da'),
  indicator: linearColor('#a8641c'),
};
const SIDES = [-1, 1];
/** Wheels and lamps stand this far out of the body, and reach the vehicle's full size. */
const PROUD_M = 0.03;
/** The nose and tail are narrower by this share, and round off over this length. */
const END_TAPER = 0.24;
const END_ROUND_M = 0.55;
/** A wheel's arch is this much larger than the wheel, and is cut at these shares of its radius. */
const ARCH = { share: 1.14, cuts: [-1, -0.85, -0.45, 0, 0.45, 0.85, 1] };
/** The width of the pillars beside the windscreen and the rear window, as a share of the glass. */
const PILLAR_SHARE = 0.9;
const WHEEL_CORNERS = 15;
const TYRE_WIDTH_M = 0.22;

/** Without `tyres` the arches are empty, for wheels that move. */
export function carModel(vehicle: CarSize, { tyres = true } = {}): CarModel {
  const car = new CarDrawing(vehicle, CAR_SHAPES[vehicle.name], tyres);
  const { paint, glass, trim, lights, brake, left, right } = car;
  return {
    paint: paint.finish(),
    glass: glass.finish(),
    trim: trim.finish(),
    lights: lights.finish(),
    brake: brake.finish(),
    left: left.finish(),
    right: right.finish(),
  };
}

/** A vehicle as it looks from afar: a body with a dark band of windows, which one colour tints as a whole. */
export function farCarModel({ name, lengthM, widthM, heightM }: CarSize): Mesh {
  const { waist, cabin, roofM = heightM, roofShare, cargoFrom, floorM } = CAR_SHAPES[name];
  const [x, z] = [widthM / 2, (along: number) => (along - 0.5) * lengthM];
  const waistM = Math.max(...waist.map(([, topM]) => topM)) * 0.92;
  const ring = (halfWidthM: number, y: number, from: number, to: number): BodyPanel => [
    [-halfWidthM, y, z(from)],
    [-halfWidthM, y, z(to)],
    [halfWidthM, y, z(to)],
    [halfWidthM, y, z(from)],
  ];
  const car = new CarParts();
  const block = (low: BodyPanel, high: BodyPanel, sides?: Vec3) => {
    car.tint = [1, 1, 1];
    car.face(high);
    car.tint = sides ?? car.tint;
    for (let i = 0; i < 4; i++) car.face([low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]]);
  };
  block(ring(x * 0.9, floorM / 2, 0.03, 0.97), ring(x, waistM, 0, 1));
  block(ring(x * 0.9, waistM, cabin[0], cabin[3]), ring(x * roofShare, roofM, cabin[1], cabin[2]), COLORS.farGlass);
  if (cargoFrom !== undefined) block(ring(x, waistM, cargoFrom, 1), ring(x, heightM, cargoFrom, 1));
  return car.finish();
}

class CarDrawing {
  readonly paint = new CarParts();
  readonly glass = new CarParts();
  readonly trim = new CarParts();
  readonly lights = new CarParts();
  readonly brake = new CarParts();
  readonly left = new CarParts();
  readonly right = new CarParts();
  readonly #shape: CarShape;
  readonly #halfWidthM: number;
  readonly #halfLengthM: number;

  constructor({ lengthM, widthM, heightM }: CarSize, shape: CarShape, tyres: boolean) {
    this.#shape = shape;
    this.#halfWidthM = widthM / 2 - PROUD_M;
    this.#halfLengthM = lengthM / 2 - PROUD_M;
    this.#body();
    this.#cabin(shape.roofM ?? heightM);
    for (const side of SIDES) {
      for (const axle of tyres ? shape.axles : [])
        drawWheel(this.trim, [this.#halfWidthM + PROUD_M, shape.wheelRadiusM, this.#z(axle)], shape.wheelRadiusM, side);
      this.#lamps(side);
    }
    this.#ends();
    if (shape.cargoFrom === undefined) return;
    this.trim.tint = COLORS.white;
    this.trim.box([-widthM / 2, this.#waistM(1), this.#z(shape.cargoFrom)], [widthM / 2, heightM, this.#halfLengthM]);
  }

  #z(along: number): number {
    return lerp(-this.#halfLengthM, this.#halfLengthM, along);
  }

  #waistM(along: number): number {
    const { waist } = this.#shape;
    const i = Math.max(
      1,
      waist.findIndex(([at]) => at >= along),
    );
    return lerp(waist[i - 1][1], waist[i][1], (along - waist[i - 1][0]) / (waist[i][0] - waist[i - 1][0]));
  }

  #halfWidthAt(along: number): number {
    const nearEnd = Math.max(0, 1 - (this.#halfLengthM - Math.abs(this.#z(along))) / END_ROUND_M);
    return this.#halfWidthM * (1 - END_TAPER * nearEnd ** 2);
  }

  /** The lower edge of the flank, which rises over each wheel. */
  #sillM(along: number): number {
    const { floorM, axles, wheelRadiusM } = this.#shape;
    const awayM = Math.min(...axles.map((axle) => Math.abs(this.#z(axle) - this.#z(along))));
    const insideM2 = (ARCH.share * wheelRadiusM) ** 2 - awayM ** 2;
    return insideM2 > 1e-6 ? wheelRadiusM + Math.sqrt(insideM2) : floorM;
  }

  #body(): void {
    const { floorM, waist, axles, wheelRadiusM } = this.#shape;
    const archShare = (ARCH.share * wheelRadiusM) / (2 * this.#halfLengthM);
    const cuts = axles.flatMap((axle) => ARCH.cuts.map((cut) => axle + cut * archShare));
    const isFree = (along: number) => cuts.every((cut) => Math.abs(cut - along) > 0.004);
    const places = [...waist.map(([along]) => along).filter(isFree), ...cuts].sort((a, b) => a - b);
    const rings = places.map((along) => {
      const [x, z, topM, sillM] = [this.#halfWidthAt(along), this.#z(along), this.#waistM(along), this.#sillM(along)];
      const rightSide: Vec3[] = [
        [sillM > floorM ? x : x * 0.95, sillM, z],
        [x, Math.max(sillM + 0.03, topM - 0.24), z],
        [x * 0.96, topM - 0.05, z],
        [x * 0.7, topM + 0.01, z],
      ];
      return [...rightSide, ...rightSide.map(([across, y]): Vec3 => [-across, y, z]).reverse()];
    });
    this.paint.loft(rings);
    // The chassis is what shows through the arches.
    this.trim.tint = COLORS.black;
    const x = this.#halfWidthM - TYRE_WIDTH_M;
    this.trim.box([-x, floorM - 0.03, this.#z(0.03)], [x, 2 * wheelRadiusM + 0.04, this.#z(0.97)]);
  }

  /** One smooth shell from the foot of the windscreen to that of the rear window. Each panel of it is paint or glass. */
  #cabin(roofM: number): void {
    const { cabin, roofShare, windows, cargoFrom } = this.#shape;
    const [foot, front, back, end] = cabin;
    const edges = windows.flat().map((share) => lerp(foot, end, share));
    const shoulders = [lerp(foot, front, 0.6), lerp(front, back, 0.4), lerp(back, end, 0.45)];
    const places = [...new Set([...cabin, ...edges, ...shoulders])].sort((a, b) => a - b);
    const rings = places.map((along) => {
      const toRoof = Math.min(1, (along - foot) / (front - foot), (end - along) / (end - back));
      const arch = 1 - 0.05 * Math.min(1, Math.abs(along - shoulders[1]) / (back - front)) ** 2;
      const [sillY, sillX] = [this.#waistM(along) - 0.045, this.#halfWidthAt(along) * 0.94];
      const rise = toRoof * (1.22 - 0.22 * toRoof) * arch;
      const [y, x] = [lerp(sillY + 0.06, roofM, rise), lerp(sillX, this.#halfWidthM * roofShare, rise)];
      // Glass bulges toward the ends of the car.
      const bulgeM = 0.1 * (1 - toRoof) * (along < front ? -1 : 0.1);
      const z = this.#z(along);
      const rightSide: Vec3[] = [
        [sillX, sillY, z],
        [lerp(sillX, x, 0.92), Math.max(sillY + 0.005, y - 0.095), z],
        [x * PILLAR_SHARE, y - 0.025, z],
        [x * 0.35, y, z + bulgeM],
      ];
      return [...rightSide, ...rightSide.map(([across, up, ahead]): Vec3 => [-across, up, ahead]).reverse()];
    });
    const hasRearWindow = cargoFrom === undefined && windows.length > 1;
    const isGlass = (ring: number, panel: number) => {
      const along = (places[ring] + places[ring + 1]) / 2;
      const share = (along - foot) / (end - foot);
      if (panel === 0 || panel === 6) return windows.some(([from, to]) => share > from && share < to);
      return panel > 1 && panel < 5 && (along < front || (along > back && hasRearWindow));
    };
    this.glass.skin(rings, isGlass);
    this.paint.skin(rings, (ring, panel) => !isGlass(ring, panel));
    const [y, z] = [this.#waistM(foot) + 0.05, this.#z(lerp(foot, front, 0.45))];
    for (const side of SIDES)
      this.paint.box([this.#halfWidthM * 0.86, y, z], [this.#halfWidthM + PROUD_M, y + 0.1, z + 0.07], side);
  }

  /** Each lamp is a dull strip that wraps round a corner, with a bright one that is drawn just over it. */
  #lamps(side: number): void {
    const indicator = side < 0 ? this.left : this.right;
    const lamp = (
      end: number,
      [insideM, backM]: number[],
      [topM, heightM]: number[],
      color: Vec3,
      lits: [CarParts, Vec3][],
    ) => {
      const strip = (parts: CarParts, tint: Vec3, proudM: number) => {
        const at = (alongM: number): Vec3 => {
          const along = end < 0 ? alongM / (2 * this.#halfLengthM) : 1 - alongM / (2 * this.#halfLengthM);
          return [this.#halfWidthAt(along) + proudM, 0, this.#z(along) + end * proudM];
        };
        const line = [plus(at(0), [-insideM, 0, 0]), at(0), at(backM / 2), at(backM)];
        parts.tint = tint;
        for (let i = 1; i < line.length; i++) {
          const corners = [
            [i - 1, -heightM],
            [i, -heightM],
            [i, 0],
            [i - 1, 0],
          ].map(([k, upM]) => plus(line[k], [0, topM + upM, 0]));
          parts.sideFace(side, end > 0 ? corners : corners.reverse());
        }
      };
      strip(this.trim, color, PROUD_M / 3);
      for (const [order, [parts, tint]] of lits.entries()) strip(parts, tint, (0.6 + 0.3 * order) * PROUD_M);
    };
    const [noseM, tailM] = [0, 1].map((along) => Math.min(this.#waistM(along), 1.05) - 0.02);
    const white: Vec3 = [1, 1, 1];
    lamp(-1, [0.3, 0.22], [noseM, 0.1], COLORS.headLamp, [[this.lights, [1, 0.93, 0.8]]]);
    lamp(-1, [0.14, 0.14], [noseM - 0.11, 0.035], COLORS.indicator, [[indicator, white]]);
    lamp(1, [0.36, 0.22], [tailM - 0.03, 0.1], COLORS.tailLamp, [
      [this.lights, [0.16, 0, 0]],
      [this.brake, white],
    ]);
    lamp(1, [0.16, 0.14], [tailM - 0.14, 0.04], COLORS.indicator, [[indicator, white]]);
  }

  /** Grille, bumpers and number plates. */
  #ends(): void {
    const { trim } = this;
    const { floorM } = this.#shape;
    const [x, z] = [this.#halfWidthAt(0), this.#halfLengthM];
    const grilleM = Math.min(this.#waistM(0), 1.05) - 0.04;
    const panel = (end: number, halfWidthM: number, lowM: number, highM: number, proudM: number) => {
      const corners = [
        [-1, lowM],
        [1, lowM],
        [1, highM],
        [-1, highM],
      ];
      trim.face(corners.map(([across, y]): Vec3 => [end * across * halfWidthM, y, end * (z + proudM)]));
    };
    trim.tint = COLORS.black;
    panel(-1, x - 0.34, grilleM - 0.1, grilleM, PROUD_M / 3);
    panel(-1, x - 0.12, floorM, floorM + 0.15, PROUD_M / 3);
    panel(1, x - 0.04, floorM, floorM + 0.14, PROUD_M / 3);
    trim.tint = COLORS.white;
    panel(-1, 0.24, floorM + 0.12, floorM + 0.23, PROUD_M);
    panel(1, 0.24, floorM + 0.3, floorM + 0.41, PROUD_M);
  }
}

/** A tyre on a five-spoked rim. `face` is the middle of its outer face, on the right side of the car. */
export function drawWheel(parts: CarParts, face: Vec3, radiusM: number, side: number): void {
  const circle = (inM: number, share: number) =>
    CarParts.circle(plus(face, [-inM, 0, 0]), radiusM * share, WHEEL_CORNERS);
  const [inner, outer, rim, hub] = [circle(TYRE_WIDTH_M, 1), circle(0.02, 1), circle(0, 0.7), circle(0, 0.16)];
  parts.tint = COLORS.tyre;
  for (let i = 0; i < WHEEL_CORNERS; i++) {
    const next = (i + 1) % WHEEL_CORNERS;
    parts.sideFace(side, [inner[i], inner[next], outer[next], outer[i]]);
  }
  parts.sideFace(side, outer);
  parts.tint = COLORS.black;
  parts.sideFace(side, circle(0.01, 0.72));
  parts.tint = COLORS.hub;
  for (let i = 0; i < WHEEL_CORNERS; i += 3)
    parts.sideFace(side, [
      rim[i],
      rim[i + 1],
      hub[(i + 2) % WHEEL_CORNERS],
      face,
      hub[(i + WHEEL_CORNERS - 1) % WHEEL_CORNERS],
    ]);
}
