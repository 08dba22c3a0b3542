import { describe, expect, it } from 'vitest';
import { DrivingCourse } from '../../src/editor/drive/course.ts';
import { Player } from '../../src/editor/drive/player.ts';
import { buildWorld, checkWorld, type World } from '../../src/index.ts';
import type { PlayerInput } from '../../src/query.ts';

const courseOf = (more: Partial<World>) =>
  new DrivingCourse(buildWorld(checkWorld({ version: 1, nodes: {}, roads: {}, terrain: { kind: 'none' }, ...more })));
const street = (y: number) =>
  courseOf({ nodes: { a: { x: -99, y, z: 0 }, b: { x: 99, y, z: 0 } }, roads: { road: { from: 'a', to: 'b' } } });

function play(player: Player, seconds: number, input: Partial<PlayerInput> = {}) {
  const idle = { throttle: 0, brake: 0, steer: 0, handbrake: false, jump: false, reset: false };
  for (let frame = 0; frame < seconds * 10; frame++) player.advance(0.1, { ...idle, ...input });
}

describe('the player in the viewer', () => {
  it('starts in the nearest lane, facing its way, and stays on the road when that is rebuilt higher', () => {
    const player = new Player(street(0), { x: 20, y: 0, z: 30 });
    const { position, forward } = player.car;
    expect([position.x, position.z, forward.x]).toEqual([20, 1.625, 1].map((value) => expect.closeTo(value, 1)));
    player.moveTo(street(10));
    play(player, 1);
    expect([position.x, position.y]).toEqual([20, 10.5].map((value) => expect.closeTo(value, 0)));
  });

  it('is put back after a fall, far enough from the gap for a run at it', () => {
    const ribbon = { points: [0, 400].map((x) => ({ x, z: 0 })), holes: [{ fromM: 200, toM: 390 }] };
    const player = new Player(courseOf({ ribbons: { ribbon } }), { x: 0, y: 0, z: 0 });
    player.car.place({ x: 195, z: 0, headingRad: Math.PI / 2, speedMps: 15 });
    play(player, 5);
    expect(player.car.grounded).toBe(true);
    expect(player.car.position.x).toBeCloseTo(103, -1);
  });

  it('takes over from the autopilot by steering, and can get out and walk', () => {
    const player = new Player(street(0), { x: 0, y: 0, z: 2 });
    player.toggleAutopilot();
    play(player, 2);
    expect(player.car.speedMps).toBeGreaterThan(8);
    play(player, 0.1, { steer: 0.01 });
    expect(player.pilot).toBeUndefined();
    player.toggleOnFoot();
    const { x } = player.car.position;
    play(player, 2, { throttle: -1 });
    expect(player.walker?.position.x).toBeLessThan(x - 7);
    expect(player.car.speedMps).toBeCloseTo(0, 1);
  });
});
