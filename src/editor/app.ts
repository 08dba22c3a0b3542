import { Vector3 } from 'three/webgpu';
import type { BuiltWorld } from '../model/built-world.ts';
import { roadBounds } from './bounds.ts';
import { byId, counted } from './dom.ts';
import { Frames } from './frames.ts';
import { Orbit } from './orbit.ts';
import { type OverlayName, Overlays } from './overlays/overlays.ts';
import { listProblems } from './problem-list.ts';
import type { Stage } from './stage.ts';
import { type Action, type Toggle, type ToggleOptions, Toolbar } from './toolbar.ts';
import type { Viewer } from './viewer.ts';

const PROBLEM_DISTANCE_M = 45;
const MOST_PIXEL_RATIO = 2;
const CONTROLS_HINT = 'drag to orbit, right-drag to move, double-click to go there';

/** The page round a stage: its tools, overlays and panels. */
export class App implements Viewer {
  readonly scene;
  readonly camera;
  readonly focus;
  readonly #stage: Stage;
  readonly #frames = new Frames(() => this.#draw());
  readonly #orbit: Orbit;
  readonly #overlays: Overlays;
  readonly #toolbar: Toolbar;
  readonly #wear: HTMLInputElement;
  readonly #builtListeners: ((built: BuiltWorld) => void)[] = [];
  #built: BuiltWorld | undefined;
  #status = '';

  constructor(stage: Stage) {
    ({ scene: this.scene, camera: this.camera, focus: this.focus } = stage);
    this.#stage = stage;
    this.#orbit = new Orbit(stage, this.#frames);
    this.#overlays = new Overlays(stage);
    this.#toolbar = new Toolbar(byId('tools'), stage.renderer.domElement);
    this.#addOverlay('lanes', 'Lanes', 'l');
    this.#addOverlay('wireframe', 'Wireframe', 'x');
    this.#addOverlay('problems', 'Problems', 'p').set(true);
    this.#wear = this.#toolbar.addSlider('Wear', (wear) => {
      if (stage.world) stage.world.wear = wear;
      this.redraw();
    });
    this.addButton({ label: 'Show all', key: 'f', onPress: () => this.#showAll() });
    addEventListener('resize', () => this.#resize());
    this.#resize();
  }

  async show(built: BuiltWorld): Promise<void> {
    const isFirst = !this.#built;
    this.#built = built;
    const world = this.#stage.show(built);
    this.#overlays.show(built);
    this.#wear.valueAsNumber = world.wear;
    const { name, credit = '' } = built.world;
    document.title = name ? `${name} – Roadloom` : 'Roadloom';
    byId('title').textContent = name ?? 'Roadloom';
    byId('credit').textContent = credit;
    listProblems(built.diagnostics, ({ at }) => this.#orbit.flyTo(new Vector3(...at), PROBLEM_DISTANCE_M));
    this.setStatus(this.#status);
    if (isFirst) this.#showAll();
    for (const listener of this.#builtListeners) listener(built);
    await world.ready.finally(() => this.redraw());
  }

  onBuilt(listener: (built: BuiltWorld) => void): void {
    this.#builtListeners.push(listener);
  }

  onFrame(listener: (deltaS: number) => void): () => void {
    return this.#frames.listen(listener);
  }

  redraw(): void {
    this.#frames.request();
  }

  addButton(action: Action): void {
    this.#toolbar.addButton(action);
  }

  addToggle({ onChange, ...tool }: ToggleOptions): Toggle {
    return this.#toolbar.addToggle({
      ...tool,
      onChange: (on) => {
        onChange(on);
        this.redraw();
      },
    });
  }

  setStatus(text: string): void {
    this.#status = text;
    byId('status').textContent = text || (this.#built ? summary(this.#built) : '');
  }

  takeCamera(): () => void {
    return this.#orbit.lend();
  }

  #addOverlay(name: OverlayName, label: string, key: string): Toggle {
    return this.addToggle({ label, key, onChange: (on) => this.#overlays.set(name, on) });
  }

  #showAll(): void {
    this.#orbit.showAll(roadBounds(this.#built?.parts ?? []));
  }

  #resize(): void {
    this.#stage.resize(innerWidth, innerHeight, Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    this.redraw();
  }

  #draw(): void {
    if (!this.#built) return;
    this.#overlays.faceCamera();
    // Whoever takes the camera keeps it near the ground.
    this.#stage.render(this.#orbit.active ? undefined : 0);
  }
}

function summary({ world, lanes }: BuiltWorld): string {
  return `${counted(Object.keys(world.roads).length, 'road')}, ${counted(lanes.length, 'lane')} · ${CONTROLS_HINT}`;
}
