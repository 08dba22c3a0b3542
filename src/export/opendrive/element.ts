import { type Attributes, tag } from '../../core/input/xml.ts';

/** A micrometre at 10,000 km from the origin. */
const DIGITS = 14;

/** One XML element, with its numbers free of rounding noise. */
export function element(name: string, attributes: Attributes = {}, children: readonly string[] = []): string {
  const rounded = Object.entries(attributes).map(([key, value]) => [
    key,
    typeof value === 'number' ? Number(value.toPrecision(DIGITS)) : value,
  ]);
  const content = children.join('');
  return tag(name, Object.fromEntries(rounded), content && `\n${content}`);
}

/** An element that is left out where it would be empty. */
export const group = (name: string, children: readonly string[]) =>
  children.some(Boolean) ? element(name, {}, children) : '';
