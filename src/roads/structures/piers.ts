import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { clamp, lerp, type Point, type Pose, shifted } from '../../core/geometry/vector.ts';
import { SLAB_M } from '../../world/built/footprint.ts';
import type { Cover } from '../roadside/cover.ts';
import { type FaceReach, reachesByRun } from '../roadside/face-reaches.ts';
import { sweepFacets } from '../roadside/sweeps.ts';
import { alongArm, covering, type Reach, type Run } from '../run.ts';
import type { Face } from '../surface/face.ts';

/** What piers stand on, and must keep off. */
export interface Below {
  groundAt(point: Point, deckY: number): number;
  cover: Cover;
}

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

/** A pier about every `SPAN_M` under each deck, moved along it or left out where a road lies below. */
export function addPiers(decks: readonly Face[], below: Below, meshOf: (face: Face) => MeshBuilder): void {
  for (const bridge of [...reachesByRun(decks).values()].flatMap(unbroken)) {
    const [{ run, fromM }, { toM }] = [bridge[0], bridge[bridge.length - 1]];
    const spans = Math.round((toM - fromM) / SPAN_M);
    for (const alongM of junctionsOn(run, fromM, toM)) {
      if (isFree(bridge[0], alongM, below)) addPier(meshOf(covering(bridge, alongM).face), bridge[0], alongM, below);
    }
    let lastM = fromM;
    for (let i = 1; i < spans; i++) {
      const alongM = placesAbout(lerp(fromM, toM, i / spans)).find(
        (atM) =>
          atM > lastM + SHORTEST_SPAN_M && atM < toM - SHORTEST_SPAN_M && isFree(covering(bridge, atM), atM, below),
      );
      if (alongM === undefined) continue;
      lastM = alongM;
      addPier(meshOf(covering(bridge, alongM).face), { run, fromM, toM }, alongM, below);
    }
  }
}

/** A junction on a deck gets one pier, from the first of its roads. */
const junctionsOn = (run: Run, fromM: number, toM: number) =>
  run.arms
    .filter(({ node: { ends }, road, atTo }) => ends.length > 2 && ends[0].road === road && ends[0].atTo === atTo)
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

function isFree({ run }: Reach, alongM: number, { cover }: Below): boolean {
  const deckY = run.verticalProfile.heightAt(alongM);
  const halfWidthM = headHalfWidthM(run.halfWidthAt(alongM));
  const steps = Math.ceil(halfWidthM / HALF_THICKNESS_M);
  for (let step = 0; step <= steps; step++) {
    const point = run.poseAt(alongM, lerp(-halfWidthM, halfWidthM, step / steps));
    const near = cover.near(point, HALF_THICKNESS_M * Math.SQRT2 + CLEARANCE_M);
    if (near.some(({ face, y }) => y < deckY - (face.level === 'deck' ? 2 : SLAB_M))) return false;
  }
  return true;
}

/** A stem with chamfered corners, which spreads into a head. */
function addPier(mesh: MeshBuilder, { run }: Reach, alongM: number, { groundAt }: Below): void {
  const pose = run.path.at(alongM);
  const deckY = run.verticalProfile.heightAt(alongM);
  const [undersideY, groundY] = [deckY - SLAB_M, groundAt(pose, deckY)];
  if (undersideY - groundY < LOWEST_M) return;
  const halfWidthM = run.halfWidthAt(alongM);
  const [stemM, headM] = [stemHalfWidthM(halfWidthM), headHalfWidthM(halfWidthM)];
  const tilt = run.verticalProfile.crossSlopeAt(alongM);
  sweepFacets(mesh, [
    ring(pose, stemM, groundY - SUNK_M.foot, 0),
    ring(pose, stemM, Math.max(groundY, undersideY - HEAD_M), 0),
  ]);
  sweepFacets(mesh, [
    ring(pose, stemM, Math.max(groundY, undersideY - HEAD_M), 0),
    ring(pose, headM, undersideY + SUNK_M.head, tilt, HEAD_HALF_THICKNESS_M),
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
