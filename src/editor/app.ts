import { computed, effect, signal, untracked } from '@preact/signals';
import type { Vector3 } from 'three/webgpu';
import { clamp } from '../core/geometry/vector.ts';
import { WorldBuilder } from '../pipeline/world-builder.ts';
import type { BuiltWorld } from '../world/built/built-world.ts';
import { emptyBuild } from '../world/built/built-world.ts';
import { DEFAULT_PROFILE } from '../world/document/resolve-profile.ts';
import { Builder, type BuildRequest } from './building/builder.ts';
import { drivePlugin } from './drive/drive-plugin.ts';
import { Editor } from './editing/editor.ts';
import { refusalInPanelWords } from './editing/wording.ts';
import { FileDesk } from './files/file-commands.ts';
import { Keeper } from './files/keeper.ts';
import { IslandStudio } from './island/studio.ts';
import { listenToKeys } from './keys.ts';
import type { OverlayName } from './overlays/overlays.ts';
import type { Stage } from './stage.ts';
import { type Command, editCommands, networkCommands, nudgeCommands } from './tools/commands.ts';
import { TOOLS, type ToolName } from './tools/toolbox.ts';
import { trafficPlugin } from './traffic/traffic-plugin.ts';
import { Viewport } from './view/viewport.ts';

const OVERLAYS: [name: OverlayName, label: string, key?: string][] = [
  ['lanes', 'Lanes', 'l'],
  ['conflicts', 'Conflicts'],
  ['walks', 'Walks'],
  ['rings', 'Rings'],
  ['colliders', 'Colliders'],
  ['wireframe', 'Wireframe', 'x'],
  ['grade', 'Grade'],
  ['problems', 'Problem pins', 'shift+p'],
];
const ZOOM_STEP = 1.6;
const MOST_WORKERS = 4;

type DialogName = 'help' | 'examples' | 'export' | 'import' | 'graph';
export type PanelName = 'edit' | 'outliner' | 'world' | 'island' | 'profiles' | 'problems';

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
  /** Where the camera was put for a world that has been opened, until that is built. */
  #framedAt: Vector3 | undefined;

  constructor(stage: Stage, gizmos: HTMLCanvasElement) {
    const { editor } = this;
    const viewport = new Viewport(stage, gizmos, editor);
    this.viewport = viewport;
    this.toolbox = viewport.toolbox;
    this.desk = new FileDesk(this.toolbox, this.keeper, () => viewport.focus);
    const spawn = () => new Worker('worker.js', { type: 'module' });
    // A core is left to the page and the drafts.
    const workers = clamp((navigator.hardwareConcurrency ?? 2) - 1, 1, MOST_WORKERS);
    this.builder = new Builder(new WorldBuilder({ spawn, workers }), {
      near: () => ({ x: viewport.focus.x, z: viewport.focus.z }),
      onUnfinished: (built) => this.#show(built, false),
      onFinished: (built, request) => this.#showFinished(built, request),
      onError: (error) => editor.fail(refusalInPanelWords(error)),
    });
    for (const [name, label, key] of OVERLAYS) {
      viewport.addToggle({ label, key, onChange: (on) => viewport.overlays.set(name, on) }).set(name === 'problems');
    }
    viewport.addToggle({
      label: 'Hide buildings and props',
      key: '3',
      onChange: (on) => {
        this.toolbox.isBare.value = on;
      },
    });
    for (const plugin of [drivePlugin, trafficPlugin]) plugin(viewport);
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
      const request = { world: editor.shown.value, files, isPreview: editor.draft.value !== undefined };
      const isAnother = opening !== lastOpening;
      untracked(() => {
        if (isAnother) {
          editor.built.value = undefined;
          editor.veils.clear();
          this.#show(emptyBuild(request.world, files), false);
          viewport.showNodes(request.world);
          this.#framedAt = viewport.camera.position.clone();
        }
        this.builder.build(request, isAnother);
      });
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

  #show(built: BuiltWorld, isFinished: boolean): void {
    const { editor, viewport } = this;
    viewport.show(built, isFinished).then(
      () => built.files.size > 0 && viewport.redraw(),
      (error) => editor.fail(error),
    );
  }

  #showFinished(built: BuiltWorld, { isPreview }: BuildRequest): void {
    const { editor, viewport } = this;
    this.#show(built, true);
    if (isPreview) return;
    editor.built.value = built;
    viewport.announce(built);
    // Only now is it known how far the roads reach. A camera that the user has moved meanwhile stays.
    if (this.#framedAt?.equals(viewport.camera.position)) viewport.showAll();
    this.#framedAt = undefined;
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
      importMap: { label: 'Import or update a map…', run: show('import') },
      exportOptions: { label: 'Export for an engine…', run: show('export') },
      graph: { label: 'Graph', run: show('graph') },
      help: { label: 'Keys', keys: ['?'], run: show('help') },
    } satisfies Record<string, Command>;
  }
}
