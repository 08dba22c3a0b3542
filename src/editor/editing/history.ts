import { computed, signal } from '@preact/signals';

const MOST_STEPS = 500;

interface Step<T> {
  state: T;
  /** What led to it, as in "Undo move". */
  label: string;
}

/** States that can be gone back to. They share all that an edit left alone, so each costs little. */
export class History<T> {
  readonly #steps;
  readonly #index = signal(0);
  readonly state = computed(() => this.#steps.value[this.#index.value].state);
  readonly undoLabel = computed(() => (this.#index.value > 0 ? this.#steps.value[this.#index.value].label : undefined));
  readonly redoLabel = computed(() => this.#steps.value.at(this.#index.value + 1)?.label);

  constructor(state: T) {
    this.#steps = signal<Step<T>[]>([{ state, label: '' }]);
  }

  /** Forgets all steps. */
  reset(state: T): void {
    this.#index.value = 0;
    this.#steps.value = [{ state, label: '' }];
  }

  push(label: string, state: T): void {
    const steps = [...this.#steps.value.slice(0, this.#index.value + 1), { state, label }].slice(-MOST_STEPS);
    this.#steps.value = steps;
    this.#index.value = steps.length - 1;
  }

  undo(): void {
    if (this.undoLabel.value !== undefined) this.#index.value--;
  }

  redo(): void {
    if (this.redoLabel.value !== undefined) this.#index.value++;
  }
}

/** Undo and redo as commands. `before` is called ahead of each step. */
export function historyCommands<T>(history: History<T>, before = () => {}) {
  const command = (label: string, keys: string[], step: 'undo' | 'redo') => ({
    label,
    keys,
    can: () => history[`${step}Label`].value !== undefined,
    run() {
      before();
      history[step]();
    },
  });
  return { undo: command('Undo', ['ctrl+z'], 'undo'), redo: command('Redo', ['ctrl+shift+z', 'ctrl+y'], 'redo') };
}
