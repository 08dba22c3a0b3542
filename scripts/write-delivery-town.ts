// Writes the two models of examples/delivery-town. They stand for what an artist would make in a modelling program.
import { writeFileSync } from 'node:fs';
import type { Vec3 } from '../src/core/geometry/vector.ts';
import { regularPolygon } from '../src/scenery/props/models/shapes.ts';
import { glbOf, modelOf } from './model-of.ts';
import { inRoot } from './package/root.ts';

async function writeModel(file: string, ...contents: Parameters<typeof modelOf>): Promise<void> {
  writeFileSync(inRoot(`examples/delivery-town/${file}`), await glbOf(modelOf(...contents)));
}

const [STONE, TRIM, DARK, WHITE, BLUE] = ['#c9b896', '#a8987a', '#2b2f33', '#ece9e0', '#2f5f8a'];

await writeModel('clock-tower.glb', {
  tower(shapes) {
    shapes.box(TRIM, [0, 0, 0], [7, 1, 7]);
    shapes.box(STONE, [0, 9, 0], [4.6, 18, 4.6]);
    for (const y of [1, 6.5, 13.4, 18]) shapes.box(TRIM, [0, y, 0], [5.2, y === 1 ? 1.4 : 0.5, 5.2]);
    shapes.box('#5a3f2c', [0, 2, -2.4], [1.5, 3, 0.5]);
    for (const [alongX, alongZ] of [
      [1, 0],
      [0, 1],
    ]) {
      const through = (widthM: number, heightM: number, depthM: number): Vec3 => [
        alongX * depthM + alongZ * widthM,
        heightM,
        alongZ * depthM + alongX * widthM,
      ];
      shapes.box(DARK, [0, 10, 0], through(0.7, 2.4, 4.64));
      shapes.box(WHITE, [0, 15.7, 0], through(2.8, 2.8, 4.7));
      shapes.box(DARK, [0, 16.2, 0], through(0.14, 1.15, 4.76));
      shapes.box(DARK, [0.35 * alongZ, 15.7, 0.35 * alongX], through(0.85, 0.16, 4.76));
    }
    shapes.tint = [0.1, 0.22, 0.19];
    const eaves = regularPolygon(4, 3.9, Math.PI / 4).map(([x, z]): Vec3 => [x, 18.25, -z]);
    for (const [i, corner] of eaves.entries()) shapes.face([corner, eaves[(i + 1) % 4], [0, 25, 0]]);
  },
});

/** The plaza's half width at places along it. Its lanes part round the booth. */
const PLAZA = [
  [-22, 3.6],
  [-19, 3.6],
  [-9, 6.2],
  [9, 6.2],
  [19, 3.6],
  [22, 3.6],
];
const LANE = [
  [-22, 1.625],
  [-18, 1.8],
  [-8, 3.4],
  [-4, 3.5],
  [4, 3.5],
  [8, 3.4],
  [18, 1.8],
  [22, 1.625],
];

await writeModel(
  'toll-plaza.glb',
  {
    road(shapes) {
      for (const [i, [z, halfM]] of PLAZA.slice(1).entries()) {
        const [lastZ, lastM] = PLAZA[i];
        shapes.face([
          [-lastM, 0, lastZ],
          [-halfM, 0, z],
          [halfM, 0, z],
          [lastM, 0, lastZ],
        ]);
      }
    },
    curb: (shapes) => shapes.box('#b5b2aa', [0, 0.05, 0], [2.2, 0.24, 11]),
    paint(shapes) {
      shapes.tint = [0.78, 0.78, 0.73];
      for (const way of [-1, 1])
        shapes.face([
          [-1.1 * way, 0.014, 5.5 * way],
          [0, 0.014, 19 * way],
          [1.1 * way, 0.014, 5.5 * way],
        ]);
    },
    booth(shapes) {
      shapes.box(WHITE, [0, 1.5, 0], [1.7, 2.7, 3.4]);
      shapes.box(DARK, [0, 1.85, 0], [1.74, 0.9, 2.8]);
      shapes.box(DARK, [0, 1.85, 0], [1.2, 0.9, 3.44]);
      for (const x of [-6.6, 0, 6.6]) for (const z of [-3, 3]) shapes.box('#8d9296', [x, 2.2, z], [0.3, 6, 0.3]);
      shapes.box(BLUE, [0, 5.55, 0], [15, 0.8, 9]);
      shapes.box(WHITE, [0, 5.55, 0], [15.04, 0.2, 9.04]);
    },
  },
  {
    port_front: [0, 0, -22],
    port_back: [0, 0, 22],
    ...Object.fromEntries(
      [1, -1].flatMap((way) =>
        LANE.map(([z, x], i) => [`lane_${way > 0 ? 'north' : 'south'}_${i + 1}`, [way * x, 0, -way * z]]),
      ),
    ),
  },
);
