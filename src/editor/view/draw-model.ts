import { Box3, Color, Euler, Triangle, Vector3 } from 'three/webgpu';
import { averageColor } from '../../scenery/materials/resolve-material.ts';
import { glbChunks, glbScene } from '../../world/built/glb-scene.ts';
import type { PropBatch } from '../../world/built/mesh.ts';

/** A model is seen from its front right, and from above. */
const TURN = new Euler(0.4, Math.PI - 0.65, 0, 'XYZ');
const LIGHT = new Vector3(-0.4, 0.7, 0.6).normalize();
const MOST_FACES = 6000;
const MARGIN = 0.92;

function looksOf({ glb, meshes }: PropBatch) {
  if (!glb) return meshes.map((mesh) => ({ ...mesh, color: averageColor(mesh.material) }));
  const { materials = [] } = glbChunks(glb).json;
  return glbScene(glb).meshes.map((mesh) => ({
    ...mesh,
    color: materials[mesh.material?.index ?? -1]?.pbrMetallicRoughness?.baseColorFactor ?? [0.7, 0.7, 0.7],
  }));
}

/** Draws a model small on a flat canvas, far faces first. Of a detailed one it draws the largest faces. */
export function drawModel(pen: CanvasRenderingContext2D, batch: PropBatch): void {
  const faces = looksOf(batch).flatMap(({ positions, indices, colors, color }) =>
    Array.from({ length: indices.length / 3 }, (_, i) => {
      const corners = [0, 1, 2].map((k) => new Vector3().fromArray(positions, 3 * indices[3 * i + k]).applyEuler(TURN));
      const tint = new Color().fromArray(color);
      if (colors) tint.multiply(new Color().fromArray(colors, (indices[3 * i] * 3 * colors.length) / positions.length));
      const triangle = new Triangle(corners[0], corners[1], corners[2]);
      return { corners, tint, triangle, areaM2: triangle.getArea() };
    }),
  );
  const drawn = faces.sort((a, b) => b.areaM2 - a.areaM2).slice(0, MOST_FACES);
  const box = new Box3().setFromPoints(drawn.flatMap(({ corners }) => corners));
  const [middle, size, sidePx] = [box.getCenter(new Vector3()), box.getSize(new Vector3()), pen.canvas.width];
  const scale = (MARGIN * sidePx) / Math.max(size.x, size.y);
  const depthOf = ({ corners: [a, b, c] }: (typeof faces)[0]) => a.z + b.z + c.z;
  pen.reset();
  for (const { corners, tint, triangle } of drawn.sort((a, b) => depthOf(a) - depthOf(b))) {
    const lit = 0.55 + 0.9 * Math.abs(triangle.getNormal(new Vector3()).dot(LIGHT));
    pen.fillStyle = pen.strokeStyle = `#${tint.multiplyScalar(lit).getHexString()}`;
    pen.beginPath();
    for (const { x, y } of corners)
      pen.lineTo(sidePx / 2 + (x - middle.x) * scale, sidePx / 2 - (y - middle.y) * scale);
    pen.fill();
    pen.stroke();
  }
}
