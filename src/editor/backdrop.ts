import type { Box3 } from 'three/webgpu';
import { MeshBuilder } from '../core/geometry/mesh-builder.ts';
import type { MeshPart } from '../world/built/mesh.ts';
import { boundsOf } from './bounds.ts';

/**
 * Distances from the world's edge at which the plane is cut, so that triangles near the camera are small.
 * The first tucks in under the edge, so that no crack shows.
 */
const RINGS_M = [-2, 2000, 60_000];
const BELOW_M = 0.03;
const AT_EDGE_M = 1;
/** Water along less of the world's edge than this is a river that passes through. */
const LEAST_SEA_SHARE = 0.12;
const GRASS = { surface: 'ground', material: 'grass' } as const;
const SEA = { surface: 'water', material: 'water' } as const;

/** How much of the world's edge a part runs along. */
function edgeLengthM({ positions, indices }: MeshPart, { min, max }: Box3): number {
  const sides = [
    [0, min.x],
    [0, max.x],
    [2, min.z],
    [2, max.z],
  ];
  let lengthM = 0;
  for (let at = 0; at < indices.length; at++) {
    const [from, to] = [3 * indices[at], 3 * indices[at % 3 === 2 ? at - 2 : at + 1]];
    for (const [axis, sideM] of sides) {
      const offM = Math.max(Math.abs(positions[from + axis] - sideM), Math.abs(positions[to + axis] - sideM));
      if (offM < AT_EDGE_M) lengthM += Math.abs(positions[from + 2 - axis] - positions[to + 2 - axis]);
    }
  }
  return lengthM;
}

/** The lowest water at the edge of the world. Land without end has a sea only if it lies at all four corners. */
function seaOf(parts: readonly MeshPart[], bounds: Box3, isEndless: boolean) {
  const { min, max } = bounds;
  const waters = parts
    .filter(({ surface }) => surface === 'water')
    .map((part) => ({ part, box: boundsOf([part]), edgeM: edgeLengthM(part, bounds) }))
    .filter(({ edgeM }) => edgeM > 0);
  const isWet = (x: number, z: number) =>
    waters.some(({ part }) => part.positions.some((value, i, all) => i % 3 === 0 && value === x && all[i + 2] === z));
  if (isEndless && ![min.x, max.x].every((x) => isWet(x, min.z) && isWet(x, max.z))) return undefined;
  const wetM = waters.reduce((sumM, { edgeM }) => sumM + edgeM, 0);
  if (wetM < LEAST_SEA_SHARE * 2 * (max.x - min.x + max.z - min.z)) return undefined;
  return waters.sort((a, b) => a.box.min.y - b.box.min.y)[0];
}

/** Water that is tinted by its depth goes on in the colour of its deepest place, which is the darkest. */
function tintedLike({ colors, material }: MeshPart, corners: number): Partial<MeshPart> {
  if (!colors) return {};
  let darkest = 0;
  for (let at = 0; at < colors.length; at += 3) if (colors[at + 1] < colors[darkest + 1]) darkest = at;
  return { material, colors: Float32Array.from({ length: 3 * corners }, (_, at) => colors[darkest + (at % 3)]) };
}

/**
 * Carries the world on to the horizon, with a sea round it if it has one, and else a plane of grass under it. It is
 * the viewer's own, and in no export.
 */
export function backdrop(parts: readonly MeshPart[], bounds: Box3, isEndless = false): MeshPart {
  const sea = seaOf(parts, bounds, isEndless);
  const seaY = sea?.box.min.y;
  const cuts = (lowM: number, highM: number) => [
    ...RINGS_M.map((ringM) => lowM - ringM).reverse(),
    ...RINGS_M.map((ringM) => highM + ringM),
  ];
  const mesh = new MeshBuilder();
  for (const z of cuts(bounds.min.z, bounds.max.z)) {
    for (const x of cuts(bounds.min.x, bounds.max.x)) mesh.vertex(x, (seaY ?? bounds.min.y) - BELOW_M, z);
  }
  const side = RINGS_M.length * 2;
  const middle = RINGS_M.length - 1;
  for (let row = 0; row + 1 < side; row++) {
    for (let column = 0; column + 1 < side; column++) {
      // A sea under the world would flood its underpasses.
      if (seaY !== undefined && row === middle && column === middle) continue;
      const corner = row * side + column;
      mesh.quad(corner, corner + side, corner + side + 1, corner + 1);
    }
  }
  const look = sea ? { ...SEA, ...tintedLike(sea.part, side * side) } : GRASS;
  return { ...mesh.finish(), ...look, owner: { kind: 'terrain', id: 'backdrop' }, solid: false };
}
