import { useMemo, useState } from 'preact/hooks';
import { clamp, toDecimals } from '../../core/geometry/vector.ts';
import { type HeightPoint, type HeightProfile, heightProfile } from '../editing/height-profile.ts';
import { metres, percent } from '../editing/marks.ts';
import { gradeColor } from '../overlays/lines.ts';
import { useApp } from './context.ts';

const WIDTH = 640;
const HEIGHT = 112;
const MARGIN = { x: 44, y: 24 };
const LEAST_RANGE_M = 12;
const KEY_STEPS_M: Record<string, number> = { ArrowUp: 0.5, ArrowDown: -0.5 };

function scalesOf({ samples, lengthM }: HeightProfile) {
  const ys = samples.map(({ y }) => y);
  const [lowY, highY] = [Math.min(...ys), Math.max(...ys)];
  const perM = (HEIGHT - 2 * MARGIN.y) / Math.max(LEAST_RANGE_M, highY - lowY);
  const perAlongM = (WIDTH - 2 * MARGIN.x) / lengthM;
  return {
    x: (alongM: number) => MARGIN.x + alongM * perAlongM,
    y: (y: number) => HEIGHT / 2 - (y - (lowY + highY) / 2) * perM,
    alongAt: (x: number) => clamp((x - MARGIN.x) / perAlongM, 0, lengthM),
    heightAt: (y: number) => toDecimals((lowY + highY) / 2 + (HEIGHT / 2 - y) / perM, 1),
  };
}

function Chart({ id, profile }: { id: string; profile: HeightProfile }) {
  const { editor } = useApp();
  const [held, setHeld] = useState<{ point: HeightPoint; y?: number } | undefined>(undefined);
  const { samples, stretches, points, lengthM } = profile;
  const scale = scalesOf(profile);
  const placeOf = ({ clientX, clientY, currentTarget }: PointerEvent & { currentTarget: SVGSVGElement }) =>
    new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
  const raise = (point: HeightPoint, y: number) => editor.commit('set height', () => point.raiseTo(y));
  const dots =
    held?.y === undefined
      ? points
      : [...points.filter(({ name }) => name !== held.point.name), { ...held.point, y: held.y }];
  const riseM = Math.max(...samples.map(({ y }) => y)) - Math.min(...samples.map(({ y }) => y));
  const steepest = Math.max(...samples.map(({ grade }) => Math.abs(grade)));
  return (
    <section class="chart" aria-label="Height chart">
      <p>
        <strong>{id}</strong> {Math.round(lengthM)} m long, rising {metres(riseM)}, {percent(steepest)} at its steepest
        <span class="faint">Drag the line up or down</span>
      </p>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        aria-label="Heights along the road"
        onPointerDown={(event) => {
          const { x } = placeOf(event);
          event.currentTarget.setPointerCapture(event.pointerId);
          setHeld({
            point:
              points.find(
                ({ alongM }) => Math.abs(scale.x(alongM) - x) < MARGIN.x / 2 || scale.alongAt(x) === alongM,
              ) ?? profile.pointAt(scale.alongAt(x)),
          });
        }}
        onPointerMove={(event) => {
          const y = scale.heightAt(placeOf(event).y);
          if (!held || y === held.y) return;
          setHeld({ ...held, y });
          editor.preview(() => held.point.raiseTo(y));
        }}
        onPointerUp={() => {
          if (held?.y !== undefined) raise(held.point, held.y);
          setHeld(undefined);
        }}
      >
        <polygon
          class="under"
          points={[
            [scale.x(0), HEIGHT],
            ...samples.map(({ alongM, y }) => [scale.x(alongM), scale.y(y)]),
            [scale.x(lengthM), HEIGHT],
          ].join(' ')}
        />
        {samples.slice(1).map((to, i) => (
          <line
            key={to.alongM}
            x1={scale.x(samples[i].alongM)}
            y1={scale.y(samples[i].y)}
            x2={scale.x(to.alongM)}
            y2={scale.y(to.y)}
            stroke={gradeColor(to.grade)}
          />
        ))}
        {stretches.map(({ alongM, grade }) => (
          <text key={alongM} x={scale.x(alongM)} y={HEIGHT - 6} fill={gradeColor(grade)}>
            {percent(Math.abs(grade) < 0.0005 ? 0 : grade)}
          </text>
        ))}
        {dots.map((point) => (
          <g key={point.name} transform={`translate(${scale.x(point.alongM)} ${scale.y(point.y)})`}>
            <circle
              r="5"
              class={point.isGiven ? 'given' : ''}
              role="slider"
              tabindex={0}
              aria-label={`Height at ${point.name}`}
              aria-valuenow={point.y}
              onKeyDown={({ key }) => key in KEY_STEPS_M && raise(point, toDecimals(point.y + KEY_STEPS_M[key], 1))}
            />
            <text y="-10">{metres(point.y)}</text>
          </g>
        ))}
      </svg>
    </section>
  );
}

/** The selected road from the side, coloured by grade. */
export function HeightChart() {
  const { editor, toolbox } = useApp();
  const [first, second] = editor.selection.value;
  const id = first?.kind === 'road' && !second && toolbox.name.value === 'select' ? first.id : undefined;
  const [plan, builtHeights] = [editor.plan.value, editor.builtHeights.value];
  const profile = useMemo(
    () => (id === undefined ? undefined : heightProfile({ plan, builtHeights }, id)),
    [id, plan, builtHeights],
  );
  return id !== undefined && profile ? <Chart key={id} id={id} profile={profile} /> : null;
}
