import { dirname, relative, resolve, sep } from 'node:path';
import { renameFiles } from '../../document/named-files.ts';
import { Settings } from '../../generate/script/settings.ts';
import { freezeArea } from '../../graph/freeze/freeze-area.ts';
import { createLandscape } from '../../graph/landscape.ts';
import { readGraph } from '../io/graph-file.ts';
import type { Generated, Request } from './generators.ts';

export function generate({ source, out = source, seed, area, settings }: Request): Generated {
  const given = new Settings(settings);
  const ends = given.read('ends', 'cul-de-sac', ['cul-de-sac', 'open']);
  given.refuseUnknown();
  const { graph, ...options } = readGraph(source);
  const { world, warnings } = freezeArea(createLandscape(graph, { ...options, seed }), { area, ends });
  // A graph names its images from its own folder, and a world from its own.
  const fromWorld = (name: string) => relative(dirname(out), resolve(dirname(source), name)).replaceAll(sep, '/');
  return { world: renameFiles(world, fromWorld), warnings };
}
