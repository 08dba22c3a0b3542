import { clamp, evenSteps, rightOf, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import { findProfile, wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { RoadStrip } from '../../world/document/schema/road.ts';
import { type Direction, laneCountOf, setLaneCount } from '../../world/edits/lanes.ts';
import { setProperty } from '../../world/edits/things.ts';
import { type PlacedWorld, pavedWidthM } from '../editing/figures.ts';
import { metres } from '../editing/marks.ts';
import { onLevel, raised, type View } from '../editing/view.ts';
import { type Handle, stepped } from './handle.ts';

const MOST_LANES = 12;
/** The lane handles stand this share of the way along a road, clear of the one that bends it, and this far out from its edge. */
const LANES_AT = 0.35;
const OUT_PX = 14;
/** However far off the camera is, a lane takes a drag of this much. */
const LEAST_LANE_PX = 18;
const STRIP_OUT_M = 1;
const STRIP_STEP_M = 5;
const MOST_STRIPS = 40;

function beside(
  { plan: { world, axes }, builtHeights }: PlacedWorld,
  id: string,
  alongM: number,
  rightM: number,
): Vec3 {
  const pose = axes.get(id)?.path.at(alongM) ?? { ...world.nodes[world.roads[id].from], headingRad: 0 };
  return raised(shifted(pose, 0, rightM), builtHeights.roadY(world, id, pose));
}

/** A line beside a road, as long as one of its strips. One on both sides is shown in the middle. */
export function stripLine(layout: PlacedWorld, id: string, { side, fromM = 0, toM = Infinity }: RoadStrip): Vec3[] {
  const lengthM = layout.plan.axes.get(id)?.path.lengthM ?? 0;
  const [startM, endM] = [fromM, toM].map((atM) => Math.min(atM, lengthM));
  const rightM =
    (side === 'left' ? -1 : Number(side === 'right')) * (pavedWidthM(layout.plan.world, id) / 2 + STRIP_OUT_M);
  const steps = Math.max(1, Math.ceil((endM - startM) / STRIP_STEP_M));
  return evenSteps(endM - startM, steps).map((atM) => beside(layout, id, startM + atM, rightM));
}

/** A handle at each edge of a road that adds and drops the lanes on its side, and one at each end of its strips. */
export function roadHandles(layout: PlacedWorld, view: View, id: string): Handle[] {
  const { world, axes } = layout.plan;
  const [road, path] = [world.roads[id], axes.get(id)?.path];
  if (!path || wayProfileOf(world, road)) return [];
  const middle = beside(layout, id, LANES_AT * path.lengthM, 0);
  const mPerPx = view.metresPerPixel(middle);
  const laneM = Math.max(findProfile(world.profiles, road.profile)?.laneWidthM ?? 0, LEAST_LANE_PX * mPerPx);
  const lanes = (['Forward', 'Backward'] as Direction[]).map((direction, i): Handle => {
    const side = (direction === 'Forward') === (world.driveOn !== 'left') ? 1 : -1;
    const at = beside(layout, id, LANES_AT * path.lengthM, side * (pavedWidthM(world, id) / 2 + OUT_PX * mPerPx));
    return {
      label: 'add or drop lanes',
      at,
      glyph: 'diamond',
      tone: 'size',
      guide: { line: [middle, at], tone: 'size', isDashed: true },
      drag(before, pressed, pointer) {
        const [fromM, toM] = [pressed, pointer].map(
          (pixel) => side * rightOf(path.at(LANES_AT * path.lengthM), onLevel(view, pixel, at[1])),
        );
        const least = Number(laneCountOf(before, id, i === 0 ? 'Backward' : 'Forward') === 0);
        const count = clamp(laneCountOf(before, id, direction) + Math.round((toM - fromM) / laneM), least, MOST_LANES);
        return [
          setLaneCount(before, id, direction, count),
          `${count} ${count === 1 ? 'lane' : 'lanes'} ${direction.toLowerCase()}`,
        ];
      },
    };
  });
  const { strips = [] } = road;
  const thing = { kind: 'road', id } as const;
  const ends = strips.slice(0, MOST_STRIPS).flatMap((strip, i) => {
    const line = stripLine(layout, id, strip);
    return (['fromM', 'toM'] as const).map((key): Handle => {
      const at = key === 'fromM' ? line[0] : line[line.length - 1];
      return {
        label: `size the ${strip.kind}`,
        at,
        glyph: 'square',
        tone: 'turn',
        guide: key === 'fromM' ? { line, tone: 'turn' } : undefined,
        drag(before, _, pointer) {
          const [leastM, mostM] =
            key === 'fromM' ? [0, (strip.toM ?? path.lengthM) - 1] : [(strip.fromM ?? 0) + 1, path.lengthM];
          const atM = stepped(clamp(path.nearest(onLevel(view, pointer, at[1])), leastM, mostM), pointer);
          return [setProperty(before, [thing], ['strips', i, key], atM), metres(atM)];
        },
        remove: (before) => setProperty(before, [thing], strips.length > 1 ? ['strips', i] : 'strips', undefined),
      };
    });
  });
  return [...lanes, ...ends];
}
