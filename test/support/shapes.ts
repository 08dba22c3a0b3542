import type { Random } from '../../src/core/random/random.ts';

/** As much of JSON Schema as it takes to make up values. */
export interface Shape {
  type?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  anyOf?: Shape[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  prefixItems?: Shape[];
  minItems?: number;
}

/** A value that fits a schema. Numbers lie at the ends of their ranges or near 0, and most optional keys are left out. */
export function anyOfShape(shape: Shape, random: Random): unknown {
  const any = (part: Shape = {}) => anyOfShape(part, random);
  const { type, minimum = -1e6, maximum = 1e6, properties = {}, required = [] } = shape;
  if ('const' in shape) return shape.const;
  if (shape.enum) return random.pick(shape.enum);
  if (shape.anyOf) return any(random.pick(shape.anyOf));
  switch (type) {
    case 'number':
    case 'integer':
      return random.pick([minimum, maximum, ...[0, 1, 5].filter((small) => small > minimum && small < maximum)]);
    case 'boolean':
      return random.chance(0.5);
    case 'array':
      return (
        shape.prefixItems?.map(any) ??
        Array.from({ length: (shape.minItems ?? 0) + random.int(3) }, () => any(shape.items))
      );
    case 'object': {
      const keys = Object.keys(properties).filter((key) => required.includes(key) || random.chance(0.3));
      return Object.fromEntries(keys.map((key) => [key, any(properties[key])]));
    }
    case 'string':
      return shape.default ?? '#80a040';
    default:
      return null;
  }
}
