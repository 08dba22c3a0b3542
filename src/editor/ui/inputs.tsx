// The controls for one plain value.

import { useState } from 'preact/hooks';
import { toDecimals } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError, messageOf } from '../../core/input/input-error.ts';
import { type Scope, type Shape, unitOf } from '../editing/schema.ts';
import { leave } from '../keys.ts';
import { useApp } from './context.ts';

/** What a field holds when the selected things differ. */
export const MIXED = Symbol('mixed');

export interface FieldProps {
  name: string;
  shape: Shape;
  value: unknown;
  /** What holds when the value is left out. */
  fallback?: unknown;
  isRequired?: boolean;
  label?: string;
  scope?: Scope;
  onChange(value: unknown): void;
}

const EXAMPLES: Record<string, string> = { data: '{ "key": "value" }', bankDeg: '0, or auto' };

const wordFor = (value: unknown) => (value === true ? 'yes' : value === false ? 'no' : String(value));
const shown = (value: number, scale: number) => String(toDecimals(value * scale, scale > 1 ? 1 : 6));

/** A text box that reports when it is left or Enter is pressed, and then shows whatever became of the value. */
export function TextBox(props: {
  id?: string;
  label?: string;
  text: string;
  placeholder?: string;
  isNumber?: boolean;
  onCommit(text: string): void;
}) {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const commit = (text: string) => {
    setTyped(undefined);
    if (text !== props.text) props.onCommit(text.trim());
  };
  return (
    <input
      id={props.id}
      aria-label={props.label}
      inputMode={props.isNumber ? 'decimal' : undefined}
      data-typing={typed !== undefined || undefined}
      autocomplete="off"
      spellcheck={false}
      value={typed ?? props.text}
      placeholder={props.placeholder}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Escape') return;
        // Only the field is left, and not the dialog that it is in.
        event.preventDefault();
        event.stopPropagation();
        event.currentTarget.value = props.text;
        setTyped(undefined);
        leave(event.currentTarget);
      }}
    />
  );
}

export function Choice({
  id,
  label,
  choices: offered,
  value,
  fallback,
  isRequired,
  onChange,
}: FieldProps & { id?: string; choices: readonly unknown[] }) {
  const choices = value === undefined || value === MIXED || offered.includes(value) ? offered : [...offered, value];
  const shownIndex = value === MIXED ? 'mixed' : String(choices.indexOf(value));
  return (
    <select
      id={id}
      aria-label={id ? undefined : label}
      value={shownIndex}
      onChange={({ currentTarget }) => {
        const chosen = choices[Number(currentTarget.value)];
        // A change that is refused draws nothing anew, and must not stay on show.
        currentTarget.value = shownIndex;
        onChange(chosen);
      }}
    >
      {value === MIXED && (
        <option value="mixed" disabled>
          (mixed)
        </option>
      )}
      {!isRequired && (
        <option value="-1">{fallback === undefined ? 'default' : `default (${wordFor(fallback)})`}</option>
      )}
      {choices.map((choice, i) => (
        <option key={String(choice)} value={String(i)}>
          {wordFor(choice)}
        </option>
      ))}
    </select>
  );
}

/** A number as people type it: with a point or a comma, and perhaps its unit. Gives nothing for other text. */
function numberIn(text: string, unit: string): number | undefined {
  const bare = (unit && text.endsWith(unit) ? text.slice(0, -unit.length) : text).replace('−', '-').replace(/\s/g, '');
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(bare)) {
    const cure = `Type ${bare.replace(',', '')} or ${bare.replace(',', '.')}.`;
    throw new InputError({ cause: `${quote(text)} could be read in two ways.`, cure });
  }
  const number = Number(bare.replace(',', '.'));
  return bare !== '' && Number.isFinite(number) ? number : undefined;
}

/** The value of what was typed, in the file's units. A refusal speaks in the field's. */
function readTyped(text: string, { name, shape, label = unitOf(name).label, scope }: FieldProps): unknown {
  const [{ unit, scale }, shapes] = [unitOf(name), shape.anyOf ?? [shape]];
  const numeric = shapes.find(({ type }) => type === 'number' || type === 'integer');
  const typed = numeric && numberIn(text, unit);
  if (!numeric || (typed === undefined && shapes.length > 1)) return text.replace(/^"(auto)"$/, '$1');
  if (typed === undefined)
    throw new InputError({ place: label, cause: `${quote(text)} is not a number.`, cure: 'Type one, such as 2.5.' });
  const [value, { minimum = -Infinity, maximum = Infinity }] = [Number((typed / scale).toFixed(6)), numeric];
  if (!scope || (value >= minimum && value <= maximum)) return value;
  const limit = value < minimum ? `at least ${shown(minimum, scale)}` : `at most ${shown(maximum, scale)}`;
  throw new InputError({
    place: label,
    cause: `${text} is beyond the limit.`,
    cure: `Make it ${`${limit} ${unit}`.trim()}.`,
  });
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError({
      cause: `This is not JSON: ${messageOf(error)}.`,
      cure: 'Write it as in { "team": "red" }.',
    });
  }
}

/** A number, a text or free data. Without an `id` for a label to name, it carries its own. */
export function Typed(props: FieldProps & { id?: string }) {
  const { id, name, shape, value, fallback, label, onChange } = props;
  const { editor } = useApp();
  const { unit, scale } = unitOf(name);
  const types = (shape.anyOf ?? [shape]).map(({ type }) => type);
  const isNumber = types.includes('number') || types.includes('integer');
  const isJson = !isNumber && !types.includes('string');
  const textOf = (given: unknown) =>
    given === undefined
      ? ''
      : isJson
        ? JSON.stringify(given)
        : typeof given === 'number'
          ? shown(given, scale)
          : String(given);
  const commit = (text: string) =>
    editor.attempt(() => onChange(text === '' ? undefined : isJson ? readJson(text) : readTyped(text, props)));
  const isColor = shape.pattern?.includes('#');
  const example = isColor ? '#rrggbb' : (EXAMPLES[name] ?? (isNumber ? 'default' : ''));
  return (
    <span class="typed" data-unit={isNumber ? unit : ''} data-json={isJson || undefined}>
      <TextBox
        id={id}
        label={id ? undefined : label}
        isNumber={isNumber}
        text={value === MIXED ? '' : textOf(value)}
        placeholder={value === MIXED ? '(mixed)' : textOf(fallback) || example}
        onCommit={commit}
      />
      {isColor && (
        <input
          type="color"
          aria-label={`Pick: ${unitOf(name).label}`}
          value={typeof value === 'string' ? value : '#808080'}
          onChange={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </span>
  );
}
