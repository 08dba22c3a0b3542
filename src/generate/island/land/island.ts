import type { FieldMap } from './field-map.ts';
import type { IslandSettings } from './settings.ts';

/** The broad lie of the land, which the wind meets and the cells then fill in. */
export interface RoughTerrain {
  /** The distance from the coast, negative at sea. */
  inlandM: FieldMap;
  /** From 0 in the lowlands to 1 on the crest of the range. */
  range: FieldMap;
  /** From 0 on the floors of the great valleys to 1 between them. */
  upland: FieldMap;
  y: FieldMap;
}

/** Step 1. Read the maps with `mapValueAt`. */
export interface Climate {
  relief: RoughTerrain;
  /** The temperature at sea level. `temperatureAt` allows for height. */
  temperatureC: FieldMap;
  rainMm: FieldMap;
}

/** Step 2: Voronoi cells, and the Delaunay triangles between their sites. Each triangle holds one corner of the cells. */
export interface Cells {
  count: number;
  /** The cells fill a square with this side, round the origin. */
  sizeM: number;
  /** The usual distance between neighbours. */
  spacingM: number;
  x: Float64Array;
  z: Float64Array;
  areaM2: Float32Array;
  /** 1 for the cells on the sides of the square. */
  onBorder: Uint8Array;
  /** A cell's edges are those from `firstEdge[cell]` up to `firstEdge[cell + 1]`, in order round it. */
  firstEdge: Uint32Array;
  /** By edge: the cell across it, and the distance to that cell's site. */
  neighbour: Uint32Array;
  distanceM: Float32Array;
  /** By edge: the corner at which it ends and the next begins. -1 past the border. */
  edgeCorner: Int32Array;
  /** By corner: its three cells, and the edges opposite each of theirs, as `delaunator` gives them. */
  triangles: Uint32Array;
  halfedges: Int32Array;
  cornerX: Float64Array;
  cornerZ: Float64Array;
  /** A coarse square grid with a cell near each of its squares, from which searches start. */
  nearCell: Uint32Array;
}

/** The result of step 3, by cell. */
export interface IslandLand {
  /** The height before erosion. The sea's surface is at 0. */
  y: Float32Array;
  isSea: Uint8Array;
}

/** Level water in a hollow, with its surface at `y`. */
export interface Lake {
  y: number;
  cells: Uint32Array;
  /** The cell on its shore that it spills into. */
  outlet: number;
}

/** The result of step 4, by cell. */
export interface Rivers {
  /** The ground after erosion; under a lake or the sea, its bed. */
  y: Float32Array;
  /** The level at which water leaves the cell. It never rises downstream. */
  surfaceY: Float32Array;
  /** Where the cell's water goes; -1 at sea. */
  downstream: Int32Array;
  /** The land cells, each before the one that it drains into. */
  order: Uint32Array;
  /** The rain on the cell in cubic metres a second. `flowM3ps` adds all that flows in. */
  rainM3ps: Float64Array;
  flowM3ps: Float64Array;
  /** 1 where the flow is enough for a channel, outside lakes. */
  isRiver: Uint8Array;
  /** The index in `lakes`, or -1. */
  lake: Int32Array;
  lakes: Lake[];
}

/** A place on the middle line of a river. */
export interface ChannelPoint {
  x: number;
  /** The height of the water's surface. */
  y: number;
  z: number;
  widthM: number;
  depthM: number;
  flowM3ps: number;
  /** The width of each bank from the water's edge to its top, looking downstream. */
  leftBankM: number;
  rightBankM: number;
  /** 1 between banks, falling to 0 out in a lake or the sea. */
  banked: number;
}

/** A river's middle line, from its spring or a lake to where it ends. */
export interface Channel {
  points: ChannelPoint[];
  endsIn: 'sea' | 'lake' | 'river';
}

/** The result of step 5, which is all that `islandGround` needs. */
export interface Channels {
  seed: number;
  rivers: Channel[];
  /** The ground before the channels are carved. */
  surface: FieldMap;
  /** The level of the lake on and round it; 0 elsewhere. */
  stillY: FieldMap;
}

/** The result of step 6, by cell. A value with no unit runs from 0 to 1. */
export interface Marks {
  /** 1 for land that touches the sea. */
  coast: Uint8Array;
  /** How easily a boat is reached: near the sea, and not high above it. */
  coastalAccess: Float32Array;
  seaDistanceM: Float32Array;
  /** The distance to a river or a lake. */
  freshWaterDistanceM: Float32Array;
  /** The mean over the cell and those round it. */
  rainMm: Float32Array;
  temperatureC: Float32Array;
  /** Rise over run. */
  slope: Float32Array;
  /** How much of the ground within a town's reach is gentle and dry. */
  room: Float32Array;
  cliff: Uint8Array;
  mountain: Uint8Array;
  defensibility: Float32Array;
  /** How far land shuts out the open sea, on the coast and in the water near it. A bay has over a half. */
  shelter: Float32Array;
  soil: Float32Array;
  timber: Float32Array;
  ore: Float32Array;
  fish: Float32Array;
  /** Soil, timber, ore and fish together, within walking distance. */
  resources: Float32Array;
  /** How well the cell suits a settlement. It is 0 where none can stand. */
  suitability: Float32Array;
}

/** Connected cells of one kind. */
export interface IslandRegion {
  /** Its index in `Regions.all`. */
  id: number;
  kind: string;
  /** The id of the region that it lies in, or -1. */
  parent: number;
  cells: Uint32Array;
  areaM2: number;
}

/** The result of step 7. */
export interface Regions {
  all: IslandRegion[];
  /** For each kind, by cell: the id of its region, or -1. */
  idsByKind: Record<string, Int32Array>;
}

/** The land that one capital holds. */
export interface Realm {
  /** Its index in `Realms.all`. */
  id: number;
  /** The cell in which its capital stands. */
  capital: number;
  areaM2: number;
}

/** The result of step 8. */
export interface Realms {
  all: Realm[];
  /** By cell: the id of its realm; -1 at sea. */
  realm: Int16Array;
  /** By cell: the difficulty of the way from its capital, as metres of level ground. */
  travelM: Float32Array;
}

/** The settings, and each step's result under its name. It is plain data, which a worker can post. */
export interface NaturalIsland {
  settings: IslandSettings;
  /** The steps that were replaced. */
  replaced: string[];
  /** Maps of temperature and rain. */
  climate: Climate;
  /** The Voronoi cells that the later results are listed by. */
  cells: Cells;
  /** Heights before erosion, and the sea. */
  land: IslandLand;
  /** Eroded heights, drainage and lakes. */
  rivers: Rivers;
  /** Each river's line and banks, and the finished ground. */
  channels: Channels;
  /** What each cell is like, and what it is good for. */
  marks: Marks;
  /** Connected cells of each kind, such as forests and bays. */
  regions: Regions;
  /** The land that each capital holds. */
  realms: Realms;
}
