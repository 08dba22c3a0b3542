import type { Loop } from '../../../core/geometry/polygons.ts';
import { aheadOf, rightOf } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import { band, block, fillLevel, fillRegion, type TileMeshes } from '../../buildings/tile-meshes.ts';
import type { Planter } from '../../plants/planter.ts';
import type { Vicinity } from '../../vicinity/vicinity.ts';
import { type Frame, type PlanWorks, takes } from './works.ts';

const LENGTH_M = 40;
const DECK = { widthM: 4, thicknessM: 0.35, overWaterM: 1.2, overLandM: 0.1 };
const HEAD = { depthM: 5, widthM: 13 };
const PILE = { everyM: 4, radiusM: 0.2, overDeckM: 0.55, deepestM: 8 };
const BERTH = { everyM: 11, asideM: 4.2, draughtM: 0.5, share: 0.75 };
const CARGO_ASIDE_M = [4.5, 7, 10];
const TIMBER = linearColor('#4b3d2e');
const BOATS = ['blue-boat', 'red-boat', 'sailing-boat'];

function layDeck(meshes: TileMeshes, { pose }: Frame, outline: Loop, y: number): void {
  const planks = meshes.of('planks', [1, 1, 1]);
  fillRegion(planks, [outline], 'up', (at) => planks.vertex(at.x, y, at.z, rightOf(pose, at), aheadOf(pose, at)));
  band(meshes.of('tint', TIMBER), [outline], y - DECK.thicknessM, y);
  fillLevel(meshes.of('tint', TIMBER), [outline], y - DECK.thicknessM, 'down');
}

function drivePile(
  vicinity: Vicinity,
  meshes: TileMeshes,
  frame: Frame,
  aheadM: number,
  rightM: number,
  deckY: number,
): void {
  const footY = Math.max(vicinity.heightAt(frame.at(aheadM, rightM)), deckY - PILE.deepestM) - 0.5;
  if (footY > deckY) return;
  block(meshes.of('tint', TIMBER), frame.polygon(aheadM, rightM, PILE.radiusM, 6), footY, deckY + PILE.overDeckM);
}

function moorBoats(vicinity: Vicinity, planter: Planter, frame: Frame, walkM: number): void {
  const { random, pose } = frame;
  for (let aheadM = walkM - BERTH.everyM / 2; aheadM > 0; aheadM -= BERTH.everyM) {
    for (const side of [-1, 1]) {
      const [stern, berth] = [aheadM - 4, aheadM].map((atM) => frame.at(atM, side * BERTH.asideM));
      const waterY = vicinity.waterAt(berth);
      if (waterY === undefined || waterY - vicinity.heightAt(stern) < BERTH.draughtM || !random.chance(BERTH.share))
        continue;
      const headingRad = pose.headingRad + random.int(2) * Math.PI + random.range(-0.05, 0.05);
      planter.place(random.pick(BOATS), berth, waterY, random.range(0.85, 1.05), headingRad);
    }
  }
}

/** A level timber deck on piles, with a wider head, and boats where the water is deep enough. */
export const planPier: PlanWorks = (frame, lengthM = LENGTH_M) => {
  const walkM = lengthM - HEAD.depthM;
  const walk = frame.rectangle(walkM / 2, 0, walkM, DECK.widthM);
  const head = frame.rectangle(walkM + HEAD.depthM / 2, 0, HEAD.depthM, HEAD.widthM);
  return {
    grounds: frame.rectangle(lengthM / 2 - 4, 0, lengthM + 8, HEAD.widthM),
    raise(vicinity, meshes, planter) {
      if (!takes(vicinity, walk) || !takes(vicinity, head)) return false;
      const waterY = vicinity.waterAt(frame.at(lengthM, 0)) ?? -Infinity;
      const deckY = Math.max(vicinity.heightAt(frame.pose) + DECK.overLandM, waterY + DECK.overWaterM);
      for (const outline of [walk, head]) layDeck(meshes, frame, outline, deckY);
      for (const side of [-1, 1]) {
        for (let aheadM = walkM - PILE.everyM; aheadM > 0; aheadM -= PILE.everyM) {
          drivePile(vicinity, meshes, frame, aheadM, (side * DECK.widthM) / 2, deckY);
        }
        for (const aheadM of [walkM, lengthM]) {
          for (const widthM of [DECK.widthM, HEAD.widthM])
            drivePile(vicinity, meshes, frame, aheadM, (side * widthM) / 2, deckY);
        }
        const crates = frame.at(walkM + HEAD.depthM / 2, side * frame.random.range(3, 5));
        planter.place('crates', crates, deckY, 1, frame.random.range(0, Math.PI));
        for (const asideM of CARGO_ASIDE_M) {
          const cargo = frame.at(-frame.random.range(2, 9), side * asideM);
          planter.stand('crates', cargo, frame.random.range(1, 1.6));
        }
      }
      moorBoats(vicinity, planter, frame, walkM);
      return true;
    },
  };
};
