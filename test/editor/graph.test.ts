import { describe, expect, it, onTestFinished } from 'vitest';
import { localWorker } from '../../src/core/workers/serve.ts';
import { HILLS } from '../../src/editor/graph/commands.ts';
import { arranged } from '../../src/editor/graph/layout.ts';
import { Preview } from '../../src/editor/graph/preview/preview.ts';
import { PREVIEW_TASKS } from '../../src/editor/graph/preview/tasks.ts';
import { addNode, connect, RESULT, removeNode, renameNode, wiresOf } from '../../src/editor/graph/wiring.ts';
import { newStudy, Workbench } from '../../src/editor/graph/workbench.ts';
import { COUNTRYSIDE, createLandscape } from '../../src/generate.ts';
import type { Graph } from '../../src/world/document/schema/graph.ts';
import { withValue } from '../../src/world/edits/things.ts';

function benchOf(graph: Graph) {
  const refusals: string[] = [];
  const bench = new Workbench(newStudy(graph, { widthM: 400 }), (error) => error && refusals.push(error.message));
  return { bench, refusals };
}

describe('the graph panel', () => {
  it('refuses a cycle, a wire of another type, a taken id and an absurd area, and keeps the graph', () => {
    const { bench, refusals } = benchOf(HILLS);
    const before = bench.study;
    bench.edit('', (graph) => connect(graph, { id: 'ground', input: 'ground' }, 'water.level'));
    bench.edit('', (graph) => connect(graph, { id: RESULT, input: 'plants' }, 'spots'));
    bench.edit('', (graph) => renameNode(graph, 'high', 'hills'));
    bench.edit('', (graph) => renameNode(graph, 'high', 'a.b'));
    bench.change('', () => ({ widthM: 1e9 }));
    const causes = [/cycle/, /takes plants/, /taken/, /cannot be an id/, /^widthM/];
    expect(refusals).toEqual(causes.map((cause) => expect.stringMatching(cause)));
    expect(bench.study).toBe(before);
  });

  it('keeps the land when nodes are renamed', () => {
    const renamed = ['hills', 'water', 'trees'].reduce((graph, id) => renameNode(graph, id, `my-${id}`), HILLS);
    expect(renamed.outputs).toEqual({ height: 'ground', water: 'my-water.level', plants: ['my-trees'] });
    expect(createLandscape(renamed).height.at(5, 9)).toBe(createLandscape(HILLS).height.at(5, 9));
  });

  it('previews the sound part of a graph with loose ends, but does not let it out', () => {
    const { bench } = benchOf(HILLS);
    bench.edit('', (graph) => removeNode(graph, 'ground'));
    expect(bench.faultsOf('water')).toEqual([expect.stringMatching(/"ground" is missing/)]);
    expect(bench.faultsOf(RESULT)).toEqual([expect.stringMatching(/no height/)]);
    expect(createLandscape(bench.subject.value.graph).height.at(3, 4)).toBe(0);
    expect(() => bench.finished()).toThrow(/outputs.height/);
    bench.history.undo();
    expect(bench.finished().graph.outputs).toEqual(HILLS.outputs);
  });

  it('arranges the countryside with every wire running to the right, and no node on another', () => {
    const graph = arranged(COUNTRYSIDE);
    const xOf = (id: string) => graph.nodes[id]?.at?.[0] ?? Infinity;
    expect(wiresOf(graph).filter(({ id, wire }) => xOf(wire.split('.')[0]) >= xOf(id))).toEqual([]);
    expect(new Set(Object.values(graph.nodes).map(({ at }) => String(at))).size).toBe(Object.keys(graph.nodes).length);
  });

  it('draws every node, and after a change only those that it reaches', async () => {
    const { bench } = benchOf(addNode(HILLS, { type: 'image', settings: { file: 'lost.png' } }).graph);
    const preview = new Preview(() => localWorker(() => PREVIEW_TASKS));
    onTestFinished(() => preview.rest());
    const subject = bench.subject.value;
    await preview.show(subject);
    const first = preview.views.value;
    expect([...first].filter(([, view]) => 'picture' in view).map(([id]) => id)).toEqual(Object.keys(HILLS.nodes));
    expect(first.get('image')).toMatchObject({ error: expect.stringMatching(/lost.png/) });

    bench.edit('', (graph) => withValue(graph, ['nodes', 'high', 'at'], [9, 9]));
    expect(bench.subject.value).toBe(subject);
    bench.edit('', (graph) => withValue(graph, ['nodes', 'high', 'settings', 'level'], -99));
    await preview.show(bench.subject.value);
    expect([...preview.views.value].filter(([id, view]) => view !== first.get(id)).map(([id]) => id)).toEqual([
      'high',
      'trees',
    ]);
    expect(preview.drawn.value?.props[0].instances.length).toBeGreaterThan(100);
    expect(preview.frozen.value?.world.terrain).toMatchObject({ kind: 'graph', seed: 1, area: subject.area });
  });
});
