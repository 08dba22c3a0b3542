import { buildWorld } from '../../src/pipeline/build-world.ts';
import { Rebuilder } from '../../src/pipeline/rebuild/rebuilder.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { moveNode } from '../../src/world/edits/public.ts';
import { gridTown, nodeId } from '../../test/build/towns.ts';
import type { Round } from '../runner/case.ts';

/** What lies at the dragged node after a round. */
export interface DragProof {
  junctions: number;
  at: number[];
  lanePoints: number[][][];
}

const STEPS_PER_ROUND = 10;
const DRAG_RADIUS_M = 12;

/** A square town, and for each round the worlds in which its middle node is dragged a step farther round a circle. */
function dragIn(columns: number) {
  const town = gridTown({ columns, terrain: { kind: 'implied' } });
  const id = nodeId(columns / 2, columns / 2);
  const { x, z } = town.nodes[id];
  const worlds = Array.from({ length: STEPS_PER_ROUND }, (_, step): World => {
    const turnRad = (2 * Math.PI * step) / STEPS_PER_ROUND;
    return moveNode(town, id, { x: x + DRAG_RADIUS_M * Math.sin(turnRad), z: z + DRAG_RADIUS_M * Math.cos(turnRad) });
  });
  const proofOf = ({ junctions, lanes }: BuiltWorld): DragProof => ({
    junctions: junctions.length,
    at: junctions.find((junction) => junction.id === id)?.at ?? [],
    lanePoints: lanes.filter(({ junction }) => junction === id).map(({ points }) => points),
  });
  return { town, worlds, proofOf };
}

export function rebuildRound(columns: number): Round<DragProof> {
  const { town, worlds, proofOf } = dragIn(columns);
  const rebuilder = new Rebuilder();
  let built = rebuilder.roads(town);
  return () => {
    for (const world of worlds) built = rebuilder.roads(world);
    return { units: worlds.length, proof: proofOf(built) };
  };
}

/** Builds the last world of the drag from nothing. */
export function fullRound(columns: number): Round<DragProof> {
  const { worlds, proofOf } = dragIn(columns);
  return () => ({ units: 1, proof: proofOf(buildWorld(worlds[worlds.length - 1])) });
}
