import { WebGLRenderer } from 'three';
import {
  AmbientLight,
  type Camera,
  LinearSRGBColorSpace,
  PerspectiveCamera,
  Scene,
  WebGPURenderer,
} from 'three/webgpu';
import { once } from '../../src/core/collections/memoized.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { createWorldScene, type DrawnWorld, type WorldSceneOptions } from '../../src/three.ts';

export interface Shot {
  eye: Vec3;
  target: Vec3;
  wear?: number;
}

const SIZE = 256;

const start = once(async () => {
  const renderer = await new WebGPURenderer().init();
  renderer.outputColorSpace = LinearSRGBColorSpace;
  return renderer;
});

export const backend = async () => ('isWebGPUBackend' in (await start()).backend ? 'webgpu' : 'webgl2');

/** Under this light a pixel is its surface's colour. */
const evenlyLit = () => new Scene().add(new AmbientLight('#ffffff', Math.PI));

function cameraFor({ eye, target }: Shot): Camera {
  const camera = new PerspectiveCamera(50, 1, 0.5, 2000);
  camera.position.set(...eye);
  camera.lookAt(...target);
  return camera;
}

/** Red, green and blue in linear light, from 0 to 255, with each pixel the mean of a square of the canvas. */
function pixelsOf(canvas: HTMLCanvasElement): Uint8Array {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('There is no 2D canvas.');
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  const samples = canvas.width / SIZE;
  const sums = new Float32Array(SIZE * SIZE * 3);
  for (let i = 0; i < data.length / 4; i++) {
    const pixel = Math.floor(i / canvas.width / samples) * SIZE + Math.floor((i % canvas.width) / samples);
    for (let channel = 0; channel < 3; channel++) sums[pixel * 3 + channel] += data[i * 4 + channel] / samples ** 2;
  }
  return Uint8Array.from(sums, Math.round);
}

/** One picture for each shot, with `samples` by `samples` in each pixel. */
export async function render(built: DrawnWorld, options: WorldSceneOptions, shots: Shot[], samples = 1) {
  const renderer = await start();
  renderer.setSize(SIZE * samples, SIZE * samples);
  const world = createWorldScene(built, options);
  const scene = evenlyLit().add(world.group);
  await world.ready;
  const pictures: Uint8Array[] = [];
  for (const shot of shots) {
    await new Promise(requestAnimationFrame);
    world.wear = shot.wear ?? 0;
    renderer.render(scene, cameraFor(shot));
    pictures.push(pixelsOf(renderer.domElement));
  }
  world.dispose();
  return pictures;
}

export function renderClassic(built: DrawnWorld, shot: Shot): Uint8Array {
  const renderer = new WebGLRenderer();
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.setSize(SIZE, SIZE);
  renderer.render(evenlyLit().add(createWorldScene(built, { paint: 'geometry' }).group), cameraFor(shot));
  return pixelsOf(renderer.domElement);
}

export async function heldOnGpu() {
  const { geometries, textures } = (await start()).info.memory;
  return { geometries, textures };
}

/** Shows each world in turn in one scene. After each frame: the bytes on the GPU, and how many shaders were built. */
export async function editRepeatedly(builds: DrawnWorld[], shot: Shot) {
  const renderer = await start();
  const world = createWorldScene(builds[0]);
  const scene = evenlyLit().add(world.group);
  const camera = cameraFor(shot);
  let shaders = 0;
  renderer.debug.onNodeBuilderCreated = () => void shaders++;
  const frames = builds.map((built) => {
    world.update(built);
    renderer.render(scene, camera);
    return { bytes: renderer.info.memory.total, shaders };
  });
  world.dispose();
  return frames;
}
