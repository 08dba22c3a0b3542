import { groupBy } from '../core/collections/group-by.ts';
import { aimEnd, aimStart } from '../core/geometry/curves/connect.ts';
import { Path } from '../core/geometry/curves/path.ts';
import { bearing, DEG, distance, type Point, reversed, wrapAngle } from '../core/geometry/vector.ts';
import type { Plans } from './alignment/plan-roads.ts';
import { drivableRadiusM } from './alignment/radius.ts';
import { chainsOf } from './chains.ts';
import { KNOT_M } from './heights/vertical-profile.ts';
import type { NetworkRoad } from './network.ts';
import {
  farEnd,
  guidePoints,
  isJoint,
  type Network,
  type NetworkEnd,
  type NetworkNode,
  otherEndAt,
} from './network.ts';
import type { PlanNode, PlanRoad, RunEnd, Span } from './plan/run-plan.ts';
import type { Section } from './profile/section.ts';
import { haveSameShape, reversedSection, withWidths } from './profile/section.ts';
import { Run } from './run.ts';

/** Two roads whose ports or arcs meet more sharply than this make a corner, which is built as a junction. */
const MAX_KINK_RAD = 5 * DEG;

const sectionFrom = ({ road, atTo }: NetworkEnd) => (atTo ? reversedSection(road.section) : road.section);

/** The same, with the widths that the nearest via point gives. */
function sectionAtNode(end: NetworkEnd): Section {
  const { stored, section } = end.road;
  const given = stored.via?.filter((via) => via.section).at(end.atTo ? -1 : 0)?.section;
  const own = withWidths(section, given && { ...stored.section, ...given }, 0);
  return end.atTo ? reversedSection(own) : own;
}

const ROUNDING = { rad: 2e-4, withinM: 0.5 };
const SLANT_RAD = 65 * DEG;
const IN_LINE_RAD = 145 * DEG;

/** Strings the roads into runs, in order of id. With `wanted`, the other roads are left out. */
export function makeRuns(network: Network, plans: Plans, wanted?: ReadonlySet<string>): Run[] {
  const isWanted = ({ id }: NetworkRoad) => wanted?.has(id) ?? true;
  const restrictions = groupBy(network.world.restrictions ?? [], ({ at }) => at);
  const nodeOf = ({ ends, ...node }: NetworkNode): PlanNode => ({
    degree: ends.length,
    isInTunnel: ends.every(({ road }) => road.stored.structure === 'tunnel'),
    restrictions: restrictions.get(node.id) ?? [],
    ...node,
  });
  const pathFrom = ({ road, atTo }: NetworkEnd) => {
    const path = plans.get(road)?.path as Path;
    return atTo ? path.reversed() : path;
  };
  const passes = (node: NetworkNode) => {
    if (!isJoint(node) || !node.ends.every(({ road }) => isWanted(road))) return false;
    const [a, b] = node.ends.map((end) => pathFrom(end).start.headingRad);
    return Math.abs(wrapAngle(a - b - Math.PI)) < MAX_KINK_RAD;
  };
  const changesShape = (entry: NetworkEnd) =>
    !haveSameShape(sectionAtNode(entry), reversedSection(sectionAtNode(otherEndAt(entry))));
  const costOfSeam = (entry: NetworkEnd) => (changesShape(entry) ? 2 : entry.node.stored.startLine ? 0 : 1);

  return chainsOf(network.roads.filter(isWanted), passes, costOfSeam).map((chain) => {
    const isClosed = passes(chain[0].node);
    const paths = tangentPaths(chain, chain.map(pathFrom), isClosed);
    let fromM = 0;
    const spans = chain.map((entry, i) => {
      fromM += i > 0 ? paths[i - 1].lengthM : 0;
      return spanOf(entry, nodeOf(entry.node), paths[i], fromM);
    });
    const path = Path.join(paths);
    spans[spans.length - 1].toM = path.lengthM;
    const laid = isClosed && changesShape(chain[0]) ? startedMidRoad(path, spans) : { path, spans };
    const last = laid.spans === spans ? chain[chain.length - 1] : chain[0];
    const outward = [laid.path.start, reversed(laid.path.end)];
    const ends = [chain[0], farEnd(last)].map(
      (end, i): RunEnd => ({
        isFirst: end.node.ends[0] === end,
        ringHalfWidthM: ringHalfWidthM(end, outward[i].headingRad),
        junction: undefined,
        setbackM: 0,
        cornerM: 0,
        links: undefined,
        ...end,
        road: laid.spans.at(-i)?.road as PlanRoad,
        node: nodeOf(end.node),
      }),
    );
    const horizontal = {
      id: chain.map(({ road }) => road.id).sort()[0],
      alignment: laid.path,
      spans: laid.spans,
      ends: ends as [RunEnd, RunEnd],
      stretches: [],
      strips: [],
      isClosed,
      isInner: false,
      knotM: KNOT_M,
      forwardSide: network.driveOn === 'right' ? (1 as const) : (-1 as const),
    };
    return new Run({ horizontal });
  });
}

/** A road that slants into a roundabout narrows to the ring's width, or its corners would stick out on both sides. */
function ringHalfWidthM({ road, node }: NetworkEnd, headingRad: number): number {
  const ring = road.isRing ? [] : node.ends.filter((end) => end.road.isRing);
  const gapRad = (end: NetworkEnd) => Math.abs(wrapAngle(bearing(node, guidePoints(end)[1]) - headingRad));
  const slants = ring.some((end) => gapRad(end) < SLANT_RAD || gapRad(end) > IN_LINE_RAD);
  return slants
    ? Math.max(...ring.map(({ road: { section } }) => section.widthM / 2 + Math.abs(section.shiftM)))
    : Infinity;
}

function tangentPaths(chain: NetworkEnd[], paths: Path[], isClosed: boolean): Path[] {
  // A stored plan that is off only by its rounding is bent over a short length, and so keeps its shape.
  const radiusM = (i: number, offRad: number) =>
    chain[i].road.stored.arcs && Math.abs(wrapAngle(offRad)) < ROUNDING.rad
      ? ROUNDING.withinM
      : drivableRadiusM(chain[i].road);
  const last = paths.length - 1;
  for (let i = 1; i <= last; i++) {
    const { headingRad } = paths[i - 1].end;
    paths[i] = aimStart(paths[i], headingRad, radiusM(i, paths[i].start.headingRad - headingRad)).path;
  }
  const { headingRad } = paths[0].start;
  if (isClosed)
    paths[last] = aimEnd(paths[last], headingRad, radiusM(last, paths[last].end.headingRad - headingRad)).path;
  return paths;
}

function spanOf(entry: NetworkEnd, node: PlanNode, path: Path, fromM: number): Span {
  const all = entry.road.stored.via ?? [];
  const vias: Span['vias'] = [];
  if (all.some((via) => (via.y ?? via.widthM ?? via.bankDeg ?? via.section) !== undefined)) {
    // Each is sought a little way on from the last, since a road may pass the same place twice.
    let last: Point = entry.node;
    let lastM = 0;
    for (const via of entry.atTo ? all.toReversed() : all) {
      lastM = path.nearest(via, lastM, Math.min(path.lengthM, lastM + 2 * distance(last, via) + 5));
      last = via;
      vias.push({ via, alongM: fromM + lastM });
    }
  }
  const { ends: _, section: plain, ...road } = entry.road;
  const keys = vias.flatMap(({ via, alongM }) => {
    const section = via.section && withWidths(plain, { ...road.stored.section, ...via.section }, 0);
    return section ? { alongM, section: entry.atTo ? reversedSection(section) : section } : [];
  });
  return {
    road,
    isReversed: entry.atTo,
    section: sectionFrom(entry),
    fromM,
    toM: fromM + path.lengthM,
    entry: node,
    vias,
    ...(keys.length > 0 && { keys }),
  };
}

/** The seam of a closed run cannot hold a transition, so it moves to the middle of the first road. */
function startedMidRoad(path: Path, [first, ...others]: Span[]): { path: Path; spans: Span[] } {
  const seamM = first.toM / 2;
  const moved = (span: Span, fromM: number, toM: number, byM: number): Span => ({
    ...span,
    fromM: fromM + byM,
    toM: toM + byM,
    ...(span.keys && { keys: span.keys.map(({ alongM, section }) => ({ alongM: alongM + byM, section })) }),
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
