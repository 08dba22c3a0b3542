import { DEG, planOf, rightOf } from '../../core/geometry/vector.ts';
import type { Marker } from '../../world/document/schema/marker.ts';
import type { World } from '../../world/document/schema/world.ts';
import { addBlock, addSpot } from '../../world/edits/ground.ts';
import { addMarker, standingAt } from '../../world/edits/markers.ts';
import { makeRoundabout } from '../../world/edits/roundabout.ts';
import type { EditResult } from '../editing/editor.ts';
import { selecting } from '../editing/editor.ts';
import { figureOf } from '../editing/figures.ts';
import type { Glyph, Mark } from '../editing/marks.ts';
import { nodeAt, roadAt } from '../editing/picking.ts';
import { onLevel, type Pointer } from '../editing/view.ts';
import { freePoint, roundedTo } from './snapping.ts';
import { type Bench, layoutOf, type Tool } from './tool.ts';

const JUNCTION_REACH_PX = 28;

/** A tool that adds one thing at each click. */
function placeTool(
  bench: Bench,
  label: string,
  hint: string,
  glyph: Glyph,
  add: (world: World, pointer: Pointer) => EditResult,
): Tool {
  let hover: Pointer | undefined;
  return {
    hint,
    cursor: 'crosshair',
    move(pointer) {
      hover = pointer;
    },
    up: (pointer) => void bench.editor.commit(label, (world) => add(world, pointer)),
    marks: (): Mark[] => (hover ? [{ glyph, tone: 'hover', at: freePoint(bench, hover) }] : []),
  };
}

/** A marker where the pointer is. On a road it is anchored there, and faces as the traffic on that side does. */
export function markerAt(bench: Bench, marker: Marker, pointer: Pointer): Marker {
  const layout = layoutOf(bench);
  const { world, axes } = layout.plan;
  const place = pointer.alt ? undefined : roadAt(layout, bench.view, pointer);
  const axis = place && axes.get(place.road)?.path;
  if (!place || !axis)
    return standingAt(marker, { ...planOf(freePoint(bench, pointer)), headingRad: (marker.headingDeg ?? 0) * DEG });
  const seen = onLevel(bench.view, pointer, place.y);
  const anchor = axis.at(place.alongM);
  const { lanesForward, lanesBackward } = world.roads[place.road];
  const isOnForwardSide = rightOf(anchor, seen) >= 0 === (world.driveOn !== 'left');
  const isForward = lanesBackward === 0 || (lanesForward !== 0 && isOnForwardSide);
  const { x, z } = marker.kind === 'checkpoint' ? anchor : seen;
  return standingAt(
    marker,
    { x, z, headingRad: anchor.headingRad + (isForward ? 0 : Math.PI) },
    { road: place.road, axis },
  );
}

export const markerTool = (bench: Bench): Tool =>
  placeTool(
    bench,
    'add marker',
    'Click to place a marker. On a road it faces as the traffic on that side does, and stays with the road.',
    'ring',
    (before, pointer) => {
      const { world, marker } = addMarker(before, markerAt(bench, { kind: bench.settings.value.markerKind }, pointer));
      return selecting({ world, thing: { kind: 'marker', id: marker } });
    },
  );

export const spotTool = (bench: Bench): Tool =>
  placeTool(
    bench,
    'add spot height',
    'Click to pull the ground up, or down, through a point.',
    'diamond',
    (world, pointer) => {
      const [x, y, z] = freePoint(bench, pointer);
      return selecting(addSpot(world, { x, y: roundedTo(y + bench.settings.value.spotM, 0.1), z }));
    },
  );

export const blockTool = (bench: Bench): Tool =>
  placeTool(
    bench,
    'fill block',
    'Click inside a block that roads enclose, to say what fills it.',
    'square',
    (world, pointer) => selecting(addBlock(world, planOf(freePoint(bench, pointer)), bench.settings.value.fill)),
  );

/** Shows the roundabout that a click would make. */
export function roundaboutTool(bench: Bench): Tool {
  const { editor, view } = bench;
  let node: string | undefined;
  const nodeNear = (pointer: Pointer) => nodeAt(layoutOf(bench), view, pointer, JUNCTION_REACH_PX);
  return {
    hint: 'Click a junction to turn it into a roundabout.',
    cursor: 'crosshair',
    move(pointer) {
      const id = nodeNear(pointer);
      if (id === node) return;
      node = id;
      editor.dropPreview();
      if (id !== undefined) editor.preview((world) => makeRoundabout(world, id).world);
    },
    up(pointer) {
      const id = nodeNear(pointer);
      node = undefined;
      if (id !== undefined && editor.commit('make roundabout', (world) => makeRoundabout(world, id).world))
        bench.finish();
    },
    cancel() {
      node = undefined;
      editor.dropPreview();
      return false;
    },
    marks: () =>
      node === undefined
        ? []
        : [{ glyph: 'ring', tone: 'port', isLit: true, at: figureOf(layoutOf(bench), { kind: 'node', id: node })[0] }],
  };
}
