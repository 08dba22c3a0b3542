import { expect, it } from 'vitest';
import { flattened } from '../../src/core/collections/group-by.ts';
import { owns } from '../../src/core/geometry/loops.ts';
import { dealToTiles } from '../../src/export/gltf/deal-tiles.ts';
import type { TriangleSet } from '../../src/export/gltf/tiles.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { diagnosticsOf } from '../../src/pipeline/split/findings.ts';
import { type BuiltRegion, RegionBuilder } from '../../src/pipeline/split/region-builder.ts';
import { regionsOf } from '../../src/pipeline/split/regions.ts';
import { splitPlanSteps } from '../../src/pipeline/split/split-plan.ts';
import { contextOf, runSteps } from '../../src/world/built/jobs.ts';
import type { MeshPart, PropBatch } from '../../src/world/built/mesh.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { placeMarkers } from '../../src/world/markers/place-markers.ts';
import { hillyTown } from './towns.ts';

const trianglesOf = (pieces: TriangleSet<MeshPart>[]) =>
  flattened(pieces, ({ mesh: { positions, material }, indices }) =>
    Array.from({ length: indices.length / 3 }, (_, i) => {
      const corners = Array.from(indices.subarray(3 * i, 3 * i + 3), (at) => positions.subarray(3 * at, 3 * at + 3));
      return `${material} ${corners}`;
    }),
  )
    .sort()
    .join('\n');

const copiesOf = (props: PropBatch[]) =>
  flattened(props, ({ model, instances }) => instances.map((copy) => JSON.stringify([model, copy]))).sort();

const hall = (x: number, z: number, lengthM: number) => ({
  outline: [0, 1, 2, 3].map((i): [number, number] => [x + (i === 1 || i === 2 ? lengthM : 0), z + (i > 1 ? 30 : 0)]),
});

/** Four regions meet at the origin. The hall reaches far into the next one, and the shed stands far from any road. */
function town(terrain: World['terrain']): World {
  const world = hillyTown({ columns: 3, blockM: 90, terrain });
  for (const node of Object.values(world.nodes)) Object.assign(node, { x: node.x - 100, z: node.z - 80 });
  world.nodes.pit = { x: 120, y: -40, z: 10 };
  world.roads.steep = { from: 'n2-1', to: 'pit' };
  const trees = [world.nodes['n0-0'], world.nodes['n2-2']].map(({ x, z }) => ({ x, z }));
  const markers = { start: { kind: 'spawn', x: 30, z: 40 }, goal: { kind: 'spawn', x: -60, z: -30 } };
  return { ...world, trees, markers, buildings: { hall: hall(-20, 140, 300), shed: hall(-700, -600, 20) } };
}

it.each(['implied', 'banks'] as const)(
  'the regions of a world on %s ground together are its whole build',
  async (kind) => {
    const world = town({ kind });
    const [whole, context] = [buildWorld(world), contextOf(world)];
    const plan = runSteps(splitPlanSteps(world, context, { regionTriangles: 1 }), context);
    const builder = new RegionBuilder(plan, plan.regions);
    const built: BuiltRegion[] = [];
    for (const region of plan.regions)
      built.push(await builder.build(region, async (steps) => runSteps(steps, context)));
    expect(built.filter(({ units }) => units.some(({ isAtHome }) => isAtHome)).length).toBeGreaterThan(3);

    const tiles = built.flatMap((own, i) => dealToTiles(own, { box: plan.regions[i].box, shared: own.shared }));
    const expected = trianglesOf(whole.parts.map((mesh) => ({ mesh, indices: mesh.indices })));
    expect(trianglesOf(tiles.flatMap(({ pieces }) => pieces)) === expected).toBe(true);
    expect(copiesOf(tiles.flatMap(({ props }) => props))).toEqual(copiesOf(whole.props));
    expect(new Set(tiles.map(({ tile }) => tile.name)).size).toBe(tiles.length);
    expect(built.flatMap(({ atHome }) => atHome)).toHaveLength(whole.parts.length);
    expect(new Set(built.flatMap(({ markers }) => markers))).toEqual(new Set(placeMarkers(whole)));
    const findings = built.map((own) => own.findings);
    expect(whole.diagnostics.map(({ code }) => code)).toEqual(expect.arrayContaining(['tree-left-out', 'bump']));
    expect(diagnosticsOf(plan, findings)).toEqual(whole.diagnostics);
  },
);

it('regions tile the plane, hold little, and each borders on the one before', () => {
  const loads = Array.from({ length: 1024 }, (_, i) => ({ x: (i % 32) * 200 - 900, z: (i >> 5) * 200, triangles: 1 }));
  const regions = regionsOf(loads, 40);
  for (const point of [...loads, { x: -1e7, z: 1e7 }])
    expect(regions.filter(({ box }) => owns(box, point))).toHaveLength(1);
  expect(Math.max(...regions.map(({ triangles }) => triangles))).toBeLessThanOrEqual(40);
  for (const [i, { box: a }] of regions.slice(1).entries()) {
    const b = regions[i].box;
    expect(a.minX <= b.maxX && b.minX <= a.maxX && a.minZ <= b.maxZ && b.minZ <= a.maxZ).toBe(true);
  }
});
