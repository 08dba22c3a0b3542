import type { WorldNode } from '../../world/document/schema/node.ts';
import type { Restriction } from '../../world/document/schema/road.ts';
import type { Losses } from './losses.ts';
import type { SourceRoad } from './source-road.ts';
import { type DriveOn, type JoinedEnds, lanesAt, type SourceRoadEnd } from './topology.ts';
import type { Tag } from './tree.ts';

type Kind = 'light' | 'stop' | 'give-way';

/** A signal farther than this from a junction is not that junction's. */
const REACH_M = 40;
/** The kinds of signal by their codes in the German catalogue, which most files use, and in the American one. */
const KINDS = new Map<string, Kind>([
  ['206', 'stop'],
  ['R1-1', 'stop'],
  ['205', 'give-way'],
  ['R1-2', 'give-way'],
]);
/** Lights for people on foot or on bicycles. */
const NOT_FOR_CARS = /^10000(02|07|13)$/;

function kindOf(signal: Tag): Kind | undefined {
  const type = signal.word('type');
  return signal.word('dynamic') === 'yes' && !NOT_FOR_CARS.test(type) ? 'light' : KINDS.get(type);
}

/** The signs and lights of a file, by the junctions that they stand at. */
export class JunctionSigns {
  readonly #used = new Set<Tag>();

  /** The sign that faces traffic on its way into a junction. */
  signAt(end: SourceRoadEnd): 'stop' | 'give-way' | undefined {
    const kinds = this.#before(end);
    return (['stop', 'give-way'] as const).find((kind) => kinds.includes(kind));
  }

  controlOf({ ends, inside }: JoinedEnds, driveOn: DriveOn): Pick<WorldNode, 'control'> {
    const lights = inside.flatMap(({ tag }) => tag.all('signals', 'signal')).filter((one) => kindOf(one) === 'light');
    for (const light of lights) this.#used.add(light);
    if (lights.length > 0 || ends.some((end) => this.#before(end).includes('light'))) return { control: 'signals' };
    // Left to itself, the builder would put lights on so large a junction.
    const isLarge = ends.filter((end) => lanesAt(end, driveOn).into > 1).length > 2;
    return isLarge && !ends.every((end) => this.signAt(end) === 'stop') ? { control: 'priority' } : {};
  }

  noteUnused(roads: Iterable<SourceRoad>, losses: Losses): void {
    for (const road of roads) {
      if (road.tag.all('signals', 'signal').some((signal) => !this.#used.has(signal))) losses.add('signals', road);
    }
  }

  #before({ survey: { road }, atEnd }: SourceRoadEnd): (Kind | undefined)[] {
    const own = road.tag.all('signals', 'signal').filter((signal) => {
      const fromEndM = atEnd ? road.lengthM - signal.number('s', 0) : signal.number('s', 0);
      return kindOf(signal) && fromEndM < REACH_M && signal.word('orientation') !== (atEnd ? '-' : '+');
    });
    for (const signal of own) this.#used.add(signal);
    return own.map(kindOf);
  }
}

/** A ban on each movement for which a junction has no connecting road. */
export function restrictionsAt(
  meeting: JoinedEnds,
  at: string,
  roadAt: (end: SourceRoadEnd) => string,
  driveOn: DriveOn,
): Restriction[] {
  const { ends, movements } = meeting;
  if (ends.length < 3) return [];
  return [...movements]
    .filter(([from]) => lanesAt(from, driveOn).into > 0)
    .flatMap(([from, allowed]) =>
      ends
        .filter((to) => to !== from && !allowed.has(to) && lanesAt(to, driveOn).outOf > 0)
        .map((to) => ({ kind: 'no' as const, from: roadAt(from), at, to: roadAt(to) })),
    );
}
