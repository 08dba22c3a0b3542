import { useState } from 'preact/hooks';
import { valueAt } from '../../world/edits/things.ts';
import { useApp } from './context.ts';
import { Button, IconButton, Row } from './controls.tsx';
import { blankOf, type Shape, unitOf } from './schema.ts';

/** What a field holds when the selected things differ. */
export const MIXED = Symbol('mixed');

interface FieldProps {
  name: string;
  shape: Shape;
  value: unknown;
  /** What holds when the value is left out. */
  fallback?: unknown;
  isRequired?: boolean;
  label?: string;
  onChange(value: unknown): void;
}

const EXAMPLES: Record<string, string> = { data: '{ "key": "value" }', bankDeg: '0, or "auto"' };

const wordFor = (value: unknown) => (value === true ? 'yes' : value === false ? 'no' : String(value));
const shown = (value: number, scale: number) => String(Number((value * scale).toFixed(scale === 1 ? 3 : 1)));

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
      autocomplete="off"
      spellcheck={false}
      value={typed ?? props.text}
      placeholder={props.placeholder}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => commit(event.currentTarget.value)}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== 'Escape') return;
        currentTarget.value = props.text;
        setTyped(undefined);
        document.getElementById('view')?.focus();
      }}
    />
  );
}

function Choice({
  id,
  choices,
  value,
  fallback,
  isRequired,
  onChange,
}: FieldProps & { id: string; choices: unknown[] }) {
  return (
    <select
      id={id}
      value={value === MIXED ? 'mixed' : String(choices.indexOf(value))}
      onChange={(event) => onChange(choices[Number(event.currentTarget.value)])}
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

/** Text that is no number goes to the edit as it is, whose refusal then says what would do. */
function Typed({ id, name, shape, value, fallback, onChange }: FieldProps & { id: string }) {
  const { editor } = useApp();
  const { unit, scale } = unitOf(name);
  const isNumber = (shape.anyOf ?? [shape]).some(({ type }) => type === 'number' || type === 'integer');
  const isJson = !isNumber && shape.type !== 'string';
  const textOf = (given: unknown) =>
    given === undefined
      ? ''
      : isJson
        ? JSON.stringify(given)
        : typeof given === 'number'
          ? shown(given, scale)
          : String(given);
  const commit = (text: string) => {
    const number = Number(text.replace(',', '.'));
    if (text === '') return onChange(undefined);
    if (!isJson) return onChange(isNumber && Number.isFinite(number) ? Number((number / scale).toFixed(6)) : text);
    try {
      onChange(JSON.parse(text));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      editor.fail(`"${name}" takes JSON, such as { "team": "red" } or [1, 2]. ${error.message}`);
    }
  };
  const example = shape.pattern?.includes('#') ? '#rrggbb' : (EXAMPLES[name] ?? (isNumber ? 'default' : ''));
  return (
    <span class="typed" data-unit={unit}>
      <TextBox
        id={id}
        isNumber={isNumber}
        text={value === MIXED ? '' : textOf(value)}
        placeholder={value === MIXED ? '(mixed)' : textOf(fallback) || example}
        onCommit={commit}
      />
    </span>
  );
}

function List({ name, shape, value, fallback, onChange }: FieldProps) {
  const items = (value ?? fallback ?? []) as unknown[];
  const itemShape = shape.items ?? {};
  const { label } = unitOf(name);
  const replace = (i: number, item: unknown) => (item === undefined ? items.toSpliced(i, 1) : items.with(i, item));
  return (
    <fieldset>
      <legend>{label}</legend>
      {items.map((item, i) => (
        <div class="entry" key={i}>
          <IconButton
            icon="close"
            label={`Remove entry ${i + 1} of ${label}`}
            run={() => onChange(replace(i, undefined))}
          />
          <Form
            shape={itemShape}
            values={[item]}
            onChange={(part, key) => onChange(replace(i, { ...(item as object), [key]: part }))}
          />
        </div>
      ))}
      <Button label={`Add to ${label.toLowerCase()}`} run={() => onChange([...items, blankOf(itemShape)])} />
    </fieldset>
  );
}

/** The control that suits one key of the schema. */
export function Field(props: FieldProps) {
  const { name, shape, value, onChange } = props;
  const label = props.label ?? unitOf(name).label;
  if (shape.items?.properties && value !== MIXED) return <List {...props} />;
  if (shape.properties && value !== MIXED) {
    const change = (part: unknown, key: string) => onChange({ ...((value ?? blankOf(shape)) as object), [key]: part });
    return (
      <fieldset class="entry">
        <legend>{label}</legend>
        {value !== undefined && <IconButton icon="close" label={`Remove ${label}`} run={() => onChange(undefined)} />}
        <Form shape={shape} values={[value]} onChange={change} />
      </fieldset>
    );
  }
  const choices = shape.enum ?? (shape.type === 'boolean' ? [true, false] : undefined);
  return (
    <Row label={label} help={shape.description}>
      {(id) => (choices ? <Choice {...props} id={id} choices={choices} /> : <Typed {...props} id={id} />)}
    </Row>
  );
}

interface FormProps {
  shape: Shape;
  /** Those of all the selected things. */
  values: readonly unknown[];
  /** In the order shown; all the schema's by default. */
  keys?: readonly string[];
  fallbacks?: object;
  /** Keys that take one of some names. */
  choices?: Record<string, string[]>;
  onChange(value: unknown, key: string): void;
}

/** The one value that all have, or `MIXED`. */
export function common(values: readonly unknown[]): unknown {
  const first = JSON.stringify(values[0]);
  return values.every((value) => JSON.stringify(value) === first) ? values[0] : MIXED;
}

export function Form({ shape, values, keys, fallbacks, choices = {}, onChange }: FormProps) {
  const { properties = {}, required = [] } = shape;
  return (
    <>
      {(keys ?? Object.keys(properties))
        .filter((key) => key in properties)
        .map((key) => (
          <Field
            key={key}
            name={key}
            shape={choices[key] ? { ...properties[key], enum: choices[key] } : properties[key]}
            value={common(values.map((value) => valueAt(value, [key])))}
            fallback={valueAt(fallbacks, [key])}
            isRequired={required.includes(key)}
            onChange={(value) => onChange(value, key)}
          />
        ))}
    </>
  );
}
