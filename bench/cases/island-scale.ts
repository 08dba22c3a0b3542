import { checkIsland, firstSteps, type IslandProof } from '../inputs/island.ts';
import { defineCase } from '../runner/case.ts';

const [FEW, MANY] = [25_000, 1_000_000];

export default defineCase<IslandProof>({
  title: 'Climate, cells, land and rivers of an island of 1,000,000 cells',
  peerName: 'itself with 25,000',
  unit: 'island',
  target: (FEW * Math.log(FEW)) / (MANY * Math.log(MANY)),
  rounds: 3,
  warmUpRounds: 1,
  ours: firstSteps(MANY),
  peer: firstSteps(FEW),
  check(many, few) {
    checkIsland(many, MANY);
    checkIsland(few, FEW);
  },
});
