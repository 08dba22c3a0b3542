import { ACESFilmicToneMapping, PerspectiveCamera, Scene, Vector3, WebGPURenderer } from 'three/webgpu';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { addDaylight, createTrafficScene, createWorldScene, type WorldScene } from '../../src/three.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { StreetView } from './street-views.ts';

/* The half of the `town-frame` case that runs in Chromium. It sets a scene up as the manual does. */

const TRAFFIC_S = 20;
/** A software renderer is slow. Detail is chosen for 1,080 lines whatever the size of the canvas. */
const HEIGHT_PX = 180;

const renderer = new WebGPURenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = ACESFilmicToneMapping;
renderer.info.autoReset = false;
const camera = new PerspectiveCamera(50, 16 / 9, 0.5, 10_000);
const scene = new Scene();
addDaylight(scene);

let world: WorldScene;

export async function show(built: BuiltWorld): Promise<void> {
  await renderer.init();
  renderer.setSize(HEIGHT_PX * camera.aspect, HEIGHT_PX);
  const traffic = new Traffic(built, { mix: true });
  traffic.advance(TRAFFIC_S);
  world = createWorldScene(built);
  scene.add(world.group, createTrafficScene(traffic, built.props).group);
}

export const drawInFull = () => world.fitDetail(camera, Infinity);

/** The renderer's own counts for one frame, with its shadow maps. */
export async function draw({ from, to }: StreetView) {
  camera.position.set(...from);
  camera.lookAt(new Vector3(...to));
  // Shadows are drawn once in each frame of the page.
  await new Promise(requestAnimationFrame);
  renderer.info.reset();
  renderer.render(scene, camera);
  const { drawCalls, triangles } = renderer.info.render;
  // Reading the picture waits until it is drawn.
  renderer.domElement.toDataURL();
  return { drawCalls, triangles };
}
