import type { Box } from '../../src/core/geometry/loops.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { planSteps } from '../../src/pipeline/plan/plan-steps.ts';
import { roadSteps } from '../../src/pipeline/roads/road-steps.ts';
import { blockSteps } from '../../src/scenery/blocks/block-steps.ts';
import type { BlocksInput } from '../../src/scenery/blocks/land-index.ts';
import type { SettledLot } from '../../src/scenery/blocks/lots/lot-steps.ts';
import { terrainSteps } from '../../src/scenery/terrain/build-terrain.ts';
import { contextOf, type Job, runRound, runSteps } from '../../src/world/built/jobs.ts';
import type { MeshPart } from '../../src/world/built/mesh.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { Outline } from '../../src/world/document/schema/land-use.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { contentHash } from '../support/content-hash.ts';

export const box = (west: number, north: number, east: number, south: number): Outline => [
  [west, north],
  [east, north],
  [east, south],
  [west, south],
];

/** A city street along z = 0, from x = -60 to 60, on level ground. */
export const STREET = {
  version: 1,
  nodes: { west: { x: -60, z: 0, end: 'open' }, east: { x: 60, z: 0, end: 'open' } },
  roads: { street: { from: 'west', to: 'east', profile: 'city' } },
  terrain: { kind: 'flat', marginM: 40 },
} satisfies World;

export const build = (world: World) => buildWorld(checkWorld(world));

export const buildingsOf = ({ parts }: { parts: MeshPart[] }) => parts.filter(({ surface }) => surface === 'building');

export const cornersOf = (parts: MeshPart[]): Vec3[] =>
  parts.flatMap(({ positions: p }) =>
    Array.from({ length: p.length / 3 }, (_, i): Vec3 => [p[3 * i], p[3 * i + 1], p[3 * i + 2]]),
  );

/** The faces over a place, from the lowest up. */
export function facesOver(parts: MeshPart[], x: number, z: number) {
  const faces: { y: number; isUp: boolean; material: string }[] = [];
  for (const { positions: p, indices, material } of parts) {
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
      const side = (from: number, to: number) => (p[from + 2] - z) * (p[to] - x) - (p[from] - x) * (p[to + 2] - z);
      const [u, v, w] = [side(b, c), side(c, a), side(a, b)];
      const sum = u + v + w;
      if (Math.abs(sum) < 1e-6 || u * sum < 0 || v * sum < 0 || w * sum < 0) continue;
      faces.push({ y: (u * p[a + 1] + v * p[b + 1] + w * p[c + 1]) / sum, isUp: sum > 0, material });
    }
  }
  return faces.sort((a, b) => a.y - b.y);
}

/** A world's roads and ground, on which its blocks can be built many times. */
export function inputOf(world: World): BlocksInput {
  const context = contextOf(checkWorld(world));
  const { footprint, lanes } = runSteps(roadSteps(runSteps(planSteps(world, context), context)), context);
  const terrain = runSteps(terrainSteps({ world, context, footprint }), context);
  return { world, footprint, lanes, terrain };
}

/** The blocks, with every job that made them and the buildings and the yards of their lots. */
export function blocksOf(input: BlocksInput, box?: Box, run = runRound) {
  const context = contextOf(input.world);
  const steps = blockSteps(input, box);
  const jobs: (Job<unknown> & { stage: string; output: unknown })[] = [];
  let step = steps.next([]);
  while (!step.done) {
    const round = step.value;
    const outputs = run(round, context);
    jobs.push(...round.jobs.map((job, i) => ({ ...job, stage: round.stage.name, output: outputs[i] })));
    step = steps.next(outputs);
  }
  const lots = jobs.flatMap(({ stage, output }) => (stage === 'rival lots' ? (output as SettledLot[]) : []));
  const plots = lots.flatMap(([best]) => best.plots);
  const yards = plots.filter(({ role }) => role === 'yard');
  return { ...step.value, jobs, plots: plots.filter(({ role }) => role !== 'yard'), yards };
}

/** Names each part and each plant by its content, in an order that does not depend on theirs. */
export const contentsOf = ({ parts, props }: Pick<ReturnType<typeof blocksOf>, 'parts' | 'props'>) =>
  [
    ...parts.map((part) => `${part.owner.id} ${part.material} ${contentHash(part)}`),
    ...props.flatMap(({ model, instances }) => instances.map((instance) => `${model} ${JSON.stringify(instance)}`)),
  ].sort();
