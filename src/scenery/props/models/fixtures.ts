import type { PropMesh } from '../../../world/built/mesh.ts';
import { painted, type Shapes } from './shapes.ts';

const STEEL = '#4a4f54';

const column = (shapes: Shapes, color: string, knots: [y: number, radiusM: number][], sides = 8) =>
  shapes.tube(
    color,
    sides,
    knots.map(([y, radiusM]) => [0, y, 0, radiusM]),
  );

const fuelPump = () =>
  painted((shapes) => {
    shapes.box('#a9a7a0', [0, 0.03, 0], [3.2, 0.3, 1.1]);
    shapes.box('#e9e7e0', [0, 1.05, 0], [1.1, 1.8, 0.5]);
    shapes.box('#c23b2e', [0, 2.1, 0], [1.2, 0.3, 0.6]);
    shapes.box('#20282e', [0, 1.5, 0], [0.7, 0.36, 0.52]);
    for (const side of [-1, 1]) {
      shapes.box('#2f7a4a', [side * 0.6, 1.1, 0], [0.1, 0.3, 0.12]);
      shapes.tube('#1c1c1c', 4, [
        [side * 0.6, 1, 0, 0.025],
        [side * 0.7, 0.5, 0.1, 0.025],
        [side * 0.62, 0.9, 0.2, 0.025],
        [side * 0.58, 1.9, 0.2, 0.025],
      ]);
    }
  });

const cone = () =>
  painted((shapes) => {
    shapes.box('#d9541e', [0, 0.01, 0], [0.38, 0.06, 0.38]);
    column(shapes, '#d9541e', [
      [0.04, 0.14],
      [0.3, 0.095],
    ]);
    column(shapes, '#ecebe6', [
      [0.3, 0.095],
      [0.48, 0.063],
    ]);
    column(shapes, '#d9541e', [
      [0.48, 0.063],
      [0.7, 0.025],
      [0.71, 0],
    ]);
  });

const bollard = () =>
  painted((shapes) =>
    column(shapes, STEEL, [
      [-0.2, 0.08],
      [0.85, 0.08],
      [0.92, 0.05],
      [0.94, 0],
    ]),
  );

const bench = () =>
  painted((shapes) => {
    shapes.box('#8a6a44', [0, 0.45, 0], [1.8, 0.06, 0.46]);
    shapes.box('#8a6a44', [0, 0.74, 0.24], [1.8, 0.3, 0.05]);
    for (const x of [-0.75, 0.75]) {
      shapes.box(STEEL, [x, 0.16, 0], [0.06, 0.52, 0.42]);
      shapes.box(STEEL, [x, 0.6, 0.28], [0.06, 0.56, 0.04]);
    }
  });

const bin = () =>
  painted((shapes) => {
    column(shapes, '#2c4034', [
      [-0.2, 0.2],
      [0.1, 0.21],
      [0.8, 0.24],
    ]);
    column(shapes, '#16181a', [
      [0.8, 0.22],
      [0.9, 0.22],
    ]);
    column(shapes, '#2c4034', [
      [0.9, 0.25],
      [0.97, 0.2],
      [1.02, 0],
    ]);
  });

function busFlag(shapes: Shapes, x: number): void {
  shapes.tube('#8d9396', 6, [
    [x, -0.3, 0, 0.035],
    [x, 3, 0, 0.035],
    [x, 3.02, 0, 0],
  ]);
  // The flag stands across the street, so that drivers see it.
  shapes.box('#e9c53a', [x, 2.7, 0.26], [0.03, 0.56, 0.46]);
  shapes.box('#1f4f8f', [x, 2.76, 0.26], [0.04, 0.2, 0.36]);
  shapes.box('#e9eef2', [x, 2.79, 0.26], [0.05, 0.08, 0.3]);
  for (const z of [0.16, 0.36]) shapes.box('#16181a', [x, 2.64, z], [0.05, 0.07, 0.07]);
  shapes.box('#e9e7e0', [x, 1.5, 0], [0.1, 0.5, 0.28]);
}

const busShelter = () =>
  painted((shapes) => {
    for (const x of [-1.5, 0, 1.5]) shapes.box(STEEL, [x, 1.05, 0.5], [0.07, 2.7, 0.07]);
    shapes.box(STEEL, [0, 2.42, 0.05], [3.3, 0.09, 1.3]);
    for (const x of [-0.75, 0.75]) shapes.box('#9db4b8', [x, 1.3, 0.5], [1.4, 1.8, 0.02]);
    shapes.box('#d8d2c2', [1.5, 1.25, 0.1], [0.08, 1.8, 0.8]);
    shapes.box('#8a6a44', [-0.3, 0.5, 0.3], [1.8, 0.05, 0.32]);
    busFlag(shapes, -1.9);
  });

/** What stands on sidewalks, forecourts and squares. */
export const FIXTURE_MODELS: Record<string, () => PropMesh[]> = {
  'fuel-pump': fuelPump,
  cone,
  bollard,
  bench,
  bin,
  'bus-stop': () => painted((shapes) => busFlag(shapes, 0)),
  'bus-shelter': busShelter,
};
