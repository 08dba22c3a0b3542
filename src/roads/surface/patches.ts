import type { BoxIndex } from '../../core/geometry/box-index.ts';
import type { Box } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import type { PlannedJunction } from '../junctions/junctions.ts';
import type { Reach, Run } from '../run.ts';
import { bulgeClaims } from './bulges.ts';
import { type Claim, claimsOf, type Gathered, gather, reachesKey } from './claims.ts';
import type { Contact } from './contacts.ts';
import { overlapM } from './levels.ts';
import { type Outline, outlineOf } from './outline.ts';
import type { Quad } from './quads.ts';

/** One surface that roads share: at junctions, where their footprints overlap, or where a bend is too tight to sweep. */
export interface Patch extends Outline, Gathered {
  id: string;
}

/** A patch with no surface, of those `reaches` that no other has. */
export function emptyPatch(reaches: readonly Reach[], others: readonly Patch[]): Patch {
  const isTaken = (reach: Reach) =>
    others.some((patch) => patch.reaches.some((own) => own.run === reach.run && overlapM(own, reach) > 0));
  return {
    id: '',
    reaches: reaches.filter((reach) => !isTaken(reach)),
    junctions: [],
    region: [],
    mouths: [],
    buried: [],
  };
}

const MAX_ROUNDS = 7;

/** Outlines the patches, and lengthens them until none laps over a road, and every road leaves by a clean mouth. */
export class Patches {
  readonly #claims: Claim[];
  readonly #extras = new Map<PlannedJunction, Region>();
  readonly #known = new Map<string, Patch>();
  readonly #quadsIn: (box: Box) => Quad[];

  constructor(
    runs: readonly Run[],
    junctions: readonly PlannedJunction[],
    joined: readonly Contact[],
    quads: BoxIndex<Quad>,
  ) {
    this.#claims = claimsOf(runs, junctions, joined);
    const own = new Set(runs);
    this.#quadsIn = (box) => quads.within(box, ({ run }) => own.has(run));
  }

  /** Adds surface to a junction's patch. */
  grow(junction: PlannedJunction, region: Region): void {
    this.#extras.set(junction, region);
  }

  settle(): Patch[] {
    for (let round = 1; ; round++) {
      const known = new Set(this.#known.values());
      const patches = gather(this.#claims).map(({ reaches, junctions }) => this.#patchOf(reaches, junctions));
      const bulges = patches.flatMap((patch) => (known.has(patch) ? [] : bulgeClaims(patch, this.#quadsIn)));
      const buried = patches
        .flatMap((patch) => patch.buried)
        .filter(({ run, alongM }) => alongM > 0 && alongM < run.lengthM);
      if (buried.length + bulges.length === 0 || round === MAX_ROUNDS) return patches;
      this.#claims.push(...bulges);
      for (const { run, alongM, isForward } of buried) {
        const byM = 1.5 * round;
        this.#claims.push({
          reaches: [{ run, fromM: alongM - (isForward ? 0 : byM), toM: alongM + (isForward ? byM : 0) }],
        });
      }
    }
  }

  #patchOf(reaches: Reach[], junctions: PlannedJunction[]): Patch {
    const extras = junctions.flatMap((junction) => this.#extras.get(junction) ?? []);
    const key = `${reachesKey(reaches)} ${extras.length}`;
    const patch = this.#known.get(key) ?? {
      ...outlineOf(
        reaches,
        junctions.flatMap((junction) => [...junction.nodes.values()]),
        extras,
      ),
      id: junctions.map((junction) => junction.id).sort()[0] ?? reaches[0].run.spanAt(reaches[0].fromM).road.id,
      reaches,
      junctions,
    };
    this.#known.set(key, patch);
    return patch;
  }
}
