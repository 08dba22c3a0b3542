import type { Loop } from '../../core/geometry/polygons.ts';
import type { Point } from '../../core/geometry/vector.ts';
import type { Area } from '../../world/document/schema/land-use.ts';
import type { DistrictKind, Landmark, SettlementKind } from '../../world/document/schema/settlement.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Alignment } from '../routing/types.ts';
import type { NaturalIsland } from './land/island.ts';

/** A capital, a town or a village. */
export interface Settlement extends Point {
  /** Its key in the world file. */
  id: string;
  name: string;
  kind: SettlementKind;
  /** The index of its realm. */
  realm: number;
  cell: number;
}

/** What step 9 makes. */
export interface Settlements {
  /** The capitals come first, in the order of their realms. */
  list: Settlement[];
  realmNames: string[];
}

/** The three classes of road between settlements, and the streets within them. */
export type RoadClass = 'highway' | 'road' | 'path' | 'street';

/** A road from one junction or dead end to the next. Its heights are as surveyed; the builder solves the final ones. */
export interface IslandRoad extends Alignment {
  roadClass: RoadClass;
  /** `from` and `to` are indices into the nodes. */
  from: number;
  to: number;
  maxGrade: number;
}

/** What step 10 makes, and step 11 with the streets added. */
export interface IslandRoads {
  nodes: (Point & { y: number })[];
  roads: IslandRoad[];
}

/** A part of a settlement. */
export interface IslandDistrict {
  kind: DistrictKind;
  /** The index of its settlement. */
  settlement: number;
  /** The one that scored best comes first. */
  cells: number[];
  outline: Loop;
}

/** What step 11 makes. */
export interface Districts {
  list: IslandDistrict[];
  /** For each cell an index into `list`, or -1. */
  ofCell: Int32Array;
  /** The roads of step 10, and the streets. */
  network: IslandRoads;
  /** The landmarks that the streets lead to or leave room for. */
  landmarks: Record<string, Landmark>;
}

/** What step 12 makes, as the world file holds it. */
export interface Life {
  places: NonNullable<World['places']>;
  areas: Record<string, Area>;
  scatters: NonNullable<World['scatters']>;
  landmarks: Record<string, Landmark>;
}

/** An island with the results of all twelve steps, each under its name. */
export interface Island extends NaturalIsland {
  /** Capitals, towns and villages. */
  settlements: Settlements;
  /** The roads between the settlements. */
  roads: IslandRoads;
  /** The parts of each settlement, and its streets. */
  districts: Districts;
  /** Fields, farmsteads, forests and rocks. */
  life: Life;
}
