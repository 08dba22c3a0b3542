import { DisjointSets } from '../../../core/collections/disjoint-sets.ts';
import { LeastSquares } from '../../../core/geometry/least-squares.ts';
import { distance, length2, type Point } from '../../../core/geometry/vector.ts';
import { type Neighbour, shortfallM } from './neighbours.ts';
import type { Bead, Strand } from './strands.ts';

const MOST_SHIFT_M = 3;
/** A shift dies away along a road over about this length, and is not followed past a few of them. */
const EASE_M = 22;
const REACH_M = 4 * EASE_M;
/** How much more a metre of missing room weighs than a metre of shift. */
const ROOM_WEIGHT = 30;
const SHORTEST_STEP_M = 0.2;
const ROUNDS = 6;

/** The beads within reach of those that must move, by road. */
function beadsAround(pressed: Iterable<Bead>): Bead[] {
  const reached = new Map<Bead, number>();
  const open = [...pressed].map((bead): [Bead, number] => [bead, 0]);
  for (const [bead, awayM] of open) {
    if (awayM > REACH_M || reached.has(bead)) continue;
    reached.set(bead, awayM);
    for (const next of bead.neighbours) open.push([next, awayM + distance(bead, next)]);
  }
  return [...reached.keys()];
}

/** Two unknowns, x and z, for each bead; but a roundabout moves as one, and so stays round. */
function numbered(beads: readonly Bead[], strands: readonly Strand[]): { slots: Map<Bead, number>; count: number } {
  const bodies = new DisjointSets<Bead>();
  const rings = strands.filter(({ link }) => link.road.roundabout);
  for (const { points } of rings) for (const bead of points) bodies.join(points[0], bead);
  const groups = bodies.groups(new Set([...beads, ...rings.flatMap(({ points }) => points)]));
  return {
    slots: new Map(groups.flatMap((group, i) => group.map((bead) => [bead, i * 2] as const))),
    count: groups.length * 2,
  };
}

/** How far to move each bead, by least squares: little, smoothly along the roads, and enough to give neighbours room. */
export function shiftsFor(strands: readonly Strand[], neighbours: readonly Neighbour[]): Map<Bead, Point> {
  const pressed = neighbours.filter((neighbour) => shortfallM(neighbour) > 0).flatMap(({ bead, a }) => [bead, a]);
  if (pressed.length === 0) return new Map();
  const { slots, count } = numbered(beadsAround(pressed), strands);
  const system = new LeastSquares(count);
  /** Beads out of reach stay put, and so have no term. */
  const termsOf = (parts: [Bead, number][], direction: Point): [number[], number[]] => {
    const [indices, factors]: number[][] = [[], []];
    for (const [bead, factor] of parts) {
      const slot = slots.get(bead);
      if (slot === undefined) continue;
      indices.push(slot, slot + 1);
      factors.push(factor * direction.x, factor * direction.z);
    }
    return [indices, factors];
  };

  for (const { points } of strands) {
    for (let i = 1; i < points.length; i++) {
      const [a, b] = [points[i - 1], points[i]];
      if (!slots.has(a) && !slots.has(b)) continue;
      const stepM = Math.max(distance(a, b), SHORTEST_STEP_M);
      for (const axis of [
        { x: 1, z: 0 },
        { x: 0, z: 1 },
      ]) {
        system.add(...termsOf([[slots.has(a) ? a : b, 1]], axis), 0, stepM);
        system.add(
          ...termsOf(
            [
              [a, 1],
              [b, -1],
            ],
            axis,
          ),
          0,
          EASE_M ** 2 / stepM,
        );
      }
    }
  }
  const rooms = neighbours
    .filter(({ bead, a }) => slots.has(bead) || slots.has(a))
    .map((neighbour) => {
      const { bead, a, b, share, away, lengthM } = neighbour;
      const [indices, factors] = termsOf(
        [
          [bead, 1],
          [a, share - 1],
          [b, -share],
        ],
        away,
      );
      const targetM = Math.min(shortfallM(neighbour), 2 * MOST_SHIFT_M);
      return {
        indices,
        factors,
        targetM,
        weight: ROOM_WEIGHT * lengthM,
        row: system.add(indices, factors, targetM, 0),
      };
    });

  // Neighbours push and never pull, so a row is active only while the two lack room.
  let solution: Float64Array = new Float64Array(count);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { indices, factors, targetM, weight, row } of rooms) {
      const gainedM = indices.reduce((sum, index, i) => sum + solution[index] * factors[i], 0);
      system.setRow(row, targetM, gainedM < targetM ? weight : 0);
    }
    solution = system.solve();
  }
  return new Map(
    [...slots].map(([bead, slot]) => {
      const scale = Math.min(1, MOST_SHIFT_M / length2(solution[slot], solution[slot + 1]));
      return [bead, { x: solution[slot] * scale, z: solution[slot + 1] * scale }];
    }),
  );
}
