// The rules: fetch a parcel, and take it to a door before the time is up. They know nothing of the page.
import { type Contact, type Drive, Gps, type Guide, type LoadedBuild, type Route } from 'roadloom/query';

const TRIP_M = { least: 120, most: 1200 };
const TRIES = 40;
/** The car must stand this near to the place where cars stop for a door. */
const AT_DOOR = { reachM: 9, speedMps: 1.5 };
/** The time allowed, from that which the law would take on empty roads. */
const TIME = { factor: 1.5, extraS: 25 };
const PAY = { base: 10, perSpareS: 0.2, perCrashMps: 0.5 };
const CRASH_MPS = 2.5;

interface Address {
  name: string;
  x: number;
  y: number;
  z: number;
}

/** Doors, or in a world that has too few, the middles of its streets. */
function addressesOf({ places, graph }: LoadedBuild): Address[] {
  const at = ([x, y, z]: number[], name = 'the marked place') => ({ name, x, y, z });
  const doors = places.buildings.flatMap(({ name, address, stop }) => (stop ? at(stop.at, name ?? address) : []));
  const streets = graph.lanes.filter(({ road, access }) => road && !access);
  return doors.length > 1 ? doors : streets.map(({ points, name }) => at(points[(points.length - 1) >> 1], name));
}

export class Deliveries {
  /** There is none where no address can be reached. */
  job: { to: Address; guide: Guide; hasParcel: boolean; leftS: number; damage: number } | undefined;
  route: Route | undefined;
  earned = 0;
  readonly #drive: Drive;
  readonly #gps: Gps;
  readonly #addresses: Address[];
  readonly #tell: (news: string) => void;

  constructor(build: LoadedBuild, drive: Drive, tell: (news: string) => void) {
    [this.#drive, this.#gps, this.#addresses, this.#tell] = [drive, new Gps(build.graph), addressesOf(build), tell];
    drive.collisions.onContact = (contact) => this.#crash(contact);
    this.#setOff(false);
  }

  advance(deltaS: number): void {
    const [{ job }, { pose, car }] = [this, this.#drive];
    if (!job) return;
    this.route = job.guide.update(pose);
    if (job.hasParcel) job.leftS -= deltaS;
    const awayM = Math.hypot(job.to.x - pose.x, job.to.y - pose.y, job.to.z - pose.z);
    const hasArrived = awayM < AT_DOOR.reachM && Math.abs(car.speedMps) < AT_DOOR.speedMps;
    if (!hasArrived && job.leftS > 0) return;
    const pay = Math.max(0, Math.round(PAY.base + PAY.perSpareS * job.leftS - job.damage));
    if (job.hasParcel && hasArrived) this.earned += pay;
    this.#tell(!job.hasParcel ? 'Parcel on board' : hasArrived ? `Delivered! +${pay}` : 'Too late');
    this.#setOff(!job.hasParcel);
  }

  #crash({ byPlayer, speedMps }: Contact): void {
    if (!byPlayer || speedMps < CRASH_MPS) return;
    if (this.job?.hasParcel) this.job.damage += PAY.perCrashMps * speedMps;
    this.#tell(`Crash at ${Math.round(speedMps * 3.6)} km/h${this.job?.hasParcel ? '. Mind the parcel!' : ''}`);
  }

  /** Picks an address that is not too near or too far, and that can be reached. */
  #setOff(hasParcel: boolean): void {
    const { pose } = this.#drive;
    const misfitM = ({ x, z }: Address) => {
      const awayM = Math.hypot(x - pose.x, z - pose.z);
      return Math.max(0, TRIP_M.least - awayM, awayM - TRIP_M.most) + Math.random();
    };
    const ranked = this.#addresses.map((to) => ({ to, misfitM: misfitM(to) })).sort((a, b) => a.misfitM - b.misfitM);
    this.job = this.route = undefined;
    // Where the law leaves no way, as at the edge of a map, the GPS bends it.
    for (const style of ['legal', 'arcade'] as const) {
      for (const { to } of ranked.slice(0, TRIES)) {
        const route = this.#gps.route(pose, to, { style });
        if (!route || route.lengthM < 2 * AT_DOOR.reachM) continue;
        const leftS = TIME.factor * route.timeS + TIME.extraS;
        this.job = { to, hasParcel, guide: this.#gps.guide(to, { style }), leftS, damage: 0 };
        return;
      }
    }
  }
}
