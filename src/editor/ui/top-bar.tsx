import { TOOLS, type ToolName } from '../tools/toolbox.ts';
import { useApp } from './context.ts';
import { CommandButton, Menu } from './controls.tsx';

/** These switches have buttons of their own; the others are overlays. */
const PROMINENT = ['Traffic', 'Drive'];
/** About when the sun stands where it does until an hour is chosen. */
const USUAL_HOUR = 14.5;

function Clock() {
  const { hour } = useApp().viewport;
  const shown = hour.value ?? USUAL_HOUR;
  return (
    <label class="clock wide-only" title="The time of day in this view. It is not saved.">
      <input
        type="range"
        aria-label="Time of day"
        min={0}
        max={24}
        step={0.25}
        value={shown}
        onInput={(event) => {
          hour.value = event.currentTarget.valueAsNumber;
        }}
      />
      {Math.floor(shown)}:{String((shown % 1) * 60).padStart(2, '0')}
    </label>
  );
}

export function TopBar() {
  const { commands, editor, keeper } = useApp();
  const { file, edit, view, network, toggles } = commands;
  const { world, fileName } = editor.doc.value;
  const { undoLabel, redoLabel } = editor.history;
  return (
    <header>
      <strong class="brand">Roadloom</strong>
      <Menu
        label="File"
        groups={[
          [file.new, file.open, view.examples, view.importMap],
          [file.save, file.saveOver, file.download, file.reload],
          [file.export, view.exportOptions],
        ]}
      />
      <Menu
        label="Edit"
        groups={[
          [edit.undo, edit.redo],
          [edit.cut, edit.copy, edit.paste, edit.duplicate, edit.remove, edit.all],
          Object.values(network),
        ]}
      />
      <Menu
        label="View"
        groups={[[view.all, view.selection], toggles.filter(({ label }) => !PROMINENT.includes(label))]}
      />
      <CommandButton command={edit.undo} icon="undo" isBare title={`Undo ${undoLabel.value ?? ''}`} />
      <CommandButton command={edit.redo} icon="redo" isBare title={`Redo ${redoLabel.value ?? ''}`} />
      <h1>
        <span id="title">{world.name ?? fileName}</span>
        <small id="saved">{keeper.isDirty.value ? 'not saved' : world.name ? fileName : ''}</small>
      </h1>
      <Clock />
      <CommandButton command={view.graph} title="Make a landscape from nodes" />
      <CommandButton command={view.plan} title="Look straight down" />
      {PROMINENT.flatMap((label) => toggles.filter((toggle) => toggle.label === label)).map((command) => (
        <CommandButton key={command.label} command={command} />
      ))}
      <CommandButton command={view.help} class="wide-only" />
      <CommandButton command={{ ...file.save, keys: [] }} class="wide-only solid" />
      <CommandButton
        command={{ ...file.export, keys: [] }}
        class="wide-only solid"
        title="Download the GLB, lanes, report and map"
      />
    </header>
  );
}

export function ToolRail() {
  const { tools } = useApp().commands;
  return (
    <nav aria-label="Tools">
      {(Object.keys(TOOLS) as ToolName[]).map((name) => (
        <CommandButton key={name} command={tools[name]} icon={name} />
      ))}
    </nav>
  );
}
