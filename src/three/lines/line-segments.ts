import {
  AdditiveBlending,
  BufferAttribute,
  type Camera,
  type Color,
  type ColorRepresentation,
  DoubleSide,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  MeshBasicMaterial,
  NormalBlending,
  Vector4,
} from 'three/webgpu';
import { InputError } from '../../core/input/input-error.ts';
import { withLineGlsl } from './line-glsl.ts';
import { lineNodes } from './line-nodes.ts';

/** How a batch of lines looks. Each is also a property of the batch, and may be changed at any time. */
export interface LineStyle {
  /** The width; 0.2 by default. The model matrix does not scale it. */
  widthM?: number;
  /** The least width for each metre from a perspective camera, which keeps far lines in sight. 0 by default. */
  minWidthPerM?: number;
  color?: ColorRepresentation;
  opacity?: number;
  /** The share of the width that fades out: 0, the default, is a crisp edge and 1 a glow. */
  softness?: number;
  /** Adds its light to what lies behind. */
  additive?: boolean;
}

/** Each segment holds the point before it, its two ends and the point after, so that it can shape its joins. */
const POINTS = ['lineBefore', 'lineStart', 'lineEnd', 'lineAfter'];
export const SEGMENT_SIZE = POINTS.length * 3;
const MOST_SEGMENTS = 2 ** 22;
/** Side and row of the corners of two quads: one round the nearer end, and one from there to the farther. */
const CORNERS = [-1, 0, 0, 1, 0, 0, -1, 1, 0, 1, 1, 0, -1, 2, 0, 1, 2, 0];
const TRIANGLES = [0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4];
/** Lines are cut a little in front of the near plane, so that rounding does not cut them again. */
const NEAR_MARGIN = 1.001;

/** A batch of wide lines, drawn in one call. Place it like any other object. */
export class WideLines extends Mesh<InstancedBufferGeometry, MeshBasicMaterial> {
  /** The most segments that it can hold. */
  readonly capacity: number;
  widthM: number;
  minWidthPerM: number;
  softness: number;

  constructor(capacity: number, style: LineStyle = {}) {
    const { widthM = 0.2, minWidthPerM = 0, color = 0xffffff, opacity = 1, softness = 0, additive = false } = style;
    // A plain material that carries both shaders: WebGLRenderer takes the GLSL, and WebGPURenderer the nodes.
    const blend = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    super(geometryFor(capacity), new MeshBasicMaterial({ color, opacity, ...blend }));
    const uniforms = {
      lineShape: new Vector4(),
      lineLens: new Vector4(),
      linePlane: new Vector4(),
      lineViewport: new Vector4(),
    };
    withLineGlsl(Object.assign(this.material, lineNodes(), uniforms), uniforms);
    this.capacity = capacity;
    this.widthM = widthM;
    this.minWidthPerM = minWidthPerM;
    this.softness = softness;
    this.additive = additive;
    this.frustumCulled = false;
    this.onBeforeRender = (renderer, _scene, camera: Camera & { near?: number }) => {
      const m = camera.projectionMatrix.elements;
      const perspective = Number(m[15] === 0);
      const near = camera.near ?? 0;
      uniforms.lineShape.set(
        this.widthM / 2,
        (perspective * this.minWidthPerM) / 2,
        this.softness,
        Number(this.additive),
      );
      uniforms.lineLens.set(near + Math.abs(near) * (NEAR_MARGIN - 1), perspective, 0, 0);
      uniforms.linePlane.set(1 / m[0], 1 / m[5], (m[8] - m[12]) / m[0], (m[9] - m[13]) / m[5]);
      // Only WebGLRenderer has this, and only its shader needs it.
      renderer.getCurrentViewport?.(uniforms.lineViewport);
    };
  }

  /** How many segments it now holds. */
  get segmentCount(): number {
    return this.geometry.instanceCount;
  }

  get color(): Color {
    return this.material.color;
  }

  get opacity(): number {
    return this.material.opacity;
  }

  set opacity(opacity: number) {
    this.material.opacity = opacity;
  }

  get additive(): boolean {
    return this.material.blending === AdditiveBlending;
  }

  set additive(additive: boolean) {
    this.material.blending = additive ? AdditiveBlending : NormalBlending;
  }

  /** Lines cannot be picked: their quads exist only on the GPU. */
  override raycast(): void {}

  /** Frees its memory on the GPU. */
  override dispose(): void {
    super.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}

function geometryFor(capacity: number): InstancedBufferGeometry {
  if (!(Number.isInteger(capacity) && capacity >= 0 && capacity <= MOST_SEGMENTS)) {
    const cure = `Give a whole number of segments from 0 to ${MOST_SEGMENTS}.`;
    throw new InputError({ place: 'capacity', cause: `It is ${capacity}.`, cure });
  }
  const geometry = new InstancedBufferGeometry();
  const segments = new InstancedInterleavedBuffer(new Float32Array(Math.max(1, capacity) * SEGMENT_SIZE), SEGMENT_SIZE);
  for (const [i, name] of POINTS.entries())
    geometry.setAttribute(name, new InterleavedBufferAttribute(segments, 3, i * 3));
  geometry.setAttribute('position', new BufferAttribute(Float32Array.from(CORNERS), 3)).setIndex(TRIANGLES);
  geometry.instanceCount = 0;
  return geometry;
}

/**
 * Makes an empty batch with room for this many segments. Fill it with `setPolyline` and `addPolyline`.
 *
 * @example
 * import { createLineSegments, setPolyline } from 'roadloom/three';
 * const lines = createLineSegments(1000, { widthM: 0.3, color: '#19d3ff' });
 * setPolyline(lines, [0, 0, 0, 10, 0, 0, 10, 0, -10]);
 */
export const createLineSegments = (capacity: number, style?: LineStyle): WideLines => new WideLines(capacity, style);
