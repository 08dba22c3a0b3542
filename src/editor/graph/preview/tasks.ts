import type { Box } from '../../../core/geometry/loops.ts';
import { freezeArea } from '../../../generate/node-graph/freeze/freeze-area.ts';
import type { PortType } from '../../../generate/node-graph/ports.ts';
import { buildWorld } from '../../../pipeline/build-world.ts';
import { landscapeOfTerrain } from '../../../scenery/terrain/graph/graph-field.ts';
import type { WorldFiles } from '../../../world/built/built-world.ts';
import { EMPTY_WORLD } from '../../../world/document/empty-world.ts';
import { GRAPH_CELLS_M, type Graph } from '../../../world/document/schema/graph.ts';
import type { GraphTerrain } from '../../../world/document/schema/terrain.ts';
import type { World } from '../../../world/document/schema/world.ts';
import { drawPicture } from './pictures.ts';

/** A sound graph, and the square of it that is looked at. */
export interface Subject {
  graph: Graph;
  seed: number;
  area: Box;
  files: WorldFiles;
}

/** The first look at the land has at most about this many cells a side. */
const SKETCH_CELLS = 256;

const terrainOf = ({ graph, seed, area }: Subject): GraphTerrain => ({ kind: 'graph', seed, area, graph });
/** The builder asks for the same one, so all the tasks share what is cached. */
const landscapeOf = (subject: Subject) => landscapeOfTerrain(terrainOf(subject), subject.files);

function drawn(world: World, files: WorldFiles) {
  const { parts, props } = buildWorld(world, { files, check: false });
  return { world, files, parts, props };
}

export const PREVIEW_TASKS = {
  /** Coarse ground and water alone. */
  sketch(subject: Subject) {
    const { graph, area, files } = subject;
    const cellM = GRAPH_CELLS_M.find((sizeM) => sizeM >= 4 && sizeM * SKETCH_CELLS >= area.maxX - area.minX);
    const bare = { ...graph, outputs: { ...graph.outputs, plants: [] } };
    return drawn({ ...EMPTY_WORLD, terrain: { ...terrainOf(subject), graph: bare, cellM: cellM ?? 32 } }, files);
  },
  picture: ({ wire, type, ...subject }: Subject & { wire: string; type: PortType }) =>
    drawPicture(landscapeOf(subject), wire, type, subject.area),
  freeze: (subject: Subject) => freezeArea(landscapeOf(subject), { area: subject.area }),
  build: ({ world, files }: { world: World; files: WorldFiles }) => drawn(world, files),
};
