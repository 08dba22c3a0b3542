import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type Box, boxOf, middleOf } from '../../core/geometry/loops.ts';
import { clamp, type Point } from '../../core/geometry/vector.ts';
import { InputError, messageOf } from '../../core/input/input-error.ts';
import { WorkerPool } from '../../core/workers/pool.ts';
import type { WorkerHandle } from '../../core/workers/port.ts';
import type { IslandStep } from '../../generate/island/generate-island.ts';
import { ISLAND_DEFAULTS, type IslandSettings, islandSettings } from '../../generate/island/land/settings.ts';
import type { World } from '../../world/document/schema/world.ts';
import type { CellReport } from './describe-cell.ts';
import { reaches, STEP_NAMES, STEPS } from './steps.ts';
import type { IslandTasks, StepTimes } from './tasks.ts';

export type LayerPicture = ReturnType<IslandTasks['draw']> & { area: Box };
type LayerEntry = ReturnType<IslandTasks['layers']>[number];

/** The first step that gives ground to drive on. */
export const FIRST_GROUND: IslandStep = 'channels';
const LEAST_SPAN_M = 200;

/** An island that is being tried out, apart from the open world: its settings, and what is shown of it. No DOM. */
export class IslandStudio {
  readonly settings = signal<IslandSettings>(ISLAND_DEFAULTS);
  readonly step = signal(FIRST_GROUND);
  readonly layer = signal(STEPS[FIRST_GROUND].layer);
  readonly layers = signal<LayerEntry[]>([]);
  /** The place whose cell is inspected. */
  readonly picked = signal<Point | undefined>(undefined);
  /** The map's side on the screen. Nothing is computed while there is no map. */
  readonly sizePx = signal<number | undefined>(undefined);
  readonly timesMs = signal<StepTimes>({});
  readonly picture = signal<LayerPicture | undefined>(undefined);
  readonly report = signal<CellReport | undefined>(undefined);
  readonly doing = signal<string | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  readonly #view = signal({ x: 0, z: 0, spanM: Infinity });
  /** The square on show, which never leaves the island's own. */
  readonly area = computed(() => {
    const { sizeM } = this.settings.value;
    const { x, z, spanM } = this.#view.value;
    const halfM = Math.min(spanM, sizeM) / 2;
    const within = (m: number) => clamp(m, halfM - sizeM / 2, sizeM / 2 - halfM);
    return boxOf([{ x: within(x), z: within(z) }], halfM);
  });
  readonly #spawn: () => WorkerHandle;
  #pool: WorkerPool<IslandTasks>;
  #drawn = '';

  constructor(spawn: () => WorkerHandle) {
    this.#spawn = spawn;
    this.#pool = this.#newPool();
    effect(() => {
      for (const watched of [this.settings, this.step, this.layer, this.area, this.picked]) watched.value;
      const sizePx = this.sizePx.value;
      const latest = new AbortController();
      if (sizePx !== undefined) untracked(() => this.#refresh(sizePx, latest.signal));
      return () => latest.abort();
    });
  }

  /** Starts again from the first step. Settings that are out of range are refused, and the old ones stay. */
  change(changes: Partial<IslandSettings>): void {
    try {
      const settings = islandSettings({ ...this.settings.peek(), ...changes });
      if (JSON.stringify(settings) === JSON.stringify(this.settings.peek())) return;
      this.#pool.close();
      batch(() => {
        this.settings.value = settings;
        this.#pool = this.#newPool();
        this.timesMs.value = {};
      });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problem.value = error.message;
    }
  }

  /** Takes the settings of the open world's ground, if that is an island. */
  follow(terrain: World['terrain']): void {
    if (terrain?.kind !== 'island') return;
    const keys = Object.keys(ISLAND_DEFAULTS) as (keyof IslandSettings)[];
    this.change(Object.fromEntries(keys.map((key) => [key, terrain[key]])));
  }

  goTo(step: IslandStep, layer = STEPS[step].layer): void {
    batch(() => {
      this.step.value = step;
      this.layer.value = layer;
    });
  }

  /** Runs on to the layer's step, if that is still to come. */
  show(layer: string): void {
    const needed = this.layers.value.find(({ name }) => name === layer)?.step ?? this.step.value;
    this.goTo(reaches(this.step.value, needed) ? this.step.value : needed, layer);
  }

  /** Moves the map, and widens it by a factor round a place that stays where it is on the screen. */
  move(byM: Point, factor = 1, about?: Point): void {
    const area = this.area.value;
    const [oldM, middle] = [area.maxX - area.minX, middleOf(area)];
    const spanM = clamp(oldM * factor, LEAST_SPAN_M, this.settings.value.sizeM);
    const moved = (axis: 'x' | 'z') => {
      const fixed = (about ?? middle)[axis];
      return fixed + ((middle[axis] - fixed) * spanM) / oldM + byM[axis];
    };
    this.#view.value = { x: moved('x'), z: moved('z'), spanM: spanM < this.settings.value.sizeM ? spanM : Infinity };
  }

  /** The world that the steps so far make. */
  world(): Promise<World> {
    return this.#pool.run('world', this.step.value);
  }

  wallMap(world: World): Promise<string> {
    return this.#pool.run('wallMap', world);
  }

  #newPool(): WorkerPool<IslandTasks> {
    this.#drawn = '';
    return new WorkerPool({ spawn: this.#spawn, size: 1, setup: this.settings.peek() });
  }

  async #refresh(sizePx: number, signal: AbortSignal): Promise<void> {
    const [pool, step, at] = [this.#pool, this.step.value, this.picked.value];
    const page = { step, layer: this.layer.value, area: this.area.value, sizePx };
    this.problem.value = undefined;
    try {
      for (const name of STEP_NAMES.filter((name) => reaches(step, name) && !(name in this.timesMs.value))) {
        this.doing.value = `Making ${STEPS[name].title.toLowerCase()}`;
        this.timesMs.value = await pool.run('run', name, { signal });
      }
      this.doing.value = 'Drawing';
      if (this.layers.value.length === 0) this.layers.value = await pool.run('layers', undefined, { signal });
      this.report.value =
        at && reaches(step, 'cells') ? await pool.run('inspect', { step, at }, { signal }) : undefined;
      if (this.#drawn !== JSON.stringify(page)) {
        this.picture.value = { ...(await pool.run('draw', page, { signal })), area: page.area };
        this.#drawn = JSON.stringify(page);
      }
    } catch (error) {
      if (signal.aborted) return;
      this.problem.value = messageOf(error);
      // They would be of another step, or another island.
      this.picture.value = this.report.value = undefined;
      this.#drawn = '';
    }
    this.doing.value = undefined;
  }
}
