// A piece as parts of the world, and the outline that the ground meets.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { offset, signedArea, union } from '../../core/geometry/polygons.ts';
import { distanceToSegment, nearestShare } from '../../core/geometry/polyline.ts';
import { closed, stepsAlong } from '../../core/geometry/segments.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { aheadOf, lerp, planOf, rightOf, shifted } from '../../core/geometry/vector.ts';
import { modelMaterialName } from '../../scenery/materials/model-materials.ts';
import { hasMaterial, resolveMaterial } from '../../scenery/materials/resolve-material.ts';
import type { Corridor, Footprint, Ring, RingPoint } from '../../world/built/footprint.ts';
import { joinedTriangles } from '../../world/built/glb-scene.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';
import { meshFrom, placedPositions } from '../../world/built/things.ts';
import { linksAmong } from '../junctions/given-junctions.ts';
import type { PlannedJunction } from '../junctions/planned-junction.ts';
import type { Port } from '../plan/run-plan.ts';
import { linkSections } from '../roadside/footprint.ts';
import { cornersAt, firstsOf, looksUp, ON_LINE_M, pieceAt } from './piece-model.ts';

/** What lies on the ground, and so takes its place. */
const FLOORS: readonly Surface[] = ['road', 'curb', 'sidewalk', 'ground'];
const NOT_SOLID: readonly Surface[] = ['paint', 'water'];
const PLAIN_MATERIALS: Partial<Record<Surface, string>> = {
  road: 'asphalt',
  paint: 'paint-white',
  ground: 'grass',
  water: 'water',
};
/** Faces are grown by this before they are joined, which closes the hairlines between them. */
const HAIRLINE_M = 0.01;
const SMALLEST_HOLE_M2 = 1;
/** The ground follows the outline's heights in steps of this length. */
const STEP_M = 2;
const CURB_M = 0.3;

/** Corners on a port's line are put on the very line on which the road ends, so that no crack opens between the two. */
function weldToPorts(positions: Float64Array, ports: readonly Port[]): void {
  for (const port of ports) {
    for (let i = 0; i < positions.length; i += 3) {
      const corner = { x: positions[i], z: positions[i + 2] };
      const [aheadM, rightM] = [aheadOf(port, corner), rightOf(port, corner)];
      const edgeY = port.y + rightM * port.crossSlope;
      if (Math.abs(aheadM) > ON_LINE_M || Math.abs(rightM) > port.reachesM[1] + ON_LINE_M) continue;
      const { x, z } = shifted(port, 0, rightM);
      positions.set([x, Math.abs(positions[i + 1] - edgeY) < ON_LINE_M / 2 ? edgeY : positions[i + 1], z], i);
    }
  }
}

function ringsRound(parts: readonly MeshPart[], owner: string): Ring[] {
  const floors = joinedTriangles(parts.filter(({ surface }) => FLOORS.includes(surface)));
  const faces = firstsOf(floors)
    .map((first) => cornersAt(floors, first))
    .filter(looksUp);
  const sides = new BoxIndex(
    faces.flatMap((corners) => corners.map((corner, k) => [corner, corners[(k + 1) % 3]])),
    (side) => boxOf(side.map(planOf)),
  );
  function heightAt(point: Point): number {
    const near = sides.near(point.x, point.z, CURB_M).map(([from, to]) => ({
      awayM: distanceToSegment(planOf(from), planOf(to), point),
      y: lerp(from[1], to[1], nearestShare(planOf(from), planOf(to), point)),
    }));
    const leastM = Math.min(...near.map(({ awayM }) => awayM));
    // Of two levels, the ground meets the lower.
    return Math.min(...near.filter(({ awayM }) => awayM < leastM + HAIRLINE_M).map(({ y }) => y));
  }
  const grown = offset(union(faces.map((corners) => corners.map(planOf))), HAIRLINE_M, 'sharp');
  return offset(grown, -HAIRLINE_M, 'sharp')
    .filter((loop) => Math.abs(signedArea(loop)) > SMALLEST_HOLE_M2)
    .map((loop) => ({
      points: stepsAlong(closed(loop), STEP_M)
        .map(({ x, z }): RingPoint => ({ x, y: heightAt({ x, z }), z, outwardSlope: 0, edge: 'side', owner }))
        .filter(({ y }) => Number.isFinite(y)),
    }));
}

/** The parts and the footprint of the pieces among some junctions. */
export function buildPieces(
  junctions: readonly PlannedJunction[],
  context: BuildContext,
): Footprint & { parts: MeshPart[] } {
  const built = junctions
    .flatMap((junction) => [...junction.nodes.values()])
    .filter(([{ node }]) => node.stored.piece)
    .map((arms) => {
      const { id, stored } = arms[0].node;
      const { model, file, placement } = pieceAt(stored, context);
      const parts = model.meshes.map((mesh): MeshPart => {
        const { surface } = mesh;
        const positions = placedPositions(mesh.positions, placement);
        weldToPorts(
          positions,
          arms.flatMap(({ port }) => port ?? []),
        );
        const normals = mesh.normals && placedPositions(mesh.normals, { ...placement, at: [0, 0, 0], scale: 1 });
        // Blender numbers the copies of a material.
        const name = mesh.material?.name.replace(/\.\d+$/, '') ?? PLAIN_MATERIALS[surface] ?? 'concrete';
        const isOwn = mesh.material !== undefined && !hasMaterial(name, context.settings);
        const material = isOwn ? modelMaterialName(file, mesh.material?.index ?? 0) : name;
        // Our own materials lie flat on the world where they do on the roads, and so run on across a port.
        const { repeatM } = resolveMaterial(material, context.settings, context.files);
        const uvs =
          isOwn || !['road', 'ground'].includes(surface) ? mesh.uvs?.map((value) => value * repeatM) : undefined;
        const own = {
          owner: { kind: 'junction', id },
          surface,
          material,
          solid: !NOT_SOLID.includes(surface),
        } as const;
        return { ...own, ...meshFrom({ ...mesh, positions, normals, uvs }) };
      });
      const kind = stored.piece?.structure && (stored.piece.structure === 'bridge' ? 'deck' : 'tunnel');
      const corridors = kind
        ? linksAmong(arms).map((link): Corridor => ({ kind, owner: id, sections: linkSections(link) }))
        : [];
      return {
        parts: parts.filter(({ indices }) => indices.length > 0),
        rings: kind ? [] : ringsRound(parts, id),
        corridors,
      };
    });
  return {
    parts: built.flatMap(({ parts }) => parts),
    rings: built.flatMap(({ rings }) => rings),
    corridors: built.flatMap(({ corridors }) => corridors),
  };
}
