import { clamp } from '../../core/geometry/vector.ts';
import { MIN_LANE_WIDTH_M } from '../../roads/profile/section.ts';
import type { Profile, Strip } from '../../world/document/schema/profile.ts';
import type { Road } from '../../world/document/schema/road.ts';
import { toCm } from '../common/place.ts';
import { type Half, totalM } from './cross-section.ts';
import type { Losses } from './losses.ts';
import { isDriven, type SourceRoad, sectionAt } from './source-road.ts';
import type { Plateau } from './survey.ts';
import type { DriveOn } from './topology.ts';
import type { Tag } from './tree.ts';

const MOST_LANES = 12;
const SAME_WIDTH_M = 0.1;
const LEAST_STRIP_M = 0.05;
const LEAST_RAISED_M = 1;

/** The kind of line that a lane has along most of its outer border. */
function markOf(lane: Tag | undefined): string {
  const types = lane?.all('roadMark').map((mark) => mark.word('type')) ?? [];
  const painted = types.filter((type) => /solid|broken|botts/.test(type));
  return painted.find((type) => type === 'broken') ?? painted[0] ?? '';
}

/** The profiles of a world, one for each different cross-section. */
export class Profiles {
  readonly #names = new Map<string, string>();
  readonly #driveOn: DriveOn;
  readonly #losses: Losses;
  hasYellowLines = false;

  constructor(driveOn: DriveOn, losses: Losses) {
    this.#driveOn = driveOn;
    this.#losses = losses;
  }

  keysOf(road: SourceRoad, plateau: Plateau): Pick<Road, 'profile' | 'lanesForward' | 'lanesBackward'> {
    const { left, right } = plateau.section;
    const key = JSON.stringify({ ...this.#shapeOf(road, left, right), ...this.#linesOf(road, plateau) });
    const profile = this.#names.get(key) ?? `section-${this.#names.size + 1}`;
    this.#names.set(key, profile);
    const counts = (this.#driveOn === 'right' ? [right, left] : [left, right]).map(({ lanes }) => lanes.length);
    if (Math.max(...counts) > MOST_LANES) this.#losses.add('lanes', road);
    return { profile, lanesForward: Math.min(MOST_LANES, counts[0]), lanesBackward: Math.min(MOST_LANES, counts[1]) };
  }

  toRecord(): Record<string, Profile> {
    return Object.fromEntries([...this.#names].map(([key, name]) => [name, JSON.parse(key)]));
  }

  #shapeOf(road: SourceRoad, left: Half, right: Half): Profile {
    const [lanes, between] = [
      [...left.lanes, ...right.lanes],
      [...left.between, ...right.between],
    ];
    const laneWidthM = toCm(clamp(totalM([...lanes, ...between]) / lanes.length, MIN_LANE_WIDTH_M, 30));
    if (between.some((strip) => !isDriven(strip))) this.#losses.add('between', road);
    else if (lanes.some(({ widthM }) => Math.abs(widthM - laneWidthM) > SAME_WIDTH_M)) this.#losses.add('widths', road);

    const inner = [...left.inner, ...right.inner];
    const widthM = toCm(Math.min(50, totalM(inner)));
    const isTwoWay = left.lanes.length > 0 && right.lanes.length > 0;
    const isRaised = widthM >= LEAST_RAISED_M && inner.some(({ type }) => /median|border|curb|sidewalk/.test(type));
    const stripsOf = (half: Half): Strip[] => [
      // A one-way road has no median: what lies inside its lanes is the shoulder of its other side.
      ...(half.lanes.length === 0 && widthM >= LEAST_STRIP_M ? [{ kind: 'shoulder' as const, widthM }] : []),
      ...half.strips.map((strip) => ({ ...strip, widthM: toCm(strip.widthM) })),
    ];
    return {
      laneWidthM,
      ...(isTwoWay && widthM >= LEAST_STRIP_M && { median: { kind: isRaised ? 'raised-median' : 'divider', widthM } }),
      left: stripsOf(left),
      right: stripsOf(right),
    };
  }

  #linesOf(road: SourceRoad, { fromM, toM, section: { left, right } }: Plateau): Profile {
    const centre = sectionAt(road, (fromM + toM) / 2).tag.first('center', 'lane');
    const middle = markOf(centre);
    this.hasYellowLines ||= centre?.all('roadMark').some((mark) => mark.word('color') === 'yellow') ?? false;
    const isMarked = (lanes: Half['lanes']) => lanes.some(({ lane }) => markOf(lane.tag) !== '');
    return {
      centreLine:
        middle === '' ? 'none' : middle === 'solid' ? 'single' : middle.includes('solid') ? 'double' : 'dashed',
      laneLines: [left, right].some(({ lanes }) => isMarked(lanes.slice(0, -1))),
      edgeLines: [left, right].some(({ lanes }) => isMarked(lanes.slice(-1))),
    };
  }
}
