import { clamp } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import type { Spline } from './spline.ts';

/** A stretch of a spline, by distance. On a closed spline it may run across the start. */
export interface RibbonStretch {
  fromM: number;
  toM: number;
}

/** Which part of a spline is surface. `buildRibbon` and `RibbonSurface` agree when given the same. */
export interface RibbonShapeOptions {
  /** Stretches that are left open. */
  holes?: readonly RibbonStretch[];
  /** The start of the stretch to use. By default all of the spline is used. */
  fromM?: number;
  toM?: number;
  /** Makes only a band this wide, inside one edge. A negative width lies outside it. */
  edgeBandM?: number;
  /** The edge that `edgeBandM` follows; the right by default. */
  edgeSide?: 'left' | 'right';
  /** Moves that band inward from its edge. */
  edgeInsetM?: number;
  /** Makes only a band between two offsets from the centre line, positive to the right. Each defaults to its edge. */
  lateralFromM?: number;
  lateralToM?: number;
  /** Raises the surface along its normal. */
  liftM?: number;
  /** The depth from the surface to the underside; 0.5 by default. With 0 there is only the top. */
  thicknessM?: number;
}

const SHORTEST_RUN_M = 1e-6;

/** The options worked out against a spline: the one account of a ribbon that meshes and queries both read. */
export class RibbonShape {
  readonly spline: Spline;
  readonly liftM: number;
  readonly thicknessM: number;
  /** What is left between the holes. A run across the start of a closed spline ends beyond its length. */
  readonly runs: readonly RibbonStretch[];
  /** Whether the one run goes all the way round, and so has no ends. */
  readonly endless: boolean;
  /** Each edge lies at a share of the spline's width plus an offset. */
  readonly leftShare: number;
  readonly leftOffsetM: number;
  readonly rightShare: number;
  readonly rightOffsetM: number;

  constructor(spline: Spline, options: RibbonShapeOptions) {
    checkOptions(options);
    const { edgeBandM, edgeInsetM = 0, lateralFromM, lateralToM } = options;
    this.spline = spline;
    this.liftM = options.liftM ?? 0;
    this.thicknessM = options.thicknessM ?? 0.5;
    this.runs = runsOf(spline, options);
    const [first] = this.runs;
    const whole = this.runs.length === 1 && first.toM - first.fromM > spline.lengthM - SHORTEST_RUN_M;
    this.endless = spline.closed && whole;
    if (edgeBandM === undefined) {
      const swapped = lateralFromM !== undefined && lateralToM !== undefined && lateralFromM > lateralToM;
      this.leftShare = lateralFromM === undefined ? -0.5 : 0;
      this.rightShare = lateralToM === undefined ? 0.5 : 0;
      this.leftOffsetM = (swapped ? lateralToM : lateralFromM) ?? 0;
      this.rightOffsetM = (swapped ? lateralFromM : lateralToM) ?? 0;
    } else {
      const side = options.edgeSide === 'left' ? -1 : 1;
      this.leftShare = this.rightShare = side / 2;
      this.leftOffsetM = Math.min(0, -side * edgeBandM) - side * edgeInsetM;
      this.rightOffsetM = Math.max(0, -side * edgeBandM) - side * edgeInsetM;
    }
  }

  leftM(widthM: number): number {
    return this.leftShare * widthM + this.leftOffsetM;
  }

  rightM(widthM: number): number {
    return Math.max(this.leftM(widthM), this.rightShare * widthM + this.rightOffsetM);
  }
}

function checkOptions(options: RibbonShapeOptions): void {
  for (const key of ['fromM', 'toM', 'edgeBandM', 'edgeInsetM', 'lateralFromM', 'lateralToM', 'liftM'] as const) {
    requireNumber(key, options[key]);
  }
  requireNumber('thicknessM', options.thicknessM, 0);
  options.holes?.forEach((hole, i) => {
    for (const key of ['fromM', 'toM'] as const) requireNumber(`holes[${i}].${key}`, hole[key] ?? Number.NaN);
  });
  const { edgeSide = 'right', edgeBandM, lateralFromM, lateralToM } = options;
  if (edgeSide !== 'left' && edgeSide !== 'right') {
    throw new InputError({ place: 'edgeSide', cause: `It is ${edgeSide}.`, cure: 'Use "left" or "right".' });
  }
  if (edgeBandM !== undefined && (lateralFromM ?? lateralToM) !== undefined) {
    const cause = 'A band cannot follow both an edge and the centre line.';
    throw new InputError({ place: 'edgeBandM', cause, cure: 'Leave out this, or lateralFromM and lateralToM.' });
  }
}

/** The stretch as parts that each lie between 0 and the spline's length. */
function unwrap({ closed, lengthM }: Spline, { fromM, toM }: RibbonStretch, place: string): RibbonStretch[] {
  if (!closed) {
    if (toM >= fromM) return [{ fromM: clamp(fromM, 0, lengthM), toM: clamp(toM, 0, lengthM) }];
    const cause = `It ends at ${toM} m, before its start at ${fromM} m.`;
    throw new InputError({ place, cause, cure: 'Swap fromM and toM.' });
  }
  if (toM - fromM >= lengthM) return [{ fromM: 0, toM: lengthM }];
  const [startM, endM] = [fromM, toM].map((atM) => atM - lengthM * Math.floor(atM / lengthM));
  if (startM <= endM) return [{ fromM: startM, toM: endM }];
  return [
    { fromM: 0, toM: endM },
    { fromM: startM, toM: lengthM },
  ];
}

function runsOf(spline: Spline, { holes = [], fromM = 0, toM }: RibbonShapeOptions): RibbonStretch[] {
  const cuts = holes
    .flatMap((hole, i) => unwrap(spline, hole, `holes[${i}]`))
    .filter((cut) => cut.toM > cut.fromM)
    .sort((a, b) => a.fromM - b.fromM);
  const runs: RibbonStretch[] = [];
  for (const kept of unwrap(spline, { fromM, toM: toM ?? Math.max(fromM, spline.lengthM) }, 'toM')) {
    let startM = kept.fromM;
    for (const cut of [...cuts, { fromM: kept.toM, toM: kept.toM }]) {
      const endM = Math.min(cut.fromM, kept.toM);
      if (endM - startM > SHORTEST_RUN_M) runs.push({ fromM: startM, toM: endM });
      startM = Math.max(startM, cut.toM);
    }
  }
  const last = runs[runs.length - 1];
  if (spline.closed && runs.length > 1 && runs[0].fromM === 0 && last.toM === spline.lengthM) {
    return [...runs.slice(1, -1), { fromM: last.fromM, toM: last.toM + runs[0].toM }];
  }
  return runs;
}
