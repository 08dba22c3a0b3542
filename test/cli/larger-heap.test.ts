import { expect, it } from 'vitest';
import { largerHeapMib } from '../../src/cli/larger-heap.ts';
import { gridTown } from '../build/towns.ts';

const GIB = 2 ** 30;

it('asks for a larger heap only for a world that needs one, on a machine that has it', () => {
  const [town, city] = [gridTown({ columns: 32 }), gridTown({ columns: 100 })];
  expect(largerHeapMib(town, 4 * GIB, 16 * GIB)).toBeUndefined();
  expect(largerHeapMib(city, 4 * GIB, 16 * GIB)).toBe(12 * 1024);
  expect(largerHeapMib(city, 4 * GIB, 4 * GIB)).toBeUndefined();
});
