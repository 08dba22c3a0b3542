import type { BuildingStyle, RoofShape } from '../../world/document/schema/land-use.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { FacadeName } from '../materials/buildings/facades.ts';

/** What is built in one part of the world. Each list is drawn from evenly, so a repeat is a weight. */
export interface Style {
  houses: FacadeName[];
  townhouses: FacadeName[];
  wallColors: string[];
  roofs: [material: string, color: string][];
  houseRoofs: RoofShape[];
  townRoofs: RoofShape[];
  /** Rise over run. */
  pitch: [low: number, high: number];
  gardenTrees: string[];
  parkTrees: string[];
  forestTrees: string[];
}

const tiles = (...colors: string[]) => colors.map((color): [string, string] => ['roof-tiles', color]);
const slates = (...colors: string[]) => colors.map((color): [string, string] => ['roof-slates', color]);

// biome-ignore format: a table
export const STYLES: Record<BuildingStyle, Style> = {
  mixed: {
    houses: ['stucco', 'stucco', 'brick', 'boards'],
    townhouses: ['townhouse', 'townhouse', 'brick', 'stucco'],
    wallColors: ['#e6dcc6', '#e0c99c', '#d9b584', '#d0a28c', '#b2bfa6', '#a9b9c6', '#ebe7dc', '#c9bca6'],
    roofs: [...tiles('#925e46', '#83523f', '#6e4a3c'), ...slates('#5a5f66', '#6b6763')],
    houseRoofs: ['gabled', 'gabled', 'gabled', 'hipped', 'hipped'],
    townRoofs: ['gabled', 'gabled', 'flat', 'hipped'],
    pitch: [0.55, 0.8],
    gardenTrees: ['fruit-tree', 'fruit-tree', 'oak', 'tree', 'conifer'],
    parkTrees: ['oak', 'oak', 'tree', 'fruit-tree', 'conifer'],
    forestTrees: ['forest-tree', 'forest-tree', 'conifer'],
  },
  stucco: {
    houses: ['stucco'],
    townhouses: ['townhouse', 'townhouse', 'stucco'],
    wallColors: ['#e8dabe', '#e4c996', '#dcb577', '#d8a381', '#dcb5a0', '#ece6d8', '#e0cfac', '#cc946c'],
    roofs: tiles('#9e6a4c', '#965f46', '#a37859', '#895a45', '#99705a'),
    houseRoofs: ['hipped', 'hipped', 'gabled'],
    townRoofs: ['hipped', 'hipped', 'flat'],
    pitch: [0.33, 0.45],
    gardenTrees: ['fruit-tree', 'fruit-tree', 'cypress', 'palm', 'stone-pine'],
    parkTrees: ['stone-pine', 'palm', 'oak', 'cypress', 'fruit-tree'],
    forestTrees: ['forest-tree', 'forest-tree', 'forest-tree', 'conifer'],
  },
  brick: {
    houses: ['brick', 'brick', 'brick', 'stucco'],
    townhouses: ['brick', 'brick', 'townhouse'],
    wallColors: ['#efe9dc', '#e3d8c0', '#d8d2c4', '#f0eee8', '#d6c6a6'],
    roofs: [...slates('#555a62', '#62666b', '#4c4f55'), ...tiles('#7c4e3d', '#66473b')],
    houseRoofs: ['gabled', 'gabled', 'gabled', 'hipped'],
    townRoofs: ['gabled', 'hipped', 'flat'],
    pitch: [0.65, 0.9],
    gardenTrees: ['fruit-tree', 'fruit-tree', 'oak', 'tree'],
    parkTrees: ['oak', 'oak', 'tree', 'fruit-tree'],
    forestTrees: ['forest-tree', 'forest-tree', 'conifer'],
  },
  timber: {
    houses: ['boards', 'boards', 'boards', 'boards', 'brick'],
    townhouses: ['brick', 'brick', 'townhouse', 'flats'],
    wallColors: ['#f0eee8', '#b4c3cc', '#b9c4ac', '#e6d9b0', '#c9c4ba', '#9fb0bd', '#d8c0a8'],
    roofs: slates('#55585c', '#6a655f', '#6d5c4e', '#4d5652'),
    houseRoofs: ['gabled', 'gabled', 'hipped'],
    townRoofs: ['flat'],
    pitch: [0.45, 0.7],
    gardenTrees: ['fruit-tree', 'oak', 'tree', 'conifer'],
    parkTrees: ['oak', 'oak', 'tree', 'conifer'],
    forestTrees: ['conifer', 'conifer', 'forest-tree'],
  },
};

/** Timber in North America, Australasia and the far north; brick in the middle latitudes; stucco where it is warm. */
export function styleOf({ blocks, geo }: Pick<World, 'blocks' | 'geo'>): BuildingStyle {
  if (blocks?.style) return blocks.style;
  if (!geo) return 'mixed';
  const { lat, lon } = geo;
  if (lat > 58 || (lon < -50 && lat > 33.6) || (lon > 110 && lat < -10)) return 'timber';
  if (lat > 50.5 && lon > -15 && lon < 30) return 'brick';
  return Math.abs(lat) > 45 ? 'mixed' : 'stucco';
}
