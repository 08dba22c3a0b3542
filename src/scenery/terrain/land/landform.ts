// What a thread derives once from a build's settings, and shares among the jobs of its terrain.

import type { Point } from '../../../core/geometry/vector.ts';
import type { BuildContext } from '../../../world/built/jobs.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import type { FieldTerrain, ImpliedTerrain } from '../../../world/document/schema/terrain.ts';
import type { Grading } from '../mesher/site.ts';
import { type IndexedArea, indexedArea } from './areas.ts';
import { Cliffs } from './cliffs.ts';
import type { Field } from './field.ts';
import { fieldOf, withCliffs } from './fields.ts';

export type MadeTerrain = ImpliedTerrain | FieldTerrain;

/** The little that the land as a whole takes from a world's roads and areas. Few edits change it. */
export interface LandFacts {
  hasSea: boolean;
  /** The ends of cliffs that lie against a road. */
  heldEnds: Point[];
}

export interface Landform {
  terrain: MadeTerrain;
  cliffs: Cliffs;
  /** Its heights include the cliffs. Implied ground has none. */
  field: Field | undefined;
  slopes: Omit<Grading, 'cellM'>;
  /** A sea is near many tiles, and is indexed only for the first. */
  indexed(area: Area): IndexedArea;
}

const SLOPES = { cutSlope: 1, fillSlope: 0.67, shoulderM: 1.5 };
/** On level land there is room for grassy cuttings. Implied ground fits the roads already, so its limits are loose. */
const SLOPES_BY_KIND: Partial<Record<MadeTerrain['kind'], typeof SLOPES>> = {
  flat: { ...SLOPES, cutSlope: 0.67 },
  implied: { cutSlope: 1.8, fillSlope: 1.8, shoulderM: 2 },
};

const landforms = new WeakMap<BuildContext, { key: string; landform: Landform }>();

/** The context's terrain must be of a kind whose ground is made. */
export function landformOf(context: BuildContext, facts: LandFacts): Landform {
  const key = JSON.stringify(facts);
  const known = landforms.get(context);
  if (known?.key === key) return known.landform;

  const terrain = context.settings.terrain as MadeTerrain;
  const isHeld = (end: Point) => facts.heldEnds.some(({ x, z }) => x === end.x && z === end.z);
  const cliffs = new Cliffs(terrain.cliffs, terrain.kind !== 'implied', isHeld);
  const field = terrain.kind === 'implied' ? undefined : fieldOf(terrain, context.files, facts.hasSea);
  const usual = field?.shores?.grading ?? SLOPES_BY_KIND[terrain.kind] ?? SLOPES;
  const { cutSlope = usual.cutSlope, fillSlope = usual.fillSlope } = terrain;
  const areas = new WeakMap<Area, IndexedArea>();
  const landform: Landform = {
    terrain,
    cliffs,
    field: field && { ...field, heightAt: withCliffs(field.heightAt, cliffs) },
    slopes: { cutSlope, fillSlope, shoulderM: usual.shoulderM },
    indexed(area) {
      const indexed = areas.get(area) ?? indexedArea(area);
      areas.set(area, indexed);
      return indexed;
    },
  };
  landforms.set(context, { key, landform });
  return landform;
}
