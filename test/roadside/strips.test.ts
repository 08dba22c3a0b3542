import { describe, expect, it } from 'vitest';
import type { MeshPart } from '../../src/world/built/mesh.ts';
import { build, chain, layersAt, star, topAt, trianglesOf } from './worlds.ts';

const city = { profile: 'city' };
const solid = (parts: MeshPart[]) => parts.filter((part) => part.solid);

/** For each triangle: metres of texture to a metre in plan, in each of many directions. */
function densitiesOf(part: MeshPart): number[] {
  return trianglesOf(part).flatMap(([a, b, c], i) => {
    const [ta, tb, tc] = [0, 1, 2].map((k) => part.uvs.subarray(2 * part.indices[3 * i + k]));
    const area = (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]);
    if (Math.abs(area) < 1e-6) return [];
    return Array.from({ length: 16 }, (_, step) => {
      const [dx, dz] = [Math.cos((step * Math.PI) / 16), Math.sin((step * Math.PI) / 16)];
      const s = (dx * (c[2] - a[2]) - dz * (c[0] - a[0])) / area;
      const t = (dz * (b[0] - a[0]) - dx * (b[2] - a[2])) / area;
      return Math.hypot(...[0, 1].map((k) => s * (tb[k] - ta[k]) + t * (tc[k] - ta[k])));
    });
  });
}

describe.each(['polar', 'mirrored'] as const)('%s corners', (cornerUvs) => {
  it.each([25, 50, 90, 130])('keep texel density within 1.5 times at %i degrees', (deg) => {
    const plan = star({ 0: city, [deg]: { profile: 'avenue' }, 230: { profile: 'residential' } });
    plan.nodes.end230.end = 'cul-de-sac';
    const walks = build({ ...plan, cornerUvs }).parts.filter(({ surface }) => surface === 'sidewalk');
    const stretches = walks.flatMap(densitiesOf);
    expect(stretches.length).toBeGreaterThan(1000);
    expect(Math.max(...stretches)).toBeLessThan(1.5);
    expect(Math.min(...stretches)).toBeGreaterThan(1 / 1.5);
  });

  it('keep the courses parallel to the curb', () => {
    const { parts } = build({ ...star({ 0: city, 90: city, 180: city }, { crossings: false }), cornerUvs });
    const walk = parts.find(({ surface, owner }) => surface === 'sidewalk' && owner.id === 'hub') as MeshPart;
    // The corner's centre, for a radius of 6 m between roads 6.5 m wide.
    const onCorner = Array.from({ length: walk.uvs.length / 2 }, (_, i) => {
      const [dx, dz] = [walk.positions[3 * i] - 9.25, walk.positions[3 * i + 2] + 9.25];
      return dx < 0 && dx > -6 && dz > 0 && dz < 6 ? [Math.hypot(dx, dz) + walk.uvs[2 * i + 1]] : [];
    }).flat();
    expect(onCorner.length).toBeGreaterThan(20);
    for (const radiusM of onCorner) expect(radiusM).toBeCloseTo(6 - 0.55, 1);
  });
});

it('gives mirrored corners parallel joints, where polar ones fan out', () => {
  const jointDirections = (cornerUvs: 'polar' | 'mirrored') => {
    const { parts } = build({ ...star({ 0: city, 90: city, 180: city }, { crossings: false }), cornerUvs });
    const walk = parts.find(({ surface, owner }) => surface === 'sidewalk' && owner.id === 'hub') as MeshPart;
    const directionsDeg = trianglesOf(walk).map(([a, b, c], i) => {
      const [ua, ub, uc] = [0, 1, 2].map((k) => walk.uvs[2 * walk.indices[3 * i + k]]);
      const [dx, dz] = [0, 2].map((axis) => (ub - ua) * (c[axis] - a[axis]) - (uc - ua) * (b[axis] - a[axis]));
      return Math.round((Math.atan2(Math.abs(dx), Math.abs(dz)) * 180) / Math.PI / 5);
    });
    return new Set(directionsDeg).size;
  };
  expect(jointDirections('mirrored')).toBeLessThan(7);
  expect(jointDirections('polar')).toBeGreaterThan(10);
});

it('gives a curb a sharp foot and a rounded edge: its top is lit from above and its face from the road', () => {
  const { positions, normals } = build(chain([city])).parts.find(({ surface }) => surface === 'curb') as MeshPart;
  const ups = [...normals.filter((_, i) => i % 3 === 1)];
  const heights = [...positions.filter((_, i) => i % 3 === 1)];
  const upsAt = (isTop) =>
    new Set(ups.flatMap((up, i) => (heights[i] > Math.min(...heights) + 0.1 === isTop ? up.toFixed(1) : [])));
  expect(upsAt(false)).toEqual(new Set(['1.0', '0.2']));
  expect(Math.min(...[...upsAt(true)].map(Number))).toBeGreaterThan(0.5);
  expect(upsAt(true)).toContain('1.0');
});

it('keeps one curb and one sidewalk all through a change of style', () => {
  const parts = solid(build(chain([city, { profile: 'residential' }])).parts);
  for (let z = -130; z < -110; z += 1.1) {
    const across = Array.from({ length: 80 }, (_, i) => topAt(parts, 0.1 * i + 0.01, z)?.part);
    const walks = new Set(across.filter((part) => part?.surface === 'sidewalk').map((part) => part?.material));
    expect(walks.size).toBe(1);
  }
});

it.each(['city', 'residential'])('drops the curbs of a %s street at its crossings', (profile) => {
  const { parts, junctions } = build(star({ 0: { profile }, 90: { profile }, 180: { profile } }, { crossings: true }));
  const { at } = junctions[0].arms.find(({ road }) => road === 'arm180') ?? junctions[0];
  const behindCurbM = profile === 'city' ? 3.81 : 3.78;
  for (const side of [-1, 1]) {
    const atCrossing = topAt(parts, side * behindCurbM, at[2] - 2.6);
    expect(atCrossing?.part.surface).toBe('sidewalk');
    expect(atCrossing?.y).toBeLessThan(0.03);
    expect(topAt(parts, side * behindCurbM, at[2] - 0.1)?.y).toBeGreaterThan(0.1);
  }
});

describe('medians', () => {
  const avenue = { profile: 'avenue' };

  it('end in a round nose before a junction', () => {
    const { parts, junctions } = build(star({ 0: avenue, 90: avenue, 180: avenue }));
    const endZ = junctions[0].arms.find(({ road }) => road === 'arm180')?.at[2] ?? Number.NaN;
    const top = (x: number, z: number) => topAt(solid(parts), x, z)?.part;
    expect(top(0, 60)?.material).toBe('grass');
    expect(top(1.15, 60)?.surface).toBe('curb');
    expect([top(0.01, endZ + 0.35)?.surface, top(1, endZ + 0.35)?.surface]).toEqual(['curb', 'road']);
    expect(top(0, endZ - 0.1)?.surface).toBe('road');
  });

  it('open in a transition, after a hatched wedge', () => {
    const { parts } = build(chain([city, avenue]));
    const along = Array.from({ length: 400 }, (_, i) => topAt(solid(parts), 0.01, -80 - 0.1 * i)?.part.surface);
    expect(along.filter((surface, i) => surface !== along[i - 1])).toEqual(['road', 'curb', 'ground']);
  });

  it('are paved on a bridge', () => {
    const { parts } = build(chain([{ ...avenue, structure: 'bridge' }]));
    expect(topAt(parts, 0.1, -60)?.part.material).toBe('concrete');
  });
});

it('runs a guard rail on posts, and buries its ends', () => {
  const { parts, props } = build(chain([{ profile: 'highway' }, { profile: 'highway' }]));
  const rails = parts.filter(({ material }) => material === 'metal');
  const heightM = (z: number) =>
    (layersAt(rails, 10.799, z).at(-1)?.y ?? Number.NaN) - (topAt(parts, 10.65, z)?.y ?? 0);
  for (const z of [-30, -119.9, -120.1]) expect(heightM(z)).toBeCloseTo(0.75, 1);
  for (const z of [-0.1, -239.9]) expect(heightM(z)).toBeLessThan(0.05);
  expect(props.find(({ model }) => model === 'rail-post')?.instances).toHaveLength(2 * 58);
});

it('closes a road and its banks at an open end', () => {
  const ends = build(chain([city])).parts.filter(({ material }) => material === 'dirt');
  const triangles = ends.flatMap(trianglesOf).filter(([a]) => Math.abs(a[2]) < 1e-6);
  const areaM2 = triangles.reduce(
    (sum, [a, b, c]) => sum + ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2,
    0,
  );
  // A trapezoid 12.8 m wide on top and 1.5 m deep, its sidewalks, and 0.3 m more below. The sign says it faces south.
  expect(areaM2).toBeGreaterThan(30);
  expect(areaM2).toBeLessThan(31);
});

it('refuses a material on a paved strip, which it could not honour', () => {
  const profiles = { own: { sides: [{ kind: 'cycle' as const, material: 'paving' }] } };
  expect(() => build({ ...chain([{ profile: 'own' }]), profiles })).toThrow(/made of the profile's "material"/);
});
