import { piecesOf, simplifiedLoop } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { signedArea } from '../../core/geometry/polygons.ts';
import { distance, type Point } from '../../core/geometry/vector.ts';
import { hashInt, Random } from '../../core/random/random.ts';
import type { Plot } from '../../world/built/plot.ts';
import { direction, measured, moved, rectangleRound } from '../vicinity/rectangle.ts';
import type { Vicinity } from '../vicinity/vicinity.ts';
import { raiseCanopy } from './canopy.ts';
import { type Design, designOf } from './design.ts';
import { type GroundRange, heightsOf, storeysUpTo } from './heights.ts';
import { ROOF_PLANT_M } from './roofs/flat.ts';
import { layRoof } from './roofs/roof.ts';
import { floorAbove, type Shell, trimMesh } from './shell.ts';
import { fillLevel, type TileMeshes } from './tile-meshes.ts';
import { type Volume, volumesOf } from './volumes.ts';
import { type Facade, facadesOf } from './walls/facade.ts';
import { Neighbours } from './walls/neighbours.ts';
import { facesPlace, raiseShops } from './walls/shops.ts';
import { type Door, groundsAlong, raiseWall } from './walls/walls.ts';

/** What a garden needs to know of its building. */
export interface Raised {
  design: Design;
  region: Region;
  door: Pick<Door, 'at' | 'outward'> | undefined;
  isNearRoad: boolean;
  /** The land that it takes. */
  claims: Region[];
}

/** Corners that stand out less than this are noise in the drawing. */
const STRAIGHTNESS_M = 0.15;
/** A building within this distance of a road gets its small details. */
const NEAR_ROAD_M = 18;
export const STREET_SEARCH_M = 60;
const NARROWEST_FRONT_M = 2.4;
/** More than any wall can be worth for facing a street. */
const ON_PLACE_WORTH = 100;
/** A door on a place lies this near a road, so that a car can still stop for it. */
const PLACE_DOOR_M = 52;
/** From this far inside a good door, the nearest road lies this squarely ahead, as a cosine. */
const DOORWAY = { insideM: 0.5, square: 0.9, narrowestM: 1.2 };

/** One volume of a building, before it has walls and a roof. */
interface Storeys {
  id: string;
  shell: Shell;
  volume: Volume;
  facades: Facade[];
  door: Door | undefined;
  isRoofSet: boolean;
}

/** Adds the buildings of some plots to the meshes. A plot has none where the roads leave no room for it. */
export function raiseBuildings(vicinity: Vicinity, meshes: TileMeshes, plots: readonly Plot[]): Raised[][] {
  const all: Storeys[] = [];
  const raised = plots.map((plot) => {
    const design = designOf(plot, vicinity.style);
    const isPlain = plot.region.length === 1 && signedArea(plot.region[0]) > 0;
    const own: Raised[] = [];
    for (const piece of isPlain ? [plot.region] : piecesOf(plot.region)) {
      const straight = piece.map((loop) => (plot.isMadeUp ? loop : simplifiedLoop(loop, STRAIGHTNESS_M)));
      const region = straight.filter((loop) => loop.length > 2);
      const building = straight[0].length > 2 && fitPiece(vicinity, meshes, plot, design, region, all);
      if (building) own.push(building);
    }
    return own;
  });
  const neighbours = new Neighbours(
    all.map(({ shell, volume }) => ({ volume, topY: volume.ceilingY ?? shell.eavesY })),
  );
  for (let i = 0; i < all.length; i++) raiseVolume(all[i], neighbours.hiddenOf(i));
  return raised;
}

/** Fits a building to the ground and the roads, and adds its volumes to `all`. */
function fitPiece(
  vicinity: Vicinity,
  meshes: TileMeshes,
  plot: Plot,
  design: Design,
  region: Region,
  all: Storeys[],
): Raised | undefined {
  const frame = rectangleRound(region[0]);
  const road = vicinity.roads.nearest(frame.centre, (plot.street ? NEAR_ROAD_M : STREET_SEARCH_M) + frame.halfLengthM);
  const street = plot.street ?? road;
  const isNearRoad = road !== undefined && road.awayM < NEAR_ROAD_M + frame.halfLengthM;
  const opensOnPlace = (facade: Facade) =>
    !plot.street &&
    design.kind !== 'house' &&
    facesPlace(vicinity, facade) &&
    (!road || (vicinity.roads.nearest(facade.at(facade.lengthM / 2), PLACE_DOOR_M)?.awayM ?? Infinity) < PLACE_DOOR_M);
  /** On a bend, the wall that is most turned toward a lot's street may be the one that it shares with its neighbour. */
  const sightOf = ({ at, outward }: Door) => {
    const inside = moved(at, outward, -DOORWAY.insideM);
    const near = vicinity.roads.nearest(inside, NEAR_ROAD_M);
    return near && { awayM: near.awayM, facing: measured(direction(inside, near), { x: 0, z: 0 }, outward) };
  };
  const doorIn = (facades: Facade[]) => {
    const first = doorOf(facades, design, street, plot.seed, opensOnPlace);
    const sight = first && plot.street && sightOf(first);
    if (!sight || sight.facing > DOORWAY.square) return first;
    const doors = facades.flatMap(
      (facade) => doorOf([facade], design, street, plot.seed, opensOnPlace, DOORWAY.narrowestM) ?? [],
    );
    const seen = doors.map((door) => ({ door, awayM: Infinity, facing: 0, ...sightOf(door) }));
    const better = seen.filter(({ awayM, facing }) => facing > DOORWAY.square && awayM < sight.awayM + DOORWAY.insideM);
    return better.sort((a, b) => a.awayM - b.awayM)[0]?.door ?? first;
  };
  const outerFacades = facadesOf(region[0]);
  const outerDoor = doorIn(outerFacades);
  const ground = groundRange(vicinity, outerFacades, design.bayM, outerDoor);
  const { floorY, storeyM, eavesY, roofHeightM, isRoofHeightSet } = heightsOf(plot, design, ground, frame.halfWidthM);
  const random = new Random(hashInt(plot.seed, 1));
  const { ridge } = plot;
  const shell: Shell = {
    vicinity,
    meshes,
    design,
    random,
    floorY,
    storeyM,
    eavesY,
    roofHeightM,
    isRoofHeightSet,
    ridge,
    isNearRoad,
  };
  if (design.kind === 'canopy') {
    meshes.building = plot.id;
    raiseCanopy(shell, region);
    return { design, region, door: undefined, isNearRoad, claims: [] };
  }

  const isHanging = (plot.baseM ?? 0) > 0;
  const volumes = volumesOf(vicinity, region, {
    lowY: isHanging ? Math.min(ground.meanY + (plot.baseM ?? 0), shell.eavesY) : vicinity.footingY(ground.lowY),
    eavesY: shell.eavesY,
    topY: shell.eavesY + shell.roofHeightM + ROOF_PLANT_M,
    isHanging,
    floorAbove: (y) => floorAbove(shell, y),
  });
  const doors = volumes.map((volume) => {
    const isWhole = volume.region === region && region.length === 1;
    const facades = isWhole ? outerFacades : volume.region.flatMap(facadesOf);
    const door = volume.undersideY !== undefined ? undefined : isWhole ? outerDoor : doorIn(facades);
    // A cut moves the door, and the floors must follow it.
    const isMoved = door && !isWhole && volume.ceilingY === undefined;
    const fitted = isMoved ? { ...shell, ...storeysUpTo(eavesY, vicinity.heightAt(door.at), storeyM) } : shell;
    all.push({ id: plot.id, shell: fitted, volume, facades, door, isRoofSet: plot.roof !== undefined });
    return door;
  });
  if (volumes.length === 0) return undefined;
  const claims = volumes.map((volume) => volume.region);
  const front = doors.find(Boolean);
  const door = front && { at: front.at, outward: front.outward };
  return { design, region: claims[0], door, isNearRoad, claims };
}

function raiseVolume(
  { id, shell, volume, facades, door, isRoofSet }: Storeys,
  isHidden: (facade: Facade) => boolean,
): void {
  shell.meshes.building = id;
  for (const facade of facades) {
    if (isHidden(facade)) continue;
    if (shell.design.hasShops && raiseShops(shell, facade, volume, door?.facade === facade)) continue;
    raiseWall(shell, facade, volume, door?.facade === facade ? door.bay : undefined);
  }
  if (volume.undersideY !== undefined) fillLevel(trimMesh(shell), volume.region, volume.undersideY, 'down');
  if (volume.ceilingY === undefined) layRoof(shell, volume.region, isRoofSet);
}

/** In a wall that faces a car park or a square, and then in the one that is nearest to the street and most turned toward it. */
function doorOf(
  facades: Facade[],
  design: Design,
  street: Point | undefined,
  seed: number,
  opensOnPlace: (facade: Facade) => boolean,
  narrowestM = NARROWEST_FRONT_M,
): Door | undefined {
  const worth = (facade: Facade) => {
    if (opensOnPlace(facade)) return ON_PLACE_WORTH + facade.lengthM;
    if (!street) return facade.lengthM;
    const middle = facade.at(facade.lengthM / 2);
    const facing = measured(direction(middle, street), { x: 0, z: 0 }, facade.outwardAt(facade.lengthM / 2));
    return 10 * facing - distance(middle, street) + Math.min(facade.lengthM, 10) / 2;
  };
  let facade: Facade | undefined;
  let most = Number.NEGATIVE_INFINITY;
  for (const other of facades) {
    const own = other.lengthM >= narrowestM ? worth(other) : most;
    if (own <= most) continue;
    facade = other;
    most = own;
  }
  if (!facade) return undefined;
  const bays = facade.divisions(design.bayM);
  const bay = Math.floor((bays - (seed % 2)) / 2);
  const alongM = ((bay + 0.5) * facade.lengthM) / bays;
  return { facade, bay, at: facade.at(alongM), outward: facade.outwardAt(alongM) };
}

function groundRange(vicinity: Vicinity, facades: Facade[], bayM: number, door: Door | undefined): GroundRange {
  const range = { lowY: Infinity, meanY: 0, highY: -Infinity, doorY: 0 };
  for (let i = 0; i < facades.length; i++) {
    const groundYs = groundsAlong(vicinity, facades[i], bayM, i > 0 ? facades[i - 1] : undefined);
    const bays = groundYs.length - 1;
    const middleY = (groundYs[bays >> 1] + groundYs[(bays + 1) >> 1]) / 2;
    range.lowY = Math.min(range.lowY, groundYs[0], middleY);
    range.highY = Math.max(range.highY, groundYs[0], middleY);
    range.meanY += (groundYs[0] + middleY) / (2 * facades.length);
  }
  range.doorY = door ? vicinity.heightAt(door.at) : range.meanY;
  return range;
}
