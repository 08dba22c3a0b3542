import { describe, expect, it } from 'vitest';
import { resolveMaterial } from '../../src/scenery/materials/resolve-material.ts';
import { BUILT_IN_MODELS, propBatch, reachOf, SIGNAL_LAMPS } from '../../src/scenery/props/models/index.ts';
import { HEADROOM_M } from '../../src/world/built/footprint.ts';
import type { PropInstance } from '../../src/world/built/mesh.ts';

const one: PropInstance[] = [{ at: [1, 2, 3], headingRad: 0, scale: 2 }];
/** Structures that a world has few of may be richer than what lines every street. */
const MOST_TRIANGLES = { gantry: 600, grandstand: 1800 };
/** A parked car has a far model of 20 triangles. */
const CAR_TRIANGLES = 900;
const SINKS_NO_FOOT = /^(car-|signal-head)/;

describe('built-in models', () => {
  it.each(BUILT_IN_MODELS)('%s is light, stands in the ground and has unit normals', (model) => {
    const { meshes } = propBatch(model, one);
    expect(meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0)).toBeLessThan(
      MOST_TRIANGLES[model] ?? (model.startsWith('car-') ? CAR_TRIANGLES : 260),
    );
    const heights = meshes.flatMap((mesh) => [...mesh.positions].filter((_, i) => i % 3 === 1));
    expect(Math.min(...heights) < 0).toBe(!SINKS_NO_FOOT.test(model));
    for (const { normals, material } of meshes) {
      expect(resolveMaterial(material).name).toBe(material);
      for (let i = 0; i < normals.length; i += 3) expect(Math.hypot(...normals.subarray(i, i + 3))).toBeCloseTo(1, 4);
    }
  });

  it('keeps the crown of the street tree and the arm of the lamp above the headroom', () => {
    expect(reachOf('tree', HEADROOM_M)).toBeLessThan(1.2);
    expect(reachOf('tree')).toBeGreaterThan(2.5);
    expect(reachOf('lamp', HEADROOM_M)).toBeLessThan(0.15);
  });

  it('has a lens that faces -Z just behind each signal lamp', () => {
    const [{ positions, normals }] = propBatch('signal', one).meshes;
    for (const [x, y, z] of Object.values(SIGNAL_LAMPS)) {
      const rim = [...normals.keys()].filter(
        (i) =>
          i % 3 === 0 &&
          normals[i + 2] < -0.99 &&
          Math.hypot(positions[i] - x, positions[i + 1] - y) < 0.12 &&
          positions[i + 2] - z > 0 &&
          positions[i + 2] - z < 0.01,
      );
      expect(rim).toHaveLength(10);
    }
  });

  it('names the nearest model for a misspelt one', () => {
    expect(() => propBatch('lmap', one)).toThrow(/no model "lmap".*"lamp"/);
  });
});

describe("the user's models", () => {
  const world = { models: { tree: { file: 'elm.glb', scale: 3 } } };
  const glb = (declaredBytes: number) => new Uint8Array(Uint32Array.of(0x46546c67, 2, declaredBytes).buffer);

  it('take the place of a built-in one, at their own scale', () => {
    const batch = propBatch('tree', one, world, new Map([['elm.glb', glb(12)]]));
    expect(batch).toMatchObject({ meshes: [], glb: glb(12), instances: [{ scale: 6 }] });
  });

  it.each([
    [undefined, /models.tree.file.*not loaded/],
    [new TextEncoder().encode('{"asset":{"version":"2.0"}}'), /not binary glTF/],
    [glb(400), /cut short/],
  ])('are refused when they cannot be read (%#)', (bytes, message) => {
    expect(() => propBatch('tree', one, world, new Map(bytes ? [['elm.glb', bytes]] : []))).toThrow(message);
  });
});
