export { InputError } from './document/input-error.ts';
export * from './endless/public.ts';
export * from './generate/island/public.ts';
export * from './generate/route/public.ts';
export * from './generate/script/public.ts';
export * from './graph/public.ts';
export * from './island/public.ts';
export { drawIslandMap, type IslandMapOptions } from './map/island/draw-island-map.ts';
export * from './pathfind/public.ts';
