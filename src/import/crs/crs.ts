import proj4 from 'proj4';
import type { LatLon } from '../../core/geometry/projection.ts';
import { type Datum, shiftAt } from './datum.ts';

/** Converts between a file's coordinates and the Earth, round one place. Where they do not reach, results are NaN. */
export interface Converter {
  fromEarth(place: LatLon): [x: number, y: number];
  toEarth(x: number, y: number): LatLon;
  /** True for an old datum whose offset from WGS 84 here, often 100 m or more, is not known. */
  unshifted: boolean;
}

/** A coordinate system, as far as its text or its keys say. */
export interface Definition {
  /** A PROJ string or WKT. */
  text: string;
  /** The datum to shift from. It is left out where the text gives its own shift, or needs none. */
  datum?: Datum;
  /** The directions of x and y, as in PROJ's `+axis`; by default those of the text. */
  axis?: string;
  /** How many of the text's units make one of the file's. */
  scale?: number;
  heightUnitM?: number;
}

type Proj4Projection = InstanceType<typeof proj4.Proj> & {
  projName?: string;
  to_meter?: number;
  datum: { a: number; b: number; datum_params?: number[] };
};

const WGS84_RADIUS_M = 6378137;

function attempt(convert: () => number[] | undefined): [number, number] {
  try {
    const [first, second] = convert() ?? [];
    return [first ?? Number.NaN, second ?? Number.NaN];
  } catch {
    return [Number.NaN, Number.NaN];
  }
}

/** A coordinate reference system. Its x and y are in the order in which GDAL, GeoTIFF and GeoJSON store them. */
export class Crs {
  /** Metres per unit of height, where the system has a vertical part. */
  readonly heightUnitM: number | undefined;
  /** Metres per unit of x and y; undefined for degrees. */
  readonly unitM: number | undefined;
  readonly #definition: Definition;

  /** The system of a definition, or undefined if the definition is not understood. */
  static of(definition: Definition): Crs | undefined {
    try {
      return new Crs(definition);
    } catch {
      return undefined;
    }
  }

  private constructor(definition: Definition) {
    const { projName, to_meter = 1 } = new proj4.Proj(definition.text) as Proj4Projection;
    this.#definition = definition;
    this.heightUnitM = definition.heightUnitM;
    this.unitM = projName === 'longlat' ? undefined : to_meter * (definition.scale ?? 1);
  }

  /**
   * A converter for maps near a place. A datum's shift varies by region; one is chosen for a whole map, so it has no
   * seams.
   */
  near(place: LatLon): Converter {
    const { datum } = this.#definition;
    return this.#converter(datum && shiftAt(datum, place));
  }

  /** The same as `near`, for a place in the system's own coordinates. */
  around(x: number, y: number): Converter {
    return this.near(this.#converter(undefined).toEarth(x, y));
  }

  #converter(shift: number[] | undefined): Converter {
    const { text, scale = 1, datum } = this.#definition;
    const projection = new proj4.Proj(text) as Proj4Projection;
    const { a, b, datum_params: ownShift } = projection.datum;
    // For a datum in the table, only the table's shift is used, since the text's own may be for another region.
    const base = `+proj=longlat +a=${a} +b=${b}`;
    if (datum) projection.datum = new proj4.Proj(shift ? `${base} +towgs84=${shift}` : base).datum;
    const converter = proj4('WGS84', projection);
    const axis = (this.#definition.axis ?? projection.axis).slice(0, 2);
    // Files store north and east the other way round. Every other pair of axes is stored as it is listed.
    const [xWay, yWay] = axis === 'ne' ? 'en' : axis;
    const isSwapped = 'ns'.includes(xWay);
    const [xScale, yScale] = [xWay, yWay].map((way) => ('ws'.includes(way) ? -scale : scale));
    const ordered = (first: number, second: number) => (isSwapped ? [second, first] : [first, second]);
    return {
      fromEarth({ lat, lon }) {
        const [x, y] = ordered(...attempt(() => converter.forward([lon, lat])));
        return [x / xScale, y / yScale];
      },
      toEarth(x, y) {
        const [lon, lat] = attempt(() => converter.inverse(ordered(x * xScale, y * yScale)));
        return { lat, lon };
      },
      unshifted: datum ? !shift : !ownShift && Math.abs(a - WGS84_RADIUS_M) > 1 && a !== b,
    };
  }
}

/** Whether a unit is a foot. There are several, all within a thousandth of each other. */
export const isInFeet = ({ unitM = 1 }: Crs) => Math.abs(unitM - 0.3048) < 0.001;
