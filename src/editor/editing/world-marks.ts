import { pointsOf, shifted, type Vec3 } from '../../core/geometry/vector.ts';
import { innerLoopsOf } from '../../world/edits/points.ts';
import { hasThing, isSameThing, type Thing, type ThingKind, thingsOf } from '../../world/edits/things.ts';
import { GATE_WIDTH_M } from '../../world/markers/checkpoint-route.ts';
import { anchoredPose, draped, figureOf, type PlacedWorld } from './figures.ts';
import { type Glyph, type Mark, metres, type Tone } from './marks.ts';
import { FLAG_PX, isNodeShown } from './picking.ts';
import type { Veils } from './veils.ts';
import { onLevel, type Pixel, raised, type View } from './view.ts';

const GLYPHS: Partial<Record<ThingKind, Glyph>> = {
  node: 'dot',
  spot: 'diamond',
  block: 'square',
  object: 'diamond',
  marker: 'flag',
  settlement: 'ring',
  landmark: 'diamond',
  tree: 'dot',
  furniture: 'dot',
};
/** Forbidden turns are shown from this near. */
const BANS_M_PER_PX = 1;
const MOST_TRACED = 400;
const ARROW_M = 5;

export function thingMark(layout: PlacedWorld, thing: Thing, tone: Tone): Mark {
  const figure = figureOf(layout, thing);
  const glyph = GLYPHS[thing.kind];
  if (!glyph) return { line: figure, tone, hasArrow: thing.kind === 'road' || thing.kind === 'ribbon' };
  return { glyph, tone, at: figure[0], upPx: glyph === 'flag' ? FLAG_PX : 0 };
}

function markerMarks(layout: PlacedWorld, id: string): Mark[] {
  const marker = layout.plan.world.markers?.[id] ?? { kind: '' };
  const [{ kind, order, widthM = GATE_WIDTH_M }, pose] = [marker, anchoredPose(layout, marker)];
  const at = (aheadM: number, rightM: number): Vec3 => raised(shifted(pose, aheadM, rightM), pose.y);
  const gate: Mark[] = kind === 'checkpoint' ? [{ line: [at(0, -widthM / 2), at(0, widthM / 2)], tone: 'turn' }] : [];
  const text = order === undefined ? kind : `${kind} ${order}`;
  return [
    ...gate,
    { line: [at(0, 0), at(ARROW_M, 0)], tone: 'turn', hasArrow: true },
    { text, tone: 'plain', at: at(0, 0), upPx: FLAG_PX + 20 },
  ];
}

/** A road whose ends could not be joined by two arcs takes a longer way round, which is seldom what was meant. */
function fallbackMarks(layout: PlacedWorld): Mark[] {
  const fallen = [...layout.plan.axes].filter(([, { fellBack }]) => fellBack).slice(0, MOST_TRACED);
  return fallen.flatMap(([id]): Mark[] => {
    const line = figureOf(layout, { kind: 'road', id });
    return [
      { line, tone: 'warning', isDashed: true },
      { text: 'Too tight: Dubins path', tone: 'warning', at: line[line.length >> 1] },
    ];
  });
}

function innerMarks({ plan: { world }, builtHeights }: PlacedWorld, thing: Thing): Mark[] {
  return innerLoopsOf(world, thing).map(({ loop }) => ({
    line: draped(builtHeights, pointsOf([...loop, loop[0]])),
    tone: 'selected',
    isDashed: true,
  }));
}

/** All that has no mesh of its own to be seen by, and what is selected. */
export function worldMarks(layout: PlacedWorld, view: View, selection: readonly Thing[], veils: Veils): Mark[] {
  const { world } = layout.plan;
  const all = (...kinds: ThingKind[]) =>
    kinds.flatMap((kind) => thingsOf(world, kind)).filter((thing) => !veils.is('hidden', world, thing));
  const isInSight = (id: string) => view.isInSight(raised(world.nodes[id], view.focusY));
  const dotted = all('node').filter(({ id }) => isNodeShown(layout, view, id) && isInSight(id));
  const banned = [...new Set(world.restrictions?.map(({ at }) => at))]
    .filter((id) => isInSight(id) && view.metresPerPixel(raised(world.nodes[id], view.focusY)) < BANS_M_PER_PX)
    .map(
      (id): Mark => ({ glyph: 'ban', tone: 'warning', at: figureOf(layout, { kind: 'node', id })[0], upPx: FLAG_PX }),
    );
  const chosen = selection.filter((thing) => hasThing(world, thing)).slice(0, MOST_TRACED);
  const isOpen = (thing: Thing) => !chosen.some((other) => isSameThing(thing, other));
  return [
    ...all('cliff', 'ridge')
      .filter(isOpen)
      .map((thing) => thingMark(layout, thing, 'faint')),
    ...fallbackMarks(layout),
    ...chosen.filter(({ kind }) => !GLYPHS[kind]).map((thing) => thingMark(layout, thing, 'selected')),
    ...chosen.flatMap((thing) => innerMarks(layout, thing)),
    ...banned,
    ...all('marker').flatMap(({ id }) => markerMarks(layout, id)),
    ...[...dotted, ...all('spot', 'block', 'marker', 'settlement', 'landmark')].map((thing) =>
      thingMark(layout, thing, 'plain'),
    ),
    ...all('spot').map((spot): Mark => {
      const [at] = figureOf(layout, spot);
      return { text: metres(at[1]), tone: 'faint', at, upPx: -18 };
    }),
    ...chosen.filter(({ kind }) => GLYPHS[kind]).map((thing) => thingMark(layout, thing, 'selected')),
  ];
}

const REACH_CELLS = 4;
const LEAST_CELL_PX = 6;

/** A patch of the snapping grid round the pointer, if its cells are large enough to see. */
export function gridMarks(view: View, pointer: Pixel | undefined, y: number, cellM: number): Mark[] {
  if (!pointer || cellM <= 0) return [];
  const at = onLevel(view, pointer, y);
  if (cellM < LEAST_CELL_PX * view.metresPerPixel([at.x, y, at.z])) return [];
  const [x, z] = [at.x, at.z].map((value) => Math.round(value / cellM) * cellM);
  const reachM = (REACH_CELLS + 0.5) * cellM;
  const line = (...ends: Vec3[]): Mark => ({ line: ends, tone: 'faint' });
  return Array.from({ length: 2 * REACH_CELLS + 1 }, (_, i) => (i - REACH_CELLS) * cellM).flatMap((offM) => [
    line([x + offM, y, z - reachM], [x + offM, y, z + reachM]),
    line([x - reachM, y, z + offM], [x + reachM, y, z + offM]),
  ]);
}
