import { type Box, middleOf } from '../../core/geometry/loops.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { packGrid } from '../../import/elevation/packed-grid.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { checkWorld } from '../../world/document/parse-world.ts';
import { type Graph, USUAL_CELL_M } from '../../world/document/schema/graph.ts';
import type { GraphTerrain } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { tidied } from '../../world/edits/entries.ts';
import type { NodeType } from '../node-graph/define-node.ts';
import { type FreezeOptions, freezeArea } from '../node-graph/freeze/freeze-area.ts';
import { boxOfGrid, gridOver } from '../node-graph/grid.ts';
import { createLandscape, type Landscape } from '../node-graph/landscape.ts';
import { checkGraph } from '../node-graph/parse-graph.ts';
import type { ScriptDraft } from './draft.ts';

/** How a script uses a graph. The seed and the area are the script's own, unless given. */
export interface ScriptGraphOptions extends FreezeOptions {
  seed?: number;
  /** Your own kinds of node. A world file cannot hold those, so it gets the heights and plants that the graph gives. */
  nodeTypes?: readonly NodeType[];
}

const MOST_SAMPLES = 4_000_000;
const MOST_PLANTS = 200_000;

const centimetres = (valueM: number) => toDecimals(valueM, 2);

/** The ground of a landscape as plain data, and what that leaves out. */
function sampled({ graph, height, water, colors, plants }: Landscape, area: Box) {
  let grid = gridOver(area, graph.cellM ?? USUAL_CELL_M);
  while (grid.columns * grid.rows > MOST_SAMPLES) grid = gridOver(area, 2 * grid.cellM);
  const { minX: x, minZ: z } = boxOfGrid(grid);
  const levels = water?.sample(grid);
  const waterY = levels?.every((y) => y === levels[0]) ? centimetres(levels[0]) : undefined;
  const trees = plants.within(area).map(({ x, z, model }) => ({ x: centimetres(x), z: centimetres(z), model }));
  if (trees.length > MOST_PLANTS) {
    const cause = `A graph with nodes of your own may store ${MOST_PLANTS.toLocaleString('en-US')} plants, and this has more.`;
    throw new InputError({ place: 'area', cause, cure: 'Ask for a smaller area.' });
  }
  const terrain = {
    kind: 'elevation' as const,
    waterY,
    grid: packGrid({ ...grid, x, z, heights: height.sample(grid) }),
  };
  const lost = [colors && 'its colours', water && waterY === undefined && 'its water, which is not level'];
  return { terrain: tidied(terrain), trees, lost: lost.filter(Boolean) };
}

function merged<T extends object | undefined>(kind: string, own: T, added: T): T {
  if (!own || !added) return own ?? added;
  const taken = Object.keys(added).find((id) => Object.hasOwn(own, id));
  if (taken === undefined) return { ...own, ...added };
  const cause = `The world has a ${kind} ${quote(taken)} already.`;
  throw new InputError({ cause, cure: 'Use one graph for one world.' });
}

/** Gives a draft the terrain and the roads of a graph. */
export function layGraph(draft: ScriptDraft, source: Graph, { seed, nodeTypes = [], ...freezing }: ScriptGraphOptions) {
  const { world } = draft;
  const graph = checkGraph(source, { nodeTypes });
  const files = draft.filesOf?.({ version: world.version, nodes: {}, roads: {}, terrain: { kind: 'graph', graph } });
  const landscape = createLandscape(graph, { seed, nodeTypes, files });
  const { world: frozen, warnings } = freezeArea(landscape, freezing);
  const laid: World = {
    ...frozen,
    ...world,
    profiles: (frozen.profiles ?? world.profiles) && { ...frozen.profiles, ...world.profiles },
    nodes: merged('node', world.nodes, frozen.nodes),
    roads: merged('road', world.roads, frozen.roads),
    settlements: merged('settlement', world.settlements, frozen.settlements),
    landmarks: merged('landmark', world.landmarks, frozen.landmarks),
    terrain: frozen.terrain,
  };
  if (Object.values(graph.nodes).some((node) => nodeTypes.some(({ type }) => type === node.type))) {
    const area = (frozen.terrain as GraphTerrain).area as Box;
    const { terrain, trees, lost } = sampled(landscape, area);
    Object.assign(laid, { terrain }, trees.length > 0 && { trees: [...(world.trees ?? []), ...trees] });
    if (lost.length > 0) warnings.push(lossIn(area, lost.join(' and ')));
  }
  draft.world = checkWorld(tidied(laid));
  return { landscape, warnings };
}

function lossIn(area: Box, lost: string): Diagnostic {
  const { x, z } = middleOf(area);
  const message = `A graph with nodes of your own is stored as heights and plants, without ${lost}. Give the world "areas" instead.`;
  return { code: 'graph-sampled', severity: 'warning', message, at: [x, 0, z], ids: [] };
}
