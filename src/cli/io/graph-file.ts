import { extname } from 'node:path';
import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { COUNTRYSIDE } from '../../generate/node-graph/countryside.ts';
import { parseGraph } from '../../generate/node-graph/parse-graph.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { LIMITS } from '../../world/document/limits.ts';
import { graphMentions } from '../../world/document/named-files.ts';
import type { Graph } from '../../world/document/schema/graph.ts';
import { readWhole } from './read-file.ts';
import { readMentioned } from './world-files.ts';

const PRESETS: Record<string, Graph> = { countryside: COUNTRYSIDE };

/** A preset by its name, or a graph file with the images that it names. */
export function readGraph(source: string, root?: string): { graph: Graph; files?: WorldFiles; file?: string } {
  if (Object.hasOwn(PRESETS, source)) return { graph: PRESETS[source] };
  if (extname(source).toLowerCase() !== '.json') {
    const names = Object.keys(PRESETS);
    const cure = suggest(source, names, `Name ${names.join(', ')}, or a graph that ends in .json.`);
    throw new InputError({ cause: `${quote(source)} is not an endless world.`, cure });
  }
  const graph = parseGraph(readWhole(source, LIMITS.fileBytes), { file: source });
  return { graph, files: readMentioned([...graphMentions(graph, [])], source, root), file: source };
}
