import type { Vec3 } from '../../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../../world/built/built-world.ts';
import { GENERATOR } from '../../../world/document/generator.ts';
import { jsonLines, LANES_VERSION } from '../json-files.ts';
import { signalsOf, stopLinesOf } from '../signals.ts';
import { ENGINES, type EngineName, placeIn } from './engines.ts';

/**
 * The text of `lanes.json` in an engine's own axes and units. Places are objects, since the JSON readers of Unity and
 * Unreal take no lists of lists, and a bearing is a vector, since every engine turns its own way.
 */
export function exportEngineLanes(built: BuiltWorld, name: EngineName): string {
  const engine = ENGINES[name];
  const place = (at: Vec3) => placeIn(engine, at);
  const placed = <T extends { at: Vec3; headingRad: number }>({ at, headingRad, ...rest }: T) => {
    const [x, y, z] = engine.turn([Math.sin(headingRad), 0, -Math.cos(headingRad)]);
    return { ...rest, at: place(at), direction: { x, y, z } };
  };
  const { credit, geo } = built.world;
  const { axes, unitsPerM } = engine;
  const head = { version: LANES_VERSION, generator: GENERATOR, engine: name, axes, unitsPerM, credit, geo };
  const lists = {
    lanes: built.lanes.map((lane) => ({ ...lane, points: lane.points.map(place) })),
    junctions: built.junctions.map((one) => ({ ...one, at: place(one.at), arms: one.arms.map(placed) })),
    stopLines: stopLinesOf(built).map(placed),
    signals: signalsOf(built),
  };
  return [...jsonLines({ ...head, driveOn: built.driveOn }, lists)].join('');
}
