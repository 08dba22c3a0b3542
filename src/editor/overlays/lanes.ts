import { BufferGeometry, Color, Float32BufferAttribute, LineBasicMaterial, LineSegments } from 'three/webgpu';
import { length2, type Vec3 } from '../../geometry/vector.ts';
import type { Lane } from '../../model/lanes.ts';

const LIFT_M = 0.15;
const ARROW_M = 0.9;
const ARROW_SPACING_M = 30;
const ROAD_COLOR = new Color('#19d3ff');
const TURN_COLORS: Record<NonNullable<Lane['turn']>, Color> = {
  straight: new Color('#7dff6b'),
  left: new Color('#ffb020'),
  right: new Color('#ff6bd6'),
  'u-turn': new Color('#ff5040'),
  merge: new Color('#ffffff'),
  split: new Color('#ffffff'),
};

/** Every lane as a line with arrowheads, coloured by the way it turns. */
export function laneOverlay(lanes: readonly Lane[]) {
  const origin = lanes[0]?.points[0] ?? [0, 0, 0];
  const positions: number[] = [];
  const colors: number[] = [];
  for (const lane of lanes) {
    const color = lane.turn ? TURN_COLORS[lane.turn] : ROAD_COLOR;
    for (const [x, y, z] of segmentEnds(lane.points)) {
      positions.push(x - origin[0], y + LIFT_M - origin[1], z - origin[2]);
      colors.push(color.r, color.g, color.b);
    }
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  const object = new LineSegments(geometry, new LineBasicMaterial({ vertexColors: true, fog: false }));
  object.position.set(...origin);
  return {
    object,
    dispose() {
      geometry.dispose();
      object.material.dispose();
    },
  };
}

function segmentEnds(points: readonly Vec3[]): Vec3[] {
  const ends: Vec3[] = [];
  let sinceArrowM = 0;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const lengthM = length2(to[0] - from[0], to[2] - from[2]);
    ends.push(from, to);
    sinceArrowM += lengthM;
    if (lengthM === 0 || (sinceArrowM < ARROW_SPACING_M && i + 1 < points.length)) continue;
    const [backX, backY, backZ] = from.map((value, axis) => ((value - to[axis]) / lengthM) * ARROW_M);
    for (const side of [-0.5, 0.5]) {
      ends.push(to, [to[0] + backX - backZ * side, to[1] + backY, to[2] + backZ + backX * side]);
    }
    sinceArrowM = 0;
  }
  return ends;
}
