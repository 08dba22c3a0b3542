import { grown } from '../../../core/geometry/box-index.ts';
import { type Box, inBox } from '../../../core/geometry/loops.ts';
import { chainsOf } from '../../../roads/chains.ts';
import { farEnd, type NetworkEnd, type NetworkNode, type NetworkRoad, readNetwork } from '../../../roads/network.ts';
import { subdivided } from '../../../roads/surface/stations.ts';
import { WORLD_VERSION, type World } from '../../../world/document/schema/world.ts';
import type { ChunkSource } from '../source.ts';
import { pathOf, type Roads, withStubs } from './stubs.ts';

/**
 * A run or a junction: the unit in which roads are built, once, however many chunks it lies in. It is the same whichever
 * chunk asks.
 */
export interface Piece {
  id: string;
  /** Its own roads and junctions, by `ownerName`. The rest of `world` is context. */
  owners: string[];
  world: World;
  /** Of a run, the junctions at its ends, each with the stubs of all its arms. */
  junctions: { id: string; roads: Roads }[];
}

const PROBE_STEP_M = 16;
/** How far a roadside or a junction may spread from a road's middle line. */
const SPREAD_M = 40;

/** The box that `piecesNear` asks the roads of. */
export const surveyedBox = (box: Box, reachM: number) => grown(box, reachM + SPREAD_M + PROBE_STEP_M);

const isJunction = ({ ends }: NetworkNode) => ends.length > 2;

/** The pieces that may come within `reachM` of a box, in order of id. With a junction come all its runs. */
export function piecesNear({ roads: network, driveOn }: ChunkSource, box: Box, reachM: number) {
  const { profiles, diagnostics, ...found } = network.roadsIn(surveyedBox(box, reachM));
  // Which kind of terrain is of no account, so long as the roads expect ground beside them.
  const settings = { version: WORLD_VERSION, driveOn, profiles, terrain: { kind: 'flat' } } as const;
  const { roads, nodes } = readNetwork({ ...settings, ...found });
  const area = grown(box, reachM + SPREAD_M);
  const isNear = (road: NetworkRoad) => {
    const path = pathOf(road);
    return (
      road.ends.some(({ node }) => inBox(area, node)) ||
      subdivided([0, path.lengthM], PROBE_STEP_M).some((alongM) => inBox(area, path.at(alongM)))
    );
  };
  const runs = chainsOf(
    roads,
    ({ ends }) => ends.length === 2,
    () => 0,
  ).filter((chain) => chain.some(({ road }) => isNear(road)));
  const pieces = [
    ...runs.map((chain) => runPiece(chain, settings)),
    ...nodes.filter((node) => isJunction(node) && inBox(area, node)).map((node) => junctionPiece(node, settings)),
  ];
  return { pieces: pieces.sort((a, b) => (a.id < b.id ? -1 : 1)), diagnostics };
}

type Settings = Omit<World, keyof Roads>;

function junctionPiece(node: NetworkNode, settings: Settings): Piece {
  const id = `junction ${node.id}`;
  return { id, owners: [id], world: { ...settings, ...withStubs([], [node]) }, junctions: [] };
}

function runPiece(chain: NetworkEnd[], settings: Settings): Piece {
  const roads = chain.map(({ road }) => road);
  const nodes = [...new Set(chain.flatMap((end) => [end.node, farEnd(end).node]))];
  const junctions = nodes.filter(isJunction);
  const names = roads.map(({ id }) => `road ${id}`).sort();
  return {
    id: names[0],
    owners: [...names, ...nodes.filter((node) => !isJunction(node)).map(({ id }) => `junction ${id}`)],
    world: { ...settings, ...withStubs(roads, junctions) },
    junctions: junctions.map((node) => ({ id: node.id, roads: withStubs([], [node]) })),
  };
}
