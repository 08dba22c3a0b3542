import { useCallback, useEffect, useState } from 'preact/hooks';
import { toDecimals } from '../../core/geometry/vector.ts';
import { isEmptyWorld } from '../../world/document/empty-world.ts';
import { onGround } from '../editing/view.ts';
import { counted, useApp } from './context.ts';
import { CommandButton, IconButton } from './controls.tsx';

const NOTICE_MS = 6000;

function Welcome() {
  const { editor, toolbox, commands, viewport } = useApp();
  const [closedIn, setClosedIn] = useState<number | undefined>(undefined);
  const { world, opening } = editor.doc.value;
  const isBusy = toolbox.name.value !== 'select' || viewport.isLent.value;
  if (isBusy || closedIn === opening || !isEmptyWorld({ ...world, name: undefined })) return null;
  return (
    <section class="welcome">
      <IconButton icon="close" label="Close this card" run={() => setClosedIn(opening)} />
      <h2>This world is empty</h2>
      <p>Start with a road: click where it begins, and click where it goes. Roads that meet or cross make junctions.</p>
      <div class="actions">
        <CommandButton command={{ ...commands.tools.road, label: 'Draw a road', isOn: undefined }} class="primary" />
        <CommandButton command={commands.view.examples} />
        <CommandButton command={{ ...commands.file.open, keys: [] }} />
      </div>
      <p class="faint">Or drop a world, an OpenStreetMap or GeoJSON file, a circuit, or a picture to trace.</p>
    </section>
  );
}

/** Errors stay until they are closed, or the next edit works. */
export function Messages() {
  const { notice } = useApp().editor;
  const shown = notice.value;
  const close = useCallback(() => {
    notice.value = undefined;
  }, [notice]);
  useEffect(() => {
    const timer = shown && !shown.isError && !shown.text.includes('\n') ? setTimeout(close, NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown, close]);
  return (
    <>
      <Welcome />
      <div class={`notice ${shown?.isError ? 'bad' : ''}`} hidden={!shown}>
        <p id="notice" role="alert">
          {shown?.text}
        </p>
        <IconButton icon="close" label="Dismiss" run={close} />
      </div>
    </>
  );
}

/** Where the pointer is in the world. */
function PointedPlace() {
  const { toolbox, editor, viewport } = useApp();
  const pointer = toolbox.tool && !viewport.isLent.value ? toolbox.pointer : undefined;
  const at = pointer && onGround(toolbox.view, editor.builtHeights.value, pointer);
  return <p id="place">{at?.map((valueM, axis) => `${'xyz'[axis]} ${toDecimals(valueM, 1).toFixed(1)}`).join(', ')}</p>;
}

export function StatusBar() {
  const { editor, toolbox, viewport, builder, desk, panel } = useApp();
  const hint =
    panel.value === 'island' ? 'Click a cell to inspect it. Drag moves the map, and the wheel zooms.' : toolbox.hint;
  const { roads, credit } = editor.world;
  const doing = desk.busy.value ?? (builder.stage.value && `Building ${builder.stage.value}`);
  const summary = `${counted(Object.keys(roads).length, 'road')}, ${counted(editor.built.value?.lanes.length ?? 0, 'lane')}`;
  return (
    <footer>
      <p id="hint">{viewport.isLent.value ? 'Esc or C goes back to editing.' : hint}</p>
      {doing && <p class="busy">{doing}…</p>}
      {doing &&
        (desk.busy.value ? (
          <progress aria-label={doing} />
        ) : (
          <progress aria-label={doing} value={builder.progress.value} />
        ))}
      <PointedPlace />
      <p id="status">{viewport.status.value || summary}</p>
      {credit && (
        <p id="credit" title={credit}>
          {credit}
        </p>
      )}
    </footer>
  );
}
