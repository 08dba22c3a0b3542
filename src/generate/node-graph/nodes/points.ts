import { z } from 'zod';
import { grown } from '../../../core/geometry/box-index.ts';
import { boxLoop, boxOf, owns } from '../../../core/geometry/loops.ts';
import { hashCell, hashInt, unitOf } from '../../../core/random/random.ts';
import { coordinateM, heightM } from '../../../world/document/schema/units.ts';
import { defineNode, setting } from '../define-node.ts';
import { squaresOver } from '../grid.ts';
import { checkPointCount } from '../limits.ts';
import type { GraphPoint, Points } from '../ports.ts';

/** One of a point's random numbers, from -1 to 1. */
const signedOf = (hash: number, draw: number) => 2 * unitOf(hashInt(hash, draw)) - 1;

const scatter = defineNode({
  type: 'scatter',
  summary: 'One point in each square of an endless lattice.',
  outputs: { points: 'points' },
  settings: {
    spacingM: setting.number(50, 1, 100_000).describe('The side of a square.'),
    randomness: setting.number(0.8, 0, 1).describe('0 keeps each in the middle; 1 lets it lie anywhere in its square.'),
    share: setting.number(1, 0, 1).describe('Of the squares that have a point.'),
  },
  create: (_, { spacingM, randomness, share }, { id, seed, refuse }) => ({
    points: {
      spacingM,
      within(box) {
        const [west, north, east, south] = squaresOver(box, spacingM);
        checkPointCount((east - west + 1) * (south - north + 1), refuse);
        const points: GraphPoint[] = [];
        for (let row = north; row <= south; row++) {
          for (let column = west; column <= east; column++) {
            const hash = hashCell(seed, column, row);
            if (unitOf(hash) >= share) continue;
            const x = (column + (1 + randomness * signedOf(hash, 1)) / 2) * spacingM;
            const z = (row + (1 + randomness * signedOf(hash, 2)) / 2) * spacingM;
            if (owns(box, { x, z })) points.push({ id: `${id}_${column}_${row}`, hash, x, z });
          }
        }
        return points;
      },
    },
  }),
});

const place = defineNode({
  type: 'points',
  summary: 'Points placed by hand, after any that come in.',
  inputs: { points: 'points?' },
  outputs: { points: 'points' },
  settings: {
    points: z
      .array(z.strictObject({ x: coordinateM, y: heightM.optional(), z: coordinateM }))
      .max(10_000)
      .default([]),
  },
  create({ points: others }, settings, { id, seed }) {
    const own = settings.points.map((point, i) => ({ id: `${id}_${i}`, hash: hashInt(seed, i), ...point }));
    const all = [...own, ...(others?.extent ? boxLoop(others.extent) : [])];
    return {
      points: {
        spacingM: others?.spacingM,
        // Grown, since a box does not own its east and south edges.
        extent: others && !others.extent ? undefined : boxOf(all.length > 0 ? all : [{ x: 0, z: 0 }], 1),
        within: (box) => [...(others?.within(box) ?? []), ...own.filter((point) => owns(box, point))],
      },
    };
  },
});

const jitter = defineNode({
  type: 'jitter',
  summary: 'Moves each point a random way.',
  inputs: { points: 'points' },
  outputs: { points: 'points' },
  settings: { amountM: setting.number(10, 0, 10_000).describe('The farthest that it moves along x, and along z.') },
  create({ points }, { amountM }, { seed }) {
    const moved = (point: GraphPoint) => {
      const hash = hashInt(seed, point.hash);
      return { ...point, x: point.x + amountM * signedOf(hash, 1), z: point.z + amountM * signedOf(hash, 2) };
    };
    const within: Points['within'] = (box) =>
      points
        .within(grown(box, amountM))
        .map(moved)
        .filter((point) => owns(box, point));
    return { points: { spacingM: points.spacingM, extent: points.extent && grown(points.extent, amountM), within } };
  },
});

const filter = defineNode({
  type: 'filter',
  summary: 'Keeps the points where a mask is high.',
  inputs: { points: 'points', mask: 'mask' },
  outputs: { points: 'points' },
  settings: {
    above: z.number().min(0).max(1).optional().describe('Without this, the mask is each point’s chance to stay.'),
    cellM: setting.number(0, 0, 1000).describe('Reads the mask this coarsely, which is far quicker for sparse points.'),
  },
  create({ points, mask }, { above, cellM }, { seed }) {
    const maskAt = (x: number, z: number) =>
      cellM < 1
        ? mask.at(x, z)
        : mask.sample({ column: Math.round(x / cellM), row: Math.round(z / cellM), columns: 1, rows: 1, cellM })[0];
    const stays = ({ x, z, hash }: GraphPoint) => maskAt(x, z) > (above ?? unitOf(hashInt(seed, hash)));
    return { points: { ...points, within: (box) => points.within(box).filter(stays) } };
  },
});

const drop = defineNode({
  type: 'drop',
  summary: 'Gives each point the height of the ground.',
  inputs: { points: 'points', ground: 'height' },
  outputs: { points: 'points' },
  settings: { liftM: setting.number(0, -1000, 1000).describe('How far above the ground.') },
  create({ points, ground }, { liftM }) {
    const dropped = (point: GraphPoint) => ({ ...point, y: ground.at(point.x, point.z) + liftM });
    return { points: { ...points, within: (box) => points.within(box).map(dropped) } };
  },
});

export const POINT_NODES = [scatter, place, jitter, filter, drop];
