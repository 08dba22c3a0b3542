import type { GLTF, Node } from '@gltf-transform/core';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';

/** A crossroads with signals on a slope, a stop sign, and a road that crosses from one tile into the next. */
export const smallTown = (more: object = {}) =>
  buildWorld(
    checkWorld({
      version: 1,
      nodes: {
        cross: { x: 100, y: 2, z: 60, control: 'signals' },
        west: { x: 45, y: 1, z: 60, end: 'open' },
        north: { x: 104, y: 5, z: 8, end: 'open' },
        south: { x: 100, y: 0, z: 112, end: 'open' },
        east: { x: 165, y: 2, z: 62, control: 'all-way-stop' },
        lane: { x: 170, y: 2, z: 105, end: 'open' },
        farm: { x: 205, y: 3, z: 45, end: 'open' },
      },
      roads: {
        w: { from: 'west', to: 'cross', profile: 'city' },
        e: { from: 'cross', to: 'east', profile: 'city' },
        n: { from: 'cross', to: 'north', profile: 'city' },
        s: { from: 'cross', to: 'south', profile: 'city' },
        l: { from: 'east', to: 'lane' },
        f: { from: 'east', to: 'farm', profile: 'track', lanesForward: 1, lanesBackward: 1 },
      },
      ...more,
    }),
    { check: false },
  );

export function jsonOf(glb: Uint8Array): Required<GLTF.IGLTF> {
  const length = new DataView(glb.buffer, glb.byteOffset).getUint32(12, true);
  return JSON.parse(new TextDecoder().decode(glb.subarray(20, 20 + length)));
}

/** The triangles of a node that is only moved, each as three corners in world space. */
export function trianglesOf(node: Node): number[][][] {
  const origin = node.getWorldTranslation();
  return node
    .getMesh()
    .listPrimitives()
    .flatMap((primitive) => {
      const positions = primitive.getAttribute('POSITION').getArray();
      const indices = primitive.getIndices().getArray();
      const corner = (i: number) => origin.map((at, axis) => at + positions[indices[i] * 3 + axis]);
      return Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((n) => corner(i * 3 + n)));
    });
}

/** The edges that only one triangle has, each as the text of its two ends. */
export function openEdges(triangles: number[][][]): string[] {
  const edges = new Set(triangles.flatMap((corners) => corners.map((from, i) => `${from} ${corners[(i + 1) % 3]}`)));
  return [...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' '))).sort();
}
