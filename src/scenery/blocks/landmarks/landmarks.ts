import { memoized, weaklyMemoized } from '../../../core/collections/memoized.ts';
import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf } from '../../../core/geometry/loops.ts';
import type { Region } from '../../../core/geometry/polygons.ts';
import { outputsOf, type Settings, type Stage, type Steps } from '../../../world/built/jobs.ts';
import type { MeshPart } from '../../../world/built/mesh.ts';
import type { Plot } from '../../../world/built/plot.ts';
import type { Landmark, LandmarkKind } from '../../../world/document/schema/settlement.ts';
import { TileMeshes } from '../../buildings/tile-meshes.ts';
import { Planter, type Plants } from '../../plants/planter.ts';
import { type Nearby, Vicinity } from '../../vicinity/vicinity.ts';
import { GARDEN_REACH_M, type Premises } from '../gardens.ts';
import type { LandIndex } from '../land-index.ts';
import { planChurch } from './church.ts';
import { planFarmstead } from './farmstead.ts';
import { planKeep } from './keep.ts';
import { planMarket } from './market.ts';
import { planPier } from './pier.ts';
import { Frame, type PlanWorks, type Works } from './works.ts';

const PLANS: Record<LandmarkKind, PlanWorks> = {
  keep: planKeep,
  church: planChurch,
  market: planMarket,
  farmstead: planFarmstead,
  pier: planPier,
};

interface LandmarkInput {
  id: string;
  landmark: Landmark;
  nearby: Nearby;
  buildings: Premises[][];
}

interface LandmarkOutput {
  parts: MeshPart[];
  plants: Plants;
  premises: Premises[];
  /** A road leaves no room for it. */
  isLost: boolean;
}

const worksOf = (landmark: Landmark): Works => PLANS[landmark.kind](new Frame(landmark), landmark.lengthM);

/** The land that lots keep off, and the landmark's ordinary buildings. */
export const planOfLandmark = weaklyMemoized((landmark: Landmark): { grounds: Region; plots: Omit<Plot, 'id'>[] } => {
  const { grounds, plots = [] } = worksOf(landmark);
  return { grounds: [grounds], plots };
});

/** The same, with each building numbered after the landmark. */
export const namedPlanOf = weaklyMemoized((landmark: Landmark) =>
  memoized((id: string) => {
    const { grounds, plots } = planOfLandmark(landmark);
    return { grounds, plots: plots.map((plot, i): Plot => ({ ...plot, id: `${id}-${i + 1}`, isMadeUp: true })) };
  }),
);

function raiseLandmark({ id, landmark, nearby, buildings }: LandmarkInput, settings: Settings): LandmarkOutput {
  const taken = buildings.flat().flatMap(({ claims }) => claims);
  const vicinity = new Vicinity(nearby, settings, taken);
  const [meshes, planter] = [new TileMeshes(), new Planter(vicinity)];
  const isLost = !worksOf(landmark).raise(vicinity, meshes, planter);
  const premises = [{ claims: vicinity.built.regions.slice(taken.length) }];
  return { parts: isLost ? [] : meshes.finish(id), plants: planter.plants, premises, isLost };
}

export const LANDMARKS_STAGE: Stage<LandmarkInput, LandmarkOutput> = {
  name: 'landmarks',
  make: (inputs, { settings }) => inputs.map((input) => raiseLandmark(input, settings)),
};

/** The world's landmarks, as far as `withinM` from the wanted tiles. Their props keep off the buildings round them. */
export function* landmarkSteps(
  land: LandIndex,
  buildingsIn: (box: Box) => Premises[][],
  withinM: number,
): Steps<(LandmarkOutput & { id: string; landmark: Landmark })[]> {
  const jobs = Object.entries(land.input.world.landmarks ?? {}).flatMap(([id, landmark]) => {
    const box = boxOf(planOfLandmark(landmark).grounds[0], GARDEN_REACH_M);
    if (!boxesMeet(box, grown(land.wanted, withinM))) return [];
    return {
      id,
      box,
      input: { id, landmark, nearby: land.nearby(box, { needsRoad: true }), buildings: buildingsIn(box) },
    };
  });
  const outputs = yield* outputsOf(LANDMARKS_STAGE, jobs);
  return jobs.map(({ input: { id, landmark } }, i) => ({ id, landmark, ...outputs[i] }));
}
