import { existsSync, readFileSync } from 'node:fs';
import { lerp } from '../../src/core/geometry/vector.ts';
import { Random } from '../../src/core/random/random.ts';
import { type BuiltWorld, buildWorld, importWorld } from '../../src/index.ts';
import { WorldSurface, worldColliders } from '../../src/query.ts';
import { dataPath, NO_DATA } from '../../test/support/outside-data.ts';
import { checkHeights, ourColumns, peerColumns } from '../inputs/column-queries.ts';
import { defineCase } from '../runner/case.ts';

const MAP = dataPath('osm/city/ordino.osm.gz');
const QUERIES = 50_000;

const buildTown = async () => buildWorld((await importWorld(readFileSync(MAP))).world, { check: false });

/** Where wheels would be: on a lane, and up to a metre off its middle. */
function places({ lanes }: BuiltWorld): Float64Array {
  const random = new Random(1);
  const all = new Float64Array(QUERIES * 3);
  for (let i = 0; i < QUERIES; i++) {
    const { points } = random.pick(lanes);
    const [k, share] = [random.int(points.length - 1), random.next()];
    const [x, y, z] = points[k].map((value, axis) => lerp(value, points[k + 1][axis], share));
    all.set([x + random.range(-0.7, 0.7), y, z + random.range(-0.7, 0.7)], i * 3);
  }
  return all;
}

export default defineCase<Float64Array>({
  title: 'Ground query at random places on the streets of Ordino; ours also finds the lane',
  peerName: 'three-mesh-bvh raycastFirst',
  unit: 'query',
  target: 2,
  // Long enough for the garbage of the build to be collected.
  warmUpRounds: 8,
  skip: () => (existsSync(MAP) ? undefined : NO_DATA),
  async ours() {
    const built = await buildTown();
    return ourColumns(new WorldSurface(built), places(built));
  },
  async peer() {
    const built = await buildTown();
    return peerColumns(worldColliders(built), places(built));
  },
  check: checkHeights,
});
