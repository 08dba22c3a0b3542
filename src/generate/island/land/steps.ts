import { requireKnown } from '../../../core/input/fault.ts';
import { InputError } from '../../../core/input/input-error.ts';

/** The steps in the order of running: for each key of `State`, a function that makes it from the keys before it. */
export type NamedSteps<State, Name extends keyof State> = { [Key in Name]: (state: State) => State[Key] };

type UpTo<Last, Names> = Names extends readonly [infer First, ...infer Rest]
  ? First | (First extends Last ? never : UpTo<Last, Rest>)
  : never;

/** The state after the steps have run as far as `Last`. */
export type StateAfter<State, Names, Last> = Partial<State> &
  Pick<State, ('settings' | 'replaced' | UpTo<Last, Names>) & keyof State>;

/** How to run a pipeline of named steps. */
export interface StepOptions<State, Name extends keyof State> {
  /** The last step to run. */
  until?: Name;
  /** Steps of your own. Each sees the results of the steps before it, and may call `usual` for the built-in one's. */
  replace?: { [Key in Name]?: (state: State, usual: () => State[Key]) => State[Key] };
  /** Called after each step that runs. */
  onStep?(name: Name, state: Partial<State>, elapsedMs: number): void;
}

/** Runs each step whose result `start` lacks, and notes which were replaced. `start` is left as it was. */
export function runSteps<State extends { replaced: string[] }, Name extends keyof State & string>(
  steps: NamedSteps<State, Name>,
  start: Partial<State>,
  { until, replace, onStep }: StepOptions<State, Name> = {},
): State {
  const names = Object.keys(steps) as Name[];
  if (until !== undefined) requireKnown('until', 'step', until, names);
  for (const name of Object.keys(replace ?? {})) requireKnown('replace', 'step', name, names);
  const state = { ...start } as State;
  for (const name of names) {
    if (state[name] === undefined) {
      const startMs = performance.now();
      const usual = () => steps[name](state);
      const own = replace?.[name];
      state[name] = own ? own(state, usual) : usual();
      if (state[name] === undefined) {
        const cure = 'Return its result; the second argument gives the built-in one.';
        throw new InputError({ place: `replace.${name}`, cause: 'The step returned nothing.', cure });
      }
      onStep?.(name, state, performance.now() - startMs);
    }
    if (name === until) break;
  }
  const isReplaced = (name: Name) => (start[name] ? start.replaced?.includes(name) : state[name] && replace?.[name]);
  return { ...state, replaced: names.filter(isReplaced) };
}
