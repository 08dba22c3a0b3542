import { boxLoop, boxOf, piecesOf } from '../../core/geometry/loops.ts';
import { contains, difference, stroke } from '../../core/geometry/polygons.ts';
import { distance, type Point, planOf } from '../../core/geometry/vector.ts';
import { wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { addBlock, addOnGround } from '../../world/edits/ground.ts';
import { addMarker } from '../../world/edits/markers.ts';
import { cornersOf } from '../../world/edits/points.ts';
import { removeThings } from '../../world/edits/remove.ts';
import { makeRoundabout } from '../../world/edits/roundabout.ts';
import { setProperty, type Thing, thingsOf } from '../../world/edits/things.ts';
import type { EditResult } from '../editing/editor.ts';
import { selecting } from '../editing/editor.ts';
import { figureOf } from '../editing/figures.ts';
import type { Glyph, Mark } from '../editing/marks.ts';
import { nodeAt } from '../editing/picking.ts';
import { type AxisPlan, lineOf } from '../editing/plan.ts';
import type { Pointer } from '../editing/view.ts';
import { markerAt } from './anchors.ts';
import { freePoint, roundedTo } from './snapping.ts';
import { type Bench, layoutOf, type Tool } from './tool.ts';

const JUNCTION_REACH_PX = 28;
const BLOCK_REACH_M = 600;

/** A tool that adds one thing at each click. */
function clickTool(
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

export const markerTool = (bench: Bench): Tool =>
  clickTool(
    bench,
    'add marker',
    'Click to place a marker. On a road or a ribbon it faces as the traffic does, and stays with it.',
    'ring',
    (before, pointer) => {
      const { world, marker } = addMarker(before, markerAt(bench, { kind: bench.settings.value.markerKind }, pointer));
      return selecting({ world, thing: { kind: 'marker', id: marker } });
    },
  );

export const spotTool = (bench: Bench): Tool =>
  clickTool(
    bench,
    'add spot height',
    'Click to pull the ground up, or down, through a point.',
    'diamond',
    (world, pointer) => {
      const [x, y, z] = freePoint(bench, pointer);
      return selecting(addOnGround(world, 'spot', { x, y: roundedTo(y + bench.settings.value.spotM, 0.1), z }));
    },
  );

/** The markers that lie in the same block as a point: no street runs between. */
function blockMarkersAt(plan: AxisPlan, at: Point): Thing[] {
  const { world } = plan;
  const placeOf = (thing: Thing) => cornersOf(world, thing)[0];
  const near = thingsOf(world, 'block').filter((thing) => distance(placeOf(thing), at) < BLOCK_REACH_M);
  if (near.length === 0) return [];
  const streets = plan.near(at, BLOCK_REACH_M).filter(([id]) => !wayProfileOf(world, world.roads[id]));
  const land = difference(
    [boxLoop(boxOf([at], BLOCK_REACH_M))],
    stroke(
      streets.map(([, axis]) => lineOf(axis)),
      1,
    ),
  );
  const block = piecesOf(land).find((piece) => contains(piece, at)) ?? [];
  return near.filter((thing) => contains(block, placeOf(thing)));
}

export const blockTool = (bench: Bench): Tool =>
  clickTool(
    bench,
    'fill block',
    'Click inside a block that roads enclose, to say what fills it.',
    'square',
    (world, pointer) => {
      const [at, { fill }] = [planOf(freePoint(bench, pointer)), bench.settings.value];
      const [block, ...twins] = blockMarkersAt(layoutOf(bench).plan, at);
      if (!block) return selecting(addBlock(world, at, fill));
      return selecting({ world: setProperty(removeThings(world, twins), [block], 'fill', fill), thing: block });
    },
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
