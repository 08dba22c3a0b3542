// Roads are planned in windows and built from their neighbourhoods. Both must give what the whole world gives.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { planSteps } from '../../src/pipeline/plan/plan-steps.ts';
import { buildUnits, roadSteps } from '../../src/pipeline/roads/road-steps.ts';
import { contextOf, runRound, runSteps } from '../../src/world/built/jobs.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { connectNodes, moveNode, removeRoad } from '../../src/world/edits/public.ts';
import { gridTown, hillyTown, nodeId } from '../build/towns.ts';
import { contentHash } from '../support/content-hash.ts';
import { ROOT } from '../support/paths.ts';
import { worldOf } from './support.ts';

const planOf = (world, last?) => runSteps(planSteps(world, contextOf(world), last), contextOf(world));
const plansOf = ({ runs }) => [...runs.values()].map(({ plan }) => plan);

/** Runs steps, and hands each round to `change` first. */
function runWith(steps, context, change) {
  let step = steps.next([]);
  while (!step.done) step = steps.next(runRound(change(step.value), context));
  return step.value;
}

const MIDDLE = nodeId(7, 7);
const nudged = (world, id = MIDDLE) => moveNode(world, id, { x: world.nodes[id].x + 8, z: world.nodes[id].z - 5 });

function withOneHeight() {
  const town = gridTown({ columns: 14 });
  town.nodes[nodeId(0, 0)].y = 12.3;
  return town;
}

const TOWNS = {
  'with a height on each node': () => hillyTown({ columns: 14 }),
  'on hills too steep for its streets': () => gridTown({ columns: 14, terrain: { kind: 'noise', heightM: 45 } }),
  'with one given height': withOneHeight,
  'with a bridge': () =>
    connectNodes(gridTown({ columns: 14 }), nodeId(5, 6), nodeId(7, 7), { road: { structure: 'bridge' } }).world,
};

describe.each(Object.entries(TOWNS))('the plan of a town %s', (_, make) => {
  const world = make();
  const plan = planOf(world);

  it('is plain data', () => {
    expect(contentHash(structuredClone(plansOf(plan)))).toBe(contentHash(plansOf(plan)));
  });

  it('is planned again only round a moved node, and comes out as a fresh one', () => {
    const edited = nudged(world);
    const runsPlanned: number[] = [];
    const again = runWith(planSteps(edited, plan.context, plan), plan.context, (round) => {
      const [{ input }] = round.jobs;
      runsPlanned.push((input.wanted ?? input.runs).length);
      return round;
    });
    expect(plansOf(again)).toEqual(plansOf(planOf(edited)));
    expect(Math.max(...runsPlanned)).toBeLessThan(0.7 * plan.runs.size);
    const { x, z } = world.nodes[MIDDLE];
    const changed = plansOf(again).filter((run) => run !== plan.runs.get(run.horizontal.id)?.plan);
    const awayM = changed.flatMap(({ horizontal }) =>
      horizontal.ends.map(({ node }) => Math.hypot(node.x - x, node.z - z)),
    );
    expect(changed.length).toBeGreaterThan(4);
    expect(Math.max(...awayM)).toBeLessThan(520);
  });

  it('follows a removed road, and one edit after another', () => {
    const first = removeRoad(world, `east-${MIDDLE}`);
    const second = nudged(first, nodeId(6, 7));
    expect(plansOf(planOf(second, planOf(first, plan)))).toEqual(plansOf(planOf(second)));
  });
});

/** Two one-way roads that part by a hair for 150 m, so that neither junction is near the other. */
const LONG_ISLAND = worldOf({
  nodes: { w: { x: -60, z: 0 }, a: { x: 0, z: 0 }, b: { x: 190, z: 0 }, e: { x: 250, z: 0 } },
  roads: {
    west: { from: 'w', to: 'a' },
    south: { from: 'a', to: 'b', lanesBackward: 0, fit: 'traced', via: [20, 170].map((x) => ({ x, z: 2.5 })) },
    north: { from: 'b', to: 'a', lanesBackward: 0, fit: 'traced', via: [170, 20].map((x) => ({ x, z: -2.5 })) },
    east: { from: 'b', to: 'e' },
  },
});

const SCENES = ['roads', 'streets'].flatMap((folder) =>
  readdirSync(join(ROOT, 'test/scenes', folder))
    .filter((name) => name.endsWith('.json'))
    .map((name) => [name, parseWorld(readFileSync(join(ROOT, 'test/scenes', folder, name)))]),
);

it.each([['a long, thin island', LONG_ISLAND], ...SCENES])(
  'builds each run and patch of %s alone as in the whole',
  (_, world) => {
    const plan = planOf(world);
    const alone = runWith(roadSteps(plan), plan.context, ({ stage, jobs }) => ({
      stage: { ...stage, batchJobs: 1 },
      jobs,
    }));
    const whole = buildUnits(alone, [...alone.runs, ...alone.patches], plan.context);
    expect(alone.units.map(contentHash)).toEqual(whole.map(contentHash));
    if (world === LONG_ISLAND)
      expect(
        alone.footprint.rings.some(({ points }) => points.length > 20 && points.every(({ edge }) => edge === 'seam')),
      ).toBe(true);
  },
);
