import { Document, NodeIO } from '@gltf-transform/core';
import { describe, expect, it } from 'vitest';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { groundParts, hitsAt, trianglesOf } from './support.ts';

const SIDE = 21;
const hillY = (x: number, z: number) => 6 * Math.exp(-(x * x) / 8000) + 0.1 * z;

/** A hill 400 m wide, stored turned, scaled and moved, as Blender leaves objects. */
function hillGlb(): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const positions = Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [u, v] = [(i % SIDE) - 10, Math.floor(i / SIDE) - 10];
    return [u, (hillY(20 * v, -20 * u) - 50) / 20, v];
  });
  const indices = positions.flatMap(([u, , v], i) =>
    u < 10 && v < 10 ? [i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1] : [],
  );
  const primitive = document
    .createPrimitive()
    .setAttribute(
      'POSITION',
      document.createAccessor('', buffer).setType('VEC3').setArray(new Float32Array(positions.flat())),
    )
    .setIndices(document.createAccessor('', buffer).setArray(new Uint16Array(indices)));
  const hill = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  hill.setScale([20, 20, 20]).setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
  document.createScene().addChild(document.createNode().setTranslation([0, 50, 0]).addChild(hill));
  return new NodeIO().writeBinary(document);
}

const bytes = await hillGlb();

function build(y: number | undefined, include?: boolean, file = bytes) {
  const world: World = {
    version: 1,
    nodes: { west: { x: -160, y, z: 0 }, east: { x: 160, y, z: 0 } },
    roads: { road: { from: 'west', to: 'east', via: [{ x: 0, y, z: 0 }] } },
    terrain: { kind: 'model', file: 'hill.glb', include },
  };
  return buildWorld(world, { files: new Map([['hill.glb', file]]) });
}

describe('the user’s own ground', () => {
  it('is left as it is, with the road draped over it on banks', () => {
    const { parts, lanes, diagnostics } = build(undefined);
    expect(diagnostics).toEqual([]);
    const own = [...trianglesOf(parts.filter(({ owner }) => owner.id === 'hill.glb'))];
    expect(own).toHaveLength(2 * 20 * 20);
    for (const [x, y, z] of own.flat()) expect(y).toBeCloseTo(hillY(x, z), 3);
    for (const [x, y, z] of lanes.flatMap(({ points }) => points)) {
      expect(y - hillY(x, z)).toBeGreaterThan(0);
      expect(y - hillY(x, z)).toBeLessThan(3);
    }
  });

  it('can be left out of the build; banks still run down into it', () => {
    const banks = [...trianglesOf(groundParts(build(9, false).parts))];
    expect(hitsAt(banks, 0, 4)[0]).toBeGreaterThan(8);
    expect(hitsAt(banks, 0, 7.9)[0]).toBeLessThan(hillY(0, 7.9));
    expect(hitsAt(banks, 0, 60)).toEqual([]);
  });

  it('is a diagnostic where it rises through a road', () => {
    const found = build(3).diagnostics.filter(({ code }) => code === 'ground-through-road');
    expect(found).toMatchObject([{ severity: 'error', ids: ['road'] }]);
    expect(Math.abs(found[0].at[0])).toBeLessThan(10);
  });

  it('is refused if it is cut short, or no GLB', () => {
    expect(() => build(0, true, bytes.slice(0, 900))).toThrow(/hill.glb: .* truncated/);
    expect(() => build(0, true, new TextEncoder().encode('{ "asset": {} }'))).toThrow(/not a GLB/);
  });
});
