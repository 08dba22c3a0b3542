import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Box } from '../../core/geometry/loops.ts';
import { clamp, distance, type Point } from '../../core/geometry/vector.ts';
import { blobOf } from '../files/browser.ts';
import { CLICK_PX } from '../tools/tool.ts';
import { useApp } from '../ui/context.ts';
import type { LayerPicture } from './studio.ts';

const [LEAST_PX, MOST_PX] = [200, 1600];
const ZOOM_PER_WHEEL_PX = 0.002;
const STILL = { x: 0, z: 0 };

const rectOf = ({ minX, minZ, maxX, maxZ }: Box) => ({ x: minX, y: minZ, width: maxX - minX, height: maxZ - minZ });
const pixelOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, z: clientY });

/** A picture of the map. It covers the area that it was drawn for, so it moves with the map until the next comes. */
function Sheet({ picture }: { picture: LayerPicture }) {
  const href = useMemo(() => URL.createObjectURL(blobOf(picture.svg, 'image/svg+xml')), [picture]);
  useEffect(() => () => URL.revokeObjectURL(href), [href]);
  return <image href={href} {...rectOf(picture.area)} />;
}

function Legend({ picture: { title, legend } }: { picture: LayerPicture }) {
  return (
    <figcaption>
      <b>{title}</b>
      {legend.map(({ color, text }, i) => (
        <span key={i}>
          <i style={{ background: color }} />
          {text}
        </span>
      ))}
    </figcaption>
  );
}

/** The chosen layer, over the view. Drag moves it, the wheel zooms, and a click picks a cell. */
function LayerMap() {
  const { island } = useApp();
  const svg = useRef<SVGSVGElement>(null);
  const press = useRef<{ at: Point; pixel: Point; isDrag: boolean }>(undefined);
  const [picture, report, doing] = [island.picture.value, island.report.value, island.doing.value];
  const { x, y, width } = rectOf(island.area.value);

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      island.sizePx.value = Math.round(clamp(contentRect.width * devicePixelRatio, LEAST_PX, MOST_PX));
    });
    observer.observe(svg.current as Element);
    return () => {
      observer.disconnect();
      island.sizePx.value = undefined;
    };
  }, [island]);

  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const box = (svg.current as Element).getBoundingClientRect();
    const shown = rectOf(island.area.peek());
    const scale = shown.width / box.width;
    return { x: shown.x + (clientX - box.left) * scale, z: shown.y + (clientY - box.top) * scale };
  };
  const drag = (event: PointerEvent) => {
    const held = press.current;
    if (!held) return;
    held.isDrag ||= distance(held.pixel, pixelOf(event)) > CLICK_PX;
    const at = placeOf(event);
    if (held.isDrag) island.move({ x: held.at.x - at.x, z: held.at.z - at.z });
  };
  const release = (event: PointerEvent) => {
    if (press.current?.isDrag === false && event.type === 'pointerup') island.picked.value = placeOf(event);
    press.current = undefined;
  };

  return (
    <figure class="island-map" aria-busy={doing !== undefined}>
      <svg
        ref={svg}
        role="img"
        aria-label="The island"
        viewBox={`${x} ${y} ${width} ${width}`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          press.current = { at: placeOf(event), pixel: pixelOf(event), isDrag: false };
        }}
        onPointerMove={drag}
        onPointerUp={release}
        onPointerCancel={release}
        onWheel={(event) => {
          event.preventDefault();
          island.move(STILL, Math.exp(event.deltaY * ZOOM_PER_WHEEL_PX), placeOf(event));
        }}
      >
        {picture && <Sheet picture={picture} />}
        {report && (
          <g class="picked">
            <polygon points={report.outline.map((corner) => `${corner.x},${corner.z}`).join(' ')} />
            <circle cx={report.site.x} cy={report.site.z} r={width / 50} />
          </g>
        )}
      </svg>
      {picture && <Legend picture={picture} />}
      {doing && <p role="status">{doing}…</p>}
    </figure>
  );
}

export function IslandMap() {
  const { panel, viewport } = useApp();
  return panel.value === 'island' && !viewport.isLent.value ? <LayerMap /> : null;
}
