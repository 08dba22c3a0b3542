import type { Diagnostic } from '../../../world/built/diagnostic.ts';
import type { MeshPart } from '../../../world/built/mesh.ts';
import type { LandmarkKind } from '../../../world/document/schema/settlement.ts';
import { TileMeshes } from '../../buildings/tile-meshes.ts';
import type { Planter } from '../../plants/planter.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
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

/** The world's landmarks, by id. */
export function planLandmarks(vicinity: Vicinity): Map<string, Works> {
  const landmarks = Object.entries(vicinity.world.landmarks ?? {});
  return new Map(landmarks.map(([id, own]) => [id, PLANS[own.kind](vicinity, new Frame(own), own.lengthM)]));
}

export function raiseLandmarks(
  vicinity: Vicinity,
  planter: Planter,
  planned: Map<string, Works>,
  diagnostics: Diagnostic[],
) {
  return [...planned].flatMap(([id, works]): MeshPart[] => {
    const meshes = new TileMeshes();
    if (works.raise(meshes, planter)) return meshes.finish(id);
    const [corner] = works.grounds;
    diagnostics.push({
      code: 'building-left-out',
      severity: 'warning',
      message: `Landmark ${JSON.stringify(id)} would stand in a road. Move it, or move the road.`,
      at: [corner.x, vicinity.heightAt(corner), corner.z],
      ids: [id],
    });
    return [];
  });
}
