import { Sections, type Side } from '../../roads/profile/section.ts';
import type { ResolvedProfile } from '../../world/document/presets.ts';

const MEDIAN_M = 0.14;

/** One strip as it is drawn: a line across, as [rightM, upM] from the road's axis. */
export interface StripFigure {
  kind: string;
  material: string;
  points: [number, number][];
  /** Whether a lane's traffic drives away from the viewer. */
  isForward?: boolean;
}

/** A profile as the builder reads it, seen from a road's `from` end. */
export function crossSection(profile: ResolvedProfile, driveOn: 'left' | 'right'): StripFigure[] {
  const { left, middle, right, widthM } = new Sections(driveOn).of({ from: '', to: '' }, profile);
  const middleM = left.paved.reduce((sum, strip) => sum + strip.widthM, 0) + middle.widthM / 2 - widthM / 2;
  const sideOf = ({ paved, roadside }: Side, way: 1 | -1) => {
    let at: [number, number] = [middleM + (way * middle.widthM) / 2, 0];
    const strips = [
      ...paved.map(({ kind, widthM }) => ({ kind, material: profile.material, points: [[widthM, 0] as const] })),
      ...roadside,
    ];
    return strips.map(({ kind, material, points }): StripFigure => {
      const line = [at, ...points.map(([outM, upM]): [number, number] => [at[0] + way * outM, at[1] + upM])];
      at = line[line.length - 1];
      return {
        kind,
        material,
        points: line,
        isForward: kind === 'lane' ? way > 0 === (driveOn === 'right') : undefined,
      };
    });
  };
  const median: StripFigure = {
    kind: middle.kind,
    material: middle.kind === 'planted-median' ? 'grass' : 'concrete',
    points: [-1, 1].map((way) => [middleM + (way * middle.widthM) / 2, middle.kind === 'divider' ? 0 : MEDIAN_M]),
  };
  return [...sideOf(left, -1), ...(middle.widthM > 0 ? [median] : []), ...sideOf(right, 1)];
}
