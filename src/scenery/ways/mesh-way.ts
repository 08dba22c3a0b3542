// Takes a way with its heights, and gives its meshes and the outline that the ground is cut to.

import { memoized } from '../../core/collections/memoized.ts';
import { fill } from '../../core/geometry/fill.ts';
import type { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { counterClockwise, intersection, type Region, union } from '../../core/geometry/polygons.ts';
import { between, runsOf } from '../../core/geometry/polyline.ts';
import { containing } from '../../core/geometry/region-index.ts';
import { aheadOf, distance, type Point, shifted } from '../../core/geometry/vector.ts';
import { PartSet } from '../../roads/part-set.ts';
import { bankDepthM, hasGround } from '../../roads/roadside/roadside.ts';
import { sweepFacets } from '../../roads/roadside/sweeps.ts';
import type { SurfacePoint } from '../../roads/surface/face.ts';
import { type Footprint, HEADROOM_M, type Ring, type RingPoint, SLAB_M } from '../../world/built/footprint.ts';
import type { BuildContext, Stage } from '../../world/built/jobs.ts';
import type { MeshPart, Surface } from '../../world/built/mesh.ts';
import type { BorderCorner } from '../places/borders.ts';
import { groundUnder } from '../terrain/ground.ts';
import { hasLane, type Way } from './list-ways.ts';
import { addPiers, addTracks, addTreads, besideLine, middlesOfLanes } from './way-fittings.ts';
import { straightened, type WayOrder, WayShape } from './way-shape.ts';

export interface BuiltWay extends Footprint {
  parts: MeshPart[];
  /** The land that lots and plants keep off. */
  land: Region;
}

type Corner = BorderCorner & SurfacePoint;

const LOOKS: Record<string, { surface: Surface; material: string }> = {
  cycle: { surface: 'sidewalk', material: 'asphalt' },
  steps: { surface: 'sidewalk', material: 'concrete' },
  rail: { surface: 'ground', material: 'ballast' },
  tram: { surface: 'sidewalk', material: 'concrete' },
};
const PAVED = { surface: 'sidewalk', material: 'paving' } as const;
/** Where ways overlap, one lies over the other by these few millimetres, so that neither flickers. */
const LIFTS_M: Record<string, number> = { asphalt: 0.008, cobbles: 0.012, paving: 0.016, concrete: 0.004 };
const CORNER_STEP_M = { steps: 1.5, foot: 4, rail: 8, water: 8 };
const DECK = { depthM: 0.45, parapetM: 1.05, thickM: 0.12 };
const RIVER_DEPTH_M = 0.5;
const SKIRT_M = 0.3;

function borderOf(shape: WayShape, region: Region, liftM = 0): Corner[][] {
  const isLevel = shape.points.every(({ y }) => Math.abs(y - shape.points[0].y) < 0.01);
  const stepM =
    isLevel && !shape.way.structure ? Infinity : CORNER_STEP_M[hasLane(shape.way, 'steps') ? 'steps' : shape.way.use];
  return region
    .map((loop) => shape.edges.border(loop, stepM).map((own) => ({ ...own, y: own.y ?? shape.heightAt(own) + liftM })))
    .filter(({ length }) => length > 2);
}

/** A sheet over what a border holds, `upM` above it. */
function addSheet(mesh: MeshBuilder, shape: WayShape, border: Corner[][], upM = 0, facing: 'up' | 'down' = 'up'): void {
  if (border.length === 0) return;
  const { points, triangles } = fill(border);
  const vertexOf = memoized((i: number) => {
    const { x, y = shape.heightAt(points[i]), z }: BorderCorner = points[i];
    return mesh.vertex(x, y + upM, z);
  });
  for (let i = 0; i < triangles.length; i += 3) {
    const [a, b, c] = triangles.slice(i, i + 3).map(vertexOf);
    mesh.triangle(a, facing === 'up' ? b : c, facing === 'up' ? c : b);
  }
}

function addLanes(parts: PartSet, shape: WayShape): void {
  const { way, region, ends, points } = shape;
  const longer = [shifted(ends[0], way.widthM, 0), ...points, shifted(ends[1], way.widthM, 0)];
  for (const [i, { lane, rightM }] of middlesOfLanes(way).entries()) {
    const { surface, material: usual } = LOOKS[lane.kind] ?? PAVED;
    const material = lane.material ?? usual;
    const sides = [
      besideLine(longer, rightM - lane.widthM / 2 - (i === 0 ? 1 : 0)),
      besideLine(longer, rightM + lane.widthM / 2 + (i === way.lanes.length - 1 ? 1 : 0)).reverse(),
    ];
    const own = way.lanes.length > 1 ? intersection(region, union([counterClockwise(sides.flat())])) : region;
    addSheet(parts.mesh(surface, material), shape, borderOf(shape, own, LIFTS_M[material] ?? 0));
  }
}

/** The end of the way that the side from `a` to `b` closes, if any. */
function endAt({ way, ends }: WayShape, a: Point, b: Point): Way['ends'][number] | undefined {
  const middle = between(a, b, 1 / 2);
  const isAcross = (i: number) =>
    distance(ends[i], middle) < way.widthM / 2 + 0.05 && Math.min(aheadOf(ends[i], a), aheadOf(ends[i], b)) > -0.02;
  return way.ends.find((_, i) => isAcross(i));
}

/** Sweeps a section, as metres inward and up, along the sides of a border that have it. */
function addRim(
  mesh: MeshBuilder,
  border: Corner[][],
  has: (a: Corner, b: Corner) => boolean,
  section: number[][],
): void {
  for (const loop of border) {
    const closed = [...loop, loop[0]];
    for (const run of runsOf(closed, has)) {
      const columns = section.map(([inM, upM]) =>
        besideLine(run, -inM).map((own, i) => ({ ...own, y: run[i].y + upM })),
      );
      sweepFacets(
        mesh,
        run.map((_, i) => columns.map((column) => column[i])),
      );
    }
  }
}

/** The parapets and underside of a bridge, or the walls and roof of a tunnel. They leave room where other ways branch off. */
function addShell(parts: PartSet, shape: WayShape, border: Corner[][], isBuried: boolean): void {
  const { way, ends, crossed } = shape;
  const mesh = parts.mesh('structure', 'concrete');
  const isWalled = (a: Corner, b: Corner) => {
    const middle = { ...between(a, b, 1 / 2), y: (a.y + b.y) / 2 };
    const isAtFork = ends.some((end, i) => way.ends[i].degree > 2 && distance(end, middle) < way.widthM / 2 + 2);
    const meetsDeck = crossed.spansAt(middle, 0.1).some(({ y }) => Math.abs(y - middle.y) < 1);
    return a.along === undefined && !endAt(shape, a, b) && !isAtFork && !meetsDeck;
  };
  if (way.structure === 'tunnel') {
    addRim(mesh, border, isWalled, [
      [0, 0],
      [0, HEADROOM_M],
    ]);
    addSheet(mesh, shape, border, HEADROOM_M, 'down');
    if (isBuried) return;
    addRim(mesh, border, isWalled, [
      [-0.1, HEADROOM_M + SLAB_M / 2],
      [-0.1, 0],
    ]);
    addSheet(mesh, shape, border, HEADROOM_M + SLAB_M / 2);
    return;
  }
  const { depthM, parapetM, thickM } = DECK;
  addRim(mesh, border, isWalled, [
    [thickM, 0],
    [thickM, parapetM],
    [0, parapetM],
    [0, -depthM],
  ]);
  addRim(mesh, border, (a, b) => !isWalled(a, b), [
    [0, 0],
    [0, -depthM],
  ]);
  addSheet(mesh, shape, border, -depthM, 'down');
}

const EDGES = { bridge: 'abutment', tunnel: 'portal' } as const;

function ringOf(shape: WayShape, loop: Corner[]): Ring {
  return {
    points: loop.map(({ x, y, z }, i): RingPoint => {
      const onward = endAt(shape, loop[i], loop[(i + 1) % loop.length])?.onward;
      return { x, y, z, outwardSlope: 0, edge: onward ? EDGES[onward] : 'side', owner: shape.way.id };
    }),
  };
}

function corridorsOf({ way, points }: WayShape, isBuilt: (point: Point) => boolean): Footprint['corridors'] {
  return runsOf(points, (a, b) => isBuilt(between(a, b, 1 / 2))).map((run) => {
    const line = straightened(run);
    const [lefts, rights] = [-1, 1].map((side) => besideLine(line, (side * way.widthM) / 2));
    const sections = line.map(({ y }, i) => ({
      left: [lefts[i].x, y, lefts[i].z] as [number, number, number],
      right: [rights[i].x, y, rights[i].z] as [number, number, number],
    }));
    return { kind: way.structure === 'bridge' ? 'deck' : 'tunnel', owner: way.id, sections };
  });
}

export function meshWay(order: WayOrder, context: BuildContext): BuiltWay {
  const { settings } = context;
  const shape = new WayShape(order);
  const { way, region } = shape;
  const border = borderOf(shape, region);
  if (border.length === 0) return { parts: [], rings: [], corridors: [], land: [] };
  const [parts, water] = [0, 1].map(() => new PartSet({ kind: 'way', id: way.id }));
  const isBuilt = containing(region);
  if (way.use === 'water') {
    addSheet(water.mesh('water', 'water'), shape, border, -0.02);
    addSheet(parts.mesh('ground', 'dirt'), shape, border, -RIVER_DEPTH_M);
    addRim(parts.mesh('ground', 'dirt'), border, () => true, [
      [0, -RIVER_DEPTH_M],
      [0, 0],
    ]);
  } else addLanes(parts, shape);
  if (hasLane(way, 'steps')) addTreads(parts, shape, isBuilt);
  if (settings.streets?.rails !== false) addTracks(parts, shape, isBuilt);
  if (way.structure) addShell(parts, shape, border, hasGround(settings));
  else if (!hasGround(settings)) {
    const skirt = [
      [0, 0],
      [0, -SKIRT_M - bankDepthM(settings, shape.points[0].y)],
    ];
    addRim(parts.mesh('curb', 'concrete'), border, ({ along }) => along === undefined, skirt);
  }
  if (way.structure === 'bridge') addPiers(parts, shape, isBuilt, groundUnder(undefined, context), DECK.depthM);
  return {
    parts: [...parts.finish(), ...water.finish().map((part) => ({ ...part, solid: false }))],
    rings: way.structure ? [] : border.map((loop) => ringOf(shape, loop)),
    corridors: way.structure ? corridorsOf(shape, isBuilt) : [],
    land: way.structure === 'tunnel' ? [] : region,
  };
}

export const WAYS_STAGE: Stage<WayOrder, BuiltWay> = {
  name: 'ways',
  make: (orders, context) => orders.map((order) => meshWay(order, context)),
};
