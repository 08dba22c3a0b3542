import { WebGLRenderer } from 'three';
import {
  Color,
  Fog,
  LinearSRGBColorSpace,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  WebGPURenderer,
} from 'three/webgpu';
import { createLineSegments, type LineStyle, setPolyline } from '../../../src/three.ts';

export interface Shot {
  lines: { points: number[]; style?: LineStyle; shift?: [number, number, number]; scale?: number }[];
  /** Grey, from 0 to 1. */
  background?: number;
  /** White fog that is whole at this distance. */
  fogM?: number;
  /** The height of an orthographic view. */
  flatViewM?: number;
}

const SIZE = 200;
let renderer: WebGLRenderer | WebGPURenderer;
/** Used for every shot, so that each also tests rewriting and restyling in place. */
const batches = [createLineSegments(200), createLineSegments(200)];

export async function start(classic: boolean) {
  renderer = classic ? new WebGLRenderer() : await new WebGPURenderer().init();
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.setSize(SIZE, SIZE);
  if (!('backend' in renderer)) return 'WebGLRenderer';
  return 'isWebGPUBackend' in renderer.backend ? 'webgpu' : 'webgl2';
}

/** Rows of red values from 0 to 255, seen from the origin toward -Z over 90°. */
export async function draw({ lines, background = 0, fogM, flatViewM }: Shot): Promise<number[][]> {
  const scene = new Scene();
  scene.background = new Color().setScalar(background);
  scene.fog = fogM ? new Fog(0xffffff, 0, fogM) : null;
  lines.forEach(({ points, style = {}, shift = [0, 0, 0], scale = 1 }, i) => {
    const { color = 0xffffff, ...rest } = style;
    const batch = Object.assign(batches[i], { minWidthPerM: 0, opacity: 1, softness: 0, additive: false }, rest);
    batch.color.set(color);
    batch.position.set(...shift);
    batch.scale.setScalar(scale);
    setPolyline(batch, points, points.length / 3);
    scene.add(batch);
  });
  const half = (flatViewM ?? 0) / 2;
  const camera = half
    ? new OrthographicCamera(-half, half, half, -half, 0, 100)
    : new PerspectiveCamera(90, 1, 0.1, 5000);
  await new Promise(requestAnimationFrame);
  renderer.render(scene, camera);
  const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(renderer.domElement, 0, 0);
  const { data } = context.getImageData(0, 0, SIZE, SIZE);
  return Array.from({ length: SIZE }, (_, y) => Array.from({ length: SIZE }, (_, x) => data[(y * SIZE + x) * 4]));
}
