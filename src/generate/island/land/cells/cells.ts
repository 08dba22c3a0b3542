import Delaunator from 'delaunator';
import { clamp, length2 } from '../../../../core/geometry/vector.ts';
import { hashOf, Random } from '../../../../core/random/random.ts';
import type { Cells, NaturalIsland } from '../island.ts';

/** A site moves this many times the way to its cell's centroid: one such step does the work of about three of Lloyd's. */
const OVERSHOOT = 1.7;
/** A square of the search grid holds about this many cells. */
const CELLS_PER_SQUARE = 4;

export const nextHalfedge = (edge: number) => (edge % 3 === 2 ? edge - 2 : edge + 1);

/** The centre of each triangle's circle, kept inside the square. */
function cornersOf(sites: Float64Array, triangles: Uint32Array, halfM: number) {
  const cornerX = new Float64Array(triangles.length / 3);
  const cornerZ = new Float64Array(triangles.length / 3);
  for (let corner = 0; corner < cornerX.length; corner++) {
    const a = 2 * triangles[3 * corner];
    const b = 2 * triangles[3 * corner + 1];
    const c = 2 * triangles[3 * corner + 2];
    const bx = sites[b] - sites[a];
    const bz = sites[b + 1] - sites[a + 1];
    const cx = sites[c] - sites[a];
    const cz = sites[c + 1] - sites[a + 1];
    const scale = 0.5 / (bx * cz - bz * cx);
    const b2 = bx * bx + bz * bz;
    const c2 = cx * cx + cz * cz;
    cornerX[corner] = clamp(sites[a] + (cz * b2 - bz * c2) * scale, -halfM, halfM);
    cornerZ[corner] = clamp(sites[a + 1] + (bx * c2 - cx * b2) * scale, -halfM, halfM);
  }
  return { cornerX, cornerZ };
}

/** Each cell's area, and its first moments in x and z about its site, from which its centroid follows. */
function momentsOf(mesh: Delaunator<Float64Array>, { cornerX, cornerZ }: ReturnType<typeof cornersOf>): Float64Array {
  const { coords: sites, triangles, halfedges } = mesh;
  const moments = new Float64Array(1.5 * sites.length);
  for (let edge = 0; edge < triangles.length; edge++) {
    const cell = triangles[edge];
    const x = sites[2 * cell];
    const z = sites[2 * cell + 1];
    if (halfedges[edge] < 0) continue;
    const from = (edge / 3) | 0;
    const to = (halfedges[edge] / 3) | 0;
    const area = Math.abs((cornerX[from] - x) * (cornerZ[to] - z) - (cornerZ[from] - z) * (cornerX[to] - x)) / 2;
    moments[3 * cell] += area;
    moments[3 * cell + 1] += (area * (cornerX[from] + cornerX[to] - 2 * x)) / 3;
    moments[3 * cell + 2] += (area * (cornerZ[from] + cornerZ[to] - 2 * z)) / 3;
  }
  return moments;
}

function edgesOf({ coords: sites, triangles, halfedges, hull }: Delaunator<Float64Array>) {
  const count = sites.length / 2;
  // A border cell's walk starts on the border, so that it meets every neighbour before it falls off.
  const arriving = new Int32Array(count).fill(-1);
  for (let first = triangles.length - 3; first >= 0; first -= 3) {
    arriving[triangles[first + 1]] = first;
    arriving[triangles[first + 2]] = first + 1;
    arriving[triangles[first]] = first + 2;
  }
  for (let edge = halfedges.indexOf(-1); edge >= 0; edge = halfedges.indexOf(-1, edge + 1)) {
    arriving[triangles[nextHalfedge(edge)]] = edge;
  }
  const firstEdge = new Uint32Array(count + 1);
  const neighbour = new Uint32Array(triangles.length + hull.length);
  const edgeCorner = new Int32Array(neighbour.length);
  const onBorder = new Uint8Array(count);
  for (let cell = 0, filled = 0; cell < count; cell++) {
    for (let edge = arriving[cell]; edge >= 0; ) {
      neighbour[filled] = triangles[edge];
      edgeCorner[filled++] = (edge / 3) | 0;
      const leaving = nextHalfedge(edge);
      edge = halfedges[leaving];
      if (edge === arriving[cell]) break;
      if (edge >= 0) continue;
      onBorder[cell] = 1;
      neighbour[filled] = triangles[nextHalfedge(leaving)];
      edgeCorner[filled++] = -1;
    }
    firstEdge[cell + 1] = filled;
  }
  return { firstEdge, neighbour, edgeCorner, onBorder };
}

function measured(cells: Omit<Cells, 'distanceM' | 'areaM2'>): Cells {
  const { count, x, z, firstEdge, neighbour, edgeCorner, cornerX, cornerZ } = cells;
  const distanceM = new Float32Array(neighbour.length);
  const areaM2 = new Float32Array(count);
  for (let cell = 0; cell < count; cell++) {
    let twiceM2 = 0;
    let from = edgeCorner[firstEdge[cell + 1] - 1];
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      distanceM[edge] = length2(x[neighbour[edge]] - x[cell], z[neighbour[edge]] - z[cell]);
      const to = edgeCorner[edge];
      if (from >= 0 && to >= 0) {
        twiceM2 +=
          (cornerX[from] - x[cell]) * (cornerZ[to] - z[cell]) - (cornerZ[from] - z[cell]) * (cornerX[to] - x[cell]);
      }
      from = to;
    }
    areaM2[cell] = Math.abs(twiceM2) / 2;
  }
  return { ...cells, distanceM, areaM2 };
}

export function squareAt(sizeM: number, side: number, x: number, z: number): number {
  const column = clamp(Math.floor((x / sizeM + 0.5) * side), 0, side - 1);
  return clamp(Math.floor((z / sizeM + 0.5) * side), 0, side - 1) * side + column;
}

function cellsOfMesh(mesh: Delaunator<Float64Array>, sizeM: number): Cells {
  const { coords: sites, triangles, halfedges } = mesh;
  const count = sites.length / 2;
  const corners = cornersOf(sites, triangles, sizeM / 2);
  const x = new Float64Array(count);
  const z = new Float64Array(count);
  const side = Math.ceil(Math.sqrt(count / CELLS_PER_SQUARE));
  const nearCell = new Uint32Array(side * side);
  for (let cell = 0; cell < count; cell++) {
    x[cell] = sites[2 * cell];
    z[cell] = sites[2 * cell + 1];
    nearCell[squareAt(sizeM, side, x[cell], z[cell])] = cell;
  }
  for (let square = 1; square < nearCell.length; square++) nearCell[square] ||= nearCell[square - 1];
  const spacingM = sizeM / Math.sqrt(count);
  return measured({ count, sizeM, spacingM, x, z, triangles, halfedges, nearCell, ...corners, ...edgesOf(mesh) });
}

/** The cells of your own sites, as distinct x, z pairs. They should fill the square, with some at its corners and sides. */
export const cellsOfSites = (sites: ArrayLike<number>, sizeM: number): Cells =>
  cellsOfMesh(new Delaunator(Float64Array.from(sites)), sizeM);

/** One site somewhere in each square of a grid, and those of the outer squares on the border. */
function scatteredSites(seed: number, sizeM: number, cellCount: number): Float64Array {
  const side = Math.round(Math.sqrt(cellCount));
  const random = new Random(hashOf(seed, 'sites'));
  const sites = new Float64Array(2 * side * side);
  for (let row = 0, at = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const jitter = row % (side - 1) === 0 || column % (side - 1) === 0 ? 0 : 0.96;
      sites[at++] = ((column + jitter * (random.next() - 0.5)) / (side - 1) - 0.5) * sizeM;
      sites[at++] = ((row + jitter * (random.next() - 0.5)) / (side - 1) - 0.5) * sizeM;
    }
  }
  return sites;
}

export function makeCells({ settings: { seed, sizeM, cellCount } }: Pick<NaturalIsland, 'settings'>): Cells {
  const sites = scatteredSites(seed, sizeM, cellCount);
  const mesh = new Delaunator(sites);
  const moments = momentsOf(mesh, cornersOf(sites, mesh.triangles, sizeM / 2));
  for (const cell of mesh.hull) moments[3 * cell] = Infinity;
  for (let cell = 0; cell < sites.length / 2; cell++) {
    sites[2 * cell] += (OVERSHOOT * moments[3 * cell + 1]) / moments[3 * cell];
    sites[2 * cell + 1] += (OVERSHOOT * moments[3 * cell + 2]) / moments[3 * cell];
  }
  mesh.update();
  return cellsOfMesh(mesh, sizeM);
}
