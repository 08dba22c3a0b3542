import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { diagnosticAt } from '../diagnostics.ts';
import type { Arm } from '../run.ts';
import { alongArm, hasBulb, type Run } from '../run.ts';
import { jumpsOf } from './jumps.ts';

/** A vertical curve between given heights is a little steeper in its middle than their mean grade. */
const LEEWAY = 0.01;
const STEP_M = 4;
const STEEPEST_CIRCLE = 0.2;

const percent = (grade: number) => `${(grade * 100).toFixed(1)}%`;

/** One warning for each road that is steeper than its limit, at its steepest place. */
export function gradeWarnings(run: Run): Diagnostic[] {
  if (run.verticalProfile.isLevel) return [];
  return run.spans.flatMap(({ road, fromM, toM }) => {
    let steepest = { alongM: fromM, grade: 0 };
    for (let alongM = fromM; alongM <= toM; alongM += STEP_M) {
      const grade = Math.abs(run.verticalProfile.gradeAt(alongM));
      if (grade > steepest.grade) steepest = { alongM, grade };
    }
    if (steepest.grade <= road.maxGrade + LEEWAY) return [];
    const message =
      `Road "${road.id}" reaches a grade of ${percent(steepest.grade)}, over its limit of ${percent(road.maxGrade)}. ` +
      'Make it longer, bring its heights closer, or raise its maxGrade.';
    return [diagnosticAt(run, steepest.alongM, 'warning', 'too-steep', message, [road.id])];
  });
}

/** A turning circle is one plane with its road, so a car that goes round has the whole slope to its side. */
export function turningCircleWarnings(arm: Arm): Diagnostic[] {
  const id = arm.junction;
  if (id === undefined || !hasBulb(arm)) return [];
  const { verticalProfile } = arm.run;
  const alongM = alongArm(arm, 0);
  const slope = Math.hypot(
    verticalProfile.gradeAt(alongM),
    verticalProfile.heightAt(alongM, 1) - verticalProfile.heightAt(alongM),
  );
  if (slope <= STEEPEST_CIRCLE) return [];
  const message =
    `The turning circle at node "${id}" lies on a slope of ${percent(slope)}, so cars lean as they go round. ` +
    'Give the end of the road a level stretch, or give the node "end": "open".';
  return [diagnosticAt(arm.run, alongM, 'warning', 'steep-turning-circle', message, [arm.road.id, id])];
}

export function jumpWarnings(run: Run): Diagnostic[] {
  return jumpsOf(run)
    .filter(({ isEased }) => isEased)
    .map(({ fromM, toM, riseM }) => {
      const { id } = run.spanAt((fromM + toM) / 2).road;
      const message = `The jump on road "${id}" was too sharp to drive, or too near an end. It is now ${(toM - fromM).toFixed(0)} m long and ${riseM.toFixed(1)} m high. Make it longer or lower, or move it.`;
      return diagnosticAt(run, (fromM + toM) / 2, 'warning', 'jump-eased', message, [id]);
    });
}
