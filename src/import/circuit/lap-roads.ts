// A lap at full size, as the nodes and roads of a world at its own size.

import { toDecimals } from '../../core/geometry/vector.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import { PRESETS } from '../../world/document/presets.ts';
import type { Profile } from '../../world/document/schema/profile.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Bridge } from './bridges.ts';
import { type Lap, scaledPoint, type TrackPoint, thinned } from './lap.ts';

export const START = 'start';
export const FINISH = 'finish';
const SHORTEST_STEP_M = 1;
/** A via point this far inside each end of a road carries the width and the bank there. */
const END_VIA_M = 2;
/** Heights are given about this far apart, and the builder lays the smoothest curve through them. */
const HEIGHT_STEP_M = 20;
/** The grade of the climb to a bridge whose height is solved. At racing speed a steeper one is a jump. */
const RAMP_GRADE = 0.04;
/** A grid has a slot for each so many metres of lap, up to the most. */
const GRID = { lapPerSlotM: 60, most: 20 };

/** The `race` preset at the size of a model, whose cars are slower by as much. */
export const modelProfile = (scale: number): Profile => ({
  extends: 'race',
  scale,
  speedMps: toDecimals(PRESETS.race.speedMps * scale, 1),
  sides: PRESETS.race.left.map(({ kind, widthM = 0 }) => ({
    kind,
    widthM: Math.max(0.05, toDecimals(scale * widthM, 3)),
  })),
  laneWidthM: Math.max(0.2, toDecimals(scale * PRESETS.race.laneWidthM, 3)),
});

/** Brings a point to its own size, rounds it, and leaves out the keys that are not known. A fast car feels a millimetre of height. */
function rounded(full: TrackPoint, scale: number): TrackPoint {
  const point = scaledPoint(full, scale);
  const decimals = scale < 1 ? 3 : 2;
  const short: TrackPoint = { x: toDecimals(point.x, decimals), z: toDecimals(point.z, decimals) };
  for (const key of ['y', 'widthM', 'bankDeg'] as const)
    if (point[key] !== undefined) short[key] = toDecimals(point[key], key === 'y' ? 3 : decimals);
  return short;
}

/** The lap as one road, or as the roads between its bridges. `valuesAt` gives what takes the place of its own heights and widths. */
export function roadsOfLap(
  lap: Lap,
  valuesAt: (atM: number) => Partial<TrackPoint>,
  bridges: readonly Bridge[],
  scale: number,
): Pick<World, 'nodes' | 'roads'> {
  const pointAt = (atM: number) => ({ ...lap.at(atM), ...valuesAt(atM), atM });
  const nodeAt = (atM: number) => {
    const { x, y, z } = pointAt(atM);
    return rounded({ x, y, z }, scale);
  };
  const viaOver = (fromM: number, toM: number) => {
    const [firstM, lastM] = [fromM + END_VIA_M, toM - END_VIA_M];
    const placesM = [
      firstM,
      ...lap.alongM.filter((atM) => atM > firstM + SHORTEST_STEP_M && atM < lastM - SHORTEST_STEP_M),
      lastM,
    ];
    const shaping = thinned(placesM.map((atM) => ({ ...pointAt(atM), y: undefined })));
    const heightsM = lap.points[0].y === undefined ? [] : subdivided([fromM, toM], HEIGHT_STEP_M).slice(1, -1);
    const points: (TrackPoint & { atM: number })[] = [];
    for (const point of [...shaping, ...heightsM.map(pointAt)].sort((a, b) => a.atM - b.atM)) {
      const last = points.at(-1);
      // A height that falls beside a corner is given at the corner.
      if (last && point.atM - last.atM < SHORTEST_STEP_M && (last.y ?? point.y) !== undefined)
        points[points.length - 1] = pointAt(last.y === undefined ? last.atM : point.atM);
      else points.push(point);
    }
    return points.map((point) => rounded(point, scale));
  };

  const gridSlots = Math.min(GRID.most, 2 * Math.floor(lap.lengthM / GRID.lapPerSlotM / 2));
  const start = lap.isClosed ? { gridSlots, ...(scale === 1 && { gantry: true }) } : { end: 'open' as const };
  const nodes: World['nodes'] = { [START]: { ...nodeAt(0), startLine: true, ...start } };
  const roads: World['roads'] = {};
  const ramps = bridges.length > 0 && lap.points[0].y === undefined ? { maxGrade: RAMP_GRADE } : {};
  // All the roads of a lap have one width of their own, so that their joints are no transitions. The via points vary it.
  const { widthM } = rounded(pointAt(0), scale);
  const shared = {
    profile: 'race',
    fit: 'traced',
    bends: 'eased',
    trackside: 'circuit',
    roundabout: false,
    widthM,
  } as const;
  let [from, fromM] = [START, 0];
  const runTo = (toM: number, node: string, id: string, keys?: Partial<Road>) => {
    if (toM <= fromM) return;
    const to = toM < lap.lengthM ? node : lap.isClosed ? START : FINISH;
    nodes[to] ??= { ...nodeAt(toM), ...(to === FINISH ? { end: 'open' } : {}) };
    roads[id] = { from, to, ...ramps, ...keys, ...shared, via: viaOver(fromM, toM) };
    [from, fromM] = [to, toM];
  };
  for (const [i, bridge] of bridges.entries()) {
    const id = `bridge-${i + 1}`;
    runTo(bridge.fromM, `${id}-start`, `lap-${i + 1}`);
    runTo(bridge.toM, `${id}-end`, id, { structure: 'bridge', layer: bridge.layer });
  }
  runTo(lap.lengthM, START, bridges.length > 0 ? `lap-${bridges.length + 1}` : 'lap');
  return { nodes, roads };
}
