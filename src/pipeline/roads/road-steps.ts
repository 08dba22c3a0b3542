import { layOutPlan } from '../../roads/lay-out-roads.ts';
import { footprintOf } from '../../roads/roadside/footprint.ts';
import { buildRoadside } from '../../roads/roadside/roadside.ts';
import { bulksOf } from '../../scenery/props/bulk.ts';
import type { HeightAt } from '../../scenery/props/footing.ts';
import type { PlacedProp } from '../../scenery/props/place-props.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import type { Steps } from '../../world/built/jobs.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { dressRoads } from '../dress-roads.ts';
import type { Plan } from '../plan/plan-steps.ts';

export interface BuiltRoads extends LaneGraph {
  parts: MeshPart[];
  footprint: Footprint;
  diagnostics: Diagnostic[];
  fit(heightAt: HeightAt): Fittings;
}

export interface Fittings {
  parts: MeshPart[];
  props: PlacedProp[];
}

// biome-ignore lint/correctness/useYield: roads are not yet made by jobs
export function* roadSteps(plan: Plan): Steps<BuiltRoads> {
  const layout = layOutPlan(plan);
  const roadside = buildRoadside(layout);
  const footprint = footprintOf(layout.carriageway.faces, roadside);
  const fit = (heightAt: HeightAt) =>
    dressRoads(layout, roadside, { heightAt, bulkOf: bulksOf(plan.world, plan.files) });
  return { ...layout.graph, parts: [], footprint, diagnostics: layout.diagnostics, fit };
}

// biome-ignore lint/correctness/useYield: props are not yet placed by jobs
export function* fittingSteps(roads: BuiltRoads, { heightAt }: { heightAt: HeightAt }): Steps<Fittings> {
  return roads.fit(heightAt);
}
