import { describe, expect, it } from 'vitest';
import { Controls, Gps, Minimap } from '../../src/query.ts';
import { readScene } from '../support/paths.ts';
import { lanesOf } from '../traffic/worlds.ts';

const EAST = Math.PI / 2;

/** Two blocks. The street between them is one-way to the north. */
const town = (middle: object = {}) =>
  lanesOf({
    nodes: {
      ...{ w: { x: -100, z: 0 }, a: { x: 0, z: 0 }, b: { x: 200, z: 0 }, c: { x: 400, z: 0 }, e: { x: 500, z: 0 } },
      ...{
        sw: { x: -100, z: 150 },
        f: { x: 0, z: 150 },
        g: { x: 200, z: 150 },
        h: { x: 400, z: 150 },
        se: { x: 500, z: 150 },
      },
    },
    roads: {
      ...Object.fromEntries(
        Object.entries({
          'High Street': 'w a b c e',
          'Low Street': 'sw f g h se',
          'West Lane': 'a f',
          'East Lane': 'c h',
        }).flatMap(([name, list]) =>
          list.split(' ').flatMap((to, i, all) => (i > 0 ? [[all[i - 1] + to, { from: all[i - 1], to, name }]] : [])),
        ),
      ),
      middle: { from: 'g', to: 'b', name: 'Middle Way', lanesBackward: 0, ...middle },
    },
  });
const gps = new Gps(town());
const textsOf = (route) => route.steps.map(({ text }) => text);
const start = { x: 100, z: 1.6, headingRad: EAST };

describe('a route', () => {
  it('keeps to the law, with its streets named, from beside the car to beside the door', () => {
    const route = gps.route(start, { door: [230, 0, 141], stop: { at: [230, 0, 148.4] } });
    expect(textsOf(route)).toEqual(['Turn right onto East Lane', 'Turn right onto Low Street', 'Arrive on the right']);
    expect([route.line[0], route.line.at(-1)].map(([x, , z]) => [Math.round(x), Math.round(z)])).toEqual([
      [100, 2],
      [230, 148],
    ]);
    expect(route.steps.map(({ distanceM }) => distanceM)).toEqual([290, 435, 607].map((m) => expect.closeTo(m, -1.3)));
    expect([route.lengthM, route.timeS > route.lengthM / 13.9]).toEqual([route.steps[2].distanceM, true]);
  });

  it('goes the wrong way, or turns round, in arcade style', () => {
    const arcade = { style: 'arcade' } as const;
    expect(textsOf(gps.route(start, { x: 230, z: 150 }, arcade))).toEqual([
      'Turn right onto Middle Way',
      'Turn left onto Low Street',
      'Arrive on the left',
    ]);
    const back = gps.route(start, { x: 40, z: 0 }, arcade);
    expect([back.steps[0].turn, back.lengthM]).toEqual(['u-turn', expect.closeTo(60, 0)]);
    expect(gps.route(start, { x: 40, z: 0 }).lengthM).toBeGreaterThan(600);
  });

  it('takes a private road only in arcade style', () => {
    const closed = new Gps(town({ lanesBackward: 1, access: 'private' }));
    const [legal, arcade] = ['legal', 'arcade'].map(
      (style) => closed.route(start, { x: 230, z: 150 }, { style }).lengthM,
    );
    expect([legal > 550, arcade < 290]).toEqual([true, true]);
  });

  it('does not flip when the car drifts over the centre line', () => {
    for (const [headingRad, first] of [
      [EAST, 'East Lane'],
      [-EAST, 'West Lane'],
    ]) {
      for (let z = -4; z <= 4; z += 0.3)
        expect(gps.route({ x: 100, z, headingRad }, { x: 200, z: 150 }).steps[0].street).toBe(first);
    }
  });

  it('counts the exits of a roundabout', () => {
    const graph = lanesOf(readScene('roads/roundabout'));
    const roundabouts = graph.junctions.filter(({ control }) => control === 'roundabout');
    const ring = new Set(
      graph.lanes
        .filter(({ id }) =>
          ['incoming', 'outgoing'].every((way) =>
            roundabouts.some(({ arms }) => arms.some((arm) => arm[way].includes(id))),
          ),
        )
        .map(({ id }) => id),
    );
    const spokes = roundabouts
      .flatMap(({ arms }) => arms)
      .filter(({ outgoing }) => outgoing.length > 0 && !ring.has(outgoing[0]));
    const out = ({ at, headingRad }) => ({
      x: at[0] + 25 * Math.sin(headingRad),
      z: at[2] - 25 * Math.cos(headingRad),
    });
    const [first, ...others] = spokes;
    const routes = others.map((arm) =>
      new Gps(graph).route({ ...out(first), headingRad: first.headingRad + Math.PI }, out(arm)),
    );
    expect(others.length).toBeGreaterThan(1);
    expect(routes.sort((a, b) => a.lengthM - b.lengthM).map(({ steps }) => [steps[0].exit, steps.length])).toEqual(
      others.map((_, i) => [i + 1, 2]),
    );
  });

  it('is refused for bad input, and missing where there is no way', () => {
    expect(() => gps.route({ x: Number.NaN, z: 0 }, start)).toThrow(/x: It is NaN/);
    expect(() => gps.route(start, start, { style: 'fast' })).toThrow(/"legal" or "arcade"/);
    expect(new Gps({ lanes: [] }).route(start, start)).toBeUndefined();
  });
});

it('a guide trims its route as the car drives, and finds another when it turns off', () => {
  const guide = gps.guide({ x: 400, z: 100 });
  const whole = guide.update(start);
  let left = whole;
  for (let x = 100; x <= 300; x += 5) left = guide.update({ x, z: 1.6 - 3 * Math.sin(x), headingRad: EAST });
  expect([left.lengthM, left.line[0][0], left.steps[0].distanceM]).toEqual(
    [whole.lengthM - 200, 300, whole.steps[0].distanceM - 200].map((m) => expect.closeTo(m, 1)),
  );
  expect(guide.update({ x: 440, z: 1.6, headingRad: EAST }).steps[0].turn).toBe('u-turn');
});

it('a minimap draws the roads near the car, the route, and a far marker at its rim', () => {
  const calls = [];
  const state = { canvas: { width: 200, height: 200 } };
  const pen = new Proxy(state, {
    get: (own, name) => own[name] ?? ((...args) => calls.push([name, own.strokeStyle, ...args])),
  });
  const route = gps.route(start, { x: 400, z: 100 });
  new Minimap({ getContext: () => pen }, { radiusM: 50, colors: { route: 'red' } }).draw({
    graph: town(),
    player: start,
    route,
    markers: [{ x: 900, z: 1.6 }],
  });
  const argsOf = (wanted: string) => calls.filter(([name]) => name === wanted).map(([, , ...args]) => args);
  expect(argsOf('rotate')[0]).toEqual([-EAST]);
  expect(argsOf('moveTo')).toHaveLength(3);
  expect(calls.filter(([name, color]) => name === 'stroke' && color === 'red')).toHaveLength(1);
  expect(argsOf('arc')[0].slice(0, 2)).toEqual([47, 0]);
});

it('buttons on a screen steer and accelerate together, and a thumb may slide between them', () => {
  const listeners = new Map();
  const controls = new Controls({
    touch: { addEventListener: (type, listener) => listeners.set(type, listener), removeEventListener() {} },
  });
  const send = (type: string, control: string, pointerId: number) =>
    listeners.get(type)({ type, pointerId, buttons: 1, target: { dataset: { control } }, preventDefault() {} });
  send('pointerdown', 'ahead', 1);
  send('pointerdown', 'left', 2);
  expect(controls.read()).toMatchObject({ throttle: 1, steer: -1 });
  send('pointerout', 'left', 2);
  send('pointerover', 'right', 2);
  send('pointerup', 'ahead', 1);
  expect(controls.read()).toMatchObject({ throttle: 0, steer: 1 });
});
