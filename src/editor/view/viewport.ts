import { effect, signal, untracked } from '@preact/signals';
import { Box3, Vector3 } from 'three/webgpu';
import type { Vec3 } from '../../core/geometry/vector.ts';
import { boundsOf, roadBounds } from '../../three/bounds.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { Editor } from '../editing/editor.ts';
import { figureOf } from '../editing/figures.ts';
import { mapMarks } from '../editing/map-marks.ts';
import { onGround } from '../editing/view.ts';
import { gridMarks } from '../editing/world-marks.ts';
import { Frames } from '../frames.ts';
import { Orbit } from '../orbit.ts';
import { Overlays } from '../overlays/overlays.ts';
import type { Stage } from '../stage.ts';
import type { Command } from '../tools/commands.ts';
import { layoutOf } from '../tools/tool.ts';
import { Toolbox } from '../tools/toolbox.ts';
import type { Toggle, ToggleOptions, Viewer } from '../viewer.ts';
import { CameraView } from './camera-view.ts';
import { drawMarks } from './draw-marks.ts';
import { FreshRoads } from './fresh-roads.ts';
import { listenToPointer } from './pointer-input.ts';
import { UnderlayLayer } from './underlay.ts';

const MOST_PIXEL_RATIO = 2;
const CLOSE_UP_M = 70;
/** An empty world shows enough land for a small town, and a selection at least a junction's worth. */
const EMPTY_SPAN_M = 300;
const LEAST_SPAN_M = 60;
const MARGIN_SHARE = 0.06;

/** The picture: the world on its stage, the gizmos over it, the camera, and the pointer. */
export class Viewport implements Viewer {
  readonly scene;
  readonly camera;
  readonly focus;
  readonly view: CameraView;
  readonly toolbox: Toolbox;
  readonly overlays: Overlays;
  /** The switches that have been added, by label. */
  readonly toggles = new Map<string, Command>();
  readonly status = signal('');
  readonly isPlan = signal(false);
  /** While a plug-in has the camera, the editor's keys and gizmos are off. */
  readonly isLent = signal(false);
  /** Solar time, once the user has chosen one. */
  readonly hour = signal<number | undefined>(undefined);
  readonly #stage: Stage;
  readonly #editor: Editor;
  readonly #pen: CanvasRenderingContext2D | null;
  readonly #frames = new Frames(() => this.#draw());
  readonly #markFrames = new Frames(() => this.#drawMarks());
  readonly #orbit: Orbit;
  readonly #freshRoads: FreshRoads;
  readonly #underlay: UnderlayLayer;
  readonly #builtListeners: ((built: BuiltWorld) => void)[] = [];
  #shown: BuiltWorld | undefined;
  #isFinished = false;

  constructor(stage: Stage, gizmos: HTMLCanvasElement, editor: Editor) {
    ({ scene: this.scene, camera: this.camera, focus: this.focus } = stage);
    const canvas = stage.renderer.domElement;
    this.#stage = stage;
    this.#editor = editor;
    this.#pen = gizmos.getContext('2d');
    this.view = new CameraView(stage);
    this.toolbox = new Toolbox(editor, this.view);
    this.overlays = new Overlays(stage);
    this.#orbit = new Orbit(stage, this.#frames);
    this.#freshRoads = new FreshRoads(stage);
    this.#underlay = new UnderlayLayer(stage);
    listenToPointer(canvas, this.toolbox, this.#orbit);
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#resize();
    effect(() => {
      canvas.style.cursor = this.toolbox.tool.cursor ?? '';
      for (const watched of [
        editor.shown,
        editor.selection,
        editor.builtHeights,
        editor.veils.hidden,
        this.toolbox.settings,
      ])
        watched.value;
      this.#markFrames.request();
    });
    effect(() => {
      for (const watched of [editor.veils.hidden, this.toolbox.isBare]) watched.value;
      untracked(() => this.#shown && this.show(this.#shown, this.#isFinished).catch(() => {}));
    });
    effect(() => {
      const hour = this.hour.value;
      if (hour === undefined) return;
      stage.daylight.setHour(hour, { latitudeDeg: editor.doc.value.world.geo?.lat });
      this.redraw();
    });
    effect(() => {
      const { world, files } = editor.doc.value;
      this.#underlay.load(files.get(world.underlay?.file ?? '')).then(
        (isChanged) => isChanged && this.redraw(),
        () => editor.fail('The underlay cannot be read as a picture.'),
      );
    });
  }

  show(built: BuiltWorld, isFinished: boolean): Promise<void> {
    [this.#shown, this.#isFinished] = [built, isFinished];
    const { ready } = this.#showOnStage(built);
    this.#freshRoads.show(built.parts, isFinished);
    this.overlays.show(built);
    this.redraw();
    return ready;
  }

  /** Tells the plug-ins of a finished build of the committed world. */
  announce(built: BuiltWorld): void {
    for (const listener of this.#builtListeners) listener(built);
  }

  showAll(): void {
    const bounds = roadBounds(this.#shown?.parts ?? []);
    this.#frame(bounds, this.#shown?.parts.some(({ surface }) => surface === 'road') ? LEAST_SPAN_M : EMPTY_SPAN_M);
  }

  /** Frames a world that is not built yet. */
  showNodes({ nodes }: World): void {
    const points = Object.values(nodes).map(({ x, y = 0, z }) => new Vector3(x, y, z));
    this.#frame(points.length > 0 ? new Box3().setFromPoints(points) : boundsOf([]), EMPTY_SPAN_M);
  }

  showSelection(): void {
    const points = this.#editor.selection.value.flatMap((thing) => figureOf(layoutOf(this.toolbox), thing));
    if (points.length === 0) {
      this.showAll();
      return;
    }
    const bounds = new Box3().setFromPoints(points.map((at) => new Vector3(...at)));
    this.flyTo(bounds.getCenter(new Vector3()).toArray(), Math.max(CLOSE_UP_M, bounds.getSize(new Vector3()).length()));
  }

  /** `spanM` is about how much of the world the view then shows from top to bottom. */
  flyTo(at: Vec3, spanM = CLOSE_UP_M): void {
    const distanceM = this.camera.position.distanceTo(this.focus);
    this.#orbit.flyTo(
      new Vector3(...at),
      (distanceM * spanM) / (this.view.metresPerPixel(this.focus.toArray()) * this.view.height),
    );
  }

  zoom(factor: number): void {
    this.#orbit.flyTo(this.focus.clone(), this.camera.position.distanceTo(this.focus) * factor);
  }

  setPlan(isPlan: boolean): void {
    this.#orbit.isPlan = isPlan;
    this.isPlan.value = this.#orbit.isPlan;
    this.redraw();
  }

  get edited(): Viewer['edited'] {
    return { world: this.#editor.doc.value.world, selection: this.#editor.selection.value };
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

  addToggle({ label, key, onChange }: ToggleOptions): Toggle {
    const isOn = signal(false);
    const set = (on: boolean) => {
      if (on === isOn.peek()) return;
      isOn.value = on;
      onChange(on);
      this.redraw();
    };
    this.toggles.set(label, { label, keys: key ? [key] : [], isOn: () => isOn.value, run: () => set(!isOn.peek()) });
    return { set };
  }

  setStatus(text: string): void {
    this.status.value = text;
  }

  takeCamera(): () => void {
    this.toolbox.finish();
    const release = this.#orbit.lend();
    this.isLent.value = true;
    return () => {
      release();
      this.isLent.value = false;
    };
  }

  #showOnStage(built: BuiltWorld) {
    const shown = this.#editor.veils.shownOf(built);
    if (!this.toolbox.isBare.value) return this.#stage.show(shown);
    // Buildings and trees can stand between the camera and a street.
    return this.#stage.show({
      ...shown,
      parts: shown.parts.filter(({ surface }) => surface !== 'building'),
      props: [],
    });
  }

  #frame(bounds: Box3, leastM: number): void {
    const centre = bounds.getCenter(new Vector3());
    const size = bounds
      .getSize(new Vector3())
      .multiplyScalar(1 + MARGIN_SHARE)
      .max(new Vector3(leastM, 0, leastM));
    this.#orbit.showAll(bounds.setFromCenterAndSize(centre, size));
    this.redraw();
  }

  #resize(): void {
    const { clientWidth, clientHeight } = this.#stage.renderer.domElement;
    if (clientWidth === 0 || clientHeight === 0) return;
    Object.assign(this.view, { width: clientWidth, height: clientHeight });
    this.#stage.resize(clientWidth, clientHeight, Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    if (this.#pen)
      Object.assign(this.#pen.canvas, {
        width: clientWidth * devicePixelRatio,
        height: clientHeight * devicePixelRatio,
      });
    // A new size clears both canvases, so waiting for the next frame would flicker.
    this.#draw();
  }

  #draw(): void {
    if (!this.#shown) return;
    this.overlays.faceCamera();
    this.#underlay.place(this.isLent.value ? undefined : this.#editor.shown.value.underlay);
    // Whoever takes the camera keeps it near the ground.
    this.#stage.render(this.#orbit.active ? undefined : 0);
    this.#drawMarks();
  }

  #drawMarks(): void {
    const { toolbox, view } = this;
    if (!this.#pen || !this.#shown) return;
    const { pointer } = toolbox;
    const cellM = toolbox.name.value === 'select' && !this.#editor.draft.value ? 0 : toolbox.settings.value.gridM;
    const grid =
      pointer && cellM
        ? gridMarks(view, pointer, onGround(view, this.#editor.builtHeights.value, pointer)[1], cellM)
        : [];
    const { doc, builtHeights, veils } = this.#editor;
    const map = () =>
      veils.hidden.value.has('road') ? [] : mapMarks(doc.value.world, builtHeights.value, view, this.focus.toArray());
    drawMarks(this.#pen, view, this.isLent.value ? [] : [...map(), ...grid, ...toolbox.marks()], devicePixelRatio);
  }
}
