import { plus } from '../../../core/geometry/vec3.ts';
import { DEG, type Vec3 } from '../../../core/geometry/vector.ts';
import { type PlatePoint, painted, rectangle, regularPolygon, type Shapes, writeStrokes } from './shapes.ts';

const STEEL = '#8d9396';
const DARK_STEEL = '#4b5257';
const BLACK = '#1b1d1f';
const WHITE = '#f0f0ea';
const RED = '#b8201c';

/** Poles reach this far into the ground, so that none floats on a slope. */
const FOOT_Y = -0.3;
/** Between layers of a sign's face: enough for a depth buffer at 100 m. */
const LAYER_M = 0.006;
const SIGN_CENTRE: Vec3 = [0, 2.45, -0.06];

/** The middle of each lens of the `signal` model, in its own space. Draw a disc there to light it. */
export const SIGNAL_LAMPS: Readonly<Record<'red' | 'amber' | 'green', Vec3>> = {
  red: [0, 3.2, -0.27],
  amber: [0, 2.9, -0.27],
  green: [0, 2.6, -0.27],
};
export const SIGNAL_LAMP_RADIUS_M = 0.11;

/** Where the light of the `lamp` model comes from, in its own space. */
export const LAMP_LIGHT: Vec3 = [0, 7.73, -1.78];

function pole(shapes: Shapes, color: string, heightM: number, radiusM: number): void {
  shapes.tube(color, 6, [
    [0, FOOT_Y, 0, radiusM],
    [0, heightM, 0, radiusM],
    [0, heightM + radiusM / 2, 0, 0],
  ]);
}

export const lamp = () =>
  painted((shapes) => {
    pole(shapes, DARK_STEEL, 1, 0.11);
    shapes.tube(DARK_STEEL, 6, [
      [0, 1, 0, 0.08],
      [0, 6.7, 0, 0.055],
      [0, 7.35, -0.2, 0.05],
      [0, 7.7, -0.7, 0.045],
      [0, 7.8, -1.4, 0.04],
    ]);
    shapes.box(DARK_STEEL, [0, 7.8, -1.7], [0.32, 0.11, 0.8]);
    shapes.box('#fff6dc', LAMP_LIGHT, [0.24, 0.04, 0.52]);
  });

export const post = () =>
  painted((shapes) => {
    shapes.box(WHITE, [0, 0.35, 0], [0.12, 1.3, 0.1]);
    shapes.box(BLACK, [0, 0.76, 0], [0.13, 0.24, 0.11]);
    shapes.box('#f2b23a', [0, 0.76, 0], [0.05, 0.16, 0.125]);
  });

/** Carries the beam of a guard rail. */
export const railPost = () => painted((shapes) => shapes.box('#8d9296', [0, 0.21, 0], [0.08, 1.02, 0.12]));

/** The strokes of S, T, O and P, on a grid 2 wide and 6 tall about each letter's middle. */
// biome-ignore format: a line for each stroke
const STOP_STROKES: PlatePoint[][][] = [
  [[[1, 2], [0.5, 3], [-0.5, 3], [-1, 2.2], [-1, 0.9], [1, -0.9], [1, -2.2], [0.5, -3], [-0.5, -3], [-1, -2]]],
  [[[-1, 3], [1, 3]], [[0, 3], [0, -3]]],
  [[[0.5, 3], [-0.5, 3], [-1, 2.2], [-1, -2.2], [-0.5, -3], [0.5, -3], [1, -2.2], [1, 2.2], [0.5, 3]]],
  [[[-1, -3], [-1, 3], [0.5, 3], [1, 2.2], [1, 0.6], [0.5, -0.2], [-1, -0.2]]],
];

const signLayer = (layer: number) => plus(SIGN_CENTRE, [0, 0, -layer * LAYER_M]);

function sign(shapes: Shapes, outline: (radiusM: number) => PlatePoint[], rings: [color: string, radiusM: number][]) {
  pole(shapes, STEEL, 2.65, 0.035);
  shapes.slab(STEEL, SIGN_CENTRE, outline(rings[0][1]), 0.02);
  for (const [i, [color, radiusM]] of rings.entries()) shapes.plate(color, signLayer(i + 1), outline(radiusM));
}

export const stopSign = () =>
  painted((shapes) => {
    sign(shapes, (radiusM) => regularPolygon(8, radiusM, 22.5 * DEG), [
      [WHITE, 0.41],
      [RED, 0.38],
    ]);
    writeStrokes(shapes, WHITE, signLayer(3), STOP_STROKES, { gridM: 0.043, pitchM: 0.152, strokeM: 0.034 });
  });

export const giveWaySign = () =>
  painted((shapes) =>
    sign(shapes, (radiusM) => regularPolygon(3, radiusM, -90 * DEG), [
      [RED, 0.52],
      [WHITE, 0.33],
    ]),
  );

export const signal = () =>
  painted((shapes) => {
    pole(shapes, DARK_STEEL, 3.35, 0.055);
    head(shapes);
  });

/** The head alone, as high over its origin as it is on its pole, to hang from a mast arm. */
export const signalHead = () => painted(head);

function head(shapes: Shapes): void {
  const { red, amber, green } = SIGNAL_LAMPS;
  shapes.slab(BLACK, plus(amber, [0, 0, 2 * LAYER_M]), rectangle(0.32, 0.96), 0.2);
  shapes.slab(BLACK, plus(amber, [0, 0, 0.12]), rectangle(0.54, 1.18), 0.02);
  shapes.plate(WHITE, plus(amber, [0, 0, 0.12 - LAYER_M]), rectangle(0.54, 1.18));
  shapes.plate(BLACK, plus(amber, [0, 0, 0.12 - 2 * LAYER_M]), rectangle(0.46, 1.1));
  for (const [color, at] of [
    ['#4a1210', red],
    ['#4d3410', amber],
    ['#0f3a26', green],
  ] as const) {
    shapes.plate(color, plus(at, [0, 0, LAYER_M]), regularPolygon(10, SIGNAL_LAMP_RADIUS_M));
    shapes.box(BLACK, plus(at, [0, SIGNAL_LAMP_RADIUS_M + 0.02, -0.07]), [0.26, 0.015, 0.17]);
  }
}
