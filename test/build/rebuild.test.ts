import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { HEIGHT_TOLERANCE_M } from '../../src/pipeline/rebuild/pieces.ts';
import { Rebuilder } from '../../src/pipeline/rebuild/rebuilder.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { moveNode } from '../../src/world/edits/public.ts';
import { differences, greatestRiseM } from './differences.ts';
import { applied, HEIGHT_EDITS, LEVEL_EDITS, type Step, stepsOf } from './edits.ts';
import { gridTown } from './towns.ts';

/** Long and narrow, so that a window round an edit leaves most of it out, and yet it is quick to build. */
const street = (columns: number, terrain?: World['terrain']) => gridTown({ columns, rows: 2, blockM: 80, terrain });
const fresh = (world: World) => buildWorld(world, { check: false });
const wasBuiltInFull = ({ timingsMs }: BuiltWorld) => 'terrain' in timingsMs;
const newIn = <T>(after: T[], before: T[]) => after.filter((item) => !before.includes(item));

/** No full build comes between the edits, so whatever one of them gets wrong is still there at the end. */
function rebuiltAfter(start: World, steps: Step[]): BuiltWorld {
  const rebuilder = new Rebuilder();
  let built = rebuilder.roads(start);
  for (const step of steps) built = rebuilder.roads(applied(built.world, step));
  return built;
}

describe('after any sequence of edits', () => {
  it('a level town equals a fresh build to the last bit', () => {
    fc.assert(
      fc.property(stepsOf(LEVEL_EDITS, 8), (steps) => {
        const built = rebuiltAfter(street(18), steps);
        expect(differences(built, fresh(built.world))).toEqual([]);
      }),
      { numRuns: 3, endOnFailure: true },
    );
  });

  it.each([
    ['with bridges and given heights', undefined, [...HEIGHT_EDITS, 'move', 'insert']],
    ['on hills', { kind: 'noise', cellM: 40 } as const, ['move', 'append', 'removeRoad']],
  ])('a town %s equals a fresh build to within the tolerance for heights', (_, terrain, kinds) => {
    fc.assert(
      fc.property(stepsOf(kinds, 4), (steps) => {
        const built = rebuiltAfter(street(18, terrain), steps);
        expect(greatestRiseM(built, fresh(built.world))).toBeLessThan(2 * HEIGHT_TOLERANCE_M);
      }),
      { numRuns: 1, endOnFailure: true },
    );
  });
});

describe('a rebuilder', () => {
  const moved = (world: World) => moveNode(world, 'n1-0', { x: 90, z: -12 });

  it('builds only round the edit, even of a copied world, and keeps the other objects', () => {
    const rebuilder = new Rebuilder();
    const before = rebuilder.roads(street(12));
    const after = rebuilder.roads(structuredClone(moved(before.world)));
    const eastsM = newIn(after.parts, before.parts).map(({ positions }) => positions[0]);
    expect(wasBuiltInFull(after)).toBe(false);
    expect(eastsM.length).toBeGreaterThan(0);
    expect(Math.max(...eastsM)).toBeLessThan(350);
    expect(newIn(after.lanes, before.lanes).length).toBeLessThan(after.lanes.length / 2);
    expect(differences(after, before)).not.toEqual([]);
  });

  it('lets the terrain and the check follow', () => {
    const rebuilder = new Rebuilder();
    const terrainOf = ({ parts }: BuiltWorld) => parts.filter(({ owner }) => owner.kind === 'terrain');
    const before = rebuilder.all(street(3, { kind: 'implied', cellM: 20 }));
    const draft = rebuilder.roads(moved(before.world));
    expect(newIn(terrainOf(draft), terrainOf(before))).toEqual([]);

    const [done, expected] = [rebuilder.all(draft.world), buildWorld(draft.world)];
    expect(differences(done, expected)).toEqual([]);
    expect(done.footprint).toEqual(expected.footprint);
    expect(newIn(terrainOf(done), terrainOf(before))).not.toEqual([]);
    expect(newIn(done.lanes, draft.lanes)).toEqual([]);
    expect(rebuilder.all({ ...done.world, name: 'Renamed' }).parts).toBe(done.parts);
  });

  it('follows ribbons, settings, and nodes that are moved onto each other and apart again', () => {
    const rebuilder = new Rebuilder();
    const start = street(3);
    const ribbons = { ramp: { points: [0, 60].map((x) => ({ x, y: 9, z: 200 })) } };
    const merged = moveNode(start, 'n1-0', start.nodes['n1-1']);
    const empty: World = { version: 1, nodes: {}, roads: {} };
    for (const world of [empty, start, { ...start, ribbons }, merged, start, { ...start, driveOn: 'left' as const }]) {
      expect(differences(rebuilder.roads(world), fresh(world))).toEqual([]);
    }
  });
});
