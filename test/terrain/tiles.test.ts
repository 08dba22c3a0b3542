import { describe, expect, it } from 'vitest';
import { type Box, boxesMeet, boxOf } from '../../src/core/geometry/loops.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { STAGES } from '../../src/pipeline/stages.ts';
import { terrainSteps } from '../../src/scenery/terrain/build-terrain.ts';
import { groundOn } from '../../src/scenery/terrain/ground-tiles.ts';
import type { Footprint } from '../../src/world/built/footprint.ts';
import { contextOf, type Job, runRound } from '../../src/world/built/jobs.ts';
import type { Area } from '../../src/world/document/schema/land-use.ts';
import type { Terrain } from '../../src/world/document/schema/terrain.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { gridTown, nodeId } from '../build/towns.ts';
import { contentHash } from '../support/content-hash.ts';
import { corridor, cracksIn, emptyWorld, randomPlaces, strip, terrainRound, uncoveredM2 } from './support.ts';

/** The terrain, with every job that made it. */
function traced(world: World, footprint: Footprint) {
  const context = contextOf(world);
  const steps = terrainSteps({ world, context, footprint });
  const jobs: (Job<unknown> & { stage: string; output: unknown })[] = [];
  let step = steps.next([]);
  while (!step.done) {
    const { stage, jobs: own } = step.value;
    const outputs = runRound(step.value, context);
    jobs.push(...own.map((job, i) => ({ ...job, stage: stage.name, output: outputs[i] })));
    step = steps.next(outputs);
  }
  return { ...step.value, jobs, footprint };
}

function changedJobs(before: ReturnType<typeof traced>, after: ReturnType<typeof traced>, stage: string) {
  const known = new Set(before.jobs.map(({ input }) => contentHash([input])));
  return after.jobs.filter((job) => job.stage === stage && !known.has(contentHash([job.input])));
}

describe('a hilly town on implied ground', () => {
  const town = gridTown({ columns: 13, terrain: { kind: 'implied', cellM: 8 } });

  /** The streets are straight, so that only those at the node change with it. */
  function built(movedId?: string) {
    const placeOf = (id: string): Vec3 => {
      const [x, z] = [town.nodes[id].x + (id === movedId ? 10 : 0), town.nodes[id].z];
      return [x, 30 + 12 * Math.sin(x / 210) * Math.cos(z / 170), z];
    };
    const rings = Object.values(town.roads).map(({ from, to }) => strip(placeOf(from), placeOf(to)));
    return traced(town, { rings, corridors: [] });
  }
  const before = built();
  const groundIn = ({ tilesIn }: typeof before, box: Box) => contentHash(tilesIn(box));

  it('has no crack between its tiles or against its roads', () => {
    expect(cracksIn(before.parts, before.footprint, before.bounds)).toEqual([]);
    expect(Math.abs(uncoveredM2(before.parts, before.footprint, before.bounds))).toBeLessThan(1);
  });

  it('is made again only round a node that moves in its middle', () => {
    const after = built(nodeId(6, 6));
    const near = boxOf([town.nodes[nodeId(6, 6)]], 50);
    expect(changedJobs(before, after, 'lie of the land')).toEqual([]);
    expect(changedJobs(before, after, 'implied ground').length).toBeLessThanOrEqual(16);
    const tiles = changedJobs(before, after, 'ground');
    expect(tiles.length).toBeLessThanOrEqual(9);
    expect(groundIn(after, near)).not.toBe(groundIn(before, near));
    const west = { ...before.bounds, maxX: 250 };
    expect(groundIn(after, west)).toBe(groundIn(before, west));
  });

  it('is made again only round a node that moves on its rim, where the trend changes', () => {
    const after = built(nodeId(6, 0));
    expect(changedJobs(before, after, 'lie of the land')).toHaveLength(1);
    const near = boxOf([town.nodes[nodeId(6, 0)]], 400);
    expect(changedJobs(before, after, 'ground').filter(({ box }) => !boxesMeet(box, near))).toEqual([]);
  });
});

it('a wide world’s ground falls away from a lone road no faster beside it than further out', () => {
  const corners: Vec3[] = [
    [0, 0, 0],
    [3000, 200, 1500],
    [6000, 20, 0],
    [15_000, 100, 900],
  ];
  const rings = corners.slice(1).map((to, i) => strip(corners[i], to));
  const { heightAt } = terrainRound({ kind: 'implied', cellM: 16 }, rings);
  const fallM = (fromZ: number) => (heightAt(3000, fromZ) as number) - (heightAt(3000, fromZ + 100) as number);
  expect(fallM(1510)).toBeGreaterThan(0);
  expect(fallM(1510)).toBeLessThan(1.5 * fallM(1710));
});

describe('tiles among lakes, cliffs, buildings, bridges and tunnels', () => {
  const square = (x: number, z: number, halfM: number): Area['outline'] => [
    [x - halfM, z - halfM],
    [x + halfM, z - halfM],
    [x + halfM, z + halfM],
    [x - halfM, z + halfM],
  ];
  const cliffs = { crag: { heightM: 12, points: [-150, 120].map((x) => ({ x, z: -250 - x / 9 })) } };
  const things: Partial<World> = {
    areas: {
      lake: { kind: 'water', outline: square(250, 240, 70) },
      pond: { kind: 'water', y: -2, outline: square(-30, 280, 20) },
      wood: { kind: 'forest', outline: square(10, -20, 90) },
    },
    buildings: { hall: { outline: square(-40, 60, 30) } },
  };

  function tangle(seed: number): Footprint {
    const random = new Random(seed);
    const place = (): Vec3 => [random.range(-200, 300), random.range(-6, 12), random.range(-200, 150)];
    // The deck's long span runs from one tile into the next, far from the tunnel that it meets.
    const corridors = [
      corridor('deck', [-90, 4, 200], [150, 4, 170]),
      corridor('tunnel', [150, 4, 170], [230, 4, 160]),
    ];
    return { rings: Array.from({ length: 5 }, () => strip(place(), place())), corridors };
  }

  const terrains: Terrain[] = [
    { kind: 'implied', cellM: 8, roughnessM: 4, spots: { top: { x: 270, y: 30, z: -240 } }, cliffs, marginM: 900 },
    { kind: 'implied', cellM: 32, marginM: 5000 },
    { kind: 'noise', cellM: 8, heightM: 30, cliffs, marginM: 1200 },
  ];

  describe.each(terrains)('on $kind ground with cells of $cellM m', (terrain) => {
    const world = emptyWorld(terrain, things);
    const built = traced(world, tangle(terrains.indexOf(terrain) + 1));

    it('meet with no crack, whatever their sizes', () => {
      const sizesM = built.tilesIn(built.bounds).map(({ box }) => box.maxX - box.minX);
      expect(Math.max(...sizesM)).toBeGreaterThanOrEqual(1024);
      // The sliver of road where the deck meets the tunnel is cut out of the ground too.
      const isAtPortal = ([[x, , z]]: Vec3[]) => Math.hypot(x - 150, z - 170) < 5;
      expect(cracksIn(built.parts, built.footprint, built.bounds).filter((side) => !isAtPortal(side))).toEqual([]);
    });

    it('come out the same when each job is made alone from a copy, as on a worker', () => {
      for (const { stage, input, output } of built.jobs.filter((_, i) => i % 3 === 0)) {
        const alone = STAGES.find(({ name }) => name === stage)?.make(
          [structuredClone(input)] as never[],
          contextOf(world),
        );
        expect(contentHash(alone ?? [])).toBe(contentHash([output]));
      }
    });

    it('answer for a box as the whole ground does, with one level for all of a lake', () => {
      const box = boxOf([{ x: 250, z: 240 }], 120);
      const near = groundOn(structuredClone(built.tilesIn(box)));
      const places = randomPlaces(box, 300);
      const answersOf = ({ heightAt, waterAt }: typeof near) =>
        places.map(({ x, z }) => [heightAt(x, z), waterAt(x, z)]);
      expect(answersOf(near)).toEqual(answersOf(built));
      expect(new Set(places.flatMap(({ x, z }) => near.waterAt(x, z) ?? [])).size).toBe(1);
    });
  });

  it('report a drowned road once, at its deepest', () => {
    const { diagnostics } = terrainRound({ kind: 'flat', y: 3, waterY: 1 }, [strip([-300, 0, 0], [300, -2, 0])]);
    expect(diagnostics).toMatchObject([{ code: 'road-under-water', at: [300, -2, expect.anything()] }]);
  });
});
