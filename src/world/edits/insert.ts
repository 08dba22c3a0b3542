import { monotoneCurve } from '../../core/geometry/curves/monotone-curve.ts';
import type { Path } from '../../core/geometry/curves/path.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Road, Via } from '../document/schema/road.ts';
import type { World } from '../document/schema/world.ts';
import type { Added } from './add.ts';
import { checkedAround, freeId, roadOf, stemOf, tidied, withNodes } from './entries.ts';
import { relinked } from './links.ts';
import { keepMarkers } from './markers.ts';
import { type RestrictedPath, rerouted } from './restrictions.ts';
import { endedAt } from './road-ends.ts';
import { holdShapes, type RoadAxes, shapesNear, stored } from './shapes.ts';
import { stripsBetween } from './strips.ts';
import { placesOfVia, surveyAt } from './surveyed.ts';

const LEAST_HALF_M = 0.5;

/** The road's via points on either side of a cut. Where they give widths, bank or grades, both sides get a point at the cut. */
function splitVia(road: Road, path: Path, cutM: number, cut: Point): [Via[], Via[]] {
  const { via = [] } = road;
  const placesM = placesOfVia(road, path);
  const valueAtCut = (key: 'widthM' | 'bankDeg') => {
    const keys = via.flatMap((point, i) => (point[key] === undefined ? [] : { atM: placesM[i], value: point[key] }));
    return keys.length > 0 ? stored(monotoneCurve(keys)(cutM)) : undefined;
  };
  const values = tidied({
    widthM: valueAtCut('widthM'),
    bankDeg: valueAtCut('bankDeg'),
    ...surveyAt(road, placesM, cutM),
  });
  const seam = Object.keys(values).length > 0 ? [{ ...cut, ...values }] : [];
  const count = placesM.filter((atM) => atM <= cutM).length;
  return [
    [...via.slice(0, count), ...seam],
    [...seam, ...via.slice(count)],
  ];
}

/** A route over the two halves, in place of one over the whole road. */
function overHalves({ roads, nodes }: RestrictedPath, id: string, road: Road, secondId: string): RestrictedPath[] {
  const choices = roads.map((step, i) => {
    if (step !== id) return [[step]];
    const node = nodes[Math.max(0, i - 1)];
    const ways = [...(road.from === node ? [[id, secondId]] : []), ...(road.to === node ? [[secondId, id]] : [])];
    return i === 0 || i === roads.length - 1 ? ways.map(([nearer]) => [nearer]) : ways;
  });
  return choices
    .reduce((routes, ways) => routes.flatMap((route) => ways.map((way) => [...route, ...way])))
    .map((route) => ({ roads: route, nodes }));
}

export function shapeToCut(shapes: RoadAxes, id: string): Path {
  const path = shapes.get(id);
  if (path && path.lengthM >= 2 * LEAST_HALF_M) return path;
  throw new InputError({
    cause: `Road ${quote(id)} is too short to cut.`,
    cure: 'Move its nodes apart, or remove it.',
  });
}

/** `insertNode`, for a caller that has the shapes already. */
export function cutRoad(world: World, shapes: RoadAxes, id: string, cutM: number, nodeId?: string): Added {
  const [whole, path] = [roadOf(world, id), shapeToCut(shapes, id)];
  if (!(cutM >= LEAST_HALF_M && cutM <= path.lengthM - LEAST_HALF_M)) {
    const cause = `Road ${quote(id)} is ${path.lengthM.toFixed(1)} m long, and has no room for a node at ${cutM.toFixed(1)} m.`;
    throw new InputError({ cause, cure: `Keep ${LEAST_HALF_M} m or more from its ends.` });
  }
  const [node, secondId] = [freeId(world.nodes, 'node', nodeId), freeId(world.roads, stemOf(id))];
  const cut = { x: stored(path.at(cutM).x), z: stored(path.at(cutM).z) };
  const strips = [stripsBetween(whole.strips, 0, cutM), stripsBetween(whole.strips, cutM, path.lengthM)];
  const [first, second] = splitVia(whole, path, cutM, cut).map((via, i) =>
    endedAt(
      { ...whole, arcs: undefined, strips: strips[i], via: via.length > 0 ? via : undefined },
      i === 0 ? 'to' : 'from',
      node,
    ),
  );
  // The second half follows the first in the file, so that a diff shows them together.
  const entries = Object.entries(world.roads).flatMap((entry) =>
    entry[0] === id
      ? [
          [id, first],
          [secondId, second],
        ]
      : [entry],
  );
  const halved = { ...withNodes(world, { [node]: cut }), roads: Object.fromEntries(entries) };
  const split = checkedAround(
    relinked(halved, [whole.to], (road) => (road === id ? secondId : road)),
    [node],
  );
  const routed = rerouted(
    world,
    split,
    ({ roads }) => roads.includes(id),
    (route) => overHalves(route, id, whole, secondId),
  );
  const wanted = new Map(shapes).set(id, path.slice(0, cutM)).set(secondId, path.slice(cutM, path.lengthM));
  const held = holdShapes(routed, wanted, [id, secondId]);
  return { world: keepMarkers(world, held, [id], [id, secondId]), node, road: secondId };
}

/**
 * Cuts a road in two with a new node, at a distance from its `from` end or as near as it comes to a point. No road
 * changes its shape. The first half keeps the id; the result's `road` is the second.
 */
export function insertNode(world: World, road: string, at: number | Point, { id }: { id?: string } = {}): Added {
  const { from, to } = roadOf(world, road);
  const shapes = shapesNear(world, [from, to]);
  return cutRoad(world, shapes, road, typeof at === 'number' ? at : shapeToCut(shapes, road).nearest(at), id);
}
