// Signs, lights and priorities, and the junctions and arms that they belong to.

import { groupBy } from '../../core/collections/group-by.ts';
import type { Pose } from '../../core/geometry/vector.ts';
import { clamp, DEG, wrapAngle } from '../../core/geometry/vector.ts';
import type { WorldNode } from '../../world/document/schema/node.ts';
import type { StreetEnd } from './arms.ts';
import type { SourceJunction, SourceLink } from './junctions.ts';
import type { Losses } from './losses.ts';
import type { SourceRoad } from './source-road.ts';
import { speedOf } from './speeds.ts';
import type { Tag } from './tree.ts';

type Sign = 'stop' | 'give-way';
type Kind = 'light' | Sign | 'speed' | 'crossing';

interface Signal {
  tag: Tag;
  kind: Kind;
  alongM: number;
  /** Whether it faces traffic along its road, or against it. Undefined for both. */
  isAlong: boolean | undefined;
}

/** A signal farther than this from a junction is not that junction's. */
const REACH_M = 40;
const ONCOMING_RAD = 135 * DEG;
const STRAIGHT_RAD = 35 * DEG;
/** By their codes in the catalogues of Germany, which most files use, the USA, Sweden, the Netherlands, France and Britain. */
const TYPES: [RegExp, Kind][] = [
  [/^(206|R1-1|B2|B0?7|AB4|601\.1)$/i, 'stop'],
  [/^(205|R1-2|B1|B0?6|AB3a|602)$/i, 'give-way'],
  [/^(274|274\.1|R2-1|C31|A0?1|B14|670)$/i, 'speed'],
  [/^(1000003|293)$/, 'crossing'],
];
/** OpenDRIVE's own codes of traffic lights for cars: the plain one, and those with arrows or fewer lamps. */
const LIGHT = /^10000(01|0[89]|1[0-2]|2\d)$/;

function kindOf(tag: Tag): Kind | undefined {
  const [type, name] = [tag.word('type'), tag.word('name')];
  const listed = TYPES.find(([pattern]) => pattern.test(type))?.[1];
  if (listed || LIGHT.test(type)) return listed ?? 'light';
  // A tool with no catalogue says what a signal is in its name.
  if (!/^(|-1|none|[a-z_ ]+)$/i.test(type)) return undefined;
  const words = `${type} ${name}`;
  if (tag.word('dynamic') === 'yes') return /ped|walk|bike|cycl|speed|variable/i.test(words) ? undefined : 'light';
  return /stop(?![ _-]?line)/i.test(words) && !/bus/i.test(words)
    ? 'stop'
    : /yield|give.?way/i.test(words)
      ? 'give-way'
      : undefined;
}

export class Signals {
  readonly #byRoad = new Map<SourceRoad, Signal[]>();
  readonly #used = new Set<Tag>();
  readonly #priorities: [high: string, low: string][];

  constructor(root: Tag, roads: Iterable<SourceRoad>) {
    const named = new Map(root.all('road', 'signals', 'signal').map((tag) => [tag.word('id'), tag]));
    this.#priorities = root.all('junction', 'priority').map((tag) => [tag.word('high'), tag.word('low')]);
    for (const road of roads) {
      const signals = [...road.tag.all('signals', 'signal'), ...road.tag.all('signals', 'signalReference')].flatMap(
        (place) => {
          const tag = place.name === 'signal' ? place : named.get(place.word('id'));
          const kind = tag && kindOf(tag);
          const isAlong = { '+': true, '-': false }[place.word('orientation') as '+' | '-'];
          return tag && kind ? { tag, kind, alongM: place.number('s', 0), isAlong } : [];
        },
      );
      const crossings = road.tag.all('objects', 'object').filter((tag) => tag.word('type') === 'crosswalk');
      const all = [
        ...signals,
        ...crossings.map((tag): Signal => ({ tag, kind: 'crossing', alongM: tag.number('s', 0), isAlong: undefined })),
      ];
      if (all.length > 0)
        this.#byRoad.set(
          road,
          all.sort((a, b) => a.alongM - b.alongM),
        );
    }
  }

  /** The limit that the last sign on a road gives to its traffic one way. */
  speedAt(road: SourceRoad, alongM: number, isAlong: boolean): number | undefined {
    const passed = this.#byRoad
      .get(road)
      ?.filter((one) => one.kind === 'speed' && one.isAlong !== !isAlong && one.alongM <= alongM === isAlong);
    const tag = passed?.at(isAlong ? -1 : 0)?.tag;
    if (!tag || tag.word('dynamic') === 'yes' || !(Number(tag.word('value')) > 0)) return undefined;
    this.#used.add(tag);
    return speedOf(tag, 'value', /^R2-1$/i.test(tag.word('type')) ? 'mph' : 'km/h');
  }

  /** How a junction is run, and the sign on each of its arms. */
  rulesOf(junction: SourceJunction): { keys: Pick<WorldNode, 'control' | 'crossings'>; signs: Map<StreetEnd, Sign> } {
    const kinds = new Map(junction.ends.map((end) => [end, this.#facing(end, junction.links)]));
    const inside = junction.inside.flatMap(({ stations }) =>
      this.#use(stations[0].leg.piece.road, ({ kind }) => kind === 'light' || kind === 'crossing'),
    );
    const has = (kind: Kind) => inside.includes(kind) || [...kinds.values()].some((own) => own.includes(kind));
    const yielding = this.#yielding(junction.links);
    const signs = new Map(
      [...kinds].flatMap(([end, own]) => {
        const sign =
          (['stop', 'give-way'] as const).find((kind) => own.includes(kind)) ??
          (yielding.has(end) && !has('light') ? 'give-way' : undefined);
        return sign ? [[end, sign] as const] : [];
      }),
    );
    return {
      keys: { ...(has('light') && { control: 'signals' }), ...(has('crossing') && { crossings: true }) },
      signs,
    };
  }

  noteUnused(roads: Iterable<SourceRoad>, losses: Losses): void {
    for (const road of roads) {
      if (road.tag.all('signals', 'signal').some((tag) => !this.#used.has(tag))) losses.add('signals', road);
      if (road.tag.all('objects', 'object').some((tag) => !this.#used.has(tag))) losses.add('objects', road);
    }
  }

  #use(road: SourceRoad, isWanted: (signal: Signal) => boolean): Kind[] {
    const wanted = this.#byRoad.get(road)?.filter((signal) => signal.kind !== 'speed' && isWanted(signal)) ?? [];
    for (const { tag } of wanted) this.#used.add(tag);
    return wanted.map(({ kind }) => kind);
  }

  /** What traffic meets on the last metres of an arm, and on the roads that it takes from there. */
  #facing(end: StreetEnd, links: readonly SourceLink[]): Kind[] {
    const { street, atEnd } = end;
    const way = atEnd ? 1 : -1;
    const endM = street.stations[atEnd ? street.stations.length - 1 : 0].atM;
    const lengthM = street.stations[street.stations.length - 1].atM - street.stations[0].atM;
    const near = street.stations.filter(({ atM }) => Math.abs(atM - endM) < REACH_M);
    const lanes = near.flatMap(({ strips, atM }) =>
      strips.filter((strip) => strip.way === way).map((strip) => ({ ...strip, outM: Math.abs(atM - endM) })),
    );
    const onArm = [...groupBy(lanes, ({ road }) => road)].flatMap(([road, own]) => {
      const isAlong = own[0].lane.way === 'both' ? way > 0 !== near[0].leg.isReversed : own[0].lane.way === 1;
      return this.#use(road, (signal) => {
        const passing = own.find(({ alongM }) => Math.abs(alongM - clamp(signal.alongM, 0, road.lengthM)) < 1);
        // One that faces both ways belongs to the nearer junction.
        const isEither = signal.isAlong === undefined || signal.kind === 'crossing';
        return passing !== undefined && (isEither ? passing.outM <= lengthM / 2 : signal.isAlong === isAlong);
      });
    });
    const entered = links.flatMap(({ from, strands }) => (from === end && strands.length > 2 ? strands[1].start : []));
    return [
      ...onArm,
      ...entered.flatMap(({ road, isAlong }) =>
        this.#use(road, (signal) => (signal.isAlong ?? signal.alongM < road.lengthM / 2) === isAlong),
      ),
    ];
  }

  /** The arms that give way to another more often than it does to them. A turn across oncoming traffic always does, and says nothing. */
  #yielding(links: readonly SourceLink[]): Set<StreetEnd> {
    const byRoad = groupBy(
      links.flatMap((link) => link.strands.slice(1, -1).map(({ start }) => ({ id: start.road.id, link }))),
      ({ id }) => id,
    );
    const scores = new Map<StreetEnd, Map<StreetEnd, number>>();
    const add = (own: StreetEnd, other: StreetEnd, by: number) => {
      const against = scores.get(own) ?? new Map<StreetEnd, number>();
      scores.set(own, against.set(other, (against.get(other) ?? 0) + by));
    };
    const turnOf = (a: Pose, b: Pose) => Math.abs(wrapAngle(a.headingRad - b.headingRad));
    for (const [high, low] of this.#priorities.filter((ids) => ids.every((id) => byRoad.has(id)))) {
      for (const { link: winner } of byRoad.get(high) ?? []) {
        for (const { link: loser } of byRoad.get(low) ?? []) {
          const [start, end] = [loser.poses[0], loser.poses[loser.poses.length - 1]];
          const isAcross = turnOf(start, winner.poses[0]) > ONCOMING_RAD && turnOf(start, end) > STRAIGHT_RAD;
          if (isAcross || winner.from === loser.from) continue;
          add(loser.from, winner.from, 1);
          add(winner.from, loser.from, -1);
        }
      }
    }
    return new Set(
      [...scores].flatMap(([end, against]) => ([...against.values()].some((score) => score > 0) ? end : [])),
    );
  }
}
