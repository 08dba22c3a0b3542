import { ACESFilmicToneMapping, type Group, PerspectiveCamera, Scene, WebGPURenderer } from 'three/webgpu';
import type { Drive } from '../pipeline/streaming/drive.ts';
import { ChaseCamera, type ChaseOptions } from '../runtime/control/chase-camera.ts';
import { addDaylight, type Daylight } from './daylight.ts';
import { createEndlessScene, type EndlessScene } from './endless-scene.ts';
import { createTrafficScene, type TrafficModels } from './traffic/traffic-scene.ts';
import { createVehicleScene, type VehicleLook } from './traffic/vehicle-scene.ts';

/** How a drive looks. */
export interface DriveSceneOptions extends TrafficModels {
  player?: VehicleLook;
  chase?: ChaseOptions;
}

/** A drive as the player sees it. */
export interface DriveScene {
  readonly renderer: WebGPURenderer;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  readonly daylight: Daylight;
  readonly land: EndlessScene;
  /** Add your own objects to this, in the world's coordinates. */
  readonly group: Group;
  /** Draws a frame, at the size that the canvas has on the page. Call it after `drive.advance`. */
  draw(deltaS: number): void;
  /** Frees the renderer and all that it drew. */
  dispose(): void;
}

const CHASE = { distanceM: 7.2, heightM: 1.3, aimHeightM: 1.3 };
const MOST_PIXEL_RATIO = 2;
/** Haze hides the chunks that are late, but comes no nearer than this. */
const NEAREST_HAZE_M = 200;
const HAZE_LIFTS_S = 1;
const HORIZON_M = 70_000;

/** Draws a `Drive` on a canvas: its land, traffic, people and car, under a sky, from behind the car. */
export async function createDriveScene(
  drive: Drive,
  canvas: HTMLCanvasElement,
  options: DriveSceneOptions = {},
): Promise<DriveScene> {
  const { stream, isAllLoaded = false } = drive.world;
  const renderer = await new WebGPURenderer({ canvas, antialias: true }).init();
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = ACESFilmicToneMapping;
  const land = createEndlessScene(stream, { horizon: isAllLoaded });
  land.update(Infinity);
  await land.ready;
  const [player, cars] = [
    createVehicleScene(drive.car, options.player),
    createTrafficScene(drive.traffic, land.props, options),
  ];
  const scene = new Scene().add(land.group.add(player.group, cars.group));
  const [daylight, chase] = [addDaylight(scene), new ChaseCamera({ ...CHASE, ...options.chase })];
  const camera = new PerspectiveCamera(56, 1, 0.4, isAllLoaded ? HORIZON_M : 2 * stream.reachM);
  let [hazeM, stepCount] = [NEAREST_HAZE_M, 0];

  function fitToCanvas(): void {
    const ratio = Math.min(MOST_PIXEL_RATIO, globalThis.devicePixelRatio);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((px) => Math.max(1, Math.floor(px * ratio)));
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    camera.aspect = width / height;
    // An upright screen would show little but the car.
    camera.zoom = Math.min(1, Math.sqrt(camera.aspect));
  }

  return {
    ...{ renderer, scene, camera, daylight, land, group: land.group },
    draw(deltaS) {
      fitToCanvas();
      land.update();
      land.showKnocked(drive.collisions.knocked);
      player.update(drive.isBraking, drive.pilot?.indicator);
      cars.props = land.props;
      cars.update();
      if (drive.car.stepCount < stepCount) chase.reset();
      stepCount = drive.car.stepCount;
      chase.follow(drive.car, deltaS);
      chase.applyTo(camera);
      camera.position.add(land.group.position);
      hazeM += (Math.max(NEAREST_HAZE_M, stream.coveredM) - hazeM) * Math.min(1, deltaS / HAZE_LIFTS_S);
      if (!isAllLoaded) daylight.setHorizon(hazeM);
      renderer.render(scene, camera);
    },
    dispose() {
      for (const made of [player, cars, land, daylight, renderer]) made.dispose();
    },
  };
}
