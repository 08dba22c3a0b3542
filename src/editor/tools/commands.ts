import type { Point } from '../../core/geometry/vector.ts';
import { planOf } from '../../core/geometry/vector.ts';
import { quote } from '../../core/input/fault.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import type { World } from '../../world/document/schema/world.ts';
import { copyThings, pasteThings } from '../../world/edits/clipboard.ts';
import { dissolveNode, lostByDissolving } from '../../world/edits/dissolve.ts';
import { insertNode } from '../../world/edits/insert.ts';
import { removeThings } from '../../world/edits/remove.ts';
import { isOnRoundabout, makeRoundabout } from '../../world/edits/roundabout.ts';
import { everything, idsOf, isNetwork, isSameThing } from '../../world/edits/things.ts';
import { moveThings } from '../../world/edits/transform.ts';
import { BuiltHeights } from '../editing/built-heights.ts';
import type { Editor } from '../editing/editor.ts';
import { historyCommands } from '../editing/history.ts';
import { locally } from '../editing/locally.ts';
import { roadAt } from '../editing/picking.ts';
import { AxisPlan } from '../editing/plan.ts';
import { askUser } from '../files/questions.ts';
import { middleOfThings, raiseNodes, turnThings } from './node-handles.ts';
import { raiseThing } from './raising.ts';
import { freePoint, onGrid } from './snapping.ts';
import { layoutOf } from './tool.ts';
import type { Toolbox } from './toolbox.ts';

/** Something that has a name, and often a button and keys. */
export interface Command {
  label: string;
  /** As in "ctrl+shift+z". The first is the one that is shown. */
  keys?: string[];
  /** Whether it can be done now; always, by default. */
  can?(): boolean;
  run(): void;
  /** Makes it a switch. */
  isOn?(): boolean;
}

const TURN_STEP_DEG = 15;
/** A copy lands this far from its original, where the pointer does not say otherwise. */
const COPY_OFFSET: Point = { x: 20, z: 20 };

/** One road has one profile, so the user is asked before a node between unlike roads goes. */
async function dissolve(editor: Editor, nodes: string[]): Promise<void> {
  const losses = nodes.map((node) => lostByDissolving(editor.world, node)).filter(({ keys }) => keys.length > 0);
  const text = losses.map(({ road, keys }) => `Road ${quote(road)} would lose its ${keys.join(', ')}.`).join(' ');
  if (text && (await askUser('These roads differ', text, ['Cancel', 'Dissolve anyway'])) !== 'Dissolve anyway') return;
  editor.commit('dissolve', (world) => nodes.reduce((rest, node) => dissolveNode(rest, node), world));
}

/** The commands that change the roads at the selection. */
export function networkCommands(toolbox: Toolbox) {
  const { editor, view } = toolbox;
  const ids = (kind: 'node' | 'road') => idsOf(editor.selection.value, kind);
  const armCount = (node: string) => roadsByNode(editor.world).get(node)?.length ?? 0;
  const joints = () => ids('node').filter((node) => armCount(node) === 2);
  const isLoneNode = () => editor.selection.value.length === 1 && ids('node').length === 1;
  const insert = (before: World) => {
    const pointed = toolbox.pointer && roadAt(layoutOf(toolbox), view, toolbox.pointer);
    let world = before;
    const select = ids('road').map((road) => {
      const middleM = (editor.plan.value.axes.get(road)?.path.lengthM ?? 0) / 2;
      const cut = insertNode(world, road, pointed?.road === road ? pointed.alongM : middleM);
      world = cut.world;
      return { kind: 'node' as const, id: cut.node };
    });
    return { world, select };
  };
  return {
    append: { label: 'Append', keys: ['a'], can: isLoneNode, run: () => toolbox.drawFrom({ node: ids('node')[0] }) },
    insert: {
      label: 'Insert',
      keys: ['i'],
      can: () => ids('road').length > 0,
      run: () => editor.commit('insert node', insert),
    },
    dissolve: {
      label: 'Dissolve',
      keys: ['s'],
      can: () => joints().length > 0,
      run: () => dissolve(editor, joints()),
    },
    roundabout: {
      label: 'Make roundabout',
      can: () => isLoneNode() && armCount(ids('node')[0]) > 2 && !isOnRoundabout(editor.world, ids('node')[0]),
      run: () => editor.commit('make roundabout', (world) => makeRoundabout(world, ids('node')[0]).world),
    },
    junction: {
      label: 'Turns and signals',
      can: () => isLoneNode() && armCount(ids('node')[0]) > 2,
      run: () => toolbox.showJunction(ids('node')[0]),
    },
  } satisfies Record<string, Command>;
}

/** Undo, the clipboard, and selecting by keys. */
export function editCommands(toolbox: Toolbox) {
  const { editor } = toolbox;
  const { history, selection } = editor;
  let clipboard: World | undefined;
  const can = () => selection.value.length > 0;
  const remove = () =>
    editor.commit('delete', (world) => ({
      world: locally(editor.builtHeights.value, world, removeThings(world, selection.value)),
      select: [],
    }));
  const free = () => everything(editor.world).filter((thing) => toolbox.canPick(thing));
  const copy = () => {
    clipboard = copyThings(editor.world, selection.value);
  };
  const paste = (label: string, copied: World, by: Point) =>
    editor.commit(label, (before) => {
      const { world, things } = pasteThings(before, copied, by);
      return { world, select: things };
    });
  const toPointer = (copied: World): Point => {
    if (!toolbox.pointer) return COPY_OFFSET;
    const from = planOf(
      middleOfThings({ plan: new AxisPlan(copied), builtHeights: new BuiltHeights() }, everything(copied)),
    );
    const to = planOf(freePoint(toolbox, toolbox.pointer));
    return onGrid(toolbox, { x: to.x - from.x, z: to.z - from.z }, toolbox.pointer);
  };
  const cancel = () => void toolbox.use((tool) => tool.cancel?.());
  const selectNext = (by: number) => () => {
    const all = free();
    const at = all.findIndex((thing) => isSameThing(thing, selection.value[0]));
    if (all.length > 0) editor.select([all[(Math.max(at, -by, -1) + by + all.length) % all.length]]);
  };
  return {
    ...historyCommands(history, cancel),
    cut: { label: 'Cut', keys: ['ctrl+x'], can, run: () => [cancel(), copy(), remove()] },
    copy: { label: 'Copy', keys: ['ctrl+c'], can, run: copy },
    paste: {
      label: 'Paste',
      keys: ['ctrl+v'],
      run: () => clipboard && paste('paste', clipboard, toPointer(clipboard)),
    },
    duplicate: {
      label: 'Duplicate',
      keys: ['ctrl+d'],
      can,
      run: () => paste('duplicate', copyThings(editor.world, selection.value), COPY_OFFSET),
    },
    remove: { label: 'Delete', keys: ['delete', 'backspace'], can, run: () => [cancel(), remove()] },
    all: { label: 'Select all', keys: ['ctrl+a'], run: () => editor.select(free()) },
    next: { label: 'Select the next thing', keys: [']'], run: selectNext(1) },
    previous: { label: 'Select the one before', keys: ['['], run: selectNext(-1) },
  } satisfies Record<string, Command>;
}

/** What the handles do, by keys. */
export function nudgeCommands(toolbox: Toolbox): Command[] {
  const { editor, settings } = toolbox;
  const { selection } = editor;
  const can = () => selection.value.length > 0;
  const raise = (byM: number) => () => {
    if (toolbox.use((tool) => tool.raise?.(byM)) || !can()) return;
    const [things, layout] = [selection.value, layoutOf(toolbox)];
    const hasNodes = things.some(isNetwork);
    editor.commit('raise', () => (hasNodes ? raiseNodes(layout, things, byM) : raiseThing(layout, things[0], byM)[0]));
  };
  const turn = (byDeg: number) => () =>
    editor.commit('turn', () => turnThings(layoutOf(toolbox), selection.value, byDeg));
  const move = (name: string, arrow: string, x: number, z: number): Command => ({
    label: `Move ${name}`,
    keys: [`alt+arrow${arrow}`],
    can,
    run() {
      const stepM = settings.value.gridM || 1;
      editor.commit('move', (world) => moveThings(world, selection.value, { by: { x: x * stepM, z: z * stepM } }));
    },
  });
  return [
    { label: 'Raise by 1 m', keys: ['+', '=', 'pageup'], run: raise(1) },
    { label: 'Lower by 1 m', keys: ['-', 'pagedown'], run: raise(-1) },
    { label: 'Turn left', keys: ['q'], can, run: turn(-TURN_STEP_DEG) },
    { label: 'Turn right', keys: ['e'], can, run: turn(TURN_STEP_DEG) },
    move('north', 'up', 0, -1),
    move('south', 'down', 0, 1),
    move('west', 'left', -1, 0),
    move('east', 'right', 1, 0),
    { label: 'Finish drawing', keys: ['enter'], run: () => toolbox.use((tool) => tool.confirm?.()) },
    { label: 'Stop, or deselect', keys: ['escape'], run: () => toolbox.escape() },
  ];
}
