import { quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { inRange } from './arguments.ts';

/** Reads a value given with `--set`. The default fixes its type; a range or a list of choices narrows it. */
export interface ReadSetting {
  (name: string, otherwise: number, range?: readonly [least: number, most: number]): number;
  (name: string, otherwise: boolean): boolean;
  <const T extends string>(name: string, otherwise: NoInfer<T>, choices: readonly T[]): NoInfer<T>;
  (name: string, otherwise: string): string;
}

/** What the user set, and which of it the script has asked for. */
export class ScriptSettings {
  readonly #given: Record<string, unknown>;
  readonly #asked = new Set<string>();

  constructor(given: Record<string, unknown>) {
    this.#given = given;
  }

  readonly read = ((name: string, otherwise: unknown, allowed?: readonly unknown[]) => {
    this.#asked.add(name);
    if (!Object.hasOwn(this.#given, name)) return otherwise;
    const [value, what] = [this.#given[name], `The setting ${quote(name)}`];
    if (typeof otherwise === 'number' && allowed)
      return inRange(what, value as number, ...(allowed as [number, number]));
    const cause = `${what} is ${quote(value)}.`;
    if (typeof otherwise === 'string' && typeof value !== 'object') {
      if (!allowed || allowed.includes(String(value))) return String(value);
      throw new InputError({ cause, cure: suggest(String(value), allowed as string[]) });
    }
    if (typeof value === typeof otherwise) return value;
    throw new InputError({ cause, cure: `Give a value such as ${quote(otherwise)}.` });
  }) as ReadSetting;

  refuseUnknown(): void {
    const unknown = Object.keys(this.#given).find((name) => !this.#asked.has(name));
    if (unknown === undefined) return;
    const cure = this.#asked.size > 0 ? suggest(unknown, [...this.#asked]) : 'Leave it out: the script reads none.';
    throw new InputError({ cause: `There is no setting ${quote(unknown)}.`, cure });
  }
}
