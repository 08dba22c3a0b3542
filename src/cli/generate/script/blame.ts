import { SourceMap } from 'node:module';
import { inspect } from 'node:util';
import { InputError } from '../../../core/input/input-error.ts';

interface Frame {
  file: string;
  line: number;
  column: number;
}

const MOST_CALLERS = 5;

/** The calls in a stack that lie in the user's own files, innermost first. */
function framesOf(stack: string, moduleName: string, map: string): Frame[] {
  const sources = new SourceMap(JSON.parse(map));
  return stack.split('\n').flatMap((call) => {
    const [, line, column] = /:(\d+):(\d+)\)?$/.exec(call) ?? [];
    if (!call.includes(moduleName) || line === undefined) return [];
    const entry = sources.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in entry) || !entry.originalSource) return [];
    const file = decodeURIComponent(entry.originalSource);
    return { file, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  });
}

/** Whatever a script threw, as a refusal that names the user's line and the calls that led there. */
export function blame(thrown: unknown, file: string, moduleName: string, map: string): InputError {
  const [frame, ...callers] = framesOf(thrown instanceof Error ? (thrown.stack ?? '') : '', moduleName, map);
  const said = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : `The script threw ${inspect(thrown)}`;
  const faults =
    thrown instanceof InputError
      ? thrown.faults.map((fault) => ({ ...fault, place: [thrown.file, fault.place].filter(Boolean).join(', ') }))
      : [{ place: '', cause: said.replace(/(?<![.?!])$/, '.'), cure: `Mend the script${frame ? ' there' : ''}.` }];
  const line = frame && `line ${frame.line}, column ${frame.column}`;
  const trail = [...new Set(callers.map((caller) => `\n  called from ${caller.file}:${caller.line}:${caller.column}`))];
  const placed = faults.map(({ place, cause, cure }, i) => ({
    place: [line, place].filter(Boolean).join(', '),
    cause,
    cure: i === faults.length - 1 ? cure + trail.slice(0, MOST_CALLERS).join('') : cure,
  }));
  return new InputError(placed, frame?.file ?? file);
}
