import { checkWorld } from '../document/parse-world.ts';
import type { World } from '../document/schema/world.ts';
import { checkedAround, freeId, nodeOf, tidied, withNodes, withRoads } from './entries.ts';
import { removeRoads } from './remove.ts';
import type { End } from './road-ends.ts';
import { armsAt, END_KEYS, endedAt } from './road-ends.ts';
import { setFree, shapesNear } from './shapes.ts';
/** A junction as `exportPiece` cut it out: all that is needed to put its model back. */
export interface PieceCut {
  /** The node that the piece stands on, and the height of its origin. */
  node: string;
  y: number;
  structure?: 'bridge' | 'tunnel';
  /** The ends of the roads that lead to it. */
  ports: { port: string; road: string; end: End }[];
  /** The roads that lie wholly in it. */
  innerRoads: string[];
}

/** Puts a model in the place of the junction that it was cut from. A junction of several nodes becomes one node. */
export function usePiece(world: World, { node, y, structure, ports, innerRoads }: PieceCut, file: string): World {
  const model = freeId(world.models ?? {}, node, Object.hasOwn(world.models ?? {}, node) ? undefined : node);
  const rest = removeRoads(world, innerRoads);
  const roads = { ...rest.roads };
  const merged = new Set(innerRoads.flatMap((id) => [world.roads[id].from, world.roads[id].to]));
  for (const { port, road: id, end } of ports) {
    const [road, old] = [roads[id], world.roads[id][end]];
    merged.add(old);
    // A road that ended at another node of the junction still passes there.
    const { x, z } = world.nodes[old];
    const via = end === 'from' ? [{ x, z }, ...(road.via ?? [])] : [...(road.via ?? []), { x, z }];
    const moved = old === node ? road : { ...road, [end]: node, via, arcs: undefined, [END_KEYS[end].port]: undefined };
    const { sign, turns } = END_KEYS[end];
    roads[id] = tidied({
      ...moved,
      [sign]: world.roads[id][sign],
      [turns]: world.roads[id][turns],
      [END_KEYS[end].piecePort]: port,
    });
  }
  const { control } = [...merged].map((id) => world.nodes[id]).find((own) => own.control) ?? {};
  const piece = tidied({ model, structure });
  const own = tidied({ ...world.nodes[node], y, control, piece, links: undefined, end: undefined });
  const nodes = { ...Object.fromEntries([...merged].map((id) => [id, undefined])), [node]: own };
  // The model's lanes say which turns there are.
  const restrictions = rest.restrictions?.filter(
    ({ at, through = [] }) => !merged.has(at) && through.every((id) => ports.every(({ road }) => road !== id)),
  );
  const placed = { ...withNodes({ ...rest, roads }, nodes), models: { ...world.models, [model]: { file } } };
  return checkWorld(tidied({ ...placed, restrictions: restrictions?.length ? restrictions : undefined }));
}

/** Stands a piece on a node. Its roads are set free, to find its ports. */
export function putPiece(world: World, id: string, model: string, headingDeg: number): World {
  const node = tidied({
    ...nodeOf(world, id),
    headingDeg,
    piece: { model },
    links: undefined,
    end: undefined,
    corner: undefined,
  });
  const shapes = shapesNear(world, [id]);
  const roads = armsAt(world, id).map((arm) => [arm.id, endedAt(setFree(arm.road, shapes.get(arm.id)), arm.end, id)]);
  return checkedAround(withRoads(withNodes(world, { [id]: node }), Object.fromEntries(roads)), [id]);
}
