import { useState } from 'preact/hooks';
import { sortedDiagnostics } from '../../export/gltf/json-files.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { hasThing, THING_KINDS } from '../../world/edits/things.ts';
import { curesFor } from '../editing/cures.ts';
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
  const all = built ? sortedDiagnostics(built) : [];
  const { world } = editor;
  const visit = (problem: Diagnostic) => {
    setChosen(problem);
    viewport.flyTo(problem.at);
    editor.select(
      problem.ids.flatMap((id) => THING_KINDS.map((kind) => ({ kind, id }))).filter((thing) => hasThing(world, thing)),
    );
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
            {problem.message}
          </button>
          {built?.world === world && (i < MOST_CURED || problem === chosen) && (
            <div class="actions">
              {curesFor(world, problem).map(({ label, apply }) => (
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
