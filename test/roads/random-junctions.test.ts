import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DEG } from '../../src/core/geometry/vector.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { bordersOfRoad, build, errorsOf, movementsOf } from './support.ts';

const LEAST_GAP_DEG = 15;
const ARM_M = 170;
const SMALLEST_ISLAND_M2 = 3;

const arm = fc.record({
  share: fc.integer({ min: 1, max: 100 }),
  profile: fc.constantFrom('plain', 'plain', 'residential', 'city', 'avenue', 'highway', 'track', 'path'),
  lanesForward: fc.integer({ min: 1, max: 3 }),
  lanesBackward: fc.integer({ min: 0, max: 3 }),
  riseM: fc.integer({ min: -4, max: 4 }),
  isInbound: fc.boolean(),
});
const junction = fc.record({
  arms: fc.array(arm, { minLength: 3, maxLength: 8, size: 'max' }),
  startDeg: fc.integer({ min: 0, max: 359 }),
  slopePercent: fc.integer({ min: 0, max: 9 }),
  driveOn: fc.constantFrom('left' as const, 'right' as const),
});

it('random junctions have one closed surface, every movement, and no fault', () => {
  const property = fc.property(junction, ({ arms, startDeg, slopePercent, driveOn }) => {
    const nodes: World['nodes'] = { hub: { x: 0, y: 0, z: 0 } };
    const roads: World['roads'] = {};
    const total = arms.reduce((sum, { share }) => sum + share, 0);
    let bearingDeg = startDeg;
    const laid = arms.map(({ share, riseM, isInbound, ...road }, i) => {
      bearingDeg += LEAST_GAP_DEG + ((360 - LEAST_GAP_DEG * arms.length) * share) / total;
      const [x, z] = [ARM_M * Math.sin(bearingDeg * DEG), -ARM_M * Math.cos(bearingDeg * DEG)];
      nodes[`n${i}`] = { x, y: (x * slopePercent) / 100 + riseM, z };
      // Two two-way arms leave every lane a way on.
      const lanesBackward = i < 2 ? Math.max(1, road.lanesBackward) : road.lanesBackward;
      roads[`r${i}`] = { ...road, lanesBackward, from: isInbound ? `n${i}` : 'hub', to: isInbound ? 'hub' : `n${i}` };
      return { id: `r${i}`, bearingDeg, isIn: isInbound || lanesBackward > 0, isOut: !isInbound || lanesBackward > 0 };
    });
    const built = build({ nodes, roads, driveOn });

    expect(errorsOf(built)).toEqual([]);
    expect(bordersOfRoad(built).filter((areaM2) => areaM2 > -SMALLEST_ISLAND_M2)).toHaveLength(1);
    const isFork = (a: number, b: number) => Math.cos((a - b) * DEG) > Math.cos(45 * DEG);
    const legal = laid.flatMap((from) =>
      laid
        .filter((to) => from.isIn && to.isOut && !isFork(from.bearingDeg, to.bearingDeg))
        .map((to) => `${from.id}>${to.id}`),
    );
    expect(movementsOf(built)).toEqual(expect.arrayContaining(legal));
  });
  fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
});
