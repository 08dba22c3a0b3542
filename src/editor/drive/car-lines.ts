import { Group } from 'three/webgpu';
import type { Vehicle } from '../../query.ts';
import { createLineSegments } from '../../three/lines/line-segments.ts';
import { addPolyline, setPolyline } from '../../three/lines/polyline.ts';

const TRAIL_POINTS = 400;
const TRAIL_STEP_M = 0.4;
const SKID_MPS = 2;
const RAY_M_PER_N = 1 / 2000;

/** The skid marks of each wheel and, on request, a ray for the load that it bears. */
export class CarLines {
  readonly group = new Group();
  readonly loads = createLineSegments(4, { widthM: 0.07, color: '#7dff6b' });
  readonly #marks = createLineSegments(4 * TRAIL_POINTS, {
    widthM: 0.24,
    color: '#0b0b0c',
    opacity: 0.55,
    softness: 0.5,
  });
  /** Newest point first. NaN parts one skid from the next. */
  readonly #trails = Array.from({ length: 4 }, () => new Float32Array(TRAIL_POINTS * 3));
  readonly #ray = new Float32Array(6);

  constructor() {
    this.loads.visible = false;
    this.loads.material.depthTest = false;
    this.group.add(this.#marks, this.loads);
  }

  /** Rubs out the marks. Points are float32, so they are kept relative to where the car now is. */
  restart(car: Vehicle): void {
    this.group.position.copy(car.position);
    for (const trail of this.#trails) trail.fill(Number.NaN);
    setPolyline(this.#marks, this.#ray, 0);
  }

  dispose(): void {
    for (const lines of [this.#marks, this.loads]) lines.dispose();
  }

  update(car: Vehicle): void {
    const ray = this.#ray;
    const origin = this.group.position;
    let marked = false;
    setPolyline(this.loads, ray, 0);
    for (let i = 0; i < car.wheels.length; i++) {
      const { hit, loadN, skidMps } = car.wheels[i];
      ray[0] = hit.x - origin.x;
      ray[1] = hit.y - origin.y;
      ray[2] = hit.z - origin.z;
      ray[3] = ray[0] + hit.normalX * loadN * RAY_M_PER_N;
      ray[4] = ray[1] + hit.normalY * loadN * RAY_M_PER_N;
      ray[5] = ray[2] + hit.normalZ * loadN * RAY_M_PER_N;
      addPolyline(this.loads, ray, 2);
      marked = extend(this.#trails[i], ray, skidMps > SKID_MPS) || marked;
    }
    if (!marked) return;
    setPolyline(this.#marks, ray, 0);
    for (let i = 0; i < this.#trails.length; i++) addPolyline(this.#marks, this.#trails[i]);
  }
}

function extend(trail: Float32Array, at: Float32Array, skidding: boolean): boolean {
  const isNear = Math.hypot(at[0] - trail[0], at[1] - trail[1], at[2] - trail[2]) < TRAIL_STEP_M;
  if (skidding ? isNear : Number.isNaN(trail[0])) return false;
  trail.copyWithin(3, 0);
  for (let axis = 0; axis < 3; axis++) trail[axis] = skidding ? at[axis] : Number.NaN;
  return true;
}
