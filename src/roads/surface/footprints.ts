import { listOf } from '../../core/collections/group-by.ts';
import { counterClockwise, type Loop } from '../../core/geometry/polygons.ts';
import {
  DEG,
  lerp,
  type Point,
  type Pose,
  positiveAngle,
  shifted,
  smoothstep,
  TURN,
  turned,
} from '../../core/geometry/vector.ts';
import { flareLengthM, isBranch, oppositeArm } from '../junctions/corners.ts';
import { bulbRadiusM } from '../junctions/cul-de-sac.ts';
import { linksAmong } from '../junctions/given-junctions.ts';
import { type Arm, alongArm, armEdgeM, armMiddle, armPose, type Reach } from '../run.ts';
import { linkFootprints } from './link-footprints.ts';
import { MAX_TURN_RAD, planStations } from './stations.ts';

/** Pieces that only touch could leave a hairline between them, so each pokes this far into the next. */
const POKE_M = 0.3;
const FLARE_STEPS = 12;
const RING_TAPER_M = 6;

/** Counter-clockwise seen from above. */
export function discAt(centre: Pose, radiusM: number, stepRad: number): Loop {
  const steps = Math.ceil(TURN / stepRad);
  return listOf(steps, (i) => shifted(turned(centre, -(TURN * i) / steps), radiusM, 0));
}

export const edgePoint = ({ run }: Pick<Reach, 'run'>, alongM: number, side: number): Point =>
  run.poseAt(alongM, side * run.edgeAt(alongM, side));

/** The carriageway over a reach. */
export function reachFootprint(reach: Reach): Loop {
  const { run, fromM, toM } = reach;
  const atNodes = run.arms.filter(
    (arm) => (arm.atEnd ? toM >= run.lengthM : fromM <= 0) && arm.node.degree > 1 && !arm.links,
  );
  const [startTip, endTip] = run.arms.map((arm) => (atNodes.includes(arm) ? [armMiddle(arm, -POKE_M)] : []));
  const tapers = atNodes
    .map((arm) => ({ arm, atNodeM: arm.ringHalfWidthM, lengthM: Math.min(RING_TAPER_M, arm.setbackM) }))
    .filter(({ atNodeM }) => atNodeM < Infinity);
  const stationsM = planStations(
    reach,
    tapers.map(({ arm, lengthM }) => alongArm(arm, lengthM)),
  );
  const edge = (side: number) =>
    stationsM.map((alongM) => {
      let halfWidthM = run.edgeAt(alongM, side);
      for (const { arm, atNodeM, lengthM } of tapers) {
        const share = alongArm(arm, alongM) / lengthM;
        if (atNodeM < halfWidthM && share < 0.99) halfWidthM = lerp(atNodeM, halfWidthM, share);
      }
      return run.poseAt(alongM, side * halfWidthM);
    });
  return [...startTip, ...edge(1), ...endTip, ...edge(-1).reverse()];
}

/** What a node adds to the footprints of its arms, which come clockwise. */
export function nodeFootprints(arms: readonly Arm[]): Loop[] {
  if (arms[0].links) return linkFootprints(linksAmong(arms));
  if (arms.length === 1) {
    const radiusM = bulbRadiusM(arms[0]);
    return [discAt(armPose(arms[0], 0), radiusM, Math.min(MAX_TURN_RAD, Math.sqrt(0.1 / radiusM)))];
  }
  // A roundabout keeps its own width past every entry, so that its island stays round.
  const ring = arms.filter((arm) => arm.road.isRing);
  if (ring.length > 1 && ring.length < arms.length) return nodeFootprints(ring);
  const edgeM = (arm: Arm, side: number) => {
    const opposite = oppositeArm(arm, arms);
    return Math.max(armEdgeM(arm, 0, side), opposite ? armEdgeM(opposite, 0, -side) : -Infinity);
  };
  const flares = arms.flatMap((arm) => {
    const wishedM = flareLengthM(arm, arms);
    // The branches of a fork keep the trunk's width until they part, or the road would have a waist.
    return wishedM > 0 ? [flare(arm, (side) => edgeM(arm, side), isBranch(arm, arms) ? Infinity : wishedM)] : [];
  });
  const headingOf = (arm: Arm) => armPose(arm, 0).headingRad;
  const sectors = arms.flatMap((a) => {
    const clockwiseRad = (b: Arm) => positiveAngle(headingOf(b) - headingOf(a) - 1e-6);
    const neighbour = arms.reduce((best, b) => (clockwiseRad(b) < clockwiseRad(best) ? b : best));
    const others = arms.filter((b) => b === neighbour || b === oppositeArm(a, arms) || a === oppositeArm(b, arms));
    return others
      .filter((b) => b !== a && clockwiseRad(b) > Math.PI)
      .map((b) => {
        const widerM = Math.max(armEdgeM(a, 0, 1), armEdgeM(b, 0, -1));
        const [fromM, toM] = b === neighbour ? [edgeM(a, 1), edgeM(b, -1)] : [widerM, widerM];
        return sector(armPose(a, 0), clockwiseRad(b) - Math.PI, fromM, toM);
      });
  });
  return [...flares, ...sectors].map(counterClockwise);
}

/** An arm that continues a wider one narrows smoothly from that one's width. */
function flare(arm: Arm, startEdgeM: (side: number) => number, wishedM: number): Loop {
  const lengthM = Math.min(wishedM, arm.setbackM - POKE_M);
  const edge = (side: number) =>
    listOf(FLARE_STEPS + 1, (step) => {
      const outM = (lengthM * step) / FLARE_STEPS;
      const outward = arm.atEnd ? -side : side;
      const edgeM = lerp(startEdgeM(outward), armEdgeM(arm, outM, outward), smoothstep(step / FLARE_STEPS));
      return arm.run.poseAt(alongArm(arm, outM), side * edgeM);
    });
  return [armMiddle(arm, -POKE_M), ...edge(1), ...edge(-1).reverse()];
}

/** The wedge on the outside of a bend at a node, from the right of `start` on clockwise. It laps over both arms. */
function sector(start: Pose, spanRad: number, fromRadiusM: number, toRadiusM: number): Loop {
  const steps = Math.ceil(spanRad / MAX_TURN_RAD);
  const at = (roundRad: number, radiusM: number) => shifted(turned(start, roundRad), 0, radiusM);
  const rim = listOf(steps + 1, (i) => at((spanRad * i) / steps, lerp(fromRadiusM, toRadiusM, smoothstep(i / steps))));
  return [start, at(-20 * DEG, 1), ...rim, at(spanRad + 20 * DEG, 1)];
}
