import type { Surface } from '../../world/built/mesh.ts';
import type { Label } from './surface.ts';

/** What a surface that is made in code reports in its hits. */
export interface SurfaceLook {
  surface?: Surface;
  /** `asphalt` by default. It sets the grip. */
  material?: string;
  /** A grip to use in place of the material's. */
  grip?: number;
}

/** These are chosen for play, not measured: loose ground is slippery enough to feel, but never leaves a car stuck. */
const GRIPS: ReadonlyMap<string, number> = new Map([
  ['concrete', 0.95],
  ['paving', 0.9],
  ['cobbles', 0.8],
  ['rock', 0.8],
  ['metal', 0.7],
  ['gravel', 0.65],
  ['dirt', 0.65],
  ['grass', 0.55],
  ['terrain', 0.55],
  ['sand', 0.5],
  ['snow', 0.3],
  ['water', 0.2],
  ['ice', 0.12],
]);

/** Tyre friction on a material, as a share of that on dry asphalt. 1 for one that is not known. */
export const gripOf = (material: string): number => GRIPS.get(material) ?? 1;

export function labelOf(look: SurfaceLook & Partial<Pick<Label, 'owner'>>, usualSurface: Surface): Label {
  const { surface = usualSurface, material = 'asphalt', grip = gripOf(material), owner } = look;
  return { surface, material, grip, owner };
}

const SOFT = new Set(['grass', 'terrain', 'sand', 'snow', 'dirt']);

/** 1 where a wheel sinks in, as in a field, and else 0. A dirt road is firm. */
export const softnessOf = ({ surface, material, grip }: Label) =>
  surface === 'ground' && (SOFT.has(material) || grip <= gripOf('grass')) && grip > gripOf('water') ? 1 : 0;
