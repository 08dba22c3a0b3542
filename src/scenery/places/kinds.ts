import { weaklyMemoized } from '../../core/collections/memoized.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { stroke } from '../../core/geometry/polygons.ts';
import { pointsOf } from '../../core/geometry/vector.ts';
import { regionOf } from '../../world/document/outlined.ts';
import type { PavedPlace, PlaceKind } from '../../world/document/schema/level.ts';
/** A pad is the level ground under an object. It is no kind of the world file. */
export type Paving = Omit<PavedPlace, 'kind'> & { kind: PlaceKind | 'pad' };

interface PlaceLook {
  material: string;
  hasCurb: boolean;
  /** The steepest that it slopes by itself. */
  grade: number;
  /** How far it looks for a street, and how wide its entrance is. */
  streetM: number;
  entranceM: number;
}

// biome-ignore format: a table
export const LOOKS: Record<Paving['kind'], PlaceLook> = {
  'car-park': { material: 'asphalt', hasCurb: true, grade: 0.045, streetM: 20, entranceM: 6.5 },
  forecourt: { material: 'concrete', hasCurb: true, grade: 0.03, streetM: 20, entranceM: 8 },
  yard: { material: 'concrete', hasCurb: true, grade: 0.045, streetM: 20, entranceM: 6 },
  square: { material: 'paving', hasCurb: true, grade: 0.06, streetM: 4, entranceM: 4 },
  quay: { material: 'concrete', hasCurb: true, grade: 0.01, streetM: 4, entranceM: 5 },
  driveway: { material: 'concrete', hasCurb: false, grade: 0.18, streetM: 20, entranceM: 3.5 },
  pad: { material: 'concrete', hasCurb: false, grade: 0, streetM: 0, entranceM: 0 },
};

export const USUAL_WIDTH_M = 3;

/** The land that a place is drawn over. */
export const shapeOf = weaklyMemoized(
  ({ outline, holes, line = [], widthM = USUAL_WIDTH_M }: Paving): Region =>
    outline ? regionOf({ outline, holes }) : stroke([pointsOf(line)], widthM / 2, 'flat'),
);
