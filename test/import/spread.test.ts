import { describe, expect, it } from 'vitest';
import { distanceToSegment } from '../../src/core/geometry/polyline.ts';
import { distance, type Point, TURN } from '../../src/core/geometry/vector.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { importSketch, type Sketch, type Tags } from './maps.ts';

const CARRIAGEWAY = { highway: 'primary', oneway: 'yes', lanes: '2', width: '7' };

const worldOf = async (sketch: Sketch) => (await importSketch({ boundsM: 500, ...sketch })).world;
const lineOf = ({ nodes, roads }: World, id: string): Point[] => [
  nodes[roads[id].from],
  ...(roads[id].via ?? []),
  nodes[roads[id].to],
];

function distanceTo(world: World, id: string, point: Point): number {
  const line = lineOf(world, id);
  return Math.min(...line.slice(1).map((end, i) => distanceToSegment(line[i], end, point)));
}

const pair = (apartM: number, first: Tags = CARRIAGEWAY, second = first): Sketch => ({
  nodes: { 1: [-100, apartM / 2], 2: [100, apartM / 2], 3: [100, -apartM / 2], 4: [-100, -apartM / 2] },
  ways: { 10: [[1, 2], first], 20: [[3, 4], second] },
});

describe('roads that lie too close', () => {
  it('move apart alike, until a curb fits between them', async () => {
    const world = await worldOf(pair(6));
    for (const id of ['w10', 'w20']) expect(distanceTo(world, id, { x: 0, z: 0 })).toBeCloseTo(4.1, 1);
    expect(world.roads.w10.widthM).toBe(7);
  });

  it('are narrowed first, where no width is tagged', async () => {
    const { roads } = await worldOf(pair(6, { highway: 'primary', oneway: 'yes', lanes: '3' }));
    expect(roads.w10.widthM).toBeCloseTo((9.6 * 2.8) / 3);
  });

  it('move by at most 3 m', async () => {
    const { nodes } = await worldOf(pair(1, { ...CARRIAGEWAY, width: '14' }));
    expect(nodes.n1.z).toBeGreaterThan(3);
    expect(nodes.n1.z).toBeLessThan(3.51);
  });

  it('stay where there is room, or where one lies over the other', async () => {
    expect((await worldOf(pair(9))).nodes.n1.z).toBeCloseTo(4.5, 1);
    expect((await worldOf(pair(3, CARRIAGEWAY, { ...CARRIAGEWAY, tunnel: 'yes' }))).nodes.n1.z).toBeCloseTo(1.5, 1);
  });

  it('open from a fork by degrees', async () => {
    const world = await worldOf({
      nodes: { 1: [-100, 0], 2: [0, 0], 3: [200, 6], 4: [200, -6] },
      ways: { 10: [[1, 2], CARRIAGEWAY], 20: [[2, 3], CARRIAGEWAY], 30: [[2, 4], CARRIAGEWAY] },
    });
    expect(distance(world.nodes.n2, { x: 0, z: 0 })).toBeLessThan(0.1);
    expect(distanceTo(world, 'w20', { x: 10, z: 0 })).toBeLessThan(1.5);
    expect(distanceTo(world, 'w20', { x: 60, z: 0 })).toBeGreaterThan(3.5);
  });

  it('leave a roundabout round', async () => {
    const ring = Array.from({ length: 24 }, (_, i) => i + 100);
    const nodes: Sketch['nodes'] = { 1: [-100, 35], 2: [100, 35] };
    for (const [i, id] of ring.entries()) nodes[id] = [30 * Math.cos((TURN * i) / 24), 30 * Math.sin((TURN * i) / 24)];
    const world = await worldOf({
      nodes,
      ways: { 10: [[1, 2], CARRIAGEWAY], 20: [[...ring, 100], { ...CARRIAGEWAY, junction: 'roundabout' }] },
    });
    const corners = lineOf(world, 'w20');
    expect(distanceTo(world, 'w10', corners[6])).toBeGreaterThan(7.5);
    for (let i = 0; i < 12; i++) expect(distance(corners[i], corners[i + 12])).toBeCloseTo(60, 1);
  });
});
