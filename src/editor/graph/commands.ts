import { middleOf } from '../../core/geometry/loops.ts';
import { clamp } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import { COUNTRYSIDE } from '../../generate/node-graph/countryside.ts';
import { parseGraph } from '../../generate/node-graph/parse-graph.ts';
import { graphFiles } from '../../world/document/named-files.ts';
import { GRAPH_VERSION, type Graph } from '../../world/document/schema/graph.ts';
import { setTerrainKind } from '../../world/edits/ground.ts';
import { setWorldValue } from '../../world/edits/things.ts';
import type { App } from '../app.ts';
import { type Doc, newDoc, withFiles } from '../editing/editor.ts';
import { historyCommands } from '../editing/history.ts';
import { bytesOf, chooseFiles, download } from '../files/browser.ts';
import type { Command } from '../tools/commands.ts';
import { arranged } from './layout.ts';
import type { Preview } from './preview/preview.ts';
import { RESULT, removeNode } from './wiring.ts';
import { newStudy, type Study, squareSchema, type Workbench } from './workbench.ts';

/** A small graph to build on. */
export const HILLS: Graph = {
  version: GRAPH_VERSION,
  name: 'Hills',
  nodes: {
    hills: { type: 'noise', settings: { sizeM: 700, gain: 0.4, minY: -45, maxY: 85 } },
    ground: { type: 'stamps', inputs: { ground: 'hills' } },
    water: { type: 'water', inputs: { ground: 'ground' } },
    high: { type: 'threshold', inputs: { value: 'ground' }, settings: { level: 34, softness: 8 } },
    spots: { type: 'scatter', settings: { spacingM: 12 } },
    trees: { type: 'plants', inputs: { points: 'spots', mask: 'high' }, settings: { models: ['conifer'] } },
  },
  outputs: { height: 'ground', water: 'water.level', plants: ['trees'] },
};

/** The graph that a world's terrain holds, if it does. */
export function studyOf({ world: { terrain }, files }: Doc): Study | undefined {
  if (terrain?.kind !== 'graph') return undefined;
  const { graph, seed = 0, area } = terrain;
  const { minValue, maxValue } = squareSchema.shape.widthM;
  const square = area && { ...middleOf(area), widthM: clamp(area.maxX - area.minX, minValue ?? 0, maxValue ?? 0) };
  return newStudy(graph, { seed, files, ...square });
}

/** Opens a graph with the images that it names. Images alone are kept for its nodes to name. */
export async function takeFiles(bench: Workbench, chosen: readonly File[]): Promise<void> {
  if (chosen.length === 0) return;
  const main = chosen.find(({ name }) => /\.json$/i.test(name));
  const others = chosen.filter((file) => file !== main);
  const given = new Map(await Promise.all(others.map(async (file) => [file.name, await bytesOf(file)] as const)));
  if (!main) return void bench.change('add images', ({ files }) => ({ files: new Map([...files, ...given]) }));
  const graph = parseGraph(await bytesOf(main), { file: main.name });
  const files = new Map(
    graphFiles(graph).map((name) => {
      const bytes = given.get(name.replace(/^.*[\\/]/, ''));
      if (bytes) return [name, bytes];
      throw new InputError({ cause: `This graph needs ${quote(name)}.`, cure: 'Open them together.' }, main.name);
    }),
  );
  bench.change(`open ${main.name}`, (study) => newStudy(graph, { ...study, files }));
}

export function graphCommands({ editor, keeper, dialog }: App, bench: Workbench, preview: Preview) {
  const guarded = (work: () => unknown) => () => editor.attempt(work);
  const close = () => {
    dialog.value = undefined;
  };
  const start = (graph: Graph) => () => bench.change('new graph', (study) => newStudy(graph, study));

  async function freeze(): Promise<void> {
    const { graph, files } = bench.finished();
    const frozen = preview.frozen.value;
    if (!frozen) return;
    const world = setWorldValue(frozen.world, ['terrain', 'graph'], graph);
    if (!(await keeper.open('freeze an area', { ...newDoc(world, 'frozen.json', files), given: files }))) return;
    close();
    const told = 'The area is now an ordinary world. Its roads can be edited.';
    editor.say([told, ...frozen.warnings.map(({ message }) => message)].join('\n'));
  }

  function useAsTerrain(): void {
    const { graph, files } = bench.finished();
    const all = withFiles(editor.doc.value, files);
    const more = { graph, seed: bench.study.seed };
    if (editor.commit('use a graph as terrain', (world) => setTerrainKind(world, 'graph', more), all)) close();
  }

  return {
    hills: { label: 'New: simple hills', run: start(HILLS) },
    countryside: { label: 'New: the countryside', run: start(COUNTRYSIDE) },
    fromWorld: {
      label: 'Take this world’s graph',
      can: () => editor.world.terrain?.kind === 'graph',
      run: () => bench.change('take the world’s graph', () => studyOf(editor.doc.value) ?? {}),
    },
    open: { label: 'Open…', keys: ['ctrl+o'], run: guarded(async () => takeFiles(bench, await chooseFiles())) },
    download: {
      label: 'Download graph.json',
      keys: ['ctrl+s'],
      run: guarded(() => download('graph.json', `${JSON.stringify(bench.finished().graph, undefined, 2)}\n`)),
    },
    ...historyCommands(bench.history),
    remove: {
      label: 'Delete the node',
      keys: ['delete', 'backspace'],
      can: () => (bench.selected.value ?? RESULT) !== RESULT,
      run: () => bench.edit('delete a node', (graph) => removeNode(graph, bench.selected.value as string)),
    },
    arrange: { label: 'Arrange', run: () => bench.edit('arrange the nodes', arranged) },
    terrain: { label: 'Use as terrain', run: guarded(useAsTerrain) },
    freeze: { label: 'Freeze the area', can: () => !!preview.frozen.value, run: guarded(freeze) },
    close: { label: 'Close', run: close },
  } satisfies Record<string, Command>;
}

export type GraphCommands = ReturnType<typeof graphCommands>;
