import { once } from '../../core/collections/memoized.ts';
import type { LatLon } from '../../core/geometry/projection.ts';
import { CLIMATES, type Climate } from '../../world/document/schema/streets.ts';
import { CLIMATE_RUNS } from './climate-table.ts';

const CELLS_A_DEGREE = 2;

/** A letter for each cell, in rows from the south-west. */
const cells = once(() => CLIMATE_RUNS.replace(/([a-e])(\d+)/g, (_, letter, count) => letter.repeat(Number(count))));

/** The climate of a place, by its Köppen class. The open sea counts as temperate. */
export function climateAt({ lat, lon }: LatLon): Climate {
  const cellOf = (degrees: number, span: number) =>
    Math.min(span * CELLS_A_DEGREE - 1, Math.floor((degrees + span / 2) * CELLS_A_DEGREE));
  return (
    CLIMATES[cells().charCodeAt(cellOf(lat, 180) * 360 * CELLS_A_DEGREE + cellOf(lon, 360)) - 'a'.charCodeAt(0)] ??
    'temperate'
  );
}
