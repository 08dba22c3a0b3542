import { z } from 'zod';
import { lerp } from '../../../core/geometry/vector.ts';
import { baseType, fits, type InputType, isField } from '../../../generate/node-graph/ports.ts';
import { graphSchema, USUAL_CELL_M } from '../../../world/document/schema/graph.ts';
import { withValue } from '../../../world/edits/things.ts';
import type { Shape } from '../../editing/schema.ts';
import { bytesOf, chooseFiles } from '../../files/browser.ts';
import { CommandButton, IconButton, Row, Section } from '../../ui/controls.tsx';
import { Field, Form } from '../../ui/fields.tsx';
import { TextBox } from '../../ui/inputs.tsx';
import type { GraphCommands } from '../commands.ts';
import type { Picture } from '../preview/pictures.ts';
import type { Preview } from '../preview/preview.ts';
import { connect, disconnect, feedsOf, type Inlet, inputsOf, RESULT, renameNode, typeOf } from '../wiring.ts';
import { squareSchema, type Workbench } from '../workbench.ts';
import { PictureCanvas, stateOf } from './node-card.tsx';

/** The kinds of node whose setting of the same name lists places. */
const PLACED = ['stamps', 'points'];
const NUMBER = '#';

const shapeOf = (schema: z.ZodType) => z.toJSONSchema(schema, { io: 'input' }) as Shape;

/** All that the board does with wires, for the keyboard; and numbers in their place. */
function InputRow({ bench, inlet, type }: { bench: Workbench; inlet: Inlet; type: InputType }) {
  const wanted = baseType(type);
  const feeds = feedsOf(bench.study.graph, inlet);
  const takesMany = inlet.id === RESULT && wanted === 'plants';
  const feed = takesMany ? undefined : feeds[0];
  const offers = [...bench.links.value.nodes].flatMap(([id, { outputs }]) =>
    [...outputs].flatMap(([port, given]) =>
      id !== inlet.id && fits(given, wanted) ? (outputs.size > 1 ? `${id}.${port}` : id) : [],
    ),
  );
  const choose = (chosen: string | number) =>
    bench.edit('connect', (graph) => (chosen === '' ? disconnect(graph, inlet) : connect(graph, inlet, chosen)));
  return (
    <>
      <Row label={inlet.input}>
        {(id) => (
          <select
            id={id}
            value={typeof feed === 'number' ? NUMBER : (feed ?? '')}
            onChange={({ currentTarget: { value } }) => choose(value === NUMBER ? 0 : value)}
          >
            <option value="">{takesMany ? 'add…' : 'nothing'}</option>
            {isField(wanted) && inlet.id !== RESULT && <option value={NUMBER}>a number</option>}
            {[...new Set([...offers, ...(typeof feed === 'string' ? [feed] : [])])].sort().map((wire) => (
              <option key={wire}>{wire}</option>
            ))}
          </select>
        )}
      </Row>
      {typeof feed === 'number' && (
        <Field
          name="number"
          label={`${inlet.input} is`}
          shape={{ type: 'number' }}
          value={feed}
          onChange={(value) => choose((value ?? '') as number)}
        />
      )}
      {takesMany &&
        feeds.map((wire) => (
          <p key={wire} class="entry">
            {wire}
            <IconButton
              icon="close"
              label={`Disconnect ${wire}`}
              run={() => bench.edit('disconnect', (graph) => disconnect(graph, inlet, wire))}
            />
          </p>
        ))}
    </>
  );
}

function Settings({ bench, id, picture }: { bench: Workbench; id: string; picture: Picture | undefined }) {
  const node = bench.study.graph.nodes[id];
  const schema = typeOf(node)?.settings ?? z.object({});
  const shape = shapeOf(schema);
  const fallbacks = Object.fromEntries(
    Object.entries(schema.shape).map(([key, own]) => [key, z.safeParse(own as z.ZodType, undefined).data]),
  );
  const pathOf = (key: string) => ['nodes', id, 'settings', key];
  const set = (value: unknown, key: string) =>
    bench.edit(`set ${key}`, (graph) => withValue(graph, pathOf(key), value === 'null' ? null : value));

  function place({ offsetX, offsetY, currentTarget, detail }: MouseEvent & { currentTarget: HTMLElement }): void {
    if (!picture) return;
    const { minX, minZ, maxX, maxZ } = picture.area;
    const [east, south] = [offsetX, offsetY].map((pixels) => (detail > 0 ? pixels / currentTarget.clientWidth : 0.5));
    const point = { x: Math.round(lerp(minX, maxX, east)), z: Math.round(lerp(minZ, maxZ, south)) };
    const placed = node.settings?.[node.type];
    set([...(Array.isArray(placed) ? placed : []), point], node.type);
  }

  async function chooseImage(): Promise<void> {
    const [file] = await chooseFiles('.png,.raw,.r16');
    if (!file) return;
    const bytes = await bytesOf(file);
    bench.change('choose an image', ({ graph, files }) => ({
      graph: withValue(graph, pathOf('file'), file.name),
      files: new Map(files).set(file.name, bytes),
    }));
  }

  return (
    <>
      {picture && PLACED.includes(node.type) && (
        <button type="button" class="placer" onClick={place}>
          <PictureCanvas picture={picture} />
          Click to add one
        </button>
      )}
      {'file' in schema.shape && (
        <div class="actions">
          <CommandButton command={{ label: 'Choose an image…', run: chooseImage }} />
        </div>
      )}
      <Form shape={shape} values={[node.settings]} fallbacks={fallbacks} onChange={set} />
    </>
  );
}

function Overview({ bench }: { bench: Workbench }) {
  const { study } = bench;
  return (
    <>
      <Section title="Area">
        <Form
          shape={shapeOf(squareSchema)}
          values={[study]}
          onChange={(value, key) => bench.change(`set ${key}`, () => ({ [key]: value }))}
        />
        <p class="faint">The pictures and the preview show this square, and it is what gets frozen.</p>
      </Section>
      <Section title="Graph">
        <Form
          shape={shapeOf(graphSchema)}
          values={[study.graph]}
          keys={['name', 'cellM']}
          fallbacks={{ cellM: USUAL_CELL_M }}
          onChange={(value, key) => bench.edit(`set ${key}`, (graph) => withValue(graph, [key], value))}
        />
        <p class="faint">Click a node for its settings. Drag from a port to wire it, and off an input to undo that.</p>
      </Section>
    </>
  );
}

export function Inspector({
  bench,
  preview,
  commands,
}: {
  bench: Workbench;
  preview: Preview;
  commands: GraphCommands;
}) {
  const id = bench.selected.value;
  if (id === undefined) return <Overview bench={bench} />;
  const { graph } = bench.study;
  const node = id === RESULT ? undefined : graph.nodes[id];
  const { picture, faults } = stateOf(bench, id, preview.views.value.get(id));
  const rename = (name: string) => bench.edit('rename', (before) => renameNode(before, id, name)) && bench.select(name);
  return (
    <Section key={id} title={node?.type ?? 'Landscape'}>
      <p class="faint">{node ? typeOf(node)?.summary : 'What the graph gives the world.'}</p>
      {faults.map((fault) => (
        <p key={fault} class="error">
          {fault}
        </p>
      ))}
      {node && <Row label="Id">{(own) => <TextBox id={own} text={id} onCommit={rename} />}</Row>}
      {Object.entries(inputsOf(graph, id)).map(([input, type]) => (
        <InputRow key={input} bench={bench} inlet={{ id, input }} type={type} />
      ))}
      {node && <Settings bench={bench} id={id} picture={picture} />}
      <div class="actions">{node && <CommandButton command={commands.remove} />}</div>
    </Section>
  );
}
