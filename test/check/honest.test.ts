// The verdict must be right both ways: no error where a car can drive, and one wherever it cannot.
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../src/cli/summary.ts';
import { outcomeOf } from '../../src/export/gltf/json-files.ts';
import { buildWorld } from '../../src/pipeline/build-world.ts';
import { checkWorld, parseWorld } from '../../src/world/document/parse-world.ts';
import { inspectBuilt } from '../support/judges.ts';
import { casePath } from '../support/paths.ts';

const caseOf = (name: string) => parseWorld(readFileSync(casePath(`worlds/${name}.json`)));
const files = new Map([['donut.glb', readFileSync(casePath('worlds/donut.glb'))]]);
const build = (world) => buildWorld(checkWorld({ version: 1, nodes: {}, roads: {}, ...world }), { files });
const codesOf = ({ diagnostics }) => [...new Set(diagnostics.map(({ severity, code }) => `${severity} ${code}`))];
const roadsWithLanes = ({ lanes }) => new Set(lanes.map(({ road }) => road));

function grid(columns: number, rows: number, eastM: number, southM: number, profile = 'plain') {
  const [nodes, roads] = [{}, {}];
  for (let i = 0; i < columns; i++) {
    for (let j = 0; j < rows; j++) {
      const to = `n${i}-${j}`;
      nodes[to] = { x: i * eastM, z: j * southM };
      if (i > 0) roads[`east${i}-${j}`] = { from: `n${i - 1}-${j}`, to, profile, fit: 'traced' };
      if (j > 0) roads[`south${i}-${j}`] = { from: `n${i}-${j - 1}`, to, fit: 'traced' };
    }
  }
  return { profiles: caseOf('close-aisles').profiles, nodes, roads };
}

describe('roads that form a grid', () => {
  it('keep their lanes where parking aisles all but touch', async () => {
    const built = build(caseOf('close-aisles'));
    expect([...roadsWithLanes(built)]).toEqual(expect.arrayContaining(['ad', 'be', 'cf']));
    expect([built.diagnostics, (await inspectBuilt(built)).faults]).toEqual([[], []]);
  });

  it.each([
    [2, 3, 80, 8, 'aisle'],
    [3, 4, 80, 8, 'plain'],
    [3, 4, 80, 18, 'aisle'],
    [4, 4, 15, 15, 'plain'],
  ])('keep them at %i by %i nodes, %i by %i m apart, as %s', (...size) => {
    const world = grid(...size);
    const built = build(world);
    expect(Object.keys(world.roads).filter((id) => id.startsWith('east') && !roadsWithLanes(built).has(id))).toEqual(
      [],
    );
    expect(built.diagnostics).toEqual([]);
  });

  it('are an error where there is no room for any lane', () => {
    const built = build(grid(4, 4, 2, 2));
    expect(codesOf(built)).toContain('error road-without-lanes');
    expect(summaryOf(outcomeOf(built))).toContain('Some places cannot be driven');
  });
});

describe('lanes whose cars could meet', () => {
  it('are an error where a node lies on another road', () => {
    const errors = build(caseOf('node-on-another-road')).diagnostics;
    expect(codesOf({ diagnostics: errors })).toEqual(['error lanes-meet']);
    expect(errors.flatMap(({ ids }) => ids)).toEqual(expect.arrayContaining(['road-6', 'road-9', 'road-18']));
  });

  const beside = (apartM: number) =>
    build({
      nodes: { a: { x: 0, z: 0 }, b: { x: 90, z: 0 }, c: { x: 0, z: apartM }, d: { x: 90, z: apartM } },
      roads: { ab: { from: 'a', to: 'b', lanesBackward: 0 }, dc: { from: 'd', to: 'c', lanesBackward: 0 } },
    });

  it('are an error where they run side by side and never cross', () => {
    expect(codesOf(beside(1))).toEqual(['error lanes-meet']);
    expect(codesOf(beside(2.5))).toEqual([]);
  });

  it('are kept apart where one-way roads fork from the node that they start at', () => {
    const nodes = { a: { x: 0, z: 0 }, b: { x: 120, z: 0 }, c: { x: 120, z: 25 } };
    const roads = {
      ab: { from: 'a', to: 'b', lanesForward: 3, lanesBackward: 0 },
      ac: { from: 'a', to: 'c', lanesBackward: 0 },
    };
    const built = build({ nodes, roads });
    expect([built.diagnostics, built.lanes.length]).toEqual([[], 4]);
  });
});

describe('a bank', () => {
  it.each([28, 45, -60, 60])('of %i degrees has no hole', async (bankDeg) => {
    const world = caseOf('steep-bank');
    const built = build({ ...world, roads: { r: { ...world.roads.r, bankDeg } } });
    expect(built.lanes[0].crossSlopes[0]).toBeCloseTo(-Math.tan((bankDeg * Math.PI) / 180), 2);
    expect([built.diagnostics, (await inspectBuilt(built)).faults]).toEqual([[], []]);
  });

  it('under a turning circle is named as a slope', () => {
    const { diagnostics } = build(caseOf('steep-dead-end'));
    expect(codesOf({ diagnostics })).toEqual(['warning steep-turning-circle']);
    expect(diagnostics[0].message).toMatch(/node "a" lies on a slope of 4\d/);
  });
});

describe('what the user wrote', () => {
  const lots = caseOf('own-model-among-lots');
  const donutsOf = ({ props }) => props.find(({ model }) => model === 'donut')?.instances.map(({ at }) => at[0]);

  it('stands among made-up houses', () => {
    const built = build(lots);
    expect([donutsOf(built), built.diagnostics]).toEqual([[60, 100, 140], []]);
  });

  it.each([
    ['tree-left-out', { trees: [{ x: 100, z: 0, model: 'donut' }] }],
    ['model-left-out', { trees: [] }],
  ])('or is named by %s', (code, keys) => {
    const built = build({ ...lots, ...keys });
    expect(donutsOf(built)).toBeUndefined();
    expect(built.diagnostics).toMatchObject([{ code, ids: ['donut'] }]);
  });

  it('is named where an area has no ground', () => {
    const outline = [
      [0, 0],
      [50, 0],
      [50, 50],
    ];
    expect(codesOf(build({ areas: { pond: { kind: 'water', outline } } }))).toEqual(['warning area-without-ground']);
  });

  it('is an error where a ribbon runs under the ground', () => {
    const ribbonAt = (y: number) =>
      build({
        terrain: { kind: 'flat' },
        ribbons: {
          r: {
            points: [
              { x: 0, y: 1, z: 0 },
              { x: 90, y, z: 0 },
            ],
          },
        },
      });
    expect(ribbonAt(-3).diagnostics).toMatchObject([{ code: 'ribbon-under-ground', severity: 'error', ids: ['r'] }]);
    expect(ribbonAt(0).diagnostics).toEqual([]);
    expect(summaryOf(outcomeOf(ribbonAt(0)))).not.toContain('can be driven');
  });
});
