import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type BrowserModule, openModule } from '../../../scripts/browser/open-module.ts';
import type { LineStyle } from '../../../src/three.ts';
import { describeWith } from '../../support/needs.ts';
import type * as Page from './lines.page.ts';

/** The picture is 200 pixels across 90°, so a metre at a distance of one metre spans 100. */
const PIXELS_PER_UNIT = 100;
const MIDDLE = 100;
const widthPx = (values: number[]) => values.reduce((sum, value) => sum + value / 255, 0);
const column = (rows: number[][], x: number) => rows.map((row) => row[x]);
const across = (distanceM: number, y = 0) => [-distanceM, y, -distanceM, distanceM, y, -distanceM];

for (const name of ['webgl2', 'webgpu', 'WebGLRenderer'] as const) {
  describeWith(['chromium'], `wide lines on ${name}`, () => {
    let page: BrowserModule<typeof Page>;
    beforeAll(async () => {
      page = await openModule(
        fileURLToPath(new URL('lines.page.ts', import.meta.url)),
        name === 'webgpu' ? name : 'webgl2',
      );
      expect(await page.call('start', name === 'WebGLRenderer')).toBe(name);
    });
    afterAll(async () => {
      await page.close();
      expect(page.errors).toEqual([]);
    });
    const draw = (points: number[], style: LineStyle, rest: Partial<Page.Shot> = {}) =>
      page.call('draw', { lines: [{ points, style }], ...rest });

    it.each([2, 10, 25])('are as wide as half a metre looks from %i m', async (distanceM) => {
      const rows = await draw(across(distanceM), { widthM: 0.5 });
      expect(widthPx(column(rows, 60))).toBeCloseTo((0.5 * PIXELS_PER_UNIT) / distanceM, 1);
    });

    it('keep their least width far off, and their true width near', async () => {
      const style = { widthM: 0.5, minWidthPerM: 0.04 };
      expect(widthPx(column(await draw(across(2000), style), 60))).toBeCloseTo(4, 1);
      expect(widthPx(column(await draw(across(5), style), 60))).toBeCloseTo(10, 1);
    });

    it('taper truly from behind the camera into the distance, whichever way they run', async () => {
      for (const points of [
        [0, -1, 50, 0, -1, -500],
        [0, -1, -500, 0, -1, -3, 0, -1, 2, 0, -1, 50],
      ]) {
        const rows = await draw(points, { widthM: 0.2 });
        // A metre below the eye, the line is a fifth as wide as it is far under the horizon.
        for (const y of [120, 150, 199]) expect(widthPx(rows[y]) / (0.2 * (y + 0.5 - MIDDLE))).toBeCloseTo(1, 1);
        expect(widthPx(rows.slice(0, MIDDLE - 1).flat())).toBe(0);
      }
      expect(widthPx((await draw(across(-5), { widthM: 1 })).flat())).toBe(0);
    });

    it('have neither gaps nor double cover at their joins', async () => {
      const ring = Array.from({ length: 121 }, (_, i) => [
        6 * Math.cos((i * Math.PI) / 60),
        6 * Math.sin(((i % 120) * Math.PI) / 60),
        -10,
      ]);
      const zigzag = [-8, -5, -10, -4, 5, -10, -1, -5, -10, 6, -5, -10, 6, 6, -10];
      const [ringPixels, zigzagRows] = [
        (await draw(ring.flat(), { widthM: 2, opacity: 0.5 })).flat(),
        await draw(zigzag, { widthM: 2, opacity: 0.5 }),
      ];
      expect(Math.max(...ringPixels, ...zigzagRows.flat())).toBeLessThan(130);
      expect((2 * widthPx(ringPixels)) / (2 * Math.PI * 60 * 20)).toBeCloseTo(1, 2);
      for (const [x, y] of [
        [60, 50],
        [90, 150],
        [160, 150],
      ]) {
        expect(Math.min(...pixelsAround(zigzagRows, x, y))).toBeGreaterThan(125);
      }
    });

    it('fade toward their edges by their softness', async () => {
      const values = column(await draw(across(10), { widthM: 8, softness: 0.5 }), 60);
      expect([values[MIDDLE + 18], values[MIDDLE + 41]]).toEqual([255, 0]);
      expect(values[MIDDLE + 30] / 255).toBeCloseTo(0.5, 1);
    });

    it('take colour, add light, and are hidden by fog', async () => {
      const middle = async (style: LineStyle, rest: Partial<Page.Shot>) =>
        (await draw(across(10), { widthM: 2, color: 0x808080, ...style }, rest))[MIDDLE][MIDDLE] / 255;
      const grey = 0.216;
      expect(await middle({}, { background: 0.4 })).toBeCloseTo(grey, 1);
      expect(await middle({ additive: true }, { background: 0.4 })).toBeCloseTo(0.4 + grey, 1);
      // The front of the line is 9 m off, half way into the fog.
      expect(await middle({}, { fogM: 18 })).toBeCloseTo((1 + grey) / 2, 1);
      expect(await middle({ additive: true }, { fogM: 18 })).toBeCloseTo(grey / 2, 1);
    });

    it('follow their model matrix, each batch with its own width', async () => {
      const rows = await page.call('draw', {
        lines: [
          { points: across(1), style: { widthM: 1 }, scale: 10, shift: [0, 5, 0] },
          { points: across(10, -5), style: { widthM: 0.4 } },
        ],
      });
      const values = column(rows, 60);
      expect([widthPx(values.slice(44, 56)), widthPx(values.slice(MIDDLE))]).toEqual([
        expect.closeTo(10, 1),
        expect.closeTo(4, 1),
      ]);
    });

    it('keep their width in an orthographic view', async () => {
      expect(widthPx(column(await draw(across(30), { widthM: 1 }, { flatViewM: 20 }), 60))).toBeCloseTo(10, 1);
    });
  });
}

/** The pixels within six of a point. */
function pixelsAround(rows: number[][], x: number, y: number): number[] {
  return rows.slice(y - 6, y + 6).flatMap((row) => row.slice(x - 6, x + 6));
}
