export { Random } from '../../core/random/random.ts';
export type { ScriptGraphOptions } from './lay-graph.ts';
export type { Pen, PenOptions, Place, RoadStyle } from './pen.ts';
export { runScript, type Script, type ScriptOptions, type WorldScript } from './script.ts';
