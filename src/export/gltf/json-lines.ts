/** A tenth of a millimetre, for lengths. */
const STEPS_PER_UNIT = 10_000;

function rounded(value: unknown): unknown {
  if (typeof value === 'number') return Math.round(value * STEPS_PER_UNIT) / STEPS_PER_UNIT;
  if (Array.isArray(value)) return value.map(rounded);
  if (typeof value !== 'object' || value === null) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = rounded(copy[key]);
  return copy;
}

/** The text of a JSON object, in pieces: `head` as it is, then each list with an entry to a line, its numbers rounded. */
export function* jsonLines(head: object, lists: Record<string, readonly object[]>): Generator<string> {
  const entries = Object.entries(head).filter(([, value]) => value !== undefined);
  yield `{\n${entries.map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(',\n')}`;
  for (const [key, list] of Object.entries(lists)) {
    yield `,\n  "${key}": [`;
    for (const [i, entry] of list.entries()) yield `${i > 0 ? ',' : ''}\n    ${JSON.stringify(rounded(entry))}`;
    yield list.length > 0 ? '\n  ]' : ']';
  }
  yield '\n}\n';
}
