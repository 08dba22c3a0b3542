import { type Box, boxesMeet, boxOf } from '../../../core/geometry/loops.ts';
import { contains } from '../../../core/geometry/polygons.ts';
import type { Volume } from '../volumes.ts';
import type { Facade } from './facade.ts';

interface Body {
  volume: Volume;
  /** Where its walls end. */
  topY: number;
}

/** A wall is sought in its neighbour this far before it, and so often along it. Any wider gap would show. */
const PROBE = { outM: 0.004, everyM: 1.5, most: 64 };
const SAME_M = 0.01;

/** Tells which walls of the buildings in one tile stand against or inside another, where nobody can see them. */
export class Neighbours {
  readonly #bodies: readonly Body[];
  readonly #boxes: Box[];

  constructor(bodies: readonly Body[]) {
    this.#bodies = bodies;
    this.#boxes = bodies.map(({ volume }) => boxOf(volume.region[0], PROBE.outM));
  }

  /** The test for the walls of one of the bodies. */
  hiddenOf(own: number): (facade: Facade) => boolean {
    const [boxes, { topY }] = [this.#boxes, this.#bodies[own]];
    const covers = this.#bodies.filter(
      (other, i) =>
        boxesMeet(boxes[i], boxes[own]) &&
        i !== own &&
        other.topY > topY - SAME_M &&
        other.volume.undersideY === undefined,
    );
    return (facade) => covers.some(({ volume }) => isAgainst(facade, volume));
  }
}

function isAgainst(facade: Facade, { region }: Volume): boolean {
  const steps = Math.ceil(facade.lengthM / PROBE.everyM);
  if (steps > PROBE.most) return false;
  const endM = Math.min(SAME_M, facade.lengthM / 2);
  for (let step = 0; step <= steps; step++) {
    const alongM = endM + ((facade.lengthM - 2 * endM) * step) / steps;
    if (!contains(region, facade.before(alongM, PROBE.outM))) return false;
  }
  return true;
}
