import { describe, expect, it } from 'vitest';
import { lanesOfInput } from '../../src/cli/traffic-lanes.ts';
import { Traffic } from '../../src/runtime/traffic/public.ts';
import { traceOf } from '../../src/runtime/traffic/trace.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { scenePath } from '../support/paths.ts';
import { faultsOf, judgedRun } from './judged-run.ts';
import { carsOf, grid, plainLane } from './worlds.ts';

describe('traffic, judged by its trace', () => {
  it.each([
    ['priority to the right', { size: 2 }, { cars: 70 }],
    [
      'signals on three lanes, on the left',
      { size: 2, blockM: 150, lanesEachWay: 3, control: 'signals', driveOn: 'left' },
      { cars: 150, mix: true },
    ],
    ['all-way stops, at the longest step', { size: 2, control: 'all-way-stop' }, { cars: 70, stepS: 0.5 }],
    ['links that hold one car', { size: 4, blockM: 27 }, { cars: 45 }],
  ] as const)('is sound with %s, in dense traffic', (_, shape, options) => {
    const graph = grid(shape);
    const verdict = judgedRun(new Traffic(graph, options), 200);
    expect(faultsOf(verdict)).toEqual([]);
    expect((2 * verdict.distanceM) / verdict.rows).toBeGreaterThan(1);
  });

  it('keeps cars apart on lanes that cross or pinch with no junction', () => {
    const lanes = [
      plainLane('east', [
        [0, 0, 0],
        [200, 0, 0],
      ]),
      plainLane('west', [
        [200, 0, -4],
        [140, 0, -4],
        [120, 0, -1],
        [100, 0, -4],
        [0, 0, -4],
      ]),
      plainLane('south', [
        [50, 0, -100],
        [50, 0, 100],
      ]),
    ];
    const verdict = judgedRun(new Traffic({ lanes }, { cars: 15 }), 300);
    expect(faultsOf(verdict)).toEqual([]);
    expect(verdict.distanceM).toBeGreaterThan(10_000);
  });

  it('does not slow cars for a lane that passes overhead', () => {
    const lanes = [
      plainLane('under', [
        [0, 0, 0],
        [300, 0, 0],
      ]),
      plainLane('over', [
        [150, 5.2, -150],
        [150, 5.2, 150],
      ]),
    ];
    const traffic = new Traffic({ lanes }, { cars: 8 });
    traffic.advance(300);
    expect(traffic.statistics().meanSpeedMps).toBeGreaterThan(8);
  });

  it('keeps a closed world moving when it holds as many cars as fit', () => {
    const graph = grid({ size: 3, blockM: 60 }, (open) => {
      const isOutside = (id: string) => /:out|^0,\d:w:in|^2,\d:e:in|^\d,0:n:in|^\d,2:s:in/.test(id);
      open.lanes = open.lanes.filter(({ id, next }) => !isOutside(id) && !next.some(isOutside));
    });
    const fit = Number(/room for (\d+)/.exec(refusalOf(() => new Traffic(graph, { cars: 1e4 })))?.[1]);
    const traffic = new Traffic(graph, { cars: fit });
    const ids = carsOf(traffic).map(({ id }) => id);
    expect(ids).toHaveLength(fit);
    expect(faultsOf(judgedRun(traffic, 400))).toEqual([]);
    expect(carsOf(traffic).map(({ id }) => id)).toEqual(ids);
  });

  it('gives the same trace for the same seed, and another for another', () => {
    const trace = (seed: number) => [...traceOf(new Traffic(grid({ size: 2 }), { seed }), 30)].join('');
    expect(trace(7)).toBe(trace(7));
    expect(trace(7)).not.toBe(trace(8));
  });

  it('gives the same traffic whatever the lengths of the frames', () => {
    const [even, ragged] = [0, 1].map(() => new Traffic(grid({ size: 2 })));
    even.advance(30);
    for (let frame = 0; frame < 1000; frame++) ragged.advance(frame % 2 ? 0.013 : 0.047);
    const places = (traffic: Traffic) => carsOf(traffic).map(({ id, x, z }) => [id, x.toFixed(5), z.toFixed(5)]);
    expect(places(ragged)).toEqual(places(even));
  });
});

function refusalOf(work: () => void): string {
  try {
    work();
    return '';
  } catch (error) {
    return String(error);
  }
}

async function faultsOnLanesAsJson(input: string) {
  const graph = JSON.parse(JSON.stringify(await lanesOfInput(input)));
  return faultsOf(judgedRun(new Traffic(graph), 300));
}

describe('traffic on built worlds', () => {
  it('lets no car book a small roundabout for several laps', async () => {
    const traffic = new Traffic(await lanesOfInput(scenePath('roads/roundabout-small')));
    expect(judgedRun(traffic, 600).longestStandS).toBeLessThan(20);
  });

  it.each(['roundabout-small', 'lanes-come-and-go', 'dual-carriageway-crossing', 'far-from-the-origin'])(
    'is sound on %s, from its lanes as JSON',
    async (name) => {
      expect(await faultsOnLanesAsJson(scenePath(`roads/${name}`))).toEqual([]);
    },
  );
});

describeWith(['data'], 'traffic on a real map', () => {
  it('is sound, from its lanes as JSON', async () => {
    expect(await faultsOnLanesAsJson(dataPath('osm/small/seattle-slip-lane.osm'))).toEqual([]);
  });
});
