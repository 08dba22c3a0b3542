import type { Diagnostic } from '../../model/diagnostic.ts';
import { diagnosticAt } from '../diagnostics.ts';
import type { Run } from '../run.ts';

/** A vertical curve between given heights is a little steeper in its middle than their mean grade. */
const LEEWAY = 0.01;
const STEP_M = 4;

/** One warning for each road that is steeper than its limit, at its steepest place. */
export function gradeWarnings(run: Run): Diagnostic[] {
  if (run.relief.isLevel) return [];
  return run.spans.flatMap(({ link, fromM, toM }) => {
    let steepest = { alongM: fromM, grade: 0 };
    for (let alongM = fromM; alongM <= toM; alongM += STEP_M) {
      const grade = Math.abs(run.relief.gradeAt(alongM));
      if (grade > steepest.grade) steepest = { alongM, grade };
    }
    if (steepest.grade <= link.maxGrade + LEEWAY) return [];
    const percent = (grade: number) => `${(grade * 100).toFixed(1)}%`;
    const message =
      `Road "${link.id}" reaches a grade of ${percent(steepest.grade)}, over its limit of ${percent(link.maxGrade)}. ` +
      'Make it longer, bring its heights closer, or raise its maxGrade.';
    return [diagnosticAt(run, steepest.alongM, 'warning', 'too-steep', message, [link.id])];
  });
}
