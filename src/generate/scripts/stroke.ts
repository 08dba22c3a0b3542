import { biarc } from '../../core/geometry/curves/biarc.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import { distance, lerp, type Point } from '../../core/geometry/vector.ts';
import { arcsOf } from '../../world/document/arcs.ts';
import type { World } from '../../world/document/schema/world.ts';
import { addNode, connectNodes, type RoadSettings } from '../../world/edits/add.ts';
import { crossingsOf, type RoadIntersection, roadsBeside } from '../../world/edits/crossings.ts';
import { Cutter } from '../../world/edits/join.ts';
import { layerOf, roadHeight, SAME_LEVEL_M } from '../../world/edits/lay-road.ts';
import { shapesOf, stored } from '../../world/edits/shapes.ts';
import type { ScriptDraft } from './draft.ts';

/** A place with a height of its own, or on the ground. */
export interface StrokeEnd extends Point {
  y?: number;
}

/** One movement of a pen. */
interface Stroke {
  from: string;
  path: Path;
  road: RoadSettings;
  fromY?: number;
  toY?: number;
  /** The node that it must end at. */
  to?: string;
}

/** A road that a stroke laid. */
export interface DrawnRoad {
  id: string;
  path: Path;
}

const SAME_NODE_M = 1;
/** A stroke that ends this near to a road, short of it or past it, was meant to end on it. */
const REACH_M = 3;
const ON_PATH_M = 0.01;
/** Between heights further apart than this, a road would sag to the ground. */
const HEIGHT_STEP_M = 30;

const nodeAt = ({ x, y, z }: StrokeEnd) => ({ x: stored(x), y: y === undefined ? y : stored(y), z: stored(z) });

const isLevel = (draft: ScriptDraft, spot: StrokeEnd, otherY: number | undefined) =>
  spot.y === otherY || Math.abs((spot.y ?? draft.groundY(spot)) - (otherY ?? draft.groundY(spot))) < SAME_LEVEL_M;

const nodesAt = (draft: ScriptDraft, spot: StrokeEnd) =>
  Object.keys(draft.world.nodes).filter((id) => {
    const node = draft.world.nodes[id];
    return distance(node, spot) < SAME_NODE_M && isLevel(draft, spot, node.y);
  });

function addedNode(draft: ScriptDraft, spot: StrokeEnd): string {
  const added = addNode(draft.world, nodeAt(spot));
  draft.world = added.world;
  return added.node;
}

/** The node at a place: one that is there, one cut into the road that is there, or a new one. */
export function nodeFor(draft: ScriptDraft, spot: StrokeEnd): string {
  const { world } = draft;
  const [known] = nodesAt(draft, spot);
  if (known !== undefined) return known;
  for (const [id, axis] of shapesOf(world, roadsBeside(world, [spot]))) {
    const isOn = distance(axis.at(axis.nearest(spot)), spot) < SAME_NODE_M;
    if (!isOn || !isLevel(draft, spot, roadHeight(world, id, spot))) continue;
    const cutter = new Cutter(world);
    const node = cutter.nodeOn(id, spot);
    draft.world = cutter.world;
    return node;
  }
  return addedNode(draft, spot);
}

function withRoad(world: World, from: string, to: string, road: RoadSettings, path: Path) {
  return connectNodes(world, from, to, { road: { ...road, arcs: arcsOf(path) } });
}

function heightAlong({ path, fromY, toY }: Stroke, alongM: number): number | undefined {
  return fromY === undefined || toY === undefined ? undefined : lerp(fromY, toY, alongM / path.lengthM);
}

/** Points that hold a piece of a stroke at its height. */
function heldHeights(stroke: Stroke, piece: Path, fromM: number): RoadSettings {
  const steps = Math.round(piece.lengthM / HEIGHT_STEP_M);
  if (heightAlong(stroke, 0) === undefined || steps < 2) return {};
  const placesM = Array.from({ length: steps - 1 }, (_, i) => (piece.lengthM * (i + 1)) / steps);
  return { via: placesM.map((atM) => nodeAt({ ...piece.at(atM), y: heightAlong(stroke, fromM + atM) })) };
}

/** The roads that a stroke meets at its own level, up to a little past its end. */
function meetings(draft: ScriptDraft, stroke: Stroke): RoadIntersection[] {
  const { from, path, road } = stroke;
  const probe = path.slice(0, path.lengthM + REACH_M);
  const tip = addNode(draft.world, nodeAt(probe.end));
  const trial = withRoad(tip.world, from, tip.node, road, probe);
  return crossingsOf(trial.world, trial.road).filter((crossed) => {
    const isAtEnd = crossed.alongM > path.lengthM - REACH_M;
    if (!isAtEnd && layerOf(draft.world.roads[crossed.road]) !== layerOf(road)) return false;
    const y = heightAlong(stroke, crossed.alongM);
    return isLevel(draft, { ...crossed, y }, roadHeight(draft.world, crossed.road, crossed));
  });
}

/** Lays a stroke as exact lines and arcs, with a junction wherever it meets a road. */
export function layStroke(draft: ScriptDraft, stroke: Stroke): DrawnRoad[] {
  const { from, path, road, toY } = stroke;
  const end = { ...path.end, y: toY };
  const isApproached = (id: string) =>
    distance(draft.world.nodes[id], end) < distance(draft.world.nodes[id], path.start);
  const met = meetings(draft, stroke);
  const landing = met.find(({ alongM }) => alongM > path.lengthM - REACH_M);
  const known = stroke.to ?? nodesAt(draft, end).find(isApproached);

  const cutter = new Cutter(draft.world);
  const passed = met.filter(({ alongM }) => alongM <= path.lengthM - REACH_M);
  const junctions = passed.map((crossed) => cutter.nodeOn(crossed.road, crossed));
  const reached = known ?? (landing && cutter.nodeOn(landing.road, landing));
  draft.world = cutter.world;
  const to = reached === undefined || reached === from ? addedNode(draft, end) : reached;

  const stops = [from, ...new Set(junctions.filter((id) => id !== from && id !== to)), to];
  let fromM = 0;
  return stops.slice(1).map((stop, i) => {
    const [start, finish] = [draft.world.nodes[stops[i]], draft.world.nodes[stop]];
    const toM = path.nearest(finish, fromM, path.lengthM + (stop === reached ? REACH_M : 0));
    const drawn = path.slice(fromM, toM);
    // A node that was there before may lie a little to one side. The road bends to it, and keeps its headings.
    const isAside = distance(drawn.start, start) > ON_PATH_M || distance(drawn.end, finish) > ON_PATH_M;
    const bent = isAside
      ? biarc({ ...start, headingRad: drawn.start.headingRad }, { ...finish, headingRad: drawn.end.headingRad })
      : undefined;
    const piece = bent ?? drawn;
    const added = withRoad(draft.world, stops[i], stop, { ...road, ...heldHeights(stroke, piece, fromM) }, piece);
    fromM = toM;
    draft.world = added.world;
    return { id: added.road, path: piece };
  });
}
