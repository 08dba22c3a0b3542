import { decode } from 'fast-png';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { distance } from '../../src/core/geometry/vector.ts';
import { buildWorld, placeMarkers, splineOfRibbon } from '../../src/index.ts';
import { createSurfaceHit, WorldSurface } from '../../src/query.ts';
import { armsAt } from '../../src/world/edits/road-ends.ts';
import { isSameShape, shapesOf } from '../../src/world/edits/shapes.ts';
import { describeWith } from '../support/needs.ts';
import { PATIENCE, Sitting } from './sitting.ts';

const STREET = {
  nodes: { a: { x: -100, z: 0 }, b: { x: 100, z: 0 } },
  roads: { street: { from: 'a', to: 'b', profile: 'city' } },
  terrain: { kind: 'flat', marginM: 60 },
};
const HIGH_GROUND = { terrain: { kind: 'implied', baseY: 10 } };

const heightsOf = (world) => buildWorld(world).lanes.flatMap(({ points }) => points.map(([x, y, z]) => ({ x, y, z })));
const samplesOf = (ribbon) => {
  const spline = splineOfRibbon(ribbon);
  return Array.from({ length: 100 }, (_, i) => spline.sampleAt((spline.lengthM * i) / 99));
};

describeWith(['chromium'], 'the editor does what the hand meant', () => {
  const user = new Sitting();
  beforeAll(() => user.start());
  afterEach(() => expect(user.errors.splice(0)).toEqual([]));
  afterAll(() => user.end());

  async function showsOrange(clip) {
    const { data, channels } = decode(await user.page.screenshot({ clip }));
    return data.some((red, i) => i % channels === 0 && red > 170 && red - data[i + 2] > 110);
  }
  const showsCar = () => showsOrange({ x: 560, y: 430, width: 160, height: 150 });
  async function driveUntil(status: RegExp) {
    await user.page.keyboard.down('w');
    await user.says('status', status);
    await user.page.keyboard.up('w');
  }
  const isPressed = (name: string) =>
    user.page.getByRole('button', { name, exact: true }).first().getAttribute('aria-pressed');

  it('draws the car on a second drive', async () => {
    await user.open(STREET);
    for (const x of [-60, 60]) {
      await user.press('m');
      await user.click([x, 1.6]);
      await user.press('c');
      await expect.poll(showsCar, PATIENCE).toBe(true);
      await user.press('Escape');
    }
  });

  it('starts on the spawn point, and shows and times the checkpoints', async () => {
    await user.open(STREET);
    await user.press('m');
    await user.click([-85, 1.6]);
    await user.choose('Kind', 'checkpoint');
    await user.click([-65, 1], [-50, 1]);
    await user.press('c');
    await user.says('status', 'checkpoint 1 of 2 · 0.0 s');
    await expect.poll(() => showsOrange({ x: 300, y: 100, width: 680, height: 220 }), PATIENCE).toBe(true);
    await driveUntil(/finished in [1-9]\d?\.\d s/);
    await user.press('r');
    await user.says('status', 'checkpoint 1 of 2 · 0.0 s');
  });

  it('keeps Esc in the Keys dialog from ending the drive', async () => {
    await user.press('?');
    await user.page.getByRole('dialog', { name: 'Keys' }).waitFor();
    await user.press('Escape');
    await user.page.getByRole('dialog', { name: 'Keys' }).waitFor({ state: 'detached' });
    expect(await isPressed('Drive')).toBe('true');
    await user.press('Escape');
    await user.says('status', /^1 road/);
  });

  it('faces markers along a ribbon, and moves them with it', async () => {
    const points = [-100, 100].map((x) => ({ x, y: 6, z: 0 }));
    await user.open({ ribbons: { deck: { points } }, terrain: { kind: 'none' } });
    await user.press('m');
    await user.choose('Kind', 'spawn');
    await user.click([-70, 1]);
    await user.choose('Kind', 'checkpoint');
    await user.click([-50, 1]);
    await user.press('Escape', 'Escape');
    await user.drag([40, 0], [40, 30]);
    const markers = placeMarkers(buildWorld(await user.save()));
    for (const { y, z, headingRad } of markers) {
      expect([y, headingRad]).toEqual([6, Math.PI / 2].map((value) => expect.closeTo(value, 3)));
      expect(Math.abs(z - 30)).toBeLessThan(2);
    }
    expect(markers).toHaveLength(2);
    await user.built();
    await user.press('c');
    await driveUntil(/finished in/);
  });

  it('has ground past the edge of the world', async () => {
    const facing = { x: 0, headingDeg: 180 };
    const markers = { start: { kind: 'spawn', z: 50, ...facing }, far: { kind: 'checkpoint', z: 150, ...facing } };
    await user.open({ ...STREET, markers });
    expect(new WorldSurface(buildWorld(user.onDisk())).sample(0, 125, createSurfaceHit())).toBe(false);
    await user.press('c');
    await driveUntil(/finished in/);
  });

  it('starts a raised road and a raised ribbon at the height of the ground', async () => {
    await user.open(HIGH_GROUND);
    await user.press('d');
    await user.click([-60, -30]);
    await user.press('+', '+', '+');
    await user.click([40, -30]);
    await user.press('Escape', 'r');
    await user.click([-60, 30]);
    await user.press('+', '+', '+');
    await user.click([40, 30]);
    await user.press('Enter');
    const { nodes, ribbons } = await user.save();
    expect(Object.values(nodes).map(({ y }) => y)).toEqual([10, 13]);
    expect(ribbons['ribbon-1'].points.map(({ y }) => y)).toEqual([10.3, 13.3]);
  });

  it('keeps a ribbon from sagging before a climb, and from running under a hill', async () => {
    const terrain = { kind: 'implied', baseY: 0, spots: { top: { x: 0, y: 14, z: 60 } } };
    await user.open({ ...STREET, nodes: { a: { x: -140, z: -80 }, b: { x: 140, z: -80 } }, terrain });
    await user.press('Shift+Z', 'r');
    await expect.poll(async () => (await user.placeAt([540, 660]))[2], PATIENCE).toBeGreaterThan(70);
    await user.measure();
    await user.click([-100, -50], [0, -50]);
    await user.press(...'+'.repeat(15));
    await user.click([50, -50]);
    await user.press('Enter', 'r');
    await user.click([-110, 60], [110, 60]);
    await user.press('Enter');
    const world = await user.save();
    const { 'ribbon-1': ramp, 'ribbon-2': over } = world.ribbons;
    const levelY = Math.min(...ramp.points.map(({ y }) => y));
    expect(Math.min(...samplesOf(ramp).map(({ y }) => y))).toBeGreaterThan(levelY - 0.2);
    expect(Math.max(...samplesOf(over).map(({ y }) => y))).toBeGreaterThan(14);
    expect(buildWorld(world).diagnostics).toEqual([]);
  });

  it('leaves streets as they lie when one is appended, and when two ports are connected', async () => {
    const nodes = { ...STREET.nodes, c: { x: -100, z: 70 }, d: { x: 0, z: 70 } };
    await user.open({ ...STREET, nodes, roads: { ...STREET.roads, other: { from: 'c', to: 'd', profile: 'city' } } });
    const before = shapesOf(user.onDisk());
    await user.click([100, 0]);
    await user.press('a');
    await user.click([115, 10]);
    await user.press('Escape', 'Escape');
    await user.click([-100, 0]);
    const [[x, fromY], [, toY]] = [user.pixelOf([-100, 0]), user.pixelOf([-100, 70])];
    await user.page.mouse.click(x, fromY + 30);
    await user.page.mouse.click(x, toY - 30);
    const world = await user.save();
    expect(Object.values(world.roads).at(-1)).toMatchObject({ fromPortDeg: 180, toPortDeg: 0 });
    expect(Object.keys(world.roads)).toHaveLength(4);
    for (const [id, shape] of before) expect(isSameShape(shape, shapesOf(world).get(id))).toBe(true);
    expect(buildWorld(world).diagnostics).toEqual([]);
  });

  it('makes a street corner of a right angle', async () => {
    await user.open({});
    await user.press('d');
    await user.choose('Profile', 'city');
    await user.click([-80, 50], [-80, -50], [80, -50]);
    const world = await user.save();
    const [{ x: westX }, { z: northZ }] = Object.values(world.nodes);
    const outM = heightsOf(world).map(({ x, z }) => (x < 60 && z < 30 ? Math.max(westX - x, northZ - z) : 0));
    expect(Math.max(...outM)).toBeLessThan(2);
    expect(buildWorld(world).diagnostics).toEqual([]);
  });

  it('joins a road that lies 2 m up without lifting the town, and lists that fault once', async () => {
    const town = Object.fromEntries([0, 1, 2, 3].map((i) => [`n${i}`, { x: 120 * i - 60, z: 0 }]));
    const streets = Object.fromEntries([0, 1, 2].map((i) => [`s${i}`, { from: `n${i}`, to: `n${i + 1}` }]));
    const nodes = { ...town, p: { x: 0, y: 2, z: -70 }, q: { x: 0, y: 2, z: 70 } };
    await user.open({ nodes, roads: { ...streets, raised: { from: 'p', to: 'q' } } });
    const wasY = heightsOf(user.onDisk()).find(({ x }) => x > 170).y;
    await user.tab('Problems');
    await user.says('problem-count', /^1$/);
    expect(await user.page.textContent('.problem')).not.toMatch(/"(structure|y|layer)"/);
    await user.button('Join them at a junction');
    const world = await user.save();
    for (const { y } of heightsOf(world).filter(({ x }) => x > 170)) expect(y).toBeCloseTo(wasY, 0);
    expect(buildWorld(world).diagnostics).toEqual([]);
  });

  it('makes a junction of a mid-road node that is dropped on another road', async () => {
    const nodes = { ...STREET.nodes, c: { x: -80, z: 90 }, m: { x: 0, z: 50 }, d: { x: 80, z: 90 } };
    await user.open({
      ...STREET,
      nodes,
      roads: { ...STREET.roads, in: { from: 'c', to: 'm' }, out: { from: 'm', to: 'd' } },
    });
    await user.drag([0, 50], [0, 0]);
    const world = await user.save();
    expect(armsAt(world, world.roads.in.to)).toHaveLength(4);
    expect(distance(world.nodes[world.roads.in.to], { x: 0, z: 0 })).toBeLessThan(1);
  });

  it('takes undo, T and Esc after a choice from a dropdown', async () => {
    await user.open(STREET);
    await user.click([40, 0]);
    const choose = async () => {
      await user.field('Profile').focus();
      await user.choose('Profile', 'avenue');
    };
    await choose();
    await user.press('Control+z');
    expect((await user.save()).roads.street.profile).toBe('city');
    await choose();
    await user.press('t');
    expect([(await user.save()).roads.street.profile, await isPressed('Traffic')]).toEqual(['avenue', 'true']);
    await user.field('Profile').focus();
    await user.press('Escape', 't');
    await user.field('Profile').waitFor({ state: 'detached' });
  });

  it('draws with the usual profile after the chosen one is undone', async () => {
    await user.open(STREET);
    await user.tab('Profiles');
    await user.choose('Profile', 'avenue');
    await user.button('Make a copy');
    await user.press('d');
    await user.choose('Profile', 'avenue-2');
    await user.press('Control+z');
    await user.click([0, 40], [80, 40]);
    expect((await user.save()).roads['road-1']).toMatchObject({ profile: 'city' });
  });

  it('names a profile, keeps one that is in use, and reads a decimal comma', async () => {
    await user.open(STREET);
    await user.click([40, 0]);
    await user.tab('Profiles');
    await user.button('Copy for the selection');
    await user.type('Name', 'quay');
    await user.type('Width of strip 3', '2,5');
    await user.button('Remove');
    await user.says('notice', '"quay" cannot be removed: 1 road uses it.');
    await user.type('Lane width', '1,500');
    await user.says('notice', 'Type 1500 or 1.500');
    const { roads, profiles } = await user.save();
    expect([roads.street.profile, profiles.quay.sides[2].widthM]).toEqual(['quay', 2.5]);
    await user.tab('Details');
    await user.type('Speed', 900);
    await user.says('notice', 'Speed: 900 is beyond the limit. Make it at most 540 km/h.');
  });

  it('shows land that has no roads, with no card over it', async () => {
    await user.open({});
    await user.button('File');
    await user.button('New world');
    await user.button('Close this card');
    await user.button('File');
    await user.button('New world');
    await user.page.locator('.welcome').waitFor();
    await user.built();
    await user.press('c');
    await user.says('status', /km\/h/);
    expect(await user.page.locator('.welcome').count()).toBe(0);
    await user.press('Escape');
    await user.page.locator('.welcome').waitFor();
    await user.drop(['land.json', JSON.stringify({ version: 1, nodes: {}, roads: {}, terrain: { kind: 'noise' } })]);
    await user.says('title', 'land.json');
    expect(await user.page.locator('.welcome').count()).toBe(0);
  });

  it('keeps Esc in a field of the Graph panel from closing it', async () => {
    await user.open({
      terrain: {
        kind: 'graph',
        graph: { version: 1, nodes: { hills: { type: 'noise' } }, outputs: { height: 'hills' } },
      },
    });
    await user.button('Graph');
    const panel = user.page.getByRole('dialog', { name: 'Graph' });
    await panel.getByLabel('Seed').fill('77');
    await user.press('Escape');
    await user.frame();
    expect([await panel.isVisible(), await panel.getByLabel('Seed').inputValue()]).toEqual([true, '0']);
    await user.press('Escape');
    await panel.waitFor({ state: 'hidden' });
  });

  it('says where a world went that was saved as a download, when the page is loaded again', async () => {
    await user.drop(['other.json', JSON.stringify({ version: 1, ...STREET })]);
    await user.says('notice', 'Opened other.json');
    await Promise.all([user.page.waitForEvent('download'), user.press('Control+s')]);
    await user.page.reload();
    await user.says('notice', 'in the download other.json');
  });
});
