import { describe, expect, it } from 'vitest';
import { DEG } from '../../src/core/geometry/vector.ts';
import { heightSurface, Walker } from '../../src/query.ts';
import { plain, plainWithBlock, run } from './grounds.ts';

const north = { moveZ: -1 };
const hill = (slopeDeg: number) => heightSurface((_, z) => Math.max(0, -2 - z) * Math.tan(slopeDeg * DEG));

describe('Walker', () => {
  it('walks no faster on the diagonal, and faces the way it goes', () => {
    const walker = new Walker(plain());
    run(walker, 1, { moveX: 1, moveZ: 1 });
    expect(Math.hypot(walker.velocity.x, walker.velocity.z)).toBeCloseTo(4.5);
    expect(walker.forward.x).toBeCloseTo(Math.SQRT1_2);
  });

  it('takes a step up and down without leaving the ground, and is stopped by a higher one', () => {
    const low = new Walker(plainWithBlock(0.39, { lengthM: 2 }));
    expect(run(low, 2.5, north, () => low.position.y)).toBeCloseTo(0.39);
    expect(run(low, 1, north, () => Number(!low.grounded))).toBe(0);
    expect(low.position.y).toBeCloseTo(0);
    const high = new Walker(plainWithBlock(0.42));
    run(high, 4, north);
    expect([high.position.y, high.position.z]).toEqual([expect.closeTo(0), expect.closeTo(-9.7)]);
  });

  it('slides along a wall', () => {
    const walker = new Walker(plainWithBlock(3), { z: -9 });
    run(walker, 2, { moveX: 1, moveZ: -1 });
    expect(walker.position.z).toBeCloseTo(-9.7);
    expect(walker.position.x).toBeGreaterThan(5);
  });

  it.each([47, 60, 80])('cannot climb %i degrees, even by jumping', (slopeDeg) => {
    const walker = new Walker(hill(slopeDeg));
    expect(run(walker, 3, north, () => walker.position.y)).toBeLessThan(0.2);
    expect(
      run(
        walker,
        5,
        (timeS) => ({ ...north, jump: timeS % 0.2 < 0.1 }),
        () => walker.position.y,
      ),
    ).toBeLessThan(1.3);
  });

  it('climbs a slope within its limit, and slides down one beyond it', () => {
    const climber = new Walker(hill(43));
    run(climber, 3, north);
    expect(climber.position.y).toBeGreaterThan(8);
    const slider = new Walker(hill(55), { z: -6 });
    run(slider, 3, {});
    expect([slider.grounded, slider.position.y]).toEqual([true, expect.closeTo(0)]);
  });

  it('jumps its height, once for each press', () => {
    const walker = new Walker(plain(), { jumpHeightM: 1.5 });
    expect(run(walker, 1.3, { jump: true }, () => walker.position.y)).toBeCloseTo(1.5, 2);
    expect(run(walker, 1, { jump: true }, () => walker.position.y)).toBeCloseTo(0);
  });

  it('jumps onto a ledge within its reach and no other, and not through a ceiling', () => {
    const heightAfterJump = (ledgeM: number) => {
      const walker = new Walker(plainWithBlock(ledgeM), { z: -9 });
      run(walker, 2, { ...north, jump: true });
      return walker.position.y;
    };
    expect([heightAfterJump(0.9), heightAfterJump(1.25)]).toEqual([expect.closeTo(0.9), expect.closeTo(0)]);
    const indoors = new Walker(plainWithBlock(0.2, { y: 2.3 }), { y: 0, z: -20 });
    expect(run(indoors, 1, { jump: true }, () => indoors.position.y)).toBeCloseTo(0.4, 1);
  });

  it('falls off an edge and lands, the same way at any frame rate', () => {
    const walker = new Walker(plainWithBlock(30));
    const play = (frameS: number) => {
      const path: number[] = [];
      walker.place({ x: 0, z: -12 });
      while (walker.stepCount < 500) {
        walker.advance(frameS, (step) => {
          path[step] = walker.position.y + walker.position.z;
          return { moveZ: 1, jump: step === 20 };
        });
      }
      return path.slice(0, 500);
    };
    expect(play(1 / 23)).toEqual(play(1 / 144));
    expect([walker.grounded, walker.position.y]).toEqual([true, expect.closeTo(0)]);
  });
});
