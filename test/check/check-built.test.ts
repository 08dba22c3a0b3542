import { Document, WebIO } from '@gltf-transform/core';
import { describe, expect, it } from 'vitest';
import { MeshBuilder } from '../../src/core/geometry/mesh-builder.ts';
import { DEG, type Vec3 } from '../../src/core/geometry/vector.ts';
import { type Checked, checkBuilt } from '../../src/pipeline/check/check-built.ts';
import type { MeshPart, Surface } from '../../src/world/built/mesh.ts';
import { lane, quad, slab, straightWith } from './planted.ts';

const OTHER = { kind: 'road', id: 'other' } as const;
const GROUND = { kind: 'terrain', id: 'tile' } as const;
const PLAZA = [slab(0, 100, { halfWidthM: 50 })];

const codesOf = (built: Checked) => checkBuilt(built).map(({ code }) => code);
const withPart = (...parts: MeshPart[]) => straightWith({ parts: [slab(0, 100), ...parts] });
const joinedTo = (points: Vec3[]) =>
  straightWith({
    parts: PLAZA,
    lanes: [
      lane(
        'first',
        [
          [0, 0, 0],
          [50, 0, 0],
        ],
        ['second'],
      ),
      lane('second', points),
    ],
  });

function onlyError(built: Checked, code: string, nearX: number) {
  const errors = checkBuilt(built);
  expect(errors.map((error) => [error.code, error.severity])).toEqual([[code, 'error']]);
  expect(Math.abs(errors[0].at[0] - nearX)).toBeLessThan(2);
  return errors[0];
}

describe('checkBuilt', () => {
  it('passes a sound road', () => expect(checkBuilt(straightWith())).toEqual([]));

  it('finds a hole, also one right at a joint, but not a hairline crack', () => {
    expect(onlyError(straightWith({ parts: [slab(0, 20), slab(21, 100)] }), 'hole', 20).ids).toEqual(['main']);
    onlyError(straightWith({ parts: [slab(0, 49.95), slab(50.05, 100)] }), 'hole', 50);
    expect(codesOf(straightWith({ parts: [slab(0, 49.9996), slab(50.0004, 100)] }))).toEqual([]);
  });

  it('needs road under the outer wheels', () => {
    const narrowed = (halfWidthM: number) =>
      straightWith({ parts: [slab(0, 20), slab(20, 24, { halfWidthM }), slab(24, 100)] });
    onlyError(narrowed(0.78), 'hole', 20);
    expect(codesOf(narrowed(0.82))).toEqual([]);
  });

  it('marks a long fault all along', () => {
    const errors = checkBuilt(straightWith({ parts: [slab(0, 100, { y: -0.31 })] }));
    for (let x = 0; x <= 100; x += 5) expect(errors.some(({ at }) => Math.abs(at[0] - x) <= 12)).toBe(true);
    expect(errors.length).toBeLessThan(12);
  });

  it('finds a ledge over 2 cm, and a sudden ramp', () => {
    const ledge = (y: number) => straightWith({ parts: [slab(0, 30.1), slab(30.1, 100, { y })] });
    onlyError(ledge(0.021), 'bump', 30);
    expect(codesOf(ledge(0.019))).toEqual([]);
    onlyError(
      straightWith({ parts: [slab(0, 30), slab(30, 32, { toY: 0.2 }), slab(32, 100, { y: 0.2 })] }),
      'bump',
      30,
    );
  });

  it('names both roads of an overlap', () => {
    const error = onlyError(withPart(slab(70, 74, { owner: OTHER })), 'overlap', 70);
    expect(error.ids.toSorted()).toEqual(['main', 'other']);
    expect(error.message).toMatch(/"main" and road "other" overlap\. Join them/);
  });

  it('finds a face that points down', () => {
    onlyError(straightWith({ parts: [slab(0, 20), slab(20, 24, { facesDown: true }), slab(24, 100)] }), 'flipped', 20);
  });

  it('gives the clearance under a low deck', () => {
    const deck = (y: number) => withPart(slab(60, 66, { y, surface: 'structure', owner: OTHER, facesDown: true }));
    const error = onlyError(deck(3.9), 'blocked', 60);
    expect(error.message).toMatch(/clearance of 3\.90 m under the structure of road "other"/);
    expect(error.ids).toEqual(['main', 'other']);
    expect(codesOf(deck(4.1))).toEqual([]);
  });

  it('tells a buried road from a tunnel', () => {
    const ground = slab(60, 66, { y: 20, surface: 'ground', owner: GROUND });
    expect(onlyError(withPart(ground), 'blocked', 60).message).toMatch(/tunnel/);
    expect(codesOf(withPart(ground, slab(59, 67, { y: 5, surface: 'structure', facesDown: true })))).toEqual([]);
  });

  it('finds a wall across one wheel track, and lets paint lie', () => {
    const corners: Vec3[] = [
      [40.1, 0, 0.5],
      [40.1, 0, 3],
      [40.1, 1, 3],
      [40.1, 1, 0.5],
    ];
    const wall = quad(corners, 'building', { kind: 'building', id: 'shed' });
    expect(onlyError(withPart(wall), 'blocked', 40).ids).toEqual(['main', 'shed']);
    expect(codesOf(withPart(slab(10, 20, { y: 0.005, surface: 'paint' })))).toEqual([]);
  });

  it('turns and scales props as they stand', () => {
    const arm = quad(
      [
        [-0.5, 3, 0],
        [0.5, 3, 0],
        [0.5, 3, -5],
        [-0.5, 3, -5],
      ],
      'prop',
      OTHER,
    );
    const standing = (headingRad: number, scale: number) =>
      straightWith({
        props: [{ model: 'barrier', meshes: [arm], instances: [{ at: [30, 0, 4], headingRad, scale }] }],
      });
    expect(onlyError(standing(30 * DEG, 1), 'blocked', 32).message).toMatch(/prop "barrier"/);
    expect(codesOf(standing(90 * DEG, 1))).toEqual([]);
    expect(codesOf(standing(0, 1.5))).toEqual([]);
  });

  it("meets a user's own model, placed as its nodes say", async () => {
    const model = new Document();
    const corners = new Float32Array([0, 0, 0, 1, 0, 0, 1, 1, 0]);
    const position = model.createAccessor().setType('VEC3').setArray(corners).setBuffer(model.createBuffer());
    const mesh = model.createMesh().addPrimitive(model.createPrimitive().setAttribute('POSITION', position));
    const board = model.createNode().setMesh(mesh).setScale([2, 2, 2]).setTranslation([3, 0, 0]);
    // A quarter turn about y takes +x to -z.
    model.createScene().addChild(model.createNode().setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]).addChild(board));
    const glb = await new WebIO().writeBinary(model);
    const standingAt = (z: number) =>
      straightWith({
        props: [{ model: 'board', meshes: [], glb, instances: [{ at: [30.1, 0, z], headingRad: 0, scale: 1 }] }],
      });
    onlyError(standingAt(4), 'blocked', 30);
    expect(codesOf(standingAt(-4))).toEqual([]);
  });

  it('finds a gap over 5 cm, and a missing successor', () => {
    onlyError(
      joinedTo([
        [50.06, 0, 0],
        [100, 0, 0],
      ]),
      'gap',
      50,
    );
    expect(
      codesOf(
        joinedTo([
          [50.04, 0, 0],
          [100, 0, 0],
        ]),
      ),
    ).toEqual([]);
    onlyError(
      straightWith({
        lanes: [
          lane(
            'first',
            [
              [0, 0, 0],
              [50, 0, 0],
            ],
            ['lost'],
          ),
        ],
      }),
      'gap',
      50,
    );
  });

  it('finds a kink over 15°', () => {
    const turned = (deg: number) =>
      joinedTo([
        [50, 0, 0],
        [90, 0, 40 * Math.tan(deg * DEG)],
      ]);
    onlyError(turned(16), 'kink', 50);
    expect(codesOf(turned(14))).toEqual([]);
  });

  it('finds a lane of no length', () => {
    expect(
      onlyError(
        joinedTo([
          [50.01, 0, 0],
          [50.01, 0, 0],
        ]),
        'kink',
        50,
      ).message,
    ).toMatch(/no length/);
  });

  it('finds a bend under 3 m radius', () => {
    const bend = (radiusM: number) =>
      joinedTo(
        Array.from({ length: 31 }, (_, i) => [50 + radiusM * Math.sin(i / 20), 0, radiusM * (1 - Math.cos(i / 20))]),
      );
    onlyError(bend(2.8), 'tight', 52);
    expect(codesOf(bend(3.2))).toEqual([]);
  });

  it('finds corners and lane points that are not numbers', () => {
    const broken = slab(500, 510, { surface: 'sidewalk', owner: OTHER });
    broken.positions[4] = Number.NaN;
    expect(onlyError(withPart(broken), 'non-finite', 500).ids).toEqual(['other']);
    onlyError(
      straightWith({
        lanes: [
          lane('first', [
            [0, 0, 0],
            [Infinity, 0, 0],
          ]),
        ],
      }),
      'non-finite',
      0,
    );
  });

  it('lets lanes end only at open ends', () => {
    const built = straightWith();
    built.world.nodes.south = { x: 100, z: 80 };
    built.world.roads.side = { from: 'south', to: 'east', lanesBackward: 0 };
    expect(onlyError(built, 'no-exit', 100).ids).toEqual(['main', 'east']);
    built.world.nodes.east.end = 'open';
    expect(codesOf(built)).toEqual([]);
  });

  describe('on a lane of 2 km, which is driven in stretches', () => {
    const along = (fromX: number, toX: number): Vec3[] => [fromX, toX].map((x) => [x, 0, 0]);
    const long = (parts: MeshPart[], lanes = [lane('long', along(0, 2000))]) => straightWith({ parts, lanes });
    /** Squares of 2 m as one mesh, but for the one at `withoutX`. */
    function paving(y: number, surface: Surface, owner: MeshPart['owner'], withoutX = -1): MeshPart {
      const mesh = new MeshBuilder();
      for (let x = 0; x < 2000; x += 2) {
        const [a, b, c, d] = [0, 1, 2, 3].map((i) => mesh.vertex(x + (i % 3 ? 2 : 0), y, i < 2 ? 1 : -1));
        if (x !== withoutX) mesh.quad(a, b, c, d);
      }
      return { ...slab(0, 1, { surface, owner }), ...mesh.finish() };
    }

    it('finds a hole or a wall wherever it lies, at a cut too', () => {
      expect(codesOf(long([paving(0, 'road', OTHER), paving(-0.1, 'ground', GROUND)]))).toEqual([]);
      for (const x of [126, 128, 198, 200, 1024, 1800]) {
        onlyError(long([paving(0, 'road', OTHER, x)]), 'hole', x);
        const step = slab(x - 0.1, x + 0.1, { y: 1, surface: 'ground', owner: GROUND });
        onlyError(long([slab(0, 2000), step]), 'blocked', x);
      }
    });

    it('measures the gap to a successor that starts far away', () => {
      const lanes = [lane('long', along(0, 1000), ['far']), lane('far', along(1900, 2000))];
      expect(onlyError(long([slab(0, 2000)], lanes), 'gap', 1000).message).toMatch(/starts 900\.00 m away/);
    });

    it('finds a lane that crosses it once', () => {
      const across = {
        ...lane(
          'across',
          [-300, 300].map((z) => [1500, 0, z]),
        ),
        road: 'other',
      };
      const errors = checkBuilt(long([slab(0, 2000, { halfWidthM: 300 })], [lane('long', along(0, 2000)), across]));
      expect(errors.filter(({ code }) => code === 'lanes-meet')).toMatchObject([{ ids: ['main', 'other'] }]);
    });
  });

  it('copes with ground that is thousands of kilometres wide', () => {
    const ground = (y: number) => withPart(slab(-9e6, 9e6, { y, surface: 'ground', owner: GROUND, halfWidthM: 9e6 }));
    expect(codesOf(ground(-1))).toEqual([]);
    expect(new Set(codesOf(ground(0.05)))).toEqual(new Set(['blocked']));
  });
});
