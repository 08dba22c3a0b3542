import { DisjointSets, groupBy } from '../../geometry/disjoint-sets.ts';
import type { Region } from '../../geometry/polygons.ts';
import { type Hub, hubReaches } from '../junction/hubs.ts';
import { armReach, type Reach, type Run } from '../run.ts';
import { type Contact, isWithinHub, reachOver } from './contacts.ts';
import { type Outline, outlineOf } from './outline.ts';

/** One surface that roads share: at hubs, where their footprints overlap, or where a bend is too tight to sweep. */
export interface Patch extends Outline {
  id: string;
  reaches: Reach[];
  hubs: Hub[];
}

/** Reaches that must lie in one patch. */
interface Claim {
  reaches: Reach[];
  hub?: Hub;
}

/** A piece of road shorter than this between two patches joins them. */
const SHORTEST_PIECE_M = 0.7;
/** Room for the corners round a contact. */
const CONTACT_MARGIN_M = 3;
const MAX_ROUNDS = 7;

/** Gathers claims into patches, and lengthens them until every road leaves its patch by a clean mouth. */
export class Patches {
  readonly #claims: Claim[];
  readonly #extras = new Map<Hub, Region>();
  readonly #known = new Map<string, Patch>();

  constructor(runs: readonly Run[], hubs: readonly Hub[], joined: readonly Contact[]) {
    this.#claims = [
      ...hubs.map((hub) => ({ reaches: hubReaches(hub), hub })),
      ...joined.flatMap(contactClaim),
      ...runs.flatMap(tightBendClaims),
    ];
  }

  /** Adds surface to a hub's patch. */
  grow(hub: Hub, region: Region): void {
    this.#extras.set(hub, region);
  }

  settle(): Patch[] {
    for (let round = 1; ; round++) {
      const patches = this.#gather().map(({ reaches, hubs }) => this.#patchOf(reaches, hubs));
      const buried = patches
        .flatMap((patch) => patch.buried)
        .filter(({ run, alongM }) => alongM > 0 && alongM < run.lengthM);
      if (buried.length === 0 || round === MAX_ROUNDS) return patches;
      for (const { run, alongM, isForward } of buried) {
        const byM = 1.5 * round;
        this.#claims.push({
          reaches: [{ run, fromM: alongM - (isForward ? 0 : byM), toM: alongM + (isForward ? byM : 0) }],
        });
      }
    }
  }

  #gather(): { reaches: Reach[]; hubs: Hub[] }[] {
    const groups = new DisjointSets<Claim>();
    const owned = this.#claims.flatMap((claim) =>
      claim.reaches.flatMap(toTheEnds).map((reach) => ({ ...reach, claim })),
    );
    const merged = [...groupBy(owned, (reach) => reach.run).values()].flatMap((own) => {
      const kept: typeof own = [];
      for (const reach of own.sort((a, b) => a.fromM - b.fromM)) {
        const last = kept.at(-1);
        if (!last || reach.fromM > last.toM + SHORTEST_PIECE_M) kept.push(reach);
        else {
          last.toM = Math.max(last.toM, reach.toM);
          groups.join(last.claim, reach.claim);
        }
      }
      return kept;
    });
    const claimsOf = groupBy(this.#claims, (claim) => groups.find(claim));
    return [...groupBy(merged, (reach) => groups.find(reach.claim))].map(([root, reaches]) => ({
      reaches: reaches.map(({ run, fromM, toM }) => ({ run, fromM, toM })).sort((a, b) => a.run.index - b.run.index),
      hubs: (claimsOf.get(root) ?? []).flatMap((claim) => claim.hub ?? []),
    }));
  }

  #patchOf(reaches: Reach[], hubs: Hub[]): Patch {
    const extras = hubs.flatMap((hub) => this.#extras.get(hub) ?? []);
    const key = `${reaches.map(({ run, fromM, toM }) => [run.index, fromM, toM]).join(' ')} ${extras.length}`;
    const patch = this.#known.get(key) ?? {
      ...outlineOf(
        reaches,
        hubs.flatMap((hub) => [...hub.nodes.values()]),
        extras,
      ),
      id: hubs.map((hub) => hub.id).sort()[0] ?? reaches[0].run.spanAt(reaches[0].fromM).link.id,
      reaches,
      hubs,
    };
    this.#known.set(key, patch);
    return patch;
  }
}

function contactClaim({ pairs }: Contact): Claim[] {
  const outside = pairs.filter((pair) => !isWithinHub(pair));
  if (outside.length === 0) return [];
  const reaches = [0, 1].map((side) => {
    const tiles = outside.map((pair) => pair[side]);
    const { run, fromM, toM } = reachOver(tiles);
    const marginM = tiles.every((tile) => tile.hub) ? 0 : CONTACT_MARGIN_M;
    return { run, fromM: fromM - marginM, toM: toM + marginM };
  });
  return [{ reaches }];
}

/** Where the inner edge would fold over itself. */
function tightBendClaims(run: Run): Claim[] {
  return run.path.pieces.flatMap(({ curvature, lengthM }, i) => {
    const fromM = run.path.startsM[i];
    const halfWidthM = Math.max(run.halfWidthAt(fromM), run.halfWidthAt(fromM + lengthM));
    if (1 / Math.abs(curvature) > halfWidthM + 0.6) return [];
    return [{ reaches: [{ run, fromM: fromM - halfWidthM, toM: fromM + lengthM + halfWidthM }] }];
  });
}

/** A reach that comes near an end of its run takes in that end; on a closed run it goes on over the seam. */
function toTheEnds({ run, fromM, toM }: Reach): Reach[] {
  const touches = [fromM < SHORTEST_PIECE_M, toM > run.lengthM - SHORTEST_PIECE_M];
  const own = { run, fromM: touches[0] ? 0 : fromM, toM: touches[1] ? run.lengthM : toM };
  if (!run.isClosed || !touches.includes(true)) return [own];
  const overM = Math.min(run.lengthM, Math.max(1, -fromM, toM - run.lengthM));
  return [own, armReach(run.arms[touches[0] ? 1 : 0], overM)];
}
