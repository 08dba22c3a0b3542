import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random/random.ts';
import { Editor, newDoc } from '../../src/editor/editing/editor.ts';
import { heightProfile } from '../../src/editor/editing/height-profile.ts';
import { question } from '../../src/editor/files/questions.ts';
import { editCommands, networkCommands, nudgeCommands } from '../../src/editor/tools/commands.ts';
import { layoutOf } from '../../src/editor/tools/tool.ts';
import { TOOLS, Toolbox } from '../../src/editor/tools/toolbox.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';
import { isSameShape, shapesOf } from '../../src/world/edits/shapes.ts';
import { gridTown } from '../build/towns.ts';

/** Straight down, at two pixels to the metre. */
const VIEW = {
  focusY: 0,
  project: ([x, , z]) => ({ x: x * 2, y: z * 2 }),
  rayThrough: ({ x, y }) => ({
    x: x / 2,
    y: 500,
    z: y / 2,
    directionX: 0,
    directionY: -1,
    directionZ: 0,
    lengthM: 1000,
  }),
  metresPerPixel: () => 0.5,
  isInSight: () => true,
};
const STREET = checkWorld({
  version: 1,
  nodes: { a: { x: 0, z: 0 }, b: { x: 200, z: 0 }, lone: { x: 200, z: 150 } },
  roads: { street: { from: 'a', to: 'b' } },
  terrain: { kind: 'none' },
});

function sitting(world = STREET) {
  const editor = new Editor();
  editor.history.reset(newDoc(world));
  const toolbox = new Toolbox(editor, VIEW);
  const act = (step, { x, y }) => toolbox.use((tool) => tool[step]?.({ x, y }));
  const px = (x, z) => VIEW.project([x, 0, z]);
  const drag = (from, to) => {
    for (const [step, at] of [
      ['move', from],
      ['down', from],
      ['move', to],
      ['up', to],
    ])
      act(step, at);
  };
  const click = (x, z) => drag(px(x, z), px(x, z));
  /** Where the first handle of some look is drawn. */
  const handle = (glyph, tone) => {
    const { at, upPx = 0 } = toolbox.tool.marks().find((mark) => mark.glyph === glyph && mark.tone === tone);
    return { x: at[0] * 2, y: at[2] * 2 - upPx };
  };
  const pull = (from, dx, dy) => drag(from, { x: from.x + dx, y: from.y + dy });
  return { editor, toolbox, act, px, drag, click, handle, pull };
}

describe('the route tool', () => {
  it('lays a road between two clicks as one step of undo, with a junction where it crosses', () => {
    const { editor, toolbox, click } = sitting();
    toolbox.choose('route');
    click(60, -120);
    click(130, 140);
    const armCounts = Object.keys(editor.world.nodes).map((id) => armsAt(editor.world, id).length);
    expect(Math.max(...armCounts)).toBe(4);
    expect(editor.notice.value?.text).toMatch(/^Found \d+ m of road\.$/);
    editor.history.undo();
    expect(editor.world).toBe(STREET);
  });

  it('says why it found none, and keeps its start', () => {
    const outline = [
      [-60, -160],
      [60, -160],
      [60, -60],
      [-60, -60],
    ];
    const world = checkWorld({ ...STREET, buildings: { hall: { outline } } });
    const { editor, toolbox, click } = sitting(world);
    toolbox.choose('route');
    click(200, -120);
    click(0, -110);
    expect([editor.world, editor.notice.value?.isError]).toEqual([world, true]);
    click(-120, -110);
    expect(Object.keys(editor.world.roads)).toHaveLength(2);
  });
});

describe('the road tool', () => {
  it('previews without committing, and snaps to angles and the grid', () => {
    const { editor, toolbox, act, px, click } = sitting();
    toolbox.choose('road');
    click(50, 1);
    act('move', px(52, 90));
    expect(Object.values(editor.shown.value.nodes).at(-1)).toEqual({ x: 50, z: 90 });
    expect(editor.world).toBe(STREET);
    toolbox.settings.value = { ...toolbox.settings.value, gridM: 10 };
    click(83, 97);
    expect(Object.values(editor.world.nodes).at(-1)).toEqual({ x: 80, z: 100 });
    editor.history.undo();
    expect(editor.world).toBe(STREET);
  });

  it('passes over a road once it is raised', () => {
    const { editor, toolbox, click } = sitting();
    toolbox.choose('road');
    toolbox.use((tool) => tool.raise(7));
    click(100, -80);
    click(100, 80);
    expect(Object.keys(editor.world.roads)).toHaveLength(2);
  });

  it('connects by a drag from port to port', () => {
    const { editor, click, drag, px } = sitting();
    click(200, 0);
    drag(px(215, 0), px(215, 150));
    expect(editor.world.roads['road-1']).toMatchObject({ from: 'b', to: 'lone', fromPortDeg: 90, toPortDeg: 90 });
  });
});

describe('the handles', () => {
  it('raise, size and turn a node', () => {
    const { editor, click, handle, pull } = sitting();
    click(0, 0);
    pull(handle('lift', 'height'), 0, -20);
    expect(editor.world.nodes).toMatchObject({ a: { y: 5 }, b: { y: 0 } });
    pull(handle('diamond', 'size'), -10, 10);
    expect(editor.world.nodes.a.radiusM).toBeCloseTo(16.1);
    pull(handle('ring', 'turn'), 0, 74);
    expect(editor.world.nodes.a.headingDeg).toBe(45);
  });

  it('bend a road, and the chart gives it a hump', () => {
    const { editor, toolbox, click, handle, pull } = sitting();
    click(50, 0);
    pull(handle('ring', 'hover'), 0, 40);
    expect(editor.world.roads.street.via).toEqual([{ x: 100, z: 20 }]);
    const profile = heightProfile(layoutOf(toolbox), 'street');
    editor.commit('raise', () => profile.pointAt(profile.lengthM / 2).raiseTo(4));
    editor.built.value = buildWorld(editor.world, { check: false });
    const { stretches } = heightProfile(layoutOf(toolbox), 'street');
    expect(stretches[1].grade).toBeGreaterThan(0.02);
    expect(stretches.at(-2).grade).toBeLessThan(-0.02);
  });

  it('raise a cliff, bank a ribbon, and a drag cuts a hole in it', () => {
    const { editor, toolbox, click, drag, px, handle, pull } = sitting();
    for (const [tool, z] of [
      ['cliff', 60],
      ['ribbon', 240],
    ]) {
      toolbox.choose(tool);
      for (const x of [0, 100, 100]) click(x, z);
      pull(tool === 'cliff' ? handle('lift', 'height') : handle('diamond', 'turn'), 0, -32);
    }
    expect(editor.world.terrain.cliffs['cliff-1'].heightM).toBe(20);
    toolbox.choose('hole');
    drag(px(30, 240), px(45, 240));
    expect(editor.world.ribbons['ribbon-1']).toMatchObject({
      points: [{ bankDeg: -16 }, {}],
      holes: [{ fromM: 30, toM: 45 }],
    });
  });
});

it('selects by box, then duplicates, pastes and deletes', () => {
  const { editor, toolbox, drag, px } = sitting();
  const commands = editCommands(toolbox);
  drag(px(-50, -50), px(250, 50));
  expect(editor.selection.value.map(({ id }) => id)).toEqual(['a', 'b', 'street']);
  for (const name of ['duplicate', 'copy', 'remove']) commands[name].run();
  expect(editor.world).toEqual(STREET);
  toolbox.pointer = px(100, 300);
  commands.paste.run();
  expect(editor.world.nodes['a-2']).toEqual({ x: 0, z: 300 });
});

it('scales the underlay by a known distance', () => {
  const { editor, toolbox, click } = sitting({ ...STREET, underlay: { file: 'a.png', x: 100, z: 0, widthM: 400 } });
  toolbox.choose('underlay');
  click(0, 0);
  click(50, 0);
  toolbox.use((tool) => tool.scaleTo(100));
  expect(editor.world.underlay).toMatchObject({ x: 200, widthM: 800 });
});

it.each([2, 5])('leaves a valid world after any gestures, and undo brings back the first (seed %i)', (seed) => {
  const { editor, toolbox, drag, px } = sitting();
  const random = new Random(seed);
  const commands = [editCommands(toolbox), networkCommands(toolbox), nudgeCommands(toolbox)].flatMap(Object.values);
  const place = () => {
    const node = random.chance(0.4) && random.pick(Object.values(editor.world.nodes));
    return node ? px(node.x + random.pick([0, 0, 15]), node.z) : px(random.int(8) * 40, random.int(6) * 40 - 80);
  };
  for (let step = 0; step < 100; step++) {
    if (random.chance(0.2))
      toolbox.choose(random.pick(['road', 'road', 'road', 'select', 'select', ...Object.keys(TOOLS)]));
    const from = place();
    drag(from, random.chance(0.6) ? from : place());
    // Copies of everything, crossed by new roads, would grow without bound.
    const command = random.pick(commands.filter(({ label }) => label !== 'Select all'));
    if (command.can?.() ?? true) command.run();
    if (step % 40 === 0) editor.built.value = buildWorld(editor.doc.value.world, { check: false });
    toolbox.marks();
    checkWorld(editor.world);
  }
  expect(editor.world).not.toBe(STREET);
  while (editor.history.undoLabel.value) editor.history.undo();
  expect(editor.world).toBe(STREET);
});

it.each([
  [{ profile: 'city', name: 'High Street' }, /"second" would lose its .*profile.*name|name.*profile/],
  [{ from: 'c', to: 'b', lanesBackward: 0 }, /"second" would lose its lanes/],
])('dissolve asks before it drops %j', async (unlike, words) => {
  const nodes = { a: { x: 0, z: 0 }, b: { x: 100, z: 0 }, c: { x: 200, z: 0 } };
  const roads = { first: { from: 'a', to: 'b' }, second: { from: 'b', to: 'c', ...unlike } };
  const { editor, toolbox } = sitting(checkWorld({ version: 1, nodes, roads }));
  editor.select([{ kind: 'node', id: 'b' }]);
  for (const [choice, roadsLeft] of [
    ['Cancel', 2],
    ['Dissolve anyway', 1],
  ]) {
    const done = networkCommands(toolbox).dissolve.run();
    expect(question.value.text).toMatch(words);
    question.value.answer(choice);
    await done;
    expect(Object.keys(editor.world.roads)).toHaveLength(roadsLeft);
  }
});

it('keeps one marker in a block, however often it is clicked', () => {
  const { editor, toolbox, click } = sitting(gridTown({ columns: 3, rows: 2 }));
  toolbox.choose('block');
  click(30, 30);
  toolbox.settings.value = { ...toolbox.settings.value, fill: 'park' };
  click(70, 60);
  click(130, 60);
  expect(Object.values(editor.world.blocks.at)).toEqual([
    { x: 30, z: 30, fill: 'park' },
    { x: 130, z: 60, fill: 'park' },
  ]);
});

it('keeps holes on their ribbon, when one is cut at its end and when it is shortened', () => {
  const { editor, toolbox, click, drag, px } = sitting({
    ...STREET,
    ribbons: { deck: { points: [0, 100].map((x) => ({ x, z: 300 })) } },
  });
  toolbox.choose('hole');
  click(99, 300);
  drag(px(40, 300), px(70, 300));
  expect(editor.world.ribbons.deck.holes).toEqual([
    { fromM: 40, toM: 70 },
    { fromM: 94, toM: 100 },
  ]);
  toolbox.finish();
  drag(px(100, 300), px(60, 300));
  expect(editor.world.ribbons.deck.holes).toEqual([{ fromM: 40, toM: expect.closeTo(60, 1) }]);
});

it('leaves a street corner where the third road of a junction is deleted', () => {
  const nodes = { ...STREET.nodes, c: { x: 400, z: 0 } };
  const roads = { ...STREET.roads, on: { from: 'b', to: 'c' }, side: { from: 'b', to: 'lone' } };
  const { editor, toolbox, click } = sitting({ ...STREET, nodes, roads });
  const before = shapesOf(editor.world);
  click(300, 0);
  editCommands(toolbox).remove.run();
  expect(editor.world.nodes.b.corner).toBe(true);
  for (const [id, shape] of shapesOf(editor.world)) expect(isSameShape(shape, before.get(id))).toBe(true);
});
