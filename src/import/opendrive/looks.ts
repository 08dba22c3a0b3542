// What stays the same all along one road of a world, and where a street must so be cut into several.

import { listOf } from '../../core/collections/group-by.ts';
import { isSame } from '../../core/collections/is-same.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { distance } from '../../core/geometry/vector.ts';
import { PRESETS } from '../../world/document/presets.ts';
import type { Profile } from '../../world/document/schema/profile.ts';
import type { Road } from '../../world/document/schema/road.ts';
import type { PlacedStrip, SizedStrip } from './cross-section.ts';
import { widthOf } from './cross-section.ts';
import type { Signals } from './signals.ts';
import type { DriveOn } from './source-lane.ts';
import type { SourceRoad } from './source-road.ts';
import { sectionAt } from './source-road.ts';
import { limitOf, typeAt } from './speeds.ts';
import type { Station } from './stations.ts';
import type { Street } from './streets.ts';
import { bandWidthM, isOpen } from './survey.ts';
import type { Tag } from './tree.ts';

/** All that a station says of its road, but for the widths of its paved strips. */
export interface Look {
  road: SourceRoad;
  keys: Pick<Road, 'name' | 'speedMps' | 'speedBackwardMps' | 'structure' | 'priority'>;
  lines: Required<Pick<Profile, 'centreLine' | 'laneLines' | 'edgeLines'>>;
  hasYellowLine: boolean;
  roadsides: SizedStrip[][];
  hasRaisedMedian: boolean;
}

/** A road of the world is no shorter than this, and a joint keeps this far from a taper unless it lies at the thin end. */
const SHORTEST_M = 8;
const TAPER_MARGIN_M = 4;
/** A roadside strip that grows or shrinks by this much is another one. */
const SAME_STRIP_M = 0.6;
const LEAST_RAISED_M = 1;

/** The kind of line that a lane has along most of its outer border. */
const markOf = weaklyMemoized((lane: Tag): string => {
  const painted = lane
    .all('roadMark')
    .map((mark) => mark.word('type'))
    .filter((type) => /solid|broken|botts/.test(type));
  return painted.find((type) => type === 'broken') ?? painted[0] ?? '';
});

const structuresOf = weaklyMemoized((road: SourceRoad) =>
  (['bridge', 'tunnel'] as const).flatMap((structure) =>
    road.tag
      .all('objects', structure)
      .map((tag) => ({ structure, fromM: tag.number('s', 0), toM: tag.number('s', 0) + tag.number('length', 0) })),
  ),
);

export function lookOf({ leg, alongM, strips, halves }: Station, signals: Signals, driveOn: DriveOn): Look {
  const { road } = leg.piece;
  const signedAt = (strip: PlacedStrip) => signals.speedAt(strip.road, strip.alongM, strip.lane.way !== -1);
  const [forward, backward] = (driveOn === 'right' ? halves.toReversed() : halves).map(({ lanes }) =>
    limitOf(lanes, signedAt),
  );
  const name = road.tag.word('name');
  const structure = structuresOf(road).find(({ fromM, toM }) => alongM >= fromM && alongM <= toM)?.structure;
  const [left, right] = halves.map(({ lanes }) => lanes.at(0));
  const middle = left && right ? strips.slice(strips.indexOf(left) + 1, strips.indexOf(right)) : [];
  const centre = sectionAt(road, alongM).tag.first('center', 'lane');
  const line = centre ? markOf(centre) : '';
  const isMarked = (lanes: PlacedStrip[]) => lanes.some(({ lane }) => markOf(lane.tag) !== '');
  return {
    road,
    keys: {
      ...(name !== '' && name !== 'unknown' && { name }),
      ...(forward !== undefined && { speedMps: forward }),
      ...(backward !== undefined && backward !== forward && { speedBackwardMps: backward }),
      ...(structure && { structure }),
      ...(typeAt(road, alongM)?.word('type') === 'motorway' && { priority: PRESETS.highway.priority }),
    },
    lines: {
      centreLine: line === '' ? 'none' : line === 'solid' ? 'single' : line.includes('solid') ? 'double' : 'dashed',
      laneLines: halves.some(({ lanes }) => isMarked(lanes.slice(0, -1))),
      edgeLines: halves.some(({ lanes }) => isMarked(lanes.slice(-1))),
    },
    hasYellowLine: centre?.all('roadMark').some((mark) => mark.word('color') === 'yellow') ?? false,
    roadsides: halves.map(({ roadside }) => roadside),
    hasRaisedMedian:
      middle.some(({ lane }) => /median|border|curb|sidewalk/.test(lane.type)) &&
      middle.reduce((sum, strip) => sum + widthOf(strip), 0) >= LEAST_RAISED_M,
  };
}

function areAlike(a: Look, b: Look): boolean {
  const isAlike = (strips: SizedStrip[], half: number) =>
    strips.length === b.roadsides[half].length &&
    strips.every(
      ({ kind, widthM }, i) =>
        kind === b.roadsides[half][i].kind && Math.abs(widthM - b.roadsides[half][i].widthM) < SAME_STRIP_M,
    );
  return (
    a.road === b.road &&
    a.hasRaisedMedian === b.hasRaisedMedian &&
    isSame([a.keys, a.lines], [b.keys, b.lines]) &&
    a.roadsides.every(isAlike)
  );
}

/**
 * The stations at which a street's roads meet, from `first` to `last`. Each taper belongs to the road that has its lane.
 * There are at least `leastRoads`, and none comes round near to where it began.
 */
export function cutsOf(
  street: Street,
  looks: readonly Look[],
  first: number,
  last: number,
  leastRoads: number,
): number[] {
  const { stations, tapers, bands } = street;
  const gapM = (a: number, b: number) => stations[b].atM - stations[a].atM;
  const cuts = [first, last];
  const add = (station: number, leastM = SHORTEST_M) => {
    const at = cuts.findIndex((cut) => cut >= station);
    if (at > 0 && Math.min(gapM(cuts[at - 1], station), gapM(station, cuts[at])) >= leastM) cuts.splice(at, 0, station);
  };
  const isClear = (i: number) =>
    tapers.every(([from, to]) => gapM(i, from) > TAPER_MARGIN_M || gapM(to, i) > TAPER_MARGIN_M);
  const isThinEnd = (i: number, other: number) =>
    bands.some((_, band) => bandWidthM(street, i, band) < 1e-6 && isOpen(street, other, band));
  for (const [k, [from, to]] of tapers.entries()) {
    if (isThinEnd(from, to) && !(k > 0 && gapM(tapers[k - 1][1], from) < SHORTEST_M)) add(from);
    if (isThinEnd(to, from) && !(k + 1 < tapers.length && gapM(to, tapers[k + 1][0]) < SHORTEST_M)) add(to);
  }
  const accessAt = (i: number) => street.lanes[i].flatMap((strip) => strip?.lane.access ?? []).join();
  for (let i = first + 1, since = first; i < last; i++) {
    if (cuts.includes(i)) since = i + 1;
    else if (isClear(i) && (!areAlike(looks[since], looks[i]) || accessAt(since) !== accessAt(i))) {
      add(i);
      since = i;
    }
  }
  const halve = (from: number, to: number) => {
    const inner = listOf(to - from - 1, (i) => from + 1 + i).sort(
      (a, b) => Math.abs(2 * a - from - to) - Math.abs(2 * b - from - to),
    );
    if (inner.length > 0) add(inner.find(isClear) ?? inner[0], 0);
  };
  for (let i = 1, count = 0; i < cuts.length; i += Number(count === cuts.length)) {
    count = cuts.length;
    if (count <= leastRoads || distance(stations[cuts[i - 1]], stations[cuts[i]]) < 0.3 * gapM(cuts[i - 1], cuts[i]))
      halve(cuts[i - 1], cuts[i]);
  }
  return cuts;
}
