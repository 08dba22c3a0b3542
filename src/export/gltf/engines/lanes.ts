import type { Vec3 } from '../../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../../world/built/built-world.ts';
import { jsonLines, type LanesSource, laneListsOf, lanesHead } from '../json-files.ts';
import { ENGINES, type EngineName, placeIn } from './engines.ts';

/** Lists of `lanes.json`, in an engine's axes and units. */
export function inEngineSpace(lists: Partial<ReturnType<typeof laneListsOf>>, name: EngineName) {
  const engine = ENGINES[name];
  const place = (at: Vec3) => placeIn(engine, at);
  const placed = <T extends { at: Vec3; headingRad: number }>({ at, headingRad, ...rest }: T) => {
    const [x, y, z] = engine.turn([Math.sin(headingRad), 0, -Math.cos(headingRad)]);
    return { ...rest, at: place(at), direction: { x, y, z } };
  };
  const { lanes = [], junctions = [], stopLines = [], signalHeads = [], walks = [] } = lists;
  return {
    lanes: lanes.map((lane) => ({ ...lane, points: lane.points.map(place) })),
    junctions: junctions.map((one) => ({ ...one, at: place(one.at), arms: one.arms.map(placed) })),
    stopLines: stopLines.map(placed),
    signalHeads: signalHeads.map(placed),
    walks: walks.map((walk) => ({ ...walk, points: walk.points.map(place) })),
  };
}

export function engineLanesHead(source: Pick<LanesSource, 'world' | 'driveOn'>, engine: EngineName) {
  const [{ version, generator, ...rest }, { axes, unitsPerM }] = [lanesHead(source), ENGINES[engine]];
  return { version, generator, engine, axes, unitsPerM, ...rest };
}

/**
 * The text of `lanes.json` in an engine's own axes and units. Places are objects, since the JSON readers of Unity and
 * Unreal take no lists of lists, and a bearing is a vector, since every engine turns its own way.
 */
export function exportEngineLanes(built: BuiltWorld, name: EngineName): string {
  const lists = laneListsOf(built);
  return [...jsonLines(engineLanesHead(built, name), { ...lists, ...inEngineSpace(lists, name) })].join('');
}
