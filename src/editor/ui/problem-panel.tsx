import { useState } from 'preact/hooks';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { hasThing, THING_KINDS } from '../../world/edits/things.ts';
import { curesFor } from '../editing/cures.ts';
import { type Problem, problemsOf } from '../editing/problems.ts';
import { inPanelWords } from '../editing/wording.ts';
import { useApp } from './context.ts';
import { Button } from './controls.tsx';

/** More rows than anybody reads would only slow the page. */
const MOST_LISTED = 300;
/** Finding a cure takes a moment, so past these rows it waits for a click. */
const MOST_CURED = 5;

export function ProblemPanel() {
  const { editor, viewport } = useApp();
  const [chosen, setChosen] = useState<Diagnostic | undefined>(undefined);
  const built = editor.built.value;
  const all = built ? problemsOf(built) : [];
  const { world } = editor;
  const visit = (problem: Diagnostic) => {
    setChosen(problem);
    viewport.flyTo(problem.at);
    editor.select(
      problem.ids.flatMap((id) => THING_KINDS.map((kind) => ({ kind, id }))).filter((thing) => hasThing(world, thing)),
    );
  };
  const curesOf = (problem: Problem) => {
    const cures = [problem, ...problem.also].flatMap((own) => curesFor(world, own, editor.builtHeights.value));
    return cures.filter(({ label }, i) => cures.findIndex((cure) => cure.label === label) === i);
  };
  if (built && all.length === 0) return <p class="padded faint">No problems: every lane can be driven.</p>;
  return (
    <ol id="problem-list">
      {all.slice(0, MOST_LISTED).map((problem, i) => (
        <li key={i}>
          <button type="button" class="problem" onClick={() => visit(problem)}>
            <strong class={problem.severity}>
              {problem.severity}: {problem.code}
            </strong>
            {inPanelWords(problem.message, problem.ids)}
            {problem.also.length > 0 && (
              <small class="faint">
                {' '}
                Also shows as: {[...new Set(problem.also.map(({ code }) => code))].join(', ')}.
              </small>
            )}
          </button>
          {built?.world === editor.doc.value.world && (i < MOST_CURED || problem === chosen) && (
            <div class="actions">
              {curesOf(problem).map(({ label, apply }) => (
                <Button key={label} label={label} run={() => editor.commit(label.toLowerCase(), apply)} />
              ))}
            </div>
          )}
        </li>
      ))}
      {all.length > MOST_LISTED && (
        <li class="padded faint">And {all.length - MOST_LISTED} more; "roadloom check" lists them all.</li>
      )}
    </ol>
  );
}
