/** A corner of a ring, and the edge that runs from it to the next. */
export interface RingPoint {
  x: number;
  y: number;
  z: number;
  /** The bearing that points away from the road, and the rise of the road's surface per metre in that direction. */
  outwardRad: number;
  outwardSlope: number;
  /** `side` runs beside a road. The others run across one, where it stops, or leaves the ground. */
  edge: 'side' | 'open-end' | 'abutment' | 'portal';
  /** The road or junction that the edge belongs to. */
  owner: string;
}

/**
 * A closed outer edge (beyond sidewalks and ditches) of the roads that lie on the ground, with the road on its left.
 * So the outline of a network runs counter-clockwise seen from above, and a block runs clockwise. Points are the very
 * corners of the road meshes. Where the roadsides of two roads meet, rings touch or overlap by a few centimetres, and
 * the two may differ in height: what is covered is what has a winding number above zero.
 */
export interface Ring {
  points: RingPoint[];
}

/** A cross-section of a road that is off the ground. `y` is the road's surface. */
export interface CorridorSection {
  left: [x: number, y: number, z: number];
  right: [x: number, y: number, z: number];
}

/** A stretch of deck, which the ground must stay under, or of tunnel, which it should cover. */
export interface Corridor {
  kind: 'deck' | 'tunnel';
  owner: string;
  sections: CorridorSection[];
}

/** All that terrain needs to know of the roads. */
export interface Footprint {
  rings: Ring[];
  corridors: Corridor[];
}

/** All that roads need to know of terrain that has heights of its own. */
export interface Ground {
  heightAt(x: number, z: number): number;
  /** The level of the water here, if there is any. */
  waterAt?(x: number, z: number): number | undefined;
  /** Past these depths of cut and fill, a road becomes a tunnel or a bridge. */
  maxCutM: number;
  maxFillM: number;
  /** The ground cannot be cut, so roads keep above it wherever their height is not given. */
  staysAbove?: boolean;
}

/** Free height over a road, under a deck or a tunnel's ceiling. */
export const HEADROOM_M = 4.5;
/** From a deck's surface to its underside, and from a tunnel's ceiling to the top of its roof. */
export const SLAB_M = 0.7;
