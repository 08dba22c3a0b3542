import { aimEnd, aimStart } from '../core/geometry/curves/connect.ts';
import { Path } from '../core/geometry/curves/path.ts';
import { DEG, distance, type Point, wrapAngle } from '../core/geometry/vector.ts';
import type { Plans } from './alignment/plan-roads.ts';
import { drivableRadiusM } from './alignment/radius.ts';
import { chainsOf } from './chains.ts';
import { isJoint, type Network, type NetworkEnd, type NetworkNode, otherEndAt } from './network.ts';
import { haveSameShape } from './profile/section.ts';
import { Run, type Span } from './run.ts';

/** Two roads whose ports or arcs meet more sharply than this make a corner, which is built as a junction. */
const MAX_KINK_RAD = 5 * DEG;

const sectionFrom = ({ road, atTo }: NetworkEnd) => (atTo ? road.section.reversed : road.section);

export function makeRuns(network: Network, plans: Plans): Run[] {
  const pathFrom = ({ road, atTo }: NetworkEnd) => {
    const path = plans.get(road)?.path as Path;
    return atTo ? path.reversed() : path;
  };
  const passes = (node: NetworkNode) => {
    if (!isJoint(node)) return false;
    const [a, b] = node.ends.map((end) => pathFrom(end).start.headingRad);
    return Math.abs(wrapAngle(a - b - Math.PI)) < MAX_KINK_RAD;
  };
  const changesShape = (entry: NetworkEnd) =>
    !haveSameShape(sectionFrom(entry), sectionFrom(otherEndAt(entry)).reversed);
  const costOfSeam = (entry: NetworkEnd) => (changesShape(entry) ? 2 : entry.node.stored.startLine ? 0 : 1);

  return chainsOf(network.roads, passes, costOfSeam).map((chain, index) => {
    const isClosed = passes(chain[0].node);
    const paths = tangentPaths(chain, chain.map(pathFrom), isClosed);
    let fromM = 0;
    const spans = chain.map((entry, i) => {
      fromM += i > 0 ? paths[i - 1].lengthM : 0;
      return spanOf(entry, paths[i], fromM);
    });
    const path = Path.join(paths);
    spans[spans.length - 1].toM = path.lengthM;
    const laid = isClosed && changesShape(chain[0]) ? startedMidRoad(path, spans) : { path, spans };
    return new Run(index, laid.path, laid.spans, isClosed, network.driveOn);
  });
}

function tangentPaths(chain: NetworkEnd[], paths: Path[], isClosed: boolean): Path[] {
  const radiusM = (i: number) => drivableRadiusM(chain[i].road);
  const last = paths.length - 1;
  for (let i = 1; i <= last; i++) paths[i] = aimStart(paths[i], paths[i - 1].end.headingRad, radiusM(i)).path;
  if (isClosed) paths[last] = aimEnd(paths[last], paths[0].start.headingRad, radiusM(last)).path;
  return paths;
}

function spanOf(entry: NetworkEnd, path: Path, fromM: number): Span {
  const all = entry.road.stored.via ?? [];
  const vias: Span['vias'] = [];
  if (all.some((via) => (via.y ?? via.widthM ?? via.bankDeg) !== undefined)) {
    // Each is sought a little way on from the last, since a road may pass the same place twice.
    let last: Point = entry.node;
    let lastM = 0;
    for (const via of entry.atTo ? all.toReversed() : all) {
      lastM = path.nearest(via, lastM, Math.min(path.lengthM, lastM + 2 * distance(last, via) + 5));
      last = via;
      vias.push({ via, alongM: fromM + lastM });
    }
  }
  const { road, atTo, node } = entry;
  return { road, isReversed: atTo, section: sectionFrom(entry), fromM, toM: fromM + path.lengthM, entry: node, vias };
}

/** The seam of a closed run cannot hold a transition, so it moves to the middle of the first road. */
function startedMidRoad(path: Path, [first, ...others]: Span[]): { path: Path; spans: Span[] } {
  const seamM = first.toM / 2;
  const moved = (span: Span, fromM: number, toM: number, byM: number): Span => ({
    ...span,
    fromM: fromM + byM,
    toM: toM + byM,
    vias: span.vias
      .filter(({ alongM }) => alongM >= fromM && alongM <= toM)
      .map(({ via, alongM }) => ({ via, alongM: alongM + byM })),
  });
  return {
    path: Path.join([path.slice(seamM, path.lengthM), path.slice(0, seamM)]),
    spans: [
      { ...moved(first, seamM, first.toM, -seamM), entry: undefined },
      ...others.map((span) => moved(span, span.fromM, span.toM, -seamM)),
      moved(first, 0, seamM, path.lengthM - seamM),
    ],
  };
}
