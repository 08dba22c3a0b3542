import { computed, signal } from '@preact/signals';
import { z } from 'zod';
import { boxOf } from '../../core/geometry/loops.ts';
import { formatPath } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { checkGraph } from '../../generate/node-graph/parse-graph.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { MAX_COORDINATE_M } from '../../world/document/limits.ts';
import { graphFiles } from '../../world/document/named-files.ts';
import { type Graph, graphSchema } from '../../world/document/schema/graph.ts';
import { schemaFaults } from '../../world/document/schema-faults.ts';
import { History } from '../editing/history.ts';
import { withPlaces } from './layout.ts';
import type { Subject } from './preview/tasks.ts';
import { linked, RESULT, soundPart } from './wiring.ts';

const middleM = z
  .number()
  .min(-MAX_COORDINATE_M + 50_000)
  .max(MAX_COORDINATE_M - 50_000);

/** Which part of which landscape is looked at, and frozen. */
export const squareSchema = z.strictObject({
  seed: z.int(),
  x: middleM.describe('Of the middle of the area.'),
  z: middleM.describe('Of the middle of the area.'),
  widthM: z.number().min(200).max(8000),
});

/** All that undo goes back to. The graph may have loose ends. */
export interface Study extends z.infer<typeof squareSchema> {
  graph: Graph;
  files: WorldFiles;
}

export const newStudy = (graph: Graph, rest: Partial<Study> = {}): Study => ({
  seed: 1,
  x: 0,
  z: 0,
  widthM: 1600,
  files: new Map(),
  ...rest,
  graph: withPlaces(graph),
});

const draftSchema = squareSchema.extend({
  graph: graphSchema.extend({ outputs: graphSchema.shape.outputs.partial() }),
  files: z.instanceof(Map),
});

export const isStudy = (value: unknown): value is Study => draftSchema.safeParse(value).success;

/** The graph in the panel, with its undo and its selection. */
export class Workbench {
  readonly history: History<Study>;
  /** The graph while a node is dragged. */
  readonly dragged = signal<Graph | undefined>(undefined);
  readonly graph = computed(() => this.dragged.value ?? this.study.graph);
  readonly links = computed(() => linked(this.study.graph));
  readonly #chosen = signal<string | undefined>(undefined);
  /** A node's id, or `RESULT`. */
  readonly selected = computed(() => {
    const id = this.#chosen.value;
    return id === RESULT || Object.hasOwn(this.study.graph.nodes, id ?? '') ? id : undefined;
  });
  /** Changes only with what the preview shows, and not when nodes are moved. */
  readonly #recipe = computed(() => {
    const { graph, seed, x, z, widthM } = this.study;
    const sound = soundPart(graph);
    const nodes = Object.fromEntries(Object.entries(sound.nodes).map(([id, { at: _, ...node }]) => [id, node]));
    return JSON.stringify({ graph: { ...sound, nodes }, seed, area: boxOf([{ x, z }], widthM / 2) });
  });
  readonly #files = computed(() => this.study.files);
  readonly subject = computed((): Subject => ({ ...JSON.parse(this.#recipe.value), files: this.#files.value }));
  readonly #refuse: (error: InputError | undefined) => void;

  /** `refuse` hears why an edit was not made, or nothing when one was. */
  constructor(study: Study, refuse: (error: InputError | undefined) => void) {
    this.history = new History(study);
    this.#refuse = refuse;
  }

  get study(): Study {
    return this.history.state.value;
  }

  select(id: string | undefined): void {
    this.#chosen.value = id;
  }

  /** What is wrong with a node, or with the result. */
  faultsOf(id: string): string[] {
    const { faults } = this.links.value;
    const own = faults.filter(({ path }) =>
      id === RESULT ? path[0] === 'outputs' : path[0] === 'nodes' && path[1] === id,
    );
    const lacksHeight = id === RESULT && this.study.graph.outputs.height === undefined;
    return [
      ...own.map(({ path, cause, cure }) =>
        `${formatPath(path.slice(id === RESULT ? 1 : 3))}: ${cause} ${cure}`.replace(/^: /, ''),
      ),
      ...(lacksHeight ? ['It has no height. Wire one to it.'] : []),
    ];
  }

  /** Makes a change as one step of undo, or says why it cannot be made. */
  change(label: string, change: (study: Study) => Partial<Study>): boolean {
    try {
      const study = { ...this.study, ...change(this.study) };
      const [fault] = isStudy(study) ? [] : schemaFaults(draftSchema, study);
      if (fault) throw new InputError({ ...fault, place: formatPath(fault.path) });
      this.history.push(label, study);
      this.#refuse(undefined);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#refuse(error);
      return false;
    } finally {
      this.dragged.value = undefined;
    }
  }

  edit(label: string, edit: (graph: Graph) => Graph): boolean {
    return this.change(label, ({ graph }) => ({ graph: edit(graph) }));
  }

  /** The whole graph, with the images that it names. Throws an `InputError` if it has a loose end. */
  finished(): Pick<Study, 'graph' | 'files'> {
    const graph = checkGraph(this.study.graph);
    const names = graphFiles(graph);
    return { graph, files: new Map([...this.study.files].filter(([name]) => names.includes(name))) };
  }
}
