import { bearing, DEG, distance, type Point, shifted } from '../../src/core/geometry/vector.ts';
import { cellAt } from '../../src/generate/island/land/cells/walks.ts';
import { regionOf } from '../../src/generate/island/land/regions.ts';
import type { Island } from '../../src/generate/island/types.ts';

const ASKEW_RAD = 0.35;

const best = <T>(items: T[], score: (item: T) => number): T | undefined =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)[0]?.item;
const at = ({ x, z }: Point, y?: number) => `at=${[x, ...(y === undefined ? [] : [y]), z].map((m) => m.toFixed(1))}`;
const heading = (headingRad: number) => `heading=${Math.round(headingRad / DEG)}`;

/** A wide river in open land, under a bridge if there is one, looking upstream. */
function riverView({ channels, roads, cells, regions }: Island): string | undefined {
  const bridges = roads.roads.flatMap(({ path, structures }) =>
    structures.map(({ fromM, toM }) => path.at((fromM + toM) / 2)),
  );
  const isWooded = ({ x, z }: Point) => regionOf(regions, 'forest', cellAt(cells, x, z)) !== undefined;
  const reaches = channels.rivers.flatMap(({ points }) =>
    points.slice(4).map((point, i) => ({ point, above: points[i] })),
  );
  const widest = best(reaches, ({ point, above }) => {
    const pose = { ...point, headingRad: bearing(point, above) + ASKEW_RAD };
    if ([0, -30, -60].some((aheadM) => isWooded(shifted(pose, aheadM, 0)))) return 0;
    return point.widthM * point.banked * (bridges.some((bridge) => distance(bridge, point) < 12) ? 3 : 1);
  });
  return (
    widest &&
    `orbit ${at(widest.point, widest.point.y)} ${heading(bearing(widest.point, widest.above) + ASKEW_RAD)} distance=70 pitch=24`
  );
}

/** From the sea, at the docks that lie nearest to a capital. */
function docksView({ districts, settlements }: Island): string | undefined {
  const capitals = settlements.list.filter(({ kind }) => kind === 'capital');
  const piers = Object.entries(districts.landmarks).flatMap(([id, own]) => (id.endsWith('-pier') ? own : []));
  const pier = best(piers, (own) => -Math.min(...capitals.map((capital) => distance(capital, own))));
  if (!pier) return undefined;
  const headingRad = (pier.headingDeg ?? 0) * DEG;
  return `orbit ${at(shifted({ ...pier, headingRad }, 15, 0), 2)} ${heading(headingRad + Math.PI + 0.45)} distance=135 pitch=15`;
}

/** Among fields, on the way into a town with a mountain behind it. */
function roadView({ roads, settlements, cells, rivers, districts, regions }: Island): string | undefined {
  const poses = roads.roads
    .filter(({ roadClass }) => roadClass !== 'path')
    .flatMap(({ path }) => [path, path.reversed()])
    .flatMap((path) => Array.from({ length: Math.floor(path.lengthM / 40) }, (_, n) => path.at(40 * n + 20)));
  const pose = best(poses, (own) => {
    const cellAhead = (aheadM: number) => cellAt(cells, shifted(own, aheadM, 0).x, shifted(own, aheadM, 0).z);
    const kindAhead = (aheadM: number) => districts.list[districts.ofCell[cellAhead(aheadM)]]?.kind;
    const isOpen = [0, 50, 100].every(
      (aheadM) => kindAhead(aheadM) === 'farms' && !regionOf(regions, 'forest', cellAhead(aheadM)),
    );
    const hasTown = settlements.list.some((place) => distance(place, shifted(own, 330, 0)) < 160);
    const skyline = Math.max(...[800, 1100, 1400].map((aheadM) => rivers.y[cellAhead(aheadM)] / aheadM));
    return Number(isOpen) + 0.1 * Number(hasTown) + skyline;
  });
  return pose && `drive ${at(pose)} ${heading(pose.headingRad)} back=0 pitch=0`;
}

/** Views that find their own places, so that they suit any seed. */
export function islandViews(island: Island): Record<string, string | undefined> {
  const [capital] = island.settlements.list;
  const inlandRad = bearing(capital, { x: 0, z: 0 });
  return {
    air: `orbit ${at(shifted({ ...capital, headingRad: inlandRad }, 180, 0), 30)} ${heading(inlandRad)} distance=900 pitch=19`,
    river: riverView(island),
    docks: docksView(island),
    road: roadView(island),
  };
}
