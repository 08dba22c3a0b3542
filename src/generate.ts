export { InputError } from './document/input-error.ts';
export * from './pathfind/public.ts';
