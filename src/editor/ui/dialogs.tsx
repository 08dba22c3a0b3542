import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ENGINE_NAMES } from '../../export/gltf/engines/engines.ts';
import { TEXTURE_MODES } from '../../export/gltf/options.ts';
import { type Doc, newDoc } from '../editing/editor.ts';
import { thumbnailOf } from '../editing/thumbnail.ts';
import { question } from '../files/questions.ts';
import { fetchExampleNames, fetchWorld } from '../files/server.ts';
import { keyLabel } from '../keys.ts';
import type { Command } from '../tools/commands.ts';
import { useApp } from './context.ts';
import { Button, IconButton, Switch } from './controls.tsx';
import { Form } from './fields.tsx';
import { ImportForm } from './import-form.tsx';

const CHOICES = {
  properties: {
    engine: { enum: ENGINE_NAMES },
    heightmap: { enum: ['png', 'raw'] },
    textures: { enum: [...TEXTURE_MODES] },
  },
};
const SWITCHES = [
  ['split', 'A file for each tile'],
  ['lod', 'Levels of detail'],
  ['compress', 'Meshopt compression'],
  ['weldRoad', 'One road collider'],
  ['opendrive', 'OpenDRIVE too'],
] as const;

/** The flags of `roadloom build`. They hold for every later export too. */
function ExportForm({ onExport }: { onExport(): void }) {
  const { desk, commands } = useApp();
  const options = desk.exportOptions.value;
  const set = (key: string, value: unknown) => {
    desk.exportOptions.value = { ...options, [key]: value };
  };
  const run = () => {
    onExport();
    commands.file.export.run();
  };
  return (
    <>
      <Form
        shape={CHOICES}
        values={[options]}
        fallbacks={{ engine: 'any', heightmap: 'none' }}
        onChange={(value, key) => set(key, value)}
      />
      {SWITCHES.map(([key, label]) => (
        <Switch key={key} label={label} isOn={options[key] ?? false} onChange={(isOn) => set(key, isOn)} />
      ))}
      <div class="actions">
        <Button class="primary" label="Export" run={run} />
      </div>
    </>
  );
}

const MOUSE = [
  ['Turn the view', 'Right-drag, Shift+arrows'],
  ['Move the view', 'Space-drag, arrows'],
  ['Zoom', 'Wheel'],
  ['Add to the selection', 'Shift+click'],
  ['Insert a node', 'Double-click a road'],
  ['Keep to steps of 15° or 1 m', 'Shift'],
  ['Place without snapping', 'Alt'],
];
const DRIVING = [
  ['Drive', 'WASD, arrows'],
  ['Handbrake', 'Space'],
  ['Back to the road, or the last checkpoint', 'R'],
  ['Autopilot', 'O'],
  ['Get out, or in', 'E'],
];

function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    return () => void setTimeout(() => document.getElementById('view')?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} tabIndex={-1} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
      <IconButton icon="close" label="Close" run={onClose} />
    </dialog>
  );
}

function Keys() {
  const { file, edit, network, nudge, tools, view, toggles } = useApp().commands;
  const rowsOf = (...groups: object[]) =>
    groups
      .flatMap((group): Command[] => Object.values(group))
      .flatMap(({ label, keys }) => (keys?.length ? [[label, keyLabel(keys[0])]] : []));
  const groups = {
    Mouse: MOUSE,
    Tools: rowsOf(tools),
    Selection: rowsOf(network, nudge),
    'Edit and file': rowsOf(edit, file),
    View: rowsOf(view, toggles),
    'In the car': DRIVING,
  };
  return (
    <div class="keys">
      {Object.entries(groups).map(([title, rows]) => (
        <section key={title}>
          <h3>{title}</h3>
          {rows.map(([label, keys]) => (
            <p key={label}>
              {label} <kbd>{keys}</kbd>
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}

function Examples({ onChosen }: { onChosen(): void }) {
  const { keeper, editor } = useApp();
  const [docs, setDocs] = useState<Doc[]>([]);
  useEffect(() => {
    const load = async (name: string) => {
      const { world, files } = await fetchWorld(`example-${name}`);
      return newDoc(world, name, files);
    };
    fetchExampleNames()
      .then(async (names) =>
        (await Promise.allSettled(names.map(load))).flatMap((result) =>
          result.status === 'fulfilled' ? result.value : [],
        ),
      )
      .then(setDocs, (error) => editor.fail(error));
  }, [editor]);
  const open = (doc: Doc) => {
    onChosen();
    keeper.open('open example', doc, true).catch((error) => editor.fail(error));
  };
  return (
    <div class="examples">
      {docs.map((doc) => {
        const { viewBox, lines } = thumbnailOf(doc.world);
        return (
          <button key={doc.fileName} type="button" onClick={() => open(doc)}>
            <svg viewBox={viewBox} aria-hidden="true">
              {lines.map(({ kind, id, points }) => (
                <polyline key={`${kind} ${id}`} class={kind} points={points} />
              ))}
            </svg>
            {doc.world.name ?? doc.fileName}
          </button>
        );
      })}
    </div>
  );
}

export function Dialogs() {
  const { dialog } = useApp();
  const asked = question.value;
  const close = () => {
    dialog.value = undefined;
  };
  if (asked) {
    return (
      <Dialog key={asked} title={asked.title} onClose={() => asked.answer()}>
        <p>{asked.text}</p>
        <div class="actions">
          {asked.choices.map((choice) => (
            <Button key={choice} label={choice} run={() => asked.answer(choice)} />
          ))}
        </div>
      </Dialog>
    );
  }
  if (dialog.value === 'export')
    return (
      <Dialog title="Export" onClose={close}>
        <ExportForm onExport={close} />
      </Dialog>
    );
  if (dialog.value === 'import')
    return (
      <Dialog title="Import a map" onClose={close}>
        <ImportForm onDone={close} />
      </Dialog>
    );
  if (dialog.value === 'help')
    return (
      <Dialog title="Keys" onClose={close}>
        <Keys />
      </Dialog>
    );
  return dialog.value === 'examples' ? (
    <Dialog title="Start from an example" onClose={close}>
      <Examples onChosen={close} />
    </Dialog>
  ) : null;
}
