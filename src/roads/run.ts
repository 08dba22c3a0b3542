import { weaklyMemoized } from '../core/collections/memoized.ts';
import { type CurveKnot, monotoneCurve } from '../core/geometry/curves/monotone-curve.ts';
import { Path } from '../core/geometry/curves/path.ts';
import { aheadOf, lerp, type Point, type Pose, rightOf, scratchPose, shifted } from '../core/geometry/vector.ts';
import type { Via } from '../world/document/schema/road.ts';
import { withJumps } from './heights/jumps.ts';
import type { HeightSample } from './heights/vertical-profile.ts';
import { sampleOf, VerticalProfile } from './heights/vertical-profile.ts';
import type { Range } from './plan/ranges.ts';
import { covering } from './plan/ranges.ts';
import type { HorizontalPlan, PlanReach, RunEnd, RunLevels, RunPlan, Span, VerticalPlan } from './plan/run-plan.ts';
import type { LaidStrip } from './profile/laid-strips.ts';
import { isRoadside, roadsideWith } from './profile/laid-strips.ts';
import { blendRoadsides, type RoadsideProfile } from './profile/roadside-profile.ts';
import { lanesOf, MIN_LANE_WIDTH_M } from './profile/section.ts';
import { blendAt, bordersIn, type Stretch } from './profile/stretch.ts';

/** One end of a run, as it meets its node. */
export interface Arm extends RunEnd {
  run: Run;
  atEnd: boolean;
}

/** A length of a run. */
export interface Reach extends Range {
  run: Run;
}

/** A lane in one cross-section, as its driver sees it. */
export interface LaneSlot {
  /** From the axis. */
  rightM: number;
  widthM: number;
}

/** A key this near to the end of its road stands for the end too. */
const KEY_REACH_M = 15;

/**
 * The plan of one run, opened for questions. Only the planner changes a run, while it is making its plan; see
 * `HorizontalPlan` and `VerticalPlan` for what the fields mean.
 */
export class Run {
  readonly id: string;
  readonly arms: [Arm, Arm];
  readonly isClosed: boolean;
  readonly forwardSide: -1 | 1;
  readonly knotM: number;
  readonly spans: Span[];
  readonly levels: RunLevels;
  path: Path;
  stretches: Stretch[];
  strips: readonly LaidStrip[];
  isInner: boolean;
  verticalProfile: VerticalProfile;
  /** By how much via points widen the road, if any do. */
  scaleAt: ((alongM: number) => number) | undefined;
  /** What `armPath` and `armBearing` have last found for its two arms. */
  readonly armPaths: ({ outM: number; path: Path } | undefined)[] = [undefined, undefined];
  readonly bearingsRad: (number | undefined)[] = [undefined, undefined];
  /** The lanes of the last stretch asked about that keeps its widths. */
  #even: { stretch: Stretch; forward: LaneSlot[]; backward: LaneSlot[] } | undefined;

  /** For its left side and its right, the roadside with its strips. */
  #withStrips: ReturnType<typeof roadsideWith>[] | undefined;

  /** Without a vertical plan it lies level on the ground. */
  constructor({ horizontal, vertical }: { horizontal: Omit<HorizontalPlan, 'boxes'>; vertical?: VerticalPlan }) {
    this.id = horizontal.id;
    this.path = Path.from(horizontal.alignment);
    this.spans = horizontal.spans;
    this.stretches = horizontal.stretches;
    this.strips = horizontal.strips;
    this.isClosed = horizontal.isClosed;
    this.knotM = horizontal.knotM;
    this.isInner = horizontal.isInner;
    this.forwardSide = horizontal.forwardSide;
    this.arms = horizontal.ends.map((end, i): Arm => ({ run: this, atEnd: i === 1, ...end })) as [Arm, Arm];
    const profile = new VerticalProfile(this, vertical?.controls ?? Float64Array.of(0));
    this.verticalProfile = vertical && this.strips.length > 0 ? withJumps(this, profile) : profile;
    this.levels = vertical?.levels ?? onTheGround(this.lengthM);
    this.#fitScale();
  }

  get lengthM(): number {
    return this.path.lengthM;
  }

  /** Runs the road straight on past one end, or cuts it short there. */
  lengthen(arm: Arm, byM: number): void {
    const shiftM = arm.atEnd ? 0 : byM;
    this.path = this.path.slice(-shiftM, this.lengthM + byM - shiftM);
    this.armPaths.fill(undefined);
    this.bearingsRad.fill(undefined);
    for (const item of [...this.spans, ...this.stretches]) {
      item.fromM += shiftM;
      item.toM += shiftM;
    }
    for (const place of this.spans.flatMap(({ vias, keys = [] }) => [...vias, ...keys])) place.alongM += shiftM;
    // A strip that ran up to the end still does.
    const movedM = (atM: number) => (atM <= 0 ? atM : atM >= this.lengthM - byM ? atM + byM : atM + shiftM);
    this.setStrips(this.strips.map((strip) => ({ ...strip, fromM: movedM(strip.fromM), toM: movedM(strip.toM) })));
    this.spans[0].fromM = 0;
    this.spans[this.spans.length - 1].toM = this.lengthM;
    this.#fitScale();
  }

  setStrips(strips: readonly LaidStrip[]): void {
    this.strips = strips;
    this.#withStrips = undefined;
  }

  spanAt(alongM: number): Span {
    return covering(this.spans, alongM);
  }

  stretchAt(alongM: number): Stretch {
    return covering(this.stretches, alongM);
  }

  /** How far right of the axis the borders of the stretch's bands lie. */
  bordersAt(alongM: number, stretch = this.stretchAt(alongM)): readonly number[] {
    if (stretch.evenBordersM && !this.scaleAt) return stretch.evenBordersM;
    return bordersIn(stretch, alongM, this.scaleAt?.(alongM));
  }

  /** Whether every band is as wide all along a stretch. */
  keepsWidths(stretch: Stretch): boolean {
    return stretch.evenBordersM !== undefined && !this.scaleAt;
  }

  halfWidthAt(alongM: number): number {
    const stretch = this.stretchAt(alongM);
    if (stretch.keys) return (this.edgeAt(alongM, 1) + this.edgeAt(alongM, -1)) / 2;
    return (lerp(stretch.from.widthM, stretch.to.widthM, blendAt(stretch, alongM)) * (this.scaleAt?.(alongM) ?? 1)) / 2;
  }

  /** How far right of the axis the middle of the carriageway lies. */
  shiftAt(alongM: number): number {
    const stretch = this.stretchAt(alongM);
    if (stretch.keys) return (this.edgeAt(alongM, 1) - this.edgeAt(alongM, -1)) / 2;
    const { from, to } = stretch;
    return from.shiftM === 0 && to.shiftM === 0
      ? 0
      : lerp(from.shiftM, to.shiftM, blendAt(stretch, alongM)) * (this.scaleAt?.(alongM) ?? 1);
  }

  /** From the axis out to the left (-1) or the right (1) edge of the carriageway. */
  edgeAt(alongM: number, side: number): number {
    const stretch = this.stretchAt(alongM);
    if (stretch.keys) return side * this.bordersAt(alongM, stretch)[side < 0 ? 0 : stretch.bands.length];
    return this.halfWidthAt(alongM) + side * this.shiftAt(alongM);
  }

  /** From the axis to the farther edge. */
  farEdgeAt(alongM: number): number {
    return this.halfWidthAt(alongM) + Math.abs(this.shiftAt(alongM));
  }

  roadsideAt(alongM: number, side: -1 | 1): RoadsideProfile {
    const stretch = this.stretchAt(alongM);
    const key = side < 0 ? 'left' : 'right';
    const plain = blendRoadsides(stretch.from[key].roadside, stretch.to[key].roadside, blendAt(stretch, alongM));
    if (this.strips.length === 0) return plain;
    this.#withStrips ??= [-1, 1].map((own) =>
      roadsideWith(this.strips.filter((strip) => strip.side === own && isRoadside(strip))),
    );
    return this.#withStrips[side < 0 ? 0 : 1](plain, alongM);
  }

  /** The lanes that go one way, from the driver's left to right. */
  lanesAt(alongM: number, isForward: boolean): readonly LaneSlot[] {
    const stretch = this.stretchAt(alongM);
    if (!this.keepsWidths(stretch)) return this.#lanesIn(stretch, alongM, isForward);
    if (this.#even?.stretch !== stretch) {
      this.#even = {
        stretch,
        forward: this.#lanesIn(stretch, alongM, true),
        backward: this.#lanesIn(stretch, alongM, false),
      };
    }
    return isForward ? this.#even.forward : this.#even.backward;
  }

  #lanesIn(stretch: Stretch, alongM: number, isForward: boolean): LaneSlot[] {
    const bordersM = this.bordersAt(alongM, stretch);
    const way = isForward ? 1 : -1;
    const slots: LaneSlot[] = [];
    for (let i = 0; i < stretch.bands.length; i++) {
      const { kind, side } = stretch.bands[i];
      if (kind !== 'lane' || side !== way * this.forwardSide || !(bordersM[i + 1] > bordersM[i] + 1e-9)) continue;
      slots.push({ rightM: (way * (bordersM[i] + bordersM[i + 1])) / 2, widthM: bordersM[i + 1] - bordersM[i] });
    }
    return isForward ? slots : slots.reverse();
  }

  /** The place `rightM` from the axis, facing along the run. */
  poseAt(alongM: number, rightM: number, out = scratchPose()): Pose {
    return shifted(this.path.at(alongM, out), 0, rightM, out);
  }

  /**
   * A smooth function through the values that via points give. Where none lies near the end of a road, the road's own
   * value holds there. Undefined if no via point gives one.
   */
  viaCurve(
    ofVia: (via: Via, span: Span) => number | undefined,
    ofRoad: (span: Span) => number,
  ): ((alongM: number) => number) | undefined {
    if (this.spans.every(({ vias }) => vias.length === 0)) return undefined;
    const ownKeys = this.spans.map((span) =>
      span.vias.flatMap(({ via, alongM }): CurveKnot[] => {
        const value = ofVia(via, span);
        return value === undefined ? [] : [{ atM: alongM, value }];
      }),
    );
    const given = ownKeys.flat();
    if (given.length === 0) return undefined;
    const keys = this.spans.flatMap((span, i) => {
      const insetM = Math.min(KEY_REACH_M, (span.toM - span.fromM) / 3);
      const isFar = (atM: number) => ownKeys[i].every((key) => Math.abs(key.atM - atM) > KEY_REACH_M);
      const ends = [span.fromM, span.toM].filter(isFar).map((atM) => atM + (atM === span.fromM ? insetM : -insetM));
      return [...ownKeys[i], ...ends.map((atM) => ({ atM, value: ofRoad(span) }))].sort((a, b) => a.atM - b.atM);
    });
    if (!this.isClosed) return monotoneCurve(keys);
    const lap = (byM: number) => keys.map(({ atM, value }) => ({ atM: atM + byM, value }));
    return monotoneCurve([...lap(-this.lengthM).slice(-2), ...keys, ...lap(this.lengthM).slice(0, 2)]);
  }

  #fitScale(): void {
    const scaleOf = ({ widthM }: Via, { section }: Span) => {
      const lanes = [...lanesOf(section.left), ...lanesOf(section.right)];
      const leastScale = (MIN_LANE_WIDTH_M * section.profile.scale) / Math.min(...lanes.map((lane) => lane.widthM));
      return widthM === undefined ? undefined : Math.max(widthM / section.widthM, leastScale);
    };
    this.scaleAt = this.viaCurve(scaleOf, () => 1);
  }
}

/** The one `Run` of a finished plan, on this thread. */
export const runOf = weaklyMemoized((plan: RunPlan) => new Run(plan));

export const onTheGround = (lengthM: number): RunLevels => ({
  ranges: [{ fromM: 0, toM: lengthM, level: 'ground' }],
  needs: [],
  overRoads: [],
});

export const planReachOf = ({ run, fromM, toM }: Reach): PlanReach => ({ run: run.id, fromM, toM });

export const openReach = ({ run, fromM, toM }: PlanReach, runNamed: (id: string) => Run): Reach => ({
  run: runNamed(run),
  fromM,
  toM,
});

const beside = scratchPose();

/** The height that a run's surface would have at a point beside `alongM`, were it that wide. */
export function roadHeightNear({ path, verticalProfile }: Run, alongM: number, point: Point): number {
  if (verticalProfile.isLevel) return verticalProfile.heightAt(alongM);
  const pose = path.at(alongM, beside);
  return (
    verticalProfile.heightAt(alongM, rightOf(pose, point)) + verticalProfile.gradeAt(alongM) * aheadOf(pose, point)
  );
}

/** Whether an arm ends in the round bulb of a cul-de-sac. */
export const hasBulb = ({ junction, node, links }: RunEnd) => junction !== undefined && node.degree === 1 && !links;

/** The band between a run's two directions, which may have no width. */
export function middleAt(run: Run, alongM: number) {
  const stretch = run.stretchAt(alongM);
  const index = stretch.bands.findIndex((band) => band.side === 0);
  const [leftM, rightM] = run.bordersAt(alongM, stretch).slice(index, index + 2);
  return { kind: stretch.bands[index].kind, rightM: (leftM + rightM) / 2, widthM: rightM - leftM };
}

export const middleOf = (reach: Reach) => (reach.fromM + reach.toM) / 2;

export const farArm = (arm: Arm) => arm.run.arms[arm.atEnd ? 0 : 1];

/** The length of an arm's run between its two mouths, where it has lanes of its own. */
export const ownLengthM = (arm: Arm) => arm.run.lengthM - arm.setbackM - farArm(arm).setbackM;

/** The distance along the run of a place `outM` from the arm's node. */
export const alongArm = (arm: Arm, outM: number) => (arm.atEnd ? arm.run.lengthM - outM : outM);

/** The axis `outM` from the arm's node, facing away from it. */
export function armPose(arm: Arm, outM: number): Pose {
  const pose = arm.run.path.at(alongArm(arm, outM));
  if (arm.atEnd) pose.headingRad += Math.PI;
  return pose;
}

/** The first `outM` of the axis, leading away from the arm's node. */
export function armPath(arm: Arm, outM: number): Path {
  const { path, lengthM, armPaths } = arm.run;
  const end = Number(arm.atEnd);
  const known = armPaths[end];
  if (known?.outM === outM) return known.path;
  const own = arm.atEnd ? path.slice(lengthM - outM, lengthM).reversed() : path.slice(0, outM);
  armPaths[end] = { outM, path: own };
  return own;
}

export const armHalfWidthM = (arm: Arm, outM: number) => arm.run.halfWidthAt(alongArm(arm, outM));

/** From the axis out to the left (-1) or the right (1) edge, facing away from the arm's node. */
export const armEdgeM = (arm: Arm, outM: number, side: number) =>
  arm.run.edgeAt(alongArm(arm, outM), arm.atEnd ? -side : side);

/** The middle of the carriageway `outM` from the arm's node, facing away from it. */
export const armMiddle = (arm: Arm, outM: number) =>
  shifted(armPose(arm, outM), 0, (arm.atEnd ? -1 : 1) * arm.run.shiftAt(alongArm(arm, outM)));

export const armReach = (arm: Arm, outM: number): Reach =>
  arm.atEnd
    ? { run: arm.run, fromM: arm.run.lengthM - outM, toM: arm.run.lengthM }
    : { run: arm.run, fromM: 0, toM: outM };

/** A sample along a run as one from its end outward, or the other way round. */
export const seenFromEnd = ({ alongM, y, crossSlope }: HeightSample, atEnd: boolean, lengthM: number): HeightSample =>
  atEnd ? { alongM: lengthM - alongM, y, crossSlope: -crossSlope } : { alongM, y, crossSlope };

/** The heights `outM` from the arm's node, facing away from it. */
export const armSample = (arm: Arm, outM: number) =>
  seenFromEnd(sampleOf(arm.run.verticalProfile, alongArm(arm, outM)), arm.atEnd, arm.run.lengthM);

export const lanesInto = (arm: Arm) => arm.run.lanesAt(alongArm(arm, arm.setbackM), arm.atEnd);
export const lanesOutOf = (arm: Arm) => arm.run.lanesAt(alongArm(arm, arm.setbackM), !arm.atEnd);
