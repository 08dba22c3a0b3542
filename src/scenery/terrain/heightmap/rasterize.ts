import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { Outlines } from '../../../core/geometry/segments.ts';
import { clamp } from '../../../core/geometry/vector.ts';
import { fillVoids } from '../../../import/elevation/fill-voids.ts';
import type { BuiltWorld } from '../../../world/built/built-world.ts';
import { HEADROOM_M } from '../../../world/built/footprint.ts';
import type { MeshPart } from '../../../world/built/mesh.ts';
import { distanceToSpan, roadYOn, type Span, spanHolds, spansOf } from '../mesher/spans.ts';
import { type Canvas, eachSample, type Facet, facetsOf } from './canvas.ts';

export interface Layers {
  heights: Float32Array;
  /** Each from 0 to 255. */
  masks: Record<'road' | 'rock' | 'water' | 'holes', Uint8Array>;
}

const FULL = 255;
const UNDER_ROAD_M = 0.05;
/** A face steeper than this is a curb or a sliver, whose plane means nothing a cell away. */
const ROAD_SLOPE = 0.4;
const ROCK_SLOPES = { from: 0.9, full: 1.3 };
const SPAN_M = 20;
/** A face this near the height of a deck or a tunnel that passes there is part of it. */
const SAME_LEVEL_M = 2;
const BESIDE_M = 6;

const isRoadway = ({ surface, owner }: MeshPart) =>
  ['road', 'junction', 'place', 'way'].includes(owner.kind) && ['road', 'curb', 'sidewalk', 'ground'].includes(surface);

function paintGround(parts: MeshPart[], canvas: Canvas, { heights, masks }: Layers): void {
  for (const part of parts.filter(({ owner, surface }) => owner.kind === 'terrain' && surface === 'ground')) {
    for (const facet of facetsOf(part, canvas)) {
      const steepness = (facet.slope - ROCK_SLOPES.from) / (ROCK_SLOPES.full - ROCK_SLOPES.from);
      const rock = FULL * (part.material === 'rock' ? 1 : clamp(steepness, 0, 1));
      eachSample(facet, canvas, 0, (i, column, row) => {
        const y = clamp(facet.heightAt(column, row), facet.lowY, facet.highY);
        if (heights[i] > y) return;
        heights[i] = y;
        masks.rock[i] = rock;
      });
    }
  }
}

/** Says whether a face of a road is on a deck, in a tunnel, or neither. */
function corridorFinder({ footprint }: Pick<BuiltWorld, 'footprint'>, canvas: Canvas) {
  const spans = new BoxIndex(
    footprint.corridors.flatMap((corridor) => spansOf(corridor, SPAN_M)),
    ({ box }) => box,
  );
  const onGround = Outlines.of(footprint.rings.map(({ points }) => points));
  return ({ columns, rows, heightAt }: Facet) => {
    const [column, row] = [columns, rows].map(([a, b, c]) => (a + b + c) / 3);
    const [x, y, z] = [canvas.x + column * canvas.cellM, heightAt(column, row), canvas.z + row * canvas.cellM];
    // A corridor's straight sides cut the corners of a bend, so a face just beside one counts unless it is on the ground.
    const isOn = (span: Span) =>
      Math.abs(roadYOn(span, x, z) - y) < SAME_LEVEL_M &&
      (spanHolds(span, x, z) || (distanceToSpan(span, x, z) < BESIDE_M && onGround.windingAt(x, z) <= 0));
    return spans.near(x, z, BESIDE_M).find(isOn)?.kind;
  };
}

/**
 * An engine blends the four samples round a place, in one way or another. All four lie under the plane of each face
 * that reaches into their cell, so every blend of them lies under that face.
 */
function sinkUnder(facet: Facet, canvas: Canvas, ceilings: Float32Array): void {
  eachSample(facet, canvas, 1, (i, column, row) => {
    const y = facet.slope < ROAD_SLOPE ? facet.heightAt(column, row) : facet.lowY;
    ceilings[i] = Math.min(ceilings[i], y - UNDER_ROAD_M);
  });
}

/** Marks where the ground's slope up over a portal passes through the tunnel, so that the engine can cut it away. */
function markHoles(facet: Facet, canvas: Canvas, { heights, masks }: Layers): void {
  const { size } = canvas;
  eachSample(facet, canvas, 1, (i, column, row) => {
    let [lowY, highY] = [Infinity, -Infinity];
    for (let j = Math.max(0, row - 1); j <= Math.min(size - 1, row + 1); j++) {
      for (let k = Math.max(0, column - 1); k <= Math.min(size - 1, column + 1); k++) {
        lowY = Math.min(lowY, heights[j * size + k]);
        highY = Math.max(highY, heights[j * size + k]);
      }
    }
    const roadY = clamp(facet.heightAt(column, row), facet.lowY, facet.highY);
    if (highY > roadY && lowY < roadY + HEADROOM_M) masks.holes[i] = FULL;
  });
}

export function rasterize(built: Pick<BuiltWorld, 'parts' | 'footprint'>, canvas: Canvas): Layers {
  const count = canvas.size * canvas.size;
  const mask = () => new Uint8Array(count);
  const heights = new Float32Array(count).fill(Number.NaN);
  const layers = { heights, masks: { road: mask(), rock: mask(), water: mask(), holes: mask() } };
  paintGround(built.parts, canvas, layers);

  const corridorOf = corridorFinder(built, canvas);
  const ceilings = new Float32Array(count).fill(Infinity);
  const inTunnels: Facet[] = [];
  for (const part of built.parts.filter(isRoadway)) {
    for (const facet of facetsOf(part, canvas)) {
      const corridor = corridorOf(facet);
      if (corridor === 'tunnel') inTunnels.push(facet);
      else sinkUnder(facet, canvas, ceilings);
      if (corridor) continue;
      eachSample(facet, canvas, 0, (i) => {
        if (Number.isNaN(heights[i])) heights[i] = facet.highY;
        if (part.surface !== 'ground') layers.masks.road[i] = FULL;
      });
    }
  }
  fillVoids({ columns: canvas.size, rows: canvas.size, heights });
  for (let i = 0; i < count; i++) heights[i] = Math.min(heights[i], ceilings[i]);

  for (const facet of inTunnels) markHoles(facet, canvas, layers);
  for (const part of built.parts.filter(({ surface }) => surface === 'water')) {
    for (const facet of facetsOf(part, canvas)) eachSample(facet, canvas, 0, (i) => (layers.masks.water[i] = FULL));
  }
  return layers;
}
