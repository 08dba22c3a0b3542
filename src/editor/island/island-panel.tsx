import { ISLAND_DEFAULTS, type IslandSettings } from '../../generate/island/land/settings.ts';
import type { App } from '../app.ts';
import { terrainShape } from '../editing/schema.ts';
import { download } from '../files/browser.ts';
import { useApp } from '../ui/context.ts';
import { CommandButton, Row, Section } from '../ui/controls.tsx';
import { Form } from '../ui/fields.tsx';
import { reaches, STEP_NAMES, STEPS } from './steps.ts';
import { FIRST_GROUND } from './studio.ts';

const PLACE = { properties: { x: { type: 'number' }, z: { type: 'number' } } };

/** All that the steps so far know of the picked cell. The place can be typed too. */
function CellInspector() {
  const { island } = useApp();
  const [picked, report] = [island.picked.value, island.report.value];
  const type = (value: unknown, axis: string) => {
    if (typeof value === 'number') island.picked.value = { x: 0, z: 0, ...picked, [axis]: value };
  };
  const place = picked && { x: Math.round(picked.x), z: Math.round(picked.z) };
  return (
    <Section title={report ? `Cell ${report.cell}` : 'Cell'}>
      {!report && <p class="faint">Click the map, or type a place.</p>}
      <Form shape={PLACE} values={[place]} fallbacks={{ x: 0, z: 0 }} onChange={type} />
      <dl id="cell-facts">
        {report?.facts.map(({ label, text, layer }) => (
          <div key={label}>
            <dt>
              {layer ? (
                <button type="button" title="Show this layer" onClick={() => island.show(layer)}>
                  {label}
                </button>
              ) : (
                label
              )}
            </dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

const SEEDS = 1_000_000;

/** Opens the island as a world. It replaces the served file only if that is empty. */
async function openIsland({ island, keeper, panel }: App): Promise<void> {
  const world = await island.world();
  if (await keeper.open('open the island', keeper.docFor(world, 'island.json'))) panel.value = 'edit';
}

function Settings() {
  const { island } = useApp();
  const reseed = { label: 'Another seed', run: () => island.change({ seed: Math.floor(Math.random() * SEEDS) }) };
  return (
    <Section title="Settings">
      <Form
        shape={terrainShape('island')}
        values={[island.settings.value]}
        keys={Object.keys(ISLAND_DEFAULTS)}
        onChange={(value, key) => island.change({ [key]: value } as Partial<IslandSettings>)}
      />
      <div class="actions">
        <CommandButton command={reseed} />
        <CommandButton command={{ label: 'Defaults', run: () => island.change(ISLAND_DEFAULTS) }} />
      </div>
    </Section>
  );
}

function Steps() {
  const { island } = useApp();
  const [step, timesMs] = [island.step.value, island.timesMs.value];
  const toward = (label: string, to = step) => ({ label, run: () => island.goTo(to), can: () => to !== step });
  const index = STEP_NAMES.indexOf(step);
  return (
    <Section title="Steps">
      <ol id="island-steps">
        {STEP_NAMES.map((name, i) => (
          <li key={name}>
            <button
              type="button"
              class={name in timesMs ? undefined : 'faint'}
              aria-pressed={name === step}
              onClick={() => island.goTo(name)}
            >
              {i + 1} {STEPS[name].title}
              <small>{timesMs[name] !== undefined && `${(timesMs[name] / 1000).toFixed(1)} s`}</small>
            </button>
          </li>
        ))}
      </ol>
      <div class="actions">
        <CommandButton command={toward('Back', STEP_NAMES[index - 1])} />
        <CommandButton command={toward('Next', STEP_NAMES[index + 1])} />
        <CommandButton command={toward('Run all', STEP_NAMES.at(-1))} />
      </div>
      <p class="faint">{STEPS[step].note}</p>
      <LayerChoice />
    </Section>
  );
}

function LayerChoice() {
  const { island } = useApp();
  return (
    <Row label="Layer">
      {(id) => (
        <select id={id} value={island.layer.value} onChange={(event) => island.show(event.currentTarget.value)}>
          {STEP_NAMES.map((step) => (
            <optgroup key={step} label={STEPS[step].title}>
              {island.layers.value
                .filter((layer) => layer.step === step)
                .map(({ name, title }) => (
                  <option key={name} value={name}>
                    {title}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      )}
    </Row>
  );
}

export function IslandPanel() {
  const app = useApp();
  const { island, editor } = app;
  const step = island.step.value;
  const fail = (error: Error) => error.name === 'AbortError' || editor.fail(error);
  const open = {
    label: 'Open as a world',
    can: () => reaches(step, FIRST_GROUND) && step in island.timesMs.value,
    run: () => openIsland(app).catch(fail),
  };
  const saveMap = {
    label: 'Save the wall map',
    can: () => editor.world.terrain?.kind === 'island',
    run: () => island.wallMap(editor.world).then((svg) => download('island.svg', svg), fail),
  };
  return (
    <>
      <div class="island-head">
        <div class="actions">
          <CommandButton command={open} class="primary" title="With all that the steps so far have made" />
          <CommandButton command={saveMap} title="Of the open world, once that is an island" />
        </div>
        <p id="island-problem" class="error" role="alert">
          {island.problem.value}
        </p>
      </div>
      <Steps />
      <CellInspector />
      <Settings />
    </>
  );
}
