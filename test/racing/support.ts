import { readFileSync } from 'node:fs';
import { importWorld } from '../../src/import/import-world.ts';
import type { Vehicle } from '../../src/query.ts';
import type { BuiltWorld } from '../../src/world/built/built-world.ts';
import type { World } from '../../src/world/document/schema/world.ts';
import { worldOf } from '../roads/support.ts';
import { casePath } from '../support/paths.ts';

export const TRACKS = [
  'monaco.geojson',
  'monza.csv',
  'norisring.csv',
  'silverstone.geojson',
  'spa.csv',
  'suzuka.csv',
  'zandvoort.csv',
];

export const importCase = (name: string) => importWorld(readFileSync(casePath(`circuits/${name}.csv`)));

/** Clockwise from a start line on its north straight, with a hairpin at one end and a fast bend at the other. */
export function stadium(road: Partial<World['roads'][string]> = {}): World {
  const corners = [
    [420, 0],
    [470, 25],
    [420, 50],
    [100, 50],
    [-100, 260],
    [-420, 260],
    [-540, 130],
    [-420, 0],
  ];
  const via = corners.map(([x, z]) => ({ x, z }));
  const lap = {
    from: 'start',
    to: 'start',
    profile: 'race',
    fit: 'traced',
    minRadiusM: 20,
    trackside: 'circuit',
    via,
  } as const;
  return worldOf({
    nodes: { start: { x: 0, z: 0, startLine: true, gridSlots: 10, gantry: true } },
    roads: { lap: { ...lap, bends: 'eased', ...road } },
    terrain: { kind: 'flat' },
  });
}

export const hasWheelOff = ({ wheels }: Vehicle) =>
  wheels.some(({ grounded, hit }) => grounded && hit.surface !== 'road');

/** The gap between two cars of one size, along or across the first, whichever is greater. Below 0 they overlap. */
export function gapM(a: Vehicle, b: Vehicle): number {
  const [x, z] = [b.position.x - a.position.x, b.position.z - a.position.z];
  const aheadM = Math.abs(x * a.forward.x + z * a.forward.z) - a.spec.lengthM;
  return Math.max(aheadM, Math.abs(x * a.right.x + z * a.right.z) - a.spec.widthM);
}

export const propsOf = ({ props }: BuiltWorld, model: string) =>
  props.find((batch) => batch.model === model)?.instances ?? [];

export const markingsOf = ({ parts }: BuiltWorld, kind: string) =>
  parts.flatMap(({ paint }) => paint?.markings.filter((marking) => marking.kind === kind) ?? []);
