import { Color, InstancedMesh, LatheGeometry, Matrix4, MeshBasicMaterial, Vector2, Vector3 } from 'three/webgpu';
import type { Diagnostic } from '../../world/built/diagnostic.ts';

const COLORS = { error: new Color('#ff1a0d'), warning: new Color('#ffa800') };
/** A pin's height as a share of its distance, so that it keeps its size on the screen. */
const PIN_SIZE = 0.035;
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
  const at = new Vector3();
  return {
    object,
    faceCamera(eye: Vector3) {
      for (let i = 0; i < pins.length; i++) {
        const size = at.fromArray(pins[i].at).distanceTo(eye) * PIN_SIZE;
        object.setMatrixAt(i, matrix.makeScale(size, size, size).setPosition(at.sub(object.position)));
      }
      object.instanceMatrix.needsUpdate = true;
    },
    dispose() {
      for (const made of [object, geometry, material]) made.dispose();
    },
  };
}
