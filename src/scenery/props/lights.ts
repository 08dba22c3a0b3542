// The props that shine: street lamps and signal heads.

import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { aheadOf, DEG, distance, planOf, rightOf, shifted, type Vec3, wrapAngle } from '../../core/geometry/vector.ts';
import type { LaneGraph } from '../../world/built/lanes.ts';
import type { PropBatch, PropInstance } from '../../world/built/mesh.ts';
import { LAMP_LIGHT, SIGNAL_LAMPS } from './models/index.ts';

type Placed = Pick<PropBatch, 'model' | 'instances'>;

/** A signal head, and the lanes whose drivers it speaks to. */
export interface SignalHead {
  /** Its middle lens. */
  at: Vec3;
  /** The bearing that it faces. */
  headingRad: number;
  junction: string;
  lanes: string[];
}

export const SIGNAL_MODELS = ['signal', 'signal-head'];
const FACING_RAD = 45 * DEG;
const FARTHEST_M = 60;
/** A head on a mast arm hangs beyond its junction, so an arm behind it counts as so much farther off. */
const BEHIND_FACTOR = 4;

function placeOn({ at, headingRad, scale }: PropInstance, [x, y, z]: Vec3): Vec3 {
  const point = shifted({ ...planOf(at), headingRad }, -z * scale, x * scale);
  return [point.x, at[1] + y * scale, point.z];
}

/** Where the light of each street lamp comes from. A user's model called `lamp` is taken to have it in the same place. */
export const lampsOf = (props: readonly Placed[]): Vec3[] =>
  props
    .filter(({ model }) => model === 'lamp')
    .flatMap(({ instances }) => instances.map((own) => placeOn(own, LAMP_LIGHT)));

/** Each head belongs to the nearest arm whose drivers it faces: to all its lanes, or on a mast to the one that it hangs over. */
export function signalHeadsOf({ lanes, junctions }: Pick<LaneGraph, 'lanes' | 'junctions'>, props: readonly Placed[]) {
  const signalled = junctions.filter(({ control }) => control === 'signals');
  const arms = new BoxIndex(
    signalled.flatMap(({ id, arms }) =>
      arms.filter(({ incoming }) => incoming.length > 0).map((arm) => ({ ...arm, junction: id })),
    ),
    ({ at }) => boxOf([planOf(at)]),
  );
  const ends = new Map(
    signalled.length > 0 ? lanes.map(({ id, points }) => [id, planOf(points[points.length - 1])]) : [],
  );
  return props
    .filter(({ model }) => SIGNAL_MODELS.includes(model))
    .flatMap(({ model, instances }) =>
      instances.flatMap((instance) => {
        const pose = { ...planOf(instance.at), headingRad: instance.headingRad };
        const awayM = ({ at }: { at: Vec3 }) =>
          distance(pose, planOf(at)) * (model === 'signal-head' && aheadOf(pose, planOf(at)) < 0 ? BEHIND_FACTOR : 1);
        const [arm] = arms
          .near(pose.x, pose.z, FARTHEST_M)
          .filter(({ headingRad }) => Math.abs(wrapAngle(headingRad - pose.headingRad)) < FACING_RAD)
          .sort((a, b) => awayM(a) - awayM(b));
        if (!arm) return [];
        const asideM = (id: string) => Math.abs(rightOf(pose, ends.get(id) ?? pose));
        const own =
          model === 'signal' ? arm.incoming : arm.incoming.toSorted((a, b) => asideM(a) - asideM(b)).slice(0, 1);
        const head: SignalHead = {
          at: placeOn(instance, SIGNAL_LAMPS.amber),
          headingRad: pose.headingRad,
          junction: arm.junction,
          lanes: own,
        };
        return { head, instance };
      }),
    );
}
