import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  SphereGeometry,
} from 'three/webgpu';
import type { Vehicle } from '../../query/index.ts';
import { rideHeightOf } from '../../query/vehicle/spec.ts';
import { mergeGeometry, wholeMesh } from '../../three/geometry.ts';
import { type CarModel, carModel } from '../../three/traffic/car-model.ts';
import { VEHICLE_SIZES } from '../../traffic/public.ts';
import type { Player } from './player.ts';

const TYRE_WIDTH_M = 0.25;
const STRIDE_RAD_PER_M = 2.4;
const LEG_M = 0.85;

const matt = (color: string, roughness = 0.8) => new MeshStandardMaterial({ color, roughness });

function solid(geometry: BufferGeometry, material: Material): Mesh {
  return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
}

/** The player's car, with wheels that steer, roll and ride, and the player on foot. Made once, and kept. */
export class Figures {
  readonly group = new Group();
  readonly #car = new Group();
  readonly #wheels: Group[];
  readonly #brakeLamps: Mesh;
  readonly #person = new Group();
  readonly #legs: Mesh[];
  readonly #arms: Mesh[];
  #strideRad = 0;

  constructor({ spec, wheels }: Vehicle) {
    const model = carModel(VEHICLE_SIZES[0], { tyres: false });
    const part = (name: keyof CarModel, material: Material) =>
      solid(mergeGeometry([wholeMesh(model[name])], [0, rideHeightOf(spec), 0], 1), material);
    this.#brakeLamps = part('brake', new MeshBasicMaterial({ color: new Color(1.1, 0, 0.004) }));
    this.#wheels = wheels.map(() => wheelFigure(spec.wheelRadiusM));
    this.#car.add(
      part('paint', matt('#f0690f', 0.3)),
      part('glass', matt('#141c24', 0.12)),
      part('trim', new MeshStandardMaterial({ vertexColors: true, roughness: 0.65 })),
      this.#brakeLamps,
      ...this.#wheels,
    );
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
    this.group.add(this.#car, this.#person);
  }

  update({ car, walker, braking, walkView }: Player, deltaS: number): void {
    this.#car.position.copy(car.drawnPosition);
    this.#car.quaternion.set(car.drawnRotation.x, car.drawnRotation.y, car.drawnRotation.z, car.drawnRotation.w);
    this.#brakeLamps.visible = braking;
    for (let i = 0; i < car.wheels.length; i++) {
      const { centre, steer, rollRad } = car.wheels[i];
      this.#wheels[i].position.copy(centre);
      this.#wheels[i].rotation.set(-rollRad, -Math.atan(steer), 0, 'YXZ');
    }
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

/** A tyre and a spoked rim, so that it is seen to turn. */
function wheelFigure(radiusM: number): Group {
  const disc = (share: number, widthM: number) =>
    new CylinderGeometry(radiusM * share, radiusM * share, widthM, 20).rotateZ(Math.PI / 2);
  const spokes = [0, 1, 2].map((i) =>
    solid(new BoxGeometry(TYRE_WIDTH_M + 0.02, 1.3 * radiusM, 0.05).rotateX((i * Math.PI) / 3), matt('#c9cdd2', 0.35)),
  );
  return new Group().add(
    solid(disc(1, TYRE_WIDTH_M), matt('#232427')),
    solid(disc(0.68, TYRE_WIDTH_M + 0.01), matt('#4a4f55')),
    ...spokes,
  );
}
