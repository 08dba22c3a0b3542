import { TURN } from '../../core/geometry/vector.ts';
import type { Glyph, Mark, Tone } from '../editing/marks.ts';
import type { Pixel, View } from '../editing/view.ts';

type Context2d = CanvasRenderingContext2D;

const INK = '#0d1117';
const COLORS: Record<Tone, string> = {
  plain: '#ffffff',
  faint: '#ffffffa0',
  hover: '#bfe4ff',
  selected: '#ffb020',
  port: '#4ade80',
  height: '#4db8ff',
  turn: '#d9a5ff',
  size: '#ff8fb8',
  warning: '#ff6b5e',
  main: '#ffe08a',
  ink: `${INK}b0`,
};
const LIT_SCALE = 1.3;

/** Outlines in pixels, round the mark's place. A number is the radius of a circle. */
const SHAPES: Record<Glyph, number | string> = {
  dot: 4.5,
  ring: 6,
  plus: 8,
  ban: 7,
  square: 'M-4.5-4.5h9v9h-9z',
  diamond: 'M0-7.5 7.5 0 0 7.5-7.5 0z',
  lift: 'M0-11 7-2H-7zM0 11 7 2H-7z',
  flag: 'M-1-9 14-2-1 5z',
};
const ARROW = 'M-9-5 2 0-9 5z';

function outlined(pen: Context2d, path: Path2D, color: string, widthPx: number): void {
  pen.strokeStyle = `${INK}90`;
  pen.lineWidth = widthPx + 2;
  pen.stroke(path);
  pen.strokeStyle = color;
  pen.lineWidth = widthPx;
  pen.stroke(path);
}

function filled(pen: Context2d, path: Path2D, color: string): void {
  pen.strokeStyle = INK;
  pen.lineWidth = 2.5;
  pen.stroke(path);
  pen.fillStyle = color;
  pen.fill(path);
}

function drawGlyph(pen: Context2d, { x, y }: Pixel, glyph: Glyph, color: string, upPx: number, isLit: boolean): void {
  const shape = SHAPES[glyph];
  const path = new Path2D(typeof shape === 'string' ? shape : undefined);
  if (typeof shape === 'number') path.arc(0, 0, shape, 0, TURN);
  pen.translate(x, y - upPx);
  if (upPx) outlined(pen, new Path2D(`M0 0v${upPx}`), color, 1.5);
  if (isLit) pen.scale(LIT_SCALE, LIT_SCALE);
  if (glyph === 'ring') outlined(pen, path, color, 2.5);
  else filled(pen, path, color);
  if (glyph === 'ban') outlined(pen, new Path2D('M-3.5 0h7'), COLORS.plain, 2);
  if (glyph !== 'plus') return;
  pen.lineWidth = 1.8;
  pen.stroke(new Path2D('M-4 0h8M0-4v8'));
}

/** It breaks where a pixel is missing. */
function pathThrough(pixels: (Pixel | undefined)[]): Path2D {
  const path = new Path2D();
  for (const [i, pixel] of pixels.entries()) if (pixel) path[pixels[i - 1] ? 'lineTo' : 'moveTo'](pixel.x, pixel.y);
  return path;
}

function drawLine(
  pen: Context2d,
  pixels: (Pixel | undefined)[],
  tone: Tone,
  isDashed?: boolean,
  hasArrow?: boolean,
): void {
  pen.setLineDash(isDashed ? [5, 6] : []);
  outlined(pen, pathThrough(pixels), COLORS[tone], tone === 'faint' ? 1 : 2);
  pen.setLineDash([]);
  const at = Math.ceil(((pixels.length - 1) * 3) / 4);
  const [from, to] = [pixels[at - 1], pixels[at]];
  if (!hasArrow || !from || !to) return;
  pen.translate(to.x, to.y);
  pen.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  filled(pen, new Path2D(ARROW), COLORS[tone]);
}

function drawLabel(pen: Context2d, { x, y }: Pixel, text: string, color: string): void {
  pen.font = '12px system-ui, sans-serif';
  pen.textAlign = 'center';
  pen.textBaseline = 'middle';
  const widthPx = pen.measureText(text).width + 12;
  pen.beginPath();
  pen.roundRect(x - widthPx / 2, y - 10, widthPx, 20, 5);
  pen.fillStyle = `${INK}d0`;
  pen.fill();
  pen.fillStyle = color;
  pen.fillText(text, x, y + 0.5);
}

function drawMark(pen: Context2d, view: View, mark: Mark): void {
  if ('box' in mark) {
    const [a, b] = mark.box;
    const path = new Path2D(`M${a.x} ${a.y}H${b.x}V${b.y}H${a.x}z`);
    pen.fillStyle = `${COLORS.selected}22`;
    pen.fill(path);
    outlined(pen, path, COLORS.selected, 1);
  } else if ('lines' in mark) {
    const inSight = mark.lines.filter((line) => view.isInSight(line[0]) || view.isInSight(line[line.length - 1]));
    Object.assign(pen, { strokeStyle: COLORS[mark.tone], lineWidth: mark.widthPx, lineJoin: 'bevel', lineCap: 'butt' });
    pen.stroke(pathThrough(inSight.flatMap((line) => [...line.map((at) => view.project(at)), undefined])));
  } else if ('line' in mark) {
    const pixels = mark.line.map((at) => view.project(at));
    drawLine(pen, pixels, mark.tone, mark.isDashed, mark.hasArrow);
  } else {
    const pixel = view.project(mark.at);
    const { upPx = 0, tone } = mark;
    if (!pixel || pixel.x < -100 || pixel.y < -100 || pixel.x > pen.canvas.clientWidth + 100) return;
    if ('text' in mark) drawLabel(pen, { x: pixel.x, y: pixel.y - upPx }, mark.text, COLORS[tone]);
    else drawGlyph(pen, pixel, mark.glyph, COLORS[tone], upPx, mark.isLit ?? false);
  }
}

/** Draws gizmos on a flat canvas over the view, so that pointing at things costs no frame of the world. */
export function drawMarks(pen: Context2d, view: View, marks: readonly Mark[], pixelRatio: number): void {
  pen.reset();
  pen.scale(pixelRatio, pixelRatio);
  pen.lineJoin = pen.lineCap = 'round';
  for (const mark of marks) {
    pen.save();
    drawMark(pen, view, mark);
    pen.restore();
  }
}
