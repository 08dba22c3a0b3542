import { wayProfileOf } from '../../world/document/resolve-profile.ts';
import { AREA_KINDS, BLOCK_FILLS, BUILDING_KINDS } from '../../world/document/schema/land-use.ts';
import { PLACE_KINDS, ROW_KINDS } from '../../world/document/schema/level.ts';
import { LANDMARK_KINDS } from '../../world/document/schema/settlement.ts';
import { MARK_KINDS, PAVED_KINDS, ROADSIDE_KINDS } from '../../world/document/strip-kinds.ts';
import { profileNames } from '../../world/edits/profiles.ts';
import { setWorldValue } from '../../world/edits/things.ts';
import { type Shape, shapeAt } from '../editing/schema.ts';
import { filesLike } from '../editing/scopes.ts';
import { chooseFiles } from '../files/browser.ts';
import type { ToolSettings } from '../tools/tool.ts';
import { DEFAULT_SETTINGS } from '../tools/tool.ts';
import { TOOLS, type ToolName } from '../tools/toolbox.ts';
import { UnderlayTool } from '../tools/underlay-tool.ts';
import { useApp } from './context.ts';
import { Button, Section, Switch } from './controls.tsx';
import { Field, Form } from './fields.tsx';
import { JunctionPanel } from './junction-panel.tsx';
import { Palette } from './palette.tsx';

const NUMBER = { type: 'number' };
const OPTIONS: Partial<Record<ToolName, [key: keyof ToolSettings, label: string, shape?: Shape][]>> = {
  road: [
    ['profile', 'Profile'],
    [
      'shape',
      'Between clicks',
      { enum: ['curved', 'straight'], description: 'Straight roads bend only at their nodes.' },
    ],
    [
      'crossings',
      'Crossing a road',
      { enum: ['junction', 'over', 'under'], description: 'Over and under let the builder find the heights.' },
    ],
  ],
  route: [
    ['routeProfile', 'Profile'],
    ['routeGrade', 'Steepest grade', { ...NUMBER, minimum: 0.005, maximum: 1 }],
    ['routeRadiusM', 'Tightest radius', { ...NUMBER, minimum: 4, maximum: 5000 }],
  ],
  way: [
    ['wayProfile', 'Profile'],
    ['shape', 'Between clicks', { enum: ['curved', 'straight'] }],
  ],
  strip: [['stripKind', 'Kind', { enum: [...MARK_KINDS, ...ROADSIDE_KINDS, ...PAVED_KINDS] }]],
  building: [['buildingKind', 'Kind', { enum: [DEFAULT_SETTINGS.buildingKind, ...BUILDING_KINDS] }]],
  object: [
    [
      'placed',
      'Put down as',
      {
        enum: ['object', 'tree', 'furniture', 'landmark', 'settlement'],
        description: 'A tree gives way to roads, and furniture steps back from them.',
      },
    ],
  ],
  place: [['placeKind', 'Kind', { enum: [...PLACE_KINDS] }]],
  row: [['rowKind', 'Kind', { enum: [...ROW_KINDS, 'models'] }]],
  cliff: [
    ['edge', 'Kind', { enum: ['cliff', 'ridge'] }],
    ['cliffM', 'Height', NUMBER],
  ],
  spot: [['spotM', 'Above the ground', NUMBER]],
  area: [['area', 'Kind', { enum: [...AREA_KINDS, 'river', 'scatter'] }]],
  block: [['fill', 'Fill', { enum: [...BLOCK_FILLS] }]],
  marker: [['markerKind', 'Kind', { enum: ['spawn', 'checkpoint'] }]],
};
const GRIDS_M = [1, 2, 5, 10, 20, 50];

function UnderlayOptions() {
  const { editor, toolbox, desk } = useApp();
  const { underlay } = editor.world;
  const { tool } = toolbox;
  const ruler = tool instanceof UnderlayTool && tool.measuredM ? tool : undefined;
  const set = (value: unknown, ...path: string[]) =>
    editor.commit('change underlay', (world) => setWorldValue(world, ['underlay', ...path], value));
  return (
    <>
      {underlay && !editor.doc.value.files.has(underlay.file) && (
        <p class="warning">{underlay.file} was not found beside the world. Choose it again.</p>
      )}
      {underlay && (
        <Form
          shape={shapeAt(['underlay'])}
          values={[underlay]}
          keys={['file', 'widthM', 'headingDeg', 'opacity', 'x', 'z']}
          scope={{ place: 'underlay', choices: { file: filesLike(editor.doc.value, underlay.file) } }}
          onChange={set}
        />
      )}
      {ruler && (
        <Field
          name="lengthM"
          label="True distance"
          shape={NUMBER}
          value={undefined}
          fallback={ruler.measuredM}
          onChange={(value) => typeof value === 'number' && toolbox.use(() => ruler.scaleTo(value))}
        />
      )}
      <div class="actions">
        <Button label="Choose a picture…" run={async () => desk.take(await chooseFiles('.png,.jpg,.jpeg'))} />
        {underlay && <Button label="Remove" run={() => set(undefined)} />}
      </div>
    </>
  );
}

/** The settings of the tool in hand. */
export function ToolPanel() {
  const { toolbox, editor } = useApp();
  const name = toolbox.name.value;
  const settings = toolbox.settings.value;
  const set = (key: keyof ToolSettings) => (value: unknown) => {
    if (typeof value === typeof settings[key]) toolbox.settings.value = { ...settings, [key]: value };
  };
  if (name === 'select' && editor.selection.value.length > 0) return null;
  const ownKinds = [settings.markerKind, ...Object.values(editor.world.markers ?? {}).map(({ kind }) => kind)];
  const isWay = (profile: string) => wayProfileOf(editor.world, { from: '', to: '', profile }) !== undefined;
  const profiles = profileNames(editor.world).filter((profile) => isWay(profile) === (name === 'way'));
  const hasPalette =
    name === 'row'
      ? settings.rowKind === 'models'
      : name === 'object' && !['landmark', 'settlement'].includes(settings.placed);
  const shapeOf = (key: string, shape: Shape = { enum: profiles }) =>
    key === 'markerKind' ? { enum: [...new Set([...(shape.enum ?? []), ...ownKinds])] } : shape;
  return (
    <>
      <Section title={TOOLS[name].label}>
        <p class="faint">{toolbox.hint}</p>
        {OPTIONS[name]?.map(([key, label, shape]) => (
          <Field
            key={key}
            name={key}
            label={label}
            shape={shapeOf(key, shape)}
            value={settings[key]}
            isRequired
            scope={{}}
            onChange={set(key)}
          />
        ))}
        {name === 'marker' && (
          <Field
            name="kind"
            label="A kind of your own"
            shape={{ type: 'string' }}
            value={undefined}
            onChange={set('markerKind')}
          />
        )}
        {name === 'route' && <Switch label="Bridges" isOn={settings.allowsBridges} onChange={set('allowsBridges')} />}
        {name === 'route' && <Switch label="Tunnels" isOn={settings.allowsTunnels} onChange={set('allowsTunnels')} />}
        {name === 'area' && <Switch label="Rounded" isOn={settings.roundsAreas} onChange={set('roundsAreas')} />}
        {name === 'underlay' && <UnderlayOptions />}
        {name === 'object' && settings.placed === 'landmark' && (
          <Field
            name="landmark"
            shape={{ enum: [...LANDMARK_KINDS] }}
            value={settings.landmark}
            isRequired
            onChange={set('landmark')}
          />
        )}
        {hasPalette && <Palette />}
      </Section>
      {name === 'junction' && <JunctionPanel />}
      <Section title="Snapping" isOpen={name === 'road' || name === 'select'}>
        <Field
          name="grid"
          label="Grid, in metres"
          shape={{ enum: ['off', ...GRIDS_M] }}
          value={settings.gridM || 'off'}
          isRequired
          onChange={(gridM) => set('gridM')(Number(gridM) || 0)}
        />
        <Switch label="Angles" isOn={settings.snapsAngles} onChange={set('snapsAngles')} />
        <p class="faint">Nodes, ports and roads always catch the pointer. Hold Alt to place freely.</p>
      </Section>
    </>
  );
}
