import { CircleGeometry, Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three/webgpu';
import type { Traffic } from '../../runtime/traffic/traffic.ts';
import { signalHeadsOf } from '../../scenery/props/lights.ts';
import { SIGNAL_LAMP_RADIUS_M, SIGNAL_LAMPS } from '../../scenery/props/models/index.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { PropBatch } from '../../world/built/mesh.ts';

const LIGHT = { red: new Color(1.2, 0, 0.004), amber: new Color(1.7, 0.5, 0), green: new Color(0, 0.9, 0.16) };

interface Head {
  /** From the model's space to that of the mesh. */
  matrix: Matrix4;
  paths: string[];
}

/** The lit lens of each of the built-in signal heads. */
export class SignalLamps {
  readonly mesh: InstancedMesh<CircleGeometry, MeshBasicMaterial>;
  readonly #heads: Head[];
  readonly #matrix = new Matrix4();

  constructor(graph: LaneGraph, props: readonly PropBatch[]) {
    const heads = signalHeadsOf(
      graph,
      props.filter(({ glb }) => !glb),
    );
    const origin = new Vector3(...(heads[0]?.instance.at ?? [0, 0, 0]));
    const byId = new Map(graph.lanes.map((lane) => [lane.id, lane]));
    this.#heads = heads.map(({ head, instance }) => ({
      matrix: new Matrix4()
        .makeRotationY(-instance.headingRad)
        .scale(new Vector3().setScalar(instance.scale))
        .setPosition(new Vector3(...instance.at).sub(origin)),
      paths: head.lanes.flatMap((id) => byId.get(id)?.next.filter((path) => byId.has(path)) ?? []),
    }));
    const lens = new CircleGeometry(SIGNAL_LAMP_RADIUS_M, 12).rotateY(Math.PI);
    this.mesh = new InstancedMesh(lens, new MeshBasicMaterial(), Math.max(1, heads.length));
    this.mesh.name = 'signal lamps';
    this.mesh.position.copy(origin);
    this.mesh.frustumCulled = false;
    this.mesh.setColorAt(0, LIGHT.red);
  }

  update(traffic: Traffic): void {
    const { mesh } = this;
    mesh.count = 0;
    for (const { matrix, paths } of this.#heads) {
      if (paths.length === 0) continue;
      const aspect = aspectOf(traffic, paths);
      mesh.setColorAt(mesh.count, LIGHT[aspect]);
      mesh.setMatrixAt(mesh.count++, this.#matrix.makeTranslation(...SIGNAL_LAMPS[aspect]).premultiply(matrix));
    }
    mesh.visible = mesh.count > 0;
    mesh.instanceMatrix.needsUpdate = true;
    if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
  }

  dispose(): void {
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
    this.mesh.dispose();
    this.mesh.removeFromParent();
  }
}

/** The aspect of a signal head, which is the most permissive among its paths. */
function aspectOf(traffic: Traffic, paths: readonly string[]): keyof typeof LIGHT {
  let aspect: keyof typeof LIGHT = 'red';
  for (const path of paths) {
    const state = traffic.pathState(path);
    if (state === 'green' || state === 'free') return 'green';
    if (state === 'amber') aspect = state;
  }
  return aspect;
}
