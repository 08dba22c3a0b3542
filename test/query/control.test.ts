import { PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { ChaseCamera, Controls, type GamepadState, Vehicle } from '../../src/query.ts';
import { plain, plainWithBlock } from './grounds.ts';

describe('Controls', () => {
  function setUp(pads: (GamepadState | null)[] = []) {
    const keyboard = new EventTarget();
    const send = (type: string, code?: string, rest = {}) =>
      keyboard.dispatchEvent(Object.assign(new Event(type, { cancelable: true }), { code, ...rest }));
    return { send, controls: new Controls({ keyboard, gamepads: () => pads }) };
  }

  it('follows the keys, and lets go of them when the window loses the focus', () => {
    const { send, controls } = setUp();
    for (const code of ['KeyW', 'ArrowLeft', 'Space']) send('keydown', code);
    expect(controls.read()).toMatchObject({ throttle: 1, steer: -1, handbrake: true, jump: true });
    send('keyup', 'KeyW');
    expect(controls.read()).toMatchObject({ throttle: 0, steer: -1 });
    send('blur');
    expect(controls.read()).toMatchObject({ steer: 0, handbrake: false });
  });

  it('counts a tap between two frames, and a held reset once', () => {
    const { send, controls } = setUp();
    for (const type of ['keydown', 'keyup']) send(type, 'Space');
    send('keydown', 'KeyR');
    expect(controls.read()).toMatchObject({ jump: true, reset: true });
    expect(controls.read()).toMatchObject({ jump: false, reset: false });
  });

  it('leaves shortcuts and other keys to the page, and all keys once disposed of', () => {
    const { send, controls } = setUp();
    expect([send('keydown', 'KeyR', { ctrlKey: true }), send('keydown', 'Tab'), send('keydown', 'KeyW')]).toEqual([
      true,
      true,
      false,
    ]);
    controls.dispose();
    expect([send('keydown', 'KeyW'), controls.read().throttle]).toEqual([true, 0]);
  });

  it("reads a gamepad's triggers and stick, but not its drift", () => {
    const pad = { axes: [0.1], buttons: Array.from({ length: 16 }, (_, i) => ({ value: i === 7 ? 0.6 : 0 })) };
    const { controls } = setUp([null, pad]);
    expect(controls.read()).toMatchObject({ throttle: 0.6, steer: 0 });
    pad.axes[0] = -1;
    expect(controls.read().steer).toBe(-1);
  });
});

describe('ChaseCamera', () => {
  it('keeps a sliding car in the middle of the view, from behind and above', () => {
    const car = new Vehicle(plain(), { speedMps: 30 });
    const chase = new ChaseCamera();
    const camera = new PerspectiveCamera();
    for (let frame = 0; frame < 120; frame++) {
      car.advance(1 / 60, { steer: 1, throttle: 1, handbrake: frame < 40 });
      chase.follow(car, 1 / 60);
      chase.applyTo(camera);
      camera.updateMatrixWorld();
      const seen = new Vector3().copy(car.drawnPosition).project(camera);
      expect(Math.hypot(seen.x, seen.y)).toBeLessThan(0.4);
      expect(camera.position.y).toBeGreaterThan(2);
      expect(camera.position.clone().sub(car.position).dot(new Vector3().copy(car.forward))).toBeLessThan(-3);
    }
    expect(camera.fov).toBeGreaterThan(60);
  });

  it('comes in front of a wall', () => {
    const chase = new ChaseCamera();
    chase.follow(new Vehicle(plainWithBlock(9), { z: -7, headingRad: Math.PI }), 0);
    expect(chase.position.z).toBeGreaterThan(-9.8);
    expect(chase.position.z).toBeLessThan(-9);
  });
});
