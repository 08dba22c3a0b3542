import {
  Color,
  InstancedMesh,
  LatheGeometry,
  Matrix4,
  MeshBasicMaterial,
  type PerspectiveCamera,
  Vector2,
  Vector3,
} from 'three/webgpu';
import { DEG } from '../../core/geometry/vector.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';

const COLORS = { error: new Color('#ff1a0d'), warning: new Color('#ffa800') };
/** A pin's height as a share of the picture's. */
const PIN_SIZE = 0.037;
/** Half a pin's outline, as radius and height, from its point up. */
const PIN_OUTLINE = [
  [0, 0],
  [0.27, 0.58],
  [0.3, 0.73],
  [0.25, 0.88],
  [0.13, 0.98],
  [0, 1],
];

/** A pin at each diagnostic, seen through everything. */
export function problemOverlay(diagnostics: readonly Diagnostic[]) {
  // Errors are drawn last, on top.
  const pins = diagnostics.toSorted((a, b) => Number(a.severity === 'error') - Number(b.severity === 'error'));
  const geometry = new LatheGeometry(PIN_OUTLINE.map(([radius, height]) => new Vector2(radius, height)));
  const material = new MeshBasicMaterial({ depthTest: false, transparent: true, fog: false });
  const object = new InstancedMesh(geometry, material, Math.max(1, pins.length));
  object.count = pins.length;
  object.frustumCulled = false;
  object.renderOrder = Number.MAX_SAFE_INTEGER;
  object.position.set(...(pins[0]?.at ?? [0, 0, 0]));
  for (const [i, { severity }] of pins.entries()) object.setColorAt(i, COLORS[severity]);
  const matrix = new Matrix4();
  const [at, size] = [new Vector3(), new Vector3()];
  return {
    object,
    /** Each stands upright on the screen, so that from above too only its point is on the fault. */
    faceCamera({ position, quaternion, fov }: PerspectiveCamera) {
      for (let i = 0; i < pins.length; i++) {
        size.setScalar(at.fromArray(pins[i].at).distanceTo(position) * PIN_SIZE * 2 * Math.tan((fov * DEG) / 2));
        object.setMatrixAt(i, matrix.compose(at.sub(object.position), quaternion, size));
      }
      object.instanceMatrix.needsUpdate = true;
    },
    dispose() {
      for (const made of [object, geometry, material]) made.dispose();
    },
  };
}
