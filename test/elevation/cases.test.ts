import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { contains } from '../../src/core/geometry/polygons.ts';
import { withElevation } from '../../src/import/elevation/with-elevation.ts';
import { groundOf } from '../../src/scenery/terrain/ground.ts';
import { parseWorld } from '../../src/world/document/parse-world.ts';
import { casePath } from '../support/paths.ts';

const read = (name: string) => readFileSync(casePath(`elevation/${name}`));
const placed = (name: string, world: string) =>
  withElevation(parseWorld(read(`at-${world}.json`).toString()), [{ name, bytes: read(name) }]);

describe('the ground at the origin', () => {
  it.each([
    ['belgian-grid.tif', 'brussels', 100, 1],
    ['south-west-axes.tif', 'cape-town', 100, 1],
    ['scale-in-tiepoint.tif', '50n-9e', 100, 0.1],
    ['utm-with-base-crs.tif', '50n-9e', 100, 0.1],
    ['lerc-void.tif', '50n-9e', 100, 1],
    ['band-in-feet.tif', '50n-9e', 30.48, 0.1],
    ['polder.asc', 'polder', -2, 0.1],
    ['N55E009.hgt.gz', '55n', 50, 0.1],
  ])('of %s at %s is at %d', async (name, place, y, toleranceM) => {
    const { world, warnings } = await placed(name, place);
    expect(Math.abs(groundOf(world).heightAt(0, 0) - y)).toBeLessThan(toleranceM);
    const waters = Object.values(world.areas ?? {}).map(({ outline }) => outline.map(([x, z]) => ({ x, z })));
    expect([warnings, world.terrain.waterY, contains(waters, { x: 0, z: 0 })]).toEqual([[], undefined, false]);
  });

  it.each([
    ['lzma.tif', /uses the compression LZMA, which is not read here/],
    ['big-endian.tif', /uses the floating-point predictor in big-endian order, which is not read here/],
  ])('of %s is refused by its cause', (name, message) => expect(placed(name, '50n-9e')).rejects.toThrow(message));
});
