import { CircleGeometry, Color, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three/webgpu';
import { DEG, length2, wrapAngle } from '../../core/geometry/vector.ts';
import type { Traffic } from '../../runtime/traffic/traffic.ts';
import { SIGNAL_LAMP_RADIUS_M, SIGNAL_LAMPS } from '../../scenery/props/models/index.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { PropBatch, PropInstance } from '../../world/built/mesh.ts';

const LIGHT = { red: new Color(1.2, 0, 0.004), amber: new Color(1.7, 0.5, 0), green: new Color(0, 0.9, 0.16) };
/** A head belongs to the nearest arm whose drivers it faces. */
const FACING_RAD = 45 * DEG;
const FARTHEST_M = 40;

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
    const instances = props.filter(({ model, glb }) => model === 'signal' && !glb).flatMap((batch) => batch.instances);
    const origin = new Vector3(...(instances[0]?.at ?? [0, 0, 0]));
    const arms = armsOf(graph);
    this.#heads = instances.map((head) => ({
      matrix: new Matrix4()
        .makeRotationY(-head.headingRad)
        .scale(new Vector3().setScalar(head.scale))
        .setPosition(new Vector3(...head.at).sub(origin)),
      paths: pathsOf(head, arms),
    }));
    const lens = new CircleGeometry(SIGNAL_LAMP_RADIUS_M, 12).rotateY(Math.PI);
    this.mesh = new InstancedMesh(lens, new MeshBasicMaterial(), Math.max(1, instances.length));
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

function armsOf({ lanes, junctions }: LaneGraph) {
  const byId = new Map(lanes.map((lane) => [lane.id, lane]));
  const pathsAfter = (id: string) => byId.get(id)?.next.filter((path) => byId.has(path)) ?? [];
  const arms = junctions.flatMap((junction) => (junction.control === 'signals' ? junction.arms : []));
  return arms
    .map((arm) => ({ ...arm, paths: arm.incoming.flatMap(pathsAfter) }))
    .filter(({ paths }) => paths.length > 0);
}

function pathsOf(head: PropInstance, arms: ReturnType<typeof armsOf>): string[] {
  let nearest = { apartM: FARTHEST_M, paths: [] as string[] };
  for (const { at, headingRad, paths } of arms) {
    const apartM = length2(at[0] - head.at[0], at[2] - head.at[2]);
    if (apartM < nearest.apartM && Math.abs(wrapAngle(headingRad - head.headingRad)) < FACING_RAD)
      nearest = { apartM, paths };
  }
  return nearest.paths;
}
