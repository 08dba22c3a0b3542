import { clamp, length2 } from '../../../core/geometry/vector.ts';
import { imageOf, lightOn } from '../image.ts';
import { type MapView, viewOf } from '../view.ts';

const MOST_SIDE_PX = 3200;
/** Slopes are lit as if they were this much steeper, so that lowland hills show. */
const EXAGGERATION = { gentle: 2.6, steep: 1.1, halfwaySlope: 0.2 };
/** The strength of shading in red, green and blue. Shadows are cool and lit slopes warm. */
const SHADOW = [0.5, 0.47, 0.36];
const HIGHLIGHT = [0.42, 0.4, 0.28];

interface RasterSource {
  /** The height of what is shaded. Without it the picture is flat. */
  heightAt?(x: number, z: number): number;
  /** Red, green and blue bytes. */
  colorAt(x: number, z: number, y: number): ArrayLike<number>;
  /** The strength of the shading, from 0 to 1. */
  shading: number;
}

/** A shaded picture that fills the view, with `sizePx` pixels on its longer side. The sea is not shaded. */
export function drawRaster(shown: MapView, sizePx: number, { heightAt, colorAt, shading }: RasterSource): string {
  const view = viewOf(shown, Math.min(sizePx, MOST_SIDE_PX));
  const { widthPx, heightPx, minX, minZ } = view;
  const stepM = 1 / view.pxPerM;
  const stride = widthPx + 2;
  const heights = new Float32Array(stride * (heightPx + 2));
  for (let at = 0; heightAt && at < heights.length; at++) {
    heights[at] = heightAt(minX + ((at % stride) - 0.5) * stepM, minZ + (Math.floor(at / stride) - 0.5) * stepM);
  }
  const colors = new Uint8ClampedArray(3 * widthPx * heightPx);
  for (let row = 0, pixel = 0; row < heightPx; row++) {
    for (let column = 0; column < widthPx; column++, pixel += 3) {
      const at = (row + 1) * stride + column + 1;
      const color = colorAt(minX + (column + 0.5) * stepM, minZ + (row + 0.5) * stepM, heights[at]);
      const eastFall = (heights[at - 1] - heights[at + 1]) / (2 * stepM);
      const southFall = (heights[at - stride] - heights[at + stride]) / (2 * stepM);
      const light = heights[at] > 0 ? shading * lightOnSlope(eastFall, southFall) : 0;
      const tone = light < 0 ? SHADOW : HIGHLIGHT;
      for (let i = 0; i < 3; i++) colors[pixel + i] = color[i] * (1 + tone[i] * light);
    }
  }
  return imageOf(colors, view, shown, { class: 'ground' });
}

function lightOnSlope(eastFall: number, southFall: number): number {
  const { gentle, steep, halfwaySlope } = EXAGGERATION;
  const scale = steep + (gentle - steep) / (1 + length2(eastFall, southFall) / halfwaySlope);
  const size = length2(1, scale * length2(eastFall, southFall));
  return clamp(lightOn((scale * eastFall) / size, 1 / size, (scale * southFall) / size), -1, 1);
}
