import { junctionReaches } from '../../roads/junctions/junctions.ts';
import type { RoadLayout } from '../../roads/lay-out-roads.ts';
import type { Roadside } from '../../roads/roadside/roadside.ts';
import type { Edge, Face } from '../../roads/surface/face.ts';
import type { Patch } from '../../roads/surface/patches.ts';
import type { PlacedProp } from '../../scenery/props/place-props.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { Junction, Lane } from '../../world/built/lanes.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import type { DressedRoads } from '../dress-roads.ts';
import { junctionKey, runKey } from './pieces.ts';
import { reusing } from './same.ts';

/** What one piece adds to a built world. */
export interface Products {
  parts: MeshPart[];
  lanes: Lane[];
  junctions: Junction[];
  props: PlacedProp[];
  diagnostics: Diagnostic[];
  /** The keys of the pieces that must be built again whenever this one is, since they share a surface or an island. */
  tied: Set<string>;
  /** Of a run, the lengths that lie in the patches of junctions. */
  inJunctions: { fromM: number; toM: number }[];
}

export const ownerName = ({ owner }: Pick<MeshPart, 'owner'>) => `${owner.kind} ${owner.id}`;

/** The key of the piece that each road, joint and junction belongs to, by `ownerName`. */
export function keysByOwner({ runs, junctions }: Pick<RoadLayout, 'runs' | 'junctions'>): Map<string, string> {
  const keys = new Map<string, string>();
  for (const run of runs) {
    for (const { road, entry } of run.spans) {
      keys.set(`road ${road.id}`, runKey(run));
      if (entry) keys.set(`junction ${entry.id}`, runKey(run));
    }
  }
  for (const junction of junctions) keys.set(junctionKey(junction), junctionKey(junction));
  return keys;
}

/** Sorts what was built by the key of its piece. */
export function productsOf({ layout, roadside, parts, props }: DressedRoads): Map<string, Products> {
  const keys = keysByOwner(layout);
  const products = new Map<string, Products>();
  for (const key of new Set(keys.values())) {
    products.set(key, {
      parts: [],
      lanes: [],
      junctions: [],
      props: [],
      diagnostics: [],
      tied: new Set(),
      inJunctions: [],
    });
  }
  const of = (owner: string) => products.get(keys.get(owner) ?? '');
  for (const part of parts) of(ownerName(part))?.parts.push(part);
  for (const prop of props) of(ownerName(prop))?.props.push(prop);
  for (const junction of layout.graph.junctions) of(`junction ${junction.id}`)?.junctions.push(junction);
  for (const diagnostic of layout.diagnostics) of(`road ${diagnostic.ids[0]}`)?.diagnostics.push(diagnostic);
  for (const lane of layout.graph.lanes) {
    of(lane.road === undefined ? `junction ${lane.junction}` : `road ${lane.road}`)?.lanes.push(lane);
  }
  for (const { patch } of layout.carriageway.faces) {
    if (!patch?.junctions.length) continue;
    for (const { run, fromM, toM } of patch.reaches) products.get(runKey(run))?.inJunctions.push({ fromM, toM });
  }
  for (const group of tiedGroups(layout, roadside)) {
    for (const key of group) for (const other of group) products.get(key)?.tied.add(other);
  }
  return products;
}

/** `fresh`, with the very objects of `old` for what has not changed. */
export function reusingProducts(old: Products | undefined, fresh: Products): Products {
  if (!old) return fresh;
  return {
    ...fresh,
    parts: reusing(old.parts, fresh.parts, (part) => part.material),
    lanes: reusing(old.lanes, fresh.lanes, (lane) => lane.id),
    junctions: reusing(old.junctions, fresh.junctions, (junction) => junction.id),
    props: reusing(old.props, fresh.props, (prop) => prop.instance.at[0]),
    diagnostics: reusing(old.diagnostics, fresh.diagnostics, (diagnostic) => diagnostic.code),
  };
}

function tiedGroups({ carriageway: { faces }, junctions }: RoadLayout, roadside: Roadside): string[][] {
  const keysOf = ({ reaches, patch }: Face) => [
    ...reaches.map(({ run }) => runKey(run)),
    ...(patch?.junctions ?? []).map(junctionKey),
  ];
  const shared = faces.filter(({ patch }) => patch && !isPlainJunction(patch)).map(keysOf);
  // Step by step, these tie all that lies round an island, or round a roundabout that may come to have one.
  const islandEdges = faces.flatMap((face) => face.edges).filter((edge) => roadside.islandEdges.has(edge));
  const islands = islandEdges.map((edge) => [edge, edge.next as Edge].flatMap(({ face }) => keysOf(face)));
  const rings = junctions.map((junction) => [
    junctionKey(junction),
    ...junction.arms.filter(({ road }) => road.isRing).map(({ run }) => runKey(run)),
  ]);
  return [...shared, ...islands, ...rings.filter((group) => group.length > 1)];
}

/** Whether a patch is one junction and no more, so that it takes nothing from the far ends of its runs. */
function isPlainJunction({ junctions, reaches }: Patch): boolean {
  if (junctions.length !== 1) return false;
  const own = junctionReaches(junctions[0]);
  return reaches.every(({ run, fromM, toM }) => own.some((r) => r.run === run && r.fromM <= fromM && r.toM >= toM));
}
