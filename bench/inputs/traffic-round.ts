import type { Traffic } from '../../src/runtime/traffic/public.ts';
import type { Round } from '../runner/case.ts';

export interface TrafficProof {
  cars: number;
  meanSpeedMps?: number;
}

/** A round that runs traffic on for a time. */
export const trafficRound =
  (traffic: Traffic, seconds: number): Round<TrafficProof> =>
  () => {
    const before = traffic.statistics().vehicleUpdates;
    traffic.advance(seconds);
    const { vehicleUpdates, cars, meanSpeedMps } = traffic.statistics();
    return { units: vehicleUpdates - before, proof: { cars, meanSpeedMps } };
  };
