import { MeshBuilder } from '../../src/core/geometry/mesh-builder.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import type { Checked } from '../../src/pipeline/check/check-built.ts';
import type { Lane } from '../../src/world/built/lanes.ts';
import type { MeshPart, Surface } from '../../src/world/built/mesh.ts';

export function quad(corners: Vec3[], surface: Surface, owner: MeshPart['owner']): MeshPart {
  const mesh = new MeshBuilder();
  const [a, b, c, d] = corners.map((corner) => mesh.vertex(...corner));
  mesh.quad(a, b, c, d);
  return { ...mesh.finish(), surface, owner, material: 'asphalt', solid: true };
}

interface SlabOptions {
  y?: number;
  toY?: number;
  surface?: Surface;
  owner?: MeshPart['owner'];
  facesDown?: boolean;
  halfWidthM?: number;
}

/** A level strip along the x axis. */
export function slab(fromX: number, toX: number, options: SlabOptions = {}): MeshPart {
  const { y = 0, toY = y, surface = 'road', owner = { kind: 'road', id: 'main' }, halfWidthM = 3 } = options;
  const corners: Vec3[] = [
    [fromX, y, halfWidthM],
    [toX, toY, halfWidthM],
    [toX, toY, -halfWidthM],
    [fromX, y, -halfWidthM],
  ];
  return quad(options.facesDown ? corners.toReversed() : corners, surface, owner);
}

export const lane = (id: string, points: Vec3[], next: string[] = []): Lane => ({
  id,
  road: 'main',
  widthM: 3,
  speedMps: 10,
  points,
  crossSlopes: points.map(() => 0),
  next,
});

/** A sound one-way road from x = 0 to 100, of two lanes that join at 50, with any of its pieces replaced. */
export const straightWith = (changes: Partial<Checked> = {}): Checked => ({
  world: {
    version: 1,
    nodes: { west: { x: 0, z: 0 }, east: { x: 100, z: 0 } },
    roads: { main: { from: 'west', to: 'east', lanesBackward: 0 } },
  },
  parts: [slab(0, 50), slab(50, 100)],
  props: [],
  lanes: [
    lane(
      'first',
      [
        [0, 0, 0],
        [50, 0, 0],
      ],
      ['second'],
    ),
    lane('second', [
      [50, 0, 0],
      [100, 0, 0],
    ]),
  ],
  junctions: [],
  ...changes,
});
