// The network that our own traffic prepares, as the columns that the addon's `traffic/network.gd` names. Where cars may
// stand, where they could touch, who yields, the phases and the speeds are all decided here, and only stepped there.

import { append } from '../../core/collections/group-by.ts';
import { type Box, boxOf } from '../../core/geometry/loops.ts';
import { distancesAlong } from '../../core/geometry/polyline.ts';
import { planOf, type Vec3 } from '../../core/geometry/vector.ts';
import { PathPose } from '../../roads/conflicts/lane-paths.ts';
import { type Lists, listOf, NONE } from '../../runtime/traffic/network/lists.ts';
import type { TrafficNetwork } from '../../runtime/traffic/network/network.ts';
import { sampleCount } from '../../runtime/traffic/network/speeds.ts';
import { appealOf, gladnessOf, phasesToCross } from '../../runtime/traffic/people/routes.ts';
import type { WalkNetwork } from '../../runtime/traffic/people/walk-network.ts';
import { Population } from '../../runtime/traffic/population.ts';
import { maxGreenS } from '../../runtime/traffic/state/signals.ts';
import { Simulation, THOUGHT_S } from '../../runtime/traffic/state/simulation.ts';
import type { SignalHead } from '../../scenery/props/lights.ts';
import { transformOf } from './placing.ts';
import { type Properties, Resource, strings, vectors } from './resource-file.ts';
import type { SceneFiles } from './scene-files.ts';

const CELL_M = { segments: 16, places: 64 };
/** `traffic/grid.gd` makes its keys alike. */
const ROWS = 2n ** 32n;

const pointsOf = (points: readonly Vec3[]) => vectors(Float32Array.from(points.flat()));
const listsOf = (lists: Lists) => Array.from(lists.first.subarray(1), (_, i) => listOf(lists, i));

/** Lists each item in the cells that its box meets. One with no box is left out. */
function gridOf(scene: SceneFiles, id: string, cellM: number, boxes: readonly (Box | undefined)[]): Resource {
  const cells = new Map<bigint, number[]>();
  for (const [item, box] of boxes.entries()) {
    if (!box) continue;
    for (let column = Math.floor(box.minX / cellM); column <= box.maxX / cellM; column++) {
      for (let row = Math.floor(box.minZ / cellM); row <= box.maxZ / cellM; row++)
        append(cells, BigInt(column) * ROWS + BigInt(row), item);
    }
  }
  const packed = new Map(Array.from(cells, ([key, items]) => [key, Int32Array.from(items)]));
  return new Resource('Resource', id, { script: scene.script('traffic/grid'), cell_m: cellM, cells: packed });
}

/** Lines laid end to end on one scale, a metre apart, so that one search finds a place on any of them. */
function linesOf(
  scene: SceneFiles,
  id: string,
  first: Int32Array,
  points: Vec3[],
  alongM: ArrayLike<number>,
  more = {},
) {
  const scaleM = new Float64Array(points.length);
  for (let line = 0, startM = 0; line + 1 < first.length; startM = scaleM[first[++line] - 1] + 1)
    for (let i = first[line]; i < first[line + 1]; i++) scaleM[i] = startM + alongM[i];
  return new Resource('Resource', id, {
    script: scene.script('traffic/lines'),
    first,
    points: pointsOf(points),
    scale_m: scaleM,
    ...more,
  });
}

function laneColumns(scene: SceneFiles, { graph: { lanes }, paths, links }: TrafficNetwork): Properties {
  const each = (at: (i: number) => Vec3) => Array.from({ length: paths.first[lanes.length] }, (_, i) => at(i));
  const points = each((i) => [paths.x[i], paths.y[i], paths.z[i]]);
  const firsts = new Set(paths.first);
  const segments = points.map((_, i) => (firsts.has(i + 1) ? undefined : boxOf(points.slice(i, i + 2).map(planOf))));
  return {
    lanes: linesOf(scene, 'lanes', paths.first, points, paths.alongM, {
      segment_slants: pointsOf(each((i) => [paths.headingRad[i], paths.grade[i], paths.crossSlope[i]])),
      corner_slants: pointsOf(each((i) => [paths.cornerHeadingRad[i], paths.cornerGrade[i], paths.crossSlope[i]])),
      segments: gridOf(scene, 'segments', CELL_M.segments, segments),
    }),
    lane_ids: strings(lanes.map(({ id }) => id)),
    lane_roads: strings(lanes.map(({ road }) => road ?? '')),
    lane_names: strings(lanes.map(({ name }) => name ?? '')),
    lane_widths_m: Float32Array.from(lanes, ({ widthM }) => widthM),
    lane_first_link: links.firstOfLane,
  };
}

function linkColumns({ net: { links, speeds, roles, phases }, roads }: Simulation): Properties {
  const each = <Value>(of: (link: number) => Value) => Array.from(links.lane.keys(), of);
  return {
    ...{ lane: links.lane, offset_m: links.offsetM, length_m: links.lengthM, end_joint: links.endJoint },
    ...{ bay_from_m: links.bayFromM, bay_to_m: links.bayToM, hops_to_bay: links.hopsToBay },
    ...{ next: listsOf(links.next), previous: listsOf(links.previous), left: roles.left, right: roles.right },
    ...{ entry_mps: speeds.entryMps, slowest_mps: speeds.slowestMps, mean_mps: speeds.meanMps },
    speeds_mps: each((link) => {
      const first = speeds.firstSample[link];
      return first === NONE ? new Float32Array() : speeds.samplesMps.subarray(first, first + sampleCount(links, link));
    }),
    ...{
      appeal: roles.appeal,
      density: roles.density,
      road: roles.road,
      merges: roles.merges,
      reserved: roles.reserved,
    },
    ...{ indicator: Int32Array.from(roles.indicator), stop: roles.stop, prospect: roads.prospect },
    phases: each((link) =>
      Int32Array.from([phases.ofLink[link], ...(phases.alsoIn.get(link) ?? [])].filter((own) => own !== NONE)),
    ),
  };
}

function controlColumns({ zones, phases, links, indexOf }: TrafficNetwork, heads: readonly SignalHead[]): Properties {
  const pathsOf = (id: string) => [...listOf(links.next, links.firstOfLane[(indexOf.get(id) as number) + 1] - 1)];
  return {
    ...{ zone_first: zones.first, zone_from_m: zones.fromM, zone_to_m: zones.toM, zone_other_part: zones.otherPart },
    ...{ zone_other_from_m: zones.otherFromM, zone_other_to_m: zones.otherToM },
    ...{ zone_lead_m: zones.leadM, zone_yields: zones.yields },
    ...{ controller_first_phase: phases.first, phase_fixed_s: phases.fixedS },
    ...{ phase_amber_s: phases.amberS, phase_clearance_s: phases.clearanceS },
    controller_max_green_s: Float32Array.from(phases.first.subarray(1), (end, i) => maxGreenS(end - phases.first[i])),
    phase_may_idle: Uint8Array.from(phases.kinds, (kind) => Number(kind === 'cars')),
    signal_heads: heads.map((head) => transformOf(head)),
    signal_head_paths: heads.map(({ lanes }) =>
      Int32Array.from(lanes.filter((id) => indexOf.has(id)).flatMap(pathsOf)),
    ),
  };
}

/** The places where a car may start, and after them those where it may come in from an open end. */
function spotColumns(scene: SceneFiles, sim: Simulation): Properties {
  const { paths, links } = sim.net;
  const population = new Population(sim, undefined);
  const standing = population.spots();
  const spots = [...standing, ...population.entries()];
  const places = spots.map(({ link, atM }): Vec3 => {
    const { x, y, z } = paths.poseAt(links.lane[link], links.offsetM[link] + atM, new PathPose());
    return [x, y, z];
  });
  return {
    spot_link: Int32Array.from(spots, ({ link }) => link),
    spot_at_m: Float64Array.from(spots, ({ atM }) => atM),
    spot_places: pointsOf(places),
    spots: gridOf(
      scene,
      'spots',
      CELL_M.places,
      places.map((place) => boxOf([planOf(place)])),
    ),
    first_entry_spot: BigInt(standing.length),
    spot_spacing_m: population.spacingM,
    lane_km: population.laneM() / 1000,
  };
}

function walkColumns(scene: SceneFiles, net: TrafficNetwork, network: WalkNetwork): Properties {
  const { walks } = network;
  const first = new Int32Array(walks.length + 1);
  for (const [i, { points }] of walks.entries()) first[i + 1] = first[i] + points.length;
  const alongM = walks.flatMap(({ points }) => distancesAlong(points.map(planOf)));
  const hazards = walks.map((walk, i) =>
    network
      .hazardsOn(2 * i)
      .map(({ fromM, toM, spans }) => [
        ...[fromM, toM, Float64Array.from(spans.flatMap((span) => [span.link, span.fromM, span.toM]))],
        Int32Array.from(phasesToCross(net, walk, spans)),
      ]),
  );
  return {
    walks: linesOf(
      scene,
      'walks',
      first,
      walks.flatMap(({ points }) => points),
      alongM,
    ),
    walk_grid: gridOf(
      scene,
      'walk_grid',
      CELL_M.places,
      walks.map(({ points }) => boxOf([planOf(points[points.length >> 1])])),
    ),
    walk_ids: strings(walks.map(({ id }) => id)),
    walk_crowding_m: Float32Array.from(walks, (walk, i) => network.lengthM(2 * i) * appealOf(walk)),
    walk_gladness: Float32Array.from(walks, (_, i) => gladnessOf(network, 2 * i)),
    walk_is_marked: Uint8Array.from(walks, ({ isMarked }) => Number(isMarked === true)),
    walk_has_door: Uint8Array.from(walks, ({ building }) => Number(building !== undefined)),
    walk_hazards: hazards,
    leg_onward: Array.from({ length: 2 * walks.length }, (_, leg) => Int32Array.from(network.onward(leg))),
  };
}

export function trafficNetwork(
  scene: SceneFiles,
  net: TrafficNetwork,
  walks: WalkNetwork,
  heads: readonly SignalHead[],
): Properties {
  const sim = new Simulation(net, 0, THOUGHT_S, 0);
  const { largest, shortestM } = net.fleet;
  return {
    script: scene.script('traffic/network'),
    drives_on_right: net.graph.driveOn === 'right',
    ...{
      longest_m: largest.lengthM,
      widest_m: largest.widthM,
      shortest_m: shortestM,
      following_reach_m: net.followingReachM,
    },
    ...laneColumns(scene, net),
    ...linkColumns(sim),
    ...controlColumns(net, heads),
    ...spotColumns(scene, sim),
    ...walkColumns(scene, net, walks),
  };
}
