import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { Random } from '../../src/core/random/random.ts';

const DEBIAN_HOME = '/usr/share/sumo';
export const SUMO_ENV = { ...(existsSync(DEBIAN_HOME) && { SUMO_HOME: DEBIAN_HOME }), ...process.env };
const OFFLINE = ['--xml-validation', 'never', '--no-warnings'];
/** Cars start only on edges that have room for one. */
const SHORTEST_START_M = 20;
const FASTEST_MPS = 20;

/** Writes a SUMO network of a map's streets, and for each car a random walk that lasts `seconds` at least. */
export function writeSumoScenario(folder: string, osmFile: string, cars: number, seconds: number): void {
  const net = join(folder, 'net.xml');
  const streetsOnly = [
    '--keep-edges.by-vclass',
    'passenger',
    '--remove-edges.by-type',
    'highway.service,highway.track',
  ];
  const recommended = [
    '--geometry.remove',
    '--junctions.join',
    '--tls.guess-signals',
    '--tls.discard-simple',
    '--tls.join',
  ];
  execFileSync('netconvert', ['--osm-files', osmFile, '-o', net, ...streetsOnly, ...recommended, ...OFFLINE], {
    env: SUMO_ENV,
    stdio: 'pipe',
  });

  const edges = endlessEdges(readFileSync(net, 'utf8'));
  const starts = [...edges.values()].flatMap((edge) =>
    Array<Edge>(Math.floor(edge.lengthM / SHORTEST_START_M)).fill(edge),
  );
  const random = new Random(1);
  const vehicles = random
    .shuffle(starts)
    .slice(0, cars)
    .map((start, id) => {
      const route = [start];
      for (let edge = start, lengthM = 0; lengthM < seconds * FASTEST_MPS; lengthM += edge.lengthM) {
        edge = random.pick(edge.onward.length > 0 ? edge.onward : edge.back);
        route.push(edge);
      }
      return `<vehicle id="${id}" type="car" depart="0" departPos="random_free" departLane="best"><route edges="${route.map((edge) => edge.id).join(' ')}"/></vehicle>`;
    });
  writeFileSync(
    join(folder, 'routes.xml'),
    `<routes><vType id="car" length="4.4" width="1.8"/>\n${vehicles.join('\n')}</routes>`,
  );
}

interface Edge {
  id: string;
  lengthM: number;
  onward: Edge[];
  back: Edge[];
}

/** The edges from which a car can go on for ever, so that none arrives and their number stays the same. */
function endlessEdges(xml: string): Map<string, Edge> {
  const edges = new Map<string, Edge>();
  const parser = new SaxesParser();
  let open: Edge | undefined;
  parser.on('opentag', ({ name, attributes: { id, length, from, to, dir, via } }) => {
    if (name === 'edge') open = id.startsWith(':') ? undefined : { id, lengthM: 0, onward: [], back: [] };
    if (name === 'lane' && open) edges.set(open.id, Object.assign(open, { lengthM: Number(length) }));
    const next = name === 'connection' && via ? edges.get(to) : undefined;
    if (next) edges.get(from)?.[dir === 't' ? 'back' : 'onward'].push(next);
  });
  parser.write(xml).close();
  for (let size = 0; size !== edges.size; ) {
    size = edges.size;
    for (const edge of edges.values()) {
      edge.onward = edge.onward.filter(({ id }) => edges.has(id));
      edge.back = edge.back.filter(({ id }) => edges.has(id));
      if (edge.onward.length + edge.back.length === 0) edges.delete(edge.id);
    }
  }
  return edges;
}

/** Runs the scenario from the start, with no output but its last figures. */
export function runSumo(folder: string, seconds: number, stepS: number): { cpuS: number; running: number } {
  const files = ['-n', join(folder, 'net.xml'), '-r', join(folder, 'routes.xml')];
  const options = [
    '--end',
    `${seconds}`,
    '--step-length',
    `${stepS}`,
    '--no-step-log',
    '--verbose',
    '--xml-validation.net',
    'never',
  ];
  // Node cannot tell a child's processor time. The shell's `times` prints it, as user and system, on its last line.
  const log = execFileSync('sh', ['-c', 'sumo "$@" && times', 'sh', ...files, ...options, ...OFFLINE], {
    env: SUMO_ENV,
    encoding: 'utf8',
  });
  const times = [...log.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const cpuS = times.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { cpuS, running: Number(/Running: (\d+)/.exec(log)?.[1]) };
}
