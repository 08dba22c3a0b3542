// Cuts and fills one tile of the user's ground. The faces that the earthworks move are meshed anew, with their own edges among
// the break lines, so each new triangle lies in one old face and takes its material and its texture from that. The other faces
// are copied as they are.

import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { innerGrid } from '../../../core/geometry/inner-grid.ts';
import type { Box } from '../../../core/geometry/loops.ts';
import { boxLoop, boxOf, clippedToConvex, inBox, owns } from '../../../core/geometry/loops.ts';
import type { Loop } from '../../../core/geometry/polygons.ts';
import { contains, signedArea } from '../../../core/geometry/polygons.ts';
import type { Segment } from '../../../core/geometry/segments.ts';
import { closed, segmentsOf, stepsAlong } from '../../../core/geometry/segments.ts';
import { planeHeight } from '../../../core/geometry/triangle-grid.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Footprint } from '../../../world/built/footprint.ts';
import { joinedTriangles } from '../../../world/built/glb-scene.ts';
import type { MeshPart } from '../../../world/built/mesh.ts';
import type { ModelTerrain } from '../../../world/document/schema/terrain.ts';
import { isEmpty } from '../layout.ts';
import { Earthworks } from '../mesher/earthworks.ts';
import type { Land } from '../mesher/land.ts';
import type { MeshedTile } from '../mesher/mesh-tile.ts';
import { meshTile } from '../mesher/mesh-tile.ts';
import type { Grading, Worksite } from '../mesher/site.ts';
import { siteOf } from '../mesher/site.ts';
import { groundPainter } from '../painter.ts';
import type { GroundModel, ModelFace } from './ground-model.ts';
import { planOfFace } from './ground-model.ts';
import type { CopiedCorner } from './model-copy.ts';
import { ModelCopy, partsOfCopies } from './model-copy.ts';

/** Less than this is no earthwork. */
const MOVED_M = 1e-4;
const LEAST_AREA_M2 = 1e-6;
/** A face is tried for earthworks at points this far apart. */
const PROBE_M = 4;

const middleOfFace = ([a, b, c]: Point[]): Point => ({ x: (a.x + b.x + c.x) / 3, z: (a.z + b.z + c.z) / 3 });

/** Whether a face looks up and has no other over it. Walls, overhangs and caves are never moved. */
function isOnTop(face: ModelFace, model: GroundModel): boolean {
  const {
    mesh: { positions, indices },
    first,
  } = face;
  const corners = planOfFace(face);
  if (signedArea(corners) < LEAST_AREA_M2) return false;
  const { x, z } = middleOfFace(corners);
  const y = planeHeight(positions, 3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2], x, z);
  return y > (model.topAt(x, z) ?? y) - MOVED_M;
}

/** Whether a road lies on or near a piece of a face, or a cutting or a bank reaches it. */
function isMoved(piece: Loop, earthworks: Earthworks, site: Worksite): boolean {
  const rim = stepsAlong(closed(piece), PROBE_M);
  const probes = [...rim, ...(rim.length > piece.length ? innerGrid([piece], PROBE_M, 0) : [])];
  return probes.some(
    ({ x, z }) =>
      Math.abs(earthworks.heightAt(x, z) - site.land.heightAt(x, z)) > MOVED_M ||
      earthworks.roadDistanceM < PROBE_M ||
      site.roads().windingAt(x, z) > 0,
  );
}

export function cutTile(
  box: Box,
  grading: Grading,
  footprint: Footprint,
  model: GroundModel,
  terrain: ModelTerrain,
): MeshedTile {
  const copy = new ModelCopy();
  const land: Land = { heightAt: model.heightAt };
  const bare = isEmpty(footprint) ? undefined : siteOf(land, footprint, grading, box);
  const earthworks = bare && new Earthworks(bare);
  const moved: { face: ModelFace; corners: Point[] }[] = [];
  for (const face of model.facesIn(box)) {
    const corners = planOfFace(face);
    if (!isOnTop(face, model)) {
      if (owns(box, middleOfFace(corners))) copy.addFace(face);
      continue;
    }
    const piece = clippedToConvex(corners, boxLoop(box));
    if (signedArea(piece) < LEAST_AREA_M2) continue;
    if (bare && earthworks && isMoved(piece, earthworks, bare)) moved.push({ face, corners });
    else if (corners.every((corner) => inBox(box, corner))) copy.addFace(face);
    else
      copy.addPiece(
        face,
        piece.map((corner) => ({ ...corner, riseM: 0 })),
      );
  }
  const walls: MeshPart[] = [];
  if (moved.length > 0) {
    const index = new BoxIndex(moved, ({ corners }) => boxOf(corners));
    const faceAt = (point: Point) =>
      index.near(point.x, point.z).find(({ corners }) => contains([corners], point))?.face;
    // Two faces share each edge, and run along it opposite ways.
    const edges = moved.flatMap(({ corners }) => segmentsOf(closed(corners)));
    const keyOf = ({ ax, az, bx, bz }: Segment) => [`${ax} ${az}`, `${bx} ${bz}`].sort().join();
    const breakLines = [...new Map(edges.map((edge) => [keyOf(edge), edge])).values()];
    const { parts, ground } = meshTile(siteOf({ ...land, breakLines }, footprint, grading, box), {
      painter: groundPainter(terrain.colors),
    });
    const [{ positions: p, indices }] = ground.ground;
    for (let i = 0; i < indices.length; i += 3) {
      const corners = Array.from(indices.subarray(i, i + 3), (corner): CopiedCorner => {
        const [x, y, z] = p.subarray(3 * corner, 3 * corner + 3);
        const riseM = y - model.heightAt(x, z);
        return { x, z, riseM: Math.abs(riseM) > MOVED_M ? riseM : 0 };
      });
      const face = faceAt(middleOfFace(corners));
      if (face) copy.addPiece(face, corners);
    }
    walls.push(...parts.filter(({ surface }) => surface === 'structure'));
  }
  const copies = copy.finish();
  return {
    parts: [...partsOfCopies(copies, terrain, `${box.minX},${box.minZ}`), ...walls],
    ground: { box, ground: [joinedTriangles(copies.map(([, mesh]) => mesh))] },
  };
}
