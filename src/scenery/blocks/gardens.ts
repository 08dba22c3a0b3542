import { shaded } from '../../core/geometry/tinted-mesh-builder.ts';
import { distance, lerp, type Point, TURN } from '../../core/geometry/vector.ts';
import { hashInt, Random } from '../../core/random/random.ts';
import { linearColor } from '../../world/built/color.ts';
import type { Plot } from '../buildings/plot.ts';
import type { Raised } from '../buildings/raise-building.ts';
import type { TileMeshes } from '../buildings/tile-meshes.ts';
import { FOLIAGE_CELLS } from '../materials/buildings/foliage.ts';
import type { Planter } from '../plants/planter.ts';
import { cornersOf, direction, moved, rectangleRound, rightward } from '../vicinity/rectangle.ts';
import { STYLES } from '../vicinity/styles.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import { inwardAt } from './lots/frontages.ts';

const PATH = {
  longestM: 13,
  stepM: 1,
  liftM: 0.04,
  steepest: 0.5,
  halfWidthM: 0.6,
  driveHalfWidthM: 1.4,
  mostOverlapM: 0.08,
};
const HEDGE = { insetM: 0.9, halfWidthM: 0.35, stations: 2, color: linearColor('#78a04c') };
/** Between a wall and a tree in its garden. */
const TREE_GAP_M: [number, number] = [3.5, 9];

/** Paves the way from a door straight to the street, if that is near and nothing stands between. */
export function layPath(vicinity: Vicinity, meshes: TileMeshes, { door, design, isNearRoad }: Raised): void {
  if (!door || !isNearRoad || !vicinity.hasGround || design.hasShops) return;
  const halfWidthM = design.kind === 'shed' || design.kind === 'industrial' ? PATH.driveHalfWidthM : PATH.halfWidthM;
  const edges = [-1, 1].map((hand) => moved(door.at, rightward(door.outward), hand * halfWidthM));
  const [leftM, rightM] = edges.map((edge) => distanceToStreet(vicinity, edge, door.outward));
  if (leftM === undefined || rightM === undefined || Math.abs(leftM - rightM) > 2 * halfWidthM) return;
  // The path ends in a straight line, which would cut across a corner of the street.
  const middleM = distanceToStreet(vicinity, door.at, door.outward);
  if (middleM === undefined || middleM < (leftM + rightM) / 2 - PATH.mostOverlapM) return;
  const halfLengthM = Math.max(leftM, rightM) / 2;
  if (halfLengthM < 0.2) return;
  const outline = cornersOf({
    centre: moved(door.at, door.outward, halfLengthM + 0.1),
    along: door.outward,
    halfLengthM,
    halfWidthM,
  });
  if (!vicinity.built.isFree(outline)) return;

  const steps = Math.ceil((2 * halfLengthM) / PATH.stepM);
  const rows = Array.from({ length: steps + 1 }, (_, step) =>
    [leftM, rightM].map((lengthM, side) => {
      const point = moved(edges[side], door.outward, (lengthM * step) / steps);
      return { x: point.x, z: point.z, y: (vicinity.dryHeightAt(point) ?? Number.NaN) + PATH.liftM };
    }),
  );
  const isWalkable = rows.every((row, i) =>
    row.every(({ y }) => Math.abs(y - rows[Math.max(0, i - 1)][0].y) < PATH.steepest),
  );
  if (!isWalkable) return;
  const mesh = meshes.of('paving', [1, 1, 1], 'sidewalk');
  const vertices = rows.map((row, step) =>
    row.map(({ x, y, z }, side) => mesh.vertex(x, y, z, 2 * side * halfWidthM, (2 * halfLengthM * step) / steps)),
  );
  for (let i = 1; i <= steps; i++) mesh.quad(vertices[i - 1][0], vertices[i - 1][1], vertices[i][1], vertices[i][0]);
  vicinity.built.add([outline]);
}

function distanceToStreet({ roads }: Vicinity, from: Point, way: Point): number | undefined {
  const isStreet = (awayM: number) => roads.onGround.contains(moved(from, way, awayM));
  let shortM = 0;
  while (!isStreet(shortM + 1)) if (++shortM > PATH.longestM) return undefined;
  for (let stepM = 0.5; stepM > 0.01; stepM /= 2) if (!isStreet(shortM + stepM)) shortM += stepM;
  return shortM;
}

/** A few trees and bushes round a house, and for some a hedge along the street. */
export function plantGarden(
  vicinity: Vicinity,
  meshes: TileMeshes,
  planter: Planter,
  plot: Plot,
  { design, region }: Raised,
): void {
  if (design.kind !== 'house' && design.kind !== 'apartments' && design.kind !== 'shops') return;
  const random = new Random(hashInt(plot.seed, 2));
  if (plot.gardenEdge && random.chance(0.55)) growHedge(vicinity, meshes, plot.gardenEdge, random);
  const { centre, along, halfLengthM, halfWidthM } = rectangleRound(region[0]);
  const isMadeUp = plot.id === undefined;
  const tries = isMadeUp ? (design.kind === 'house' ? 5 : 2) : Number(design.kind === 'house' || random.chance(0.4));
  for (let n = 0; n < tries; n++) {
    const isBush = n > 2;
    const gapM = isBush ? random.range(1.2, 3) : random.range(...TREE_GAP_M);
    const angleRad = random.range(0, TURN);
    const ahead = moved(centre, along, Math.cos(angleRad) * (halfLengthM + gapM) * 1.2);
    const point = moved(ahead, rightward(along), Math.sin(angleRad) * (halfWidthM + gapM) * 1.2);
    if (vicinity.areaAt(point)) continue;
    planter.plant(isBush ? 'bush' : random.pick(STYLES[vicinity.style].gardenTrees), point, random.range(0.7, 1.1));
  }
}

function growHedge(vicinity: Vicinity, meshes: TileMeshes, edge: Point[], random: Random): void {
  const heightM = random.range(0.8, 1.3);
  const tone = random.range(0.75, 1.15);
  const placeAt = (station: number) => moved(edge[station], inwardAt(edge, station), HEDGE.insetM);
  for (let station = 0; station + HEDGE.stations < edge.length; station += HEDGE.stations) {
    const [from, to] = [placeAt(station), placeAt(station + HEDGE.stations)];
    const along = direction(from, to);
    const halfLengthM = distance(from, to) / 2;
    const outline = cornersOf({
      centre: moved(from, along, halfLengthM),
      along,
      halfLengthM: halfLengthM + 0.04,
      halfWidthM: HEDGE.halfWidthM,
    });
    const [fromY, toY] = [vicinity.dryHeightAt(from), vicinity.dryHeightAt(to)];
    if (fromY === undefined || toY === undefined || Math.abs(fromY - toY) > halfLengthM) continue;
    if (!vicinity.built.isFree(outline) || !vicinity.roads.isClear(outline, fromY)) continue;
    addHedge(meshes, outline, [fromY, toY, toY, fromY], heightM, tone);
  }
}

function addHedge(meshes: TileMeshes, outline: Point[], groundYs: number[], heightM: number, tone: number): void {
  const [left, top] = FOLIAGE_CELLS.mass;
  const vertex = (corner: number, isTop: boolean, u: number, v: number) => {
    const mesh = meshes.of('foliage', shaded(HEDGE.color, tone * (isTop ? 1.15 : 0.75)), 'prop');
    const { x, z } = outline[corner % 4];
    return mesh.vertex(
      x,
      groundYs[corner % 4] + (isTop ? heightM : -0.3),
      z,
      left + lerp(0.01, 0.49, u),
      top + lerp(0.01, 0.49, v),
    );
  };
  const mesh = meshes.of('foliage', HEDGE.color, 'prop');
  for (let side = 0; side < 4; side++) {
    const width = side % 2 ? 0.35 : 1;
    mesh.quad(
      vertex(side, false, 0, 0.7),
      vertex(side + 1, false, width, 0.7),
      vertex(side + 1, true, width, 0),
      vertex(side, true, 0, 0),
    );
  }
  mesh.quad(vertex(0, true, 0, 0.65), vertex(1, true, 1, 0.65), vertex(2, true, 1, 1), vertex(3, true, 0, 1));
}
