import { describe, expect, it } from 'vitest';
import { bearing, DEG, distance, wrapAngle } from '../../src/core/geometry/vector.ts';
import { exportGlb } from '../../src/gltf.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { inspectBuilt, validateGlb } from '../support/judges.ts';
import { readScene, sceneNames } from '../support/paths.ts';
import { errorsOf, lanePointNear, lanesOn, movementsOf } from './support.ts';

/** Sharper than this, a turn between a one-way road and another is a turn back round a fork. */
const FORK_RAD = 35 * DEG;

/** Each end of each road, read from the file alone. */
function armsOf(world: World) {
  return Object.entries(world.roads).flatMap(([id, road]) => {
    const points = [world.nodes[road.from], ...(road.via ?? []), world.nodes[road.to]];
    const isTwoWay = road.lanesBackward !== 0;
    return [
      {
        id,
        node: road.from,
        far: road.to,
        isIn: isTwoWay,
        isOut: true,
        isTwoWay,
        headingRad: bearing(points[0], points[1]),
      },
      {
        id,
        node: road.to,
        far: road.from,
        isIn: true,
        isOut: isTwoWay,
        isTwoWay,
        headingRad: bearing(points[points.length - 1], points[points.length - 2]),
      },
    ];
  });
}

/** The legal movements. A road that lies wholly inside a junction, and has no lanes of its own, is driven through. */
function legalMovements(world: World, hasLanes: (road: string) => boolean): string[] {
  const arms = armsOf(world);
  type Arm = (typeof arms)[number];
  const isTurnBack = (a: Arm, b: Arm) =>
    !(a.isTwoWay && b.isTwoWay) && Math.abs(wrapAngle(a.headingRad - b.headingRad)) < FORK_RAD;
  const exitsFrom = (arrival: Arm): string[] =>
    arms
      .filter((exit) => exit.node === arrival.node && exit !== arrival && exit.isOut && !isTurnBack(arrival, exit))
      .flatMap((exit) =>
        hasLanes(exit.id) ? [exit.id] : arms.filter((arm) => arm.id === exit.id && arm !== exit).flatMap(exitsFrom),
      );
  return arms
    .filter((arm) => arm.isIn && hasLanes(arm.id))
    .flatMap((arm) => exitsFrom(arm).map((to) => `${arm.id}>${to}`));
}

describe('the road scenes', () => {
  it.each(sceneNames('roads'))('%s', async (name) => {
    const world = readScene(name);
    const built = buildWorld(world);
    expect(errorsOf(built)).toEqual([]);

    const legal = legalMovements(world, (road) => lanesOn(built, road).length > 0);
    expect(movementsOf(built)).toEqual(expect.arrayContaining(legal));

    const arms = armsOf(world);
    const openEnds = arms
      .filter((arm) => arms.filter(({ node }) => node === arm.node).length === 1)
      .filter((arm) => (world.nodes[arm.node].end ?? (arm.isTwoWay ? 'cul-de-sac' : 'open')) === 'open');
    const isAtOpenEnd = ([x, , z]: number[]) => openEnds.some(({ node }) => distance(world.nodes[node], { x, z }) < 8);
    const entered = new Set(built.lanes.flatMap((lane) => lane.next));
    for (const { id, next, points } of built.lanes) {
      expect(next.length === 0, `the end of ${id}`).toBe(isAtOpenEnd(points[points.length - 1]));
      expect(!entered.has(id), `the start of ${id}`).toBe(isAtOpenEnd(points[0]));
    }

    for (const [id, { x, y, z }] of Object.entries(world.nodes)) {
      const isBulb = built.junctions.some((junction) => junction.kind === 'cul-de-sac' && junction.id === id);
      if (y !== undefined && !isBulb) expect(Math.abs(lanePointNear(built.lanes, x, z).y - y), id).toBeLessThan(0.2);
    }

    expect((await inspectBuilt(built)).faults).toEqual([]);
    expect((await inspectBuilt(built, { colliders: true })).faults).toEqual([]);
    expect((await validateGlb(await exportGlb(built))).errors).toEqual([]);
  });
});
