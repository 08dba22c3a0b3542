import { ACESFilmicToneMapping, PerspectiveCamera, Scene, Vector3, WebGPURenderer } from 'three/webgpu';
import { clamp } from '../core/geometry/vector.ts';
import { boundsOf } from '../three/bounds.ts';
import { addDaylight } from '../three/daylight.ts';
import { createWorldScene, type DrawnWorld, type WorldScene, type WorldSceneOptions } from '../three/world-scene.ts';

interface StageOptions extends WorldSceneOptions {
  canvas?: HTMLCanvasElement;
  /** Use WebGL2 even where there is WebGPU. */
  forceWebGL?: boolean;
}

const FIELD_OF_VIEW_DEG = 50;
const EXPOSURE = 0.95;
/** The near plane and the reach of shadows follow the distance to the focus, within these limits. */
const NEAR_SHARE = 0.02;
const NEAREST_M = 0.25;
const REACH_SHARE = 3.5;
const SHORTEST_REACH_M = 180;
const FAR_M = 200_000;
/** The scene is drawn shifted by whole steps of this, so that float32 holds however far out the world lies. */
const ORIGIN_STEP_M = 16_384;

/** A renderer, daylight and a world, without any controls. The viewer and the gallery both draw through it. */
export class Stage {
  readonly renderer: WebGPURenderer;
  /** The scene, the camera and the focus are all in world coordinates. */
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG);
  readonly focus = new Vector3();
  world: WorldScene | undefined;
  readonly daylight = addDaylight(this.scene);
  readonly #shiftedCamera = new PerspectiveCamera();
  readonly #shift = new Vector3();
  readonly #options: StageOptions;

  constructor(options: StageOptions = {}) {
    this.#options = options;
    this.renderer = new WebGPURenderer({ canvas: options.canvas, forceWebGL: options.forceWebGL, antialias: true });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.toneMappingExposure = EXPOSURE;
    this.renderer.shadowMap.enabled = true;
  }

  get backend(): 'webgpu' | 'webgl2' {
    return 'isWebGPUBackend' in this.renderer.backend ? 'webgpu' : 'webgl2';
  }

  show(built: DrawnWorld): WorldScene {
    const bounds = boundsOf(built.parts);
    bounds.getCenter(this.#shift).divideScalar(ORIGIN_STEP_M).round().multiplyScalar(-ORIGIN_STEP_M).setY(0);
    if (this.world) this.world.update(built);
    else this.world = createWorldScene(built, { ...this.#options, horizon: true });
    this.scene.add(this.world.group);
    return this.world;
  }

  resize(width: number, height: number, pixelRatio = 1): void {
    this.renderer.setPixelRatio(pixelRatio);
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
  }

  /** `distanceM` is how far off the thing that is looked at lies. */
  render(distanceM = this.camera.position.distanceTo(this.focus)): void {
    this.camera.near = clamp(distanceM * NEAR_SHARE, NEAREST_M, FAR_M / 2);
    this.camera.far = FAR_M;
    this.camera.updateProjectionMatrix();
    this.daylight.setReach(Math.max(SHORTEST_REACH_M, distanceM * REACH_SHARE));
    this.scene.position.copy(this.#shift);
    this.#shiftedCamera.copy(this.camera, false).position.add(this.#shift);
    this.world?.fitDetail(this.#shiftedCamera, this.renderer.domElement.height);
    this.renderer.render(this.scene, this.#shiftedCamera);
  }
}

/** A stage on a canvas of the page, as the flags in the page's address ask. */
export async function openStage(canvas: HTMLCanvasElement): Promise<Stage> {
  const flags = new URLSearchParams(location.search);
  const stage = new Stage({ canvas, forceWebGL: flags.has('webgl') });
  stage.renderer.shadowMap.enabled = !flags.has('noshadows');
  await stage.renderer.init();
  return stage;
}
