import { useSignalEffect } from '@preact/signals';
import { get, set } from 'idb-keyval';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { COUNTRYSIDE } from '../../../generate/node-graph/countryside.ts';
import { NODE_GROUPS } from '../../../generate/node-graph/nodes/built-in.ts';
import { registeredNodeTypes } from '../../../generate/node-graph/nodes/registered.ts';
import type { App } from '../../app.ts';
import { question } from '../../files/questions.ts';
import { chordOf, isInUse, leave } from '../../keys.ts';
import { openStage } from '../../stage.ts';
import type { Command } from '../../tools/commands.ts';
import { CommandButton, IconButton, Menu } from '../../ui/controls.tsx';
import { graphCommands, studyOf, takeFiles } from '../commands.ts';
import { NODE, placeOf } from '../layout.ts';
import { Preview } from '../preview/preview.ts';
import { PreviewView } from '../preview/preview-view.ts';
import { addNode, RESULT } from '../wiring.ts';
import { isStudy, newStudy, Workbench } from '../workbench.ts';
import { Board } from './board.tsx';
import { BoardView } from './board-view.ts';
import { Inspector } from './inspector.tsx';

const KEPT_AS = 'roadloom graph';
/** A new node that would hide another steps aside by this much. */
const CASCADE_PX = 28;

/** The panel, as a component. Its graph starts as the open world's, or else as the last one that was worked on. */
export async function createGraphPanel(app: App) {
  const { editor, dialog } = app;
  const kept = await get(KEPT_AS).catch(() => undefined);
  const bench = new Workbench(isStudy(kept) ? kept : newStudy(COUNTRYSIDE), (error) => {
    editor.notice.value = error && { text: error.message, isError: true };
  });
  const own = studyOf(editor.doc.peek());
  if (own) bench.change('take the world’s graph', () => own);
  const opened = own && bench.study;
  const preview = new Preview(() => new Worker('graph.js', { type: 'module' }));
  const commands = graphCommands(app, bench, preview);
  const view = new BoardView();
  const showAll = { label: 'Show all', keys: ['home'], run: () => view.showAll(bench.study.graph) };
  let stage: Promise<PreviewView> | undefined;

  function add(type: string): void {
    const { graph } = bench.study;
    const [x, y] = view.placeAt(view.middle);
    let at: [number, number] = [Math.round(x - NODE.width / 2), Math.round(y - NODE.height / 2)];
    const hides = (id: string) => placeOf(graph, id).every((value, k) => Math.abs(value - at[k]) < CASCADE_PX);
    while (Object.keys(graph.nodes).some(hides)) at = [at[0] + CASCADE_PX, at[1] + CASCADE_PX];
    bench.edit(`add ${type}`, () => {
      const added = addNode(graph, { type, at });
      bench.select(added.id);
      return added.graph;
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (dialog.value !== 'graph' || question.value || isInUse(event.target as HTMLElement, chordOf(event))) return;
    if (event.key === 'Escape' && event.target instanceof HTMLSelectElement) {
      event.preventDefault();
      leave(event.target);
    }
    const all: Command[] = [...Object.values(commands), showAll];
    const command = all.find(({ keys }) => keys?.includes(chordOf(event)));
    if (!command) return;
    event.preventDefault();
    if (command.can?.() ?? true) command.run();
  }

  // On the window, since the focus falls out of the panel when its button is removed.
  addEventListener('keydown', onKeyDown);

  return function GraphPanel() {
    const element = useRef<HTMLDialogElement>(null);
    const canvas = useRef<HTMLCanvasElement>(null);
    const isOpen = dialog.value === 'graph';
    const { name } = bench.study.graph;
    useLayoutEffect(() => {
      if (isOpen) element.current?.showModal();
      else element.current?.close();
      if (isOpen) view.showAll(bench.study.graph, true);
      if (isOpen) view.element?.focus();
    }, [isOpen, name]);
    useSignalEffect(() => {
      if (dialog.value === 'graph') preview.show(bench.subject.value);
      else preview.rest();
    });
    // Opening the panel must not put the world's graph in place of the last one that was worked on.
    useSignalEffect(() => {
      if (bench.study !== opened) set(KEPT_AS, bench.study).catch(() => {});
    });
    useSignalEffect(() => {
      const drawn = preview.drawn.value;
      if (!drawn || !canvas.current) return;
      stage ??= openStage(canvas.current).then((opened) => new PreviewView(opened));
      stage.then((shown) => shown.show(drawn)).catch((error) => editor.fail(error));
    });
    const notice = editor.notice.value;
    const trouble = notice?.isError ? notice.text : preview.failure.value;
    const ids = [...Object.keys(bench.study.graph.nodes).sort(), RESULT];
    const goTo = (id: string) => {
      bench.select(id || undefined);
      if (id) view.showNode(bench.study.graph, id);
    };
    return (
      <dialog
        id="graph"
        ref={element}
        aria-label="Graph"
        tabIndex={-1}
        aria-busy={preview.doing.value !== undefined}
        onCancel={(event) => {
          event.preventDefault();
          if (bench.selected.value === undefined) commands.close.run();
          bench.select(undefined);
        }}
        onDrop={(event) => {
          event.preventDefault();
          event.stopPropagation();
          takeFiles(bench, [...(event.dataTransfer?.files ?? [])]).catch((error) => editor.fail(error));
        }}
      >
        <header>
          <strong class="brand">Graph</strong>
          <Menu
            label="File"
            groups={[
              [commands.hills, commands.countryside, commands.fromWorld],
              [commands.open, commands.download],
            ]}
          />
          <Menu
            label="Add a node"
            groups={[...Object.values(NODE_GROUPS), registeredNodeTypes()]
              .filter(({ length }) => length > 0)
              .map((types) => types.map(({ type }) => ({ label: type, run: () => add(type) })))}
          />
          <CommandButton command={commands.undo} icon="undo" isBare />
          <CommandButton command={commands.redo} icon="redo" isBare />
          <CommandButton command={commands.arrange} />
          <CommandButton command={showAll} />
          <h1>{name}</h1>
          <CommandButton command={commands.terrain} class="solid" title="Put this land under the open world’s roads" />
          <CommandButton command={commands.freeze} class="primary" title="Open the area as an ordinary world" />
          <IconButton icon="close" label="Close" run={commands.close.run} />
        </header>
        <Board bench={bench} preview={preview} view={view} />
        <p class="notice bad" role="alert" hidden={!trouble}>
          {trouble}
        </p>
        <figure>
          <canvas ref={canvas} tabIndex={0} aria-label="The area in 3D. Drag to move, and right-drag to turn." />
          {preview.doing.value && <figcaption>{preview.doing.value}…</figcaption>}
        </figure>
        <div class="inspector">
          <select
            aria-label="Go to a node"
            value={bench.selected.value ?? ''}
            onChange={(event) => goTo(event.currentTarget.value)}
          >
            <option value="">The area and the graph</option>
            {ids.map((id) => (
              <option key={id} value={id}>
                {id === RESULT ? 'Landscape' : id}
              </option>
            ))}
          </select>
          <Inspector bench={bench} preview={preview} commands={commands} />
        </div>
      </dialog>
    );
  };
}
