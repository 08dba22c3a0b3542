import { Box3, Vector3 } from 'three/webgpu';
import { expect, it } from 'vitest';
import { backdrop } from '../../src/editor/backdrop.ts';

const BOUNDS = new Box3(new Vector3(0, -2, 0), new Vector3(1000, 0, 1000));

const waterBetween = (fromZ, toZ) => ({
  surface: 'water',
  positions: Float64Array.of(0, -1, fromZ, 0, -1, toZ, 1000, -1, toZ, 1000, -1, fromZ),
  indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
});

it('lays grass round a world that a river passes through', () => {
  expect(backdrop([waterBetween(500, 540)], BOUNDS).surface).toBe('ground');
});

it('lays a sea round a world with a coast', () => {
  expect(backdrop([waterBetween(960, 1000)], BOUNDS).surface).toBe('water');
});
