import { between } from '../../../core/geometry/polyline.ts';
import { lerp, type Point } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import { SHEET_CELLS } from '../../materials/buildings/sheet.ts';
import { NAME_BOARD_SHARE, SHOP_CELLS } from '../../materials/buildings/shop-fronts.ts';
import { direction, moved, rightward } from '../../vicinity/rectangle.ts';
import { floorAbove, type Shell, wallMesh } from '../shell.ts';
import { lifted } from '../tile-meshes.ts';
import type { Volume } from '../volumes.ts';
import type { Facade } from './facade.ts';
import { baseCourses, blankCourse, panel, type Run, trimmed, upperCourses } from './panels.ts';
import { bottomOf, groundBeside } from './walls.ts';

const SHOP_HEIGHT_M = { least: 2.6, most: 3.8 };
const SHOP_WIDTH_M = { least: 4.4, usual: 6.5 };
/** Along one shop. Where the street is steeper, the wall is an ordinary one. */
const MOST_FALL_M = 1.3;
/** How far in front of a wall a road or its sidewalk is looked for. */
const STREET_PROBES_M = [1, 4, 7];
const AWNING = { reachM: 1.1, dropM: 0.4, valanceM: 0.16, lowestM: 2.05, stripes: 9 };
const AWNING_COLORS = ['#8c2f2b', '#2c5a43', '#2d4468', '#b9842f'].map(linearColor);
const CANVAS = linearColor('#e6e0d0');

/** Shops side by side, each at its own piece of pavement, under ordinary storeys. False where they do not fit. */
export function raiseShops(shell: Shell, facade: Facade, volume: Volume): boolean {
  const { vicinity, random, storeyM } = shell;
  if (volume.undersideY !== undefined || facade.lengthM < SHOP_WIDTH_M.least || !facesStreet(shell, facade))
    return false;
  const topY = volume.ceilingY ?? shell.eavesY;
  const count = facade.divisions(SHOP_WIDTH_M.usual);
  const stopM = (shop: number) => (shop * facade.lengthM) / count;
  const grounds = Array.from({ length: count + 1 }, (_, shop) => groundBeside(vicinity, facade, stopM(shop)));
  const highestY = Math.max(...grounds);
  if (highestY + SHOP_HEIGHT_M.least > topY) return false;
  if (grounds.some((y, i) => i > 0 && Math.abs(y - grounds[i - 1]) > MOST_FALL_M)) return false;

  const bays = facade.divisions(shell.design.bayM);
  for (let shop = 0; shop < count; shop++) {
    const [lowY, highY] = [grounds[shop], grounds[shop + 1]].sort((a, b) => a - b);
    const sillY = lerp(lowY, highY, 0.8);
    const upperY = Math.min(topY, floorAbove(shell, sillY + SHOP_HEIGHT_M.least));
    const headY = Math.min(upperY, sillY + SHOP_HEIGHT_M.most);
    const span = { facade, fromM: stopM(shop), toM: stopM(shop + 1) };
    const wall = { fromColumn: (shop * bays) / count, toColumn: ((shop + 1) * bays) / count, ...span };
    const bottomY = bottomOf(vicinity, volume, lowY);
    const courses = [
      ...baseCourses(bottomY, sillY, storeyM),
      blankCourse(headY, upperY, storeyM),
      ...upperCourses(upperY, topY, storeyM),
    ];
    for (const course of trimmed(courses, bottomY, topY)) panel(wallMesh(shell), wall, course);

    const [column, row] = [SHOP_CELLS * random.int(SHEET_CELLS / SHOP_CELLS), random.int(SHEET_CELLS)];
    const front = { fromColumn: column, toColumn: column + SHOP_CELLS, ...span };
    panel(shell.meshes.of('shop-fronts', [1, 1, 1]), front, {
      lowY: sillY,
      highY: headY,
      lowRow: row + 0.99,
      highRow: row + 0.01,
    });
    const awningY = lerp(sillY, headY, NAME_BOARD_SHARE);
    if (random.chance(0.4) && awningY - AWNING.dropM - highY > AWNING.lowestM) hangAwning(shell, front, awningY);
  }
  return true;
}

function facesStreet({ vicinity }: Shell, facade: Facade): boolean {
  const [middle, outward] = [facade.at(facade.lengthM / 2), facade.outwardAt(facade.lengthM / 2)];
  return STREET_PROBES_M.some((awayM) => vicinity.roads.onGround.contains(moved(middle, outward, awayM)));
}

function hangAwning({ vicinity, meshes, random }: Shell, { facade, fromM, toM }: Run, y: number): void {
  const [left, right] = [facade.at(fromM + 0.35), facade.at(toM - 0.35)];
  const along = direction(left, right);
  const out = (point: Point) => moved(point, rightward(along), AWNING.reachM);
  if (vicinity.roads.passagesIn([left, out(left), out(right), right]).some(({ highY }) => highY > y - 1)) return;
  const color = random.pick(AWNING_COLORS);
  const stripes = random.chance(0.5) ? AWNING.stripes : 1;
  const edgeY = y - AWNING.dropM;
  const facesBetween = (fromShare: number, toShare: number) => {
    const [a, b] = [between(left, right, fromShare), between(left, right, toShare)];
    const hemY = edgeY - AWNING.valanceM;
    return [
      [lifted(a, y), lifted(out(a), edgeY), lifted(out(b), edgeY), lifted(b, y)],
      [lifted(out(a), edgeY), lifted(out(a), hemY), lifted(out(b), hemY), lifted(out(b), edgeY)],
    ];
  };
  for (let stripe = 0; stripe < stripes; stripe++) {
    const mesh = meshes.of('tint', stripe % 2 ? CANVAS : color);
    for (const face of facesBetween(stripe / stripes, (stripe + 1) / stripes)) mesh.face(face);
  }
  // The underside is in shade, where stripes would hardly show.
  for (const face of facesBetween(0, 1)) meshes.of('tint', color).face(face.toReversed());
}
