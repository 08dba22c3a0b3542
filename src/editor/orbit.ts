import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { type Box3, MOUSE, TOUCH, Vector3 } from 'three/webgpu';
import { DEG, lerp, smoothstep } from '../core/geometry/vector.ts';
import type { Frames } from './frames.ts';
import { distanceToFit, OVERVIEW, orbitCamera, type ViewAngles } from './framing.ts';
import type { Stage } from './stage.ts';

const FLIGHT_S = 0.5;
const NEAREST_M = 2;
const FARTHEST_M = 100_000;
const LOWEST_RAD = 89 * DEG;
const KEY_PAN_PIXELS = 30;
const KEY_TURN_SPEED = 12;
const PLAN: ViewAngles = { headingRad: 0, pitchRad: Math.PI / 2 };
const PLAN_FIELD_DEG = 18;

/** The camera as the mouse and the arrow keys move it. */
export class Orbit {
  readonly #stage: Stage;
  readonly #frames: Frames;
  readonly #controls: OrbitControls;
  #stopFlight = () => {};
  #isGrabbing = false;
  #beforePlan: (ViewAngles & { fov: number }) | undefined;

  constructor(stage: Stage, frames: Frames) {
    this.#stage = stage;
    this.#frames = frames;
    const canvas = stage.renderer.domElement;
    this.#controls = Object.assign(new OrbitControls(stage.camera, canvas), {
      target: stage.focus,
      zoomToCursor: true,
      screenSpacePanning: false,
      minDistance: NEAREST_M,
      maxDistance: FARTHEST_M,
      maxPolarAngle: LOWEST_RAD,
      keyPanSpeed: KEY_PAN_PIXELS,
      keyRotateSpeed: KEY_TURN_SPEED,
    });
    this.#controls.listenToKeyEvents(canvas);
    this.#controls.addEventListener('change', () => frames.request());
    this.#controls.addEventListener('start', () => this.#stopFlight());
    this.#assignButtons();
  }

  /** While this is on, the left button moves the view. Else it belongs to the tools. */
  set isGrabbing(isGrabbing: boolean) {
    this.#isGrabbing = isGrabbing;
    this.#assignButtons();
  }

  get isPlan(): boolean {
    return this.#beforePlan !== undefined;
  }

  /** The plan looks straight down through a long lens, with north up. It shows as much as the other view did. */
  set isPlan(isPlan: boolean) {
    if (isPlan === this.isPlan || !this.active) return;
    const { camera, focus } = this.#stage;
    const controls = this.#controls;
    const { fov, ...angles } = this.#beforePlan ?? { ...PLAN, fov: PLAN_FIELD_DEG };
    const now = {
      fov: camera.fov,
      headingRad: -controls.getAzimuthalAngle(),
      pitchRad: Math.PI / 2 - controls.getPolarAngle(),
    };
    const distanceM = (controls.getDistance() * Math.tan((camera.fov * DEG) / 2)) / Math.tan((fov * DEG) / 2);
    this.#stopFlight();
    this.#beforePlan = isPlan ? now : undefined;
    camera.fov = fov;
    controls.enableRotate = !isPlan;
    orbitCamera(camera, focus, distanceM, angles);
    controls.update();
    this.#assignButtons();
  }

  #assignButtons(): void {
    const { PAN, ROTATE } = MOUSE;
    this.#controls.mouseButtons = {
      LEFT: this.#isGrabbing ? PAN : null,
      MIDDLE: PAN,
      RIGHT: this.isPlan ? PAN : ROTATE,
    };
    this.#controls.touches = { ONE: null, TWO: TOUCH.DOLLY_PAN };
  }

  /** Whether the camera is the orbit's, and not taken. */
  get active(): boolean {
    return this.#controls.enabled;
  }

  showAll(bounds: Box3): void {
    if (!this.active) return;
    const { camera, focus } = this.#stage;
    this.#stopFlight();
    const angles = this.isPlan ? PLAN : OVERVIEW;
    orbitCamera(camera, bounds.getCenter(focus), distanceToFit(camera, bounds, angles), angles);
    this.#controls.update();
  }

  /** Keeps the direction in which the camera looks. */
  flyTo(target: Vector3, distanceM: number): void {
    if (!this.active) return;
    const { camera, focus } = this.#stage;
    const start = focus.clone();
    const toCamera = new Vector3().subVectors(camera.position, focus);
    const startM = toCamera.length();
    let timeS = matchMedia('(prefers-reduced-motion)').matches ? FLIGHT_S : 0;
    this.#stopFlight();
    this.#stopFlight = this.#frames.listen((deltaS) => {
      timeS += deltaS;
      const done = smoothstep(timeS / FLIGHT_S);
      focus.lerpVectors(start, target, done);
      camera.position
        .copy(toCamera)
        .setLength(lerp(startM, distanceM, done))
        .add(focus);
      this.#controls.update();
      if (done === 1) this.#stopFlight();
    });
  }

  /** Leaves the camera alone until the returned function is called, which puts it back as it was. */
  lend(): () => void {
    const { camera, focus } = this.#stage;
    const kept = { position: camera.position.clone(), up: camera.up.clone(), fov: camera.fov, focus: focus.clone() };
    this.#stopFlight();
    this.#controls.enabled = false;
    camera.fov = this.#beforePlan?.fov ?? camera.fov;
    return () => {
      camera.position.copy(kept.position);
      camera.up.copy(kept.up);
      camera.fov = kept.fov;
      focus.copy(kept.focus);
      this.#controls.enabled = true;
      this.#controls.update();
      this.#frames.request();
    };
  }
}
