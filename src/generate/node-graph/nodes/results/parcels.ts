import { z } from 'zod';
import { grown } from '../../../../core/geometry/box-index.ts';
import type { Box } from '../../../../core/geometry/loops.ts';
import { owns } from '../../../../core/geometry/loops.ts';
import { between } from '../../../../core/geometry/polyline.ts';
import { bearing, distance, type Point } from '../../../../core/geometry/vector.ts';
import { hashCell, hashInt, unitOf } from '../../../../core/random/random.ts';
import { CROPS } from '../../../../world/document/schema/land-use.ts';
import { defineNode, type NodeContext, setting } from '../../define-node.ts';
import { checkPointCount } from '../../limits.ts';
import type { GraphPoint, Parcel, Parcels, Points } from '../../ports.ts';
import { directionOf, frameOf, isInside, leftOf, sidesOf, stepped } from './convex.ts';
import { Estates } from './estates.ts';

const cover = z.enum([...CROPS, 'grass', 'park', 'farmland', 'scrub']);
/** Of a hedge's places, this many at its start are left open as a gate. */
const GATE_PLACES = 2;

/** The first row lies exactly half a step from the longest side. */
const ROW_SLACK_M = 0.1;

/** The places that each parcel has, as points. */
function pointsOn(
  parcels: Parcels,
  placesOf: (parcel: Parcel) => Point[],
  { reachM, eachM2 }: { reachM: number; eachM2: number },
  { id, seed, refuse }: NodeContext,
): Points {
  function within(box: Box): GraphPoint[] {
    checkPointCount(((box.maxX - box.minX) * (box.maxZ - box.minZ)) / eachM2, refuse);
    return parcels
      .within(grown(box, reachM))
      .flatMap((parcel) =>
        placesOf(parcel).flatMap((place, i) =>
          owns(box, place) ? { id: `${id}_${parcel.id}_${i}`, hash: hashCell(seed, parcel.hash, i), ...place } : [],
        ),
      );
  }
  return { within };
}

export const parcels = defineNode({
  type: 'parcels',
  summary: 'Divides the land where a mask is high into fields. It also gives places for their hedges.',
  inputs: { under: 'colors?', mask: 'mask?' },
  outputs: { colors: 'colors', hedges: 'points' },
  settings: {
    sizeM: setting.number(110, 30, 1000).describe('The side of a usual field.'),
    covers: z
      .array(cover)
      .min(1)
      .max(50)
      .default(['wheat', 'grass', 'hay', 'ploughed'])
      .describe('Drawn from evenly; a repeat is a weight.'),
    gapM: setting.number(4, 1, 20).describe('The width of the strip between two fields.'),
    hedgeShare: setting.number(0.6, 0, 1).describe('Of the sides that have a hedge.'),
    hedgeSpacingM: setting.number(2.4, 1, 100),
  },
  create({ under, mask }, { hedgeShare, hedgeSpacingM, ...settings }, context) {
    const estates = new Estates({ ...settings, mask }, context);
    const { gapM, sizeM } = settings;
    const hedgesOf = ({ outline, hash }: Parcel) =>
      sidesOf(outline).flatMap((side, i) => {
        if (unitOf(hashInt(hash, -1 - i)) >= hedgeShare) return [];
        const inward = leftOf(directionOf(side));
        const count = Math.round(distance(...side) / hedgeSpacingM);
        const places = Array.from({ length: count }, (_, n) => stepped(between(...side, n / count), inward, -gapM / 2));
        // Of two fields that adjoin, the eastern one owns the hedge.
        const isOwn = (place: Point) =>
          inward.x > 0 || !estates.at(place.x - gapM * inward.x, place.z - gapM * inward.z);
        return places.slice(GATE_PLACES).filter(isOwn);
      });
    return {
      colors: { paint: (x, z, out) => under?.paint(x, z, out), parcels: estates },
      hedges: pointsOn(estates, hedgesOf, { reachM: gapM, eachM2: (sizeM * hedgeSpacingM) / 2 }, context),
    };
  },
});

export const rows = defineNode({
  type: 'rows',
  summary: 'Points in rows, on the fields that have one cover.',
  inputs: { parcels: 'colors' },
  outputs: { points: 'points' },
  settings: {
    cover: cover.default('orchard'),
    alongM: setting.number(7, 2, 100).describe('From one point of a row to the next.'),
    acrossM: setting.number(9, 2, 100).describe('From one row to the next.'),
  },
  create(inputs, { cover, alongM, acrossM }, context) {
    const fields = inputs.parcels.parcels ?? context.refuse('Its input has no fields.', 'Wire it to a "parcels" node.');
    function rowsOf({ outline, cover: own }: Parcel): Point[] {
      if (own !== cover) return [];
      const { origin, axes } = frameOf(outline);
      const headingRad = bearing({ x: 0, z: 0 }, axes[0].direction);
      const [aheadsM, asidesM] = [alongM, acrossM].map((stepM, k) =>
        Array.from({ length: Math.floor(axes[k].lengthM / stepM) }, (_, n) => axes[k].fromM + (n + 0.5) * stepM),
      );
      return asidesM
        .map((asideM) => stepped(origin, axes[1].direction, asideM))
        .flatMap((start) => aheadsM.map((aheadM) => ({ ...stepped(start, axes[0].direction, aheadM), headingRad })))
        .filter(({ x, z }) => isInside(outline, x, z, Math.min(alongM, acrossM) / 2 - ROW_SLACK_M));
    }
    return { points: pointsOn(fields, rowsOf, { reachM: 0, eachM2: alongM * acrossM }, context) };
  },
});
