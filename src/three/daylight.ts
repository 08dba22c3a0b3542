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
} from 'three/tsl';
import { Color, LOD, type Node, type Scene, type Texture, Vector3 } from 'three/webgpu';
import { DEG } from '../core/geometry/vector.ts';
import { requireNumber } from '../core/input/require-number.ts';
import { SKY_COLORS } from '../scenery/materials/sky-colors.ts';
import { followingSuns } from './detail/sight.ts';
import { darknessAt, type SkyColors, type SkyPlace, skyColorsAt, sunAt, towards } from './sky/hours.ts';
import { NightLights } from './sky/night-lights.ts';
import { tellWeather, type Weather } from './sky/weather.ts';
import { createNoiseTexture } from './textures.ts';

/** A sky and its light. It starts as a clear afternoon. */
export interface Daylight {
  /** Moves the sun to an hour of solar time, from 0 to 24. At dusk, lamps, windows and headlights come on. */
  setHour(hour: number, place?: SkyPlace): void;
  /** From 0, which is dry and clear, to 1, with wet roads under rain clouds. */
  setWetness(wetness: number): void;
  /** Sets how far shadows reach from the camera; haze follows. A shorter reach gives sharper shadows. */
  setReach(reachM: number): void;
  /** Fades all into the sky by this distance, which hides where a streamed world ends. */
  setHorizon(distanceM: number): void;
  /** Takes the sun, sky and haze out of the scene and frees them. */
  dispose(): void;
}

const AFTERNOON = towards(232, 41);
const MOON = towards(140, 48);
/** The sun gives way to the moon at this height. Its shadows are never longer than at the second. */
const SUN_DEG = { gone: -4, lowest: 3 };
const SHADOW_MAP_SIZE = 2048;
const DEFAULT_REACH_M = 220;
/** Haze hides two thirds of what lies this far off, or this many reaches if that is more. */
const HAZE_M = 3200;
const HAZE_REACHES = 4;
const NO_HORIZON_M = 1e9;
const FADES_FROM_SHARE = 0.7;

function skyUniforms() {
  const colors = Object.fromEntries(SKY_COLORS.map((name) => [name, uniform(new Color())]));
  return {
    ...(colors as Record<keyof SkyColors, (typeof colors)[string]>),
    toSun: uniform(new Vector3()),
    wetness: uniform(0),
  };
}
type Sky = ReturnType<typeof skyUniforms>;

const clearSky = ({ zenith, horizon }: Sky, direction: Node<'vec3'>) =>
  mix(zenith.rgb, horizon.rgb, direction.y.saturate().oneMinus().pow(6));

function skyWithClouds(sky: Sky, direction: Node<'vec3'>, noise: Texture): Node<'vec3'> {
  const up = direction.y.saturate();
  const onCloudLayer = direction.xz.div(up.add(0.12));
  const densityAt = (at: Node<'vec2'>) =>
    texture(noise, at.mul(0.17))
      .x.add(texture(noise, at.mul(0.83)).y.sub(0.5).mul(0.2))
      .add(sky.wetness.mul(0.33));
  const density = densityAt(onCloudLayer).toVar();
  const cover = smoothstep(0.58, 0.8, density)
    .mul(smoothstep(0.015, 0.22, up))
    .mul(0.92);
  // A cloud is lit from above: its far side, which is lower in the sky, shows its shaded base.
  const thicknessAbove = densityAt(onCloudLayer.mul(0.96));
  const cloud = mix(sky.cloud.rgb, sky.cloudBase.rgb, smoothstep(0.58, 0.95, thicknessAbove));
  const toSun = direction.dot(sky.toSun).saturate();
  const disc = smoothstep(0.9996, 0.9999, toSun)
    .mul(smoothstep(0, 0.004, direction.y))
    .mul(sky.wetness.oneMinus());
  return mix(clearSky(sky, direction), cloud, cover).add(sky.glow.rgb.mul(toSun.pow(24).add(disc.mul(66))));
}

interface EnvironmentContext {
  getUV(): Node<'vec3'>;
  /** three.js passes the roughness here. */
  getTextureLevel(): Node<'float'>;
}

/** Light from the sky, the ground and the lamps as a formula, which spares filtering an environment map at start-up. */
const environmentOf = (sky: Sky, lights: NightLights | undefined) =>
  Fn((builder) => {
    const context = builder.context as unknown as EnvironmentContext;
    const [direction, roughness] = [context.getUV().toVar(), context.getTextureLevel()];
    const mirrored = mix(sky.groundLight.rgb, clearSky(sky, direction), smoothstep(-0.12, 0, direction.y));
    const blurred = mix(sky.groundLight.rgb, sky.skyLight.rgb, direction.y.mul(0.5).add(0.5));
    const natural = mix(mirrored, blurred, smoothstep(0.1, 0.8, roughness));
    return lights ? natural.add(lights.lightAlong(direction, roughness.toVar())) : natural;
  })();

/**
 * Gives a scene a sky, a sun that casts shadows, and haze. It needs `WebGPURenderer` with `shadowMap.enabled`, and is
 * balanced for `ACESFilmicToneMapping`.
 *
 * @example
 * import { addDaylight } from 'roadloom/three';
 * import { Scene } from 'three';
 * addDaylight(new Scene()).setHour(21.5);
 */
export function addDaylight(scene: Scene): Daylight {
  SunLight.registerNode(SunLightNode);
  const sun = new SunLight();
  // The direction is read from the world matrix, which must not follow a scene that is moved near the origin.
  sun.matrixWorldAutoUpdate = false;
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
  const [sky, noise, hazeM, horizonM] = [skyUniforms(), createNoiseTexture(), uniform(HAZE_M), uniform(NO_HORIZON_M)];
  scene.backgroundNode = skyWithClouds(sky, normalWorldGeometry, noise);
  scene.environmentNode = environmentOf(sky, undefined);
  const haze = positionView.length().div(hazeM).pow(1.8).negate().exp().oneMinus();
  const fade = smoothstep(FADES_FROM_SHARE, 1, positionView.length().div(horizonM));
  const skyBehind = clearSky(sky, positionWorld.sub(cameraPosition).normalize());
  scene.fogNode = fog(mix(sky.horizon.rgb, skyBehind, fade), mix(haze, 1, fade));

  const weather: Weather = { darkness: 0, wetness: 0 };
  let lights: NightLights | undefined;
  // The renderer tells a `LOD` of each new view, before it draws anything.
  const watcher = Object.assign(new LOD(), { name: 'weather', visible: false });
  watcher.update = (camera) => {
    const found = tellWeather(scene, weather);
    lights?.update(new Vector3().setFromMatrixPosition(camera.matrixWorld), found);
  };
  scene.add(sun, watcher);

  function light(toSun: Vector3): void {
    const heightDeg = Math.asin(toSun.y) / DEG;
    const colors = skyColorsAt(heightDeg, weather.wetness);
    for (const name of SKY_COLORS) sky[name].value.copy(colors[name]);
    sky.toSun.value.copy(toSun);
    sky.wetness.value = weather.wetness;
    sun.color.copy(colors.sun);
    sun.position.copy(heightDeg < SUN_DEG.gone ? MOON : toSun);
    sun.position.setY(Math.max(sun.position.y, Math.sin(SUN_DEG.lowest * DEG))).normalize();
    sun.matrixWorld.setPosition(sun.position);
    weather.darkness = darknessAt(heightDeg);
    watcher.visible ||= weather.darkness + weather.wetness > 0;
    // A scene that never sees a night never compiles its lamps.
    if (!lights && weather.darkness > 0) {
      lights = new NightLights();
      watcher.add(lights.glows);
      scene.environmentNode = environmentOf(sky, lights);
    }
    if (lights) lights.strength.value = weather.darkness;
  }
  const setReach = (reachM: number) => {
    sun.shadow.camera.far = reachM;
    followingSuns.set(scene, { toSun: sun.position, reachM });
    sun.shadow.normalBias = reachM / SHADOW_MAP_SIZE / 4;
    hazeM.value = Math.max(HAZE_M, reachM * HAZE_REACHES);
  };
  light(AFTERNOON);
  setReach(DEFAULT_REACH_M);
  return {
    setHour(hour, place = {}) {
      requireNumber('hour', hour ?? Number.NaN, 0, 24);
      requireNumber('latitudeDeg', place.latitudeDeg, -90, 90);
      requireNumber('dayOfYear', place.dayOfYear, 1, 366);
      light(sunAt(hour, place));
    },
    setWetness(wetness) {
      requireNumber('wetness', wetness ?? Number.NaN, 0, 1);
      weather.wetness = wetness;
      light(sky.toSun.value);
    },
    setReach,
    setHorizon(distanceM) {
      horizonM.value = distanceM;
    },
    dispose() {
      tellWeather(scene, { darkness: 0, wetness: 0 });
      scene.remove(sun, watcher);
      followingSuns.delete(scene);
      Object.assign(scene, { backgroundNode: null, environmentNode: null, fogNode: null });
      for (const used of [sun, noise, lights]) used?.dispose();
    },
  };
}
