import { DisjointSets } from '../../../core/collections/disjoint-sets.ts';
import { flattened } from '../../../core/collections/group-by.ts';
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
const TOLERANCE_M = 1e-8;

/** The beads within reach of those that must move, by road. */
function beadsAround(pressed: Iterable<Bead>): Bead[] {
  const reached = new Set<Bead>();
  const open = [...pressed];
  const awayM = open.map(() => 0);
  for (let i = 0; i < open.length; i++) {
    const bead = open[i];
    if (awayM[i] > REACH_M || reached.has(bead)) continue;
    reached.add(bead);
    for (const next of bead.neighbours) {
      open.push(next);
      awayM.push(awayM[i] + distance(bead, next));
    }
  }
  return [...reached];
}

/** Two unknowns, x and z, for each bead; but a roundabout moves as one, and so stays round. */
function numbered(beads: readonly Bead[], strands: readonly Strand[]): { slots: Map<Bead, number>; count: number } {
  const bodies = new DisjointSets<Bead>();
  const rings = strands.filter(({ link }) => link.road.roundabout);
  for (const { points } of rings) for (const bead of points) bodies.join(points[0], bead);
  const slots = new Map<Bead, number>();
  let count = 0;
  for (const bead of beads.concat(flattened(rings, ({ points }) => points))) {
    const body = bodies.find(bead);
    if (!slots.has(body)) slots.set(body, 2 * count++);
    if (body !== bead) slots.set(bead, slots.get(body) as number);
  }
  return { slots, count: 2 * count };
}

/** How far to move each bead, by least squares: little, smoothly along the roads, and enough to give neighbours room. */
export function shiftsFor(strands: readonly Strand[], neighbours: readonly Neighbour[]): Map<Bead, Point> {
  const pressed = flattened(neighbours, (own) => (shortfallM(own) > 0 ? [own.bead, own.a] : []));
  if (pressed.length === 0) return new Map();
  const { slots, count } = numbered(beadsAround(pressed), strands);
  const system = new LeastSquares(count, { tolerance: TOLERANCE_M });
  // Beads out of reach stay put, and so have no term.
  for (const { points } of strands) {
    for (let i = 1; i < points.length; i++) {
      const a = slots.get(points[i - 1]);
      const b = slots.get(points[i]);
      const either = a ?? b;
      if (either === undefined) continue;
      const stepM = Math.max(distance(points[i - 1], points[i]), SHORTEST_STEP_M);
      for (let axis = 0; axis < 2; axis++) {
        system.add([either + axis], [1], 0, stepM);
        const both = a === undefined || b === undefined ? [either + axis] : [a + axis, b + axis];
        system.add(both, [1, -1], 0, EASE_M ** 2 / stepM);
      }
    }
  }
  const rooms = neighbours
    .filter(({ bead, a }) => slots.has(bead) || slots.has(a))
    .map((neighbour) => {
      const { bead, a, b, share, away, lengthM } = neighbour;
      const indices: number[] = [];
      const factors: number[] = [];
      const addTerms = (slot: number | undefined, factor: number) => {
        if (slot === undefined) return;
        indices.push(slot, slot + 1);
        factors.push(factor * away.x, factor * away.z);
      };
      addTerms(slots.get(bead), 1);
      addTerms(slots.get(a), share - 1);
      addTerms(slots.get(b), -share);
      const targetM = Math.min(shortfallM(neighbour), 2 * MOST_SHIFT_M);
      return { targetM, weight: ROOM_WEIGHT * lengthM, row: system.add(indices, factors, targetM, 0) };
    });

  // Neighbours push and never pull, so a row is active only while the two lack room.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { targetM, weight, row } of rooms)
      system.setRow(row, targetM, system.valueOf(row) < targetM ? weight : 0);
    system.solve();
  }
  const { solution } = system;
  const shifts = new Map<Bead, Point>();
  slots.forEach((slot, bead) => {
    const scale = Math.min(1, MOST_SHIFT_M / length2(solution[slot], solution[slot + 1]));
    shifts.set(bead, { x: solution[slot] * scale, z: solution[slot + 1] * scale });
  });
  return shifts;
}
