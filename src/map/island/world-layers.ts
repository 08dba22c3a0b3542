import type { World } from '../../document/schema/world.ts';
import type { SettledIslandStep } from '../../generate/island/settle-island.ts';
import type { Channels } from '../../island/island.ts';
import type { View } from '../view.ts';
import { letterSettlements } from './draw-labels.ts';
import { coastData, drawRelief, drawWaters } from './draw-land.ts';
import {
  AREA_COLORS,
  DISTRICT_COLORS,
  drawAreas,
  drawDistricts,
  drawLandmarks,
  drawSettlements,
} from './draw-places.ts';
import { drawWays, WAY_LOOKS, waysOf } from './draw-ways.ts';

/** What each colour of a layer stands for. */
export type Legend = { color: string; text: string }[];

interface WorldLayer {
  name: SettledIslandStep;
  title: string;
  step: SettledIslandStep;
  legend: Legend;
  draw(view: View, sizePx: number, channels: Channels, world: World): string;
}

const legendOf = (colors: Record<string, string>): Legend =>
  Object.entries(colors).map(([text, color]) => ({ text, color }));

const layer = (
  step: SettledIslandStep,
  title: string,
  legend: Legend,
  draw: (view: View, world: World) => string,
): WorldLayer => ({
  ...{ name: step, step, title, legend },
  draw: (view, sizePx, channels, world) =>
    drawRelief(view, sizePx, channels.surface) +
    drawWaters(view, channels, coastData(view, channels.surface)) +
    draw(view, world),
});

const roads = (view: View, world: World) => drawWays(view, waysOf(world));

/** The steps that settle the land, drawn from the world file, so that they show what was edited since. */
export const WORLD_LAYERS: readonly WorldLayer[] = [
  layer(
    'settlements',
    'Settlements',
    [],
    (view, world) => drawSettlements(view, world) + letterSettlements(view, world, []).toSvg(),
  ),
  layer(
    'roads',
    'Roads',
    Object.entries(WAY_LOOKS)
      .map(([text, { color }]) => ({ text, color }))
      .reverse(),
    (view, world) => roads(view, world) + drawSettlements(view, world),
  ),
  layer(
    'districts',
    'Districts',
    legendOf(DISTRICT_COLORS),
    (view, world) => drawDistricts(view, world, (kind) => DISTRICT_COLORS[kind]) + roads(view, world),
  ),
  layer(
    'life',
    'Fields, forests and landmarks',
    legendOf(AREA_COLORS),
    (view, world) => drawAreas(view, world) + roads(view, world) + drawLandmarks(view, world),
  ),
];
