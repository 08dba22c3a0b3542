import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Run } from '../run.ts';

export interface StartLine {
  node: WorldNode;
  alongM: number;
  /** 1 if cars go along the run, and -1 if against it. */
  way: number;
}

/** The nodes of a run that have a start line. */
export function startLinesOf(run: Run): StartLine[] {
  const nodes = run.spans.map(({ entry, fromM }) => ({ node: entry?.stored, alongM: fromM }));
  if (!run.isClosed) nodes.push({ node: run.arms[1].node.stored, alongM: run.lengthM });
  const way = run.arms[0].lanesOut > 0 ? 1 : -1;
  return nodes.flatMap(({ node, alongM }) => (node?.startLine ? { node, alongM, way } : []));
}
