import { groupBy } from '../../core/collections/group-by.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { clamp, lerp, type Pose, shifted } from '../../core/geometry/vector.ts';
import { SLAB_M } from '../../world/built/footprint.ts';
import type { Settings } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { PartSet } from '../part-set.ts';
import { covering } from '../plan/ranges.ts';
import type { Cover } from '../roadside/cover.ts';
import type { FaceReach } from '../roadside/face-reaches.ts';
import type { Roadside } from '../roadside/roadside.ts';
import { hasGround } from '../roadside/roadside.ts';
import { sweepFacets } from '../roadside/sweeps.ts';
import { alongArm, type Run } from '../run.ts';

/** The place of a pier, before the ground is known. */
export interface Pier {
  owner: MeshPart['owner'];
  pose: Pose;
  deckY: number;
  halfWidthM: number;
  crossSlope: number;
  /** Where it ends if it finds no ground. */
  footY: number;
}

/** With no ground to stand on, a pier ends at the lowest road this near: in a world of banks, and in one with terrain. */
export const pierReachM = (settings: Settings) => (hasGround(settings) ? 20 : 80);

const LEAST_PIER_M = 5;
const SPAN_M = 22;
const SHORTEST_SPAN_M = 7;
const SEARCH_STEP_M = 1.5;
const HALF_THICKNESS_M = 0.5;
const CLEARANCE_M = 0.3;
const HEAD_M = 1.3;
/** The head spreads along the road too. A ray cast down from the lanes would meet a plumb face at any height. */
const HEAD_HALF_THICKNESS_M = 0.65;
const LOWEST_M = 1;
/** Into the ground, which may slope, and into the slab, which may tilt. */
const SUNK_M = { foot: 1.5, head: 0.25 };

/** A pier about every `SPAN_M` under each deck of a run, moved along it or left out where a road lies below. */
export function piersOf(reaches: readonly FaceReach[], cover: Cover, { room }: Roadside, settings: Settings): Pier[] {
  const planeY = settings.terrain?.kind === 'banks' ? settings.terrain.groundY : undefined;
  return unbroken(reaches.filter(({ face }) => face.level === 'deck')).flatMap((bridge) => {
    const [{ run, fromM }, { toM }] = [bridge[0], bridge[bridge.length - 1]];
    const spans = Math.round((toM - fromM) / SPAN_M);
    const placesM = junctionsOn(run, fromM, toM).filter((alongM) => isFree(run, alongM, cover));
    let lastM = fromM;
    for (let i = 1; i < spans; i++) {
      const alongM = placesAbout(lerp(fromM, toM, i / spans)).find(
        (atM) => atM > lastM + SHORTEST_SPAN_M && atM < toM - SHORTEST_SPAN_M && isFree(run, atM, cover),
      );
      if (alongM === undefined) continue;
      lastM = alongM;
      placesM.push(alongM);
    }
    return placesM.map((alongM): Pier => {
      const [pose, deckY] = [
        run.poseAt(alongM, run.shiftAt(alongM)),
        run.verticalProfile.heightAt(alongM, run.shiftAt(alongM)),
      ];
      const roadsNear = () => room.within(boxOf([pose], pierReachM(settings)));
      return {
        owner: covering(bridge, alongM).face.part.owner,
        pose,
        deckY,
        halfWidthM: run.halfWidthAt(alongM),
        crossSlope: run.verticalProfile.crossSlopeAt(alongM),
        footY: planeY ?? roadsNear().reduce((y, { a }) => Math.min(y, a.y), deckY - LEAST_PIER_M),
      };
    });
  });
}

/** The piers as meshes, each down to the ground. */
export function raisePiers(piers: readonly Pier[], heightAt: (x: number, z: number) => number | undefined): MeshPart[] {
  return [...groupBy(piers, ({ owner }) => `${owner.kind} ${owner.id}`).values()].flatMap((own) => {
    const parts = new PartSet(own[0].owner);
    for (const pier of own)
      addPier(parts.mesh('structure', 'concrete'), pier, heightAt(pier.pose.x, pier.pose.z) ?? pier.footY);
    return parts.finish();
  });
}

/** A junction on a deck gets one pier, from the first of its roads. */
const junctionsOn = (run: Run, fromM: number, toM: number) =>
  run.arms
    .filter(({ node, isFirst }) => node.degree > 2 && isFirst)
    .map((arm) => alongArm(arm, 0))
    .filter((alongM) => alongM >= fromM && alongM <= toM);

function unbroken(reaches: FaceReach[]): FaceReach[][] {
  const bridges: FaceReach[][] = [];
  for (const reach of reaches) {
    const last = bridges.at(-1);
    if (last?.at(-1)?.toM === reach.fromM) last.push(reach);
    else bridges.push([reach]);
  }
  return bridges;
}

/** The nearest first. */
const placesAbout = (alongM: number) =>
  Array.from({ length: SPAN_M / SEARCH_STEP_M + 4 }, (_, i) => alongM + (-1) ** i * Math.ceil(i / 2) * SEARCH_STEP_M);

const headHalfWidthM = (roadHalfWidthM: number) => 0.7 * roadHalfWidthM;
const stemHalfWidthM = (roadHalfWidthM: number) => clamp(0.35 * roadHalfWidthM, 0.7, 4);

function isFree(run: Run, alongM: number, cover: Cover): boolean {
  const deckY = run.verticalProfile.heightAt(alongM);
  const halfWidthM = headHalfWidthM(run.halfWidthAt(alongM));
  const steps = Math.ceil(halfWidthM / HALF_THICKNESS_M);
  for (let step = 0; step <= steps; step++) {
    const point = run.poseAt(alongM, run.shiftAt(alongM) + lerp(-halfWidthM, halfWidthM, step / steps));
    const near = cover.near(point, HALF_THICKNESS_M * Math.SQRT2 + CLEARANCE_M);
    if (near.some(({ face, y }) => y < deckY - (face.level === 'deck' ? 2 : SLAB_M))) return false;
  }
  return true;
}

/** A stem with chamfered corners, which spreads into a head. */
function addPier(mesh: MeshBuilder, { pose, deckY, halfWidthM, crossSlope }: Pier, groundY: number): void {
  const undersideY = deckY - SLAB_M;
  if (undersideY - groundY < LOWEST_M) return;
  const [stemM, headM] = [stemHalfWidthM(halfWidthM), headHalfWidthM(halfWidthM)];
  sweepFacets(mesh, [
    ring(pose, stemM, groundY - SUNK_M.foot, 0),
    ring(pose, stemM, Math.max(groundY, undersideY - HEAD_M), 0),
  ]);
  sweepFacets(mesh, [
    ring(pose, stemM, Math.max(groundY, undersideY - HEAD_M), 0),
    ring(pose, headM, undersideY + SUNK_M.head, crossSlope, HEAD_HALF_THICKNESS_M),
  ]);
}

function ring(pose: Pose, halfWidthM: number, y: number, tilt: number, thickM = HALF_THICKNESS_M) {
  const cutM = HALF_THICKNESS_M / 2;
  const half = [
    [-thickM, halfWidthM - cutM],
    [cutM - thickM, halfWidthM],
    [thickM - cutM, halfWidthM],
    [thickM, halfWidthM - cutM],
  ];
  return [...half, ...half.map(([aheadM, rightM]) => [-aheadM, -rightM]), half[0]].map(([aheadM, rightM]) => {
    const { x, z } = shifted(pose, aheadM, rightM);
    return { x, y: y + tilt * rightM, z };
  });
}
