import { boxOf } from '../../core/geometry/loops.ts';
import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { shifted } from '../../core/geometry/vector.ts';
import { HEADROOM_M, SLAB_M } from '../../world/built/footprint.ts';
import { capSection, mouthPose, outOfMouth } from '../roadside/caps.ts';
import { LEDGE_M, type Roadside } from '../roadside/roadside.ts';
import { sweepFacets } from '../roadside/sweeps.ts';
import type { Edge, Face, SurfacePoint } from '../surface/face.ts';
import { copySurface, leavesLevel, lifted, type SideShape, sideCorners } from './shell.ts';

/** The rest of the slab is left to whatever road lies on top, since a junction below may stray from its planned height. */
const ROOF_M = HEADROOM_M + SLAB_M / 7;
const WALL_M = 0.2;
const KERB_M = 0.2;
const HAUNCH_M = 0.4;
const FOOTING_M = 0.3;
/** A portal is a frame that stands proud of the tunnel's end. Its lintel overhangs, so no plumb face stands over a lane. */
const PORTAL = { depthM: 0.35, topM: HEADROOM_M + 1.1, overhang: 0.06, copingM: 0.06 };
/** Where a road passes over this near, the portal stays as low as the roof. */
const ROAD_ABOVE_M = 12;

/** Over the kerb, up the wall, and back over the roadside. */
const lining: SideShape = (outM, upM) => {
  const [kerbM, wallM] = [Math.max(0, outM - LEDGE_M), Math.max(0, outM - WALL_M)];
  return [
    [kerbM, -FOOTING_M],
    [kerbM, upM + KERB_M],
    [wallM, upM + KERB_M],
    [wallM, HEADROOM_M - HAUNCH_M],
    [wallM - HAUNCH_M, HEADROOM_M],
    [Math.min(0, wallM - HAUNCH_M), HEADROOM_M],
  ];
};

const outside =
  (topM: number): SideShape =>
  (outM) => [
    [0, topM],
    [outM, topM],
    [outM, -FOOTING_M],
  ];

/** The walls, ceiling and outer shell of a face, with a portal wherever the tunnel ends. */
export function addTunnel(mesh: MeshBuilder, face: Face, roadside: Roadside): void {
  copySurface(mesh, face.part, HEADROOM_M, 'down');
  copySurface(mesh, face.part, ROOF_M, 'up');
  for (const edge of face.edges) {
    sweepFacets(mesh, sideCorners(roadside.along(edge), lining));
    sweepFacets(mesh, sideCorners(roadside.along(edge), outside(ROOF_M)));
    if (leavesLevel(edge)) addPortal(mesh, edge, roadside);
  }
}

function addPortal(mesh: MeshBuilder, edge: Edge, roadside: Roadside): void {
  const right = (shape: SideShape) => sideCorners(roadside.along(edge), shape).at(-1) ?? [];
  const left = (shape: SideShape) => sideCorners(roadside.along(edge.across), shape)[0].reverse();
  const across = (upM: number) => edge.mouthPoints.map((point) => lifted(point, upM));
  const corners = [edge.across.points[0], edge.points[edge.points.length - 1]];
  const isUnderRoad = roadside.room
    .within(boxOf(corners, ROAD_ABOVE_M))
    .some(({ a }) => a.y > corners[0].y + HEADROOM_M / 2);
  const topM = isUnderRoad ? ROOF_M : PORTAL.topM;
  const top = outside(topM - PORTAL.copingM);
  const [leftTop, rightTop] = [left(top), right(top)];
  const crown = [...leftTop.slice(1), ...across(topM - PORTAL.copingM).reverse(), ...rightTop.slice(0, -1)];
  const below = [rightTop[rightTop.length - 1], ...right(lining), ...across(HEADROOM_M), ...left(lining), leftTop[0]];
  const pose = mouthPose(edge);
  const ceilingY = Math.min(corners[0].y, corners[1].y) + HEADROOM_M;
  const overhangM = ({ y }: SurfacePoint) => PORTAL.overhang * Math.max(0, y - ceilingY);
  const behind = (point: SurfacePoint) => outOfMouth(point, pose, -overhangM(point));
  const before = (point: SurfacePoint) => outOfMouth(point, pose, PORTAL.depthM + overhangM(point));
  const raised = (point: SurfacePoint) => lifted(point, PORTAL.copingM);
  const [back, front] = [behind, before].map((moved) => [...below, ...crown].map(moved));
  const [first, last] = [crown[0], crown[crown.length - 1]];
  const sides = (moved: typeof before) => [
    raised(moved(last)),
    ...[last, ...below, first].map(moved),
    raised(moved(first)),
  ];
  sweepFacets(mesh, [sides(behind), sides(before)]);
  // The coping's faces are plumb, so from below its top is hidden behind the lintel right up to the edge.
  sweepFacets(
    mesh,
    crown.map((point) => [before(point), raised(before(point)), raised(behind(point)), behind(point)]),
  );
  capSection(mesh, front, shifted(pose, PORTAL.depthM, 0));
  capSection(mesh, back, { ...pose, headingRad: pose.headingRad + Math.PI });
}
