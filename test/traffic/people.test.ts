import { describe, expect, it } from 'vitest';
import { exportLanes } from '../../src/gltf.ts';
import { buildWorld, checkWorld } from '../../src/index.ts';
import { PERSON, POSE, Traffic } from '../../src/query.ts';
import { crossroads } from '../streets/support.ts';
import { roomBetween, watchStreets } from './people-support.ts';

const signalled = buildWorld(crossroads());
const peopleOf = (poses) =>
  Array.from({ length: poses.length / PERSON.stride }, (_, i) =>
    poses.slice(i * PERSON.stride, (i + 1) * PERSON.stride),
  );

describe('people', () => {
  it.each([
    ['signals', {}, 0.1],
    ['signals, at the longest step', {}, 0.5],
    ['zebras', { control: 'priority' }, 0.1],
    ['no crossings', { control: 'priority', crossings: false }, 0.1],
    ['a phase of their own', { signals: { pedestrianPhase: true } }, 0.1],
  ])('cross among cars at %s, untouched and without standing long', (_, hub, stepS) => {
    const traffic = new Traffic(buildWorld(crossroads({ hub })), { cars: 14, people: 60, mix: true, stepS });
    const seen = watchStreets(traffic, 600);
    expect(seen).toMatchObject({ touches: 0 });
    expect(seen.leastRoomM).toBeLessThan(1);
    expect(seen.crossings).toBeGreaterThan(100);
    expect(Math.max(seen.longestStandS, seen.longestCarWaitS)).toBeLessThan(130);
  });

  it('step off the curb only while the traffic out of that street has red', () => {
    const traffic = new Traffic(signalled, { cars: 10, people: 60 });
    const [onRoad, aspects] = [new Map(), []];
    watchStreets(traffic, 400, (poses) => {
      for (const person of peopleOf(poses)) {
        const { kind, road } = signalled.walks[person[PERSON.walk]];
        const isOn = kind === 'crossing' && Math.min(Math.abs(person[PERSON.x]), Math.abs(person[PERSON.z])) < 3;
        if (isOn && onRoad.get(person[PERSON.id]) === false)
          aspects.push(traffic.pathState(signalled.lanes.find(({ id }) => id === `${road}:f0`).next[0]));
        onRoad.set(person[PERSON.id], isOn);
      }
    });
    expect(aspects.length).toBeGreaterThan(50);
    expect(new Set(aspects)).toEqual(new Set(['red']));
  });

  it('step clear of a player who drives along the sidewalk', () => {
    const traffic = new Traffic(signalled, { cars: 0, people: 300 });
    const player = { x: -150, y: 0, z: 5.4, headingRad: Math.PI / 2, speedMps: 12, lengthM: 4.4, widthM: 1.8 };
    let leastM = Infinity;
    for (; player.x < -20; player.x += player.speedMps / 50) {
      traffic.setObstacle('player', player);
      traffic.advance(1 / 50);
      leastM = Math.min(leastM, roomBetween(traffic.peoplePoses(), player));
    }
    expect(leastM).toBeGreaterThan(0);
    expect(leastM).toBeLessThan(0.6);
  });

  it('come from the seed, from a file as from a build, and go on exactly after a save', () => {
    const graph = JSON.parse(exportLanes(signalled));
    const [first, second, other] = [1, 1, 2].map((seed) => new Traffic(graph, { people: 40, seed }));
    first.advance(47.3);
    other.advance(47.3);
    expect(other.peoplePoses()).not.toEqual(first.peoplePoses());
    second.restore(first.save());
    for (const traffic of [first, second]) traffic.advance(90);
    expect([second.peoplePoses(), second.poses()]).toEqual([first.peoplePoses(), first.poses()]);
    expect(first.statistics().people).toBe(40);
  });

  it('keep their places through an edit elsewhere, and are still not touched', () => {
    const traffic = new Traffic(signalled, { cars: 12, people: 80 });
    traffic.advance(60);
    const before = new Map(peopleOf(traffic.peoplePoses()).map((own) => [own[PERSON.id], own]));
    traffic.setGraph(buildWorld(crossroads({ arms: { north: { via: [{ x: 9, z: -100 }], fit: 'traced' } } })));
    const kept = peopleOf(traffic.peoplePoses()).filter((own) => before.has(own[PERSON.id]));
    expect(kept.length).toBeGreaterThan(40);
    for (const own of kept) expect(own.slice(0, 3)).toEqual(before.get(own[PERSON.id]).slice(0, 3));
    expect(watchStreets(traffic, 120).touches).toBe(0);
  });

  it('keep to the area, and to the number that is set', () => {
    const traffic = new Traffic(signalled, { people: 30, area: { x: 90, z: 0, radiusM: 40 } });
    traffic.advance(120);
    for (const [x, , z] of peopleOf(traffic.peoplePoses())) expect(Math.hypot(x - 90, z)).toBeLessThan(45);
    traffic.setPeople(7);
    expect(traffic.peoplePoses()).toHaveLength(7 * PERSON.stride);
    expect(() => traffic.setPeople(-1)).toThrow(/whole number/);
  });

  it('are none on a graph without walks', () => {
    const traffic = new Traffic({ lanes: signalled.lanes }, { people: 30 });
    traffic.advance(5);
    expect([traffic.peoplePoses().length, traffic.poses().length >= POSE.stride]).toEqual([0, true]);
  });
});

describe('signal plans', () => {
  const wide = { lanesForward: 2, lanesBackward: 2, turnsForward: [['left'], ['straight', 'right']] };
  const planOf = (signals) => {
    const built = buildWorld(crossroads({ hub: { signals }, arms: { east: wide, west: wide } }));
    const nameOf = (id) => `${id.split(':')[0]} ${built.lanes.find((lane) => lane.id === id).turn}`;
    const [{ phases }] = JSON.parse(exportLanes(built)).signals;
    return { built, phases, greens: phases.map(({ lanes }) => [...new Set(lanes.map(nameOf))].sort().join(', ')) };
  };

  it('give turn lanes a phase of their own, and people one', () => {
    expect(planOf({}).greens).toHaveLength(2);
    const { greens, built } = planOf({ protectedTurns: true, pedestrianPhase: true });
    expect(greens.slice(2)).toEqual(['east left, west left', '']);
    expect(greens.slice(0, 2).join()).not.toMatch(/(east|west) left/);
    const seen = watchStreets(new Traffic(built, { cars: 20, people: 40 }), 600);
    expect([seen.touches, seen.longestCarWaitS < 150, seen.longestStandS < 150]).toEqual([0, true, true]);
  });

  it('run as written, with a phase for what was forgotten', () => {
    const phases = [
      { greenS: 20, go: [{ road: 'east' }] },
      { greenS: 7, go: [{ road: 'east', turns: ['straight'] }, { road: 'west' }] },
    ];
    const { built, greens } = planOf({ phases });
    expect(greens).toEqual([
      'east left, east right, east straight',
      'east straight, west left, west right, west straight',
      'north left, north right, north straight, south left, south right, south straight',
    ]);
    const traffic = new Traffic(built, { cars: 0 });
    const pathOf = (turn) => built.lanes.find((lane) => lane.turn === turn && lane.id.startsWith('east')).id;
    const greenS = { left: 0, straight: 0 };
    for (let timeS = 0; timeS < 45; timeS += 0.5) {
      traffic.advance(0.5);
      for (const turn of Object.keys(greenS)) greenS[turn] += traffic.pathState(pathOf(turn)) === 'green' ? 0.5 : 0;
    }
    expect(greenS).toEqual({ left: 20, straight: 27 });
  });

  it('refuse a road that is not there', () => {
    const world = crossroads();
    world.nodes.hub.signals = { phases: [{ greenS: 9, go: [{ road: 'eats' }] }] };
    expect(() => checkWorld(world)).toThrow(/no road "eats".*"east"/s);
  });
});
