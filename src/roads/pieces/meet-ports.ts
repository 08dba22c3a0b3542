// Leads roads to the ports of pieces. A road is aligned to its node as ever. It is then cut off at its port, and its last
// length is bent to arrive there square, at the port's height, slope and width.
import type { Connection } from '../../core/geometry/curves/connect.ts';

import { connect } from '../../core/geometry/curves/connect.ts';
import { NO_LENGTH_M, Path } from '../../core/geometry/curves/path.ts';
import type { Point, Pose } from '../../core/geometry/vector.ts';
import { clamp, DEG, distance, shifted, wrapAngle } from '../../core/geometry/vector.ts';
import { formatPath, quote, suggest } from '../../core/input/fault.ts';
import { InputError } from '../../core/input/input-error.ts';
import type { Diagnostic } from '../../world/built/diagnostic.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import type { PropInstance } from '../../world/built/mesh.ts';
import type { Via } from '../../world/document/schema/road.ts';
import type { Plans } from '../alignment/plan-roads.ts';
import { drivableRadiusM } from '../alignment/radius.ts';
import { diagnosticAt } from '../diagnostics.ts';
import type { Network, NetworkEnd, NetworkNode } from '../network.ts';
import type { Port } from '../plan/run-plan.ts';
import type { Arm } from '../run.ts';
import { alongArm, armPose, type Run } from '../run.ts';
import { ON_LINE_M, pieceAt } from './piece-model.ts';

/** By the end of a road. One that found no port has none. */
export type PortsMet = Map<NetworkEnd, Port>;

/** A port that is no more than this many times as wide as its road gives the road its width. A wider one is only met in part. */
const WIDEST_FIT = 1.6;
/** A road that passes this near a port, and this square, is only cut off. */
const EXACT = { offM: 0.001, offRad: 2e-4 };
const SHORTEST_BEND_M = 6;
/** A road bends over this many times the distance that it must move aside. */
const BEND_PER_OFFSET = 20;
/** The port's slope holds for this far, and its width has faded this far out. */
const HELD_M = 1;
const FADED_M = 20;

function placedPort(port: Port, { at, headingRad, scale }: PropInstance): Port {
  const { x, z } = shifted({ x: at[0], z: at[2], headingRad }, -port.z * scale, port.x * scale);
  const reachesM: Port['reachesM'] = [port.reachesM[0] * scale, port.reachesM[1] * scale];
  return {
    ...port,
    x,
    y: at[1] + port.y * scale,
    z,
    headingRad: port.headingRad + headingRad,
    reachesM,
    pieceReachM: port.pieceReachM * scale,
  };
}

/** The port as one road takes it: the whole of it, or a length of the road's own width about its empty. */
function fitted(port: Port, { road: { section } }: NetworkEnd): Port {
  const [leftM, rightM] = port.reachesM;
  const halfWidthM = (leftM + rightM > WIDEST_FIT * section.widthM ? section.widthM : leftM + rightM) / 2;
  const asideM = clamp(0, halfWidthM - leftM, rightM - halfWidthM);
  return {
    ...port,
    ...shifted(port, 0, asideM),
    y: port.y + asideM * port.crossSlope,
    reachesM: [halfWidthM, halfWidthM],
  };
}

const outward = ({ atTo }: NetworkEnd, path: Path) => (atTo ? path.reversed() : path);
const portNamedBy = ({ atTo, road: { stored } }: NetworkEnd) => (atTo ? stored.toPort : stored.fromPort);

/** Roads that name a port get it. Of the others, the road and the port that lie nearest pair up first. */
function pairUp(node: NetworkNode, ports: readonly Port[], plans: Plans, file: string): PortsMet {
  const met: PortsMet = new Map();
  const refusal = ({ road }: NetworkEnd, cause: string, cure: string) =>
    new InputError({
      place: formatPath(['roads', road.id]),
      cause: `${cause} the piece ${quote(file)} at node ${quote(node.id)}.`,
      cure,
    });
  const isFree = (port: Port) => ![...met.values()].includes(port);
  for (const end of node.ends) {
    const name = portNamedBy(end);
    const port = ports.find((own) => own.name === name && isFree(own));
    if (port) met.set(end, port);
    if (port || name === undefined) continue;
    const names = ports.filter(isFree).map((own) => own.name);
    throw refusal(
      end,
      `There is no free port ${quote(name)} in`,
      suggest(name, names, `Name one of ${names.map(quote).join(', ')}.`),
    );
  }
  const pairs = node.ends.flatMap((end) => {
    const path = outward(end, plans.get(end.road)?.path as Path);
    return ports.map((port) => {
      const passing = path.at(path.nearest(port, 0, Math.min(path.lengthM, 2 * distance(node, port))));
      return { end, port, cost: distance(passing, port) + Math.abs(wrapAngle(passing.headingRad - port.headingRad)) };
    });
  });
  for (const { end, port } of pairs.sort((a, b) => a.cost - b.cost))
    if (!met.has(end) && isFree(port)) met.set(end, port);
  return met;
}

/** A path that starts at a node, made to start at a port. */
function startedAt(port: Pose, path: Path, node: Point, radiusM: number): Path {
  const fromM = path.nearest(port, 0, Math.min(path.lengthM, 2 * distance(node, port)));
  const passing = path.at(fromM);
  const [offM, offRad] = [distance(passing, port), Math.abs(wrapAngle(passing.headingRad - port.headingRad))];
  const isExact = offM < EXACT.offM && offRad < EXACT.offRad;
  const bendM = isExact ? SHORTEST_BEND_M / 2 : SHORTEST_BEND_M + BEND_PER_OFFSET * offM + 3 * radiusM * offRad;
  const toM = Math.min(path.lengthM, fromM + bendM);
  const bend = connect(port, path.at(toM), radiusM).path;
  return path.lengthM - toM > NO_LENGTH_M ? Path.join([bend, path.slice(toM, path.lengthM)]) : bend;
}

/** The plans, with those of the roads that end at pieces changed, and the ports that those meet. */
export function meetPorts(network: Network, aligned: Plans, context: BuildContext): { plans: Plans; ports: PortsMet } {
  const plans = new Map(aligned);
  const all: PortsMet = new Map();
  for (const node of network.nodes.filter(({ stored }) => stored.piece)) {
    const { model, file, placement } = pieceAt(node.stored, context);
    const ports = model.ports.map((port) => placedPort(port, placement));
    for (const [end, whole] of pairUp(node, ports, plans, file)) {
      const [port, plan] = [fitted(whole, end), plans.get(end.road) as Connection];
      const axis = shifted(port, 0, (end.atTo ? 1 : -1) * end.road.section.shiftM);
      const path = startedAt(axis, outward(end, plan.path), node, drivableRadiusM(end.road));
      plans.set(end.road, { ...plan, path: outward(end, path) });
      all.set(end, port);
    }
  }
  return { plans, ports: all };
}

/** Gives each run the heights and the width of its ports, as via points would. */
export function holdToPorts(runs: readonly Run[], met: PortsMet): void {
  const ends = new Map([...met].map(([{ road, atTo }, port]) => [`${atTo} ${road.id}`, port]));
  for (const arm of ends.size > 0 ? runs.flatMap(({ arms }) => arms) : []) {
    const { run, atEnd, atTo, road } = arm;
    arm.port = ends.get(`${atTo} ${road.id}`);
    if (!arm.port) continue;
    const { y, grade, crossSlope, reachesM } = arm.port;
    const span = run.spans[atEnd ? run.spans.length - 1 : 0];
    const [way, lengthM] = [atTo ? -1 : 1, span.toM - span.fromM];
    const at = (outM: number, via: Omit<Via, 'x' | 'z'>) => {
      const { x, z } = armPose(arm, outM);
      return { via: { x, z, ...via }, alongM: alongArm(arm, outM) };
    };
    const widthM = reachesM[0] + reachesM[1];
    const fitsWidth = Math.abs(widthM - span.section.widthM) > ON_LINE_M / 4;
    const bankDeg = (-way * Math.atan(crossSlope)) / DEG;
    const held = [0, Math.min(HELD_M, lengthM / 4)].map((outM) =>
      at(outM, { y: y + grade * outM, grade: way * grade, bankDeg, widthM: fitsWidth ? widthM : undefined }),
    );
    const faded = fitsWidth ? [at(Math.min(FADED_M, lengthM / 3), { widthM: span.section.widthM })] : [];
    // The road's own via points that lie in the piece are all at its end now.
    const kept = span.vias.filter(
      ({ alongM }) => Math.abs(alongM - alongArm(arm, 0)) > Math.min(2 * HELD_M, lengthM / 3),
    );
    span.vias = [...kept, ...held, ...faded].sort((a, b) => a.alongM - b.alongM);
  }
}

/** An error for a road that ends at a piece with no port left for it. */
export function portFaults(arm: Arm): Diagnostic[] {
  if (!arm.node.stored.piece || arm.port) return [];
  const message = `Road "${arm.road.id}" ends at the piece of node "${arm.node.id}", which has no port left for it. Add a port to the model, or remove the road.`;
  return [diagnosticAt(arm.run, alongArm(arm, 0), 'error', 'piece-without-port', message, [arm.road.id, arm.node.id])];
}
