import { BufferAttribute, BufferGeometry, type Color, Mesh, MeshBasicMaterial } from 'three/webgpu';
import { length2 } from '../../core/geometry/vector.ts';
import type { Lane } from '../../world/built/lanes.ts';

export interface BandColor {
  color: Color;
  opacity: number;
}

interface BandStyle {
  /** The band's width, as a share of the lane's. */
  widthShare: number;
  liftM: number;
}

/** A band along each of some lanes, in one mesh, each in a colour of its own. */
export class LaneBands {
  readonly mesh: Mesh<BufferGeometry, MeshBasicMaterial>;
  readonly #lanes: readonly Lane[];
  readonly #colors: BufferAttribute;
  readonly #shown: (BandColor | undefined)[];

  constructor(lanes: readonly Lane[], { widthShare, liftM }: BandStyle) {
    const origin = lanes[0]?.points[0] ?? [0, 0, 0];
    const positions: number[] = [];
    const indices: number[] = [];
    for (const { points, widthM, crossSlopes } of lanes) {
      points.forEach(([x, y, z], i) => {
        const [before, after] = [points[Math.max(0, i - 1)], points[Math.min(points.length - 1, i + 1)]];
        const [aheadX, aheadZ] = [after[0] - before[0], after[2] - before[2]];
        const vertex = positions.length / 3;
        for (const rightM of [(-widthShare * widthM) / 2, (widthShare * widthM) / 2]) {
          const share = rightM / (length2(aheadX, aheadZ) || 1);
          positions.push(
            x - aheadZ * share - origin[0],
            y + liftM + rightM * (crossSlopes?.[i] ?? 0) - origin[1],
            z + aheadX * share - origin[2],
          );
        }
        if (i > 0) indices.push(vertex - 2, vertex - 1, vertex + 1, vertex - 2, vertex + 1, vertex);
      });
    }
    this.#lanes = lanes;
    this.#shown = lanes.map(() => undefined);
    this.#colors = new BufferAttribute(new Float32Array((positions.length / 3) * 4), 4);
    const geometry = new BufferGeometry().setIndex(indices);
    geometry.setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3));
    geometry.setAttribute('color', this.#colors);
    this.mesh = new Mesh(
      geometry,
      new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false, fog: false }),
    );
    this.mesh.position.set(...origin);
  }

  /** A lane with no ink is not drawn. Inks are compared by identity, so take them from a fixed palette. */
  paint(inkOf: (lane: Lane) => BandColor | undefined): void {
    let first = 0;
    this.#lanes.forEach((lane, index) => {
      const ink = inkOf(lane);
      const end = first + 2 * lane.points.length;
      if (ink !== this.#shown[index]) {
        const { r = 0, g = 0, b = 0 } = ink?.color ?? {};
        for (let vertex = first; vertex < end; vertex++) this.#colors.setXYZW(vertex, r, g, b, ink?.opacity ?? 0);
        this.#colors.needsUpdate = true;
        this.#shown[index] = ink;
      }
      first = end;
    });
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
    this.mesh.removeFromParent();
  }
}
