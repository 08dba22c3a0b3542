import { element } from './dom.ts';

interface Tool {
  label: string;
  /** A letter that does the same as a click. */
  key?: string;
}

export interface Action extends Tool {
  onPress(): void;
}

export interface ToggleOptions extends Tool {
  onChange(on: boolean): void;
}

export interface Toggle {
  /** Calls `onChange` if that changes it. */
  set(on: boolean): void;
}

/** Buttons with keys, and sliders. */
export class Toolbar {
  readonly #bar: HTMLElement;
  readonly #byKey = new Map<string, HTMLButtonElement>();

  /** `view` gets the focus back after a click, so that keys such as Space reach the world and not the button. */
  constructor(bar: HTMLElement, view: HTMLElement) {
    this.#bar = bar;
    bar.addEventListener('pointerup', () => setTimeout(() => view.focus()));
    addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      this.#byKey.get(event.key.toLowerCase())?.click();
    });
  }

  addButton({ label, key, onPress }: Action): HTMLButtonElement {
    const button = element('button', label);
    button.addEventListener('click', onPress);
    if (key) {
      if (this.#byKey.has(key.toLowerCase())) throw new Error(`The key "${key}" of "${label}" is taken.`);
      this.#byKey.set(key.toLowerCase(), button);
      const hint = element('kbd', key.toUpperCase());
      hint.ariaHidden = 'true';
      button.ariaKeyShortcuts = key.toUpperCase();
      button.append(hint);
    }
    this.#bar.append(button);
    return button;
  }

  addToggle({ label, key, onChange }: ToggleOptions): Toggle {
    const isOn = () => button.ariaPressed === 'true';
    const set = (on: boolean) => {
      if (on === isOn()) return;
      button.ariaPressed = String(on);
      onChange(on);
    };
    const button: HTMLButtonElement = this.addButton({ label, key, onPress: () => set(!isOn()) });
    button.ariaPressed = 'false';
    return { set };
  }

  /** From 0 to 1. */
  addSlider(label: string, onInput: (value: number) => void): HTMLInputElement {
    const slider = Object.assign(element('input'), { type: 'range', min: '0', max: '1', step: '0.05' });
    slider.addEventListener('input', () => onInput(slider.valueAsNumber));
    this.#bar.append(element('label', label, slider));
    return slider;
  }
}
