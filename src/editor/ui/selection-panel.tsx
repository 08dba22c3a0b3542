import { groupBy } from '../../core/collections/group-by.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { DEFAULT_PROFILE, findProfile } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { renameThing } from '../../world/edits/names.ts';
import { type Fitting, hasFitting, setFitting } from '../../world/edits/profiles.ts';
import {
  HOMES,
  hasThing,
  isListed,
  isNetwork,
  pathOf,
  setProperty,
  type Thing,
  type ThingKind,
  valueAt,
  withValue,
} from '../../world/edits/things.ts';
import { selecting } from '../editing/editor.ts';
import { shapeAt, unitOf } from '../editing/schema.ts';
import { lackedKeys, scopeOfThing, withKey } from '../tools/details.ts';
import { layoutOf } from '../tools/tool.ts';
import { counted, useApp } from './context.ts';
import { Button, CommandButton, Section, Switch } from './controls.tsx';
import { common, Field, Form, keysBut } from './fields.tsx';
import { MIXED } from './inputs.tsx';

/** The keys that are shown first. The rest of the schema follows under "More". */
const FIRST_KEYS: Partial<Record<ThingKind, string[]>> = {
  road: [
    'name',
    'profile',
    'lanesForward',
    'lanesBackward',
    'speedMps',
    'minRadiusM',
    'bends',
    'bankDeg',
    'structure',
    'frontage',
    'strips',
  ],
  marker: ['kind', 'order', 'route', 'widthM', 'headingDeg', 'data'],
  ribbon: ['name', 'widthM', 'thicknessM', 'closed', 'ground', 'material', 'color', 'holes'],
  building: ['name', 'kind', 'levels', 'heightM', 'roof', 'color', 'roofColor', 'address', 'model'],
  object: ['model', 'headingDeg', 'scale', 'solid', 'pad', 'data'],
};
const NODE_KEYS = {
  deadEnd: ['end', 'radiusM'],
  joint: ['corner', 'transitionM', 'startLine', 'gridSlots', 'gantry'],
  junction: ['control', 'cornerRadiusM', 'crossings', 'slipLaneM'],
};
/** These are easier to drag than to type. */
const DRAWN_KEYS = ['points', 'outline', 'line', 'holes'];
const FITTINGS: Record<Fitting, string> = { divider: 'Divider', curbs: 'Curbs', sidewalks: 'Sidewalks' };

function nodeKeys(world: World, nodes: readonly Thing[]): string[] {
  const roleOf = ({ id }: Thing) =>
    (['deadEnd', 'deadEnd', 'joint'] as const)[roadsByNode(world).get(id)?.length ?? 0] ?? 'junction';
  return [
    ...(nodes.length === 1 ? ['x', 'z'] : []),
    'y',
    ...(nodes.some(({ id }) => world.nodes[id].piece) ? ['piece', 'headingDeg'] : []),
    ...[...new Set(nodes.map(roleOf))].flatMap((role) => NODE_KEYS[role]),
  ];
}

function RoadExtras({ ids }: { ids: string[] }) {
  const { editor, panel, profile, toolbox } = useApp();
  const { world } = editor;
  const edit = () => {
    profile.value = world.roads[ids[0]].profile ?? DEFAULT_PROFILE;
    panel.value = 'profiles';
  };
  return (
    <>
      {(Object.keys(FITTINGS) as Fitting[]).map((fitting) => {
        const isOn = common(ids.map((id) => hasFitting(world, world.roads[id].profile, fitting)));
        const change = (on: boolean) =>
          editor.commit(`set ${fitting}`, (before) => setFitting(before, ids, fitting, on));
        return (
          <Switch
            key={fitting}
            label={FITTINGS[fitting]}
            isOn={isOn === MIXED ? undefined : isOn === true}
            onChange={change}
          />
        );
      })}
      <div class="actions">
        <Button label="Edit the cross-section…" run={edit} />
      </div>
      {ids.some((id) => toolbox.editor.plan.value.axes.get(id)?.fellBack) && (
        <p class="warning">
          Its ends are too close for its minimum radius, so it takes a longer Dubins path. Move them apart, turn them,
          or lower the radius.
        </p>
      )}
    </>
  );
}

/** An id is also the name that the thing has in an export. */
function IdField({ thing }: { thing: Thing }) {
  const { editor } = useApp();
  const rename = (name: unknown) =>
    editor.commit('rename', (world) => selecting(renameThing(world, thing, String(name ?? ''))));
  return <Field name="id" shape={{ type: 'string' }} value={thing.id} onChange={rename} />;
}

/** A made-up building is in the file only once it is pinned or changed. */
function Pinning({ things }: { things: Thing[] }) {
  const { editor } = useApp();
  const { world } = editor.doc.value;
  const loose = things.filter((thing) => !hasThing(world, thing));
  const pinned = things.filter(({ id }) => world.buildings?.[id]?.lot);
  const pin = () =>
    editor.commit('pin', (before) =>
      loose.reduce((own, thing) => withValue(own, pathOf(thing), { ...own.buildings?.[thing.id] }), before),
    );
  const unpin = () =>
    editor.commit('unpin', (before) => pinned.reduce((own, thing) => withValue(own, pathOf(thing), undefined), before));
  return (
    <>
      {loose.length > 0 && (
        <p class="faint">Made up for its lot. Any change pins it, so that it stays whatever becomes of its street.</p>
      )}
      <div class="actions">
        {loose.length > 0 && <Button label="Pin" run={pin} />}
        {pinned.length > 0 && <Button label="Unpin" run={unpin} />}
      </div>
    </>
  );
}

function KindSection({ kind, things }: { kind: ThingKind; things: Thing[] }) {
  const { editor, toolbox } = useApp();
  const { world } = editor;
  const layout = layoutOf(toolbox);
  const [{ id }] = things;
  const shape = shapeAt([...HOMES[kind], id]);
  const values = things.map((thing) => valueAt(world, pathOf(thing)));
  const all = keysBut(shape, ...lackedKeys(kind, values[0]));
  const first =
    kind === 'node' ? nodeKeys(world, things) : (FIRST_KEYS[kind] ?? all.filter((key) => !DRAWN_KEYS.includes(key)));
  const more = all.filter((key) => !first.includes(key) && !(things.length > 1 && ['x', 'z'].includes(key)));
  const profile = kind === 'road' ? common(things.map((road) => world.roads[road.id].profile)) : MIXED;
  const inherited =
    profile === MIXED
      ? {}
      : { profile: DEFAULT_PROFILE, ...findProfile(world.profiles, profile as string | undefined) };
  const onChange = (value: unknown, key: string) =>
    editor.commit(`set ${unitOf(key).label.toLowerCase()}`, () => withKey(layout, things, key, value));
  const form = {
    shape,
    values,
    fallbacks:
      kind === 'node' && things.length === 1 ? { y: toDecimals(layout.builtHeights.nodeY(world, id), 1) } : inherited,
    scope: scopeOfThing(editor.doc.value, layout, things[0]),
    onChange,
  };
  const title = isListed(kind) ? unitOf(kind).label : `${unitOf(kind).label} ${id}`;
  const hasOwnId = !isNetwork(things[0]) && !isListed(kind) && !valueAt(values[0], ['lot']);
  return (
    <Section title={things.length === 1 ? title : counted(things.length, kind)}>
      {things.length === 1 && hasOwnId && <IdField thing={things[0]} />}
      {kind === 'building' && <Pinning things={things} />}
      {kind === 'ridge' && (
        <Field
          name="points"
          shape={shape}
          value={common(values)}
          scope={form.scope}
          isRequired
          onChange={(points) => editor.commit('set points', (before) => setProperty(before, things, [], points))}
        />
      )}
      <Form {...form} keys={first} />
      {kind === 'road' && <RoadExtras ids={things.map((road) => road.id)} />}
      {more.length > 0 && (
        <Section title="More" isOpen={false}>
          <Form {...form} keys={more} />
        </Section>
      )}
    </Section>
  );
}

export function SelectionPanel() {
  const { editor, commands } = useApp();
  const things = editor.selection.value;
  if (things.length === 0) return null;
  const hasNetwork = things.some(isNetwork);
  const { roundabout, junction, ...always } = commands.network;
  const network = hasNetwork ? [...Object.values(always), ...[roundabout, junction].filter(({ can }) => can())] : [];
  return (
    <>
      <div class="actions padded">
        {[...network, { ...commands.edit.duplicate, keys: [] }, commands.edit.remove].map((command) => (
          <CommandButton key={command.label} command={command} />
        ))}
      </div>
      {[...groupBy(things, ({ kind }) => kind)].map(([kind, own]) => (
        <KindSection key={`${kind} ${own[0].id}`} kind={kind} things={own} />
      ))}
    </>
  );
}
