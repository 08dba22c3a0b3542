import type { MeshPart } from '../../world/built/mesh.ts';

export const PAPER = '#f4f1ea';
export const INK = '#2d3138';
export const FAINT_INK = '#6d727b';
export const SHADOW = '#1c2430';
export const WATER = '#a3c9e2';
export const TREE = '#6f9f62';
export const SEVERITY = { error: '#e0261f', warning: '#d97a00' };
export const LANE = { road: '#3fd0ff', junction: '#ffc23d' };

/** A fill, and its place among those at one height: a higher `order` is drawn later. */
interface MapFill {
  fill: string;
  order: number;
  /** Below this scale it is too fine to see. */
  leastPxPerM?: number;
}

export const ROAD_ORDER = 4;

const GRASS = '#b9d3a0';
const EARTH = new Map([
  ['gravel', '#b8ab94'],
  ['dirt', '#a98f6e'],
  ['sand', '#dccba0'],
  ['rock', '#a7a49e'],
  ['grass', GRASS],
]);
const ROADS = new Map([...EARTH, ['concrete', '#8d9096'], ['cobbles', '#7d7873'], ['paving', '#968f88']]);
const PAINTS = new Map([
  ['paint-yellow', '#f2c744'],
  ['paint-red', '#d8453c'],
]);

/** Roofs by how they face the light, from shaded to lit. */
export const ROOFS = ['#bfa999', '#d5c3b4', '#e3d5c8'];
export const ROOF_EDGE = '#a8927f';

export function styleOf({ surface, material }: MeshPart): MapFill {
  switch (surface) {
    case 'water':
      return { fill: WATER, order: 0 };
    case 'ground':
      return { fill: EARTH.get(material) ?? GRASS, order: 1, leastPxPerM: 0.3 };
    case 'sidewalk':
      return { fill: '#dcd9d3', order: 2, leastPxPerM: 0.3 };
    case 'curb':
      return { fill: PAINTS.get(material) ?? '#b9b8b4', order: 3, leastPxPerM: 1 };
    case 'road':
      return { fill: ROADS.get(material) ?? '#565b64', order: ROAD_ORDER };
    case 'paint':
      return { fill: PAINTS.get(material) ?? '#f7f7f2', order: 5, leastPxPerM: 1.2 };
    default:
      return { fill: '#c9cbce', order: 6, leastPxPerM: 0.5 };
  }
}
