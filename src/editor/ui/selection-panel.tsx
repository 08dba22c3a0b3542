import { groupBy } from '../../core/collections/group-by.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { BUILT_IN } from '../../scenery/materials/built-in.ts';
import { DEFAULT_PROFILE, findProfile } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type Fitting, hasFitting, profileNames, setFitting } from '../../world/edits/profiles.ts';
import {
  HOMES,
  isNetwork,
  pathOf,
  renameThing,
  setProperty,
  type Thing,
  type ThingKind,
  valueAt,
} from '../../world/edits/things.ts';
import { setHeights } from '../../world/edits/transform.ts';
import { selecting } from '../editing/editor.ts';
import { counted, useApp } from './context.ts';
import { Button, CommandButton, Section, Switch } from './controls.tsx';
import { common, Field, Form, MIXED } from './fields.tsx';
import { shapeAt, unitOf } from './schema.ts';

/** The keys that are shown first. The rest of the schema follows under "More", but for what gizmos edit. */
const FIRST_KEYS: Partial<Record<ThingKind, string[]>> = {
  road: ['name', 'profile', 'lanesForward', 'lanesBackward', 'speedMps', 'minRadiusM', 'bends', 'bankDeg', 'structure'],
  marker: ['kind', 'order', 'route', 'widthM', 'headingDeg', 'data'],
  ribbon: ['name', 'widthM', 'thicknessM', 'closed', 'material', 'color', 'holes'],
};
const NODE_KEYS = {
  deadEnd: ['end', 'radiusM'],
  joint: ['transitionM', 'startLine', 'gridSlots', 'gantry'],
  junction: ['control', 'cornerRadiusM', 'crossings', 'slipLaneM'],
};
const DRAWN_KEYS = ['from', 'to', 'via', 'arcs', 'points', 'outline'];
const FITTINGS: Record<Fitting, string> = { divider: 'Divider', curbs: 'Curbs', sidewalks: 'Sidewalks' };

export const materialNames = (world: World) => [
  ...new Set([...BUILT_IN.keys(), ...Object.keys(world.materials ?? {})]),
];

function nodeKeys(world: World, nodes: readonly Thing[]): string[] {
  const roleOf = ({ id }: Thing) =>
    (['deadEnd', 'deadEnd', 'joint'] as const)[roadsByNode(world).get(id)?.length ?? 0] ?? 'junction';
  return [
    ...(nodes.length === 1 ? ['x', 'z'] : []),
    'y',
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

function KindSection({ kind, things }: { kind: ThingKind; things: Thing[] }) {
  const { editor } = useApp();
  const { world } = editor;
  const builtHeights = editor.builtHeights.value;
  const [{ id }] = things;
  const shape = shapeAt([...HOMES[kind], id]);
  const all = Object.keys(shape.properties ?? {}).filter(
    (key) => !DRAWN_KEYS.includes(key) && !(kind === 'area' && key === 'holes'),
  );
  const first = kind === 'node' ? nodeKeys(world, things) : (FIRST_KEYS[kind] ?? all);
  const more = all.filter((key) => !first.includes(key) && !(kind === 'node' && ['x', 'z'].includes(key)));
  const profile = kind === 'road' ? common(things.map((road) => world.roads[road.id].profile)) : MIXED;
  const inherited =
    profile === MIXED
      ? {}
      : { profile: DEFAULT_PROFILE, ...findProfile(world.profiles, profile as string | undefined) };
  const onChange = (value: unknown, key: string) =>
    editor.commit(`set ${unitOf(key).label.toLowerCase()}`, (before) =>
      kind === 'node' && key === 'y' && typeof value === 'number'
        ? setHeights(before, new Map(things.map((node) => [node.id, value])), (node) =>
            builtHeights.nodeY(before, node),
          )
        : setProperty(before, things, key, value),
    );
  const form = {
    shape,
    values: things.map((thing) => valueAt(world, pathOf(thing))),
    fallbacks: kind === 'node' && things.length === 1 ? { y: toDecimals(builtHeights.nodeY(world, id), 1) } : inherited,
    choices: { profile: profileNames(world), material: materialNames(world) },
    onChange,
  };
  return (
    <Section title={things.length === 1 ? `${unitOf(kind).label} ${id}` : counted(things.length, kind)}>
      {things.length === 1 && kind !== 'node' && kind !== 'road' && <IdField thing={things[0]} />}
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
  const { roundabout, ...always } = commands.network;
  const network = hasNetwork ? [...Object.values(always), ...(roundabout.can() ? [roundabout] : [])] : [];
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
