import { clamp } from '../../core/geometry/vector.ts';
import { covering } from '../../roads/run.ts';
import type { Road } from '../../world/document/schema/road.ts';
import { toCm } from '../place.ts';
import type { Losses } from './losses.ts';
import { inOrder } from './records.ts';
import type { SourceRoad } from './source-road.ts';
import type { Plateau } from './survey.ts';
import type { Tag } from './tree.ts';

const MPS_PER_UNIT = new Map([
  ['', 1],
  ['m/s', 1],
  ['km/h', 1 / 3.6],
  ['mph', 0.44704],
]);

function speedOf(tag: Tag | undefined): number | undefined {
  if (!tag || ['', 'no limit', 'undefined'].includes(tag.word('max'))) return undefined;
  const unit = MPS_PER_UNIT.get(tag.word('unit'));
  if (!unit) return tag.refuse('A speed has an unknown unit.', 'Use "m/s", "km/h" or "mph".');
  return tag.number('max') > 0 ? toCm(clamp(tag.number('max') * unit, 0.5, 150)) : undefined;
}

/** The limit of a length's lanes, or else of its road type. */
export function speedKeys(road: SourceRoad, { section }: Plateau, fromM: number, toM: number, losses: Losses) {
  const lanes = [...section.left.lanes, ...section.right.lanes];
  const ofLanes = lanes.flatMap(({ lane }) => lane.tag.all('speed').flatMap((tag) => speedOf(tag) ?? []));
  const types = inOrder(road.tag.all('type'), 's');
  const ofTypeAt = (alongM: number) => speedOf(covering(types, alongM)?.tag.first('speed'));
  const speedMps = ofLanes.length > 0 ? ofLanes.reduce((a, b) => Math.max(a, b)) : ofTypeAt((fromM + toM) / 2);
  const along = types.filter((type) => type.fromM > fromM + 1 && type.fromM < toM - 1).map((type) => type.fromM);
  const all = ofLanes.length > 0 ? ofLanes : [fromM + 1, ...along].map(ofTypeAt);
  if (all.some((other) => other !== speedMps)) losses.add('speeds', road);
  return speedMps === undefined ? {} : { speedMps };
}

export function structureKeys(road: SourceRoad, fromM: number, toM: number, losses: Losses): Pick<Road, 'structure'> {
  for (const structure of ['bridge', 'tunnel'] as const) {
    const coveredM = road.tag.all('objects', structure).reduce((sum, tag) => {
      const startM = tag.number('s', 0);
      return sum + Math.max(0, Math.min(toM, startM + tag.number('length', 0)) - Math.max(fromM, startM));
    }, 0);
    if (coveredM > (toM - fromM) / 2) return { structure };
    if (coveredM > 1) losses.add('structures', road);
  }
  return {};
}
