import type { IslandStep } from '../../../generate/island/generate-island.ts';
import type { Channels } from '../../../generate/island/land/island.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { MapView } from '../view.ts';
import { letterSettlements } from './draw-labels.ts';
import { coastData, drawRelief, drawWaters, reliefOf } from './draw-land.ts';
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
  name: IslandStep;
  title: string;
  step: IslandStep;
  legend: Legend;
  draw(view: MapView, sizePx: number, channels: Channels, world: World): string;
}

const legendOf = (colors: Record<string, string>): Legend =>
  Object.entries(colors).map(([text, color]) => ({ text, color }));

type Drawing = (view: MapView, world: World) => string;

/** The relief, then what lies on the ground, the waters, and what stands over them. */
const layer = (step: IslandStep, title: string, legend: Legend, over: Drawing, ground?: Drawing): WorldLayer => ({
  ...{ name: step, step, title, legend },
  draw(view, sizePx, channels, world) {
    const relief = reliefOf(channels);
    const waters = drawWaters(view, channels, coastData(view, relief));
    return drawRelief(view, sizePx, relief) + (ground?.(view, world) ?? '') + waters + over(view, world);
  },
});

const roads: Drawing = (view, world) => drawWays(view, waysOf(world));
const towns: Drawing = (view, world) => drawSettlements(view, world) + letterSettlements(view, world, []).toSvg();
const districts: Drawing = (view, world) => drawDistricts(view, world, (kind) => DISTRICT_COLORS[kind]);
const landmarks: Drawing = (view, world) => roads(view, world) + drawLandmarks(view, world);
const roadLegend = Object.entries(WAY_LOOKS).map(([text, { color }]) => ({ text, color }));

/** The steps that settle the land, drawn from the world file, so that they show what was edited since. */
export const WORLD_LAYERS: readonly WorldLayer[] = [
  layer('settlements', 'Settlements', [], towns),
  layer('roads', 'Roads', roadLegend.reverse(), (view, world) => roads(view, world) + drawSettlements(view, world)),
  layer('districts', 'Districts', legendOf(DISTRICT_COLORS), roads, districts),
  layer('life', 'Fields, forests and landmarks', legendOf(AREA_COLORS), landmarks, drawAreas),
];
