import { signal } from '@preact/signals';
import { messageOf } from '../../../core/input/input-error.ts';
import { WorkerPool } from '../../../core/workers/pool.ts';
import type { WorkerHandle } from '../../../core/workers/port.ts';
import type { Frozen } from '../../../generate/node-graph/freeze/freeze-area.ts';
import type { LinkedNode } from '../../../generate/node-graph/link-graph.ts';
import type { DrawnWorld } from '../../../three/world-scene.ts';
import type { Graph } from '../../../world/document/schema/graph.ts';
import { linked } from '../wiring.ts';
import type { Picture } from './pictures.ts';
import type { PREVIEW_TASKS, Subject } from './tasks.ts';

/** A stale job gets this long to finish. Then its worker is ended, and with it all that it had cached. */
const PATIENCE_MS = 400;

export type NodeView = { key: string } & ({ picture: Picture } | { error: string });

/** What each node's values depend on, as a short text; and whether routes must be found for them. */
function recipesOf(graph: Graph, shared: string) {
  const recipes = new Map<string, { node: LinkedNode; upstream: Set<string>; key: string; isRouted: boolean }>();
  const { nodes } = linked(graph);
  for (const [id, node] of nodes) {
    const from = [...node.inputs.values()].flatMap((feed) => (typeof feed === 'number' ? [] : feed.id));
    const upstream = new Set([id, ...from.flatMap((own) => [...(recipes.get(own)?.upstream ?? [])])]);
    const key = JSON.stringify([shared, [...upstream].map((own) => [own, { ...graph.nodes[own], at: undefined }])]);
    recipes.set(id, {
      node,
      upstream,
      key,
      isRouted: [...upstream].some((own) => graph.nodes[own].type === 'findPath'),
    });
  }
  return recipes;
}

/** Works out, in a worker, what the panel shows: first the land, then each node's picture, and last the roads. */
export class Preview {
  readonly views = signal<ReadonlyMap<string, NodeView>>(new Map());
  readonly drawn = signal<DrawnWorld | undefined>(undefined);
  /** The area as an ordinary world, once its roads are found. */
  readonly frozen = signal<Frozen | undefined>(undefined);
  readonly doing = signal<string | undefined>(undefined);
  readonly failure = signal<string | undefined>(undefined);
  readonly #spawn: () => WorkerHandle;
  #pool: WorkerPool<typeof PREVIEW_TASKS> | undefined;
  #current: AbortController | undefined;

  constructor(spawn: () => WorkerHandle) {
    this.#spawn = spawn;
  }

  /** Takes the place of whatever was under way. It never rejects. */
  async show(subject: Subject): Promise<void> {
    const stale = this.#current;
    setTimeout(() => stale?.abort(), PATIENCE_MS);
    const own = new AbortController();
    this.#current = own;
    this.frozen.value = this.failure.value = undefined;
    try {
      await this.#steps(subject, own);
    } catch (error) {
      if (this.#current === own) this.failure.value = messageOf(error);
    }
    if (this.#current === own) this.doing.value = undefined;
  }

  /** Gives back the worker's memory. */
  rest(): void {
    this.#current = undefined;
    this.#pool?.close();
    this.#pool = this.doing.value = undefined;
  }

  async #steps(subject: Subject, own: AbortController): Promise<void> {
    this.#pool ??= new WorkerPool({ spawn: this.#spawn, size: 1 });
    const pool = this.#pool;
    const options = { signal: own.signal, interrupts: true };
    const step = async <T>(doing: string, job: Promise<T>): Promise<T> => {
      this.doing.value = doing;
      const result = await job;
      if (this.#current !== own) throw new DOMException('The graph has changed.', 'AbortError');
      return result;
    };
    const { graph, seed, area, files } = subject;
    const images = [...files].map(([name, bytes]) => [name, bytes.reduce((sum, byte) => (31 * sum + byte) | 0, 0)]);
    const recipes = recipesOf(graph, JSON.stringify([seed, area, graph.cellM, images]));
    const landKey = [graph.outputs.height, graph.outputs.water].map(
      (wire) => recipes.get(wire?.split('.')[0] ?? '')?.key,
    );
    // A node shows the first of its outputs that another reads.
    const feeds = [...recipes.values()].flatMap(({ node }) => [...node.inputs.values()]);
    const read = new Set(feeds.flatMap((feed) => (typeof feed === 'number' ? [] : `${feed.id}.${feed.port}`)));
    for (const wire of [graph.outputs.height, graph.outputs.colors]) {
      for (const [port] of recipes.get(wire ?? '')?.node.outputs ?? []) read.add(`${wire}.${port}`);
    }
    const pictures = async (areRouted: boolean) => {
      for (const [id, { node, isRouted, key: ownKey }] of recipes) {
        const outputs = [...node.outputs];
        const [port, type] = outputs.find(([name]) => read.has(`${id}.${name}`)) ?? outputs[0];
        const key = `${port}${ownKey}${['height', 'mask', 'colors'].includes(type) ? '' : landKey}`;
        if (isRouted !== areRouted || this.views.peek().get(id)?.key === key) continue;
        const job = pool.run('picture', { ...subject, wire: `${id}.${port}`, type }, options).then(
          (picture) => ({ key, picture }),
          (error) => ({ key, error: messageOf(error) }),
        );
        const view = await step(areRouted ? 'Finding routes' : 'Drawing the nodes', job);
        this.views.value = new Map(this.views.peek()).set(id, view);
      }
    };
    // If the land fails, the pictures show which node is at fault.
    const sketching = pool.run('sketch', subject, options).catch(() => undefined);
    this.drawn.value = (await step('Shaping the land', sketching)) ?? this.drawn.peek();
    await pictures(false);
    await pictures(true);
    const frozen = await step('Finding routes', pool.run('freeze', subject, options));
    this.frozen.value = frozen;
    this.drawn.value = await step(
      'Building roads and plants',
      pool.run('build', { world: frozen.world, files }, options),
    );
  }
}
