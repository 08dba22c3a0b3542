import { groupBy } from '../../core/collections/group-by.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { length2, type Point, TURN, type Vec3 } from '../../core/geometry/vector.ts';
import { requireNumber } from '../../core/input/require-number.ts';
import type { Placement } from '../motion/placement.ts';
import type { TrafficGraph } from '../traffic/network/check-graph.ts';
import type { Traffic } from '../traffic/traffic.ts';
import type { Route } from './gps.ts';
import { roadMapOf } from './road-map.ts';

/** How a minimap looks. Colours are CSS colours. The ground is left clear, for your own style to fill. */
export interface MinimapOptions {
  /** From its middle to its edge; 200 by default. */
  radiusM?: number;
  /** Keeps north up. By default the car's heading is. */
  isNorthUp?: boolean;
  colors?: Partial<Record<'road' | 'minorRoad' | 'route' | 'marker' | 'traffic' | 'player', string>>;
}

/** What one frame of a minimap shows. */
export interface MinimapView {
  graph: TrafficGraph;
  player: Placement;
  route?: Pick<Route, 'line'>;
  /** One that lies beyond the edge is drawn at the rim, in its direction. */
  markers?: readonly (Point & { color?: string })[];
  traffic?: Pick<Traffic, 'carsNear'>;
}

const COLORS = {
  road: '#dfe7ee',
  minorRoad: '#8795a3',
  route: '#2f8cff',
  marker: '#ffd24d',
  traffic: '#e0554a',
  player: '#f0690f',
};
/** Sizes as shares of the radius. */
const SIZES = { leastRoad: 0.02, route: 0.045, marker: 0.06, car: 0.018, player: 0.09 };

/** Draws roads, a route and markers round a car, on a 2D canvas. It is round if your style makes the canvas so. */
export class Minimap {
  /** It may be changed between frames, to zoom. */
  radiusM: number;
  readonly #pen: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  readonly #options: MinimapOptions;

  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, options: MinimapOptions = {}) {
    requireNumber('radiusM', options.radiusM, 1);
    this.#pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#options = options;
    this.radiusM = options.radiusM ?? 200;
  }

  /** Draws the map round the player, over all that the canvas held. */
  draw({ graph, player, route, markers = [], traffic }: MinimapView): void {
    const [pen, { radiusM }, colors] = [this.#pen, this, { ...COLORS, ...this.#options.colors }];
    const [{ width, height }, { x, z, headingRad = 0 }, map] = [pen.canvas, player, roadMapOf(graph)];
    const pixelsPerM = Math.min(width, height) / 2 / radiusM;
    const cornerM = length2(width, height) / 2 / pixelsPerM;
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.translate(width / 2, height / 2);
    pen.rotate(this.#options.isNorthUp ? 0 : -headingRad);
    pen.scale(pixelsPerM, pixelsPerM);
    Object.assign(pen, { lineCap: 'round', lineJoin: 'round' });
    // A canvas computes in float32, so all is drawn from the car's place.
    const stroke = (lines: readonly (readonly Vec3[])[], strokeStyle: string, lineWidth: number) => {
      pen.beginPath();
      for (const line of lines)
        for (const [i, point] of line.entries()) pen[i ? 'lineTo' : 'moveTo'](point[0] - x, point[2] - z);
      Object.assign(pen, { strokeStyle, lineWidth }).stroke();
    };
    const dot = (eastM: number, southM: number, share: number, fillStyle: string) => {
      pen.beginPath();
      pen.arc(eastM, southM, share * radiusM, 0, TURN);
      Object.assign(pen, { fillStyle }).fill();
    };

    const near = map.locator.lanesIn(boxOf([player], cornerM)).map((lane) => map.graph.lanes[lane]);
    for (const isMinor of [true, false]) {
      const own = near.filter(({ access }) => (access !== undefined) === isMinor);
      for (const [widthM, lanes] of groupBy(own, (lane) => Math.ceil(lane.widthM))) {
        const lines = lanes.map(({ points }) => points);
        stroke(lines, isMinor ? colors.minorRoad : colors.road, Math.max(widthM, SIZES.leastRoad * radiusM));
      }
    }
    if (route) stroke([route.line], colors.route, SIZES.route * radiusM);
    for (const car of traffic?.carsNear(player, cornerM) ?? []) dot(car.x - x, car.z - z, SIZES.car, colors.traffic);
    for (const marker of markers) {
      const share = Math.min(1, ((1 - SIZES.marker) * radiusM) / length2(marker.x - x, marker.z - z));
      dot(share * (marker.x - x), share * (marker.z - z), SIZES.marker, marker.color ?? colors.marker);
    }
    pen.rotate(headingRad);
    pen.scale(SIZES.player * radiusM, SIZES.player * radiusM);
    pen.beginPath();
    for (const [right, back] of [
      [0, -1],
      [0.75, 0.8],
      [0, 0.4],
      [-0.75, 0.8],
    ])
      pen.lineTo(right, back);
    pen.closePath();
    Object.assign(pen, { fillStyle: colors.player }).fill();
    Object.assign(pen, { strokeStyle: 'white', lineWidth: 0.15 }).stroke();
  }
}
