import { boxOf } from '../../../core/geometry/loops.ts';
import type { Vec3 } from '../../../core/geometry/vector.ts';
import { layOutPlan } from '../../../roads/lay-out-roads.ts';
import { footprintOf } from '../../../roads/roadside/footprint.ts';
import { buildRoadside } from '../../../roads/roadside/roadside.ts';
import { bulksOf } from '../../../scenery/props/bulk.ts';
import type { HeightAt } from '../../../scenery/props/footing.ts';
import { thingsOnGround } from '../../../scenery/terrain/layout.ts';
import { Earthworks } from '../../../scenery/terrain/mesher/earthworks.ts';
import { siteOf } from '../../../scenery/terrain/mesher/site.ts';
import type { Footprint } from '../../../world/built/footprint.ts';
import { withJoinedRings } from '../../../world/built/joined-rings.ts';
import type { MeshPart } from '../../../world/built/mesh.ts';
import { dressRoads } from '../../dress-roads.ts';
import { emptyShare, type Share } from '../chunk.ts';
import { type ChunkPlace, chunkAt, chunkName } from '../grid.ts';
import type { ChunkSource } from '../source.ts';
import { type CutLanes, cutLanes } from './cut-lanes.ts';
import { cutPart } from './cut-parts.ts';
import { planPiece } from './held-relief.ts';
import { type Outline, outlineOf } from './outline.ts';
import type { Piece } from './pieces.ts';

const ownerName = ({ owner }: Pick<MeshPart, 'owner'>) => `${owner.kind} ${owner.id}`;

export interface BuiltPiece extends Pick<CutLanes, 'lastLengths'> {
  /** By the name of the chunk. */
  shares: Map<string, Share>;
  outline: Outline;
}

/** The roads of one piece, dealt out to its chunks. */
export function buildPiece(piece: Piece, source: ChunkSource): BuiltPiece {
  const owners = new Set(piece.owners);
  const isWanted = (owner: MeshPart['owner']) => owners.has(ownerName({ owner }));
  const layout = layOutPlan({ ...planPiece(piece, source.ground), isWanted });
  const roadside = buildRoadside(layout);
  const footprint = withJoinedRings(footprintOf(layout.carriageway.faces, roadside));
  const heightAt = gradedGround(source, piece, footprint);
  const { parts, props } = dressRoads(layout, roadside, { heightAt, bulkOf: bulksOf(piece.world, new Map()) });
  const { lanes, lastLengths } = cutLanes(layout.graph.lanes.filter(({ road }) => owners.has(`road ${road}`)));

  const shares = new Map<string, Share>();
  const shareOf = (place: ChunkPlace) => {
    const share = shares.get(chunkName(place)) ?? emptyShare();
    shares.set(chunkName(place), share);
    return share;
  };
  const shareAt = ([x, , z]: Vec3) => shareOf(chunkAt(x, z));
  for (const { place, part } of parts.filter(({ owner }) => isWanted(owner)).flatMap(cutPart)) {
    shareOf(place).parts.push(part);
  }
  for (const { model, instance, owner } of props)
    if (isWanted(owner)) shareAt(instance.at).props.push({ model, instance });
  for (const { place, lane } of lanes) shareOf(place).lanes.push(lane);
  for (const junction of layout.graph.junctions.filter(({ id }) => isWanted({ kind: 'junction', id }))) {
    shareAt(junction.at).junctions.push(junction);
    shareAt(junction.at).lanes.push(...layout.graph.lanes.filter(({ id }) => junction.lanes.includes(id)));
  }
  const ids = new Set(piece.owners.map((owner) => owner.slice(owner.indexOf(' ') + 1)));
  for (const diagnostic of layout.diagnostics) {
    if (ids.has(diagnostic.ids[0])) shareAt(diagnostic.at).diagnostics.push(diagnostic);
  }
  return { shares, lastLengths, outline: outlineOf(footprint, ids) };
}

/** What piers and props stand on: the ground as it is graded, of which a chunk's triangles are a close copy. */
function gradedGround(source: ChunkSource, { world }: Piece, footprint: Footprint): HeightAt {
  // Heights need none of the lines that a box brings, so the smallest will do.
  const land = source.landIn(boxOf(Object.values(world.nodes).slice(0, 1)));
  const node = siteOf(land, footprint, source.grading);
  const earthworks = new Earthworks(node, boxOf(thingsOnGround(world, footprint), node.reachM));
  return (x, z) => (node.roads.windingAt(x, z) > 0 ? undefined : earthworks.heightAt(x, z));
}
