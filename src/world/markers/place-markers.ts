import { type Box, EVERYWHERE, owns } from '../../core/geometry/loops.ts';
import { edgeWeight } from '../../core/geometry/triangle-grid.ts';
import { type Point, positiveAngle } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../built/built-world.ts';
import type { MeshPart, Surface } from '../built/mesh.ts';
import { poseOnRibbon, posesIn, ribbonOf } from './anchor.ts';
import { LaneHeights } from './lane-heights.ts';

/** A marker where the build put it. It can be passed wherever a `Placement` is asked for. */
export interface PlacedMarker {
  id: string;
  kind: string;
  x: number;
  y: number;
  z: number;
  /** A compass bearing. */
  headingRad: number;
  road?: string;
  order?: number;
  route?: string;
  widthM?: number;
  data?: Record<string, unknown>;
}

type Marked = Pick<BuiltWorld, 'world' | 'parts' | 'lanes' | 'junctions'> & Partial<Pick<BuiltWorld, 'ribbons'>>;

const STOOD_ON: Surface[] = ['road', 'curb', 'sidewalk', 'ground'];

/** The highest face that can be stood on. Markers are few, so no index is made for them. */
function topAt(parts: readonly MeshPart[], { x, z }: Point): number | undefined {
  let top: number | undefined;
  for (const { positions: p, indices } of parts.filter(({ surface }) => STOOD_ON.includes(surface))) {
    for (let i = 0; i < indices.length; i += 3) {
      const a = indices[i] * 3;
      const b = indices[i + 1] * 3;
      const c = indices[i + 2] * 3;
      const ofA = edgeWeight(p, b, c, x, z);
      const ofB = edgeWeight(p, c, a, x, z);
      const ofC = edgeWeight(p, a, b, x, z);
      if (ofA < 0 || ofB < 0 || ofC < 0 || ofA + ofB + ofC === 0) continue;
      top = Math.max(top ?? -Infinity, (ofA * p[a + 1] + ofB * p[b + 1] + ofC * p[c + 1]) / (ofA + ofB + ofC));
    }
  }
  return top;
}

/** Every marker of a built world, in the order of its file, standing on its road or on the ground. */
export const placeMarkers = (built: Marked): PlacedMarker[] => markersIn(built, EVERYWHERE);

/** Those that stand in a box. Only the lanes and parts near it need be given. */
export function markersIn(built: Marked, box: Box): PlacedMarker[] {
  const { world } = built;
  const markers = Object.entries(world.markers ?? {});
  if (markers.length === 0) return [];
  const poseFor = posesIn(
    world,
    markers.map(([, marker]) => marker),
  );
  const heights = new LaneHeights(built);
  return markers.flatMap(([id, marker]) => {
    const { kind, road, order, route, widthM, data } = marker;
    const { x, z, headingRad } = poseFor(marker);
    if (!owns(box, { x, z })) return [];
    const ribbon = ribbonOf(marker, { ...world.ribbons, ...built.ribbons });
    const y =
      marker.y ??
      (ribbon && poseOnRibbon(marker, ribbon).y) ??
      heights.at(road ?? '', { x, z }) ??
      topAt(built.parts, { x, z }) ??
      0;
    return { id, kind, x, y, z, headingRad: positiveAngle(headingRad), road, order, route, widthM, data };
  });
}
