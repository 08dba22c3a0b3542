import { type Box3, Vector3 } from 'three/webgpu';
import { listOf } from '../core/collections/group-by.ts';
import { MeshBuilder } from '../core/geometry/mesh-builder.ts';
import { between } from '../core/geometry/polyline.ts';
import { shaded, TintedMeshBuilder } from '../core/geometry/tinted-mesh-builder.ts';
import { lerp3 } from '../core/geometry/vec3.ts';
import { distance, type Point, ramp, type Vec3 } from '../core/geometry/vector.ts';
import { gradientNoise } from '../core/noise/point-noise.ts';
import type { BuiltWorld } from '../world/built/built-world.ts';
import type { MeshPart } from '../world/built/mesh.ts';
import { boundsOf, boxOfMesh } from './bounds.ts';

/**
 * Distances from the world's edge at which the plane is cut, so that triangles near the camera are small.
 * The first tucks in under the edge, so that no crack shows.
 */
const RINGS_M = [-2, 2000, 60_000];
const BELOW_M = 0.03;
const AT_EDGE_M = 1;
/** Water along less of the world's edge than this is a river that passes through. */
const LEAST_SEA_SHARE = 0.12;
export const HORIZON_OWNER = { kind: 'terrain', id: 'horizon' } as const;
const LAND_RINGS_M = [-3, 1, 40, 120, 280, 520, 850, 1250, 1750, 2400, 3200, 4400, 7000, 60_000];
const WOODS_SHADE = 0.55;
const RIM_POINTS = 256;
/** The land starts this far under the world's own edge. */
const TUCK_M = 0.6;
/** Hills are this high, and higher by this share of the rim's own relief. They fall away toward a shore. */
const HILLS = { leastM: 45, share: 0.5, shoreM: 6 };

interface RimPoint extends Point {
  y: number;
  /** How far round the rim it lies. */
  roundM: number;
  /** Where it is grassy. */
  tint: Vec3 | undefined;
}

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

/** A sea round the world if it has one, and else a plane of grass under it. */
function planeOf(sea: ReturnType<typeof seaOf>, bounds: Box3): MeshPart {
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
  return { ...mesh.finish(), ...look, owner: HORIZON_OWNER, solid: false };
}

/** The heights along the world's edge, clockwise from its north-western corner. None where the ground is no rectangle. */
function rimOf(parts: readonly MeshPart[], { min, max }: Box3): RimPoint[] {
  const [widthM, depthM] = [max.x - min.x, max.z - min.z];
  const stepM = (2 * (widthM + depthM)) / RIM_POINTS;
  const found = new Map<number, RimPoint>();
  for (const part of parts.filter(({ owner, surface }) => owner.kind === 'terrain' && surface === 'ground')) {
    const [box, p] = [boxOfMesh(part), part.positions];
    if (box.min.x > min.x && box.min.z > min.z && box.max.x < max.x && box.max.z < max.z) continue;
    for (let i = 0; i < p.length; i += 3) {
      const [x, y, z] = [p[i], p[i + 1], p[i + 2]];
      if (x !== min.x && x !== max.x && z !== min.z && z !== max.z) continue;
      const roundM = z === min.z || x === max.x ? x - min.x + z - min.z : widthM + depthM + max.x - x + max.z - z;
      const isCorner = (x === min.x || x === max.x) && (z === min.z || z === max.z);
      const key = isCorner ? -1 - roundM : Math.floor(roundM / stepM);
      const tint =
        part.material === 'terrain' && part.colors ? ([...part.colors.subarray(i, i + 3)] as Vec3) : undefined;
      if (y < (found.get(key)?.y ?? Infinity)) found.set(key, { x, y, z, roundM, tint });
    }
  }
  const rim = [...found.values()].sort((a, b) => a.roundM - b.roundM);
  const corners = rim.filter(({ x, z }) => (x === min.x || x === max.x) && (z === min.z || z === max.z));
  return corners.length === 4 ? rim : [];
}

/** Land that starts at the heights of the rim, and rolls on in hills that are as high as the world's own suggest. */
function landRound(rim: readonly RimPoint[], bounds: Box3, seaY: number | undefined): MeshPart {
  const middle = bounds.getCenter(new Vector3());
  const heights = rim.map(({ y }) => y);
  const hillsM = HILLS.leastM + HILLS.share * (Math.max(...heights) - Math.min(...heights));
  const tints = rim.flatMap(({ tint }) => (tint ? [tint] : [])).sort((a, b) => a[0] + a[1] - b[0] - b[1]);
  const usual = tints[tints.length >> 1] ?? [0.2, 0.2, 0.2];
  const mesh = new TintedMeshBuilder();
  for (const [ring, outM] of LAND_RINGS_M.entries()) {
    // Farther out, the heights of more of the rim are mixed.
    const reach = Math.min(RIM_POINTS >> 4, Math.max(0, ring - 1) ** 2);
    for (const [i, point] of rim.entries()) {
      const near = listOf(2 * reach + 1, (k) => heights.at((i + k - reach) % rim.length) as number);
      const edgeY = near.reduce((sum, y) => sum + y, 0) / near.length;
      const { x, z } = between(middle, point, 1 + outM / distance(middle, point));
      const [broad, woods] = [1300, 370].map((sizeM, seed) => gradientNoise(x / sizeM, z / sizeM, 7 + seed));
      const isLand = seaY === undefined ? 1 : ramp(edgeY, seaY, seaY + HILLS.shoreM);
      const y =
        edgeY -
        (outM > 0 ? 0 : TUCK_M) +
        isLand * hillsM * ramp(outM, 150, 2500) * Math.max(0, 0.45 + broad + woods / 4);
      // Only green land has woods.
      const shade =
        outM > 150 && woods > 0.12 && usual[1] > usual[0] ? WOODS_SHADE : 1 + (woods * ramp(outM, 0, 150)) / 4;
      mesh.tint = shaded(lerp3(point.tint ?? usual, usual, ramp(outM, 0, 300)), shade);
      mesh.vertex(x, y, z);
    }
    for (let i = 0, first = (ring - 1) * rim.length; ring > 0 && i < rim.length; i++) {
      const [a, b] = [first + i, first + ((i + 1) % rim.length)];
      mesh.quad(a, b, b + rim.length, a + rim.length);
    }
  }
  return { ...mesh.finish(), surface: 'ground', material: 'terrain', owner: HORIZON_OWNER, solid: false };
}

/** Carries a world on to the horizon. It is drawn only, and is in no export. */
export function horizonOf({ world, parts }: Pick<BuiltWorld, 'world' | 'parts'>): MeshPart[] {
  const bounds = boundsOf(parts);
  const sea = seaOf(parts, bounds, world.terrain?.kind === 'graph');
  const land = boundsOf(parts.filter(({ owner, surface }) => owner.kind === 'terrain' && surface === 'ground'));
  // An island has no land to go on with.
  const rim = rimOf(parts, land);
  const hasLand = rim.some(({ y }) => !sea || y > sea.box.min.y);
  return [
    ...(hasLand ? [landRound(rim, land, sea?.box.min.y)] : []),
    ...(sea || !hasLand ? [planeOf(sea, bounds)] : []),
  ];
}
