import { DEG } from '../../core/geometry/vector.ts';
import { Random } from '../../core/random/random.ts';
import type { PropRule } from '../../world/document/schema/props.ts';

type Varied = Pick<PropRule, 'model' | 'turnDeg' | 'jitterM' | 'jitterDeg'>;

export const modelsOf = ({ model }: Partial<Pick<Varied, 'model'>>): string[] => [model ?? []].flat();

/** One copy of a rule or a row: its model, how far it strays from its place, and how far it is turned. */
export function variedCopy({ model, turnDeg = 0, jitterM = 0, jitterDeg = 0 }: Varied, seed: number) {
  const random = new Random(seed);
  const [aheadM, rightM] = [random.range(-jitterM, jitterM), random.range(-jitterM, jitterM)];
  const turnRad = (turnDeg + random.range(-jitterDeg, jitterDeg)) * DEG;
  return { model: typeof model === 'string' ? model : random.pick(model), aheadM, rightM, turnRad };
}
