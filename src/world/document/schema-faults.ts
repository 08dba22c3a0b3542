import type { z } from 'zod';
import { type Fault, type KeyPath, nearestName, quote, suggest } from '../../core/input/fault.ts';

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text in double quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }, with an id for each entry',
};
const COUNTED: Record<string, string> = { array: 'entries', string: 'characters' };

const figure = (value: number | bigint) => value.toLocaleString('en-US', { maximumFractionDigits: 6 });

function expectation(issue: Issue): string {
  if (issue.code === 'invalid_type') return TYPE_NAMES[issue.expected] ?? issue.expected;
  return issue.code === 'invalid_value' ? issue.values.map(quote).join(' or ') : 'another value';
}

function wrongChoice(path: KeyPath, value: unknown, choices: readonly unknown[]): Fault {
  const all = `Use ${choices.map(quote).join(' or ')}.`;
  if (value === undefined) return { path, cause: `${quote(path.at(-1))} is missing.`, cure: all };
  // "1" for 1, or 1 for "1", is the right choice in the wrong type.
  const twin = choices.find((choice) => String(choice) === String(value));
  if (twin !== undefined) {
    const cure = `Write ${quote(twin)}, ${typeof twin === 'string' ? 'in double quotes' : 'without quotes'}.`;
    return { path, cause: `Found ${quote(value)}.`, cure };
  }
  return {
    path,
    cause: `${quote(value)} is not known here.`,
    cure: suggest(
      String(value),
      choices.filter((choice) => typeof choice === 'string'),
      all,
    ),
  };
}

function outOfRange(path: KeyPath, issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): Fault {
  const isOver = issue.code === 'too_big';
  const limit = figure(isOver ? issue.maximum : issue.minimum);
  const bound = issue.inclusive ? (isOver ? 'at most' : 'at least') : isOver ? 'less than' : 'more than';
  const unit = COUNTED[issue.origin];
  const found = unit ? `A count of ${(issue.input as { length: number }).length} ${unit}` : quote(issue.input);
  const isOnLimit = issue.input === (isOver ? issue.maximum : issue.minimum);
  const cause = isOnLimit ? `${found} itself is not allowed.` : `${found} is beyond the limit of ${limit}.`;
  return { path, cause, cure: `Make it ${bound} ${limit}.` };
}

function* describe(issue: Issue, parent: KeyPath, keysOf: Map<unknown, string[]>): Generator<Fault> {
  const path = [...parent, ...(issue.path as KeyPath)];
  switch (issue.code) {
    case 'unrecognized_keys':
      for (const key of issue.keys) {
        const cure = suggest(key, keysOf.get(issue.input) ?? []);
        yield { path: [...path, key], cause: `The key ${quote(key)} is not known here.`, cure };
      }
      return;
    case 'invalid_type':
      yield issue.input === undefined
        ? { path, cause: `${quote(path.at(-1))} is missing.`, cure: `Add it, as ${expectation(issue)}.` }
        : { path, cause: `Found ${quote(issue.input)}.`, cure: `Give ${expectation(issue)}.` };
      return;
    case 'invalid_value':
      yield wrongChoice(path, issue.input, issue.values);
      return;
    case 'too_big':
    case 'too_small':
      yield outOfRange(path, issue);
      return;
    case 'invalid_key':
      yield { path, cause: `${quote(path.at(-1))} cannot be an id.`, cure: 'Use 1 to 200 characters.' };
      return;
    case 'invalid_union': {
      if (issue.discriminator && 'options' in issue) {
        const chosen = (issue.input as Record<string, unknown>)[issue.discriminator];
        yield wrongChoice(path, chosen, issue.options ?? []);
        return;
      }
      // A branch that took the value's type, and failed further on, is the one that was meant.
      const isMismatch = ([first]: Issue[]) => first.path.length === 0 && /^invalid_(type|value)$/.test(first.code);
      const [meant] = issue.errors.filter((branch) => !isMismatch(branch)).sort((a, b) => a.length - b.length);
      for (const inner of meant ?? []) yield* describe(inner, path, keysOf);
      if (meant) return;
      const choices = issue.errors.map(([first]) => expectation(first)).join(' or ');
      yield { path, cause: `Found ${quote(issue.input)}.`, cure: `Give ${choices}.` };
      return;
    }
    default:
      yield { path, cause: `${quote(issue.input)} is refused.`, cure: issue.message.replace(/(?<![.?])$/, '.') };
  }
}

/** Why a schema refuses a value, in words for whoever wrote the file. Misspelt keys come first: they cause others. */
export function* schemaFaults(schema: z.ZodType, value: unknown): Generator<Fault> {
  const keysOf = new Map<unknown, string[]>();
  const { error } = schema.safeParse(value, {
    reportInput: true,
    error: ({ code, input, inst }) => {
      if (code === 'unrecognized_keys') keysOf.set(input, Object.keys((inst as z.ZodObject).shape));
      return undefined;
    },
  });
  const misspelt = new Set<string>();
  for (const issue of error?.issues ?? []) {
    if (issue.code !== 'unrecognized_keys') continue;
    for (const key of issue.keys) misspelt.add([...issue.path, nearestName(key, keysOf.get(issue.input) ?? [])].join());
    yield* describe(issue, [], keysOf);
  }
  for (const issue of error?.issues ?? []) {
    const isExplained = issue.input === undefined && misspelt.has(issue.path.join());
    if (issue.code !== 'unrecognized_keys' && !isExplained) yield* describe(issue, [], keysOf);
  }
}
