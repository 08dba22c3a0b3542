import { evenSteps } from '../../core/geometry/vector.ts';
import type { World } from '../../world/document/schema/world.ts';
import { cornersOf, setCorners } from '../../world/edits/points.ts';
import { toCentimetres } from '../../world/edits/shapes.ts';
import { setHeights } from '../../world/edits/transform.ts';
import type { PlacedWorld } from './figures.ts';

const SAMPLES = 96;
const LEAST_STRETCH_M = 25;
const MOST_STRETCHES = 8;
/** A new height point takes over a via point that is this near. */
const SAME_POINT_M = 4;

/** A point of a road whose height can be set. */
export interface HeightPoint {
  name: string;
  alongM: number;
  y: number;
  /** Whether the world file gives the height. Otherwise the builder chose it. */
  isGiven: boolean;
  raiseTo(y: number): World;
}

/** A road from the side. */
export interface HeightProfile {
  lengthM: number;
  samples: { alongM: number; y: number; grade: number }[];
  /** Equal stretches with their mean grades. */
  stretches: { alongM: number; y: number; grade: number }[];
  points: HeightPoint[];
  /** A point to set the height by at any place along the road. */
  pointAt(alongM: number): HeightPoint;
}

export function heightProfile({ plan, builtHeights }: PlacedWorld, id: string): HeightProfile | undefined {
  const { world } = plan;
  const path = plan.axes.get(id)?.path;
  if (!path) return undefined;
  const { lengthM } = path;
  const road = { kind: 'road', id } as const;
  const yAt = (alongM: number) => builtHeights.roadY(world, id, path.at(alongM));
  const presentY = (node: string) => builtHeights.nodeY(world, node);
  const divided = (count: number) => {
    const placesM = evenSteps(lengthM, count);
    const ys = placesM.map(yAt);
    return ys.map((y, i) => ({ alongM: placesM[i], y, grade: ((y - ys[Math.max(0, i - 1)]) * count) / lengthM }));
  };
  const vias = cornersOf(world, road).map((via) => ({ via, alongM: path.nearest(via) }));

  const pointAt = (wantedM: number): HeightPoint => {
    const near = vias.find(({ alongM }) => Math.abs(alongM - wantedM) < SAME_POINT_M);
    const { via, alongM } = near ?? {
      via: { ...toCentimetres(path.at(wantedM)), y: undefined },
      alongM: wantedM,
    };
    const index = near ? vias.indexOf(near) : vias.filter((other) => other.alongM < alongM).length;
    const raiseTo = (y: number) => {
      // The ends are held, or the whole road would follow its one given height.
      const ends = new Map([world.roads[id].from, world.roads[id].to].map((node) => [node, presentY(node)]));
      const corners = vias.map((own) => own.via).toSpliced(index, near ? 1 : 0, { ...via, y });
      return setCorners(setHeights(world, ends, presentY), road, corners);
    };
    return {
      name: `${Math.round(alongM)} m along`,
      alongM,
      y: via.y ?? yAt(alongM),
      isGiven: via.y !== undefined,
      raiseTo,
    };
  };
  const endPoint = (node: string, alongM: number): HeightPoint => ({
    name: node,
    alongM,
    y: presentY(node),
    isGiven: world.nodes[node].y !== undefined,
    raiseTo: (y) => setHeights(world, new Map([[node, y]]), presentY),
  });
  const count = Math.max(1, Math.min(MOST_STRETCHES, Math.floor(lengthM / LEAST_STRETCH_M)));
  return {
    lengthM,
    samples: divided(SAMPLES),
    stretches: divided(count)
      .slice(1)
      .map(({ alongM, grade }) => {
        const middleM = alongM - lengthM / count / 2;
        return { alongM: middleM, y: yAt(middleM), grade };
      }),
    points: [
      endPoint(world.roads[id].from, 0),
      ...vias.filter(({ via }) => via.y !== undefined).map(({ alongM }) => pointAt(alongM)),
      endPoint(world.roads[id].to, lengthM),
    ],
    pointAt,
  };
}
