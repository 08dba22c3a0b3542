import FlatQueue from 'flatqueue';
import { hashInt, unitOf } from '../../../../core/random/random.ts';
import { byCell } from '../cells/rasterize.ts';
import { areaOf, groupsOf } from '../cells/walks.ts';
import { mapValueAt } from '../field-map.ts';
import type { Cells, Lake, NaturalIsland, Rivers } from '../island.ts';
import { scalesOf } from '../settings.ts';
import { CellDrainage, erode } from './erosion.ts';

/**
 * Raises the sea over the land, lowest cell first: Barnes's priority flood. With a `slope`, what fills a hollow falls
 * toward its outlet, unevenly, so that water winds across it. `levelY` is the ground with every hollow filled, and
 * `from` the neighbour from which the flood came, which is never higher; -1 at sea.
 */
function flood({ count, firstEdge, neighbour, distanceM }: Cells, y: Float32Array, isSea: Uint8Array, slope = 0) {
  const levelY = new Float32Array(count);
  const from = new Int32Array(count).fill(-1);
  const isReached = isSea.slice();
  const queue = new FlatQueue<number>(count, Float32Array, Uint32Array);
  // Every cell of the sea spills first, and then each cell that the flood has reached.
  for (let turn = 0; turn < count || queue.length > 0; turn++) {
    if (turn < count && !isSea[turn]) continue;
    const cell = turn < count ? turn : (queue.pop() as number);
    for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
      const next = neighbour[edge];
      if (isReached[next]) continue;
      isReached[next] = 1;
      from[next] = cell;
      const riseM = slope && slope * distanceM[edge] * 2 * unitOf(hashInt(0, next));
      levelY[next] = Math.max(y[next], levelY[cell] + riseM);
      queue.push(next, levelY[next]);
    }
  }
  return { levelY, from };
}

const M3PS_PER_MM_M2 = 1e-3 / (365.25 * 24 * 3600);
/** The rain on about seven hectares makes a stream, on an island of the drawn size. */
const LEAST_RIVER_M3PS = 0.0026;
const FILL_SLOPE = 0.002;
/** A smaller or shallower hollow silts up. */
const LEAST_LAKE = { areaM2: 9000, cells: 4, depthM: 1.5 };

/** The groups of cells that hold enough water for a lake. `labels` is NaN outside the hollows. */
function deepHollows(cells: Cells, labels: Float32Array, y: Float32Array, levelY: Float32Array): Uint32Array[] {
  return groupsOf(cells, labels).filter(
    (group) =>
      group.length >= LEAST_LAKE.cells &&
      areaOf(cells, group) >= LEAST_LAKE.areaM2 &&
      group.some((cell) => levelY[cell] - y[cell] >= LEAST_LAKE.depthM),
  );
}

/** The land's heights once water has worn it down. Its deep hollows sink with the ground round them. */
function erodedHeights({ cells, land }: Pick<NaturalIsland, 'cells' | 'land'>, rainM3ps: Float64Array): Float32Array {
  const { levelY: y, from } = flood(cells, land.y, land.isSea, FILL_SLOPE);
  const depthM = new Float32Array(cells.count);
  const hollow = byCell(cells, (cell) => (!land.isSea[cell] && y[cell] > land.y[cell] ? 0 : Number.NaN));
  for (const group of deepHollows(cells, hollow, land.y, y)) {
    for (const cell of group) depthM[cell] = y[cell] - land.y[cell];
  }
  erode(cells, land.isSea, new CellDrainage(cells, land.isSea, rainM3ps, from), y);
  return byCell(cells, (cell) => (land.isSea[cell] ? land.y[cell] : y[cell] - depthM[cell]));
}

export function makeRivers(island: Pick<NaturalIsland, 'settings' | 'climate' | 'cells' | 'land'>): Rivers {
  const { settings, climate, cells } = island;
  const { isSea } = island.land;
  const rainM3ps = new Float64Array(cells.count);
  for (let cell = 0; cell < cells.count; cell++) {
    if (isSea[cell]) continue;
    rainM3ps[cell] = mapValueAt(climate.rainMm, cells.x[cell], cells.z[cell]) * cells.areaM2[cell] * M3PS_PER_MM_M2;
  }
  const erodedY = erodedHeights(island, rainM3ps);
  const { levelY: surfaceY, from } = flood(cells, erodedY, isSea);
  const drainage = new CellDrainage(cells, isSea, rainM3ps, from);
  drainage.route(surfaceY);
  const { downstream, order, flowM3ps } = drainage;

  const lake = new Int32Array(cells.count).fill(-1);
  const levels = byCell(cells, (cell) =>
    !isSea[cell] && surfaceY[cell] > erodedY[cell] ? surfaceY[cell] : Number.NaN,
  );
  const lakes = deepHollows(cells, levels, erodedY, surfaceY).map((group, index): Lake => {
    for (const cell of group) lake[cell] = index;
    const last = group.reduce((most, cell) => (flowM3ps[cell] > flowM3ps[most] ? cell : most));
    return { y: surfaceY[last], cells: group, outlet: downstream[last] };
  });
  const y = byCell(cells, (cell) => (isSea[cell] || lake[cell] >= 0 ? erodedY[cell] : surfaceY[cell]));
  const leastM3ps = LEAST_RIVER_M3PS * scalesOf(settings).across;
  const isRiver = new Uint8Array(cells.count);
  for (const cell of order) if (lake[cell] < 0 && flowM3ps[cell] >= leastM3ps) isRiver[cell] = 1;
  return { y, surfaceY, downstream, order, rainM3ps, flowM3ps, isRiver, lake, lakes };
}
