import { extname } from 'node:path';
import { quote, suggest } from '../../document/fault.ts';
import { InputError } from '../../document/input-error.ts';
import { LIMITS } from '../../document/limits.ts';
import { graphMentions } from '../../document/named-files.ts';
import type { Graph } from '../../document/schema/graph.ts';
import { parseGraph } from '../../graph/parse-graph.ts';
import { COUNTRYSIDE } from '../../graph/presets/countryside.ts';
import type { WorldFiles } from '../../model/built-world.ts';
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
