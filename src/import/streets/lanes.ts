import type { Turn } from '../../document/schema/road.ts';
import { clamp } from '../../geometry/vector.ts';
import type { Tags } from '../osm/data.ts';
import { isOneWay } from './direction.ts';
import { firstValue, parseWhole } from './tag-values.ts';

const MAX_LANES = 12;

export interface Lanes {
  forward: number;
  backward: number;
  /** A lane in the middle from which both directions turn. */
  hasCentreLane: boolean;
  /** Both directions share one lane. They get a narrow one each. */
  isSingleTrack: boolean;
  turnsForward?: Turn[][];
  turnsBackward?: Turn[][];
}

function turnOf(value: string): Turn {
  if (value === 'reverse') return 'u-turn';
  if (/^(slight_|sharp_)?left$/.test(value)) return 'left';
  return /^(slight_|sharp_)?right$/.test(value) ? 'right' : 'straight';
}

const parseTurns = (tag: string | undefined): Turn[][] | undefined =>
  tag?.split('|').map((lane) => [...new Set(lane.split(';').map((turn) => turnOf(firstValue(turn))))]);

/** Arrows that are for other lanes than the road has, or that say nothing, are left out. */
const fitting = (turns: Turn[][] | undefined, count: number) =>
  turns?.length === count && turns.flat().some((turn) => turn !== 'straight') ? turns : undefined;

export function countOf(tag: string | undefined): number | undefined {
  const count = parseWhole(tag);
  return count !== undefined && count > 0 && count <= 2 * MAX_LANES ? count : undefined;
}

const bounded = (count: number) => clamp(count, 1, MAX_LANES);

function oneWayLanes(tags: Tags): Lanes {
  const turns = parseTurns(tags['turn:lanes'] ?? tags['turn:lanes:forward']);
  const total = countOf(tags.lanes);
  // A lane against the flow is for buses.
  const withTheFlow = total && total - (countOf(tags['lanes:backward']) ?? 0);
  const usual = ['motorway', 'trunk'].includes(firstValue(tags.highway)) && !tags.junction ? 2 : 1;
  const forward = bounded(countOf(tags['lanes:forward']) ?? withTheFlow ?? turns?.length ?? usual);
  return { forward, backward: 0, hasCentreLane: false, isSingleTrack: false, turnsForward: fitting(turns, forward) };
}

function twoWayLanes(tags: Tags): Lanes {
  const [turnsForward, turnsBackward] = [tags['turn:lanes:forward'], tags['turn:lanes:backward']].map(parseTurns);
  const centre = countOf(tags['lanes:both_ways']) ?? 0;
  const total = countOf(tags.lanes);
  const givenForward = countOf(tags['lanes:forward']) ?? turnsForward?.length;
  const givenBackward = countOf(tags['lanes:backward']) ?? turnsBackward?.length;
  const through = total ? total - centre : (givenForward ?? 1) + (givenBackward ?? 1);
  const forward = bounded(givenForward ?? through - (givenBackward ?? Math.floor(through / 2)));
  const backward = bounded(givenBackward ?? through - forward);
  return {
    forward,
    backward,
    hasCentreLane: centre > 0 && through >= 2,
    isSingleTrack: total === 1 && forward + backward === 2,
    turnsForward: fitting(turnsForward, forward),
    turnsBackward: fitting(turnsBackward, backward),
  };
}

export const lanesOf = (tags: Tags): Lanes => (isOneWay(tags) ? oneWayLanes(tags) : twoWayLanes(tags));
