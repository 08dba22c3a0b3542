import { BUILT_IN } from '../../scenery/materials/built-in.ts';
import { BUILT_IN_MODELS } from '../../scenery/props/models/index.ts';
import { freeId } from '../../world/edits/entries.ts';
import { removeDefinition, renameDefinition } from '../../world/edits/names.ts';
import { setWorldValue, valueAt } from '../../world/edits/things.ts';
import { shapeAt, unitOf } from '../editing/schema.ts';
import { filesLike, scopeAt } from '../editing/scopes.ts';
import { chooseFiles } from '../files/browser.ts';
import { useApp } from './context.ts';
import { Button, Section } from './controls.tsx';
import { Field, Form } from './fields.tsx';

type Table = 'models' | 'materials';

const PICTURE_KEYS = ['colorFile', 'normalFile', 'ormFile'];

function Definition({ table, id }: { table: Table; id: string }) {
  const { editor, desk } = useApp();
  const doc = editor.doc.value;
  const builtIn = table === 'models' ? BUILT_IN_MODELS : [...BUILT_IN.keys()];
  const rename = (name: unknown) =>
    editor.commit('rename', (world) => renameDefinition(world, table, id, String(name ?? '')));
  const choose = (key: string) =>
    desk.chooseFile('choose a picture', '.png,.jpg,.jpeg', (world, name) =>
      setWorldValue(world, [table, id, key], name),
    );
  return (
    <>
      <Field name="name" shape={{ type: 'string' }} value={id} onChange={rename} />
      <Form
        shape={shapeAt([table, id])}
        values={[valueAt(doc.world, [table, id])]}
        scope={scopeAt(doc, `${table}.*`, { choices: { extends: builtIn, file: filesLike(doc, '.glb') } })}
        onChange={(value, key) =>
          editor.commit(`change ${id}`, (world) => setWorldValue(world, [table, id, key], value))
        }
      />
      <div class="actions">
        {table === 'materials' &&
          PICTURE_KEYS.map((key) => <Button key={key} label={`${unitOf(key).label}…`} run={() => choose(key)} />)}
        <Button
          label="Remove"
          run={() => editor.commit(`remove ${id}`, (world) => removeDefinition(world, table, id, builtIn.includes(id)))}
        />
      </div>
    </>
  );
}

/** The world's own models, or its own materials. */
export function Definitions({ table }: { table: Table }) {
  const { editor, desk } = useApp();
  const ids = Object.keys(editor.doc.value.world[table] ?? {});
  const addMaterial = () =>
    editor.commit('add material', (world) =>
      setWorldValue(world, [table, freeId(world.materials ?? {}, 'material')], { extends: 'concrete' }),
    );
  return (
    <Section title={unitOf(table).label} isOpen={false}>
      {ids.map((id, i) => (
        <Section key={i} title={id} isOpen={ids.length === 1}>
          <Definition table={table} id={id} />
        </Section>
      ))}
      <div class="actions">
        {table === 'models' ? (
          <Button label="Add models…" run={async () => desk.take(await chooseFiles('.glb'))} />
        ) : (
          <Button label="Add a material" run={addMaterial} />
        )}
      </div>
    </Section>
  );
}
