import { ENGINE_NAMES } from '../../export/gltf/engines/engines.ts';
import { TEXTURE_MODES } from '../../export/gltf/options.ts';
import { useApp } from './context.ts';
import { Switch } from './controls.tsx';
import { Form } from './fields.tsx';

const CHOICES = {
  properties: {
    engine: { enum: ENGINE_NAMES },
    heightmap: { enum: ['png', 'raw'] },
    textures: { enum: [...TEXTURE_MODES] },
  },
};
const SWITCHES = [
  ['split', 'A file for each tile'],
  ['lod', 'Levels of detail'],
  ['compress', 'Meshopt compression'],
  ['weldRoad', 'One road collider'],
  ['opendrive', 'OpenDRIVE too'],
] as const;

/** The flags of `roadloom build`. They hold for every later export too. */
export function ExportForm({ onExport }: { onExport(): void }) {
  const { desk, commands } = useApp();
  const options = desk.exportOptions.value;
  const set = (key: string | number, value: unknown) => {
    desk.exportOptions.value = { ...options, [key]: value };
  };
  const run = () => {
    onExport();
    commands.file.export.run();
  };
  return (
    <>
      <Form
        shape={CHOICES}
        values={[options]}
        fallbacks={{ engine: 'any', heightmap: 'none' }}
        onChange={(value, [key]) => set(key, value)}
      />
      {SWITCHES.map(([key, label]) => (
        <Switch key={key} label={label} isOn={options[key] ?? false} onChange={(isOn) => set(key, isOn)} />
      ))}
      <div class="actions">
        <button type="button" class="primary" onClick={run}>
          Export
        </button>
      </div>
    </>
  );
}
