import type { Diagnostic } from '../model/diagnostic.ts';
import { byId, counted, element } from './dom.ts';

/** More rows than anybody reads would only slow the page. */
const MOST_LISTED = 300;

/** Lists diagnostics, errors first. The list is open if there are errors. */
export function listProblems(diagnostics: readonly Diagnostic[], onChoose: (diagnostic: Diagnostic) => void): void {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const warnings = diagnostics.filter(({ severity }) => severity === 'warning');
  const rows = [...errors, ...warnings].slice(0, MOST_LISTED).map((diagnostic) => {
    const heading = element('strong', `${diagnostic.severity}: ${diagnostic.code}`);
    heading.className = diagnostic.severity;
    const button = element('button', heading, diagnostic.message);
    button.addEventListener('click', () => onChoose(diagnostic));
    return element('li', button);
  });
  const unlisted = diagnostics.length - rows.length;
  if (unlisted > 0) rows.push(element('li', `And ${unlisted} more; "roadloom check" lists them all.`));
  byId('problem-list').replaceChildren(...rows);
  byId('problem-count').textContent = `${counted(errors.length, 'error')}, ${counted(warnings.length, 'warning')}`;
  Object.assign(byId('problems'), { hidden: diagnostics.length === 0, open: errors.length > 0 });
}
