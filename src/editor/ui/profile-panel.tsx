import { useState } from 'preact/hooks';
import { listOf } from '../../core/collections/group-by.ts';
import { PRESETS } from '../../world/document/presets.ts';
import { DEFAULT_PROFILE, findProfile } from '../../world/document/resolve-profile.ts';
import { isPaved } from '../../world/document/rules/profiles.ts';
import type { Profile, ProfileLane, Strip } from '../../world/document/schema/profile.ts';
import { MEDIAN_KINDS } from '../../world/document/strip-kinds.ts';
import { tidied } from '../../world/edits/entries.ts';
import { removeDefinition, renameDefinition } from '../../world/edits/names.ts';
import { deriveProfile, profileNames, setProfileValues } from '../../world/edits/profiles.ts';
import { setProperty } from '../../world/edits/things.ts';
import { crossSection } from '../editing/cross-section.ts';
import { shapeAt, unitOf } from '../editing/schema.ts';
import { scopeAt } from '../editing/scopes.ts';
import { counted, useApp } from './context.ts';
import { Button, IconButton, Section, Switch } from './controls.tsx';
import { Field, Form, keysBut } from './fields.tsx';
import { Typed } from './inputs.tsx';
import { SectionDrawing } from './section-drawing.tsx';

const LANE_KEYS = ['lanesForward', 'lanesBackward', 'laneWidthM'];
const OWN_KEYS = [...LANE_KEYS, 'lanes', 'median', 'sides', 'left', 'right'];

/** Paved strips must come before the others, so one that becomes paved moves in. */
const inOrder = (strips: Strip[]) => [...strips.filter(isPaved), ...strips.filter((strip) => !isPaved(strip))];

function Strips({
  side,
  strips,
  onChange,
}: {
  side: 'sides' | 'left' | 'right';
  strips: Strip[];
  onChange(strips: Strip[]): void;
}) {
  const scope = scopeAt(useApp().editor.doc.value, `profiles.*.${side}.*`);
  const [opened, setOpened] = useState(-1);
  const shape = shapeAt(['profiles', '', 'sides', 0]);
  const put = (i: number, strip: object) => onChange(inOrder(strips.with(i, tidied(strip) as Strip)));
  const swap = (i: number) =>
    strips[i] && strips[i + 1] && isPaved(strips[i]) === isPaved(strips[i + 1])
      ? () => onChange(strips.toSpliced(i, 2, strips[i + 1], strips[i]))
      : undefined;
  const ofKind = (kind: string) =>
    kind === 'shape'
      ? {
          kind,
          points: [
            [0, 0.8],
            [0.3, 0.8],
            [0.3, 0],
          ],
        }
      : { kind };
  return (
    <fieldset>
      <legend>{unitOf(side).label}, from the lanes outward</legend>
      {strips.map((strip, i) => (
        <div key={i}>
          <div class="strip">
            <select
              data-key={`${scope.place}.kind`}
              aria-label={`Kind of strip ${i + 1}`}
              value={strip.kind}
              onChange={(event) => put(i, ofKind(event.currentTarget.value))}
            >
              {shape.properties?.kind.enum?.map((kind) => (
                <option key={String(kind)}>{String(kind)}</option>
              ))}
            </select>
            <span data-key={`${scope.place}.widthM`}>
              <Typed
                name="widthM"
                label={`Width of strip ${i + 1}`}
                shape={shape.properties?.widthM ?? {}}
                scope={scope}
                value={strip.widthM}
                fallback="auto"
                onChange={(widthM) => put(i, { ...strip, widthM })}
              />
            </span>
            <button
              type="button"
              class="small"
              aria-label={`More about strip ${i + 1}`}
              aria-expanded={opened === i}
              disabled={isPaved(strip)}
              onClick={() => setOpened(opened === i ? -1 : i)}
            >
              …
            </button>
            <IconButton icon="up" label={`Move strip ${i + 1} inward`} run={swap(i - 1)} />
            <IconButton icon="down" label={`Move strip ${i + 1} outward`} run={swap(i)} />
            <IconButton icon="close" label={`Remove strip ${i + 1}`} run={() => onChange(strips.toSpliced(i, 1))} />
          </div>
          {opened === i && (
            <Form
              shape={shape}
              values={[strip]}
              keys={['material', strip.kind === 'shape' ? 'points' : 'heightM']}
              scope={scope}
              onChange={(value, key) => put(i, { ...strip, [key]: value })}
            />
          )}
        </div>
      ))}
      <Button label="Add a strip" run={() => onChange([...strips, { kind: 'verge' }])} />
    </fieldset>
  );
}

/** The cross-section editor. A change shows at once on every road that has the profile. */
export function ProfilePanel() {
  const { editor, profile, toolbox } = useApp();
  const { world } = editor;
  const [wantsSides, setWantsSides] = useState(false);
  const name = profileNames(world).includes(profile.value) ? profile.value : DEFAULT_PROFILE;
  const resolved = findProfile(world.profiles, name) ?? PRESETS.plain;
  const own = world.profiles?.[name];
  const shape = shapeAt(['profiles', name]);
  const set = (values: Partial<Profile>) =>
    editor.commit(`change profile ${name}`, (before) => setProfileValues(before, name, values));
  const form = {
    shape,
    values: [own],
    fallbacks: resolved,
    scope: scopeAt(editor.doc.value, 'profiles.*', { choices: { extends: profileNames(world) } }),
    onChange: (value: unknown, key: string) => set({ [key]: value }),
  };
  const { left, right, median } = resolved;
  const isMirrored = !wantsSides && JSON.stringify(left) === JSON.stringify(right);
  const setBoth = (sides: Strip[]) => set({ sides, left: undefined, right: undefined });
  const roads = editor.selection.value.filter(({ kind }) => kind === 'road');
  const uses = Object.values(world.roads).filter((road) => (road.profile ?? DEFAULT_PROFILE) === name).length;
  const choose = (chosen: unknown) => {
    profile.value = String(chosen);
  };
  const derive = () =>
    editor.commit('add profile', (before) => {
      const derived = deriveProfile(before, name);
      choose(derived.name);
      return setProperty(derived.world, roads, 'profile', derived.name);
    });
  const rename = (given: unknown) => {
    const [wanted, { settings }] = [String(given ?? ''), toolbox];
    const held = Object.entries(settings.value).filter(([key, value]) => /profile$/i.test(key) && value === name);
    if (!editor.commit('rename profile', (before) => renameDefinition(before, 'profiles', name, wanted))) return;
    settings.value = { ...settings.value, ...Object.fromEntries(held.map(([key]) => [key, wanted])) };
    choose(wanted);
  };
  /** A first list starts as the lanes that there are, and takes the place of their counts. */
  const listLanes = (lanes: unknown) => {
    const cars = (count: number, direction: 'forward' | 'backward') =>
      listOf(count, (): ProfileLane => ({ kind: 'car', direction }));
    const present = [...cars(resolved.lanesBackward, 'backward'), ...cars(resolved.lanesForward, 'forward')];
    const first = world.driveOn === 'left' ? present.reverse() : present;
    const given = resolved.lanes.length === 0 && first.length > 0 ? first : (lanes as Profile['lanes']);
    set({ lanes: given, ...(given && { lanesForward: undefined, lanesBackward: undefined }) });
  };
  const mirror = (isOn: boolean) => [setWantsSides(!isOn), isOn && setBoth(right)];
  return (
    <>
      <Section title="Cross-section">
        <Field name="profile" shape={{ enum: profileNames(world) }} value={name} isRequired onChange={choose} />
        {!(name in PRESETS) && <Field name="name" shape={{ type: 'string' }} value={name} onChange={rename} />}
        <SectionDrawing strips={crossSection(resolved, world.driveOn ?? 'right')} />
        <p class="faint">Changes here apply to {counted(uses, 'road')}.</p>
        <div class="actions">
          <button type="button" onClick={derive}>
            {roads.length > 0 ? 'Copy for the selection' : 'Make a copy'}
          </button>
          {own && (
            <Button
              label={name in PRESETS ? 'Reset' : 'Remove'}
              run={() =>
                editor.commit('remove profile', (before) => removeDefinition(before, 'profiles', name, name in PRESETS))
              }
            />
          )}
        </div>
        <Form {...form} keys={LANE_KEYS} />
        <Field
          name="median"
          shape={{ enum: ['none', ...MEDIAN_KINDS] }}
          scope={{ place: 'profiles.*.median.kind' }}
          value={median?.kind ?? 'none'}
          isRequired
          onChange={(kind) => set({ median: kind === 'none' ? null : ({ kind } as Profile['median']) })}
        />
        {median && (
          <Field
            name="widthM"
            label="Divider width"
            shape={{ type: 'number' }}
            scope={{ place: 'profiles.*.median.widthM' }}
            value={median.widthM}
            onChange={(widthM) => set({ median: tidied({ ...median, widthM: widthM as number }) })}
          />
        )}
        <Switch label="Both sides alike" isOn={isMirrored} onChange={mirror} />
        {isMirrored ? (
          <Strips side="sides" strips={right} onChange={setBoth} />
        ) : (
          <Strips side="left" strips={left} onChange={(strips) => set({ left: strips })} />
        )}
        {!isMirrored && <Strips side="right" strips={right} onChange={(strips) => set({ right: strips })} />}
      </Section>
      <Section title="Lanes, one by one" isOpen={false}>
        <p class="faint">From left to right, for a road with bus, tram or cycle lanes.</p>
        <Form {...form} keys={['lanes']} onChange={listLanes} />
      </Section>
      <Section title="Driving, paint and props" isOpen={false}>
        <Form {...form} keys={keysBut(shape, ...OWN_KEYS)} />
      </Section>
    </>
  );
}
