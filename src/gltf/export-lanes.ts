import { GENERATOR } from '../document/generator.ts';
import type { BuiltWorld } from '../model/built-world.ts';
import { jsonLines } from './json-lines.ts';
import { signalsOf, stopLinesOf } from './signals.ts';

export const LANES_VERSION = 1;

/** `lanes.json`, as pieces to be written one after another. */
export function lanesPieces(built: BuiltWorld): Iterable<string> {
  const {
    world: { credit, geo },
    driveOn,
    lanes,
    junctions,
  } = built;
  const lists = { lanes, junctions, stopLines: stopLinesOf(built), signals: signalsOf(built) };
  return jsonLines({ version: LANES_VERSION, generator: GENERATOR, credit, geo, driveOn }, lists);
}

/** The text of `lanes.json`: every path that a car may follow, the junctions that join them, stop lines and signals. */
export const exportLanes = (built: BuiltWorld): string => [...lanesPieces(built)].join('');
