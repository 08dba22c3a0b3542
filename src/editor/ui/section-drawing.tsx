import type { StripFigure } from '../editing/cross-section.ts';

const WIDTH_PX = 280;
const HEIGHT_PX = 96;
const LEVEL_PX = 50;
const FOOT_PX = 76;
/** Heights are stretched, or a curb would be under a pixel. */
const PX_PER_M_UP = 36;
const LEAST_LABEL_PX = 17;
const COLORS: Record<string, string> = {
  asphalt: '#4b525c',
  shoulder: '#5d646e',
  parking: '#46618a',
  cycle: '#9a5547',
  grass: '#5f9147',
  concrete: '#b4b6b5',
  gravel: '#a0977f',
  dirt: '#8a6c4a',
};
const OTHER_COLOR = '#c9bfae';

export function SectionDrawing({ strips }: { strips: StripFigure[] }) {
  const acrossM = strips.flatMap(({ points }) => points.map(([rightM]) => rightM));
  const [leftM, rightM] = [Math.min(...acrossM), Math.max(...acrossM)];
  const px = (atM: number) => ((atM - leftM) / (rightM - leftM)) * WIDTH_PX;
  const py = (upM: number) => Math.min(FOOT_PX - 2, Math.max(16, LEVEL_PX - upM * PX_PER_M_UP));
  return (
    <svg class="cross-section" viewBox={`0 0 ${WIDTH_PX} ${HEIGHT_PX}`} role="img" aria-label="The cross-section">
      <text x={WIDTH_PX / 2} y="12">
        {(rightM - leftM).toFixed(1)} m in all
      </text>
      {strips.map(({ kind, material, points, isForward }) => {
        const [from, to] = [points[0][0], points[points.length - 1][0]];
        const outline = [...points.map(([atM, upM]) => [px(atM), py(upM)]), [px(to), FOOT_PX], [px(from), FOOT_PX]];
        const middlePx = px((from + to) / 2);
        return (
          <g key={`${from} ${kind}`}>
            <title>{kind}</title>
            <polygon points={outline.join(' ')} fill={COLORS[kind] ?? COLORS[material] ?? OTHER_COLOR} />
            {isForward !== undefined && (
              <text class="way" x={middlePx} y={LEVEL_PX - 8}>
                {isForward ? '↑' : '↓'}
              </text>
            )}
            {Math.abs(px(to) - px(from)) > LEAST_LABEL_PX && (
              <text x={middlePx} y={FOOT_PX + 13}>
                {Number(Math.abs(to - from).toFixed(2))}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
