import { type Box3, type Camera, type Frustum, Matrix4, type Object3D, Plane, Vector3 } from 'three/webgpu';

/** A shadow map, once it is blurred, shows about this many details across. */
const SHADOW_MAP_PX = 1024;
const PARALLEL = 0.9999;
const NEAR_PLANE = 5;

/** A sun whose shadows are drawn anew for every view, and how far from the camera they reach. */
export interface FollowingSun {
  toSun: Vector3;
  reachM: number;
}

/** The sun of each scene that has one. */
export const followingSuns = new WeakMap<Object3D, FollowingSun>();

function sunOver(object: Object3D | null): FollowingSun | undefined {
  return object ? (followingSuns.get(object) ?? sunOver(object.parent)) : undefined;
}

/** What one pass of the renderer can see, in the space of one object. */
export class Sight {
  readonly eye: Vector3;
  readonly #planes: Plane[];
  readonly #ahead: Vector3;
  /** A pixel spans the first for each metre from the eye, and at least the second. */
  readonly #pixelPerM: number;
  readonly #leastPixelM: number;

  private constructor(planes: Plane[], eye: Vector3, ahead: Vector3, pixelPerM: number, leastPixelM: number) {
    this.#planes = planes;
    this.eye = eye;
    this.#ahead = ahead;
    this.#pixelPerM = pixelPerM;
    this.#leastPixelM = leastPixelM;
  }

  static ofView(space: Object3D, frustum: Frustum, camera: Camera, heightPx: number): Sight {
    const toLocal = new Matrix4().copy(space.matrixWorld).invert();
    const eye = camera.getWorldPosition(new Vector3()).applyMatrix4(toLocal);
    const ahead = camera.getWorldDirection(new Vector3()).transformDirection(toLocal);
    const { elements } = camera.projectionMatrix;
    const pixel = 2 / (elements[5] * heightPx);
    const isOrthographic = elements[11] === 0;
    const planes = planesIn(toLocal, frustum);
    if (isOrthographic) return new Sight(planes, eye, ahead, 0, pixel * toLocal.getMaxScaleOnAxis());
    return new Sight(planes, eye, ahead, pixel, 0);
  }

  /** The sight of a shadow map that is drawn for this view. That of the sun leaves out what can shade nothing in view. */
  ofShadow(space: Object3D, frustum: Frustum): Sight {
    const toLocal = new Matrix4().copy(space.matrixWorld).invert();
    const planes = planesIn(toLocal, frustum);
    const isOrthographic = planes[0].normal.dot(planes[1].normal) < -PARALLEL;
    const texelM = isOrthographic ? (planes[0].constant + planes[1].constant) / SHADOW_MAP_PX : 0;
    const sun = sunOver(space);
    if (sun && isOrthographic && Math.abs(sun.toSun.dot(frustum.planes[NEAR_PLANE].normal)) > PARALLEL) {
      const toSun = sun.toSun.clone().transformDirection(toLocal);
      const reachM = sun.reachM * toLocal.getMaxScaleOnAxis();
      const lastShaded = new Plane(this.#ahead.clone().negate(), this.#ahead.dot(this.eye) + reachM);
      // What lies outside a plane that light passes outward through casts its shadow outside too.
      planes.push(...[...this.#planes, lastShaded].filter(({ normal }) => normal.dot(toSun) >= 0));
    }
    return new Sight(planes, this.eye, this.#ahead, this.#pixelPerM, Math.max(this.#leastPixelM, texelM));
  }

  /** How much of a box is in sight. */
  sees({ min, max }: Box3): 'none' | 'some' | 'all' {
    let seen: 'some' | 'all' = 'all';
    for (const { normal, constant } of this.#planes) {
      const { x, y, z } = normal;
      const middle = x * (min.x + max.x) + y * (min.y + max.y) + z * (min.z + max.z) + 2 * constant;
      const spread = Math.abs(x) * (max.x - min.x) + Math.abs(y) * (max.y - min.y) + Math.abs(z) * (max.z - min.z);
      if (middle < -spread) return 'none';
      if (middle < spread) seen = 'some';
    }
    return seen;
  }

  /** The least that a pixel spans anywhere in a box. */
  pixelM(box: Box3): number {
    return Math.max(this.#leastPixelM, this.#pixelPerM * box.distanceToPoint(this.eye));
  }
}

/** The frustum of a headset's two eyes has no planes of its own, and culls nothing here. */
const planesIn = (toLocal: Matrix4, { planes = [] as never }: Frustum) =>
  planes.map((plane) => plane.clone().applyMatrix4(toLocal));
