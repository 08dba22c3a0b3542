import { type BufferGeometry, type Matrix4, Triangle } from 'three/webgpu';

/** A plant is only its core where it looks narrower than the first. Any prop is left out where narrower than the second. */
export const COARSE_BELOW_PX = 8;
export const HIDDEN_BELOW_PX = 0.5;

/** The side of a square that looks as large as these shapes: from all round, a solid shows a quarter of its skin. */
export function apparentSizeM(shapes: readonly { geometry: BufferGeometry; matrix?: Matrix4 }[]): number {
  const triangle = new Triangle();
  let areaM2 = 0;
  for (const { geometry, matrix } of shapes) {
    const { index, attributes } = geometry;
    const corner = (i: number) => index?.getX(i) ?? i;
    const scale = matrix?.getMaxScaleOnAxis() ?? 1;
    for (let i = 0; i + 2 < (index ?? attributes.position).count; i += 3) {
      triangle.setFromAttributeAndIndices(attributes.position, corner(i), corner(i + 1), corner(i + 2));
      areaM2 += triangle.getArea() * scale * scale;
    }
  }
  return Math.sqrt(areaM2 / 4);
}
