// Builds world.json in the page, and runs traffic on it.
import { buildWorld, parseWorld } from 'roadloom';
import { Traffic } from 'roadloom/query';
import { addDaylight, createTrafficScene, createWorldScene } from 'roadloom/three';
import { ACESFilmicToneMapping, PerspectiveCamera, Scene, Timer, WebGPURenderer } from 'three/webgpu';

const LONGEST_FRAME_S = 0.25;

const built = buildWorld(parseWorld(await (await fetch('world.json')).text()), { check: false });
export const traffic = new Traffic(built, { mix: true, people: 150 });
const cars = createTrafficScene(traffic, built.props);
const scene = new Scene().add(createWorldScene(built, { horizon: true }).group, cars.group);
addDaylight(scene);

const camera = new PerspectiveCamera(50, innerWidth / innerHeight, 0.5, 10_000);
camera.position.set(0, 40, 70);
camera.lookAt(0, 0, 0);

const renderer = new WebGPURenderer({ antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = ACESFilmicToneMapping;
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const timer = new Timer();
renderer.setAnimationLoop(() => {
  traffic.advance(Math.min(timer.update().getDelta(), LONGEST_FRAME_S));
  cars.update();
  renderer.render(scene, camera);
});
