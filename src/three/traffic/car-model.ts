import { lerp, type Vec3 } from '../../core/geometry/vector.ts';
import type { VehicleSize } from '../../runtime/traffic/vehicles.ts';
import { linearColor } from '../../world/built/color.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import { type BodyPanel, CarParts } from './car-parts.ts';
import { CAR_SHAPES, type CarShape } from './car-shapes.ts';

/** A vehicle by material. It stands on its origin and faces -Z. The last three are lamps, drawn only while lit. */
export type CarModel = Record<'paint' | 'glass' | 'trim' | 'brake' | 'left' | 'right', Mesh>;

const COLORS = {
  black: linearColor('#17181a'),
  tyre: linearColor('#232427'),
  hub: linearColor('#b9bdc2'),
  white: linearColor('#f1f1ec'),
  tailLamp: linearColor('#6e0f0f'),
  farGlass: linearColor('#50565e'),
  indicator: linearColor('#a8641c'),
};
const SIDES = [-1, 1];
/** Wheels and lamps stand this far out of the body, and reach the vehicle's full size. */
const PROUD_M = 0.03;
/** The nose and tail are narrower by this share, and round off over this length. */
const END_TAPER = 0.16;
const END_ROUND_M = 0.45;
const GLASS_LIFT_M = 0.012;
const WHEEL_CORNERS = 16;
const TYRE_WIDTH_M = 0.23;

/** Without `tyres` the arches are empty, for wheels that move. */
export function carModel(vehicle: VehicleSize, { tyres = true } = {}): CarModel {
  const car = new CarDrawing(vehicle, CAR_SHAPES[vehicle.name], tyres);
  const { paint, glass, trim, brake, left, right } = car;
  return {
    paint: paint.finish(),
    glass: glass.finish(),
    trim: trim.finish(),
    brake: brake.finish(),
    left: left.finish(),
    right: right.finish(),
  };
}

/** A vehicle as it looks from afar: a body with a dark band of windows, which one colour tints as a whole. */
export function farCarModel({ name, lengthM, widthM, heightM }: VehicleSize): Mesh {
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
  readonly brake = new CarParts();
  readonly left = new CarParts();
  readonly right = new CarParts();
  readonly #shape: CarShape;
  readonly #halfWidthM: number;
  readonly #halfLengthM: number;

  constructor({ lengthM, widthM, heightM }: VehicleSize, shape: CarShape, tyres: boolean) {
    this.#shape = shape;
    this.#halfWidthM = widthM / 2 - PROUD_M;
    this.#halfLengthM = lengthM / 2 - PROUD_M;
    this.#body();
    this.#cabin(shape.roofM ?? heightM);
    for (const side of SIDES) {
      for (const axle of shape.axles) this.#wheel(side, this.#z(axle), tyres);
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

  #body(): void {
    const { floorM, waist } = this.#shape;
    const rings = waist.map(([along, topM]) => {
      const [x, z] = [this.#halfWidthAt(along), this.#z(along)];
      const rightSide: Vec3[] = [
        [x * 0.97, floorM, z],
        [x, floorM + 0.1, z],
        [x, topM - 0.17, z],
        [x * 0.95, topM - 0.04, z],
        [x * 0.72, topM, z],
      ];
      return [...rightSide, ...rightSide.map(([across, y]): Vec3 => [-across, y, z]).reverse()];
    });
    this.paint.loft(rings);
    this.trim.tint = COLORS.black;
    const x = this.#halfWidthAt(0);
    this.trim.box([-x, floorM - 0.04, this.#z(0.02)], [x, floorM + 0.02, this.#z(0.98)]);
  }

  #cabin(roofM: number): void {
    const { cabin, roofShare, windows, cargoFrom } = this.#shape;
    const [eaveY, eaveX] = [roofM - 0.045, this.#halfWidthM * roofShare];
    // The flank is one plane, or its windows would sink into it.
    const onFlank = (y: number, along: number): Vec3 => {
      const down = (eaveY - y) / (eaveY - this.#waistM(cabin[0]));
      return [lerp(eaveX, this.#halfWidthM * 0.9, down), y, this.#z(along)];
    };
    const sill = (along: number) => onFlank(this.#waistM(along) - 0.05, along);
    const eave = (along: number) => onFlank(eaveY, along);
    const mirrored = ([x, y, z]: Vec3): Vec3 => [-x, y, z];
    const [front, frontTop, backTop, back] = [sill(cabin[0]), eave(cabin[1]), eave(cabin[2]), sill(cabin[3])];
    const flank: BodyPanel = [front, back, backTop, frontTop];
    const windscreen: BodyPanel = [front, mirrored(front), mirrored(frontTop), frontTop];
    const rear: BodyPanel = [mirrored(back), back, backTop, mirrored(backTop)];
    const isPanelled = windows.length === 1;
    const up = [0.14, isPanelled ? 0.78 : 0.93];
    for (const side of SIDES) {
      this.paint.sideFace(side, flank.toReversed());
      for (const window of windows)
        this.glass.sideFace(side, CarParts.pane(flank, window, up, [GLASS_LIFT_M, 0, 0]).reverse());
      this.trim.tint = COLORS.black;
      const mirrorZ = lerp(front[2], frontTop[2], 0.45);
      this.trim.box(
        [front[0] - 0.08, front[1] + 0.1, mirrorZ],
        [this.#halfWidthM + PROUD_M, front[1] + 0.21, mirrorZ + 0.07],
        side,
      );
    }
    this.paint.face(windscreen);
    this.paint.face(rear);
    this.glass.face(
      CarParts.pane(windscreen, [0.04, 0.96], [0.14, isPanelled ? 0.85 : 0.96], [0, GLASS_LIFT_M, -GLASS_LIFT_M]),
    );
    if (cargoFrom === undefined)
      this.glass.face(CarParts.pane(rear, [0.08, 0.92], [0.2, up[1]], [0, GLASS_LIFT_M, GLASS_LIFT_M]));
    this.#roof(frontTop, backTop[2], roofM);
  }

  #roof([x, y, frontZ]: Vec3, backZ: number, roofM: number): void {
    const ring = (z: number, topM: number): Vec3[] => [
      [x, y, z],
      [x * 0.75, topM, z],
      [-x * 0.75, topM, z],
      [-x, y, z],
    ];
    this.paint.loft([ring(frontZ, y), ring(frontZ + 0.25, roofM), ring(backZ - 0.2, roofM), ring(backZ, y)]);
  }

  #wheel(side: number, z: number, tyre: boolean): void {
    const { trim } = this;
    const { wheelRadiusM: radiusM, floorM } = this.#shape;
    const outerX = this.#halfWidthM + PROUD_M;
    const circle = (x: number, share: number) => CarParts.circle([x, radiusM, z], radiusM * share, WHEEL_CORNERS);
    trim.tint = COLORS.black;
    trim.sideFace(
      side,
      circle(this.#halfWidthM + 0.006, 1.18).map(([x, y, along]): Vec3 => [x, Math.max(y, floorM), along]),
    );
    if (!tyre) return;
    trim.tint = COLORS.tyre;
    const [outer, inner] = [circle(outerX - 0.006, 1), circle(outerX - TYRE_WIDTH_M, 1)];
    trim.sideFace(side, outer);
    trim.sideFace(side, inner.toReversed());
    for (let i = 0; i < WHEEL_CORNERS; i++) {
      const next = (i + 1) % WHEEL_CORNERS;
      trim.sideFace(side, [inner[i], inner[next], outer[next], outer[i]]);
    }
    trim.tint = COLORS.hub;
    trim.sideFace(side, circle(outerX, 0.6));
  }

  /** Each lamp is a dull block in the trim, and a slightly larger bright one that is drawn over it. */
  #lamps(side: number): void {
    const x = this.#halfWidthAt(0);
    const indicator = side < 0 ? this.left : this.right;
    const lamp = (end: number, [fromX, toX]: number[], color: Vec3, lit?: CarParts) => {
      const topM = Math.min(this.#waistM(end < 0 ? 0 : 1), 1.05) - 0.07;
      const block = (parts: CarParts, proudM: number) => {
        const [z0, z1] = [end * (this.#halfLengthM - 0.16), end * (this.#halfLengthM + proudM)].sort((a, b) => a - b);
        parts.box([fromX - proudM / 2, topM - 0.11 - proudM, z0], [toX + proudM / 2, topM + proudM, z1], side);
      };
      this.trim.tint = color;
      block(this.trim, PROUD_M / 2);
      if (lit) block(lit, PROUD_M);
    };
    lamp(-1, [x - 0.36, x - 0.1], COLORS.white);
    lamp(-1, [x - 0.08, x + 0.04], COLORS.indicator, indicator);
    lamp(1, [x - 0.4, x - 0.12], COLORS.tailLamp, this.brake);
    lamp(1, [x - 0.09, x + 0.04], COLORS.indicator, indicator);
  }

  /** Grille, bumpers and number plates. */
  #ends(): void {
    const { trim } = this;
    const { floorM } = this.#shape;
    const [x, z] = [this.#halfWidthAt(0), this.#halfLengthM];
    const grilleM = Math.min(this.#waistM(0), 1.05) - 0.07;
    trim.tint = COLORS.black;
    trim.box([0.4 - x, grilleM - 0.12, -z - 0.01], [x - 0.4, grilleM, -z + 0.1]);
    trim.box([-x, floorM, -z - 0.015], [x, floorM + 0.16, -z + 0.1]);
    trim.box([-x, floorM, z - 0.1], [x, floorM + 0.16, z + 0.015]);
    trim.tint = COLORS.white;
    trim.box([-0.23, floorM + 0.1, -z - PROUD_M], [0.23, floorM + 0.2, -z]);
    trim.box([-0.23, floorM + 0.28, z], [0.23, floorM + 0.39, z + 0.015]);
  }
}
