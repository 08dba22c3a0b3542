import { describe, expect, it } from 'vitest';
import { cross, dot, minus } from '../../src/core/geometry/vec3.ts';
import type { Vec3 } from '../../src/core/geometry/vector.ts';
import { buildRibbon, type RibbonOptions } from '../../src/roads/ribbons/build-ribbon.ts';
import { ribbonSteps } from '../../src/roads/ribbons/build-ribbons.ts';
import { Spline } from '../../src/roads/ribbons/spline.ts';
import { contextOf, runSteps } from '../../src/world/built/jobs.ts';
import { checkWorld } from '../../src/world/document/parse-world.ts';
import type { Ribbon } from '../../src/world/document/schema/ribbon.ts';
import { circle, figureOfEight, hairpin, verticalLoop } from './shapes.ts';

type Triangles = { positions: Float64Array; indices: Uint32Array };

const trianglesOf = ({ positions, indices }: Triangles) =>
  Array.from({ length: indices.length / 3 }, (_, i) =>
    [0, 1, 2].map((k) => [...positions.subarray(indices[i * 3 + k] * 3, indices[i * 3 + k] * 3 + 3)] as Vec3),
  );
const volumeOf = (mesh: Triangles) => trianglesOf(mesh).reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0);
const rangeOf = ({ positions }: Triangles, axis: number) => {
  const values = positions.filter((_, i) => i % 3 === axis);
  return [Math.min(...values), Math.max(...values)].map((value) => Number(value.toFixed(6)) + 0);
};

/** Edges that no other triangle runs back along, between the very same coordinates. */
function openEdges(mesh: Triangles) {
  const edges = new Set(trianglesOf(mesh).flatMap((t) => t.map((from, k) => `${from}>${t[(k + 1) % 3]}`)));
  return [...edges].filter((edge) => !edges.has(edge.split('>').reverse().join('>')));
}

const straight = new Spline([0, 100].map((x) => ({ x, z: 0 })));

describe('buildRibbon', () => {
  it('spends two sections on a straight, or as many as the step asks', () => {
    expect(buildRibbon(straight).mesh.indices.length / 3).toBe(12);
    expect(buildRibbon(straight, { stepM: 10 }).colliders[0].indices.length / 3).toBe(20);
  });

  it('makes a closed slab that faces outward, with capped holes', () => {
    const holes = [
      { fromM: 20, toM: 24 },
      { fromM: 22, toM: 30 },
    ];
    expect(volumeOf(buildRibbon(straight, { holes, thicknessM: 2 }).mesh)).toBeCloseTo(90 * 8 * 2);
    for (const spline of [new Spline(verticalLoop(12)), new Spline(figureOfEight(), { closed: true })]) {
      for (const options of [{}, { holes }]) {
        expect(openEdges(buildRibbon(spline, { ...options, toleranceM: 0.1 }).mesh)).toEqual([]);
      }
    }
  });

  it('makes its colliders of the corners and triangles of its mesh', () => {
    const { mesh, colliders } = buildRibbon(new Spline(verticalLoop(12)), { toleranceM: 0.1 });
    expect(colliders.map(({ surface }) => surface)).toEqual(['road', 'structure']);
    expect(colliders.every(({ positions }) => positions === mesh.positions)).toBe(true);
    expect(colliders.flatMap(({ indices }) => [...indices])).toEqual([...mesh.indices]);
  });

  it.each<[RibbonOptions, number, number[]]>([
    [{ fromM: 10, toM: 35 }, 0, [10, 35]],
    [{ edgeBandM: 1 }, 2, [3, 4]],
    [{ edgeBandM: 1, edgeSide: 'left' }, 2, [-4, -3]],
    [{ edgeBandM: -1, edgeSide: 'left' }, 2, [-5, -4]],
    [{ lateralFromM: -1, lateralToM: 0.5 }, 2, [-1, 0.5]],
    [{ edgeBandM: 1, edgeSide: 'left', edgeInsetM: 0.5 }, 2, [-3.5, -2.5]],
    [{ lateralFromM: 2 }, 2, [2, 4]],
    [{ liftM: 0.3, thicknessM: 0.1 }, 1, [0.2, 0.3]],
  ])('places a band by %j', (options, axis, range) => {
    expect(rangeOf(buildRibbon(straight, options).mesh, axis)).toEqual(range);
  });

  it('runs stretches and holes across the start of a closed spline', () => {
    const spline = new Spline(circle(50), { closed: true });
    const lengthOf = (options: RibbonOptions) => volumeOf(buildRibbon(spline, { ...options, thicknessM: 1 }).mesh) / 8;
    expect(lengthOf({ fromM: spline.lengthM - 10, toM: 15 })).toBeCloseTo(25, 1);
    expect(lengthOf({ holes: [{ fromM: -10, toM: 15 }] })).toBeCloseTo(spline.lengthM - 25, 0);
  });

  it('colours each cross-section by its shade', () => {
    const shade = (distanceM: number) => distanceM / 100;
    const { positions, colors = [] } = buildRibbon(straight, { stepM: 25, color: 0xff0000, shade }).mesh;
    expect([...colors]).toEqual([...positions].map((x, i) => (i % 3 === 0 ? expect.closeTo(x / 100, 5) : 0)));
    expect(buildRibbon(straight, { color: '#808080' }).mesh.colors?.[0]).toBeCloseTo(0.216, 3);
  });

  it('has no face that points down in a hairpin tighter than it is wide', () => {
    const [top] = buildRibbon(new Spline(hairpin(3), { widthM: 10 })).colliders;
    expect(trianglesOf(top).filter(([a, b, c]) => cross(minus(b, a), minus(c, a))[1] < 0)).toEqual([]);
  });

  it.each<[RibbonOptions, string]>([
    [{ stepM: 0 }, 'stepM'],
    [{ stepM: 1e-4 }, 'cross-sections'],
    [{ holes: [{ fromM: 5, toM: 2 }] }, 'holes[0]'],
    [{ liftM: Number.NaN }, 'liftM'],
    [{ color: 'red' }, 'color'],
    [{ edgeBandM: 1, lateralToM: 2 }, 'edgeBandM'],
  ])('refuses %j', (options, message) => {
    expect(() => buildRibbon(straight, options)).toThrow(message);
  });
});

describe('ribbons in a world', () => {
  const build = (ribbons: Record<string, Ribbon>) => {
    const world = checkWorld({ version: 1, nodes: {}, roads: {}, ribbons });
    return runSteps(ribbonSteps(world), contextOf(world));
  };
  const points = [0, 40].map((x) => ({ x, y: 5, z: 0 }));

  it('have a road on top, and bands that share their holes', () => {
    const bands: Ribbon['bands'] = [
      { kind: 'line', side: 'centre' },
      { kind: 'kerb', side: 'left' },
      { kind: 'wall', side: 'right' },
    ];
    const { parts, diagnostics } = build({ a: { points, bands, holes: [{ fromM: 20, toM: 40 }] } });
    expect(diagnostics).toEqual([]);
    expect(parts.map((part) => [part.surface, part.material, part.solid, rangeOf(part, 0)])).toEqual([
      ['road', 'asphalt', true, [0, 20]],
      ['structure', 'concrete', true, [0, 20]],
      ['paint', 'paint-white', false, [0, 20]],
      ['curb', 'paint-red', true, [0, 18]],
      ['curb', 'paint-white', true, [2, 20]],
      ['structure', 'concrete', true, [0, 20]],
    ]);
  });

  it('stand on pillars, but for where another ribbon runs below', () => {
    const upper = { points, pillars: { groundY: -1 } };
    const lower = { points: [-30, 30].map((z) => ({ x: 20, z })) };
    const feetAtMiddle = (ribbons: Record<string, Ribbon>) =>
      trianglesOf(build(ribbons).parts[2]).filter(([[x, y]]) => y === -1 && Math.abs(x - 20) < 5).length;
    expect(feetAtMiddle({ upper })).toBeGreaterThan(0);
    expect(feetAtMiddle({ upper, lower })).toBe(0);
  });

  it('report their faults, and do not stop the others', () => {
    const { parts, diagnostics } = build({
      dot: { points: [points[0], points[0]] },
      tight: { points: hairpin(3), widthM: 10, holes: [{ fromM: 900, toM: 910 }] },
    });
    expect(diagnostics.map(({ code, ids }) => [code, ...ids])).toEqual([
      ['ribbon-unbuilt', 'dot'],
      ['ribbon-folds', 'tight'],
      ['ribbon-hole-beyond-end', 'tight'],
    ]);
    expect(new Set(parts.map(({ owner }) => owner.id))).toEqual(new Set(['tight']));
  });
});
