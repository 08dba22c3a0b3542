/**
 * Worlds from a seed: scripts, graphs, routes, islands and endless worlds.
 *
 * @module roadloom/generate
 */
export { InputError } from './core/input/input-error.ts';
export { drawIslandMap, type IslandMapOptions } from './export/map/island/draw-island-map.ts';
export * from './generate/island/public.ts';
export * from './generate/node-graph/public.ts';
export { type RouteRoadOptions, routeRoad } from './generate/route-road/route-road.ts';
export * from './generate/routing/public.ts';
export * from './generate/scripts/public.ts';
export { town } from './generate/town/town.ts';
export * from './pipeline/streaming/public.ts';
