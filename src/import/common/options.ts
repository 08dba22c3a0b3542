import type { LatLon } from '../../core/geometry/projection.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { GeoBox } from './geo-box.ts';

/** How outside data becomes a world. */
export interface ImportOptions {
  /** The file's name, for messages and for the world's name. The format is told from the content. */
  fileName?: string;
  /** Keep only what lies in this box. The rest of an OpenStreetMap file is not held in memory. */
  bbox?: GeoBox;
  /** The side of the road. Taken from the place when left out. */
  driveOn?: 'right' | 'left';
  /** Service roads come in unless this is false. With true, so do raceways and streets that are closed to the public. */
  serviceRoads?: boolean;
  /** Also bring in farm and forest tracks. */
  tracks?: boolean;
  /** Bring in the footways, cycle paths, steps and railways of OpenStreetMap. On by default. */
  paths?: boolean;
  /** Bring in buildings, water and open land. On by default. */
  landUse?: boolean;
  /** The coordinate system of GeoJSON or CSV that is not in degrees, as "EPSG:32632" or a PROJ string. */
  crs?: string;
  /** Where on the Earth the origin of a circuit's plain CSV lies, and the true bearing of its north. */
  origin?: { lat: number; lon: number; headingDeg?: number };
  /** Puts the plan's origin here, and not in the middle of the map, so that it lines up with an earlier import. */
  geo?: LatLon;
  /** Called with the number of bytes read so far. */
  onProgress?: (bytesRead: number) => void;
}

/** An imported world, and what had to be left out or guessed. */
export interface ImportResult {
  world: World;
  warnings: Diagnostic[];
}

/** Refuses the first of some options that is given, since this kind of source has no use for it. */
export function refuseOptions(options: ImportOptions, keys: ('bbox' | 'crs' | 'origin')[], source: string): void {
  const given = keys.find((key) => options[key]);
  if (given) throw new InputError({ cause: `--${given} is not for ${source}.`, cure: 'Leave it out.' });
}
