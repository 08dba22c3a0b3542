import createGraph from 'ngraph.graph';
import { aStar } from 'ngraph.path';
import { length2 } from '../../src/core/geometry/vector.ts';
import { GridSearch, KING_MOVES } from '../../src/generate/routing/grid-search.ts';
import { groundOf } from '../../src/scenery/terrain/ground.ts';
import { defineCase } from '../runner/case.ts';

const SIDE = 512;
const [START, GOAL] = [0, SIDE * SIDE - 1];
const CELL_M = 8;
const CLIMB_PRICE = 8;

/** Hills, on which a step costs its length and its rise. */
function hills() {
  const ground = groundOf({ version: 1, nodes: {}, roads: {}, terrain: { kind: 'noise', seed: 1, heightM: 120 } });
  const heights = Float32Array.from(
    { length: SIDE * SIDE },
    (_, cell) => (ground?.heightAt((cell % SIDE) * CELL_M, Math.floor(cell / SIDE) * CELL_M) ?? 0) / CELL_M,
  );
  return (from: number, to: number, length: number) => length + CLIMB_PRICE * Math.abs(heights[to] - heights[from]);
}

const cellsApart = (a: number, b: number) =>
  length2((a % SIDE) - (b % SIDE), Math.floor(a / SIDE) - Math.floor(b / SIDE));

export default defineCase<number>({
  title: 'A* from corner to corner of 512² cells of hills, in eight directions',
  peerName: 'ngraph.path aStar',
  unit: 'search',
  target: 10,
  rounds: 3,
  warmUpRounds: 1,
  ours() {
    const stepCost = hills();
    const estimate = (column: number, row: number) => length2(SIDE - 1 - column, SIDE - 1 - row);
    return () => {
      const search = new GridSearch({ columns: SIDE, rows: SIDE, moves: KING_MOVES, stepCost, estimate });
      search.startAt(START);
      return { units: 1, proof: search.costTo(GOAL) };
    };
  },
  // The peer's graph is built, and its links priced, before the clock starts.
  peer() {
    const stepCost = hills();
    const graph = createGraph<undefined, number>();
    for (let cell = 0; cell < SIDE * SIDE; cell++) {
      for (const [across, down] of KING_MOVES) {
        const [column, next] = [(cell % SIDE) + across, cell + down * SIDE + across];
        if (next < cell || next > GOAL || column < 0 || column >= SIDE) continue;
        graph.addLink(cell, next, stepCost(cell, next, length2(across, down)));
      }
    }
    const finder = aStar(graph, {
      distance: (_, __, link) => link.data,
      heuristic: (from, to) => cellsApart(from.id as number, to.id as number),
    });
    return () => {
      const cells = finder.find(START, GOAL).map(({ id }) => id as number);
      const steps = cells.slice(1).map((cell, i) => stepCost(cells[i], cell, cellsApart(cells[i], cell)));
      return { units: 1, proof: steps.reduce((sum, cost) => sum + cost, 0) };
    };
  },
  check(ours, peer) {
    if (!(Math.abs(ours - peer) < 1e-9 * peer)) throw new Error(`Our path costs ${ours}, and the peer's ${peer}.`);
  },
});
