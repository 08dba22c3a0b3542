import { SunLight } from 'three/addons/lights/SunLight.js';
import { SunLightNode } from 'three/addons/lights/SunLightNode.js';
import {
  cameraPosition,
  Fn,
  fog,
  mix,
  normalWorldGeometry,
  positionView,
  positionWorld,
  smoothstep,
  texture,
  uniform,
  vec3,
} from 'three/tsl';
import { type Node, type Scene, type Texture, Vector3 } from 'three/webgpu';
import { DEG } from '../core/geometry/vector.ts';
import { followingSuns } from './detail/sight.ts';
import { createNoiseTexture } from './textures.ts';

/** The light of a clear afternoon. */
export interface Daylight {
  /** Sets how far shadows reach from the camera; haze follows. A shorter reach gives sharper shadows. */
  setReach(reachM: number): void;
  /** Fades all into the sky by this distance, which hides where a streamed world ends. */
  setHorizon(distanceM: number): void;
  /** Takes the sun, sky and haze out of the scene and frees them. */
  dispose(): void;
}

const SUN_BEARING_RAD = 232 * DEG;
const SUN_HEIGHT_RAD = 41 * DEG;
const SUN = new Vector3().setFromSphericalCoords(1, Math.PI / 2 - SUN_HEIGHT_RAD, Math.PI - SUN_BEARING_RAD);
const SUN_COLOR = 0xfff4de;
const SUN_INTENSITY = 3.2;
const SHADOW_MAP_SIZE = 2048;
const DEFAULT_REACH_M = 220;
/** Haze hides two thirds of what lies this far off, or this many reaches if that is more. */
const HAZE_M = 3200;
const HAZE_REACHES = 4;
const NO_HORIZON_M = 1e9;
const FADES_FROM_SHARE = 0.7;

const ZENITH = vec3(0.045, 0.2, 0.66);
const HORIZON = vec3(0.52, 0.72, 0.98);
const CLOUD = vec3(1.7, 1.68, 1.62);
const CLOUD_BASE = vec3(0.55, 0.62, 0.75);
/** What a matt face receives if it looks up, with the clouds, and if it looks down at sunlit ground. */
const SKY_LIGHT = vec3(0.5, 0.57, 0.68);
const GROUND_LIGHT = vec3(0.26, 0.26, 0.24);

const clearSky = (direction: Node<'vec3'>) => mix(ZENITH, HORIZON, direction.y.saturate().oneMinus().pow(6));

function skyWithClouds(direction: Node<'vec3'>, noise: Texture): Node<'vec3'> {
  const up = direction.y.saturate();
  const onCloudLayer = direction.xz.div(up.add(0.12));
  const densityAt = (at: Node<'vec2'>) =>
    texture(noise, at.mul(0.17)).x.add(texture(noise, at.mul(0.83)).y.sub(0.5).mul(0.2));
  const density = densityAt(onCloudLayer).toVar();
  const cover = smoothstep(0.58, 0.8, density)
    .mul(smoothstep(0.015, 0.22, up))
    .mul(0.92);
  // A cloud is lit from above: its far side, which is lower in the sky, shows its shaded base.
  const thicknessAbove = densityAt(onCloudLayer.mul(0.96));
  const cloud = mix(CLOUD, CLOUD_BASE, smoothstep(0.58, 0.95, thicknessAbove));
  const toSun = direction.dot(vec3(SUN)).saturate();
  const sun = toSun
    .pow(24)
    .mul(0.3)
    .add(smoothstep(0.9996, 0.9999, toSun).mul(20));
  return mix(clearSky(direction), cloud, cover).add(vec3(1, 0.92, 0.78).mul(sun));
}

interface EnvironmentContext {
  getUV(): Node<'vec3'>;
  /** three.js passes the roughness here. */
  getTextureLevel(): Node<'float'>;
}

/** Light from the sky and ground as a formula, which spares filtering an environment map at start-up. */
const environment = Fn((builder) => {
  const context = builder.context as unknown as EnvironmentContext;
  const direction = context.getUV().toVar();
  const mirrored = mix(GROUND_LIGHT, clearSky(direction), smoothstep(-0.12, 0, direction.y));
  const blurred = mix(GROUND_LIGHT, SKY_LIGHT, direction.y.mul(0.5).add(0.5));
  return mix(mirrored, blurred, smoothstep(0.1, 0.8, context.getTextureLevel()));
});

/**
 * Gives a scene a sky, a sun that casts shadows, and haze. It needs `WebGPURenderer` with `shadowMap.enabled`, and is
 * balanced for `ACESFilmicToneMapping`.
 *
 * @example
 * import { addDaylight } from 'roadloom/three';
 * import { Scene } from 'three';
 * addDaylight(new Scene()).setHorizon(800);
 */
export function addDaylight(scene: Scene): Daylight {
  SunLight.registerNode(SunLightNode);
  const sun = new SunLight(SUN_COLOR, SUN_INTENSITY);
  sun.position.copy(SUN);
  // The direction is read from the world matrix, which must not follow a scene that is moved near the origin.
  sun.updateMatrixWorld();
  sun.matrixWorldAutoUpdate = false;
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
  const noise = createNoiseTexture();
  const hazeM = uniform(HAZE_M);
  scene.add(sun);
  scene.backgroundNode = skyWithClouds(normalWorldGeometry, noise);
  scene.environmentNode = environment();
  const horizonM = uniform(NO_HORIZON_M);
  const haze = positionView.length().div(hazeM).pow(1.8).negate().exp().oneMinus();
  const fade = smoothstep(FADES_FROM_SHARE, 1, positionView.length().div(horizonM));
  const skyBehind = clearSky(positionWorld.sub(cameraPosition).normalize());
  scene.fogNode = fog(mix(HORIZON, skyBehind, fade), mix(haze, 1, fade));

  const setReach = (reachM: number) => {
    sun.shadow.camera.far = reachM;
    followingSuns.set(scene, { toSun: SUN, reachM });
    sun.shadow.normalBias = reachM / SHADOW_MAP_SIZE / 4;
    hazeM.value = Math.max(HAZE_M, reachM * HAZE_REACHES);
  };
  setReach(DEFAULT_REACH_M);
  return {
    setReach,
    setHorizon(distanceM) {
      horizonM.value = distanceM;
    },
    dispose() {
      scene.remove(sun);
      followingSuns.delete(scene);
      Object.assign(scene, { backgroundNode: null, environmentNode: null, fogNode: null });
      sun.dispose();
      noise.dispose();
    },
  };
}
