import type { Box } from '../../core/geometry/loops.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { drawIslandMap } from '../../export/map/island/draw-island-map.ts';
import { drawIslandLayer, MAP_LAYERS } from '../../export/map/island/draw-layer.ts';
import { generateIsland, type IslandStep, type StartedIsland } from '../../generate/island/generate-island.ts';
import type { IslandSettings } from '../../generate/island/land/settings.ts';
import { islandToWorld } from '../../generate/island/to-world.ts';
import type { Island } from '../../generate/island/types.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cellReader } from './describe-cell.ts';
import { reaches, STEP_NAMES } from './steps.ts';

export type StepTimes = Partial<Record<IslandStep, number>>;

/** Keeps the last answer of a function. */
function lastOf<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  let last: { key: Key; value: Value } | undefined;
  return (key) => {
    if (last?.key !== key) last = { key, value: make(key) };
    return (last as { value: Value }).value;
  };
}

/** A worker holds one island. Each step is run once, however often the page goes back and forth. */
export function islandTasks(settings: IslandSettings) {
  let island: StartedIsland = { settings, replaced: [] };
  const timesMs: StepTimes = {};

  /** The island as it was after a step. */
  function after(step: IslandStep): Island {
    const onStep = (name: IslandStep, _: unknown, elapsedMs: number) => {
      timesMs[name] = elapsedMs;
    };
    island = generateIsland(island, { until: step, onStep });
    const later = STEP_NAMES.filter((name) => !reaches(step, name)).map((name) => [name, undefined]);
    return { ...island, ...Object.fromEntries(later) };
  }

  const worldAfter = lastOf((step: IslandStep) => islandToWorld(after(step)));
  const readerAfter = lastOf((step: IslandStep) => cellReader(after(step)));
  return {
    layers: () => MAP_LAYERS.map(({ name, title, step }) => ({ name, title, step })),
    run(step: IslandStep): StepTimes {
      after(step);
      return timesMs;
    },
    draw({ step, layer, ...page }: { step: IslandStep; layer: string; area: Box; sizePx: number }) {
      const world = reaches(step, 'settlements') ? worldAfter(step) : undefined;
      return drawIslandLayer(after(step), layer, { ...page, world });
    },
    inspect: ({ step, at }: { step: IslandStep; at: Point }) => readerAfter(step)(at),
    world: worldAfter,
    wallMap: (world: World) => drawIslandMap(world),
  };
}

export type IslandTasks = ReturnType<typeof islandTasks>;
