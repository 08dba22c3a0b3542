import type { Vec3 } from '../../core/geometry/vector.ts';
import { readGraph } from '../../runtime/traffic/network/check-graph.ts';
import { TrafficNetwork } from '../../runtime/traffic/network/network.ts';
import { MIN_GREEN_S, maxGreenS } from '../../runtime/traffic/state/signals.ts';
import { fleetOf } from '../../runtime/traffic/vehicles.ts';
import type { Junction, JunctionArm, LaneGraph } from '../../world/built/lanes.ts';

/** Where a lane's cars wait: across its end. */
export interface StopLine {
  lane: string;
  junction: string;
  kind: 'signal' | 'stop' | 'give-way';
  at: Vec3;
  /** The way that cars cross it. */
  headingRad: number;
  widthM: number;
}

/** Signals that run as one. Each phase in turn shows green to its lanes, then amber, and then all are red. */
export interface SignalPlan {
  junctions: string[];
  phases: { lanes: string[]; minGreenS: number; maxGreenS: number; amberS: number; allRedS: number }[];
}

function haltAt({ control }: Junction, { sign }: JunctionArm): StopLine['kind'] | undefined {
  if (control === 'signals') return 'signal';
  return control === 'all-way-stop' ? 'stop' : sign;
}

export function stopLinesOf({ lanes, junctions }: Omit<LaneGraph, 'driveOn'>): StopLine[] {
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  return junctions.flatMap((junction) =>
    junction.arms.flatMap((arm) => {
      const kind = haltAt(junction, arm);
      const headingRad = (arm.headingRad + 3 * Math.PI) % (2 * Math.PI);
      return arm.incoming.flatMap((id) => {
        const lane = byId.get(id);
        const at = lane?.points.at(-1);
        return kind && lane && at ? { lane: id, junction: junction.id, kind, at, headingRad, widthM: lane.widthM } : [];
      });
    }),
  );
}

/** Only the lanes at signals decide their phases, and preparing those of a whole city would take seconds. */
export function aroundSignals({ driveOn, lanes, junctions: all }: LaneGraph): LaneGraph {
  const junctions = all.filter(({ control }) => control === 'signals');
  const near = new Set(
    junctions.flatMap(({ lanes, arms }) => [...lanes, ...arms.flatMap((arm) => [...arm.incoming, ...arm.outgoing])]),
  );
  const kept = lanes.filter(({ id, points }) => near.has(id) && points.flat().every(Number.isFinite));
  return { driveOn, junctions, lanes: kept };
}

/** The phases that our own traffic runs. */
export function signalsOf(built: LaneGraph): SignalPlan[] {
  const near = aroundSignals(built);
  if (near.lanes.length === 0) return [];
  const { phases, links, graph } = new TrafficNetwork(readGraph(near), fleetOf(false));
  const lanesOf = Array.from(phases.amberS, (): LaneGraph['lanes'] => []);
  for (const [link, phase] of phases.ofLink.entries())
    for (const own of [phase, ...(phases.alsoIn.get(link) ?? [])]) lanesOf[own]?.push(graph.lanes[links.lane[link]]);
  return Array.from(phases.first.subarray(1), (end, controller) => {
    const first = phases.first[controller];
    const own = lanesOf.slice(first, end);
    return {
      junctions: [...new Set(own.flat().flatMap(({ junction }) => junction ?? []))].sort(),
      phases: own.map((lanes, i) => ({
        lanes: lanes.map(({ id }) => id).sort(),
        minGreenS: phases.fixedS[first + i] || MIN_GREEN_S,
        maxGreenS: phases.fixedS[first + i] || maxGreenS(own.length),
        amberS: phases.amberS[first + i],
        allRedS: phases.clearanceS[first + i],
      })),
    };
  });
}
