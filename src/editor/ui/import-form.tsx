import { projectionAbout } from '../../core/geometry/projection.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import { boxAround, formatGeoBox } from '../../import/common/geo-box.ts';
import { onGround } from '../editing/view.ts';
import { IMPORT_LABELS } from '../editing/wording.ts';
import { chooseFiles } from '../files/browser.ts';
import type { ImportChoices } from '../files/tasks.ts';
import { useApp } from './context.ts';
import { Button, CommandButton, Section, Switch } from './controls.tsx';
import { Field } from './fields.tsx';

type Flag = keyof typeof IMPORT_LABELS;

const LAYERS = [
  ['landUse', 'land-use', true],
  ['paths', 'paths', true],
  ['tracks', 'tracks', false],
] as const;
/** By what `serviceRoads` is set to. */
const SERVICE_ROADS = new Map<boolean | undefined, string>([
  [undefined, 'public ones'],
  [true, 'all'],
  [false, 'none'],
]);

/** The flags of `roadloom import`, for the map that was last opened or for another. */
export function ImportForm({ onDone }: { onDone(): void }) {
  const { desk, editor, viewport } = useApp();
  const [choices, files, { geo, roads }] = [desk.importChoices.value, desk.mapFiles.value, editor.world];
  const set = (key: keyof ImportChoices) => (value: unknown) => {
    desk.importChoices.value = { ...choices, [key]: value };
  };
  const text = (key: 'bbox' | 'crs' | 'origin' | 'elevationCrs', flag: Flag, example: string) => (
    <Field
      name={key}
      label={IMPORT_LABELS[flag]}
      shape={{ type: 'string' }}
      value={choices[key]}
      fallback={example}
      onChange={set(key)}
    />
  );
  const takeView = () => {
    if (!geo) return;
    const { view } = viewport;
    const corners = [0, 1].flatMap((right) => [0, 1].map((down) => ({ x: right * view.width, y: down * view.height })));
    const places = corners
      .map((pixel) => onGround(view, editor.builtHeights.value, pixel))
      .map(([x, , z]) => projectionAbout(geo).toEarth(x, z));
    set('bbox')(
      formatGeoBox(boxAround(places.map(({ lat, lon }) => ({ lat: toDecimals(lat, 5), lon: toDecimals(lon, 5) })))),
    );
  };
  const choose = async () => {
    const chosen = await chooseFiles();
    if (chosen.length > 0) desk.mapFiles.value = chosen;
  };
  const run = (isUpdate: boolean) => () => [onDone(), desk.importMap(isUpdate)];
  return (
    <div class="import">
      <div class="search">
        <p class="faint">
          {files.map(({ name }) => name).join(', ') || 'Choose a map, with its elevation if it has any.'}
        </p>
        <Button class="solid" label="Choose files…" run={choose} />
      </div>
      {text('bbox', 'bbox', 'west,south,east,north')}
      {geo && <Button class="solid" label="Take the piece that is in view" run={takeView} />}
      {LAYERS.map(([key, flag, usual]) => (
        <Switch key={key} label={IMPORT_LABELS[flag]} isOn={choices[key] ?? usual} onChange={set(key)} />
      ))}
      <Field
        name="serviceRoads"
        label={IMPORT_LABELS['service-roads']}
        shape={{ enum: [...SERVICE_ROADS.values()] }}
        value={SERVICE_ROADS.get(choices.serviceRoads)}
        isRequired
        onChange={(word) => set('serviceRoads')([...SERVICE_ROADS].find(([, own]) => own === word)?.[0])}
      />
      <Field
        name="driveOn"
        shape={{ enum: ['right', 'left'] }}
        value={choices.driveOn}
        fallback="as the place does"
        onChange={set('driveOn')}
      />
      <Section title="Circuits and projections" isOpen={false}>
        <Switch label={IMPORT_LABELS['pit-lane']} isOn={choices.pitLane ?? false} onChange={set('pitLane')} />
        {text('crs', 'crs', 'as EPSG:32632')}
        {text('origin', 'origin', 'latitude,longitude')}
        {text('elevationCrs', 'elevation-crs', 'as EPSG:25831')}
      </Section>
      <div class="actions">
        <CommandButton
          command={{
            label: 'Update the open world',
            can: () => files.length > 0 && Object.keys(roads).length > 0,
            run: run(true),
          }}
          title="Keep what you have changed, added and removed"
        />
        <CommandButton
          class="primary"
          command={{ label: 'Open as a new world', can: () => files.length > 0, run: run(false) }}
        />
      </div>
    </div>
  );
}
