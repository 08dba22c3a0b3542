import { distance, lerp, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import type { Corridor, Footprint, Ring, RingPoint } from '../../world/built/footprint.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import { roadsideWidthM } from '../profile/roadside-profile.ts';
import { type Arm, alongArm, armPose } from '../run.ts';
import type { Edge, Face } from '../surface/face.ts';
import { surfaceStations } from '../surface/stations.ts';
import type { Roadside, SweptEdge } from './roadside.ts';

const SAME_M = 1e-6;
/** A patch is wider than its roads by its corners. */
const CORNER_MARGIN_M = 2.5;

/** Where a turning circle has a section, in radii from its centre toward its road. */
const BULB_SHARES = [-0.95, -0.7, -0.35, 0, 0.35, 0.6];

const CROSSINGS = { ground: 'open-end', deck: 'abutment', tunnel: 'portal' } as const;

/** What terrain must fit: the outer edges of all that lies on the ground, and the decks and tunnels between. */
export function footprintOf(faces: readonly Face[], { along: swept }: Roadside): Footprint {
  const rings: Ring[] = [];
  const seen = new Set<Edge>();
  for (const first of faces.filter((face) => face.level === 'ground').flatMap((face) => face.edges)) {
    if (swept(first).isIsland) continue;
    const points: RingPoint[] = [];
    for (let edge = first; !seen.has(edge); ) {
      seen.add(edge);
      const next = edge.next?.face.level === 'ground' ? edge.next : undefined;
      points.push(...sidePoints(edge, swept(edge)), ...(next ? [] : pointsAcross(edge, swept)));
      edge = next ?? edge.across;
    }
    const distinct = points.filter((point, i) => distance(point, points[(i + 1) % points.length]) > SAME_M);
    if (distinct.length > 2) rings.push({ points: distinct });
  }
  return {
    rings,
    corridors: faces.filter((face) => face.level !== 'ground').flatMap((face) => corridorsOf(face, swept)),
  };
}

function sidePoints({ face }: Edge, { rows, outer }: SweptEdge): RingPoint[] {
  return outer.map(({ x, y, z }, i) => ({
    x,
    y,
    z,
    outwardRad: Math.atan2(rows[i].outX, -rows[i].outZ),
    outwardSlope: 0,
    edge: 'side',
    owner: face.part.owner.id,
  }));
}

/** From the outer corner where an edge ends, over the road, to just before the outer corner where the next begins. */
function pointsAcross(edge: Edge, swept: (edge: Edge) => SweptEdge): RingPoint[] {
  const [last, before] = [edge.points[edge.points.length - 1], edge.points[edge.points.length - 2]];
  const [left] = edge.across.points;
  const across = [...swept(edge).ends[1].toReversed(), ...edge.mouthPoints, ...swept(edge.across).ends[0]];
  return across.map(({ x, y, z }) => ({
    x,
    y,
    z,
    outwardRad: Math.atan2(last.z - left.z, last.x - left.x),
    outwardSlope: (last.y - before.y) / distance(before, last),
    edge: CROSSINGS[edge.next?.face.level ?? 'ground'],
    owner: edge.face.part.owner.id,
  }));
}

function corridorsOf(face: Face, swept: (edge: Edge) => SweptEdge): Corridor[] {
  const kind = face.level === 'deck' ? 'deck' : 'tunnel';
  const owner = face.part.owner.id;
  if (!face.patch) {
    const [right, left] = face.edges.map((edge) => {
      const { rows, outer } = swept(edge);
      const bySource = new Map(rows.map((row, i) => [row.source, outer[i]]));
      return edge.points.map(
        (point): Vec3 => [(bySource.get(point) ?? point).x, point.y, (bySource.get(point) ?? point).z],
      );
    });
    return [{ kind, owner, sections: left.reverse().map((point, i) => ({ left: point, right: right[i] })) }];
  }
  const along = face.reaches.map(
    (reach): Corridor => ({
      kind,
      owner,
      sections: surfaceStations(reach).map((alongM) => {
        const { run } = reach;
        const isMouth = face.patch?.mouths.some((mouth) => mouth.run === run && mouth.alongM === alongM);
        const [left, right] = ([-1, 1] as const).map((side): Vec3 => {
          const rightM =
            side *
            (run.halfWidthAt(alongM) +
              roadsideWidthM(run.roadsideAt(alongM, side)) +
              (isMouth ? 0.45 : CORNER_MARGIN_M));
          const { x, z } = run.poseAt(alongM, rightM);
          return [x, run.verticalProfile.heightAt(alongM, side * run.halfWidthAt(alongM)), z];
        });
        return { left, right };
      }),
    }),
  );
  const bulbs = face.patch.junctions.filter((junction) => junction.kind === 'cul-de-sac');
  return [...along, ...bulbs.map(({ arms: [arm] }): Corridor => ({ kind, owner, sections: bulbSections(arm) }))];
}

/** A turning circle reaches past the end of its road, and wider. It lies on that road's slope. */
function bulbSections(arm: Arm): Corridor['sections'] {
  const { run } = arm;
  const radiusM = bulbRadiusM(arm) + roadsideWidthM(run.roadsideAt(alongArm(arm, 0), 1)) + CORNER_MARGIN_M;
  const [centreY, mouthY] = [0, arm.setbackM].map((outM) => run.verticalProfile.heightAt(alongArm(arm, outM)));
  return BULB_SHARES.map((share) => {
    const [left, right] = [-1, 1].map((side): Vec3 => {
      const { x, z } = shifted(armPose(arm, 0), share * radiusM, side * radiusM * Math.sqrt(1 - share ** 2));
      return [x, lerp(centreY, mouthY, (share * radiusM) / arm.setbackM), z];
    });
    return { left, right };
  });
}
