import { between } from '../../../core/geometry/polyline.ts';
import { lerp, type Point } from '../../../core/geometry/vector.ts';
import type { Rgb } from '../../../world/built/color.ts';
import { linearColor } from '../../../world/built/color.ts';
import { SHEET_CELLS } from '../../materials/buildings/sheet.ts';
import { NAME_BOARD_SHARE, SHOP_CELLS } from '../../materials/buildings/shop-fronts.ts';
import { direction, moved, rightward } from '../../vicinity/rectangle.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import { floorAbove, type Shell, wallMesh } from '../shell.ts';
import type { Leaning } from '../tile-meshes.ts';
import type { Volume } from '../volumes.ts';
import type { Facade } from './facade.ts';
import { baseCourses, blankCourse, panel, panels, type Run, withUpperCourses } from './panels.ts';
import { bottomOf, groundBeside } from './walls.ts';

const SHOP_HEIGHT_M = { least: 2.6, most: 3.8 };
const SHOP_WIDTH_M = { least: 4.4, usual: 6.5 };
/** Along one shop. Where the street is steeper, the wall is an ordinary one. */
const MOST_FALL_M = 1.3;
/** How far in front of a wall a road or its sidewalk is looked for. */
const STREET_PROBES_M = [1, 4, 7];
const AWNING = { reachM: 1.1, dropM: 0.4, valanceM: 0.16, lowestM: 2.05, stripes: 9 };
const AWNING_COLORS = ['#8c2f2b', '#2c5a43', '#2d4468', '#b9842f'].map(linearColor);
const UNTINTED = linearColor('#ffffff');
const CANVAS = linearColor('#e6e0d0');

/** Shops side by side, each at its own piece of pavement, under ordinary storeys. False where they do not fit. */
export function raiseShops(shell: Shell, facade: Facade, volume: Volume, isFront: boolean): boolean {
  const { vicinity, random, storeyM } = shell;
  if (volume.undersideY !== undefined || facade.lengthM < SHOP_WIDTH_M.least) return false;
  if (!isFront && !facesStreet(shell, facade) && !facesPlace(vicinity, facade)) return false;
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
    const fromColumn = (((shop * bays) / count) % SHEET_CELLS) - SHEET_CELLS;
    const wall = { fromColumn, toColumn: fromColumn + bays / count, ...span };
    const bottomY = bottomOf(vicinity, volume, lowY);
    const courses = [...baseCourses(bottomY, sillY, storeyM), blankCourse(headY, upperY, storeyM)];
    panels(wallMesh(shell), wall, withUpperCourses(courses, upperY, topY, storeyM), bottomY, topY);

    const [column, row] = [SHOP_CELLS * random.int(SHEET_CELLS / SHOP_CELLS), random.int(SHEET_CELLS)];
    const front = { fromColumn: column, toColumn: column + SHOP_CELLS, ...span };
    panel(shell.meshes.of('shop-fronts', UNTINTED), front, {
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
  return STREET_PROBES_M.some((awayM) => vicinity.roads.onGround.contains(facade.before(facade.lengthM / 2, awayM)));
}

export const facesPlace = (vicinity: Vicinity, facade: Facade) =>
  vicinity.hasPlaces &&
  STREET_PROBES_M.some((awayM) => vicinity.placeAt(facade.before(facade.lengthM / 2, awayM))?.isPublic);

function hangAwning({ vicinity, meshes, random }: Shell, { facade, fromM, toM }: Run, y: number): void {
  const [left, right] = [facade.at(fromM + 0.35), facade.at(toM - 0.35)];
  const along = direction(left, right);
  const out = (point: Point) => moved(point, rightward(along), AWNING.reachM);
  if (vicinity.roads.passagesIn([left, out(left), out(right), right]).some(({ highY }) => highY > y - 1)) return;
  const color = random.pick(AWNING_COLORS);
  const stripes = random.chance(0.5) ? AWNING.stripes : 1;
  const edgeY = y - AWNING.dropM;
  const outward = rightward(along);
  const section: [outM: number, y: number, leaning: Leaning][] = [
    [0, y, [0.34, 0.94]],
    [AWNING.reachM, edgeY, [0.6, 0.8]],
    [AWNING.reachM, edgeY - AWNING.valanceM, [1, 0]],
  ];
  /** Seen from above where `side` is 1, and from below where it is -1. */
  const hang = (tint: Rgb, fromShare: number, toShare: number, side: number) => {
    const mesh = meshes.of('tint', tint);
    const ends = [between(left, right, fromShare), between(left, right, toShare)];
    if (side < 0) ends.reverse();
    for (const [outM, y, [away, up]] of section) {
      for (const { x, z } of ends) {
        const vertex = mesh.vertex(x + outward.x * outM, y, z + outward.z * outM);
        mesh.aim(vertex, side * outward.x * away, side * up, side * outward.z * away);
      }
      const last = mesh.vertexCount - 1;
      if (outM > 0) mesh.quad(last - 3, last - 1, last, last - 2);
    }
  };
  for (let n = 0; n < stripes; n++) hang(n % 2 ? CANVAS : color, n / stripes, (n + 1) / stripes, 1);
  // The underside is in shade, where stripes would hardly show.
  hang(color, 0, 1, -1);
}
