// Takes a built world and a junction, and gives that junction as a piece: its meshes named by their surfaces, an empty at each
// mouth, and a chain of empties along each way through it. Names carry all of that, so it survives any modelling program.

import { groupBy } from '../../core/collections/group-by.ts';
import { boxesMeet, boxOf } from '../../core/geometry/loops.ts';
import { between, crossing, distanceToSegment, simplify } from '../../core/geometry/polyline.ts';
import type { Point, Vec3 } from '../../core/geometry/vector.ts';
import { bearing, DEG, distance, lerp, planOf, shifted, toDecimals } from '../../core/geometry/vector.ts';
import { joined } from '../../core/input/bytes.ts';
import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { layOutRoads } from '../../pipeline/roads/lay-out-world.ts';
import { overlapM } from '../../roads/plan/ranges.ts';
import { levelOfPatch } from '../../roads/surface/levels.ts';
import type { Patch } from '../../roads/surface/patches.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { PropInstance } from '../../world/built/mesh.ts';
import { placedPositions } from '../../world/built/things.ts';
import type { PieceCut } from '../../world/edits/pieces.ts';
import { CornerRounding } from './corner-rounding.ts';
import { GlbExporter } from './glb-exporter.ts';
import { addPrimitive } from './primitives.ts';

/** A junction as a piece. */
export interface ExportedPiece {
  glb: Uint8Array;
  /** What `usePiece` needs to put it back. */
  cut: PieceCut;
}

/** Lanes are traced between lines this far inside the mouths, since they may end right on those. */
const INSIDE_M = 0.05;
const LANE_TOLERANCE_M = 0.12;
const LEAST_STEP_M = 1.5;
const MOST_LANES_A_WAY = 12;

/** The lines of all the ways from one mouth to another. A mouth's first corner lies on the left of those who enter. */
function waysThrough(lanes: readonly Lane[], mouths: readonly Point[][]): Vec3[][] {
  const named = new Map(lanes.map((lane) => [lane.id, lane]));
  const box = boxOf(mouths.flat(), 1);
  const passOf = (from: Vec3, to: Vec3, isInto: boolean) =>
    mouths.flatMap(([a, b]) => {
      const t = crossing(planOf(from), planOf(to), a, b)?.[0];
      const leadsIn = Math.sin(bearing(a, b) - bearing(planOf(from), planOf(to))) > 0;
      return t === undefined || leadsIn !== isInto ? [] : [from.map((value, axis) => lerp(value, to[axis], t)) as Vec3];
    })[0];
  function follow(line: Vec3[], points: readonly Vec3[], lane: Lane, count: number): Vec3[][] {
    const own = [...line];
    for (const point of points) {
      const exit = passOf(own[own.length - 1], point, false);
      if (exit) return [[...own, exit]];
      own.push(point);
    }
    const onward = count < MOST_LANES_A_WAY ? lane.next.flatMap((id) => named.get(id) ?? []) : [];
    return onward.flatMap((next) => follow(own, next.points.slice(1), next, count + 1));
  }
  return lanes
    .filter(({ points }) => boxesMeet(boxOf(points.map(planOf)), box))
    .flatMap((lane) =>
      lane.points.slice(1).flatMap((point, i) => {
        const entry = passOf(lane.points[i], point, true);
        return entry ? follow([entry], lane.points.slice(i + 1), lane, 1) : [];
      }),
    );
}

/** Few enough points to move by hand, and enough that a curve through them is the lane's. */
function thinned(line: readonly Vec3[]): Vec3[] {
  const kept = simplify(line, LANE_TOLERANCE_M, (a, b, point) =>
    distanceToSegment(planOf(a), planOf(b), planOf(point)),
  );
  return kept.filter(
    (point, i) => i === 0 || i === kept.length - 1 || distance(planOf(point), planOf(kept[i - 1])) > LEAST_STEP_M / 2,
  );
}

function patchOf(built: BuiltWorld, id: string): Patch {
  const { patches } = layOutRoads(built.world, built.files);
  const patch = patches.find(({ junctions }) => junctions.some(({ nodes }) => nodes.has(id)));
  if (patch && patch.region.length > 0) return patch;
  const known = patches.flatMap(({ junctions }) => junctions.flatMap(({ nodes }) => [...nodes.keys()]));
  if (patch) throw new InputError({ cause: `Node ${quote(id)} is a piece already.`, cure: 'Open its model.' });
  throw new InputError({
    cause: `There is no junction at a node ${quote(id)}.`,
    cure: suggest(id, known, 'Name a node where roads meet.'),
  });
}

function cutOf({ world }: BuiltWorld, { reaches, mouths }: Patch, node: string, y: number): PieceCut {
  const ports = mouths.map(({ run, alongM, isForward }, i) => {
    const { road, isReversed } = run.spanAt(alongM + (isForward ? INSIDE_M : -INSIDE_M));
    return { port: String(i + 1), road: road.id, end: isForward === isReversed ? 'to' : 'from' } as const;
  });
  const through = ports.find(({ road, end }) => {
    const at = world.nodes[world.roads[road][end]];
    return !reaches.some(
      ({ run, fromM, toM }) =>
        run.arms.some((arm) => arm.node.id === world.roads[road][end] && arm.junction !== undefined) ||
        distance(run.path.at(run.path.nearest(at, fromM, toM)), at) < 1,
    );
  });
  if (through) {
    const cause = `Road ${quote(through.road)} runs over this junction's surface, and does not end in it.`;
    throw new InputError({ cause, cure: 'Move it clear, or put a node in it where it touches.' });
  }
  const inside = reaches.flatMap((reach) => reach.run.spans.filter((span) => overlapM(span, reach) > 0));
  const innerRoads = [...new Set(inside.map(({ road }) => road.id))].filter((id) =>
    ports.every(({ road }) => road !== id),
  );
  const structure = ({ ground: undefined, deck: 'bridge', tunnel: 'tunnel' } as const)[levelOfPatch(reaches)];
  return { node, y, ports, innerRoads, ...(structure && { structure }) };
}

/**
 * The junction at a node as a GLB to rework in a modelling program. Its origin is the node, and it has ports and lanes.
 *
 * @example
 * import { buildWorld, usePiece } from 'roadloom';
 * import { exportPiece } from 'roadloom/gltf';
 * const { glb, cut } = await exportPiece(built, built.junctions[0].id);
 * buildWorld(usePiece(world, cut, 'crossing.glb'), { files: new Map([['crossing.glb', glb]]) });
 */
export async function exportPiece(built: BuiltWorld, node: string): Promise<ExportedPiece> {
  const patch = patchOf(built, node);
  const { x, z, headingDeg = 0 } = built.world.nodes[node];
  const y = toDecimals(built.junctions.find(({ nodes }) => nodes.includes(node))?.at[1] ?? 0, 3);
  const cut = cutOf(built, patch, node, y);
  const unturned: PropInstance = { at: [0, 0, 0], headingRad: -headingDeg * DEG, scale: 1 };
  const local = (positions: ArrayLike<number>) =>
    placedPositions(
      Float64Array.from(positions, (value, i) => value - [x, y, z][i % 3]),
      unturned,
    );
  const parts = built.parts
    .filter(({ owner }) => owner.kind === 'junction' && owner.id === patch.id)
    .map((part) => ({
      ...part,
      positions: local(part.positions),
      normals: Float32Array.from(placedPositions(Float64Array.from(part.normals), unturned)),
    }));
  const lines = patch.mouths.map(({ corners: [a, b] }) => {
    const inward = bearing(a, b) - Math.PI / 2;
    return [a, b].map((corner) => shifted({ ...corner, headingRad: inward }, INSIDE_M, 0));
  });
  const exporter = await GlbExporter.load(built, { quantize: false });
  const file = await exporter.file(node, async (output) => {
    const { glb } = output;
    const empty = (name: string, at: Vec3) => glb.add('nodes', { name, translation: [...local(at)] });
    const frame = { origin: { x: 0, z: 0 }, grid: new CornerRounding() };
    const meshes = Array.from(
      groupBy(parts, ({ surface, material }) => `${surface}_${material}`),
      ([name, own]) => {
        const { primitive } = addPrimitive(
          output,
          own.map((mesh) => ({ mesh, indices: mesh.indices })),
          own[0].material,
          frame,
          own[0].surface,
        );
        return glb.add('nodes', { name, mesh: glb.add('meshes', { name, primitives: [primitive] }) });
      },
    );
    const ports = patch.mouths.map(({ run, alongM, corners }, i) => {
      const middle = between(corners[0], corners[1], 1 / 2);
      return empty(`port_${cut.ports[i].port}`, [middle.x, run.verticalProfile.heightAt(alongM), middle.z]);
    });
    const lanes = waysThrough(built.lanes, lines).map((line, n) => {
      const children = thinned(line).map((point, i) => empty(`lane_${n + 1}_${i + 1}`, point));
      return glb.add('nodes', { name: `way ${n + 1}`, children });
    });
    return [...meshes, ...ports, ...lanes];
  });
  return { glb: joined(file), cut };
}
