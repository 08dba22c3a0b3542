import { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { cross, dot, plus, unit } from '../../../core/geometry/vec3.ts';
import { TURN, type Vec3 } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import type { PropMesh } from '../../../world/built/mesh.ts';

const GOLDEN = (1 + Math.sqrt(5)) / 2;

/** The twenty faces of a ball of radius 1, counter-clockwise from outside. */
export const ICOSAHEDRON: readonly Vec3[][] = (() => {
  const corners = [-1, 1].flatMap((a) =>
    [-GOLDEN, GOLDEN].flatMap((b): Vec3[] => [unit([0, a, b]), unit([a, b, 0]), unit([b, 0, a])]),
  );
  const laterNeighbours = (i: number) => corners.filter((other, j) => j > i && dot(corners[i], other) > 0);
  return corners.flatMap((a, i) =>
    laterNeighbours(i).flatMap((b) =>
      laterNeighbours(i)
        .filter((c) => dot(b, c) > 0 && dot(a, cross(b, c)) > 1e-6)
        .map((c) => [a, b, c]),
    ),
  );
})();

/** A point on a tube's axis, and its radius there. */
type TubeKnot = [x: number, y: number, z: number, radiusM: number];

/** Across and up, on a plate that faces -Z, as its reader sees it. */
export type PlatePoint = [rightM: number, upM: number];

export const regularPolygon = (sides: number, radiusM: number, firstRad = 0): PlatePoint[] =>
  Array.from({ length: sides }, (_, i) => {
    const angleRad = firstRad + (TURN * i) / sides;
    return [radiusM * Math.cos(angleRad), radiusM * Math.sin(angleRad)];
  });

/** The solids that props are made of, each in one colour given as "#rrggbb". */
export class Shapes extends TintedMeshBuilder {
  /** Smooth and open at both ends; a radius of 0 closes one. It must not run along X. */
  tube(color: string, sides: number, knots: TubeKnot[]): void {
    this.tint = linearColor(color);
    const axis = knots.map(([x, y, z]): Vec3 => [x, y, z]);
    const rings = knots.map((knot, i) => {
      const along = unit(plus(axis[Math.min(i + 1, axis.length - 1)], axis[Math.max(i - 1, 0)], -1));
      const across = unit(cross(along, [1, 0, 0]));
      const other = cross(along, across);
      return regularPolygon(sides, knot[3]).map(([a, b]) => this.vertex(...plus(plus(axis[i], across, a), other, b)));
    });
    for (let i = 1; i < rings.length; i++) {
      for (let side = 0; side < sides; side++) {
        const next = (side + 1) % sides;
        this.quad(rings[i - 1][side], rings[i - 1][next], rings[i][next], rings[i][side]);
      }
    }
  }

  /** One face toward -Z. Its corners run counter-clockwise. */
  plate(color: string, centre: Vec3, corners: PlatePoint[]): void {
    this.tint = linearColor(color);
    this.face(onPlate(centre, corners));
  }

  /** A plate with sides and a back, `depthM` behind it. */
  slab(color: string, centre: Vec3, corners: PlatePoint[], depthM: number): void {
    this.plate(color, centre, corners);
    const front = onPlate(centre, corners);
    const back = front.map((corner) => plus(corner, [0, 0, depthM]));
    this.face(back.toReversed());
    for (let i = 0, j = front.length - 1; i < front.length; j = i++) this.face([front[j], back[j], back[i], front[i]]);
  }

  box(color: string, centre: Vec3, [widthM, heightM, depthM]: Vec3): void {
    this.slab(color, plus(centre, [0, 0, -depthM / 2]), rectangle(widthM, heightM), depthM);
  }
}

export const rectangle = (widthM: number, heightM: number): PlatePoint[] => [
  [-widthM / 2, -heightM / 2],
  [widthM / 2, -heightM / 2],
  [widthM / 2, heightM / 2],
  [-widthM / 2, heightM / 2],
];

const onPlate = (centre: Vec3, corners: PlatePoint[]) => corners.map(([right, up]) => plus(centre, [-right, up, 0]));

/** A model of one mesh, whose solids have their own colours. */
export function painted(draw: (shapes: Shapes) => void): PropMesh[] {
  const shapes = new Shapes();
  draw(shapes);
  return [{ ...shapes.finish(), material: 'tint' }];
}

/** Writes a word on a plate. Each letter is some strokes, on a grid about its middle. */
export function writeStrokes(
  shapes: Shapes,
  color: string,
  centre: Vec3,
  letters: readonly PlatePoint[][][],
  { gridM, pitchM, strokeM }: { gridM: number; pitchM: number; strokeM: number },
): void {
  for (const [letter, strokes] of letters.entries()) {
    for (const stroke of strokes) {
      const points = stroke.map(([right, up]) => [
        right * gridM + (letter - (letters.length - 1) / 2) * pitchM,
        up * gridM,
      ]);
      for (let i = 1; i < points.length; i++) {
        const [[ax, ay], [bx, by]] = [points[i - 1], points[i]];
        const scale = strokeM / 2 / Math.hypot(bx - ax, by - ay);
        const [dx, dy] = [(bx - ax) * scale, (by - ay) * scale];
        shapes.plate(color, centre, [
          [ax - dx / 2 + dy, ay - dy / 2 - dx],
          [bx + dx / 2 + dy, by + dy / 2 - dx],
          [bx + dx / 2 - dy, by + dy / 2 + dx],
          [ax - dx / 2 - dy, ay - dy / 2 + dx],
        ]);
      }
    }
  }
}
