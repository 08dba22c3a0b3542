import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import type { Vec3 } from '../../src/core/geometry/vector.ts';

export interface SumoLane {
  id: string;
  edge: string;
  isInternal: boolean;
  type: string;
  speedMps: number;
  points: Vec3[];
}

export interface SumoConnection {
  from: SumoLane;
  to: SumoLane;
  via?: SumoLane;
  /** The node that it crosses. */
  node: string;
  hasSignal: boolean;
}

export interface SumoNet {
  file: string;
  lanes: SumoLane[];
  connections: SumoConnection[];
}

/** The flags that docs/opendrive.md gives. */
const NETCONVERT_FLAGS = [
  ...['--opendrive.internal-shapes', '--opendrive.curve-resolution', '0.5'],
  ...['--no-turnarounds', '--offset.disable-normalization'],
  ...['--default.junctions.radius', '0', '--junctions.small-radius', '0'],
];
const DEBIAN_HOME = '/usr/share/sumo';

/** Runs one of SUMO's programs, and throws if it reports an error. */
function run(program: string, flags: string[]): string {
  const SUMO_HOME = process.env.SUMO_HOME ?? (existsSync(DEBIAN_HOME) ? DEBIAN_HOME : undefined);
  const { status, stdout, stderr } = spawnSync(program, [...flags, '--xml-validation', 'never'], {
    encoding: 'utf8',
    env: { ...process.env, SUMO_HOME },
    maxBuffer: 2 ** 26,
  });
  const errors = stderr.split('\n').filter((line) => line.startsWith('Error'));
  if (status !== 0 || errors.length > 0) throw new Error(`${program} failed: ${errors.join('\n') || stderr}`);
  return stdout;
}

export function netconvert(xodr: string, folder: string): SumoNet {
  const [input, file] = [join(folder, 'world.xodr'), join(folder, 'world.net.xml')];
  writeFileSync(input, xodr);
  run('netconvert', ['--opendrive-files', input, '-o', file, '--precision', '3', ...NETCONVERT_FLAGS]);
  return { file, ...readNet(readFileSync(file, 'utf8')) };
}

function readNet(text: string): Omit<SumoNet, 'file'> {
  const lanes = new Map<string, SumoLane>();
  const nodesAfter = new Map<string, string>();
  const connections: SumoConnection[] = [];
  let edge: Record<string, string> = {};
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'edge') {
      edge = attributes;
      nodesAfter.set(edge.id, edge.to);
    } else if (name === 'lane') {
      const { id, type, speed, shape } = attributes;
      const points = shape.split(' ').map((point): Vec3 => {
        const [east, north, up = 0] = point.split(',').map(Number);
        return [east, up, -north];
      });
      const isInternal = edge.function === 'internal';
      lanes.set(id, { id, edge: edge.id, isInternal, type, speedMps: Number(speed), points });
    } else if (name === 'connection') {
      const { from, fromLane, to, toLane, via, tl } = attributes;
      connections.push({
        from: lanes.get(`${from}_${fromLane}`) as SumoLane,
        to: lanes.get(`${to}_${toLane}`) as SumoLane,
        via: lanes.get(via),
        node: nodesAfter.get(from) ?? '',
        hasSignal: tl !== undefined,
      });
    }
  });
  parser.write(text).close();
  return { lanes: [...lanes.values()], connections };
}

/** Sends one car along each route, one after another. */
export function drive(net: SumoNet, routes: string[][], folder: string) {
  const [file, tripsFile] = [join(folder, 'cars.rou.xml'), join(folder, 'trips.xml')];
  const cars = routes.map(
    (edges, i) =>
      `<vehicle id="${i}" depart="${20 * i}" departLane="best"><route edges="${edges.join(' ')}"/></vehicle>`,
  );
  writeFileSync(file, `<routes>${cars.join('\n')}</routes>`);
  const end = String(20 * routes.length + 1000);
  run('sumo', [
    ...['-n', net.file, '-r', file, '--tripinfo-output', tripsFile, '--end', end, '--no-step-log'],
    ...['--time-to-teleport', '-1', '--xml-validation.net', 'never', '--xml-validation.routes', 'never'],
  ]);
  return { cars: routes.length, arrived: readFileSync(tripsFile, 'utf8').split('<tripinfo ').length - 1 };
}
