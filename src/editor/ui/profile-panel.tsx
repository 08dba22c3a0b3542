import { useState } from 'preact/hooks';
import { PRESETS } from '../../world/document/presets.ts';
import { DEFAULT_PROFILE, findProfile } from '../../world/document/resolve-profile.ts';
import { isPaved } from '../../world/document/rules/profiles.ts';
import type { Profile, Strip } from '../../world/document/schema/profile.ts';
import { MEDIAN_KINDS } from '../../world/document/strip-kinds.ts';
import { tidied } from '../../world/edits/entries.ts';
import { deriveProfile, profileNames, setProfileValues } from '../../world/edits/profiles.ts';
import { setProperty, setWorldValue } from '../../world/edits/things.ts';
import { crossSection } from '../editing/cross-section.ts';
import { counted, useApp } from './context.ts';
import { Button, IconButton, Section, Switch } from './controls.tsx';
import { Field, Form, TextBox } from './fields.tsx';
import { shapeAt } from './schema.ts';
import { SectionDrawing } from './section-drawing.tsx';
import { materialNames } from './selection-panel.tsx';

const LANE_KEYS = ['lanesForward', 'lanesBackward', 'laneWidthM'];
const OWN_KEYS = [...LANE_KEYS, 'extends', 'median', 'sides', 'left', 'right'];

/** Paved strips must come before the others, so one that becomes paved moves in. */
const inOrder = (strips: Strip[]) => [...strips.filter(isPaved), ...strips.filter((strip) => !isPaved(strip))];

function Strips({ title, strips, onChange }: { title: string; strips: Strip[]; onChange(strips: Strip[]): void }) {
  const { world } = useApp().editor;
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
      <legend>{title}, from the lanes outward</legend>
      {strips.map((strip, i) => (
        <div key={i}>
          <div class="strip">
            <select
              aria-label={`Kind of strip ${i + 1}`}
              value={strip.kind}
              onChange={(event) => put(i, ofKind(event.currentTarget.value))}
            >
              {shape.properties?.kind.enum?.map((kind) => (
                <option key={String(kind)}>{String(kind)}</option>
              ))}
            </select>
            <span class="typed" data-unit="m">
              <TextBox
                label={`Width of strip ${i + 1}`}
                isNumber
                text={String(strip.widthM ?? '')}
                placeholder="auto"
                onCommit={(text) => put(i, { ...strip, widthM: text ? Number(text) : undefined })}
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
              choices={{ material: materialNames(world) }}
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
  const { editor, profile } = useApp();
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
    choices: { material: materialNames(world) },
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
  const mirror = (isOn: boolean) => [setWantsSides(!isOn), isOn && setBoth(right)];
  return (
    <>
      <Section title="Cross-section">
        <Field name="profile" shape={{ enum: profileNames(world) }} value={name} isRequired onChange={choose} />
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
                editor.commit('remove profile', (before) => setWorldValue(before, ['profiles', name], undefined))
              }
            />
          )}
        </div>
        <Form {...form} keys={LANE_KEYS} />
        <Field
          name="median"
          shape={{ enum: ['none', ...MEDIAN_KINDS] }}
          value={median?.kind ?? 'none'}
          isRequired
          onChange={(kind) => set({ median: kind === 'none' ? null : ({ kind } as Profile['median']) })}
        />
        {median && (
          <Field
            name="widthM"
            label="Divider width"
            shape={{ type: 'number' }}
            value={median.widthM}
            onChange={(widthM) => set({ median: tidied({ ...median, widthM: widthM as number }) })}
          />
        )}
        <Switch label="Both sides alike" isOn={isMirrored} onChange={mirror} />
        {isMirrored ? (
          <Strips title="Sides" strips={right} onChange={setBoth} />
        ) : (
          <Strips title="Left" strips={left} onChange={(strips) => set({ left: strips })} />
        )}
        {!isMirrored && <Strips title="Right" strips={right} onChange={(strips) => set({ right: strips })} />}
      </Section>
      <Section title="Driving, paint and props" isOpen={false}>
        <Form {...form} keys={Object.keys(shape.properties ?? {}).filter((key) => !OWN_KEYS.includes(key))} />
      </Section>
    </>
  );
}
