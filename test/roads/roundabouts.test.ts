import { describe, expect, it } from 'vitest';
import { bordersOfRoad, build, errorsOf, movementsOf } from './support.ts';

const onCircle = (radiusM, deg) => ({
  x: radiusM * Math.cos((deg * Math.PI) / 180),
  z: -radiusM * Math.sin((deg * Math.PI) / 180),
});

/** A ring of one 4 m lane, with a street at each bearing, which leaves it `slantDeg` off the radial. */
function roundabout(radiusM, armsDeg, slantDeg = 0) {
  const nodes = {};
  const roads = {};
  for (const [i, deg] of armsDeg.entries()) {
    const next = (i + 1) % armsDeg.length;
    const spanDeg = (armsDeg[next] - deg + 360) % 360;
    const [at, out] = [onCircle(radiusM, deg), onCircle(60, deg + slantDeg)];
    nodes[`r${i}`] = at;
    nodes[`e${i}`] = { x: at.x + out.x, z: at.z + out.z, end: 'open' };
    roads[`arm${i}`] = { from: `e${i}`, to: `r${i}` };
    roads[`ring${i}`] = {
      from: `r${i}`,
      to: `r${next}`,
      via: [1, 2, 3].map((step) => onCircle(radiusM, deg + (spanDeg * step) / 4)),
      lanesForward: 1,
      lanesBackward: 0,
      widthM: 4,
      roundabout: true,
    };
  }
  return build({ nodes, roads });
}

describe('a roundabout', () => {
  it.each([
    ['that is tiny', 4.5, [0, 120, 240], 0],
    ['with five arms close together', 6.2, [0, 80, 135, 230, 280], 0],
    ['whose arms slant in', 9, [0, 120, 240], 55],
  ])('%s keeps its whole island', (_, radiusM, armsDeg, slantDeg) => {
    const built = roundabout(radiusM, armsDeg, slantDeg);
    expect(errorsOf(built)).toEqual([]);
    const islandM2 = -Math.min(...bordersOfRoad(built));
    expect(islandM2 / (Math.PI * (radiusM - 2) ** 2)).toBeGreaterThan(0.97);
  });

  it('lets a car from each arm of a tiny ring reach every arm', () => {
    const pairs = movementsOf(roundabout(6.2, [0, 80, 135, 230, 280])).filter((pair) => /^arm.>arm.$/.test(pair));
    expect(pairs.length).toBe(25);
  });
});
