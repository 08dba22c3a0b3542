import type { Command } from './tools/commands.ts';

const NAMES: Record<string, string> = {
  escape: 'Esc',
  delete: 'Del',
  pageup: 'PgUp',
  pagedown: 'PgDn',
  arrowup: '↑',
  arrowdown: '↓',
  arrowleft: '←',
  arrowright: '→',
  '-': '−',
};
/** What a field or a button does with these itself comes first. */
const CONTROL_KEYS = ['enter', 'pageup', 'pagedown'];
const TYPED_IN = 'input:not([type=checkbox], [type=range], [type=color]), textarea';
/** A dropdown or a slider is worked by these. */
const STEPPING_KEYS = /^(arrow|page|home|end|enter| )/;
const HISTORY_KEYS = ['ctrl+z', 'ctrl+shift+z', 'ctrl+y'];

/** Whether the control that has the focus has its own use for a key. A field leaves undo alone until something is typed. */
export function isInUse(target: HTMLElement, chord: string): boolean {
  if (target.matches('[type=search]')) return chord !== 'escape';
  if (target.matches(TYPED_IN)) return target.matches('[data-typing]') || !HISTORY_KEYS.includes(chord);
  if (target.matches('select, [type=range]')) return STEPPING_KEYS.test(chord);
  return target.matches('button, summary') && CONTROL_KEYS.includes(chord);
}

/** Hands the keys from a control back to the view, or to the dialog that it is in. */
export const leave = (control: HTMLElement) => (control.closest('dialog') ?? document.getElementById('view'))?.focus();

export function keyLabel(chord: string): string {
  const isMac = navigator.platform.startsWith('Mac');
  const nameOf = (key: string) => (key === 'ctrl' && isMac ? '⌘' : (NAMES[key] ?? key[0].toUpperCase() + key.slice(1)));
  return chord
    .split(/\+(?=.)/)
    .map(nameOf)
    .join('+');
}

export function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isSign = key.length === 1 && !/[a-z]/i.test(key);
  // Some keyboards type a bracket with AltGr, which reads as both Ctrl and Alt.
  const held =
    isSign && altKey ? [] : [(ctrlKey || metaKey) && 'ctrl', altKey && 'alt', shiftKey && !isSign && 'shift'];
  return [...held.filter(Boolean), key.toLowerCase()].join('+');
}

/** Runs the command of each key that no field or dialog has a use for. `anywhere` works from within a field too. */
export function listenToKeys(commands: () => readonly Command[], anywhere: readonly Command[]): void {
  // On the way down, so that the camera does not also take Alt with an arrow.
  addEventListener(
    'keydown',
    (event) => {
      const target = event.target instanceof HTMLElement ? event.target : document.body;
      if (!event.key || target.closest('dialog')) return;
      const chord = chordOf(event);
      const isTaken = isInUse(target, chord) || target.closest(':popover-open');
      const command = (isTaken ? anywhere : commands()).find(({ keys }) => keys?.includes(chord));
      // A letter would choose from a dropdown that the user has done with.
      if (!isTaken && target.matches('select') && /^(shift\+)?.$/.test(chord)) event.preventDefault();
      if (!command || (chord === 'ctrl+c' && String(getSelection()))) return;
      event.preventDefault();
      event.stopPropagation();
      if (target.matches('input, select, textarea')) leave(target);
      if ((command.can?.() ?? true) && !(event.repeat && command.isOn)) command.run();
    },
    { capture: true },
  );
}
