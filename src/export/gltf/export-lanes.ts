import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Lane } from '../../world/built/lanes.ts';
import { GENERATOR } from '../../world/document/generator.ts';
import { jsonLines } from './json-lines.ts';
import { signalsOf, stopLinesOf } from './signals.ts';

export const LANES_VERSION = 1;

/** `lanes.json`, as pieces to be written one after another. `approaches` enter its junctions, perhaps from outside. */
export function lanesPieces(built: BuiltWorld, approaches: readonly Lane[] = []): Iterable<string> {
  const {
    world: { credit, geo },
    driveOn,
    lanes,
    junctions,
  } = built;
  const outside = approaches.filter(({ id }) => !lanes.some((lane) => lane.id === id));
  const entered = { driveOn, junctions, lanes: lanes.concat(outside) };
  const lists = { lanes, junctions, stopLines: stopLinesOf(entered), signals: signalsOf(entered) };
  return jsonLines({ version: LANES_VERSION, generator: GENERATOR, credit, geo, driveOn }, lists);
}

/**
 * The text of `lanes.json`: every path that a car may follow, the junctions that join them, stop lines and signals.
 *
 * @example
 * import { writeFileSync } from 'node:fs';
 * import { exportLanes } from 'roadloom/gltf';
 * writeFileSync('lanes.json', exportLanes(built));
 */
export const exportLanes = (built: BuiltWorld): string => [...lanesPieces(built)].join('');
