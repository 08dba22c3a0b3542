import type { Terrain } from '../../world/document/schema/terrain.ts';
import type { World } from '../../world/document/schema/world.ts';
import { setTerrainKind } from '../../world/edits/ground.ts';
import { setWorldValue, valueAt } from '../../world/edits/things.ts';
import { type Scope, type Shape, shapeAt, terrainShape, unitOf } from '../editing/schema.ts';
import { filesLike, scopeAt } from '../editing/scopes.ts';
import { chooseFiles } from '../files/browser.ts';
import { useApp } from './context.ts';
import { Button, CommandButton, Section } from './controls.tsx';
import { Definitions } from './definitions.tsx';
import { Field, Form, keysBut } from './fields.tsx';

/** The kinds that need no file, with what each is for. */
const KINDS: Partial<Record<Terrain['kind'], string>> = {
  implied: 'The ground follows the roads, and the cliffs and spot heights that you draw.',
  flat: 'Level ground. Roads that leave it get banks and cuttings.',
  noise: 'Hills from a seed. The roads follow them, with bridges and tunnels.',
  island: 'A coast, mountains and rivers from a seed. The roads follow them.',
  banks: 'Only slopes beside the roads, to stand on your own ground.',
  none: 'Roads alone.',
};
/** These are selected in the view, made in the Graph panel, or read from a file. */
const DRAWN_KEYS = ['kind', 'cliffs', 'spots', 'ridges', 'grid', 'at', 'graph', 'recipe'];
const NEW_HEIGHTMAP = { sizeM: 1000, maxY: 100 };

/** The kinds that need data, where the world has set theirs aside. */
function kindsSetAside({ terrainAside: { grid, graph, file } = {} }: World): Terrain['kind'][] {
  const ofFile = /\.glb$/i.test(String(file)) ? 'model' : 'heightmap';
  return ([grid && 'elevation', graph && 'graph', file && ofFile] as Terrain['kind'][]).filter(Boolean);
}

/** The form of one key of the world, or with none, of some of the world's own. */
function PartForm({
  home = [],
  shape = shapeAt(home),
  keys,
  fallbacks,
  choices,
}: {
  home?: string[];
  shape?: Shape;
  keys?: string[];
  fallbacks?: object;
  choices?: Scope['choices'];
}) {
  const { editor, viewport } = useApp();
  const doc = editor.doc.value;
  const change = (value: unknown, key: string) =>
    editor.commit(`set ${unitOf(key).label.toLowerCase()}`, (before) =>
      setWorldValue(
        home[0] === 'terrain' && !before.terrain ? setTerrainKind(before, 'banks') : before,
        [...home, key],
        value,
      ),
    );
  return (
    <Form
      shape={shape}
      values={[valueAt(doc.world, home)]}
      keys={keys ?? keysBut(shape, ...DRAWN_KEYS)}
      fallbacks={fallbacks}
      scope={scopeAt(doc, home.join('.'), { choices, near: viewport.focus })}
      onChange={change}
    />
  );
}

function TerrainSection() {
  const { editor, desk, commands } = useApp();
  const doc = editor.doc.value;
  const { terrain = { kind: 'banks' } } = doc.world;
  const { kind } = terrain;
  const chooseKind = (chosen: unknown) =>
    editor.commit('choose terrain', (before) => setTerrainKind(before, chosen as Terrain['kind']));
  const chooseGround = () =>
    desk.chooseFile('choose terrain', '.png,.raw,.r16,.glb', (before, file) =>
      /\.glb$/i.test(file)
        ? setTerrainKind(before, 'model', { file })
        : setTerrainKind(before, 'heightmap', { ...(kind !== 'heightmap' && NEW_HEIGHTMAP), file }),
    );
  return (
    <Section title="Terrain">
      <Field
        name="terrain"
        shape={{ enum: [...new Set([...Object.keys(KINDS), ...kindsSetAside(doc.world), kind])] }}
        scope={{ place: 'terrain.kind' }}
        value={kind}
        isRequired
        onChange={chooseKind}
      />
      <p class="faint">{KINDS[kind]}</p>
      <PartForm
        home={['terrain']}
        shape={terrainShape(kind)}
        keys={keysBut(terrainShape(kind), ...DRAWN_KEYS, 'colors')}
        choices={'file' in terrain ? { file: filesLike(doc, terrain.file) } : undefined}
      />
      {terrainShape(kind).properties?.colors && (
        <Section title="Colours" isOpen={false}>
          <PartForm home={['terrain', 'colors']} />
        </Section>
      )}
      <div class="actions">
        <Button
          label="Use an elevation file…"
          run={async () => desk.take(await chooseFiles('.tif,.tiff,.asc,.hgt,.gz,.zip,.prj,.tfw,.wld,.xml,.msk'))}
        />
        <Button label="Use a heightmap or a model…" run={chooseGround} />
        <CommandButton
          command={{ ...commands.view.graph, label: kind === 'graph' ? 'Edit the graph…' : 'Use a graph…' }}
        />
      </div>
    </Section>
  );
}

export function WorldPanel() {
  const { blocks, removedBuildings } = useApp().editor.doc.value.world;
  return (
    <>
      <Section title="World">
        <PartForm
          keys={['name', 'driveOn', 'climate', 'credit', 'geo']}
          fallbacks={{ driveOn: 'right', climate: 'temperate' }}
        />
      </Section>
      <TerrainSection />
      <Section title="Between the roads">
        <PartForm home={['blocks']} fallbacks={{ fill: blocks ? undefined : 'none' }} />
        {removedBuildings && <PartForm keys={['removedBuildings']} />}
      </Section>
      <Section title="Streets" isOpen={false}>
        <PartForm home={['streets']} />
      </Section>
      <Section title="Paint" isOpen={false}>
        <PartForm home={['paint']} />
        <PartForm keys={['cornerUvs']} />
      </Section>
      <Section title="Race" isOpen={false}>
        <PartForm home={['race']} />
      </Section>
      <Definitions table="models" />
      <Definitions table="materials" />
    </>
  );
}
