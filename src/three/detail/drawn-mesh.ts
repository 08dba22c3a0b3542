import { type BufferGeometry, type Material, Mesh } from 'three/webgpu';
import { once } from '../../core/collections/memoized.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Drawn } from '../drawn.ts';
import { sortTriangles } from './cells.ts';
import { flatten } from './flatten.ts';
import { asSource, type Pass, regionAt } from './passes.ts';

/** Where a pixel spans more than the height of a curb, its profile cannot be seen. */
const FLAT_CURB_FROM_M = 0.15;

/** A mesh of a tile, whose geometry is relative to the tile's region. It is drawn cell by cell, through a pool. */
export function pooledMesh(geometry: BufferGeometry, material: Material, tile: Point, hash: number) {
  const mesh = asSource(new Mesh(geometry, material));
  mesh.position.copy(regionAt(tile));
  mesh.receiveShadow = true;
  const { cells, box } = sortTriangles(geometry, mesh.position);
  const whole = { geometry, cells };
  const flattened = once(() => flatten(geometry, cells));
  const draw = (pass: Pass) => {
    const seen = pass.sight.sees(box);
    if (seen === 'none' || !mesh.frustumCulled || (pass.isShadow && !mesh.castShadow)) return;
    const pool = pass.triangles(mesh);
    const isCurb = mesh.userData.surface === 'curb';
    for (let i = 0; i < cells.length; i++) {
      if (seen === 'some' && pass.sight.sees(cells[i].box) === 'none') continue;
      const level = isCurb && pass.sight.pixelM(cells[i].box) > FLAT_CURB_FROM_M ? flattened() : whole;
      pool.add(level.geometry, level.cells[i].from, level.cells[i].to);
    }
  };
  return { object: mesh, hash, box, draw, dispose: () => geometry.dispose() } satisfies Drawn;
}

/** The same for a mesh that needs a call of its own: one with a table of paint, or that must be sorted by depth. */
export function loneMesh(...made: Parameters<typeof pooledMesh>): ReturnType<typeof pooledMesh> {
  const drawn = pooledMesh(...made);
  let seenBy: { pass: Pass; sight: Pass['sight'] } | undefined;
  drawn.object.intersectsFrustum = () => seenBy?.pass.group.visible === true && seenBy.pass.sight === seenBy.sight;
  drawn.draw = (pass) => {
    if (pass.sight.sees(drawn.box) !== 'none') seenBy = { pass, sight: pass.sight };
  };
  return drawn;
}
