import type { Loop } from '../../../core/geometry/polygons.ts';
import { between } from '../../../core/geometry/polyline.ts';
import type { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { distance, type Point } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import { fillLevel, lifted, type TileMeshes } from '../../buildings/tile-meshes.ts';
import { direction, moved, rightward } from '../../vicinity/rectangle.ts';

const MERLON = { everyM: 2.2, share: 0.55, heightM: 1.1, depthM: 0.5 };
const OPENING_LIFT_M = 0.04;

export const stoneMesh = (meshes: TileMeshes) => meshes.of('masonry', [1, 1, 1]);
export const slateMesh = (meshes: TileMeshes) => meshes.of('roof-slates', linearColor('#7a8290'));

const edgesOf = (loop: Loop) => loop.map((from, i) => [from, loop[(i + 1) % loop.length]]);

/** Walls whose courses run on round the corners, and a top. */
export function prism(mesh: TintedMeshBuilder, outline: Loop, lowY: number, highY: number): void {
  let alongM = 0;
  for (const [from, to] of edgesOf(outline)) {
    const endM = alongM + distance(from, to);
    const corner = ({ x, z }: Point, u: number, y: number) => mesh.vertex(x, y, z, u, -y);
    mesh.quad(corner(from, alongM, lowY), corner(to, endM, lowY), corner(to, endM, highY), corner(from, alongM, highY));
    alongM = endM;
  }
  fillLevel(mesh, [outline], highY, 'up');
}

/** A roof that rises from a convex outline to a point. */
export function spire(mesh: TintedMeshBuilder, outline: Loop, eavesY: number, heightM: number): void {
  const tip = between(outline[0], outline[outline.length >> 1], 0.5);
  for (const [from, to] of edgesOf(outline)) {
    const [widthM, slopeM] = [distance(from, to), Math.hypot(heightM, distance(between(from, to, 0.5), tip))];
    mesh.triangle(
      mesh.vertex(from.x, eavesY, from.z, 0, slopeM),
      mesh.vertex(to.x, eavesY, to.z, widthM, slopeM),
      mesh.vertex(tip.x, eavesY + heightM, tip.z, widthM / 2, 0),
    );
  }
  fillLevel(mesh, [outline], eavesY, 'down');
}

/** Merlons along one edge of a wall's top. */
export function battlement(mesh: TintedMeshBuilder, from: Point, to: Point, y: number): void {
  const count = Math.max(1, Math.round(distance(from, to) / MERLON.everyM));
  const outward = rightward(direction(from, to));
  for (let n = 0; n < count; n++) {
    const [a, b] = [-1, 1].map((side) => between(from, to, (n + 0.5 + (side * MERLON.share) / 2) / count));
    prism(mesh, [a, b, moved(b, outward, -MERLON.depthM), moved(a, outward, -MERLON.depthM)], y, y + MERLON.heightM);
  }
}

export function battlements(mesh: TintedMeshBuilder, outline: Loop, y: number): void {
  for (const [from, to] of edgesOf(outline)) battlement(mesh, from, to, y);
}

export interface Opening {
  sillY: number;
  widthM: number;
  heightM: number;
  /** Spread evenly along the wall. */
  count?: number;
  color?: string;
}

/** Round-headed windows or a door, on the wall from one corner to the next. */
export function openings(meshes: TileMeshes, from: Point, to: Point, opening: Opening): void {
  const { sillY, widthM, heightM, count = 1, color = '#1d1c1f' } = opening;
  const mesh = meshes.of('tint', linearColor(color));
  const along = direction(from, to);
  const radiusM = widthM / 2;
  for (let n = 0; n < count; n++) {
    const middle = moved(between(from, to, (n + 1) / (count + 1)), rightward(along), OPENING_LIFT_M);
    const corner = (asideM: number, y: number) => lifted(moved(middle, along, asideM), y);
    const arch = [0, 1, 2, 3, 4, 5, 6].map((step) => {
      const angleRad = (Math.PI * step) / 6;
      return corner(radiusM * Math.cos(angleRad), sillY + heightM + radiusM * (Math.sin(angleRad) - 1));
    });
    mesh.face([corner(-radiusM, sillY), corner(radiusM, sillY), ...arch]);
  }
}

export function openingsRound(meshes: TileMeshes, outline: Loop, opening: Opening, everyNth = 1): void {
  for (const [i, [from, to]] of edgesOf(outline).entries()) if (i % everyNth === 0) openings(meshes, from, to, opening);
}

/** Of an oak door. */
export const DOOR_COLOR = '#3b2a1c';
