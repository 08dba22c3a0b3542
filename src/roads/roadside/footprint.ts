import { distance, lerp, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import type { Corridor, Footprint, RingPoint } from '../../world/built/footprint.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import type { OpenLink } from '../junctions/given-junctions.ts';
import { linksAmong } from '../junctions/given-junctions.ts';
import { roadsideWidthM } from '../profile/roadside-profile.ts';
import { type Arm, alongArm, armPose, armSample, hasBulb } from '../run.ts';
import type { Edge, Face } from '../surface/face.ts';
import { subdivided, surfaceStations } from '../surface/stations.ts';
import type { Roadside } from './roadside.ts';
import type { SweptEdge } from './rows.ts';

const SAME_M = 1e-6;
/** A patch is wider than its roads by its corners. */
const CORNER_MARGIN_M = 2.5;
/** Half a lane and a sidewalk. */
const LINK_CORRIDOR_M = 4;

/** Where a turning circle has a section, in radii from its centre toward its road. */
const BULB_SHARES = [-0.95, -0.7, -0.35, 0, 0.35, 0.6];

const CROSSINGS = { ground: 'open-end', deck: 'abutment', tunnel: 'portal' } as const;

/** A long road has a ring for each so many of its cross-sections, so that a tile beside it needs only a few points. */
const SECTIONS_A_RING = 32;

/** What terrain must fit of some faces: their outer edges where they lie on the ground, and else their decks or tunnels. */
export function footprintOf(faces: readonly Face[], roadside: Roadside): Footprint {
  const islands = faces.flatMap((face) => roadside.islands.get(face) ?? []);
  const rings = [
    ...faces.filter(({ level }) => level === 'ground').flatMap((face) => ringsOf(face, roadside.along)),
    ...islands.map(({ edges }) => edges.flatMap((edge) => sideOf(edge, roadside.along)).reverse()),
  ];
  const isDistinct = (point: RingPoint, i: number, all: RingPoint[]) =>
    distance(point, all[(i + 1) % all.length]) > SAME_M;
  return {
    rings: rings.map((points) => ({ points: points.filter(isDistinct) })).filter(({ points }) => points.length > 2),
    corridors: faces.filter(({ level }) => level !== 'ground').flatMap((face) => corridorsOf(face, roadside.along)),
  };
}

const asSeam = ({ x, y, z, outwardSlope, owner }: RingPoint): RingPoint => ({
  x,
  y,
  z,
  outwardSlope,
  edge: 'seam',
  owner,
});

/** An edge's outer corners. An island is covered as a road is, so the edges round it are seams. */
function sideOf(edge: Edge, along: Roadside['along']): RingPoint[] {
  const swept = along(edge);
  const points = swept.outer.map((_, i) => sidePoint(edge, swept, i));
  return swept.isIsland ? points.map(asSeam) : points;
}

/** From the start of an edge to the start of the next one round its face. */
function sideAndMouth(edge: Edge, along: Roadside['along']): RingPoint[] {
  const { next } = edge;
  if (next === edge) return sideOf(edge, along);
  // The seam starts at the next face's own corner, so that both faces draw the very same line.
  const isSeam = next?.face.level === 'ground';
  return sideOf(edge, along).concat(isSeam ? asSeam(sidePoint(edge, along(next), 0)) : pointsAcross(edge, along));
}

function ringsOf(face: Face, along: Roadside['along']): RingPoint[][] {
  if (!face.patch) return sweptRings(face, along);
  const seen = new Set<Edge>();
  return face.edges.map((first) => {
    const points: RingPoint[] = [];
    for (let edge = first; !seen.has(edge); edge = edge.across) {
      seen.add(edge);
      points.push(...sideAndMouth(edge, along));
    }
    return points;
  });
}

function sweptRings({ edges }: Face, along: Roadside['along']): RingPoint[][] {
  const [right, left] = edges.map((edge) => sideAndMouth(edge, along));
  // A road that closes on itself has two edges that never meet.
  if (edges[0].next === edges[0]) for (const side of [right, left]) side.push(asSeam(side[0]));
  const [rightRows, leftRows] = edges.map((edge) => along(edge).rows);
  const last = edges[0].points.length - 1;
  const rings: RingPoint[][] = [];
  let [rightFrom, leftSide] = [0, left];
  let [rightCut, leftCut] = [0, leftRows.length - 1];
  for (let section = SECTIONS_A_RING; section < last - SECTIONS_A_RING / 4; section += SECTIONS_A_RING) {
    // Of a fan of rows at one point, the last is taken.
    const [rightPoint, leftPoint] = [edges[0].points[section], edges[1].points[last - section]];
    while (rightRows[rightCut].source !== rightPoint || rightRows[rightCut + 1].source === rightPoint) rightCut++;
    while (leftRows[leftCut].source !== leftPoint) leftCut--;
    rings.push([...right.slice(rightFrom, rightCut), asSeam(right[rightCut]), ...leftSide.slice(leftCut)]);
    [rightFrom, leftSide] = [rightCut, [...left.slice(0, leftCut), asSeam(left[leftCut])]];
  }
  return [...rings, [...right.slice(rightFrom), ...leftSide]];
}

function sidePoint({ face }: Edge, { outer }: SweptEdge, i: number): RingPoint {
  const { x, y, z } = outer[i];
  return { x, y, z, outwardSlope: 0, edge: 'side', owner: face.part.owner.id };
}

/** From the outer corner where an edge ends, over the road, to just before the outer corner where the next begins. */
function pointsAcross(edge: Edge, swept: (edge: Edge) => SweptEdge): RingPoint[] {
  const [last, before] = [edge.points[edge.points.length - 1], edge.points[edge.points.length - 2]];
  const across = [...swept(edge).ends[1].toReversed(), ...edge.mouthPoints, ...swept(edge.across).ends[0]];
  return across.map(({ x, y, z }) => ({
    x,
    y,
    z,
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
            (run.edgeAt(alongM, side) +
              roadsideWidthM(run.roadsideAt(alongM, side)) +
              (isMouth ? 0.45 : CORNER_MARGIN_M));
          const { x, z } = run.poseAt(alongM, rightM);
          return [x, run.verticalProfile.heightAt(alongM, side * run.edgeAt(alongM, side)), z];
        });
        return { left, right };
      }),
    }),
  );
  const bulbs = face.patch.junctions.filter((junction) => junction.arms.some(hasBulb));
  const links = linksAmong(face.patch.junctions.flatMap(({ arms }) => arms)).map(
    (link): Corridor => ({ kind, owner, sections: linkSections(link) }),
  );
  return [
    ...along,
    ...links,
    ...bulbs.map(({ arms: [arm] }): Corridor => ({ kind, owner, sections: bulbSections(arm) })),
  ];
}

/** A stored path may lie far from the roads of its junction. */
export function linkSections({ from, to, path, seats }: OpenLink): Corridor['sections'] {
  const [startY, endY] = [from, to].map((arm) => armSample(arm, arm.setbackM).y);
  const outM = LINK_CORRIDOR_M + CORNER_MARGIN_M;
  return subdivided(path.stations(0, path.lengthM, 0.2, outM, 0.5), seats ? outM : Infinity).map((alongM) => {
    const [left, right] = [-1, 1].map((side): Vec3 => {
      const { x, z } = shifted(path.at(alongM), 0, side * outM);
      const share = alongM / path.lengthM;
      return [x, seats?.[Math.round(share * (seats.length - 1))].y ?? lerp(startY, endY, share), z];
    });
    return { left, right };
  });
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
