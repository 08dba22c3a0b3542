import type { MeshPart } from '../../world/built/mesh.ts';
import type { Ribbon, RibbonBand } from '../../world/document/schema/ribbon.ts';
import { buildRibbon, type RibbonOptions } from './build-ribbon.ts';
import type { RibbonStretch } from './ribbon-shape.ts';
import type { Spline } from './spline.ts';

export type RibbonPart = Omit<MeshPart, 'owner'>;

/** The tolerance for a world's ribbons. It is fine enough that a painted line cannot dip into the slab under it. */
export const WORLD_TOLERANCE_M = 0.006;

const KINDS = {
  line: { surface: 'paint', widthM: 0.18, heightM: 0.015, dashM: undefined, materials: ['paint-white'] },
  kerb: { surface: 'curb', widthM: 0.8, heightM: 0.04, dashM: 2, materials: ['paint-red', 'paint-white'] },
  wall: { surface: 'structure', widthM: 0.3, heightM: 0.9, dashM: undefined, materials: ['concrete'] },
} as const;

/** A line, kerb or wall is another ribbon on the same spline, with the same holes. */
export function bandParts(spline: Spline, ribbon: Ribbon, band: RibbonBand): RibbonPart[] {
  const kind = KINDS[band.kind];
  const {
    side = 'both',
    widthM = kind.widthM,
    heightM = kind.heightM,
    dashM = kind.dashM,
    insetM = 0,
    fromM,
    toM,
  } = band;
  const solid = band.kind !== 'line';
  const across: RibbonOptions[] =
    side === 'centre'
      ? [{ lateralFromM: insetM - widthM / 2, lateralToM: insetM + widthM / 2 }]
      : (side === 'both' ? (['left', 'right'] as const) : [side]).map((edgeSide) => ({
          edgeSide,
          edgeBandM: widthM,
          edgeInsetM: insetM,
        }));

  return across.flatMap((placement) =>
    kind.materials.map((material, stripe) => {
      const { mesh } = buildRibbon(spline, {
        ...placement,
        fromM,
        toM,
        holes: [...(ribbon.holes ?? []), ...(dashM ? gaps(spline.lengthM, dashM, stripe) : [])],
        liftM: heightM,
        thicknessM: solid ? heightM : 0,
        toleranceM: WORLD_TOLERANCE_M,
        color: stripe === 0 ? band.color : undefined,
      });
      const own = stripe === 0 ? (band.material ?? (band.color && 'tint')) : undefined;
      return { surface: kind.surface, material: own ?? material, solid, ...mesh };
    }),
  );
}

/** Every other stretch of about `dashM`, in a whole number of pairs so that a circuit has no odd one. */
function gaps(lengthM: number, dashM: number, stripe: number): RibbonStretch[] {
  const pairs = Math.max(1, Math.round(lengthM / (2 * dashM)));
  const at = (dash: number) => (lengthM * dash) / (2 * pairs);
  return Array.from({ length: pairs }, (_, i) => ({ fromM: at(2 * i + 1 - stripe), toM: at(2 * i + 2 - stripe) }));
}
