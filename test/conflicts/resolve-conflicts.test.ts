import { describe, expect, it } from 'vitest';
import { resolveConflicts } from '../../src/roads/conflicts/resolve-conflicts.ts';
import type { Junction, Lane, LaneGraph } from '../../src/world/built/lanes.ts';
import { type GridOptions, gridGraph } from './grid-graph.ts';

function crossroads(options: GridOptions = {}, change?: (junction: Junction, graph: LaneGraph) => void) {
  const graph = gridGraph(options);
  change?.(graph.junctions[0], graph);
  resolveConflicts(graph);
  const idOf = (path: string) => `0,0:${path}${path.includes(':') ? '' : ':0'}`;
  const lane = (path: string) => graph.lanes.find(({ id }) => id === idOf(path)) as Lane;
  return {
    graph,
    meeting: (a: string, b: string) => lane(a).meets?.find((meeting) => meeting.lane === idOf(b)),
    yields: (a: string, b: string) => lane(a).yieldsTo?.includes(idOf(b)),
  };
}

describe('resolveConflicts', () => {
  it('tells crossing, merging and diverging pairs from those that never touch', () => {
    const { meeting } = crossroads();
    expect(meeting('s>n', 'e>w')?.kind).toBe('crossing');
    expect(meeting('s>n', 'e>n')?.kind).toBe('merging');
    expect(meeting('s>n', 's>e')?.kind).toBe('diverging');
    expect(meeting('s>n', 'n>s')).toBeUndefined();
    expect(meeting('s>e', 'n>w')).toBeUndefined();
  });

  it('gives the stretch over which bodies touch, and little more', () => {
    const meeting = crossroads().meeting('s>n', 'e>w');
    const crossingM = 9.25 + 1.625;
    const reachM = 4.4 / 2 + 1.8 / 2;
    expect(crossingM - reachM - (meeting?.fromM ?? 0)).toSatisfy((spareM: number) => spareM >= 0 && spareM < 0.6);
    expect((meeting?.toM ?? 0) - crossingM - reachM).toSatisfy((spareM: number) => spareM >= 0 && spareM < 0.6);
  });

  it.each(['priority', 'signals', 'all-way-stop', 'roundabout'] as const)(
    'has exactly one of a pair yield: %s',
    (control) => {
      const { lanes } = crossroads({ control, lanesEachWay: 2 }).graph;
      const pairs = lanes.flatMap((a) => lanes.filter((b) => a.conflicts?.includes(b.id)).map((b) => [a, b]));
      expect(pairs.length).toBeGreaterThan(40);
      for (const [a, b] of pairs) {
        expect(b.conflicts).toContain(a.id);
        expect(a.yieldsTo?.includes(b.id)).toBe(!b.yieldsTo?.includes(a.id));
      }
    },
  );

  it('yields to the side that traffic keeps to, and when turning across oncoming traffic', () => {
    const right = crossroads();
    expect([right.yields('s>n', 'e>w'), right.yields('s>w', 'n>s'), right.yields('s>w', 'n>w')]).toEqual([
      true,
      true,
      true,
    ]);
    const left = crossroads({ driveOn: 'left' });
    expect([left.yields('s>n', 'w>e'), left.yields('s>e', 'n>s')]).toEqual([true, true]);
  });

  it('puts rank before side, and a sign before rank', () => {
    expect(crossroads({}, ({ arms }) => Object.assign(arms[2], { priority: 40 })).yields('e>w', 's>n')).toBe(true);
    const signed = crossroads({}, ({ arms }) => Object.assign(arms[1], { priority: 40, sign: 'give-way' }));
    expect(signed.yields('e>w', 's>n')).toBe(true);
  });

  it('has a turn yield to oncoming traffic on a shared green, whatever its rank', () => {
    const { yields } = crossroads({ control: 'signals' }, ({ arms }) => Object.assign(arms[2], { priority: 40 }));
    expect(yields('s>w', 'n>s')).toBe(true);
  });

  it('has a lane that ends yield to the one that stays', () => {
    const { yields } = crossroads({}, (_, { lanes }) => {
      for (const lane of lanes) if (lane.id === '0,0:e>n:0') lane.turn = 'merge';
    });
    expect(yields('e>n', 's>n')).toBe(true);
  });

  it('finds no conflict between paths at different levels', () => {
    const { meeting } = crossroads({}, (_, { lanes }) => {
      for (const lane of lanes) if (lane.id === '0,0:e>w:0') for (const point of lane.points) point[1] = 5.2;
    });
    expect(meeting('s>n', 'e>w')).toBeUndefined();
  });
});
