import type { Vec3 } from '../../core/geometry/vector.ts';
import { toDecimals } from '../../core/geometry/vector.ts';
import type { Pixel } from './view.ts';

export type Tone =
  'plain' | 'hover' | 'selected' | 'port' | 'height' | 'turn' | 'size' | 'warning' | 'faint' | 'main' | 'ink';
export type Glyph = 'dot' | 'square' | 'diamond' | 'ring' | 'plus' | 'lift' | 'flag' | 'ban';

/** What is drawn over the view. It keeps its size on the screen, and nothing hides it. */
export type Mark =
  | { glyph: Glyph; tone: Tone; at: Vec3; upPx?: number; isLit?: boolean }
  | { line: readonly Vec3[]; tone: Tone; isDashed?: boolean; hasArrow?: boolean }
  | { lines: readonly (readonly Vec3[])[]; tone: Tone; widthPx: number }
  | { text: string; tone: Tone; at: Vec3; upPx?: number }
  | { box: [Pixel, Pixel] };

export const metres = (value: number) => `${toDecimals(value, 1)} m`;
export const percent = (grade: number) => `${(grade * 100).toFixed(1)}%`;
