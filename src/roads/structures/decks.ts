import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { SLAB_M } from '../../world/built/footprint.ts';
import { capMouth } from '../roadside/caps.ts';
import type { Roadside } from '../roadside/roadside.ts';
import { sweepFacets } from '../roadside/sweeps.ts';
import type { Face } from '../surface/face.ts';
import { copySurface, leavesLevel, type SideShape, sideCorners } from './shell.ts';

const PARAPET = { heightM: 0.95, footM: 0.42, topM: 0.26 };
/** The slab thins toward the fascia, so that the deck looks light. */
const FASCIA_M = 0.35;

/** Up the parapet, over its top, down the fascia and back under the roadside. */
const deckSide: SideShape = (outM, upM) => [
  [Math.max(0, outM - PARAPET.footM), Math.min(0, upM)],
  [Math.max(0, outM - PARAPET.topM), upM + PARAPET.heightM],
  [outM, upM + PARAPET.heightM],
  [outM, Math.min(0, upM) - FASCIA_M],
  [0, -SLAB_M],
];

/** The underside, fascias and parapets of a face, closed where the deck ends. */
export function addDeck(mesh: MeshBuilder, face: Face, roadside: Roadside): void {
  copySurface(mesh, face.part, -SLAB_M, 'down');
  const sides = new Map(face.edges.map((edge) => [edge, sideCorners(roadside.along(edge), deckSide)]));
  for (const [edge, corners] of sides) {
    sweepFacets(mesh, corners);
    if (!leavesLevel(edge)) continue;
    const right = [edge.points[edge.points.length - 1], ...corners[corners.length - 1]];
    const left = [edge.across.points[0], ...(sides.get(edge.across)?.[0] ?? [])];
    capMouth(mesh, edge, right, left);
  }
}
