// What a driver does about somebody who drives at them, or who stands in their way for long.

import { NONE } from '../network/lists.ts';
import { knotAt } from '../state/manoeuvres.ts';
import type { BlockedSpan } from '../state/obstacles.ts';
import type { Simulation } from '../state/simulation.ts';
import { VEHICLE_SIZES } from '../vehicles.ts';
import { linkBeside } from './choose-lane.ts';
import { linksAhead } from './way-ahead.ts';

/** Something is a threat if it comes this fast, and would be here within this time. */
const THREAT_MPS = 2;
const THREAT_S = 3.5;
const HORN_S = 0.9;
export const HORN_REST_S = 5;
/** A driver who has stood this long right behind an obstacle sounds the horn, once. */
const FED_UP_S = 9;
const RIGHT_BEHIND_M = 10;
/** A swerve takes this long, and this far at least. Where no lane lies beside, it goes this far into the gutter. */
const SWERVE_S = 0.7;
const SWERVE_M = 4;
const GUTTER_M = 0.2;
const HOLD_M = 8;
const RETURN_M = 16;

function soundHorn({ manoeuvres, totals }: Simulation, id: number): void {
  if (manoeuvres.hornUntilS.has(id)) return;
  manoeuvres.hornUntilS.set(id, totals.timeS + HORN_S);
  manoeuvres.horns.push(id);
}

/** To the edge of its lane, away from the threat; to the curb if that comes straight on. */
function swerve(sim: Simulation, car: number, threat: BlockedSpan): void {
  const { cars, net, manoeuvres } = sim;
  const [link, odoM, current] = [cars.link[car], cars.odoM[car], manoeuvres.byCar.get(cars.id[car])];
  if ((current && current.kind !== 'join') || sim.isChanging(car) || !sim.isInBay(car)) return;
  const outer = net.graph.driveOn === 'right' ? 1 : -1;
  const side = (outer * (threat.leftM + threat.rightM)) / 2 > 1 ? -outer : outer;
  const spareM = (net.graph.lanes[net.links.lane[link]].widthM - VEHICLE_SIZES[cars.vehicle[car]].widthM) / 2;
  const hasGutter = side === outer && linkBeside(sim, link, side) === NONE;
  const rightM = side * Math.max(0, spareM + (hasGutter ? GUTTER_M : -GUTTER_M));
  const outM = odoM + Math.max(SWERVE_M, SWERVE_S * cars.speedMps[car]);
  // It must be back in the middle of its lane before the junction.
  const endM = Math.min(outM + HOLD_M + RETURN_M, cars.gateOdoM[car]);
  if (endM < outM + HOLD_M + SWERVE_M) return;
  manoeuvres.byCar.set(cars.id[car], {
    kind: 'swerve',
    knots: [knotAt(current?.knots, odoM), [outM, rightM, 0], [outM + HOLD_M, rightM, 0], [endM, 0, 0]],
  });
}

export function watchForThreats(sim: Simulation, car: number): void {
  const { cars } = sim;
  if (cars.hidden[car]) return;
  for (const { link, startM } of linksAhead(sim, car)) {
    for (let mark = sim.obstacles.firstOn(link); mark; mark = mark.next) {
      const gapM = startM + mark.fromM - cars.lengthM[car] / 2;
      if (gapM < 0) continue;
      const isThreat = mark.alongMps < -THREAT_MPS && gapM < THREAT_S * (cars.speedMps[car] - mark.alongMps);
      const isFedUp = mark.isParked && gapM < RIGHT_BEHIND_M && Math.abs(cars.standingS[car] - FED_UP_S) < 1;
      if (isThreat || isFedUp) soundHorn(sim, cars.id[car]);
      if (isThreat) swerve(sim, car, mark);
    }
  }
}
