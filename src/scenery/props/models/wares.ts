import type { Vec3 } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import type { PropMesh } from '../../../world/built/mesh.ts';
import { painted, regularPolygon, type Shapes } from './shapes.ts';

const WOOD = '#7d6446';
const CANVAS = '#ece7da';

function sheet(shapes: Shapes, color: string, corners: Vec3[]): void {
  shapes.tint = linearColor(color);
  shapes.face(corners);
  shapes.face(corners.toReversed());
}

const upright = (shapes: Shapes, color: string, x: number, z: number, lowY: number, highY: number, radiusM: number) =>
  shapes.tube(color, 4, [
    [x, lowY, z, radiusM],
    [x, highY, z, radiusM],
  ]);

/** A counter under a striped awning. */
const stall = (color: string, goods: string[]) =>
  painted((shapes) => {
    shapes.box(WOOD, [0, 0.3, -0.5], [2.9, 1.2, 0.9]);
    for (const [n, ware] of goods.entries()) shapes.box(ware, [(n - 1) * 0.92, 0.98, -0.5], [0.8, 0.16, 0.7]);
    for (const x of [-1.5, 1.5]) for (const z of [-1, 1]) upright(shapes, WOOD, x, z, -0.4, 2.25, 0.05);
    for (let stripe = 0; stripe < 7; stripe++) {
      const [left, right] = [stripe, stripe + 1].map((n) => -1.7 + (3.4 * n) / 7);
      for (const z of [-1.35, 1.35]) {
        sheet(shapes, stripe % 2 ? CANVAS : color, [
          [left, 2.1, z],
          [right, 2.1, z],
          [right, 2.8, 0],
          [left, 2.8, 0],
        ]);
      }
    }
  });

/** A boat's hull, with its origin on the waterline. */
function hull(shapes: Shapes, color: string, lengthM: number, beamM: number): void {
  // Along the keel from the bow: place, share of the beam, and height of the gunwale.
  const ribs = [
    [-0.5, 0.02, 1.15],
    [-0.33, 0.62, 0.95],
    [-0.08, 1, 0.78],
    [0.25, 0.98, 0.74],
    [0.5, 0.76, 0.8],
  ];
  const corner = (rib: number, side: number, level: number): Vec3 => {
    const [along, width, topY] = ribs[rib];
    const [y, flare] = [
      [-0.35, 0.6],
      [topY - 0.2, 0.97],
      [topY, 1],
    ][level];
    return [(side * width * flare * beamM) / 2, y, along * lengthM * (level === 0 ? 0.86 : 1)];
  };
  const last = ribs.length - 1;
  for (const [level, paint] of [color, CANVAS].entries()) {
    const strake = (from: [number, number], to: [number, number]) =>
      sheet(shapes, paint, [
        corner(...from, level),
        corner(...to, level),
        corner(...to, level + 1),
        corner(...from, level + 1),
      ]);
    for (let rib = 0; rib < last; rib++) for (const side of [-1, 1]) strake([rib, side], [rib + 1, side]);
    strake([last, -1], [last, 1]);
  }
  for (let rib = 0; rib < last; rib++) {
    sheet(shapes, '#a88f6a', [corner(rib, -1, 1), corner(rib + 1, -1, 1), corner(rib + 1, 1, 1), corner(rib, 1, 1)]);
  }
}

const fishingBoat = (color: string) =>
  painted((shapes) => {
    hull(shapes, color, 9, 3);
    shapes.box(CANVAS, [0, 1.45, 1.2], [1.6, 1.8, 2]);
    shapes.box('#2c3a44', [0, 1.85, 1.1], [1.64, 0.5, 1.85]);
    shapes.box(color, [0, 2.4, 1.15], [1.9, 0.1, 2.4]);
    upright(shapes, WOOD, 0, -1.6, 0.5, 4.6, 0.07);
  });

const sailingBoat = () =>
  painted((shapes) => {
    hull(shapes, '#dfe2e0', 7.5, 2.4);
    shapes.box(CANVAS, [0, 0.8, -0.3], [1.3, 0.5, 2.4]);
    upright(shapes, '#c9c9c4', 0, -0.9, 0.5, 9, 0.06);
    shapes.box('#2f4f7a', [0, 1.75, 0.8], [0.22, 0.26, 3.3]);
  });

const crates = () =>
  painted((shapes) => {
    shapes.box(WOOD, [-0.5, 0.35, 0], [0.9, 1.1, 0.9]);
    shapes.box('#93794f', [0.5, 0.3, 0.15], [0.9, 1, 1.1]);
    shapes.box('#5c6f78', [-0.3, 1.2, 0.05], [0.8, 0.6, 0.7]);
  });

const hayBale = () => painted((shapes) => shapes.slab('#c4ad62', [0, 0.62, -0.6], regularPolygon(10, 0.75), 1.2));

/** What stands in markets, harbours and meadows. */
export const WARE_MODELS: Record<string, () => PropMesh[]> = {
  'red-stall': () => stall('#b5402f', ['#c8452c', '#7fa03c', '#dd9a2b']),
  'green-stall': () => stall('#3d7a52', ['#d9c04a', '#8a4a7a', '#5d8c3a']),
  'blue-boat': () => fishingBoat('#2f5f8a'),
  'red-boat': () => fishingBoat('#9c3a2e'),
  'sailing-boat': sailingBoat,
  crates,
  'hay-bale': hayBale,
};
