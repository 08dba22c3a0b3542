// A road's `strips` count from its start, so they are recounted when it is cut, turned round or joined to another.

import type { RoadStrip } from '../document/schema/road.ts';
import { tidied } from './entries.ts';
import { stored } from './shapes.ts';

/** Less of a strip than this is not kept, and two that lie this near are one. */
const SLIVER_M = 0.05;

const over = (strip: RoadStrip, fromM: number, toM: number, lengthM: number): RoadStrip =>
  tidied({
    ...strip,
    fromM: fromM > SLIVER_M / 2 ? stored(fromM) : undefined,
    toM: toM < lengthM - SLIVER_M / 2 ? stored(toM) : undefined,
  });

const orNone = (strips: RoadStrip[]) => (strips.length > 0 ? strips : undefined);

/** What lies between two distances, counted from the first. */
export function stripsBetween(
  strips: readonly RoadStrip[] = [],
  startM: number,
  endM: number,
): RoadStrip[] | undefined {
  return orNone(
    strips.flatMap((strip) => {
      const [fromM, toM] = [Math.max(strip.fromM ?? 0, startM), Math.min(strip.toM ?? endM, endM)];
      return toM - fromM > SLIVER_M ? over(strip, fromM - startM, toM - startM, endM - startM) : [];
    }),
  );
}

/** The same strips, seen from the road's other end. */
export const reversedStrips = (strips: readonly RoadStrip[] | undefined, lengthM: number) =>
  stripsBetween(strips, 0, lengthM)?.map((strip) => {
    const side = strip.side === 'left' ? 'right' : strip.side === 'right' ? 'left' : strip.side;
    return over({ ...strip, side }, lengthM - (strip.toM ?? lengthM), lengthM - (strip.fromM ?? 0), lengthM);
  });

interface Stripped {
  strips: readonly RoadStrip[] | undefined;
  lengthM: number;
}

/** The strips of two roads, one after the other. A strip that runs on from the first into the second becomes one. */
export function joinedStrips(first: Stripped, second: Stripped): RoadStrip[] | undefined {
  const lengthM = first.lengthM + second.lengthM;
  const [before = [], after = []] = [first, second].map((own) => stripsBetween(own.strips, 0, own.lengthM));
  const lookOf = ({ fromM: _, toM: __, ...look }: RoadStrip) => JSON.stringify(Object.entries(look).sort());
  const endM = (strip: RoadStrip) => first.lengthM + (strip.toM ?? second.lengthM);
  const joined = before.map((strip) => {
    const onward = after.findIndex(
      (other) => (strip.toM ?? other.fromM) === undefined && lookOf(other) === lookOf(strip),
    );
    const toM = onward < 0 ? (strip.toM ?? first.lengthM) : endM(after.splice(onward, 1)[0]);
    return over(strip, strip.fromM ?? 0, toM, lengthM);
  });
  return orNone([
    ...joined,
    ...after.map((strip) => over(strip, first.lengthM + (strip.fromM ?? 0), endM(strip), lengthM)),
  ]);
}
