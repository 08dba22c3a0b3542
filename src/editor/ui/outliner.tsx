import { useMemo, useState } from 'preact/hooks';
import { groupBy } from '../../core/collections/group-by.ts';
import type { World } from '../../world/document/schema/world.ts';
import { everything, isListed, isSameThing, pathOf, type Thing, valueAt } from '../../world/edits/things.ts';
import { type Group, groupOf, keyOf, type Veil } from '../editing/veils.ts';
import { useApp } from './context.ts';
import { Button, IconButton, Search } from './controls.tsx';
import { Icon } from './icons.tsx';

const PAGE_ROWS = 50;
const TITLES: Partial<Record<Group, string>> = {
  way: 'Footways and railways',
  spot: 'Spot heights',
  furniture: 'Furniture',
  place: 'Paved places',
  row: 'Fences and rows',
};
const titleOf = (group: Group) => TITLES[group] ?? `${group[0].toUpperCase()}${group.slice(1)}s`;

/** Without case or accents, so that a name can be found from any keyboard. */
const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

interface Entry {
  thing: Thing;
  title: string;
  note: string;
  words: string;
}

function entriesOf(world: World): Map<Group, Entry[]> {
  const entries = everything(world).map((thing): Entry => {
    const [name, ...more] = ['name', 'address', 'model', 'kind', 'profile'].map((key) =>
      valueAt(world, [...pathOf(thing), key]),
    );
    const id = isListed(thing.kind) ? `${thing.kind} ${Number(thing.id) + 1}` : thing.id;
    const [title, note] = name ? [String(name), id] : [id, String(more.find(Boolean) ?? '')];
    return { thing, title, note, words: plain([name, id, ...more].join(' ')) };
  });
  return groupBy(entries, ({ thing }) => groupOf(world, thing));
}

function VeilButtons({ veilKey, name }: { veilKey: string; name: string }) {
  const { veils } = useApp().editor;
  const is = (veil: Veil) => veils[veil].value.has(veilKey);
  return (
    <>
      <IconButton
        icon={is('hidden') ? 'hidden' : 'shown'}
        label={`${is('hidden') ? 'Show' : 'Hide'} ${name}`}
        run={() => veils.toggle('hidden', veilKey)}
      />
      <IconButton
        icon={is('locked') ? 'locked' : 'unlocked'}
        label={`${is('locked') ? 'Unlock' : 'Lock'} ${name}`}
        run={() => veils.toggle('locked', veilKey)}
      />
    </>
  );
}

function EntryRow({ entry: { thing, title, note } }: { entry: Entry }) {
  const { editor, toolbox, viewport, panel } = useApp();
  const selection = editor.selection.value;
  const others = selection.filter((other) => !isSameThing(other, thing));
  const choose = ({ shiftKey, detail }: MouseEvent) => {
    if (toolbox.name.value !== 'select') toolbox.finish();
    editor.select(!shiftKey ? [thing] : others.length < selection.length ? others : [...selection, thing]);
    if (!shiftKey) viewport.showSelection();
    if (detail > 1) panel.value = 'edit';
  };
  return (
    <li>
      <button
        type="button"
        aria-pressed={others.length < selection.length}
        disabled={!editor.veils.isFree(editor.world, thing)}
        onClick={choose}
      >
        {title} <small>{note}</small>
      </button>
      <VeilButtons veilKey={keyOf(editor.world, thing)} name={title} />
    </li>
  );
}

function GroupRows({ group, entries, isFound }: { group: Group; entries: Entry[]; isFound: boolean }) {
  const [count, setCount] = useState(isFound ? PAGE_ROWS : 0);
  return (
    <ul aria-label={titleOf(group)}>
      <li class="group">
        <button type="button" aria-expanded={count > 0} onClick={() => setCount(count > 0 ? 0 : PAGE_ROWS)}>
          <Icon name={count > 0 ? 'up' : 'down'} />
          {titleOf(group)} <small>{entries.length}</small>
        </button>
        <VeilButtons veilKey={group} name={titleOf(group).toLowerCase()} />
      </li>
      {entries.slice(0, count).map((entry) => (
        <EntryRow key={entry.thing.id} entry={entry} />
      ))}
      {count > 0 && entries.length > count && (
        <li>
          <Button class="faint" label="Show more" run={() => setCount(2 * count)} />
        </li>
      )}
    </ul>
  );
}

/** All that the world file lists, by kind. */
export function Outliner() {
  const { world } = useApp().editor.doc.value;
  const [sought, setSought] = useState('');
  const all = useMemo(() => entriesOf(world), [world]);
  const words = plain(sought).split(/\s+/).filter(Boolean);
  const groups = Array.from(all, ([group, entries]) => ({
    group,
    entries: entries.filter((entry) => words.every((word) => entry.words.includes(word))),
  })).filter(({ entries }) => entries.length > 0);
  return (
    <div class="outliner">
      <Search label="Find a thing" text={sought} onInput={setSought} />
      {groups.map((own) => (
        <GroupRows key={`${own.group} ${words.length > 0}`} {...own} isFound={words.length > 0} />
      ))}
      {groups.length === 0 && (
        <p class="faint">Nothing{words.length > 0 ? ' has those words' : ' is in this world yet'}.</p>
      )}
    </div>
  );
}
