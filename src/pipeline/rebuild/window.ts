import { boxOf } from '../../core/geometry/loops.ts';
import { MAX_RING_M } from '../../roads/alignment/roundabouts.ts';
import { planLayout, type RoadPlan } from '../../roads/lay-out-roads.ts';
import type { BulkOf } from '../../scenery/props/bulk.ts';
import type { Ground } from '../../world/built/footprint.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { World } from '../../world/document/schema/world.ts';
import { areNear, type Extent, extentOf, near } from './extents.ts';
import { isSamePiece, type Piece, piecesOf } from './pieces.ts';

/** The plan of the roads round an edit. */
export interface Window {
  plan: RoadPlan;
  pieces: Map<string, Piece>;
  /** Pieces that differ from the last build, and those of the last build that they replace. */
  changed: Piece[];
  replaced: Piece[];
  /** Whether a piece is in the window, and planned just as it would be in the whole world. */
  isSound(key: string): boolean;
}

export interface Edit {
  world: World;
  ground: Ground | undefined;
  bulkOf: BulkOf;
  roads: ReadonlySet<string>;
  /** The pieces of the last build. */
  known: ReadonlyMap<string, Piece>;
}

/** Plans the edited roads and those within `steps` roads of them. Infinite steps plan the whole world. */
export function planWindow(edit: Edit, steps: number): Window {
  const { world, ground, roads, known } = edit;
  const knownRuns = [...known.values()].filter((piece) => piece.runs.length === 0);
  const inside = steps === Infinity ? new Set(knownRuns) : runsAround(edit, knownRuns, steps);
  const ids = [...roads, ...[...inside].flatMap((run) => run.roads)].filter((id) => Object.hasOwn(world.roads, id));
  const outside = knownRuns.filter((run) => !inside.has(run));
  const plan = planLayout(cutOut(world, ids, near(outside, [...inside])), ground);
  const pieces = piecesOf(plan, edit.bulkOf);
  const differing = [...pieces.values()].filter((piece) => !isSamePiece(piece, known.get(piece.key)));
  const doubtful = doubtfulKeys([...pieces.values()], differing, outside);
  // An edited road counts even when in doubt, so that the window is found to be too small.
  const isEdited = (piece: Piece) => piece.roads.some((id) => roads.has(id));
  const changed = differing.filter((piece) => !doubtful.has(piece.key) || isEdited(piece));
  const changedKeys = new Set(changed.map(({ key }) => key));
  const changedRoads = new Set([...roads, ...changed.flatMap((piece) => piece.roads)]);
  const isReplaced = (old: Piece) =>
    changedKeys.has(old.key) || (!pieces.has(old.key) && old.roads.some((id) => changedRoads.has(id)));
  // Heights are found in rounds, whose number depends on the whole world. So only level roads can be trusted.
  const isSound = (key: string) => {
    const piece = pieces.get(key);
    return piece !== undefined && !doubtful.has(key) && (piece.isLevel || outside.length === 0);
  };
  return { plan, pieces, changed, replaced: [...known.values()].filter(isReplaced), isSound };
}

/** A world of some roads. Where they met the runs `beyond`, each has an open end of its own, which costs least. */
function cutOut(world: World, ids: string[], beyond: Piece[]): World {
  const cuts = new Set(beyond.flatMap((run) => run.roads).flatMap((id) => [world.roads[id].from, world.roads[id].to]));
  const nodes = new Map<string, WorldNode>();
  const roads = ids.map((id) => {
    const road = world.roads[id];
    const [from, to] = [road.from, road.to].map((node) => {
      const own = cuts.has(node) ? `${node}\n${id}` : node;
      nodes.set(own, cuts.has(node) ? { ...world.nodes[node], end: 'open' } : world.nodes[node]);
      return own;
    });
    return [id, from === road.from && to === road.to ? road : { ...road, from, to }];
  });
  return { ...world, nodes: Object.fromEntries(nodes), roads: Object.fromEntries(roads) };
}

function runsAround({ world, roads }: Edit, runs: Piece[], steps: number): Set<Piece> {
  const inside = new Set(runs.filter((run) => run.roads.some((id) => roads.has(id))));
  const drawn = [...roads].flatMap((id) => {
    if (!Object.hasOwn(world.roads, id)) return [];
    const { from, to, via = [] } = world.roads[id];
    return extentOf([boxOf([world.nodes[from], ...via, world.nodes[to]])], 0);
  });
  const edited: Extent[] = [...inside, ...drawn];
  for (let step = 0, rim = edited; step < steps && rim.length > 0; step++) {
    const found = near(runs, rim).filter((run) => !inside.has(run));
    for (const run of found) inside.add(run);
    rim = found;
  }
  // An edit may make or unmake a roundabout, which can be told only from all of it.
  const ringReaches = edited.map((extent) => ({ ...extent, reachM: MAX_RING_M / 2 }));
  for (const run of near(runs, ringReaches)) if (run.isOneWay) inside.add(run);
  return inside;
}

/**
 * Runs beside a road that the window lacks, and all that differs from the last build and is connected to them. What
 * differs but is cut off from the rim by pieces that came out as before can only have been changed by the edit.
 */
function doubtfulKeys(pieces: Piece[], differing: Piece[], outside: Piece[]): Set<string> {
  const beside = near(outside, pieces);
  const doubtful = new Set(near(pieces, beside));
  const shareRoad = (a: Piece, b: Piece) => a.roads.some((id) => b.roads.includes(id));
  const unreached = new Set(differing.filter((piece) => !doubtful.has(piece)));
  for (const piece of doubtful) {
    for (const other of unreached) {
      if (!areNear(piece, other) && !shareRoad(piece, other)) continue;
      doubtful.add(other);
      unreached.delete(other);
    }
  }
  return new Set([...doubtful].map(({ key }) => key));
}
