/** A corner of a ring, and the edge that runs from it to the next. */
export interface RingPoint {
  x: number;
  y: number;
  z: number;
  /** The rise of the road's surface per metre, straight out from the edge. */
  outwardSlope: number;
  /**
   * `side` runs beside a road. `open-end`, `abutment` and `portal` run across one, where it stops or leaves the ground.
   * A `seam` is no edge of the roads: another ring runs back along it, and the two cancel.
   */
  edge: 'side' | 'open-end' | 'abutment' | 'portal' | 'seam';
  /** The road or junction that the edge belongs to. */
  owner: string;
}

/**
 * The outline of one junction, or of a length of road, that lies on the ground: beyond its sidewalks and ditches, and with
 * the road on its left. Points are the very corners of the road meshes. What is covered is what has a winding number above
 * zero, summed over all rings, so a place needs only the rings whose boxes hold it. Where the roadsides of two roads meet,
 * rings touch or overlap by a few centimetres, and the two may differ in height.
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
