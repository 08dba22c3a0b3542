import { expect, it } from 'vitest';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { box, build, buildingsOf, cornersOf, STREET } from './support.ts';

const WIDE = { ...STREET, terrain: { kind: 'flat', marginM: 90 } } satisfies World;
const placesOf = ({ props }: BuiltWorld, name: string) =>
  props.filter(({ model }) => model === name).flatMap(({ instances }) => instances.map(({ at }) => at));

it('raises houses only along the roads in a district', () => {
  const districts = [{ kind: 'homes' as const, outline: box(-60, -40, 0, 0) }];
  const built = build({ ...STREET, settlements: { here: { name: 'Here', kind: 'village', x: 0, z: 0, districts } } });
  const corners = cornersOf(buildingsOf(built));
  expect(corners.length).toBeGreaterThan(0);
  expect(corners.filter(([x, , z]) => x > 5 || z > 0)).toEqual([]);
});

it.each(['keep', 'church', 'market', 'pier'] as const)(
  'raises a %s beside a road, and reports one that would stand in it',
  (kind) => {
    const [beside, inRoad] = [-45, 0].map((z) => build({ ...WIDE, landmarks: { it: { kind, x: 0, z } } }));
    expect(beside.diagnostics).toEqual([]);
    expect(beside.parts.length).toBeGreaterThan(inRoad.parts.length);
    expect(inRoad.diagnostics).toMatchObject([{ code: 'building-left-out', ids: ['it'] }]);
  },
);

it('sows a field within its outline and off the road, and strews a scatter round it', () => {
  const built = build({
    ...STREET,
    areas: { field: { kind: 'farmland', crop: 'wheat', outline: box(-30, -30, 30, 30) } },
    scatters: { stones: { plants: ['rock'], spacingM: 6, outline: box(-55, -35, 55, 35) } },
  });
  const [wheat, rocks] = [placesOf(built, 'wheat'), placesOf(built, 'rock')];
  const isInField = ([x, , z]: number[]) => Math.abs(x) < 30 && Math.abs(z) < 30;
  expect(wheat.length).toBeGreaterThan(100);
  expect(wheat.filter((at) => !isInField(at) || Math.abs(at[2]) < 6)).toEqual([]);
  expect(rocks.length).toBeGreaterThan(40);
  expect(rocks.filter(isInField)).toEqual([]);
  expect(built.diagnostics).toEqual([]);
});
