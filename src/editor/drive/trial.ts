import { BoxGeometry, Group, Mesh, MeshBasicMaterial } from 'three/webgpu';
import type { Xyz } from '../../query.ts';
import { CheckpointRoute, GATE_WIDTH_M } from '../../world/markers/checkpoint-route.ts';
import type { PlacedMarker } from '../../world/markers/place-markers.ts';

const GATE = { heightM: 5, barM: 0.35 };
const LOOKS = { next: new MeshBasicMaterial({ color: '#ffb020' }), later: new MeshBasicMaterial({ color: '#cfd8e3' }) };
const CUBE = new BoxGeometry();
const MOVING_MPS = 0.5;

function gateOf({ x, y, z, headingRad, widthM = GATE_WIDTH_M }: PlacedMarker): Group {
  const { heightM, barM } = GATE;
  const bar = (rightM: number, upM: number, wideM: number, highM: number) => {
    const mesh = new Mesh(CUBE, LOOKS.later);
    mesh.position.set(rightM, upM, 0);
    mesh.scale.set(wideM, highM, barM);
    return mesh;
  };
  const gate = new Group().add(
    ...[-1, 1].map((side) => bar((side * widthM) / 2, heightM / 2, barM, heightM)),
    bar(0, heightM, widthM + barM, 2 * barM),
  );
  gate.position.set(x, y, z);
  gate.rotation.y = -headingRad;
  return gate;
}

/** One timed run through the checkpoints of a route, with their gates. The clock starts when the car does. */
export class Trial {
  readonly group = new Group();
  readonly route: CheckpointRoute;
  #timeS = 0;

  private constructor(route: CheckpointRoute) {
    this.route = route;
    this.group.add(...route.checkpoints.map(gateOf));
    this.#light();
  }

  /** On the route of the spawn point if that has checkpoints, and else on the first that has. */
  static of(markers: readonly PlacedMarker[], spawn: PlacedMarker | undefined): Trial | undefined {
    const gates = markers.filter(({ kind }) => kind === 'checkpoint');
    const first = gates.find(({ route }) => route === spawn?.route) ?? gates[0];
    return first && new Trial(new CheckpointRoute(spawn ? [spawn, ...gates] : gates, { route: first.route }));
  }

  get status(): string {
    const { passed, checkpoints, finished } = this.route;
    const time = `${this.#timeS.toFixed(1)} s`;
    return finished ? `finished in ${time}` : `checkpoint ${passed + 1} of ${checkpoints.length} · ${time}`;
  }

  advance(deltaS: number, position: Xyz, speedMps: number): void {
    if (!this.route.finished && (this.#timeS > 0 || Math.abs(speedMps) > MOVING_MPS)) this.#timeS += deltaS;
    if (this.route.update(position)) this.#light();
  }

  #light(): void {
    for (const [i, gate] of this.group.children.entries()) {
      gate.visible = i >= this.route.passed;
      for (const bar of gate.children as Mesh[]) bar.material = i === this.route.passed ? LOOKS.next : LOOKS.later;
    }
  }
}
