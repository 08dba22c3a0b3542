import { between, nearestShare } from '../../src/core/geometry/polyline.ts';
import { distance, lerp, type Point, type Vec3 } from '../../src/core/geometry/vector.ts';
import { openDriveText } from '../../src/export/opendrive/export-opendrive.ts';
import type { WorldLayout } from '../../src/pipeline/roads/lay-out-world.ts';
import type { Lane, LaneGraph } from '../../src/world/built/lanes.ts';
import { drive, netconvert, type SumoLane, type SumoNet } from './sumo-net.ts';

const SAMPLE_STEP_M = 1;
const planOf = ([x, , z]: Vec3): Point => ({ x, z });

const BOUNDS = new WeakMap<Lane, number[]>();

/** No point of the lane is nearer than this. */
function leastGapM(lane: Lane, { x, z }: Point): number {
  const along = (axis: number) => lane.points.map((point) => point[axis]);
  const bounds = BOUNDS.get(lane) ?? [0, 2].flatMap((axis) => [Math.min(...along(axis)), Math.max(...along(axis))]);
  BOUNDS.set(lane, bounds);
  return Math.max(0, bounds[0] - x, x - bounds[1], bounds[2] - z, z - bounds[3]);
}

/** The lane nearest to a point in space, and how far that lies from it in plan and in height. */
function nearest(lanes: readonly Lane[], point: Vec3) {
  let best = { lane: lanes[0], asideM: Infinity, aboveM: 0 };
  const place = planOf(point);
  for (const lane of lanes) {
    if (leastGapM(lane, place) > best.asideM + best.aboveM) continue;
    for (let i = 1; i < lane.points.length; i++) {
      const [a, b] = [planOf(lane.points[i - 1]), planOf(lane.points[i])];
      const share = nearestShare(a, b, place);
      const asideM = distance(between(a, b, share), place);
      const aboveM = Math.abs(point[1] - lerp(lane.points[i - 1][1], lane.points[i][1], share));
      if (asideM ** 2 + aboveM ** 2 < best.asideM ** 2 + best.aboveM ** 2) best = { lane, asideM, aboveM };
    }
  }
  return best;
}

function samplesOf({ points }: SumoLane): Vec3[] {
  const samples = [points[0]];
  let sinceM = 0;
  for (let i = 1; i < points.length; i++) {
    const lengthM = distance(planOf(points[i - 1]), planOf(points[i]));
    let atM = SAMPLE_STEP_M - sinceM;
    for (; atM < lengthM; atM += SAMPLE_STEP_M) {
      samples.push(points[i].map((to, axis) => lerp(points[i - 1][axis], to, atM / lengthM)) as Vec3);
    }
    sinceM = lengthM - (atM - SAMPLE_STEP_M);
  }
  return [...samples, points[points.length - 1]];
}

/** A lane of SUMO's has one width, so it cannot follow ours where widths change. */
function isInTaper({ runs }: WorldLayout, point: Vec3): boolean {
  const place = planOf(point);
  return runs.some((run) =>
    run.stretches.some((stretch) => {
      if (run.keepsWidths(stretch)) return false;
      const { fromM, toM } = stretch;
      const alongM = run.path.nearest(place, fromM, toM);
      const { x, z, headingRad } = run.path.at(alongM);
      const aheadM = (place.x - x) * Math.sin(headingRad) - (place.z - z) * Math.cos(headingRad);
      return Math.abs(aheadM) < 1 && distance({ x, z }, place) < 2 * run.halfWidthAt(alongM);
    }),
  );
}

function lanesInBulbs({ lanes, junctions }: LaneGraph, net: SumoNet): Set<SumoLane> {
  const loops = new Set(junctions.filter(({ kind }) => kind === 'cul-de-sac').flatMap((bulb) => bulb.lanes));
  return new Set(
    net.lanes.filter((lane) => {
      const samples = samplesOf(lane);
      return !lane.isInternal && loops.has(nearest(lanes, samples[(samples.length - 1) >> 1]).lane.id);
    }),
  );
}

/** Our turns, and those that SUMO has at the same junctions, each named by the lanes that it joins. */
function compareTurns({ graph }: WorldLayout, net: SumoNet) {
  const byId = new Map(graph.lanes.map((lane) => [lane.id, lane]));
  const before = new Map(graph.lanes.flatMap((lane) => lane.next.map((id) => [id, lane])));
  // netconvert may move the end of a short road into the next junction, along the lanes there.
  const leadingTo = ({ id }: Lane) => graph.lanes.filter(({ next }) => next.includes(id));
  const following = ({ next }: Lane) => next.map((id) => byId.get(id) as Lane);
  const hubs = graph.junctions.filter(({ kind }) => kind !== 'transition');
  const ours = new Map(
    hubs.flatMap((hub) => hub.lanes).map((id) => [`${before.get(id)?.id} ${byId.get(id)?.next[0]}`, id]),
  );
  const gates = (key: 'incoming' | 'outgoing') =>
    hubs.flatMap((hub) => hub.arms.flatMap((arm) => arm[key].map((id) => byId.get(id) as Lane)));
  const [incoming, outgoing] = [gates('incoming'), gates('outgoing')];
  const onward = new Map(net.connections.map(({ from, via }) => [from, from.isInternal ? via : undefined]));
  const loops = lanesInBulbs(graph, net);
  const exitsOf = (lane: SumoLane): SumoLane[] =>
    loops.has(lane) ? net.connections.filter(({ from }) => from === lane).flatMap(({ to }) => exitsOf(to)) : [lane];
  // Junctions keep their numbers; the nodes that netconvert adds along a road have longer names.
  const theirs = net.connections
    .filter(({ from, to, node }) => /^\d+$/.test(node) && from.type === 'driving' && to.type === 'driving')
    .filter(({ from }) => !loops.has(from))
    .flatMap((connection) => exitsOf(connection.to).map((to) => ({ ...connection, to })))
    .map(({ from, to, via }) => {
      const ends = [from.points[from.points.length - 1], to.points[0]];
      // This netconvert ignores `rule`, and so drives each lane of a left-hand world backward.
      if (graph.driveOn === 'left') ends.reverse();
      const [start, end] = [nearest(incoming, ends[0]).lane, nearest(outgoing, ends[1]).lane];
      const own = byId.get(ours.get(`${start.id} ${end.id}`) ?? '');
      const paths = [via, via && onward.get(via)].filter((lane) => lane !== undefined);
      return {
        name: `${start.id} ${end.id}`,
        paths,
        lanes: own ? [...leadingTo(start), start, own, end, ...following(end)] : [],
      };
    });
  const names = new Set(theirs.map(({ name }) => name));
  const absent = [...ours.keys()].filter((name) => !names.has(name));
  // Of two lanes of one road that turn into the same lane, netconvert keeps one.
  const armOf = new Map(
    hubs.flatMap((hub) =>
      hub.arms.flatMap((arm) => [...arm.incoming.map((id) => `>${id}`), ...arm.outgoing].map((id) => [id, arm])),
    ),
  );
  const hasTwin = (name: string) => {
    const [from, to] = name.split(' ');
    return graph.driveOn === 'right'
      ? armOf.get(`>${from}`)?.incoming.some((id) => names.has(`${id} ${to}`))
      : armOf.get(to)?.outgoing.some((id) => names.has(`${from} ${id}`));
  };
  return {
    turns: ours.size,
    missing: absent,
    twins: absent.filter(hasTwin),
    extra: [...names].filter((name) => !ours.has(name)),
    matched: theirs.filter(({ lanes }) => lanes.length > 0),
  };
}

/** What netconvert and sumo make of a layout's OpenDRIVE. Throws if either reports an error. */
export function judge(layout: WorldLayout, folder: string) {
  const net = netconvert(openDriveText(layout), folder);
  const { matched, ...turns } = compareTurns(layout, net);
  const driven = net.lanes.filter((lane) => !lane.isInternal && lane.type === 'driving');
  const gapsOf = (theirs: SumoLane[], ours: Lane[]) =>
    theirs.flatMap(samplesOf).map((at) => ({ at, ...nearest(ours, at), isTaper: isInTaper(layout, at) }));
  const onRoads = gapsOf(driven, layout.graph.lanes);
  const worst = (gaps: typeof onRoads) =>
    gaps.reduce((most, gap) => (gap.asideM > most.asideM ? gap : most), { at: [0, 0, 0] as Vec3, asideM: 0 });
  const plain = onRoads.filter((gap) => !gap.isTaper);
  const joints = net.connections.filter(({ from, to }) => driven.includes(from) && driven.includes(to));
  const routes = new Set([
    ...joints.map(({ from, to }) => `${from.edge} ${to.edge}`),
    ...driven.map(({ edge }) => edge),
  ]);
  const edgeLists = [...routes].map((route) => route.split(' '));
  return {
    net,
    ...turns,
    road: worst(plain),
    taper: worst(onRoads.filter((gap) => gap.isTaper)),
    taperShare: 1 - plain.length / onRoads.length,
    turn: worst(matched.flatMap(({ paths, lanes }) => gapsOf(paths, lanes)).filter((gap) => !gap.isTaper)),
    heightM: plain.reduce((most, gap) => Math.max(most, gap.aboveM), 0),
    ...drive(net, edgeLists, folder),
  };
}
