// Forms that are made from a schema. Each control carries the path of its key, as `data-key`.

import { useState } from 'preact/hooks';
import type { Point } from '../../core/geometry/vector.ts';
import { tidied } from '../../world/edits/entries.ts';
import { valueAt } from '../../world/edits/things.ts';
import { blankOf, type Scope, type Shape, unitOf } from '../editing/schema.ts';
import { Button, IconButton, Row, Section } from './controls.tsx';
import { Choice, type FieldProps, MIXED, Typed } from './inputs.tsx';

/** A longer list starts closed, and shows this many more entries at a time. */
const OPEN_ENTRIES = 6;
const PAGE_ENTRIES = 30;
/** A new point of a line lies this far from the last. */
const STEP_M = 5;

const within = (scope: Scope | undefined, key: string): Scope | undefined =>
  scope?.place === undefined ? scope : { ...scope, place: scope.place ? `${scope.place}.${key}` : key };

function choicesOf({ name, shape, scope }: FieldProps): readonly unknown[] | undefined {
  const constants = shape.anyOf?.every((own) => 'const' in own) ? shape.anyOf.map((own) => own.const) : undefined;
  const names = shape.type === 'string' ? scope?.choices?.[name] : undefined;
  return shape.enum ?? constants ?? names ?? (shape.type === 'boolean' ? [true, false] : undefined);
}

/** One value, or a pair of them side by side. */
function Control(props: FieldProps & { id?: string }) {
  const { name, shape, value, scope, label = unitOf(name).label, onChange } = props;
  const [choices, pair] = [choicesOf(props), (value ?? blankOf(name, shape, scope)) as unknown[]];
  if (!shape.prefixItems) return choices ? <Choice {...props} choices={choices} /> : <Typed {...props} />;
  return (
    <span class="pair">
      {shape.prefixItems.map((own, i) => (
        <Typed
          key={i}
          id={i === 0 ? props.id : undefined}
          name="lengthM"
          label={`${label}, ${i === 0 ? 'first' : 'second'} value`}
          shape={own}
          scope={scope}
          value={value && pair[i]}
          onChange={(part) => onChange(part === undefined ? undefined : pair.with(i, part))}
        />
      ))}
    </span>
  );
}

/** Any of a few names. */
function Flags({ name, shape, value, label = unitOf(name).label, isRequired, scope, onChange }: FieldProps) {
  const [all, chosen] = [shape.items?.enum ?? [], (value ?? []) as unknown[]];
  const toggle = (flag: unknown) => {
    const now = all.filter((own) => chosen.includes(own) !== (own === flag));
    onChange(now.length > 0 || isRequired ? now : undefined);
  };
  return (
    <fieldset class="flags" data-key={within(scope, '*')?.place}>
      <legend>{label}</legend>
      {all.map((flag) => (
        <label key={String(flag)}>
          <input type="checkbox" checked={chosen.includes(flag)} onChange={() => toggle(flag)} />
          {String(flag)}
        </label>
      ))}
    </fieldset>
  );
}

/** The next entry of a list is like the last, and if that is a point, a little further on. */
function nextEntry({ name, shape, scope }: FieldProps, items: unknown[]): unknown {
  const last = items.at(-1);
  if (last === undefined) return blankOf(name, shape.items ?? {}, scope);
  if (typeof valueAt(last, ['x']) === 'number') return { ...(last as Point), x: (last as Point).x + STEP_M };
  const isPlace = (shape.items?.prefixItems?.[0].minimum ?? 0) < 0;
  return isPlace ? (last as number[]).with(0, (last as number[])[0] + STEP_M) : last;
}

function List(props: FieldProps) {
  const { name, shape, value, fallback, label = unitOf(name).label, isRequired, scope, onChange } = props;
  const [count, setCount] = useState(PAGE_ENTRIES);
  const [items, itemShape] = [(value ?? fallback ?? []) as unknown[], shape.items ?? {}];
  const inherits = Array.isArray(fallback) && fallback.length > 0;
  const put = (now: unknown[]) =>
    onChange(now.length > 0 || isRequired || (inherits && !shape.minItems) ? now : undefined);
  const replace = (i: number, item: unknown) => put(item === undefined ? items.toSpliced(i, 1) : items.with(i, item));
  const add = () =>
    put(
      items.length === 0 && shape.minItems
        ? (blankOf(name, shape, scope) as unknown[])
        : [...items, nextEntry(props, items)],
    );
  const entries = items.slice(0, count).map((item, i) => {
    const own = {
      name,
      shape: itemShape,
      value: item,
      label: `${label} ${i + 1}`,
      isRequired: true,
      scope: within(scope, '*'),
    };
    const onPart = (part: unknown, key: string) => replace(i, tidied({ ...(item as object), [key]: part }));
    return (
      <div class="entry" key={i}>
        <IconButton icon="close" label={`Remove entry ${i + 1} of ${label}`} run={() => replace(i, undefined)} />
        {itemShape.properties ? (
          <Form shape={itemShape} values={[item]} scope={own.scope} onChange={onPart} />
        ) : isList(itemShape) ? (
          <Field {...own} onChange={(now) => replace(i, now)} />
        ) : (
          <div data-key={own.scope?.place}>
            <Control {...own} onChange={(now) => replace(i, now)} />
          </div>
        )}
      </div>
    );
  });
  const body = (
    <>
      {entries}
      {items.length > count && (
        <Button label={`Show more of ${items.length}`} run={() => setCount(count + PAGE_ENTRIES)} />
      )}
      <IconButton icon="plus" label={`Add to ${label.toLowerCase()}`} run={add} />
    </>
  );
  // A list that grows while it is edited must not close.
  const [isLong] = useState(items.length > OPEN_ENTRIES);
  return isLong ? (
    <Section title={`${label} (${items.length})`} isOpen={false}>
      {body}
    </Section>
  ) : (
    <fieldset class={items.length === 0 ? 'empty' : undefined} title={shape.description?.replaceAll('`', '')}>
      <legend>{label}</legend>
      {body}
    </fieldset>
  );
}

const isList = ({ items, prefixItems }: Shape) => Boolean(items && !prefixItems);

function Group({ name, shape, value, label = unitOf(name).label, isRequired, scope, onChange }: FieldProps) {
  const change = (part: unknown, key: string) => {
    const now = tidied({ ...(value as object), [key]: part });
    onChange(Object.keys(now).length > 0 ? now : undefined);
  };
  if (value === undefined && shape.required?.length) {
    const blank = blankOf(name, shape, scope) as object;
    // There may be nothing to choose for it yet, as for a piece in a world with no such model.
    const add = Object.values(blank).includes(undefined) ? undefined : () => onChange(blank);
    return (
      <fieldset class="empty" title={shape.description?.replaceAll('`', '')}>
        <legend>{label}</legend>
        <IconButton icon="plus" label={`Add ${label.toLowerCase()}`} run={add} />
      </fieldset>
    );
  }
  return (
    <fieldset class="entry">
      <legend>{label}</legend>
      {value !== undefined && !isRequired && (
        <IconButton icon="close" label={`Remove ${label}`} run={() => onChange(undefined)} />
      )}
      <Form shape={shape} values={[value]} scope={scope} onChange={change} />
    </fieldset>
  );
}

/** The control that suits one key of the schema. */
export function Field(props: FieldProps) {
  const { name, shape, value, scope, label = unitOf(name).label, onChange } = props;
  const many = shape.anyOf?.find(isList);
  if (value === MIXED && (many || shape.items || shape.prefixItems || shape.properties))
    return <Row label={label}>{(id) => <input id={id} disabled placeholder="(mixed)" />}</Row>;
  if (many) {
    // One name, or several to draw from.
    const change = (now: unknown) => onChange(Array.isArray(now) && now.length === 1 ? now[0] : now);
    return <List {...props} shape={many} value={value && [value].flat()} onChange={change} />;
  }
  if (isList(shape)) return shape.items?.enum ? <Flags {...props} /> : <List {...props} />;
  if (shape.properties) return <Group {...props} />;
  return (
    <Row label={label} help={shape.description} place={scope?.place}>
      {(id) => <Control {...props} id={id} />}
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
  scope?: Scope;
  onChange(value: unknown, key: string): void;
}

/** The one value that all have, or `MIXED`. */
export function common(values: readonly unknown[]): unknown {
  const first = values.length > 1 && JSON.stringify(values[0]);
  return values.slice(1).every((value) => JSON.stringify(value) === first) ? values[0] : MIXED;
}

export function Form({ shape, values, keys, fallbacks, scope, onChange }: FormProps) {
  const { properties = {}, required = [] } = shape;
  return (
    <>
      {(keys ?? Object.keys(properties))
        .filter((key) => key in properties)
        .map((key) => (
          <Field
            key={key}
            name={key}
            shape={properties[key]}
            value={common(values.map((value) => valueAt(value, [key])))}
            fallback={valueAt(fallbacks, [key])}
            isRequired={required.includes(key)}
            scope={within(scope, key)}
            onChange={(value) => onChange(value, key)}
          />
        ))}
    </>
  );
}

/** The keys of a shape that are not among some. */
export const keysBut = ({ properties = {} }: Shape, ...others: readonly string[]) =>
  Object.keys(properties).filter((key) => !others.includes(key));
