// An endless network has no whole to plan. So each chain of roads from one junction to the next is planned by itself, with
// stubs of the other arms at its ends. That comes out the same whichever chunk asks.

import { grown } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import { boxOf, inBox } from '../../core/geometry/loops.ts';
import { chainsOf } from '../../roads/chains.ts';
import type { NetworkEnd, NetworkNode, NetworkRoad } from '../../roads/network.ts';
import { farEnd, readNetwork } from '../../roads/network.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import { subdivided } from '../../roads/surface/stations.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { World } from '../../world/document/schema/world.ts';
import { WORLD_VERSION } from '../../world/document/schema/world.ts';
import type { Roads } from '../plan/changes.ts';
import type { ChunkSource } from './source.ts';
import { pathOf, withStubs } from './stubs.ts';

export interface Chain {
  /** The least id of its roads. */
  id: string;
  roads: string[];
  /** Its roads, and stubs of the other arms. */
  window: Roads;
  /** The junctions at its ends, each with stubs of all its arms. */
  junctions: { id: string; window: Roads }[];
  profiles: World['profiles'];
  box: Box;
}

/** What may reach into a box. Each list is in order of id. */
export interface Survey extends Pick<World, 'profiles' | 'settlements' | 'landmarks'> {
  chains: Chain[];
  /** All the chains of each are among `chains`. */
  junctions: { id: string; box: Box }[];
  diagnostics: Diagnostic[];
}

const PROBE_STEP_M = 16;
/** How far a roadside or a junction may spread from a road's middle line. */
const SPREAD_M = 40;

/** The box that `survey` asks the roads of. */
export const surveyedBox = (box: Box) => grown(box, SPREAD_M + PROBE_STEP_M);

const isJunction = ({ ends }: NetworkNode) => ends.length > 2;

export function survey({ roads: source, driveOn }: ChunkSource, box: Box): Survey {
  const { diagnostics, settlements, landmarks, ...found } = source.roadsIn(surveyedBox(box));
  const { profiles } = found;
  const network = readNetwork({ version: WORLD_VERSION, driveOn, ...found });
  const area = grown(box, SPREAD_M);
  const isNear = (road: NetworkRoad) => {
    const path = pathOf(road);
    return (
      road.ends.some(({ node }) => inBox(area, node)) ||
      subdivided([0, path.lengthM], PROBE_STEP_M).some((alongM) => inBox(area, path.at(alongM)))
    );
  };
  const chains = chainsOf(
    network.roads,
    ({ ends }) => ends.length === 2,
    () => 0,
  )
    .filter((chain) => chain.some(({ road }) => isNear(road)))
    .map((chain) => chainOf(chain, profiles))
    .sort(byId);
  const junctions = network.nodes
    .filter((node) => isJunction(node) && inBox(area, node))
    .map((node) => ({ id: node.id, box: boxOf([node]) }))
    .sort(byId);
  return { chains, junctions, profiles, settlements, landmarks, diagnostics };
}

function chainOf(ends: NetworkEnd[], profiles: World['profiles']): Chain {
  const roads = ends.map(({ road }) => road);
  const nodes = [...new Set(ends.flatMap((end) => [end.node, farEnd(end).node]))];
  const junctions = nodes.filter(isJunction).sort(byId);
  const ids = roads.map(({ id }) => id).sort();
  return {
    id: ids[0],
    roads: ids,
    window: withStubs(roads, junctions),
    junctions: junctions.map((node) => ({ id: node.id, window: withStubs([], [node]) })),
    profiles,
    box: boxOf(nodes),
  };
}
