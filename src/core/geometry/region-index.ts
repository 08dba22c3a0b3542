import { listOf } from '../collections/group-by.ts';
import { allCorners, boxOf } from './loops.ts';
import type { Region } from './polygons.ts';
import type { Point } from './vector.ts';

const EDGES_PER_BAND = 2;

/** A fast `contains` for many points of one region. Edges are sorted into east-west bands, and a point tests one band. */
export function containing(region: Region): (point: Point) => boolean {
  const corners = allCorners(region);
  const { minZ, maxZ } = boxOf(corners);
  const count = Math.ceil(corners.length / EDGES_PER_BAND);
  const bandsPerM = count / (maxZ - minZ || 1);
  const bandOf = (z: number) => Math.min(count - 1, Math.floor((z - minZ) * bandsPerM));
  const bands = listOf(count, (): number[] => []);
  for (const loop of region) {
    for (let i = 0, j = loop.length - 1; i < loop.length; j = i++) {
      const a = loop[j];
      const b = loop[i];
      const last = bandOf(Math.max(a.z, b.z));
      for (let band = bandOf(Math.min(a.z, b.z)); band <= last; band++) bands[band].push(a.x, a.z, b.x, b.z);
    }
  }
  return ({ x, z }) => {
    if (!(z >= minZ && z <= maxZ)) return false;
    const edges = bands[bandOf(z)];
    let winding = 0;
    for (let i = 0; i < edges.length; i += 4) {
      const fromZ = edges[i + 1];
      const toZ = edges[i + 3];
      if (fromZ > z === toZ > z) continue;
      if (edges[i] + ((z - fromZ) / (toZ - fromZ)) * (edges[i + 2] - edges[i]) > x) winding += toZ < fromZ ? 1 : -1;
    }
    return winding !== 0;
  };
}
