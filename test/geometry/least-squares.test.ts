import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { minimumDegreeOrder } from '../../src/core/geometry/least-squares/ordering.ts';
import { LeastSquares } from '../../src/core/geometry/least-squares.ts';

const SIZE = 25;
const term = fc.tuple(fc.nat(SIZE - 1), fc.integer({ min: -3, max: 3 }));
const row = fc.record({
  terms: fc.array(term, { maxLength: 4 }),
  target: fc.integer({ min: -50, max: 50 }),
  weight: fc.constantFrom(0, 0.1, 1, 30),
});
const rows = fc.array(row, { maxLength: 80, size: 'max' });

function systemOf(list: { terms: [number, number][]; target: number; weight: number }[]) {
  const system = new LeastSquares(SIZE);
  for (const { terms, target, weight } of list) {
    const [indices, coefficients] = [0, 1].map((part) => terms.map((each) => each[part]));
    system.add(indices, coefficients, target, weight);
  }
  return system;
}

describe('LeastSquares', () => {
  it('finds a point where the gradient vanishes, whatever the rank', () => {
    fc.assert(
      fc.property(rows, (list) => {
        const x = systemOf(list).solve();
        const gradient = new Float64Array(SIZE);
        for (const { terms, target, weight } of list) {
          const residual = terms.reduce((sum, [i, c]) => sum + c * x[i], -target);
          for (const [i, c] of terms) gradient[i] += weight * c * residual;
        }
        expect(Math.max(...gradient.map(Math.abs))).toBeLessThan(1e-4);
      }),
      { seed: 6, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) },
    );
  });

  it('gives after setRow what a new system gives', () => {
    fc.assert(
      fc.property(rows, (list) => {
        const system = systemOf(list.map((each) => ({ ...each, target: 1, weight: 0 })));
        expect([...system.solve()]).toEqual(Array(SIZE).fill(0));
        for (const [id, { target, weight }] of list.entries()) system.setRow(id, target, weight);
        expect(system.solve()).toEqual(systemOf(list).solve());
      }),
      { seed: 6 },
    );
  });

  it('stays within its tolerance of a new system, as rows change and are added along a chain', () => {
    const count = 600;
    const chain = (tolerance: number) => {
      const system = new LeastSquares(count, { tolerance });
      for (let i = 0; i < count; i++) system.add([i], [1], 0, 0.01);
      for (let i = 2; i < count; i++) system.add([i - 2, i - 1, i], [1, -2, 1], 0, 1);
      return system;
    };
    const change = (system: LeastSquares, step: number) => {
      system.setRow((step * 137) % count, step - 10, step % 3 === 0 ? 0 : 100);
      if (step % 8 === 0) system.add([step, count - 1 - step], [1, -1], 5, 2);
    };
    const system = chain(1e-6);
    for (let step = 0; step < 25; step++) {
      change(system, step);
      const fresh = chain(0);
      for (let earlier = 0; earlier <= step; earlier++) change(fresh, earlier);
      const exact = fresh.solve();
      expect(Math.max(...system.solve().map((value, i) => Math.abs(value - exact[i])))).toBeLessThan(1e-6);
    }
    expect(Math.max(...system.solution)).toBeGreaterThan(10);
  });

  it('hears a weight of 1e-6 beside one of 1e8, and leaves a free unknown at 0', () => {
    const system = new LeastSquares(3);
    system.add([0, 1], [1, -1], 2, 1e8);
    system.add([1], [1], 5, 1e-6);
    expect([...system.solve()]).toEqual([expect.closeTo(7, 6), expect.closeTo(5, 6), 0]);
    system.add([2, 2], [1, 1], 8, 1);
    expect(system.solve()[2]).toBe(4);
  });

  it('refuses an index outside the system', () => {
    expect(() => new LeastSquares(2).add([2], [1], 0, 1)).toThrow(RangeError);
  });

  it('orders a grid with far less fill than row by row', () => {
    const side = 40;
    const graph = Array.from({ length: side * side }, (_, i) =>
      [i % side > 0 ? i - 1 : -1, i % side < side - 1 ? i + 1 : -1, i - side, i + side].filter(
        (j) => j >= 0 && j < side * side,
      ),
    );
    const starts = [0];
    for (const list of graph) starts.push(starts[starts.length - 1] + list.length);
    const order = minimumDegreeOrder(Int32Array.from(starts), Int32Array.from(graph.flat()));
    expect(new Set(order).size).toBe(side * side);
    const left = graph.map((list) => new Set(list));
    let entries = 0;
    for (const pivot of order) {
      entries += left[pivot].size;
      for (const i of left[pivot]) {
        left[i].delete(pivot);
        for (const j of left[pivot]) if (j !== i) left[i].add(j);
      }
    }
    expect(entries).toBeLessThan(side ** 3 / 2.8);
  });
});
