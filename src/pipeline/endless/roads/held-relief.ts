import { clamp, lerp, smoothstep } from '../../../core/geometry/vector.ts';
import { VerticalProfile } from '../../../roads/heights/vertical-profile.ts';
import { planLayout, type RoadPlan } from '../../../roads/lay-out-roads.ts';
import { type Arm, alongArm, ownLengthM } from '../../../roads/run.ts';
import type { Ground } from '../../../world/built/footprint.ts';
import type { Piece } from './pieces.ts';

/** Beyond its setback, a run has its junction's heights over this length: past the mouth and the first chord. */
const HELD_M = 14;
const BLEND_M = 25;
const SLOPE_STEP_M = 0.05;

/**
 * Plans a piece. Heights are solved for a whole network at once, so a run and its junction would each find slightly
 * other ones. Near a junction, therefore, the run takes those that the junction finds by itself.
 */
export function planPiece({ world, junctions }: Piece, ground: Ground): RoadPlan {
  const plan = planLayout(world, ground);
  const armsAt = ({ runs }: RoadPlan, id: string) =>
    runs.flatMap(({ arms }) => arms).filter(({ node }) => node.id === id);
  for (const { id, roads } of junctions) {
    const given = armsAt(planLayout({ ...world, ...roads }, ground), id);
    for (const arm of armsAt(plan, id)) {
      const same = given.find(({ road, atTo }) => road.id === arm.road.id && atTo === arm.atTo) as Arm;
      arm.run.verticalProfile = new HeldVerticalProfile(arm, same);
    }
  }
  return plan;
}

/** The vertical profile of an arm's run, which near its node is that of the same arm in another plan. */
class HeldVerticalProfile extends VerticalProfile {
  readonly #arm: Arm;
  readonly #given: Arm;
  readonly #own: VerticalProfile;
  readonly #heldM: number;
  readonly #blendM: number;

  constructor(arm: Arm, given: Arm) {
    super(arm.run.lengthM, false, 0);
    this.#arm = arm;
    this.#given = given;
    this.#own = arm.run.verticalProfile;
    const freeM = ownLengthM(arm);
    const heldM = Math.min(HELD_M, freeM / 3);
    this.#heldM = arm.setbackM + heldM;
    this.#blendM = clamp(freeM - 2 * heldM, SLOPE_STEP_M, BLEND_M);
  }

  override heightAt(alongM: number, rightM = 0): number {
    const outM = alongArm(this.#arm, alongM);
    const ownShare = smoothstep((outM - this.#heldM) / this.#blendM);
    if (ownShare === 1) return this.#own.heightAt(alongM, rightM);
    const way = this.#arm.atEnd === this.#given.atEnd ? 1 : -1;
    const givenY = this.#given.run.verticalProfile.heightAt(alongArm(this.#given, outM), way * rightM);
    return ownShare === 0 ? givenY : lerp(givenY, this.#own.heightAt(alongM, rightM), ownShare);
  }

  override gradeAt(alongM: number): number {
    if (alongArm(this.#arm, alongM) < this.#heldM) {
      const way = this.#arm.atEnd === this.#given.atEnd ? 1 : -1;
      return way * this.#given.run.verticalProfile.gradeAt(alongArm(this.#given, alongArm(this.#arm, alongM)));
    }
    return (this.heightAt(alongM + SLOPE_STEP_M) - this.heightAt(alongM - SLOPE_STEP_M)) / (2 * SLOPE_STEP_M);
  }

  override crossSlopeAt(alongM: number): number {
    return this.heightAt(alongM, 1) - this.heightAt(alongM);
  }
}
