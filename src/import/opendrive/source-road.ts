import { quote } from '../../core/input/fault.ts';
import { covering } from '../../roads/plan/ranges.ts';
import { MAX_COORDINATE_M, MAX_HEIGHT_M } from '../../world/document/limits.ts';
import { MAX_OPENDRIVE_ID_CHARS, MAX_OPENDRIVE_LANES, MAX_OPENDRIVE_ROAD_M } from '../common/limits.ts';
import { type CubicRecords, curveOf, inOrder } from './records.ts';
import { type ReferenceLine, referenceLine, type ToWorld } from './reference-line.ts';
import type { DriveOn, SourceLane } from './source-lane.ts';
import { accessOf, wayOf } from './source-lane.ts';
import type { Tag } from './tree.ts';
import { userData } from './tree.ts';

export interface LaneSection {
  tag: Tag;
  fromM: number;
  toM: number;
  /** The lanes on each side, from the centre outward. */
  left: SourceLane[];
  right: SourceLane[];
}

/** A `<road>`, with its records turned into functions of distance. */
export interface SourceRoad extends ReferenceLine {
  tag: Tag;
  id: string;
  /** The id of the junction, if this is a connecting road. */
  junction: string | undefined;
  heightAt: CubicRecords;
  /** The superelevation. Positive raises the left edge. */
  rollAt: CubicRecords;
  /** How far the centre lane lies to the left of the reference line. */
  offsetAt: CubicRecords;
  sections: LaneSection[];
}

const MOST_ACROSS_M = 1000;
const MOST_EAST_M = MAX_COORDINATE_M - 2 * MAX_OPENDRIVE_ROAD_M;

export const sectionAt = (road: SourceRoad, alongM: number) => covering(road.sections, alongM);

/** `driveOn` goes before the road's own rule, and `raisedM` is added to its heights. */
export function sourceRoad(
  tag: Tag,
  toWorld: ToWorld,
  { driveOn, raisedM = 0 }: { driveOn?: DriveOn; raisedM?: number } = {},
): SourceRoad {
  const id = tag.word('id');
  if (id === '' || id.length > MAX_OPENDRIVE_ID_CHARS) {
    tag.refuse(`A road needs an "id" of 1 to ${MAX_OPENDRIVE_ID_CHARS} characters.`, 'Give it one.');
  }
  const line = referenceLine(tag, toWorld);
  const { x, z } = line.poseAt(0);
  if (line.lengthM > MAX_OPENDRIVE_ROAD_M || Math.max(Math.abs(x), Math.abs(z)) > MOST_EAST_M) {
    const limits = `longer than ${MAX_OPENDRIVE_ROAD_M / 1000} km or over ${MOST_EAST_M / 1000} km from the origin`;
    tag.refuse(`Road ${quote(id)} is ${limits}.`, 'Divide it, or move the origin.');
  }
  const within = (curve: CubicRecords, what: string, most: number) => (alongM: number) => {
    const value = curve(alongM);
    if (Math.abs(value) <= most) return value;
    const cause = `The ${what} of road ${quote(id)} is ${value.toPrecision(3)} at s = ${alongM.toFixed(1)}.`;
    return tag.refuse(cause, 'Check the coefficients of its cubic.');
  };
  const offsetAt = within(curveOf(tag.all('lanes', 'laneOffset')), 'lane offset', MOST_ACROSS_M);
  const junction = userData(tag, 'cul-de-sac') ?? tag.word('junction');
  const heightAt = curveOf(tag.all('elevationProfile', 'elevation'));
  const rule = driveOn ?? (tag.word('rule') === 'LHT' ? 'left' : 'right');
  return {
    ...line,
    tag,
    id,
    junction: junction === '' || junction === '-1' ? undefined : junction,
    heightAt: within((alongM) => heightAt(alongM) + raisedM, 'elevation', MAX_HEIGHT_M / 2),
    rollAt: within(curveOf(tag.all('lateralProfile', 'superelevation')), 'superelevation', Math.PI / 3),
    offsetAt,
    sections: sectionsOf(tag, line.lengthM, rule, (curve) => within(curve, 'lane width', MOST_ACROSS_M)),
  };
}

function sectionsOf(
  road: Tag,
  lengthM: number,
  rule: DriveOn,
  checked: (curve: CubicRecords) => CubicRecords,
): LaneSection[] {
  const sections: LaneSection[] = [];
  for (const { tag, fromM } of inOrder(road.all('lanes', 'laneSection'), 's')) {
    const [left, right] = (['left', 'right'] as const).map((side) => {
      const goesOn = tag.word('singleSide') === 'true' && !tag.first(side);
      return goesOn ? (sections.at(-1)?.[side] ?? []) : lanesOf(tag, side, rule, fromM, checked);
    });
    const last = sections.at(-1);
    if (last) last.toM = Math.min(fromM, lengthM);
    sections.push({ tag, fromM, toM: Math.max(fromM, lengthM), left, right });
  }
  if (sections.length === 0) road.refuse('A road has no <laneSection>.', 'Add its lanes, or remove the road.');
  return sections;
}

function lanesOf(
  section: Tag,
  side: DriveOn,
  rule: DriveOn,
  fromM: number,
  checked: (curve: CubicRecords) => CubicRecords,
): SourceLane[] {
  const tags = section.all(side, 'lane');
  if (tags.length > MAX_OPENDRIVE_LANES) {
    section.refuse(`A side has more than ${MAX_OPENDRIVE_LANES} lanes, which is the limit.`, 'Divide the road.');
  }
  let borderAt: CubicRecords = () => 0;
  return tags
    .sort((a, b) => Math.abs(a.number('id')) - Math.abs(b.number('id')))
    .map((tag) => {
      // A lane gives its width, or else how far out its border lies.
      const hasBorder = !tag.first('width') && tag.first('border') !== undefined;
      const given = checked(curveOf(tag.all(hasBorder ? 'border' : 'width'), 'sOffset', fromM));
      const innerAt = borderAt;
      borderAt = (alongM) => (hasBorder ? Math.abs(given(alongM)) : innerAt(alongM) + given(alongM));
      const widthAt: CubicRecords = (alongM) =>
        Math.max(0, hasBorder ? Math.abs(given(alongM)) - innerAt(alongM) : given(alongM));
      const type = tag.word('type').toLowerCase();
      return { tag, type, widthAt, way: wayOf(tag, type, side, rule), access: accessOf(tag, type) };
    });
}
