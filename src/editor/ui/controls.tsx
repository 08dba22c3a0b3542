import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { keyLabel } from '../keys.ts';
import type { Command } from '../tools/commands.ts';
import { Icon, type IconName } from './icons.tsx';

interface ButtonProps {
  command: Command;
  icon?: IconName;
  /** Shows the icon alone. */
  isBare?: boolean;
  title?: string;
  class?: string;
}

export function CommandButton({ command, icon, isBare, title = command.label, class: className }: ButtonProps) {
  const key = command.keys?.[0] && keyLabel(command.keys[0]);
  return (
    <button
      type="button"
      class={className}
      title={key ? `${title} (${key})` : title}
      aria-label={command.label}
      aria-keyshortcuts={key}
      aria-pressed={command.isOn?.()}
      disabled={command.can?.() === false}
      onClick={() => command.run()}
    >
      {icon && <Icon name={icon} />}
      {!isBare && <span>{command.label}</span>}
      {!isBare && key && <kbd>{key}</kbd>}
    </button>
  );
}

export const Button = ({ label, run, class: className }: { label: string; run(): unknown; class?: string }) => (
  <button type="button" class={className} onClick={() => run()}>
    {label}
  </button>
);

export const IconButton = ({ icon, label, run }: { icon: IconName; label: string; run?: () => void }) => (
  <CommandButton
    command={{ label, run: () => run?.(), can: () => run !== undefined }}
    icon={icon}
    isBare
    class="small"
  />
);

/** A list of commands under a button. Each group has a rule above it. Switches leave it open. */
export function Menu({ label, groups }: { label: string; groups: Command[][] }) {
  const id = useId();
  const place = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    document.getElementById(id)?.style.setProperty('left', `${currentTarget.getBoundingClientRect().left}px`);
  };
  const closing = (command: Command): Command => ({
    ...command,
    run() {
      if (!command.isOn) document.getElementById(id)?.hidePopover();
      command.run();
    },
  });
  return (
    <>
      <button type="button" popovertarget={id} onClick={place}>
        {label}
      </button>
      <div id={id} popover="auto" class="menu">
        {groups.map((group) => (
          <div key={group[0].label}>
            {group.map((command) => (
              <CommandButton key={command.label} command={closing(command)} />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}

/** What it holds is made only while it is open. */
export function Section({
  title,
  isOpen = true,
  children,
}: {
  title: string;
  isOpen?: boolean;
  children: ComponentChildren;
}) {
  const [chosen, setChosen] = useState<boolean | undefined>(undefined);
  const isShown = chosen ?? isOpen;
  return (
    <details
      class="section"
      open={isShown}
      onToggle={({ currentTarget: { open } }) => open !== isShown && setChosen(open)}
    >
      <summary>{title}</summary>
      {isShown && children}
    </details>
  );
}

/** A label, and the control that it names. */
export function Row({
  label,
  help,
  place,
  children,
}: {
  label: string;
  help?: string;
  /** The path of the key that it edits. */
  place?: string;
  children(id: string): ComponentChildren;
}) {
  const id = useId();
  return (
    <div class="row" data-key={place} title={help?.replaceAll('`', '')}>
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export const Switch = ({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean | undefined;
  onChange(isOn: boolean): void;
}) => (
  <Row label={label}>
    {(id) => (
      <input
        id={id}
        type="checkbox"
        checked={isOn ?? false}
        indeterminate={isOn === undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    )}
  </Row>
);

export const Search = ({ label, text, onInput }: { label: string; text: string; onInput(text: string): void }) => (
  <input
    type="search"
    aria-label={label}
    placeholder={label}
    value={text}
    onInput={(event) => onInput(event.currentTarget.value)}
  />
);
