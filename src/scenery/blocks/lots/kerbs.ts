// Kerbs, and the blocks that they enclose. The roads come as many small rings. Their edges that are not seams meet end
// to end, so walking them finds the faces of the street plan without any boolean operation.

import { groupBy } from '../../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../../core/collections/memoized.ts';
import { type Box, boxOfBoxes, inBox } from '../../../core/geometry/loops.ts';
import type { Loop } from '../../../core/geometry/polygons.ts';
import { containing } from '../../../core/geometry/region-index.ts';
import type { Point } from '../../../core/geometry/vector.ts';
import type { Ring, RingPoint } from '../../../world/built/footprint.ts';
import type { Settings } from '../../../world/built/jobs.ts';
import type { BlockSettings } from '../../../world/document/schema/land-use.ts';
import { boxOfLoop } from '../../vicinity/regions.ts';

export type KerbPoint = Pick<RingPoint, 'x' | 'z' | 'edge' | 'owner'>;

/** A ring without its heights. Most of the rings that an edit reaches change only in height, and their lots stay. */
export interface FlatRing {
  points: KerbPoint[];
}

/** The outer edge of a roadside from one seam to the next, with the road on its left. */
export type Kerb = KerbPoint[];

/** A piece of land that roads enclose. Smaller blocks may lie inside it. */
export interface EnclosedBlock {
  /** Clockwise round it. */
  kerbs: Kerb[];
  box: Box;
  areaM2: number;
  settings: BlockSettings;
}

/** What fills the land between the roads. */
export interface BlockFills {
  /** Smallest first. There are none where all land has the same settings. */
  enclosed: readonly EnclosedBlock[];
  outside: BlockSettings;
}

const flatPointsOf = weaklyMemoized((points: Ring['points']) =>
  points.map(({ x, z, edge, owner }) => ({ x, z, edge, owner })),
);

/** Its points last only as long as the ring's own, which a split build unpacks when it needs them. */
export const flatRingOf = weaklyMemoized(
  (ring: Ring): FlatRing => ({
    get points() {
      return flatPointsOf(ring.points);
    },
  }),
);

export const kerbsOf = weaklyMemoized(({ points }: FlatRing): Kerb[] => {
  if (points.every(({ edge }) => edge !== 'seam')) return [[...points, points[0]]];
  return points.flatMap((first, i) => {
    if (first.edge === 'seam' || points.at(i - 1)?.edge !== 'seam') return [];
    const kerb = [first];
    while (kerb[kerb.length - 1].edge !== 'seam') kerb.push(points[(i + kerb.length) % points.length]);
    return [kerb];
  });
});

/** A corner is the same to a tenth of a millimetre. */
const keyOf = ({ x, z }: Point) => `${Math.round(x * 1e4)} ${Math.round(z * 1e4)}`;
const endsOf = weaklyMemoized((kerb: Kerb) => ({ start: keyOf(kerb[0]), end: keyOf(kerb[kerb.length - 1]) }));

/** The kerbs of some rings, joined end to end. A chain is open where it runs on in a ring that is not given. */
export function chainsOf(rings: readonly FlatRing[]): { kerbs: Kerb[]; isClosed: boolean }[] {
  const all = rings.flatMap(kerbsOf);
  const unused = groupBy(all, (kerb) => endsOf(kerb).start);
  const ends = new Set(all.map((kerb) => endsOf(kerb).end));
  const starts = [...unused.keys()];
  const chains: ReturnType<typeof chainsOf> = [];
  for (const start of [...starts.filter((key) => !ends.has(key)), ...starts]) {
    while (unused.get(start)?.length) {
      const kerbs: Kerb[] = [];
      let key = start;
      for (let kerb = unused.get(key)?.pop(); kerb; kerb = key === start ? undefined : unused.get(key)?.pop()) {
        kerbs.push(kerb);
        key = endsOf(kerb).end;
      }
      chains.push({ kerbs, isClosed: key === start });
    }
  }
  return chains;
}

/** A kerb's terms of the shoelace formula, which is positive for a loop that runs clockwise. */
const sweptM2Of = weaklyMemoized((kerb: Kerb) =>
  kerb.reduce((sum, b, i) => (i > 0 ? sum + ((kerb[i - 1].x + b.x) * (b.z - kerb[i - 1].z)) / 2 : 0), 0),
);

/** Counter-clockwise. */
export const outlineOf = ({ kerbs }: EnclosedBlock): Loop =>
  kerbs.flatMap((kerb) => kerb.slice(1).map(({ x, z }) => ({ x, z }))).reverse();

const containsOf = weaklyMemoized((block: EnclosedBlock) => containing([outlineOf(block)]));

const blockAt = (blocks: readonly EnclosedBlock[], point: Point) =>
  blocks.find((block) => inBox(block.box, point) && containsOf(block)(point));

export const settingsAt = ({ enclosed, outside }: BlockFills, point: Point) =>
  blockAt(enclosed, point)?.settings ?? outside;

/** The world's settings for its blocks, and then each one's own. `isOnLand` says which points of `blocks.at` count. */
export function blockFillsOf(
  { blocks = {} }: Settings,
  rings: readonly FlatRing[],
  isOnLand: (point: Point) => boolean,
): BlockFills {
  const { at = {}, outside = true, style: _, ...usual } = blocks;
  const named = Object.values(at).filter(isOnLand);
  const { fill = 'none' } = usual;
  const isAlike = named.length === 0 && (fill === 'none' || (outside && fill !== 'whole'));
  const enclosed = (isAlike ? [] : chainsOf(rings))
    .filter(({ isClosed }) => isClosed)
    .map(({ kerbs }): EnclosedBlock => {
      const areaM2 = kerbs.reduce((sum, kerb) => sum + sweptM2Of(kerb), 0);
      return { kerbs, box: boxOfBoxes(kerbs.map(boxOfLoop)), areaM2, settings: usual };
    })
    .filter(({ areaM2 }) => areaM2 > 0)
    .sort((a, b) => a.areaM2 - b.areaM2);
  const rest = { settings: outside ? usual : {} };
  for (const { x, z, ...own } of named) {
    (blockAt(enclosed, { x, z }) ?? rest).settings = { ...usual, fill: usual.fill ?? 'lots', ...own };
  }
  return { enclosed, outside: rest.settings };
}
