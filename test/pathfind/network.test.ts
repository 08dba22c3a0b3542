import { describe, expect, it, vi } from 'vitest';
import { countNetworks } from '../../scripts/corpus/networks.ts';
import { grown } from '../../src/core/geometry/box-index.ts';
import { boxOf, inBox } from '../../src/core/geometry/loops.ts';
import type { Point } from '../../src/core/geometry/vector.ts';
import { defineNode } from '../../src/generate/node-graph/define-node.ts';
import { freezeArea } from '../../src/generate/node-graph/freeze/freeze-area.ts';
import { fillGrid } from '../../src/generate/node-graph/grid.ts';
import { createLandscape } from '../../src/generate/node-graph/landscape.ts';
import { LinkRouter } from '../../src/generate/node-graph/routing/link-router.ts';
import { type RoutedNetwork, roadNetworkOf, routedNetworkOf } from '../../src/generate/node-graph/routing/network.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { Graph } from '../../src/world/document/schema/graph.ts';
import { shapesOf } from '../../src/world/edits/shapes.ts';
import { brokenLimits, overlapsIn } from './support.ts';

const square = (halfM: number, x = 0, z = 0) => boxOf([{ x, z }], halfM);

/** Forbids a strip 60 m wide that runs north and south, and a disc in each square of 200 m. */
const wall = defineNode({
  type: 'wall',
  outputs: { strip: 'mask', discs: 'mask' },
  create: () => ({
    strip: (grid) => fillGrid(grid, (x) => +(Math.abs(x - 300) < 30)),
    discs: (grid) => fillGrid(grid, (x, z) => +(Math.cos(x / 32) + Math.cos(z / 32) < -1.7)),
  }),
});

function landscapeOf(nodes: Graph['nodes'] = {}, forbidden = 'wall.discs') {
  const graph: Graph = {
    version: 1,
    nodes: {
      ground: { type: 'noise', settings: { sizeM: 700, octaves: 3, minY: 0, maxY: 35 } },
      wall: { type: 'wall' },
      sites: { type: 'scatter', settings: { spacingM: 400, randomness: 0.3 } },
      links: { type: 'connect', inputs: { points: 'sites' } },
      found: {
        type: 'findPath',
        inputs: { splines: 'links', ground: 'ground', forbidden },
        settings: { marginM: 120 },
      },
      simple: { type: 'simplify', inputs: { splines: 'found' } },
      smooth: { type: 'smooth', inputs: { splines: 'simple' } },
      level: { type: 'flatten', inputs: { ground: 'ground', splines: 'smooth' } },
      near: { type: 'distance', inputs: { splines: 'smooth' } },
      roads: { type: 'roads', inputs: { splines: 'smooth' } },
      ...nodes,
    },
    outputs: { height: 'ground', roads: 'roads' },
  };
  return createLandscape(graph, { seed: 3, nodeTypes: [wall] });
}

const byHand = (...points: Point[]) => ({ sites: { type: 'points', settings: { points } } });

describe('an endless network', () => {
  const landscape = landscapeOf();
  const network = routedNetworkOf(landscape.roads) as RoutedNetwork;

  it('routes each link once, whoever asks and for whatever box', () => {
    const route = vi.spyOn(LinkRouter.prototype, 'route');
    for (const x of [-128, 128]) for (const z of [-128, 128]) landscape.roads?.within(square(128, x, z));
    landscape.output('level', 'height').at(0, 0);
    landscape.output('near', 'mask').at(0, 0);
    const ids = route.mock.calls.map(([link]) => link.id);
    route.mockRestore();
    expect(ids.length).toBeGreaterThan(3);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it('keeps every limit after simplifying and smoothing', () => {
    const forbidden = landscape.output('wall.discs', 'mask');
    const ground = { heightAt: (x: number, z: number) => landscape.height.at(x, z) };
    const costAt = (x: number, z: number) => (forbidden.at(x, z) > 0.5 ? Infinity : 0);
    const routes = network.touching(square(400)).flatMap((link) => network.routes.of(link).route ?? []);
    expect(routes.length).toBeGreaterThan(5);
    expect(routes.flatMap((route) => brokenLimits(route, { ground, costAt, minRadiusM: 18, widthM: 8 }))).toEqual([]);
  });

  it('has no two roads that lie on each other', () => {
    const { nodes, roads } = network.fragmentOf(network.touching(square(400)));
    expect(overlapsIn({ version: 1, nodes, roads })).toEqual([]);
  });

  it('gives the same roads from links that were routed elsewhere, and routes none itself', () => {
    const box = square(20, 200, 200);
    const other = roadNetworkOf(landscapeOf());
    for (const link of other.linksFor(box).reverse()) other.supply(structuredClone(network.routeLink(link)));
    const route = vi.spyOn(LinkRouter.prototype, 'route');
    expect(other.roadsIn(box)).toEqual(network.roadsIn(box));
    expect(route).not.toHaveBeenCalled();
    route.mockRestore();
  });

  it('levels the ground under its roads, and measures the distance to them', () => {
    const [{ points }] = landscape.output('smooth', 'splines').within(square(256));
    const { x, y = 0, z } = points[points.length >> 1];
    expect(landscape.output('level', 'height').at(x, z)).toBeCloseTo(y, 1);
    expect(landscape.output('near.distance', 'height').at(x, z)).toBeLessThan(2);
  });

  it('freezes into one sound network that lies inside the area', () => {
    const area = square(400);
    const { world } = freezeArea(landscape, { area });
    const places = [...shapesOf(world).values()].flatMap((path) => [...path.pieces, path.end]);
    expect(places.filter((place) => !inBox(grown(area, -10), place))).toEqual([]);
    expect(countNetworks(world)).toBe(1);
    const built = buildWorld({ ...world, terrain: { kind: 'none' } });
    expect(built.diagnostics).toEqual([]);
    expect(built.lanes.filter(({ next }) => next.length === 0)).toEqual([]);
  });
});

describe('points placed by hand', () => {
  it('are joined however far apart they lie', () => {
    const landscape = landscapeOf(byHand({ x: 0, z: 0 }, { x: 300, z: 0 }, { x: 90_000, z: 0 }));
    const links = landscape.output('links', 'splines').within(square(50, 45_000, 0));
    expect(links.map(({ ends }) => ends)).toEqual([['sites_1', 'sites_2']]);
  });

  it('get a warning, and no road, where there is no route', () => {
    const landscape = landscapeOf(byHand({ x: -200, z: 0 }, { x: 100, z: 30 }, { x: 600, z: 0 }), 'wall.strip');
    const { world, warnings } = freezeArea(landscape);
    expect(warnings).toMatchObject([{ code: 'no-route', severity: 'warning', ids: ['sites_1', 'sites_2'] }]);
    expect(world.nodes).toHaveProperty('sites_0');
    expect(Object.values(world.nodes).filter(({ x }) => x > 270)).toEqual([]);
  });
});

describe('freezing refuses', () => {
  it('an absurd area', () => {
    expect(() => freezeArea(landscapeOf(), { area: square(50_000) })).toThrow(/10,000 km² is beyond/);
  });

  it('more links in one place than junctions have room for', () => {
    const landscape = landscapeOf({ sites: { type: 'scatter', settings: { spacingM: 40 } } });
    expect(() => freezeArea(landscape, { area: square(100) })).toThrow(/nodes\.found.*limit of 80/s);
  });

  it('a crowd of points, and names the node', () => {
    const landscape = landscapeOf({ sites: { type: 'scatter', settings: { spacingM: 10 } } });
    expect(() => freezeArea(landscape)).toThrow(/nodes\.links.*to join/s);
  });
});
