import { type BufferGeometry, CapsuleGeometry, Group, type Material, type Mesh, SphereGeometry } from 'three/webgpu';
import type { Vehicle } from '../../query.ts';
import { createVehicleScene, matt, solid, type VehicleScene } from '../../three/traffic/vehicle-scene.ts';
import type { Player } from './player.ts';

const STRIDE_RAD_PER_M = 2.4;
const LEG_M = 0.85;

/** The player's car, with wheels that steer, roll and ride, and the player on foot. */
export class Figures {
  readonly group = new Group();
  readonly #car: VehicleScene;
  readonly #person = new Group();
  readonly #legs: Mesh[];
  readonly #arms: Mesh[];
  #strideRad = 0;

  constructor(car: Vehicle) {
    this.#car = createVehicleScene(car);
    this.#legs = [-0.1, 0.1].map((x) => {
      const leg = solid(new CapsuleGeometry(0.09, LEG_M - 0.18).translate(x, -LEG_M / 2, 0), matt('#26324a'));
      return leg.translateY(LEG_M);
    });
    this.#arms = [-0.3, 0.3].map((x) =>
      solid(new CapsuleGeometry(0.06, 0.5).translate(x, -0.26, 0), matt('#f0690f')).translateY(1.4),
    );
    this.#person.add(
      solid(new CapsuleGeometry(0.24, 0.3).scale(1, 1, 0.65).translate(0, 1.15, 0), matt('#f0690f')),
      solid(new SphereGeometry(0.14).translate(0, 1.66, 0), matt('#f1f1ec', 0.3)),
      ...this.#legs,
      ...this.#arms,
    );
    this.group.add(this.#car.group, this.#person);
  }

  dispose(): void {
    this.group.removeFromParent();
    this.#car.dispose();
    for (const { geometry, material } of this.#person.children as Mesh<BufferGeometry, Material>[])
      for (const made of [geometry, material]) made.dispose();
  }

  update({ walker, braking, walkView }: Player, deltaS: number): void {
    this.#car.update(braking);
    this.#person.visible = walker !== undefined;
    if (!walker) return;
    this.#person.position.copy(walker.drawnPosition);
    this.#person.rotation.y = Math.atan2(-walkView.x, -walkView.z);
    const speedMps = Math.hypot(walker.velocity.x, walker.velocity.z);
    this.#strideRad += speedMps * deltaS * STRIDE_RAD_PER_M;
    this.#legs[0].rotation.x = (0.7 * Math.sin(this.#strideRad) * speedMps) / walker.spec.speedMps;
    this.#legs[1].rotation.x = this.#arms[0].rotation.x = -this.#legs[0].rotation.x;
    this.#arms[1].rotation.x = this.#legs[0].rotation.x;
  }
}
