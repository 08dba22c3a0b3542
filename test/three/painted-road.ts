import { MeshBuilder } from '../../src/core/geometry/mesh-builder.ts';
import { drapePaint } from '../../src/roads/paint/drape-paint.ts';
import type { DrawnWorld } from '../../src/three/world-scene.ts';
import type { Marking, MeshPart } from '../../src/world/built/mesh.ts';

const ACROSS_M = [-4, 0, 4];
const CROWN = 0.02;

const box = (color: Marking['color'], u0: number, v0: number, u1: number, v1: number): Marking => ({
  kind: 'test',
  color,
  corners: [u0, v0, u1, v0, u1, v1, u0, v1],
});

/** Solid and dashed lines, stripes, an arrow of two patches, a slanted bar, and white over red. */
function testMarkings(lengthM: number): Marking[] {
  return [
    box('white', -3.7, 0, -3.55, lengthM),
    box('yellow', 3.55, 0, 3.7, lengthM),
    ...Array.from({ length: lengthM / 6 }, (_, i) => box('white', -0.06, i * 6, 0.06, i * 6 + 3)),
    ...[-3, -2, -1].map((u) => box('white', u, 12, u + 0.5, 15)),
    box('red', 1, 4, 2.6, 11),
    box('white', 1.7, 5, 1.9, 8),
    { kind: 'test', color: 'white', corners: [1.3, 8, 1.8, 10, 2.3, 8] },
    { kind: 'test', color: 'yellow', corners: [-3, 20, -3, 20.5, 3, 24.5, 3, 24] },
  ];
}

export interface RoadShape {
  id?: string;
  lengthM?: number;
  /** Of a bend to the right; a straight runs north. */
  radiusM?: number;
  grade?: number;
  stepM?: number;
  x?: number;
}

/** A crowned road with paint in road space, made without the builder. */
export function paintedRoad({
  id = 'road',
  lengthM = 60,
  radiusM,
  grade = 0,
  stepM = 2,
  x = 0,
}: RoadShape = {}): MeshPart {
  const mesh = new MeshBuilder();
  const uvs: number[] = [];
  for (let v = 0; v <= lengthM; v += stepM) {
    for (const u of ACROSS_M) {
      const y = v * grade - Math.abs(u) * CROWN;
      if (radiusM)
        mesh.vertex(x + radiusM - (radiusM - u) * Math.cos(v / radiusM), y, (u - radiusM) * Math.sin(v / radiusM));
      else mesh.vertex(x + u, y, -v);
      const corner = uvs.push(u, v) / 2 - 1;
      if (v > 0 && u > ACROSS_M[0]) mesh.quad(corner - 4, corner - 3, corner, corner - 1);
    }
  }
  return {
    ...mesh.finish(),
    owner: { kind: 'road', id },
    surface: 'road',
    material: 'asphalt',
    solid: true,
    paint: { uvs: Float32Array.from(uvs), space: 'road', markings: testMarkings(lengthM), laneOffsetsM: [-1.8, 1.8] },
  };
}

export const drawnWorld = (parts: MeshPart[], rest: Partial<DrawnWorld> = {}): DrawnWorld => ({
  world: { version: 1, nodes: {}, roads: {} },
  files: new Map(),
  parts: [...parts, ...drapePaint(parts)],
  props: [],
  ...rest,
});
