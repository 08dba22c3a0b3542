import { splitWire } from '../../generate/node-graph/link-graph.ts';
import type { Graph } from '../../world/document/schema/graph.ts';
import { inputsOf, RESULT, typeOf, wiresOf } from './wiring.ts';

export type BoardPlace = [x: number, y: number];

/** A node on the board, in pixels: its title, then its picture, with ports down both sides of that. */
export const NODE = { width: 128, title: 22, height: 150, port: 20 };
const STEP = { x: 176, y: 172 };
/** A wire that passes behind a node then does not seem to come from it. */
const STAGGER_PX = 28;

export const portY = (index: number) => NODE.title + NODE.port * (index + 0.75);

/** Puts each node in the column after its inputs, or a source just before its reader, and level with them. */
export function arranged(graph: Graph): Graph {
  const ids = Object.keys(graph.nodes);
  const wires = wiresOf(graph)
    .map(({ id, wire }) => ({ from: splitWire(wire)[0], to: id }))
    .filter(({ from, to }) => to !== RESULT && Object.hasOwn(graph.nodes, from));
  const columns = new Map<string, number>();
  const feeding = (id: string) => wires.filter(({ to }) => to === id).map(({ from }) => from);
  const columnOf = (id: string): number => {
    // The first value ends a cycle.
    if (!columns.has(id)) columns.set(id, 0).set(id, Math.max(-1, ...feeding(id).map(columnOf)) + 1);
    return columns.get(id) as number;
  };
  for (const id of ids.toSorted((a, b) => columnOf(b) - columnOf(a))) {
    const readers = wires.filter(({ from }) => from === id).map(({ to }) => columnOf(to));
    if (readers.length > 0 && readers.length >= feeding(id).length)
      columns.set(id, Math.max(0, Math.min(...readers) - 1));
  }
  const places = new Map<string, BoardPlace>();
  const wantedRow = (id: string) => {
    const rows = feeding(id).flatMap((from) => places.get(from)?.[1] ?? []);
    return rows.length > 0 ? rows.reduce((sum, y) => sum + y) / rows.length : Number.MAX_VALUE;
  };
  for (let column = 0; places.size < ids.length; column++) {
    const own = ids.filter((id) => columnOf(id) === column).sort((a, b) => wantedRow(a) - wantedRow(b));
    for (const [row, id] of own.entries())
      places.set(id, [column * STEP.x, (row - own.length / 2) * STEP.y + (column % 3) * STAGGER_PX]);
  }
  return { ...graph, nodes: Object.fromEntries(ids.map((id) => [id, { ...graph.nodes[id], at: places.get(id) }])) };
}

export const withPlaces = (graph: Graph) =>
  Object.values(graph.nodes).every(({ at }) => at) ? graph : arranged(graph);

/** The result stands to the right of all the rest. */
export function placeOf({ nodes }: Graph, id: string): BoardPlace {
  if (id !== RESULT) return nodes[id]?.at ?? [0, 0];
  const places = Object.values(nodes).map(({ at = [0, 0] }) => at);
  const middleY = places.reduce((sum, [, y]) => sum + y / places.length, 0);
  return [Math.max(0, ...places.map(([x]) => x)) + 1.4 * STEP.x, Math.round(middleY)];
}

export function inletPlace(graph: Graph, id: string, input: string): BoardPlace {
  const [x, y] = placeOf(graph, id);
  return [x, y + portY(Object.keys(inputsOf(graph, id)).indexOf(input))];
}

export function outletPlace(graph: Graph, id: string, port: string | undefined): BoardPlace {
  const [x, y] = placeOf(graph, id);
  const ports = Object.keys((graph.nodes[id] && typeOf(graph.nodes[id])?.outputs) ?? {});
  return [x + NODE.width, y + portY(Math.max(0, ports.indexOf(port ?? '')))];
}
