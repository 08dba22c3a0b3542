import assert from 'node:assert/strict';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { cliffRows, oneRoad } from '../../test/terrain/wide-worlds.ts';
import { defineCase, type Side } from '../runner/case.ts';

/** The proof is how many triangles of rock there are in a kilometre. */
const withCliffs =
  (lengthKm: number): Side<number> =>
  () => {
    const world = oneRoad({ x: 200, z: 0 }, { kind: 'flat', cliffs: cliffRows(lengthKm) });
    return () => {
      const rock = buildWorld(world).parts.filter(({ material }) => material === 'rock');
      return { units: lengthKm, proof: rock.reduce((sum, { indices }) => sum + indices.length / 3, 0) / lengthKm };
    };
  };

export default defineCase<number>({
  title: 'One kilometre of cliff, in a world with 50',
  peerName: 'itself with 5 km',
  unit: 'kilometre',
  target: 1 / 1.25,
  rounds: 3,
  warmUpRounds: 1,
  ours: withCliffs(50),
  peer: withCliffs(5),
  check(ours, peer) {
    assert(peer > 1000 && Math.abs(ours / peer - 1) < 0.1, `A kilometre has ${ours} faces, and the peer's ${peer}.`);
  },
});
