import { GENERATOR } from '../document/generator.ts';
import type { BuiltWorld } from '../model/built-world.ts';
import { jsonLines } from './json-lines.ts';

const LANES_VERSION = 1;

/** `lanes.json`, as pieces to be written one after another. */
export function lanesPieces({ world: { credit, geo }, driveOn, lanes, junctions }: BuiltWorld): Iterable<string> {
  return jsonLines({ version: LANES_VERSION, generator: GENERATOR, credit, geo, driveOn }, { lanes, junctions });
}

/** The text of `lanes.json`: every path that a car may follow, and the junctions that join them. */
export const exportLanes = (built: BuiltWorld): string => [...lanesPieces(built)].join('');
