import { useEffect } from 'preact/hooks';
import { groupBy } from '../../core/collections/group-by.ts';
import { distance3 } from '../../core/geometry/vec3.ts';
import { roadsByNode, roadsNear } from '../../roads/alignment/plan-near.ts';
import type { Junction } from '../../world/built/lanes.ts';
import { setProperty, setWorldValue } from '../../world/edits/things.ts';
import {
  isGreen,
  type Phase,
  phasesOf,
  signalNodeOf,
  streamsOf,
  USUAL_GREEN_S,
  usualPhases,
  withPhases,
} from '../editing/phases.ts';
import { shapeAt } from '../editing/schema.ts';
import { armLetter, entryOf, JunctionTool } from '../tools/junction-tool.ts';
import { useApp } from './context.ts';
import { Button, IconButton, Section } from './controls.tsx';
import { Field, Form } from './fields.tsx';

const LEAST_SPAN_M = 55;

interface Props {
  tool: JunctionTool;
  junction: Junction;
}

/** All that the arrows do, for the keyboard: a row for each lane in, and a column for each lane out. */
function Passages({ tool, junction: { arms } }: Props) {
  const { toolbox, editor } = useApp();
  const all = tool.passages;
  const nameOf = (arm: Junction['arms'][0], lane: number, lanes: string[]) =>
    armLetter(arms.indexOf(arm)) + (lanes.length > 1 ? lane + 1 : '');
  const rows = [...groupBy(all, entryOf).values()];
  return (
    <>
      {arms.map(({ road }, i) => (
        <p key={i} class="faint arm">
          <b>{armLetter(i)}</b> {editor.world.roads[road].name ?? road}
        </p>
      ))}
      <table class="passages">
        <thead>
          <tr>
            <th>from \ to</th>
            {rows[0]?.map(({ to, toLane }, i) => (
              <th key={i}>{nameOf(to, toLane, to.outgoing)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const entry = nameOf(row[0].from, row[0].fromLane, row[0].from.incoming);
            return (
              <tr key={entry}>
                <th>{entry}</th>
                {row.map((own, i) => (
                  <td key={i}>
                    <input
                      type="checkbox"
                      aria-label={`${entry} to ${nameOf(own.to, own.toLane, own.to.outgoing)}`}
                      checked={own.isOpen}
                      onChange={() => toolbox.use(() => tool.toggle(own, all))}
                    />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}

function Phases({ tool, junction }: Props) {
  const { editor, toolbox } = useApp();
  const [phases, { passages }] = [phasesOf(editor.world, junction), tool];
  const show = (phaseIndex: number | undefined) => toolbox.use(() => Object.assign(tool, { phaseIndex }));
  const set = (now: Phase[] | undefined, shown?: number) =>
    editor.commit('arrange phases', (world) => withPhases(world, junction, now)) && show(shown);
  const built = editor.built.value;
  if (!phases) {
    const start = () => built && set(usualPhases(built, junction, passages), 0);
    return (
      <div class="actions">{junction.control === 'signals' && <Button label="Arrange the phases" run={start} />}</div>
    );
  }
  const swap = (i: number, shown: number) =>
    phases[i] && phases[i + 1] ? () => set(phases.toSpliced(i, 2, phases[i + 1], phases[i]), shown) : undefined;
  const streams = streamsOf(passages);
  const letterOf = (road: string) => armLetter(junction.arms.findIndex((arm) => arm.road === road));
  const forgotten = streams.filter((stream) => !phases.some((phase) => isGreen(phase, stream)));
  return (
    <>
      {phases.map((phase, i) => (
        <fieldset key={i} class="phase" aria-label={`Phase ${i + 1}`}>
          <div class="search">
            <button
              type="button"
              aria-pressed={tool.phaseIndex === i}
              onClick={() => show(tool.phaseIndex === i ? undefined : i)}
            >
              Phase {i + 1}
              {phase.go.length === 0 && ': people only'}
            </button>
            <IconButton icon="up" label={`Run phase ${i + 1} earlier`} run={swap(i - 1, i - 1)} />
            <IconButton icon="down" label={`Run phase ${i + 1} later`} run={swap(i, i + 1)} />
            <IconButton icon="close" label={`Remove phase ${i + 1}`} run={() => set(phases.toSpliced(i, 1))} />
          </div>
          <Form
            shape={shapeAt(['nodes', '', 'signals', 'phases', 0])}
            values={[phase]}
            keys={['greenS']}
            scope={{}}
            onChange={(greenS) => set(phases.with(i, { ...phase, greenS: greenS as number }), i)}
          />
          <div class="flags">
            {streams.map((stream) => (
              <label key={`${stream.road} ${stream.turn}`}>
                <input
                  type="checkbox"
                  checked={isGreen(phase, stream)}
                  onChange={() => toolbox.use(() => tool.toggleGreen(i, stream))}
                />
                {letterOf(stream.road)} {stream.turn}
              </label>
            ))}
          </div>
        </fieldset>
      ))}
      {forgotten.length > 0 && (
        <p class="warning">
          No phase has {forgotten.map(({ road, turn }) => `${letterOf(road)} ${turn}`).join(', ')}, so a short one is
          added for that.
        </p>
      )}
      <div class="actions">
        <Button label="Add a phase" run={() => set([...phases, { greenS: USUAL_GREEN_S, go: [] }], phases.length)} />
        <Button label="Let the builder choose" run={() => set(undefined)} />
      </div>
    </>
  );
}

/** The restrictions at a junction, among them those that reach through it to another. */
function Restrictions({ junction }: Props) {
  const { editor } = useApp();
  const { restrictions = [] } = editor.world;
  const isHere = ({ at }: { at: string }) => junction.nodes.includes(at);
  const roads = [
    ...new Set([
      ...junction.nodes.flatMap((id) => roadsByNode(editor.world).get(id) ?? []),
      ...roadsNear(editor.world, junction.nodes, 2),
    ]),
  ];
  const change = (own: unknown) => {
    const all = [...restrictions.filter((rule) => !isHere(rule)), ...((own ?? []) as unknown[])];
    editor.commit('change restrictions', (world) =>
      setWorldValue(world, ['restrictions'], all.length > 0 ? all : undefined),
    );
  };
  return (
    <Field
      name="restrictions"
      shape={shapeAt(['restrictions'])}
      value={restrictions.filter(isHere)}
      scope={{ place: 'restrictions', choices: { from: roads, to: roads, through: roads, at: junction.nodes } }}
      onChange={change}
    />
  );
}

export function JunctionPanel() {
  const { toolbox, editor, viewport } = useApp();
  const tool = toolbox.tool instanceof JunctionTool ? toolbox.tool : undefined;
  const junction = tool?.junction;
  const place = junction && tool.node;
  useEffect(() => {
    const own = place ? tool?.junction : undefined;
    if (own) viewport.flyTo(own.at, Math.max(LEAST_SPAN_M, ...own.arms.map(({ at }) => 3 * distance3(at, own.at))));
  }, [place, tool, viewport]);
  if (!junction) return null;
  const node = { kind: 'node', id: signalNodeOf(editor.world, junction) } as const;
  const stored = editor.world.nodes[node.id];
  const set = (path: string[], value: unknown) =>
    editor.commit('change junction', (world) => setProperty(world, [node], path, value));
  const hasLinks = junction.nodes.some((id) => editor.world.nodes[id].links);
  const unlink = () =>
    editor.commit('usual lanes', (world) =>
      setProperty(
        world,
        junction.nodes.map((id) => ({ kind: 'node', id })),
        'links',
        undefined,
      ),
    );
  const props = { tool, junction };
  return (
    <>
      <Section title="Which lane leads where">
        <Passages {...props} />
        <div class="actions">{hasLinks && <Button label="Back to the usual lanes" run={unlink} />}</div>
        <Section title="Restrictions" isOpen={false}>
          <Restrictions {...props} />
        </Section>
      </Section>
      <Section title="Signals">
        <Form
          shape={shapeAt(['nodes', ''])}
          values={[stored]}
          keys={['control']}
          fallbacks={junction}
          onChange={(value, key) => set([key], value)}
        />
        {junction.control === 'signals' && !stored.signals?.phases && (
          <Form
            shape={shapeAt(['nodes', '', 'signals'])}
            values={[stored.signals]}
            keys={['protectedTurns', 'pedestrianPhase']}
            onChange={(value, key) => set(['signals', key], value)}
          />
        )}
        <Phases {...props} />
      </Section>
    </>
  );
}
