import type { IslandStep } from '../../generate/island/generate-island.ts';

/** The steps in order, with the layer that shows each best. */
export const STEPS: Record<IslandStep, { title: string; layer: string; note: string }> = {
  climate: { title: 'Climate', layer: 'rain', note: 'The wind drops its rain where the land rises.' },
  cells: { title: 'Cells', layer: 'cells', note: 'Relaxed Voronoi cells, which hold all that follows.' },
  land: { title: 'Land', layer: 'land', note: 'A coast with bays and headlands, ridges and valleys.' },
  rivers: { title: 'Rivers', layer: 'flow', note: 'Rain runs to the sea, and wears valleys by its volume.' },
  channels: { title: 'River beds', layer: 'channels', note: 'Each river is carved as wide as its volume asks.' },
  marks: { title: 'Marks', layer: 'suitability', note: 'What each cell offers to those who settle it.' },
  regions: { title: 'Regions', layer: 'regions', note: 'Connected cells of one kind, such as a forest or a bay.' },
  realms: { title: 'Realms', layer: 'realms', note: 'Each grows from its capital, as far as travel is easy.' },
  settlements: { title: 'Settlements', layer: 'settlements', note: 'Towns go where the land is good.' },
  roads: { title: 'Roads', layer: 'roads', note: 'Highways join the capitals, and later roads merge into them.' },
  districts: { title: 'Districts', layer: 'districts', note: 'Centres, homes, markets, keeps, farms and docks.' },
  life: { title: 'Life', layer: 'life', note: 'Fields, forests, rocks and piers.' },
};

export const STEP_NAMES = Object.keys(STEPS) as IslandStep[];

/** Whether an island that has run as far as `step` has the result of `other`. */
export const reaches = (step: IslandStep, other: IslandStep) => STEP_NAMES.indexOf(step) >= STEP_NAMES.indexOf(other);
