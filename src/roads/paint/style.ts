import type { Settings } from '../../world/built/jobs.ts';
import type { Marking } from '../../world/built/mesh.ts';

export type Ink = Pick<Marking, 'kind' | 'color'>;

export interface Rhythm {
  dashM: number;
  periodM: number;
}

/** A kind of line. It is solid unless it has a rhythm. */
export interface Pen extends Ink {
  widthM: number;
  rhythm?: Rhythm;
}

export interface PaintStyle {
  /** Of lines that have oncoming traffic beyond them. */
  opposing: Marking['color'];
  lineM: number;
  /** Of lines at merges and round gores. */
  boldM: number;
  town: Rhythm;
  fast: Rhythm;
  /** Where lanes come and go, and through junctions. */
  guide: Rhythm;
  cycle?: Rhythm;
  giveWay: 'blocks' | 'teeth';
  /** Whether the major road keeps its lines where another crosses it, and not only where one joins. */
  linesThroughCrossroads: boolean;
}

const STYLES: Record<'eu' | 'us', PaintStyle> = {
  eu: {
    opposing: 'white',
    lineM: 0.13,
    boldM: 0.25,
    town: { dashM: 3, periodM: 9 },
    fast: { dashM: 6, periodM: 18 },
    guide: { dashM: 1.25, periodM: 2.5 },
    cycle: { dashM: 1, periodM: 2 },
    giveWay: 'blocks',
    linesThroughCrossroads: true,
  },
  us: {
    opposing: 'yellow',
    lineM: 0.12,
    boldM: 0.22,
    town: { dashM: 3.05, periodM: 12.2 },
    fast: { dashM: 3.05, periodM: 12.2 },
    guide: { dashM: 0.9, periodM: 3.6 },
    giveWay: 'teeth',
    linesThroughCrossroads: false,
  },
};

const AMERICAS = { westDeg: -170, eastDeg: -30 };
const FAST_MPS = 22;
const UNPAVED = new Set(['gravel', 'dirt', 'grass', 'sand', 'rock']);

export function styleNameOf({ paint, geo }: Settings): keyof typeof STYLES {
  const isInAmericas = geo !== undefined && geo.lon > AMERICAS.westDeg && geo.lon < AMERICAS.eastDeg;
  return paint?.style ?? (isInAmericas ? 'us' : 'eu');
}

export const styleOf = (settings: Settings): PaintStyle => STYLES[styleNameOf(settings)];

export const rhythmFor = (style: PaintStyle, speedMps: number) => (speedMps > FAST_MPS ? style.fast : style.town);
export const takesPaint = (material: string) => !UNPAVED.has(material);
export const white = (kind: string): Ink => ({ kind, color: 'white' });
