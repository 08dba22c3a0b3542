import { clamp } from '../../core/geometry/vector.ts';
import type { VehicleInput } from '../vehicle/driver-aids.ts';

/** As much of a `Gamepad` as is read, in the standard layout. */
export interface GamepadState {
  readonly axes: readonly number[];
  readonly buttons: readonly { readonly value: number }[];
}

/** Where `Controls` listens. */
export interface ControlsOptions {
  /** What sends `keydown`, `keyup` and `blur`; the window by default, where there is one. */
  keyboard?: Pick<EventTarget, 'addEventListener' | 'removeEventListener'>;
  /** What holds your buttons for touch. Each has a `data-control`: `ahead`, `back`, `left`, `right`, `handbrake` or `reset`. */
  touch?: Pick<EventTarget, 'addEventListener' | 'removeEventListener'> | null;
  /** `navigator.getGamepads` by default, where there is one. */
  gamepads?: () => readonly (GamepadState | null)[];
}

/** What the player is doing. It can be given to a `Vehicle` as it is. */
export interface PlayerInput extends Required<VehicleInput> {
  /** The same button as `handbrake`, for a walker. */
  jump: boolean;
  /** True for one `read` each time that R or the gamepad's top button is pressed. */
  reset: boolean;
}

type Action = 'ahead' | 'back' | 'left' | 'right' | 'handbrake' | 'reset';

/** The bindings go by a key's place on the keyboard, whatever its letter, and by the gamepad's standard button numbers. */
const BINDINGS: Record<Action, { codes: string[]; buttons: number[] }> = {
  ahead: { codes: ['KeyW', 'ArrowUp'], buttons: [7, 12] },
  back: { codes: ['KeyS', 'ArrowDown'], buttons: [6, 13] },
  left: { codes: ['KeyA', 'ArrowLeft'], buttons: [14] },
  right: { codes: ['KeyD', 'ArrowRight'], buttons: [15] },
  handbrake: { codes: ['Space'], buttons: [0] },
  reset: { codes: ['KeyR'], buttons: [3] },
};
const CODES = new Set(Object.values(BINDINGS).flatMap(({ codes }) => codes));
const EVENTS = ['keydown', 'keyup', 'blur'];
const TOUCH_EVENTS = ['pointerdown', 'pointerover', 'pointerup', 'pointerout', 'pointercancel', 'contextmenu'];
const DEAD_ZONE = 0.12;
const NO_PADS: readonly GamepadState[] = [];

interface KeyEvent extends Event {
  code?: string;
  ctrlKey?: boolean;
  metaKey?: boolean;
  altKey?: boolean;
}

interface TouchEvent extends Event {
  pointerId?: number;
  buttons?: number;
}

interface TouchButton {
  dataset?: { control?: string };
  releasePointerCapture?(pointer: number): void;
}

/** Reads the keyboard, buttons on a screen and every gamepad as one player. */
export class Controls {
  readonly #keyboard: ControlsOptions['keyboard'];
  readonly #touch: ControlsOptions['touch'];
  /** The key that each finger holds down. */
  readonly #fingers = new Map<number, string>();
  readonly #gamepads: () => readonly (GamepadState | null)[];
  /** Each key that is held, or that was let go before it was read. So the shortest tap counts. */
  readonly #keys = new Map<string, 'up' | 'fresh' | 'held' | 'tapped'>();
  readonly #input: PlayerInput = { throttle: 0, brake: 0, steer: 0, handbrake: false, jump: false, reset: false };
  #pads: readonly (GamepadState | null)[] = NO_PADS;
  #resetHeld = false;

  constructor({ keyboard = globalThis.window, touch, gamepads }: ControlsOptions = {}) {
    this.#keyboard = keyboard;
    this.#touch = touch;
    for (const type of TOUCH_EVENTS) touch?.addEventListener(type, this.#onTouch);
    this.#gamepads = gamepads ?? (() => globalThis.navigator?.getGamepads?.() ?? NO_PADS);
    for (const type of EVENTS) keyboard?.addEventListener(type, this.#onEvent);
  }

  /** Call once a frame. The same object is returned each time. */
  read(): PlayerInput {
    const input = this.#input;
    this.#pads = this.#gamepads();
    let steer = this.#amountOf('right') - this.#amountOf('left');
    for (let i = 0; i < this.#pads.length; i++) {
      const stick = this.#pads[i]?.axes[0] ?? 0;
      const beyond = Math.max(0, Math.abs(stick) - DEAD_ZONE) / (1 - DEAD_ZONE);
      // The response is gentler near the middle, where most steering is done.
      steer += (Math.sign(stick) * beyond * (1 + beyond)) / 2;
    }
    input.steer = clamp(steer, -1, 1);
    input.throttle = this.#amountOf('ahead') - this.#amountOf('back');
    input.handbrake = input.jump = this.#amountOf('handbrake') > 0.5;
    const reset = this.#amountOf('reset') > 0.5;
    input.reset = reset && !this.#resetHeld;
    this.#resetHeld = reset;
    return input;
  }

  /** Stops listening. */
  dispose(): void {
    for (const type of EVENTS) this.#keyboard?.removeEventListener(type, this.#onEvent);
    for (const type of TOUCH_EVENTS) this.#touch?.removeEventListener(type, this.#onTouch);
    this.#keys.clear();
  }

  #amountOf(action: Action): number {
    const { codes, buttons } = BINDINGS[action];
    let amount = 0;
    for (let i = 0; i < codes.length; i++) {
      const state = this.#keys.get(codes[i]) ?? 'up';
      if (state === 'up') continue;
      amount = 1;
      this.#keys.set(codes[i], state === 'tapped' ? 'up' : 'held');
    }
    for (let pad = 0; pad < this.#pads.length; pad++) {
      for (let i = 0; i < buttons.length; i++)
        amount = Math.max(amount, this.#pads[pad]?.buttons[buttons[i]]?.value ?? 0);
    }
    return amount;
  }

  readonly #onEvent = (event: KeyEvent): void => {
    const { type, code = '' } = event;
    // A key that is let go while another window has the focus sends nothing.
    if (type === 'blur') this.#keys.clear();
    if (!CODES.has(code)) return;
    if (type === 'keyup') this.#release(code);
    else if (!(event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target))) {
      this.#press(code);
      event.preventDefault();
    }
  };

  readonly #onTouch = (event: TouchEvent): void => {
    const { type, pointerId = 0, buttons } = event;
    const button = event.target as TouchButton | null;
    const action = button?.dataset?.control ?? '';
    if (!Object.hasOwn(BINDINGS, action)) return;
    event.preventDefault();
    if (type === 'contextmenu') return;
    // Without the capture, a thumb can slide from one button to the next.
    if (type === 'pointerdown') button?.releasePointerCapture?.(pointerId);
    const held = this.#fingers.get(pointerId);
    this.#fingers.delete(pointerId);
    if (held) this.#release(held);
    if (type !== 'pointerdown' && !(type === 'pointerover' && buttons)) return;
    const [code] = BINDINGS[action as Action].codes;
    this.#fingers.set(pointerId, code);
    this.#press(code);
  };

  #press(code: string): void {
    if (this.#keys.get(code) !== 'held') this.#keys.set(code, 'fresh');
  }

  #release(code: string): void {
    this.#keys.set(code, this.#keys.get(code) === 'fresh' ? 'tapped' : 'up');
  }
}

function isTyping(target: unknown): boolean {
  const { tagName = '', isContentEditable = false } = (target ?? {}) as {
    tagName?: string;
    isContentEditable?: boolean;
  };
  return isContentEditable || ['INPUT', 'TEXTAREA', 'SELECT'].includes(tagName);
}
