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
export const TYPED_IN = 'input:not([type=checkbox]), textarea, select';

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
      const isTyping = target.matches(TYPED_IN);
      const isInUse =
        isTyping ||
        (target.matches('button, summary') && CONTROL_KEYS.includes(chord)) ||
        target.closest(':popover-open');
      const command = (isInUse ? anywhere : commands()).find(({ keys }) => keys?.includes(chord));
      if (!command || (chord === 'ctrl+c' && String(getSelection()))) return;
      event.preventDefault();
      event.stopPropagation();
      if (isTyping) target.blur();
      if ((command.can?.() ?? true) && !(event.repeat && command.isOn)) command.run();
    },
    { capture: true },
  );
}
