import { describe, expect, it } from 'vitest';
import { grown } from '../../src/core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOf, inBox, middleOf } from '../../src/core/geometry/loops.ts';
import { areaOf, intersection, offset, union } from '../../src/core/geometry/polygons.ts';
import { distance, type Vec3 } from '../../src/core/geometry/vector.ts';
import { blockMarginsM } from '../../src/scenery/blocks/block-steps.ts';
import { type BlocksInput, tilesOver } from '../../src/scenery/blocks/land-index.ts';
import { LOTS_STAGE, type LotsInput, type RankedLot } from '../../src/scenery/blocks/lots/lot-steps.ts';
import { designOf } from '../../src/scenery/buildings/design.ts';
import { contextOf } from '../../src/world/built/jobs.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { gridTown } from '../build/towns.ts';
import { contentHash } from '../support/content-hash.ts';
import { blocksOf, box, contentsOf, inputOf } from './support.ts';

const FLAT = { kind: 'flat', y: 0, marginM: 60, cellM: 2 } as const;
const middleOfPlot = ({ region }: Plot) => middleOf(boxOf(region[0]));

describe('a town of every kind of land use', () => {
  const grid = gridTown({ columns: 7, rows: 4, profiles: ['residential', 'city', 'avenue'], terrain: FLAT });
  const districts = [{ kind: 'centre' as const, outline: box(330, 130, 520, 290) }];
  const world: World = {
    ...grid,
    blocks: { fill: 'lots' },
    buildings: { hall: { outline: box(120, 30, 150, 60) }, home: { outline: box(250, 240, 262, 252), kind: 'house' } },
    areas: {
      wood: { kind: 'forest', outline: box(-40, 200, 150, 340) },
      field: { kind: 'farmland', crop: 'orchard', outline: box(220, -60, 300, -15) },
    },
    scatters: { stones: { plants: ['rock'], spacingM: 30, outline: box(-50, -50, 650, 350) } },
    trees: [{ x: 256, z: 50 }],
    settlements: { here: { name: 'Here', kind: 'town', x: 400, z: 200, districts } },
    landmarks: { fair: { kind: 'market', x: 250, z: 150 } },
  };
  const input = inputOf(world);
  const whole = blocksOf(input);

  it('has no two buildings in one place, and none on a road', () => {
    // Walls are straightened by up to 4 cm.
    const loops = whole.plots.flatMap(({ region }) => offset(region, -0.04, 'sharp'));
    const roads = input.footprint.rings.map(({ points }) => points);
    expect(whole.plots.length).toBeGreaterThan(350);
    expect(areaOf(loops) - areaOf(union(loops))).toBeLessThan(0.05);
    expect(areaOf(intersection(loops, roads))).toBeLessThan(0.05);
  });

  it('is the same when each job runs alone, on a copy of its input', () => {
    const alone = blocksOf(input, undefined, ({ stage, jobs }, context) =>
      jobs.map((job) => structuredClone(stage.make([structuredClone(job.input)], context)[0])),
    );
    expect(contentsOf(alone)).toEqual(contentsOf(whole));
  });

  it('has the lots that one job would design for all of it', () => {
    const jobs = whole.jobs.filter(({ stage }) => stage === 'lots');
    const inputs = jobs.map((job) => job.input as LotsInput);
    const all = <Item>(of: (own: LotsInput) => Iterable<Item>) => [...new Set(inputs.flatMap((own) => [...of(own)]))];
    const everywhere = boxOf([{ x: 0, z: 0 }], 1000);
    const [atOnce] = LOTS_STAGE.make(
      [
        {
          ...inputs[0],
          own: everywhere,
          box: everywhere,
          rings: all(({ rings }) => rings),
          profiles: new Map(all(({ profiles }) => profiles)),
          zones: all(({ zones }) => zones),
          areas: all(({ areas }) => areas),
          taken: all(({ taken }) => taken),
        },
      ],
      contextOf(world),
    );
    const namesOf = (lots: RankedLot[]) => lots.map(({ at, rank }) => `${at.x} ${at.z} ${rank}`).sort();
    expect(namesOf(jobs.flatMap(({ output }) => output as RankedLot[]))).toEqual(namesOf(atOnce));
  });

  it('is shared out exactly by boxes that know only their margins', () => {
    const { planM, groundM } = blockMarginsM(world);
    expect(planM).toBeLessThan(256);
    const around = (own: Box): BlocksInput => ({
      world,
      footprint: {
        rings: input.footprint.rings.filter(({ points }) => boxesMeet(boxOf(points), grown(own, planM))),
        corridors: [],
      },
      lanes: input.lanes.filter(({ points }) =>
        boxesMeet(boxOf(points.map(([x, , z]) => ({ x, z }))), grown(own, groundM)),
      ),
      terrain: {
        tilesIn: (near) => input.terrain.tilesIn(near).filter((tile) => boxesMeet(tile.box, grown(own, groundM))),
      },
    });
    const chunks = tilesOver(input.terrain.bounds as Box, 256).map((chunk) => blocksOf(around(chunk.box), chunk.box));
    expect(chunks.flatMap(contentsOf).sort()).toEqual(contentsOf(whole));
  });
});

describe('after a node has moved', () => {
  const grid = gridTown({ columns: 11, rows: 3, terrain: FLAT });
  const node = grid.nodes['n1-1'];
  const inputs = [0, 7].map((byM) =>
    inputOf({ ...grid, nodes: { ...grid.nodes, 'n1-1': { ...node, z: node.z + byM } } }),
  );

  it.each<World['blocks']>([{ fill: 'lots' }, { fill: 'lots', outside: false }, { fill: 'forest' }])(
    'no far job of %o is given anything new',
    (blocks) => {
      const [before, after] = inputs.map((input) => blocksOf({ ...input, world: { ...input.world, blocks } }).jobs);
      const known = new Set(before.map(({ input }) => contentHash(input as object)));
      const far = after.filter((job) => job.box.minX > node.x + 600);
      const isNew = ({ input }: { input: unknown }) => !known.has(contentHash(input as object));
      expect(far.length).toBeGreaterThan(3);
      expect(far.filter(isNew).map(({ stage, id }) => `${stage} ${id}`)).toEqual([]);
      expect(after.filter(isNew).length).toBeGreaterThan(0);
    },
  );

  const [level] = inputs;
  /** The jobs of some stages when all roads and ground are lifted. */
  function liftedJobs(byM: number, stages: string[]) {
    const rings = level.footprint.rings.map(({ points }) => ({
      points: points.map((at) => ({ ...at, y: at.y + byM })),
    }));
    const lanes = level.lanes.map((lane) => ({
      ...lane,
      points: lane.points.map(([x, y, z]): Vec3 => [x, y + byM, z]),
    }));
    const tilesIn = (near: Box) =>
      level.terrain.tilesIn(near).map((tile) => ({
        ...tile,
        ground: tile.ground.map(({ positions, indices }) => ({
          positions: Float64Array.from(positions, (value, i) => value + (i % 3 === 1 ? byM : 0)),
          indices,
        })),
      }));
    const world: World = { ...level.world, blocks: { fill: 'lots' } };
    const terrain = { ...level.terrain, tilesIn };
    const { jobs } = blocksOf({ world, footprint: { rings, corridors: [] }, lanes, terrain }, boxOf([node], 100));
    return jobs.filter(({ stage }) => stages.includes(stage)).map(({ input }) => contentHash(input as object));
  }

  it.each([
    [0.5, ['lots', 'rival lots']],
    [1e-9, ['buildings', 'gardens']],
  ])('a change of height by %d m alone spares the stages %o', (byM, stages) => {
    const before = liftedJobs(0, stages);
    expect(before.length).toBeGreaterThan(3);
    expect(liftedJobs(byM, stages)).toEqual(before);
  });
});

it.each([
  ['residential', 0],
  ['residential', 700],
  ['city', 200],
])('a %s street keeps its far houses when one end moves by 7 m from z = %d', (profile, z) => {
  const [before, after] = [0, 7].map(
    (byM) =>
      blocksOf(
        inputOf({
          version: 1,
          nodes: { a: { x: 0, z: z + byM }, b: { x: 1000, z: 0 } },
          roads: { street: { from: 'a', to: 'b', profile } },
          blocks: { fill: 'lots' },
        }),
      ).plots,
  );
  const far = before.filter((plot) => !inBox(boxOf([{ x: 0, z }], 300), middleOfPlot(plot)) && plot.kind !== 'shed');
  const lookOf = (plot: Plot) => JSON.stringify(designOf(plot, 'mixed'));
  const kept = far.filter((plot) =>
    after.some((other) => distance(middleOfPlot(other), middleOfPlot(plot)) < 7 && lookOf(other) === lookOf(plot)),
  );
  expect(far.length).toBeGreaterThan(60);
  expect(kept.length / far.length).toBeGreaterThan(0.95);
});
