import { freezeArea } from '../../generate/node-graph/freeze/freeze-area.ts';
import { createLandscape } from '../../generate/node-graph/landscape.ts';
import { ScriptSettings } from '../../generate/scripts/settings.ts';
import { readGraph } from '../io/graph-file.ts';
import { movedWorld } from '../io/world-output.ts';
import type { Generated, Request } from './request.ts';

export function generate({ source, out = source, root, seed, area, settings }: Request): Generated {
  const given = new ScriptSettings(settings);
  const ends = given.read('ends', 'cul-de-sac', ['cul-de-sac', 'open']);
  given.refuseUnknown();
  const { graph, ...options } = readGraph(source, root);
  const { world, warnings } = freezeArea(createLandscape(graph, { ...options, seed }), { area, ends });
  return { world: movedWorld(world, source, out), warnings };
}
