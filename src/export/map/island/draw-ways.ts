import { lineOf } from '../../../core/geometry/curves/path.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { RoadClass } from '../../../generate/island/types.ts';
import { planRoads } from '../../../roads/alignment/plan-roads.ts';
import type { World } from '../../../world/document/schema/world.ts';
import type { MapView } from '../view.ts';
import { SEPIA } from './look.ts';
import { linesData, stroked } from './shapes.ts';

interface MapRoad {
  roadClass: RoadClass;
  structure?: 'bridge' | 'tunnel';
  line: Point[];
}

const CASING_PX = 1.4;
/** How each class of road is drawn, from the bottom layer up. */
export const WAY_LOOKS: Record<RoadClass, { color: string; widthPx: number; dashes?: string }> = {
  path: { color: SEPIA, widthPx: 1.4, dashes: '5 3' },
  street: { color: '#fffdf4', widthPx: 1.5 },
  road: { color: '#f3c95c', widthPx: 2.5 },
  highway: { color: '#cf4a35', widthPx: 3.6 },
};
const CLASS_WORDS: [RegExp, RoadClass][] = [
  [/highway|avenue/, 'highway'],
  [/street|residential|city/, 'street'],
  [/path|track/, 'path'],
];

/** A world's roads, each classed by a word in the name of its profile. */
export function waysOf(world: World): MapRoad[] {
  return [...planRoads(world)].map(([id, { path }]) => {
    const { profile = '', structure } = world.roads[id];
    const roadClass = CLASS_WORDS.find(([words]) => words.test(profile))?.[1] ?? 'road';
    return { roadClass, structure, line: lineOf(path, 0.3) };
  });
}

function strokesOf(roadClass: RoadClass, d: string, structure?: MapRoad['structure']) {
  const { color, widthPx, dashes } = WAY_LOOKS[roadClass];
  const isCased = !dashes || structure === 'bridge';
  const casingPx = widthPx + CASING_PX * (structure === 'bridge' ? 3 : 1);
  const isHidden = structure === 'tunnel';
  return {
    casing: isCased ? stroked(d, SEPIA, casingPx, { 'stroke-dasharray': isHidden ? '3 3' : undefined }) : '',
    line: stroked(d, color, widthPx, {
      class: roadClass,
      'stroke-dasharray': dashes,
      'stroke-linecap': dashes ? undefined : 'round',
      'stroke-opacity': isHidden ? 0.45 : undefined,
    }),
  };
}

/** A stretch of one class along this path data, for a legend. */
export const waySample = (roadClass: RoadClass, d: string) => Object.values(strokesOf(roadClass, d)).join('');

export function drawWays(view: MapView, ways: readonly MapRoad[]): string {
  const strokes = (Object.keys(WAY_LOOKS) as RoadClass[]).flatMap((roadClass) =>
    (['tunnel', undefined, 'bridge'] as const).map((structure) => {
      const own = ways.filter((way) => way.roadClass === roadClass && way.structure === structure);
      const lines = own.map(({ line }) => line);
      return strokesOf(roadClass, linesData(view, lines), structure);
    }),
  );
  return [...strokes.map(({ casing }) => casing), ...strokes.map(({ line }) => line)].join('');
}
