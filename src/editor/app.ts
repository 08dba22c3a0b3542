import { computed, effect, signal, untracked } from '@preact/signals';
import type { BuiltWorld } from '../world/built/built-world.ts';
import { DEFAULT_PROFILE } from '../world/document/resolve-profile.ts';
import { Builder, type Job } from './building/builder.ts';
import { Editor } from './editing/editor.ts';
import { FileDesk } from './files/file-commands.ts';
import { Keeper } from './files/keeper.ts';
import { IslandStudio } from './island/studio.ts';
import { listenToKeys } from './keys.ts';
import type { OverlayName } from './overlays/overlays.ts';
import { PLUGINS } from './plugins.ts';
import type { Stage } from './stage.ts';
import { type Command, editCommands, networkCommands, nudgeCommands } from './tools/commands.ts';
import { TOOLS, type ToolName } from './tools/toolbox.ts';
import { Viewport } from './view/viewport.ts';

const OVERLAYS: [name: OverlayName, label: string, key?: string][] = [
  ['lanes', 'Lanes', 'l'],
  ['conflicts', 'Conflicts'],
  ['rings', 'Rings'],
  ['colliders', 'Colliders'],
  ['wireframe', 'Wireframe', 'x'],
  ['grade', 'Grade'],
  ['problems', 'Problem pins', 'p'],
];
const ZOOM_STEP = 1.6;

export type DialogName = 'help' | 'examples' | 'export' | 'graph';
export type PanelName = 'edit' | 'world' | 'island' | 'profiles' | 'problems';

/** Puts the parts of the editor together. The page's components read this, and run its commands. */
export class App {
  readonly editor = new Editor();
  readonly viewport: Viewport;
  readonly toolbox;
  readonly keeper = new Keeper(this.editor);
  readonly island = new IslandStudio(() => new Worker('island.js', { type: 'module' }));
  readonly desk: FileDesk;
  readonly builder: Builder;
  readonly commands;
  readonly panel = signal<PanelName>('edit');
  readonly dialog = signal<DialogName | undefined>(undefined);
  /** The profile that the cross-section editor shows. */
  readonly profile = signal('city');
  #needsFraming = true;

  constructor(stage: Stage, gizmos: HTMLCanvasElement) {
    const { editor } = this;
    const viewport = new Viewport(stage, gizmos, editor);
    const worker = new Worker('worker.js', { type: 'module' });
    worker.onerror = () => editor.fail('The builder could not be started. Reload the page.');
    this.viewport = viewport;
    this.toolbox = viewport.toolbox;
    this.desk = new FileDesk(this.toolbox, this.keeper, () => viewport.focus);
    this.builder = new Builder(worker, {
      onBuilt: (built, job) => this.#show(built, job),
      onError: (message, { isDraft }) => isDraft || editor.fail(message),
    });
    for (const [name, label, key] of OVERLAYS) {
      viewport.addToggle({ label, key, onChange: (on) => viewport.overlays.set(name, on) }).set(name === 'problems');
    }
    viewport.addToggle({ label: 'Hide buildings and props', key: '3', onChange: (on) => viewport.hideScenery(on) });
    for (const plugin of PLUGINS) plugin(viewport);
    this.commands = {
      file: this.desk.commands(),
      edit: editCommands(this.toolbox),
      network: networkCommands(this.toolbox),
      nudge: nudgeCommands(this.toolbox),
      tools: Object.fromEntries((Object.keys(TOOLS) as ToolName[]).map((name) => [name, this.#toolCommand(name)])),
      view: this.#viewCommands(),
      toggles: [...viewport.toggles.values()],
    };
  }

  async start(): Promise<void> {
    const { editor, commands, viewport } = this;
    await this.keeper.start();
    let lastOpening: number | undefined;
    effect(() => {
      const { files, opening } = editor.doc.value;
      const wish = { world: editor.shown.value, files, isDraft: editor.draft.value !== undefined };
      const isAnother = opening !== lastOpening;
      this.#needsFraming ||= isAnother;
      untracked(() => this.builder.build(wish, isAnother));
      lastOpening = opening;
    });
    this.#followWithPanels();
    const all = Object.values(commands).flatMap((group): Command[] => Object.values(group));
    const whileDriving = [...commands.toggles, commands.view.help, commands.file.save];
    // The graph panel hides the world, and has keys of its own.
    const unlessHidden = (keyed: Command[]) => (this.dialog.value === 'graph' ? [] : keyed);
    listenToKeys(() => unlessHidden(viewport.isLent.value ? whileDriving : all), [commands.file.save]);
  }

  /** The panels keep to what the user is working on. */
  #followWithPanels(): void {
    const { editor, toolbox, panel, profile } = this;
    const terrain = computed(() => editor.world.terrain);
    effect(() => this.island.follow(terrain.value));
    effect(() => {
      if (toolbox.name.value !== 'select') panel.value = 'edit';
    });
    effect(() => {
      const [first] = editor.selection.value;
      if (first && panel.peek() === 'world') panel.value = 'edit';
      if (first?.kind === 'road') profile.value = editor.doc.peek().world.roads[first.id].profile ?? DEFAULT_PROFILE;
    });
  }

  #show(built: BuiltWorld, job: Job): void {
    const { isDraft, isWhole } = job;
    const { editor, viewport } = this;
    viewport.show(built, job).then(
      () => built.files.size > 0 && viewport.redraw(),
      (error) => editor.fail(error),
    );
    if (isDraft) return;
    editor.built.value = built;
    if (isWhole) editor.checked.value = built;
    if (!isWhole || !this.#needsFraming || built.world !== editor.world) return;
    this.#needsFraming = false;
    viewport.showAll();
  }

  #toolCommand(name: ToolName): Command {
    const { label, key } = TOOLS[name];
    const run = () => {
      this.toolbox.choose(name);
      this.panel.value = 'edit';
    };
    return {
      label,
      keys: [key],
      isOn: () => this.toolbox.name.value === name,
      can: () => !this.viewport.isLent.value,
      run,
    };
  }

  #viewCommands() {
    const { viewport, toolbox } = this;
    const clickMiddle = () => {
      const pointer = { x: viewport.view.width / 2, y: viewport.view.height / 2 };
      for (const step of ['move', 'down', 'up'] as const) toolbox.use((tool) => tool[step]?.(pointer));
    };
    const show = (dialog: DialogName) => () => {
      this.dialog.value = dialog;
    };
    return {
      plan: {
        label: 'Plan',
        keys: ['2'],
        isOn: () => viewport.isPlan.value,
        run: () => viewport.setPlan(!viewport.isPlan.value),
      },
      all: { label: 'Show all', keys: ['home', 'shift+f'], run: () => viewport.showAll() },
      selection: { label: 'Show the selection', keys: ['f'], run: () => viewport.showSelection() },
      zoomIn: { label: 'Zoom in', keys: ['z'], run: () => viewport.zoom(1 / ZOOM_STEP) },
      zoomOut: { label: 'Zoom out', keys: ['shift+z'], run: () => viewport.zoom(ZOOM_STEP) },
      click: { label: 'Click at the middle of the view', keys: ['n'], run: clickMiddle },
      examples: { label: 'Examples…', run: show('examples') },
      exportOptions: { label: 'Export for an engine…', run: show('export') },
      graph: { label: 'Graph', run: show('graph') },
      help: { label: 'Keys', keys: ['?'], run: show('help') },
    } satisfies Record<string, Command>;
  }
}
