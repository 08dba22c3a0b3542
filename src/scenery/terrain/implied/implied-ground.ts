// The ground that the roads imply. It takes the roads, the areas and the terrain's hints, and gives what any box needs
// to know its own heights. There are three layers, and each is a B-spline on a grid that is fixed to the origin.
//
//   1. The trend is one stiff plate over each patch of ground. It carries slopes on past the outermost roads, and settles to
//      the base level at the border. It is not fitted to roads deep in a town, and its controls are rounded, so an edit
//      in a town leaves it alone, and one elsewhere changes only the controls near by.
//   2. Supple plates, one in each 128 m, meet the roads' edges in height and slope. Each sees the pins within 128 m of its
//      middle, and they are blended by a partition of unity. In open land they bend the trend; in a town they stand alone.
//   3. Each tile mends what is still missed by multilevel B-spline approximation, which reaches 32 m.

import { BoxIndex, grown } from '../../../core/geometry/box-index.ts';
import { type Box, boxLoop, boxOfBoxes, inBox, overlapOf } from '../../../core/geometry/loops.ts';
import { closed } from '../../../core/geometry/segments.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Corridor, Footprint, Ring } from '../../../world/built/footprint.ts';
import { type Job, outputsOf, type Stage, type Steps } from '../../../world/built/jobs.ts';
import type { Area } from '../../../world/document/schema/land-use.ts';
import type { ImpliedTerrain } from '../../../world/document/schema/terrain.ts';
import { craggy } from '../land/cliffs.ts';
import { type LandFacts, type Landform, landformOf } from '../land/landform.ts';
import { type Pin, pinsAlong } from '../land/pins.ts';
import { bentToPins, type PlateStiffness } from '../land/plate.ts';
import {
  type ControlGrid,
  controlOf,
  controlsOver,
  type HeightFunction,
  partOf,
  refinedToPins,
  SparseSpline,
  surfaceOf,
} from '../land/splines.ts';
import { extentOf, type FootprintIndex, onGrid } from '../layout.ts';
import {
  corridorPins,
  edgePins,
  type Guides,
  hintPins,
  holdsShore,
  middleLineOf,
  pinsIn,
  ROUGHNESS_FADE_M,
  roughnessOf,
} from './guides.ts';

const TREND = { leastCellM: 32, mostCells: 56, stiffnessM: 22, carryM: 160 };
/** A wide world's trend is refined to this cell, since the plates reach too short a way to mend what it would miss. */
const FINE_TREND = { cellM: 64, mostCells: 512 };
/** The trend's controls are rounded to this share of its cell, which is too slight a slope to be seen. */
const TREND_ROUNDING = 1 / 128;
const BORDER_WEIGHT = 1000;

/** How far apart the plates are, and how far each sees from its middle. */
const PLATE_M = 128;
const PLATE_CELL_M = 16;
const PLATE = { stiffnessM: 8, carryM: 70, slopeReachM: 8 };
const RETURN_TO_TREND_M = 32;
/** How far a plate bends is rounded to this, so that an edit at the edge of its sight mostly leaves it as it was. */
const PLATE_ROUNDING_M = 1 / 32;
/** A plate's share of each of its controls along one axis. Its neighbours have the rest. */
const PLATE_SHARES = [0.25, 0.75, 1, 1, 1, 1, 1, 1, 0.75, 0.25];

const FINE_CELLS_M = { coarsest: 8, finest: 4 };
/** The fine splines take a road's slope from a second pin this far out. */
const APRON_M = 1.5;

/** Roads are noted in squares of this size. */
const SQUARE_M = PLATE_M / 2;
const ROW_STRIDE = 2 ** 22;

/** The base level moves in steps of about this share of the relief, or of the least step. */
const BASE_STEP = { share: 1 / 32, leastM: 1 / 16 };

/** The heights of the spots and ridges in a box. */
export const hintHeightsIn = ({ spots = {}, ridges = {} }: ImpliedTerrain, box: Box) =>
  [...Object.values(spots), ...Object.values(ridges).flat()].filter((hint) => inBox(box, hint)).map(({ y }) => y);

/** The lowest and highest of the heights that shape implied ground. */
export function impliedRangeY({ rings, corridors }: Footprint, hintsY: readonly number[] = []): [number, number] {
  const extents = (rings.length > 0 ? rings : corridors).map(extentOf);
  let lowY = Infinity;
  let highY = -Infinity;
  for (const own of [...extents, ...hintsY.map((y) => ({ lowY: y, highY: y }))]) {
    lowY = Math.min(lowY, own.lowY);
    highY = Math.max(highY, own.highY);
  }
  return lowY <= highY ? [lowY, highY] : [0, 0];
}

const roundedTo = (value: number, step: number) => Math.round(value / step) * step + 0;

function baseLevelOf(footprint: Footprint): number {
  const [lowY, highY] = impliedRangeY(footprint);
  return roundedTo(lowY, Math.max(BASE_STEP.leastM, 2 ** Math.floor(Math.log2(BASE_STEP.share * (highY - lowY)))));
}

/** Bends a grid to the pins and the roads in a box. Bridges and tunnels then add what the first fit left wanting. */
function fitted(grid: ControlGrid, box: Box, land: Landform, roads: Footprint, hints: Pin[], plate: PlateStiffness) {
  const spacingM = grid.cellM / 2;
  const steps = land.cliffs.stepAt;
  const pins = pinsIn(box, [...edgePins(roads.rings, spacingM, box), ...hints]);
  const first = bentToPins(grid, steps, pins, plate);
  if (roads.corridors.length === 0) return first;
  const smooth = surfaceOf(first);
  const wanting = pinsIn(
    box,
    corridorPins(roads.corridors, (x, z) => smooth(x, z) + steps(x, z), spacingM),
  );
  return wanting.length > 0 ? bentToPins(grid, steps, [...pins, ...wanting], plate) : first;
}

interface TrendInput extends Guides {
  facts: LandFacts;
  bounds: Box;
  baseY: number;
}

function trendOf({ bounds, baseY, footprint, areas }: TrendInput, land: Landform): ControlGrid {
  const sizeM = Math.max(bounds.maxX - bounds.minX, bounds.maxZ - bounds.minZ);
  const cellFor = (leastM: number, mostCells: number) => Math.max(leastM, 2 ** Math.ceil(Math.log2(sizeM / mostCells)));
  const cellM = cellFor(TREND.leastCellM, TREND.mostCells);
  // The second row of pins, outside the border, makes the ground level there.
  const border = [bounds, grown(bounds, cellM / 2)].flatMap((own) => {
    const line = closed(boxLoop(own)).map((corner) => ({ ...corner, y: baseY }));
    return pinsAlong(line, cellM / 2, BORDER_WEIGHT);
  });
  const hints = [...hintPins(land, areas, bounds, cellM / 2), ...border];
  const box = grown(bounds, cellM);
  const level = controlsOver(box, cellM, () => baseY);
  const trend = fitted(level, box, land, footprint, hints, {
    stiffnessM: Math.max(TREND.stiffnessM, cellM / 2),
    carryM: Math.max(TREND.carryM, cellM),
    returnM: Infinity,
    slopeReachM: 0,
  });
  const rounded = (grid: ControlGrid) => ({
    ...grid,
    heights: grid.heights.map((y) => baseY + roundedTo(y - baseY, TREND_ROUNDING * grid.cellM)),
  });
  const fineM = cellFor(FINE_TREND.cellM, FINE_TREND.mostCells);
  if (cellM <= fineM) return rounded(trend);

  const [coarse, steps] = [surfaceOf(rounded(trend)), land.cliffs.stepAt];
  const pins = pinsIn(bounds, [
    ...edgePins(footprint.rings, fineM / 2),
    ...hintPins(land, areas, bounds, fineM / 2),
    ...corridorPins(footprint.corridors, (x, z) => coarse(x, z) + steps(x, z), fineM / 2),
  ]);
  const smoothPins = [...pins, ...border].map((pin) => ({ ...pin, y: pin.y - steps(pin.x, pin.z) }));
  const refined = refinedToPins(coarse, smoothPins, cellM / 2, fineM);
  return rounded(controlsOver(box, fineM, (column, row) => refined((column + 0.5) * fineM, (row + 0.5) * fineM)));
}

export const TREND_STAGE: Stage<TrendInput, ControlGrid> = {
  name: 'lie of the land',
  make: (inputs, context) => inputs.map((input) => trendOf(input, landformOf(context, input.facts))),
};

interface PlateInput extends Guides {
  facts: LandFacts;
  /** What the plate sees. */
  box: Box;
  /** Left out in a town. */
  trend?: ControlGrid;
}

/** The trend's height in the middle of one of the plates' cells. */
function controlsOn(trend: ControlGrid) {
  const heightAt = surfaceOf(trend);
  return (column: number, row: number) => heightAt((column + 0.5) * PLATE_CELL_M, (row + 0.5) * PLATE_CELL_M);
}

function plateOf({ box, footprint, areas, trend }: PlateInput, land: Landform): ControlGrid {
  const hints = hintPins(land, areas, box, PLATE_CELL_M / 2);
  const roughness = roughnessOf(land, hints.length > 0 ? footprint.rings : [], box);
  const smoothHints = hints.map((pin) => ({ ...pin, y: pin.y - roughness(pin.x, pin.z) }));
  const grid = controlsOver(box, PLATE_CELL_M, trend ? controlsOn(trend) : () => 0);
  const plate = { ...PLATE, returnM: trend ? RETURN_TO_TREND_M : Infinity };
  const bent = fitted(grid, box, land, footprint, smoothHints, plate);
  return controlsOver(grown(box, -PLATE_M / 2), PLATE_CELL_M, (column, row) => {
    const firstY = controlOf(grid, column, row);
    return firstY + roundedTo(controlOf(bent, column, row) - firstY, PLATE_ROUNDING_M);
  });
}

export const PLATE_STAGE: Stage<PlateInput, ControlGrid> = {
  name: 'implied ground',
  make: (inputs, context) => inputs.map((input) => plateOf(input, landformOf(context, input.facts))),
};

/** The smooth ground round a box, as plain data. */
export interface ImpliedGround {
  /** Where the fine splines take their pins. */
  pinned: Box;
  plates: ControlGrid[];
  /** Left out where the plates cover all. */
  trend?: ControlGrid;
  /** The ground's bounds, cut down to what is near, so that only a box at the border depends on them. */
  bounds?: Box;
}

/** The heights in the box that `ground` was made for. The guides must reach `impliedReachM` beyond its earthworks. */
export function impliedHeights(ground: ImpliedGround, { footprint, areas }: Guides, land: Landform): HeightFunction {
  const trendAt = ground.trend && controlsOn(ground.trend);
  const smooth = new SparseSpline(PLATE_CELL_M, (column, row) => {
    let y = 0;
    let covered = 0;
    for (const plate of ground.plates) {
      const across = column - plate.column;
      const down = row - plate.row;
      if (Math.min(across, down) < 0 || Math.max(across, down) >= PLATE_SHARES.length) continue;
      const share = PLATE_SHARES[across] * PLATE_SHARES[down];
      y += share * controlOf(plate, column, row);
      covered += share;
    }
    return trendAt && covered < 1 ? y + (1 - covered) * trendAt(column, row) : y / (covered || 1);
  });
  const [steps, roughness] = [land.cliffs.stepAt, roughnessOf(land, footprint.rings, ground.pinned, ground.bounds)];
  const { coarsest, finest } = FINE_CELLS_M;
  const pins = hintPins(land, areas, ground.pinned, finest);
  for (const pin of edgePins(footprint.rings, finest, ground.pinned)) {
    const { x, y, z, weightM, slope: { eastward = 0, southward = 0, rise = 0 } = {} } = pin;
    pins.push(pin, { x: x + eastward * APRON_M, y: y + rise * APRON_M, z: z + southward * APRON_M, weightM });
  }
  const coarse: HeightFunction = (x, z) => smooth.heightAt(x, z) + steps(x, z) + roughness(x, z);
  return craggy(refinedToPins(coarse, pinsIn(ground.pinned, pins), coarsest, finest));
}

/** How much further than the earthworks a box must see the roads. */
export const impliedReachM = ({ roughnessM }: ImpliedTerrain) => (roughnessM ? ROUGHNESS_FADE_M : 0);

const keyOf = (column: number, row: number) => row * ROW_STRIDE + column;
const squareOf = ({ x, z }: Point) => keyOf(Math.floor(x / SQUARE_M), Math.floor(z / SQUARE_M));
const squaresByRing = new WeakMap<Ring, number[]>();

/** The squares that hold the pins which a plate takes from the ring. */
function squaresOf(ring: Ring): number[] {
  let squares = squaresByRing.get(ring);
  if (!squares) {
    const pins = edgePins([ring], PLATE_CELL_M / 2).filter(({ y }) => Number.isFinite(y));
    squares = [...new Set(pins.map(squareOf))];
    squaresByRing.set(ring, squares);
  }
  return squares;
}

/** A plate is in a town if no gap of two squares by two lies in what it sees, or within a square of that. */
function isInTown(box: Box, withRoads: ReadonlySet<number>): boolean {
  for (let row = box.minZ / SQUARE_M - 1; row < box.maxZ / SQUARE_M; row++) {
    for (let column = box.minX / SQUARE_M - 1; column < box.maxX / SQUARE_M; column++) {
      const key = keyOf(column, row);
      if (![0, 1, ROW_STRIDE, ROW_STRIDE + 1].some((step) => withRoads.has(key + step))) return false;
    }
  }
  return true;
}

/** What each plate sees that has one of the squares in sight, in rows from the north-west. */
function plateBoxes(squares: Iterable<number>): Box[] {
  const boxes = new Map<number, Box>();
  for (const key of squares) {
    const squareRow = Math.round(key / ROW_STRIDE);
    const [westColumn, northRow] = [(key - squareRow * ROW_STRIDE) >> 1, squareRow >> 1];
    for (const row of [northRow, northRow + 1]) {
      for (const column of [westColumn, westColumn + 1]) {
        const [x, z] = [column * PLATE_M, row * PLATE_M];
        if (!boxes.has(keyOf(column, row)))
          boxes.set(keyOf(column, row), grown({ minX: x, minZ: z, maxX: x, maxZ: z }, PLATE_M));
      }
    }
  }
  return [...boxes.values()].sort((a, b) => a.minZ - b.minZ || a.minX - b.minX);
}

export interface ImpliedWorld {
  land: Landform;
  facts: LandFacts;
  /** The bounds of each patch. They lie so far apart that no plate sees two. */
  boxes: BoxIndex<Box>;
  roads: FootprintIndex;
  areas: BoxIndex<Area>;
}

/** Fits the trends and the plates. The result gives the ground for any box in or beside a patch. */
export function* impliedSteps(world: ImpliedWorld): Steps<(box: Box) => ImpliedGround> {
  const { land, facts, boxes, roads, areas } = world;
  const terrain = land.terrain as ImpliedTerrain;
  const all = { rings: [...roads.rings.items], corridors: [...roads.corridors.items] };
  const withRoads = new Set<number>();
  for (const ring of all.rings) for (const square of squaresOf(ring)) withRoads.add(square);
  const hints = [
    ...hintPins(land, areas.items, grown(boxOfBoxes(boxes.items), 2 * PLATE_M), PLATE_CELL_M / 2),
    ...all.corridors.flatMap((corridor) => pinsAlong(middleLineOf(corridor), PLATE_CELL_M / 2)),
  ];
  const places = plateBoxes(new Set([...withRoads, ...hints.map(squareOf)]))
    .filter((box) => boxes.within(box).length > 0)
    .map((box) => ({ box, footprint: roads.within(box), isOpen: !isInTown(box, withRoads) }));

  const inOpen = new Set<Ring | Corridor>();
  for (const { footprint, isOpen } of places) {
    if (isOpen) for (const part of [...footprint.rings, ...footprint.corridors]) inOpen.add(part);
  }
  const trendJobs = boxes.items.map((bounds, i): Job<TrendInput> => {
    const own = roads.within(bounds);
    const footprint = {
      rings: own.rings.filter((ring) => inOpen.has(ring)),
      corridors: own.corridors.filter((corridor) => inOpen.has(corridor)),
    };
    const baseY = terrain.baseY ?? baseLevelOf(own);
    return {
      id: `trend ${i}`,
      box: bounds,
      input: { facts, bounds, baseY, footprint, areas: areas.within(bounds, holdsShore) },
    };
  });
  const trends = new Map((yield* outputsOf(TREND_STAGE, trendJobs)).map((trend, i) => [boxes.items[i], trend]));
  const patchAt = (box: Box) => boxes.within(box)[0] ?? boxes.items[0];
  const trendOver = (box: Box) => partOf(trends.get(patchAt(box)) as ControlGrid, grown(box, PLATE_CELL_M));

  const jobs = places.map(({ box, footprint, isOpen }): Job<PlateInput> => {
    const input = {
      facts,
      box,
      footprint,
      areas: areas.within(box, holdsShore),
      trend: isOpen ? trendOver(box) : undefined,
    };
    return { id: `${box.minX},${box.minZ}`, box, input };
  });
  const plates = new BoxIndex(yield* outputsOf(PLATE_STAGE, jobs), ({ column, row, columns, rows }) => ({
    minX: column,
    minZ: row,
    maxX: column + columns - 1,
    maxZ: row + rows - 1,
  }));

  return (box) => {
    // A fine spline's pins lie within two of its cells of the cell that it is asked in.
    const pinned = grown(onGrid(box, FINE_CELLS_M.coarsest), 2 * FINE_CELLS_M.finest + 2 * FINE_CELLS_M.coarsest);
    const cells = onGrid(pinned, PLATE_CELL_M);
    const [minX, minZ] = [cells.minX / PLATE_CELL_M - 1, cells.minZ / PLATE_CELL_M - 1];
    const [maxX, maxZ] = [cells.maxX / PLATE_CELL_M, cells.maxZ / PLATE_CELL_M];
    const near = plates.within({ minX, minZ, maxX, maxZ });
    const [stride, half] = [PLATE_M / PLATE_CELL_M, PLATE_SHARES.length / 2];
    const placesIn = (min: number, max: number) =>
      Math.floor((max + half) / stride) - Math.ceil((min - half + 1) / stride) + 1;
    const isCovered = near.length === placesIn(minX, maxX) * placesIn(minZ, maxZ);
    const faded = grown(pinned, ROUGHNESS_FADE_M);
    return {
      pinned,
      plates: near,
      trend: isCovered ? undefined : trendOver(cells),
      bounds: terrain.roughnessM ? overlapOf(faded, patchAt(faded)) : undefined,
    };
  };
}
