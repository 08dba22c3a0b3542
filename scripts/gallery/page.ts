import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Color, DirectionalLight, Group, HemisphereLight, NoToneMapping, Scene, Vector3 } from 'three/webgpu';
import { OVERLAY_NAMES, Overlays } from '../../src/editor/overlays/overlays.ts';
import { Stage } from '../../src/editor/stage.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { DEFAULT_WEAR } from '../../src/scenery/materials/weathering.ts';
import { underSky } from '../../src/three/sky/weather.ts';
import { createTrafficScene } from '../../src/three.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import { aim } from './aim.ts';
import type { View } from './view.ts';

/* The half of the gallery that runs in Chromium. */

export interface Picture {
  width: number;
  height: number;
  mimeType: string;
  quality: number;
}

const USUAL_HOUR = 14.7;
/** People, and the cars among them, are kept this near the camera. */
const STREET_M = 160;
const PEOPLE_A_CAR = 2;
const EYE_M = 1.3;

let isTimed = false;
const stage = new Stage();
const overlays = new Overlays(stage);
let shown: { built: BuiltWorld; plain?: Scene };

/** `glb` is for the views that show it as any glTF viewer would, with none of Roadloom's materials or light. */
export async function show(built: BuiltWorld, glb?: Uint8Array) {
  await stage.renderer.init();
  const world = stage.show(built);
  overlays.show(built);
  await world.ready;
  shown = { built, plain: glb ? await plainScene(glb) : undefined };
}

async function plainScene(glb: Uint8Array): Promise<Scene> {
  const { scene: model } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '');
  const sun = new DirectionalLight('#ffffff', 2.9);
  sun.position.set(-1, 1.4, 0.8);
  const scene = new Scene().add(model, sun, new HemisphereLight('#dfeaff', '#60594a', 1.9));
  scene.background = new Color('#b9cfe6');
  return scene;
}

/** The picture's bytes, in base 64. */
export async function shoot(view: View, { width, height, mimeType, quality }: Picture): Promise<string> {
  // Shadows are drawn once in each frame of the page.
  await new Promise(requestAnimationFrame);
  stage.resize(width, height);
  aim(stage, shown.built, view);
  if (stage.world) stage.world.wear = view.wear ?? shown.built.world.paint?.wear ?? DEFAULT_WEAR;
  isTimed ||= view.hour !== undefined;
  if (isTimed) stage.daylight.setHour(view.hour ?? USUAL_HOUR);
  stage.daylight.setWetness(view.wet ?? 0);
  for (const name of OVERLAY_NAMES) overlays.set(name, view[name] !== undefined);
  overlays.faceCamera();
  const cars = view.traffic === undefined ? undefined : addTraffic(view.traffic, view);
  if (shown.plain && view.glb !== undefined) {
    const { toneMapping } = stage.renderer;
    stage.renderer.toneMapping = NoToneMapping;
    stage.camera.near = Math.max(0.1, stage.camera.position.distanceTo(stage.focus) / 100);
    stage.camera.far = stage.camera.near * 1e5;
    stage.camera.updateProjectionMatrix();
    stage.renderer.render(shown.plain, stage.camera);
    stage.renderer.toneMapping = toneMapping;
  } else stage.render();
  const picture = stage.renderer.domElement.toDataURL(mimeType, quality).split(',')[1];
  cars?.dispose();
  return picture;
}

/** An SVG at the picture's width, in base 64. */
export async function rasterize(svg: string, { width, mimeType, quality }: Picture): Promise<string> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width,
    height: (width * image.height) / image.width,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL(mimeType, quality).split(',')[1];
}

function addTraffic(seconds: number, { paths, congestion, people }: View) {
  const { x, y, z } = stage.camera.position;
  const traffic = new Traffic(shown.built, {
    mix: true,
    people,
    cars: people && Math.round(people / PEOPLE_A_CAR),
    area: people ? { x, z, radiusM: STREET_M } : undefined,
  });
  // The camera sits in a car, which the others must not run through.
  if (people) traffic.setObstacle('camera', { x, y, z, lengthM: 3, widthM: 1 });
  traffic.advance(seconds);
  const cars = createTrafficScene(traffic, shown.built.props);
  Object.assign(cars, { showPaths: paths !== undefined, showCongestion: congestion !== undefined }).update();
  stage.scene.add(cars.group);
  if (people) {
    const { x: east, z: south } = stage.camera.getWorldDirection(new Vector3());
    const own = new Group();
    underSky.set(own, () => ({ cars: [{ x, y: y - EYE_M, z, headingRad: Math.atan2(east, -south) }] }));
    stage.scene.add(own);
    return { dispose: () => [cars.dispose(), own.removeFromParent()] };
  }
  return cars;
}
