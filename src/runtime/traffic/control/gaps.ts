import { NONE } from '../network/lists.ts';
import { NOTICE_S, OUTSIDER } from '../state/roads.ts';
import type { Simulation } from '../state/simulation.ts';
import { PassageWalk } from './grants.ts';

/** The least time between this car's clearing a zone and the next car's reaching it. */
const SAFETY_S = 1;
/** A faster car needs one more second of gap for each this many m/s that it would have to lose behind this one. */
const CLOSING_MPS_PER_S = 6;
/** In a longer zone, the other car can follow us once we are this far in. */
const COMMIT_M = 9;
/** A car sets off this long before those with earlier grants are out of its way. */
const ANTICIPATION_S = 1.2;
/** The part of its best acceleration that a car keeps up on average. */
const MEAN_EFFORT = 0.8;

const walk = new PassageWalk();

/** Roughly how long a car takes over a distance that ends on `link`. */
function secondsToCover(sim: Simulation, car: number, distanceM: number, link: number): number {
  if (distanceM <= 0) return 0;
  const speedMps = sim.cars.speedMps[car];
  const cruiseMps = sim.net.speeds.slowestMps[link];
  if (speedMps >= cruiseMps) return (2 * distanceM) / (speedMps + cruiseMps);
  const acceleration = MEAN_EFFORT * sim.cars.accelerationMps2[car];
  const runUpM = (cruiseMps * cruiseMps - speedMps * speedMps) / (2 * acceleration);
  if (distanceM > runUpM) return (cruiseMps - speedMps) / acceleration + (distanceM - runUpM) / cruiseMps;
  return (Math.sqrt(speedMps * speedMps + 2 * acceleration * distanceM) - speedMps) / acceleration;
}

/** Tells those who must yield to the planned passage that this car is coming. */
export function giveNotice(sim: Simulation, car: number): void {
  const { roads, cars } = sim;
  const { zones, speeds } = sim.net;
  const { timeS } = sim.totals;
  walk.begin(sim, car);
  do {
    const { part, link } = walk;
    if (zones.first[part] === zones.first[part + 1]) continue;
    const speedMps = speeds.slowestMps[link];
    const partOdoM = walk.endsInEntry ? walk.startOdoM : cars.gateOdoM[car];
    const atS =
      timeS + secondsToCover(sim, car, partOdoM - cars.odoM[car], link) - (partOdoM - walk.startOdoM) / speedMps;
    if (roads.comer[part] !== car && roads.comerUntilS[part] > timeS && roads.comerAtS[part] < atS) continue;
    roads.comer[part] = car;
    roads.comerAtS[part] = atS;
    roads.comerMps[part] = speedMps;
    roads.comerUntilS[part] = timeS + NOTICE_S;
  } while (walk.advance(sim, car));
}

/** The car that ours should let pass before it takes its passage, or `NONE`. `inTurn` is the rule of an all-way stop. */
export function carToYieldTo(sim: Simulation, car: number, inTurn: boolean): number {
  const { zones } = sim.net;
  walk.begin(sim, car);
  do {
    for (let zone = zones.first[walk.part]; zone < zones.first[walk.part + 1]; zone++) {
      if (!inTurn && !zones.yields[zone]) continue;
      if (isStillCrossing(sim, car, zone)) return sim.roads.claimant[zones.otherPart[zone]];
      if (isComing(sim, car, zone, inTurn)) return sim.roads.comer[zones.otherPart[zone]];
    }
  } while (walk.advance(sim, car));
  return NONE;
}

/**
 * Whether a granted car is still crossing. Waiting at the line is better than in the junction, which would hold up
 * others.
 */
function isStillCrossing(sim: Simulation, car: number, zone: number): boolean {
  const { cars, roads } = sim;
  const { zones } = sim.net;
  const part = zones.otherPart[zone];
  const other = roads.claimant[part];
  if (other === NONE || other === car) return false;
  const outOfWayM = Math.min(zones.otherToM[zone], zones.fromM[zone] - zones.leadM[zone]);
  const leftM = roads.claimOdoM[part] + outOfWayM - cars.odoM[other];
  if (leftM <= 0) return false;
  const ourS = secondsToCover(sim, car, walk.startOdoM + zones.fromM[zone] - cars.odoM[car], walk.link);
  return secondsToCover(sim, other, leftM, part >> 1) > ourS + ANTICIPATION_S;
}

function isComing(sim: Simulation, car: number, zone: number, inTurn: boolean): boolean {
  const { cars, roads } = sim;
  const { zones } = sim.net;
  const part = zones.otherPart[zone];
  const other = roads.comer[part];
  if (roads.comerUntilS[part] <= sim.totals.timeS || other === car) return false;
  if (inTurn && other !== OUTSIDER) return cars.standingS[other] > cars.standingS[car];
  const clearM = walk.startOdoM + Math.min(zones.toM[zone], zones.fromM[zone] + COMMIT_M) - cars.odoM[car];
  const ourS = secondsToCover(sim, car, clearM, walk.link);
  const theirS = roads.comerAtS[part] + zones.otherFromM[zone] / roads.comerMps[part] - sim.totals.timeS;
  const closingMps = Math.max(0, roads.comerMps[part] - clearM / Math.max(ourS, sim.stepS));
  return theirS < ourS + SAFETY_S + closingMps / CLOSING_MPS_PER_S;
}
