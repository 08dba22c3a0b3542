import type { Terrain } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { setTerrainKind } from '../../world/edits/ground.ts';
import { setWorldValue } from '../../world/edits/things.ts';
import { chooseFiles } from '../files/browser.ts';
import { useApp } from './context.ts';
import { Button, CommandButton, Section } from './controls.tsx';
import { Field, Form } from './fields.tsx';
import { shapeAt, terrainShape, unitOf } from './schema.ts';

/** The kinds that need no file, with what each is for. */
const KINDS: Partial<Record<Terrain['kind'], string>> = {
  implied: 'The ground follows the roads, and the cliffs and spot heights that you draw.',
  flat: 'Level ground. Roads that leave it get banks and cuttings.',
  noise: 'Hills from a seed. The roads follow them, with bridges and tunnels.',
  island: 'A coast, mountains and rivers from a seed. The roads follow them.',
  banks: 'Only slopes beside the roads, to stand on your own ground.',
  none: 'Roads alone.',
};
const DRAWN_KEYS = ['kind', 'cliffs', 'spots', 'ridges', 'grid', 'colors', 'at', 'graph', 'area'];

/** The kinds that need data, where the world has set theirs aside. */
function kindsSetAside({ terrainAside: { grid, graph, file } = {} }: World): Terrain['kind'][] {
  const ofFile = /\.glb$/i.test(String(file)) ? 'model' : 'heightmap';
  return ([grid && 'elevation', graph && 'graph', file && ofFile] as Terrain['kind'][]).filter(Boolean);
}

export function WorldPanel() {
  const { editor, desk, commands } = useApp();
  const { world } = editor;
  const kind = world.terrain?.kind ?? 'banks';
  const terrain = terrainShape(kind);
  const under =
    (...home: string[]) =>
    (value: unknown, key: string) =>
      editor.commit(`set ${unitOf(key).label.toLowerCase()}`, (before) =>
        setWorldValue(
          home[0] === 'terrain' && !before.terrain ? setTerrainKind(before, kind) : before,
          [...home, key],
          value,
        ),
      );
  const typedKeys = (shape: typeof terrain) =>
    Object.keys(shape.properties ?? {}).filter((key) => !DRAWN_KEYS.includes(key));
  const chooseKind = (chosen: unknown) =>
    editor.commit('choose terrain', (before) => setTerrainKind(before, chosen as Terrain['kind']));
  return (
    <>
      <Section title="World">
        <Form
          shape={shapeAt([])}
          values={[world]}
          keys={['name', 'driveOn', 'credit']}
          fallbacks={{ driveOn: 'right' }}
          onChange={under()}
        />
      </Section>
      <Section title="Terrain">
        <Field
          name="terrain"
          shape={{ enum: [...new Set([...Object.keys(KINDS), ...kindsSetAside(world), kind])] }}
          value={kind}
          isRequired
          onChange={chooseKind}
        />
        <p class="faint">{KINDS[kind]}</p>
        <Form shape={terrain} values={[world.terrain]} keys={typedKeys(terrain)} onChange={under('terrain')} />
        <div class="actions">
          <Button
            label="Use an elevation file…"
            run={async () => desk.take(await chooseFiles('.tif,.tiff,.asc,.hgt,.gz,.zip,.prj,.tfw,.wld,.xml,.msk'))}
          />
          <CommandButton
            command={{ ...commands.view.graph, label: kind === 'graph' ? 'Edit the graph…' : 'Use a graph…' }}
          />
        </div>
      </Section>
      <Section title="Between the roads">
        <Form
          shape={shapeAt(['blocks'])}
          values={[world.blocks]}
          keys={typedKeys(shapeAt(['blocks']))}
          fallbacks={{ fill: world.blocks ? undefined : 'none' }}
          onChange={under('blocks')}
        />
      </Section>
      <Section title="Paint" isOpen={false}>
        <Form shape={shapeAt(['paint'])} values={[world.paint]} onChange={under('paint')} />
      </Section>
    </>
  );
}
