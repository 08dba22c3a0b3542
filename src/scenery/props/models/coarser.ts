import { shaded, TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { cross, plus } from '../../../core/geometry/vec3.ts';
import { lerp, type Vec3 } from '../../../core/geometry/vector.ts';
import type { PropMesh } from '../../../world/built/mesh.ts';
import { FOLIAGE_CELLS } from '../../materials/buildings/foliage.ts';
import { farParkedCar } from '../cars/parked-cars.ts';
import { CROP_PATCH_M } from './crops.ts';
import { ICOSAHEDRON } from './shapes.ts';

/** A prop in less detail. Each of its meshes stands for the prop's own at the same place in the list, or is left out. */
export interface CoarserProp {
  /** It is used where a pixel spans more than this. */
  fromPixelM: number;
  meshes: (PropMesh | undefined)[];
}

/** Where a crown looks smaller than these, it is thinned; is its core alone; and is a few faces with no trunk. */
const BELOW_PX = { thinned: 40, core: 13, bare: 6 };
/** A patch of crops is lower than it is wide, so it keeps its rows until it looks this low. */
const MOUND_BELOW_PX = 4;
/** A thinned crown keeps this share of its sprays, and grows them and its core by these. */
const THINNED = { share: 0.3, spray: 1.35, core: 1.2 };
/** From afar, any other prop keeps the largest faces that make up this share of its skin, and any that is large enough to see. */
const BULK = { fromPixelM: 0.25, share: 0.7, seenM2: 0.6 };
/** A core with no sprays is grown by this to take their place. */
const BARE_CORE = 1.4;
/** An octahedron looks as large as a ball when it is this much wider. */
const DIAMOND_GROWTH = 1.3;
const FAR_CAR_FROM_M = 0.1;
const GOLDEN = 0.618034;
/** A spray is a quad with two faces. */
const SPRAY_CORNERS = 12;
/** A mound's sides come down to this share of its height. */
const MOUND_EAVES = 0.7;
/** From afar the tops of the rows are seen, and a little of the shade between them. */
const MOUND_SHADE = 0.88;
/** The vertices of a patch whose texture coordinates go round a mound's side. */
const UV_ORDER = [0, 1, 3, 2];

function boundsOf({ positions }: PropMesh): [min: number, max: number][] {
  return [0, 1, 2].map((axis) => {
    const along = positions.filter((_, i) => i % 3 === axis);
    return [Math.min(...along), Math.max(...along)];
  });
}

/** The corners of a crown's solid core, and those of each of its sprays. */
function partsOf({ uvs, indices, material }: PropMesh) {
  const isSolid = (vertex: number) =>
    material === 'foliage' &&
    FOLIAGE_CELLS.mass.every((from, axis) => uvs[vertex * 2 + axis] > from && uvs[vertex * 2 + axis] < from + 0.5);
  const leaves = indices.filter((vertex) => !isSolid(vertex));
  const sprays = Array.from({ length: leaves.length / SPRAY_CORNERS }, (_, n) =>
    leaves.subarray(n * SPRAY_CORNERS, (n + 1) * SPRAY_CORNERS),
  );
  return { core: indices.filter(isSolid), sprays };
}

/** Only these parts of a mesh, each grown about its own middle. */
function grown(mesh: PropMesh, parts: [corners: Uint32Array, growth: number][]): PropMesh {
  const positions = mesh.positions.slice();
  for (const [corners, growth] of parts) {
    for (let axis = 0; axis < 3; axis++) {
      const middle = corners.reduce((sum, i) => sum + mesh.positions[i * 3 + axis], 0) / corners.length;
      for (const i of corners) positions[i * 3 + axis] = lerp(middle, mesh.positions[i * 3 + axis], growth);
    }
  }
  return { ...mesh, positions, indices: Uint32Array.from(parts.flatMap(([corners]) => [...corners])) };
}

/** A round core as an octahedron, on those of its vertices that lie farthest each way. */
function diamondOf(core: PropMesh): PropMesh {
  const positions = core.positions.slice();
  const free = new Set(core.indices);
  const ends = [0, 1, 2].map((axis) => {
    const inOrder = [...free].sort((a, b) => positions[a * 3 + axis] - positions[b * 3 + axis]);
    return [inOrder[0], inOrder[inOrder.length - 1]].filter((vertex) => free.delete(vertex));
  });
  const spans = ends.map((pair, axis) => pair.map((vertex) => positions[vertex * 3 + axis]));
  for (const [axis, pair] of ends.entries()) {
    for (const [side, vertex] of pair.entries())
      positions.set(
        spans.map(([low, high], along) => lerp(low, high, along === axis ? 0.5 + (side - 0.5) * DIAMOND_GROWTH : 0.5)),
        vertex * 3,
      );
  }
  const faces = Array.from({ length: 8 }, (_, n) => {
    const face = ends.map((pair, axis) => pair[(n >> axis) & 1]);
    return (n ^ (n >> 1) ^ (n >> 2)) & 1 ? face : face.reverse();
  });
  return { ...core, positions, indices: Uint32Array.from(faces.flat()) };
}

/** A trunk without its limbs. */
function stemOf(trunk: PropMesh): PropMesh {
  const isRooted = (corner: number) => trunk.positions[trunk.indices[corner] * 3 + 1] < 0;
  return { ...trunk, indices: trunk.indices.filter((_, i) => [0, 1, 2].some((n) => isRooted(i - (i % 3) + n))) };
}

/** A patch of crops as one low ridge along its rows, with a piece of its own texture on each side. */
function moundOf(patch: PropMesh, [lowY, highY]: number[]): PropMesh {
  const { colors = new Float32Array(), uvs, material } = patch;
  const mesh = new TintedMeshBuilder();
  const tops = [...new Set(patch.indices)].filter((i) => patch.positions[i * 3 + 1] > (lowY + highY) / 2);
  const meanOf = (n: number) => tops.reduce((sum, i) => sum + colors[i * 3 + n], 0) / tops.length;
  mesh.tint = shaded([meanOf(0), meanOf(1), meanOf(2)], MOUND_SHADE);
  const halfM = CROP_PATCH_M / 2;
  for (const side of [-halfM, halfM]) {
    const corners: Vec3[] = [
      [0, highY, -side],
      [0, highY, side],
      [side, lerp(lowY, highY, MOUND_EAVES), side],
      [side, lerp(lowY, highY, MOUND_EAVES), -side],
    ];
    const [a, b, c, d] = corners.map((at, i) => mesh.vertex(...at, uvs[UV_ORDER[i] * 2], uvs[UV_ORDER[i] * 2 + 1]));
    mesh.quad(a, b, c, d);
  }
  const mound = mesh.finish();
  return { ...mound, normals: mound.normals.map((_, i) => Number(i % 3 === 1)), material };
}

/** A mesh without its smallest faces, such as a lamp's fittings. */
function bulkOf(mesh: PropMesh): PropMesh {
  const cornerOf = (i: number) => [...mesh.positions.subarray(mesh.indices[i] * 3, mesh.indices[i] * 3 + 3)] as Vec3;
  const areas = Array.from({ length: mesh.indices.length / 3 }, (_, n) => {
    const [a, b, c] = [0, 1, 2].map((i) => cornerOf(n * 3 + i));
    return Math.hypot(...cross(plus(b, a, -1), plus(c, a, -1)));
  });
  let left = BULK.share * areas.reduce((sum, area) => sum + area, 0);
  const least = areas
    .toSorted((a, b) => b - a)
    .find((area) => {
      left -= area;
      return left <= 0;
    });
  // Faces of nearly one size, as round a pole, stay or go together.
  return {
    ...mesh,
    indices: mesh.indices.filter((_, i) => areas[Math.floor(i / 3)] >= Math.min(0.7 * (least ?? 0), 2 * BULK.seenM2)),
  };
}

/** The levels of detail of a built-in model, finest first. */
export function coarserProps(model: string, meshes: readonly PropMesh[]): CoarserProp[] {
  const car = farParkedCar(model);
  if (car) return [{ fromPixelM: FAR_CAR_FROM_M, meshes: [car] }];
  const crown = meshes.find(({ material }) => material === 'foliage' || material === 'stalks');
  if (!crown) return [{ fromPixelM: BULK.fromPixelM, meshes: meshes.map(bulkOf) }];
  const bounds = boundsOf(crown);
  const [widthM, heightM] = bounds.map(([min, max]) => max - min);
  const sizeM = Math.min(widthM, heightM);
  const { core, sprays } = partsOf(crown);
  if (widthM >= CROP_PATCH_M && (crown.material === 'stalks' || sprays.length === 0))
    return [{ fromPixelM: sizeM / MOUND_BELOW_PX, meshes: [moundOf(crown, bounds[1])] }];
  if (core.length === 0) return [];
  const kept = sprays.filter((_, n) => (n * GOLDEN) % 1 < THINNED.share);
  const thinned = grown(crown, [
    [core, THINNED.core],
    ...kept.map((spray): [Uint32Array, number] => [spray, THINNED.spray]),
  ]);
  const solid = grown(crown, [[core, BARE_CORE]]);
  const stems = meshes.map((mesh) => (mesh === crown ? undefined : stemOf(mesh)));
  const level = (belowPx: number, leaves: PropMesh, wood: CoarserProp['meshes']) => ({
    fromPixelM: sizeM / belowPx,
    meshes: meshes.map((mesh, i) => (mesh === crown ? leaves : wood[i])),
  });
  return [
    level(BELOW_PX.thinned, thinned, stems),
    level(BELOW_PX.core, solid, stems),
    level(BELOW_PX.bare, core.length === ICOSAHEDRON.length * 3 ? diamondOf(solid) : solid, []),
  ];
}
