import type { Point } from '../../src/core/geometry/vector.ts';
import type { ChunkStream } from '../../src/pipeline/streaming/chunk-stream.ts';
import { Vehicle } from '../../src/query.ts';
import { RoamingPilot } from '../../src/runtime/control/roaming-pilot.ts';

const FRAME_S = 1 / 10;
const STUCK_S = 20;

/** An autopilot's car on a stream. Its clock stands still while chunks are late, so the drive is always the same. */
export class LongDrive {
  drivenM = 0;
  /** Where a wheel was on anything but road. */
  readonly strays: Point[] = [];
  readonly junctions = new Set<string>();
  readonly car: Vehicle;
  readonly #stream: ChunkStream;
  readonly #pilot: RoamingPilot;

  private constructor(stream: ChunkStream, start: Point, towardRad: number) {
    this.#stream = stream;
    this.#pilot = new RoamingPilot(stream, { towardRad, corneringMps2: 5 });
    this.car = new Vehicle(stream.surface, this.#pilot.startNear(start));
  }

  /** On the first road from `near` eastward. */
  static async start(stream: ChunkStream, near: Point, towardRad: number): Promise<LongDrive> {
    for (const start = { ...near }; ; start.x += stream.solidM) {
      stream.follow(start);
      await stream.ready();
      if (stream.lanes.lanes.length > 0) return new LongDrive(stream, start, towardRad);
    }
  }

  async driveOn(distanceM: number): Promise<void> {
    const { car } = this;
    const steer = () => {
      this.#watchWheels();
      return this.#pilot.drive(car);
    };
    for (let stoodS = 0, endM = this.drivenM + distanceM; this.drivenM < endM; ) {
      this.#stream.follow(car.position);
      await this.#stream.ready();
      car.advance(FRAME_S, steer);
      this.drivenM += car.speedMps * FRAME_S;
      stoodS = car.speedMps < 1 ? stoodS + FRAME_S : 0;
      if (stoodS > STUCK_S) throw new Error(`The car is stuck at ${car.position.x}, ${car.position.z}.`);
    }
  }

  #watchWheels(): void {
    const { wheels, position } = this.car;
    const hits = wheels.filter(({ grounded }) => grounded).map(({ hit }) => hit);
    if (hits.some(({ surface }) => surface !== 'road')) this.strays.push({ x: position.x, z: position.z });
    for (const { owner } of hits) if (owner?.kind === 'junction') this.junctions.add(owner.id);
  }
}
