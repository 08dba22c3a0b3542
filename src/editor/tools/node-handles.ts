import { boxOf, middleOf } from '../../core/geometry/loops.ts';
import { clamp, distance, planOf, shifted, TURN, type Vec3 } from '../../core/geometry/vector.ts';
import { roadsByNode } from '../../roads/alignment/plan-near.ts';
import { findProfile } from '../../world/document/resolve-profile.ts';
import { turnNode } from '../../world/edits/move.ts';
import { isNetwork, pathOf, setProperty, type Thing, type ThingKind, valueAt } from '../../world/edits/things.ts';
import { moveThings, nodesOf, setHeights } from '../../world/edits/transform.ts';
import { figureOf, type PlacedWorld, pavedWidthM } from '../editing/figures.ts';
import { metres } from '../editing/marks.ts';
import { armBearings, portsOf } from '../editing/ports.ts';
import { onLevel, raised, type View } from '../editing/view.ts';
import { type Handle, liftHandle, stepped, turnDeg } from './handle.ts';

const FACING_KINDS: ThingKind[] = ['marker', 'object', 'landmark', 'furniture'];
const TURN_PX = 74;
/** A radius handle keeps at least this far from its node, clear of the ports. */
const LEAST_RADIUS_PX = 48;
const DEFAULT_BULB_M = 9;
/** A square corner's curve draws back from its tip by this share of its radius. */
const CORNER_SHARE = Math.SQRT2 - 1;
const CIRCLE_STEPS = 48;

const circle = (centre: Vec3, radiusM: number): Vec3[] =>
  Array.from({ length: CIRCLE_STEPS + 1 }, (_, i) =>
    raised(shifted({ ...planOf(centre), headingRad: (TURN * i) / CIRCLE_STEPS }, radiusM, 0), centre[1]),
  );

/** The middle of some things, at the height of the first. */
export function middleOfThings(layout: PlacedWorld, things: readonly Thing[]): Vec3 {
  const points = things.flatMap((thing) => figureOf(layout, thing));
  return raised(middleOf(boxOf(points.map(planOf))), points[0][1]);
}

/** A lone node turns with the ends of its roads; anything else turns about its middle. */
export function turnThings(layout: PlacedWorld, things: readonly Thing[], byDeg: number) {
  const { world } = layout.plan;
  const [{ kind, id }] = things;
  if (things.length === 1 && kind === 'node') return turnNode(world, id, byDeg);
  if (things.length === 1 && FACING_KINDS.includes(kind)) {
    const { headingDeg = 0 } = valueAt(world, pathOf(things[0])) as { headingDeg?: number };
    return setProperty(world, things, 'headingDeg', (headingDeg + byDeg) % 360);
  }
  return moveThings(world, things, { turnDeg: byDeg, about: planOf(middleOfThings(layout, things)) });
}

export function raiseNodes({ plan: { world }, builtHeights }: PlacedWorld, things: readonly Thing[], byM: number) {
  const presentY = (id: string) => builtHeights.nodeY(world, id);
  return setHeights(world, new Map([...nodesOf(world, things)].map((id) => [id, presentY(id) + byM])), presentY);
}

function radiusHandle(layout: PlacedWorld, view: View, node: Thing): Handle[] {
  const { world } = layout.plan;
  const { radiusM, cornerRadiusM, corner, end } = world.nodes[node.id];
  const arms = armBearings(layout.plan, node.id);
  if (arms.length === 0 || (arms.length === 2 && !corner) || (arms.length === 1 && end === 'open')) return [];
  const [road] = roadsByNode(world).get(node.id) ?? [];
  const [centre] = figureOf(layout, node);
  const isBulb = arms.length === 1;
  const valueM = isBulb
    ? (radiusM ?? DEFAULT_BULB_M)
    : (cornerRadiusM ?? findProfile(world.profiles, world.roads[road].profile)?.cornerRadiusM ?? 0);
  const [narrowest] = arms
    .map((atRad, i) => ({ atRad, gapRad: (arms[i + 1] ?? arms[0] + TURN) - atRad }))
    .sort((a, b) => a.gapRad - b.gapRad);
  const headingRad = narrowest.atRad + (isBulb ? (TURN * 3) / 8 : narrowest.gapRad / 2);
  const outM = isBulb ? valueM : pavedWidthM(world, road) / Math.SQRT2 + valueM * CORNER_SHARE;
  const [key, leastM, mostM, share] = isBulb
    ? (['radiusM', 4, 200, 1] as const)
    : (['cornerRadiusM', 0, 100, CORNER_SHARE] as const);
  const at = raised(
    shifted({ ...planOf(centre), headingRad }, Math.max(outM, LEAST_RADIUS_PX * view.metresPerPixel(centre)), 0),
    centre[1],
  );
  return [
    {
      label: isBulb ? 'size the cul-de-sac' : 'round the corners',
      at,
      glyph: 'diamond',
      tone: 'size',
      guide: { line: isBulb ? circle(centre, valueM) : [centre, at], tone: 'size', isDashed: true },
      drag(before, pressed, pointer) {
        const [fromM, toM] = [pressed, pointer].map((pixel) =>
          distance(planOf(centre), onLevel(view, pixel, centre[1])),
        );
        const newM = clamp(stepped(valueM + (toM - fromM) / share, pointer), leastM, mostM);
        return [setProperty(before, [node], key, newM), `radius ${metres(newM)}`];
      },
    },
  ];
}

/** Raising and turning, for the whole selection; and the ports and radius of a lone node. */
export function selectionHandles(layout: PlacedWorld, view: View, things: readonly Thing[]): Handle[] {
  const [first] = things;
  const isLone = things.length === 1;
  const centre = middleOfThings(layout, things);
  const radiusM = TURN_PX * view.metresPerPixel(centre);
  const ring = circle(centre, radiusM);
  const rightmost = ring.reduce((best, at) => ((view.project(at)?.x ?? 0) > (view.project(best)?.x ?? 0) ? at : best));
  const turn: Handle = {
    label: 'turn',
    at: rightmost,
    glyph: 'ring',
    tone: 'turn',
    guide: { line: ring, tone: 'faint', isDashed: true },
    drag(_, pressed, pointer) {
      const byDeg = turnDeg(view, centre, pressed, pointer);
      return [turnThings(layout, things, byDeg), `${byDeg}°`];
    },
  };
  const raise = liftHandle(view, centre, (byM, pointer) => {
    const y = stepped(centre[1] + byM, pointer);
    return [raiseNodes(layout, things, y - centre[1]), y];
  });
  const hasNodes = things.some(isNetwork);
  if (!isLone) return hasNodes ? [raise, turn] : [turn];
  if (first.kind !== 'node') return [...FACING_KINDS, 'building', 'place'].includes(first.kind) ? [turn] : [];
  const ports = portsOf(layout, view, first.id).map(
    (port): Handle => ({ label: 'draw a road from this port', at: port.at, glyph: 'plus', tone: 'port', port }),
  );
  return [...ports, raise, turn, ...radiusHandle(layout, view, first)];
}
