import { DEG, type Vec3 } from '../../src/core/geometry/vector.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { MeshPart } from '../../src/world/built/mesh.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { PRESETS, WAY_PRESETS } from '../../src/world/document/presets.ts';
import type { Road } from '../../src/world/document/schema/road.ts';
import type { World } from '../../src/world/document/schema/world.ts';

export type Plan = Omit<World, 'version'>;
export type Triangle = [Vec3, Vec3, Vec3];

export const build = (plan: Plan) => buildWorld(checkWorld({ version: 1, ...plan }), { check: false });

/** Roads that run north along x = 0 from z = 0, each `lengthM` long. Their nodes are n0, n1 and so on. */
export function chain(roads: Partial<Road>[], lengthM = 120): Plan {
  const nodes = Array.from({ length: roads.length + 1 }, (_, i) => [`n${i}`, { x: 0, z: -i * lengthM, end: 'open' }]);
  for (const [, node] of nodes.slice(1, -1)) delete (node as { end?: string }).end;
  return {
    nodes: Object.fromEntries(nodes),
    roads: Object.fromEntries(roads.map((road, i) => [`r${i}`, { from: `n${i}`, to: `n${i + 1}`, ...road }])),
  };
}

/** Straight roads from a node `hub` at the origin, by their bearings. */
export function star(arms: Record<number, Partial<Road>>, hub: Partial<World['nodes'][string]> = {}): Plan {
  const plan: Plan = { nodes: { hub: { x: 0, z: 0, ...hub } }, roads: {} };
  for (const [deg, road] of Object.entries(arms)) {
    const rad = Number(deg) * DEG;
    plan.nodes[`end${deg}`] = { x: 120 * Math.sin(rad), z: -120 * Math.cos(rad), end: 'open' };
    plan.roads[`arm${deg}`] = { from: 'hub', to: `end${deg}`, fromPortDeg: Number(deg), ...road };
  }
  return plan;
}

/** Every pair of presets, once joined end to end and once at a T-junction. */
export function everyPair(): Plan {
  const names = Object.keys(PRESETS).filter((name) => !(name in WAY_PRESETS));
  const plan: Plan = { nodes: {}, roads: {} };
  for (const [row, a] of names.entries()) {
    for (const [column, b] of names.entries()) {
      if (column < row) continue;
      const node = (name: string, x: number, z: number, end?: 'open') => {
        plan.nodes[`${a}-${b}-${name}`] = { x: column * 200 + x, z: row * 150 + z, end };
        return `${a}-${b}-${name}`;
      };
      const road = (from: string, to: string, profile: string) => {
        // The one-way preset gets a lane back, so that it can meet the others.
        plan.roads[`${from}.${to}`] = { from, to, profile, ...(profile === 'race' && { lanesBackward: 1 }) };
      };
      const hub = node('hub', 0, 40);
      road(node('west', -50, 40, 'open'), hub, a);
      road(hub, node('east', 50, 40, 'open'), a);
      road(hub, node('south', 0, 95, 'open'), b);
      if (a === b) continue;
      const joint = node('joint', 0, 0);
      road(node('start', -70, 0, 'open'), joint, a);
      road(joint, node('finish', 70, 0, 'open'), b);
    }
  }
  return plan;
}

export function trianglesOf({ positions, indices }: Pick<MeshPart, 'positions' | 'indices'>): Triangle[] {
  const corner = (i: number) => Array.from(positions.subarray(3 * indices[i], 3 * indices[i] + 3)) as Vec3;
  return Array.from({ length: indices.length / 3 }, (_, i) => [corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)]);
}

export interface Layer {
  y: number;
  facesUp: boolean;
  part: MeshPart;
}

/** All that an upright line through a place meets, from the bottom up. */
export function layersAt(parts: readonly MeshPart[], x: number, z: number): Layer[] {
  const layers: Layer[] = [];
  for (const part of parts) {
    const { positions: p, indices } = part;
    const area = (i: number, j: number) => (p[i + 2] - z) * (p[j] - x) - (p[i] - x) * (p[j + 2] - z);
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
      const [u, v, w] = [area(b, c), area(c, a), area(a, b)];
      const sum = u + v + w;
      if (Math.abs(sum) < 1e-9 || Math.min(u / sum, v / sum, w / sum) < -1e-9) continue;
      layers.push({ y: (u * p[a + 1] + v * p[b + 1] + w * p[c + 1]) / sum, facesUp: sum > 0, part });
    }
  }
  return layers.sort((a, b) => a.y - b.y);
}

export const topAt = (parts: readonly MeshPart[], x: number, z: number) => layersAt(parts, x, z).at(-1);
