import { distance, type Point } from '../../../core/geometry/vector.ts';
import { cellAt, cellsWhere, neighboursOf } from '../../../generate/island/land/cells/walks.ts';
import { islandGround } from '../../../generate/island/land/ground/island-ground.ts';
import type { Channel, Realms } from '../../../generate/island/land/island.ts';
import type { NaturalUntil } from '../../../generate/island/land/natural-island.ts';
import { mainlandOf } from '../../../generate/island/land/regions.ts';
import { Namer, type Namesake } from '../../../generate/island/names.ts';
import { siteOf } from '../../../generate/island/shapes.ts';
import type { World } from '../../../world/document/schema/world.ts';

interface Named extends Point {
  name: string;
}

/** What the map names besides the world's own places, each kind from the greatest down. */
export interface Features {
  peaks: (Named & { y: number })[];
  rivers: { name: string; channel: Channel }[];
  lakes: Named[];
  bays: Named[];
  islets: Named[];
}

const MOST_OF_A_KIND = 6;
/** The limits for peaks, as shares of the island's size and of its highest peak. */
const PEAKS = { apart: 0.11, leastHeight: 0.35 };
const LEAST_RIVER_POINTS = 70;
const LEAST_ISLET_M2 = 20_000;

function summitsOf({ cells, rivers: { y } }: NaturalUntil<'regions'>): number[] {
  const tops = cellsWhere(cells, (cell) => y[cell] > 0 && neighboursOf(cells, cell).every((next) => y[next] < y[cell]));
  const summits: number[] = [];
  for (const cell of tops.sort((a, b) => y[b] - y[a])) {
    if (summits.length === MOST_OF_A_KIND || y[cell] < PEAKS.leastHeight * y[tops[0]]) break;
    const isApart = (other: number) => distance(siteOf(cells, other), siteOf(cells, cell)) > PEAKS.apart * cells.sizeM;
    if (summits.every(isApart)) summits.push(cell);
  }
  return summits;
}

export function featuresOf(
  island: NaturalUntil<'regions'>,
  { realm, all }: Realms,
  { settlements = {} }: World,
): Features {
  const { cells, regions, channels, settings } = island;
  const namer = new Namer(settings.seed);
  const taken = new Set(Object.values(settlements).map(({ name }) => name));
  function nameAt(cell: number, feature: Namesake): string {
    const awayM = all.map(({ capital }) => distance(siteOf(cells, capital), siteOf(cells, cell)));
    const nearest = Math.max(0, awayM.indexOf(Math.min(...awayM)));
    const name = namer.name(realm[cell] < 0 ? nearest : realm[cell], feature);
    return taken.has(name) ? nameAt(cell, feature) : name;
  }
  const named = (kind: string, feature: Namesake, title: (name: string) => string, leastM2 = 0) =>
    regions.all
      .filter((region) => region.kind === kind && region !== mainlandOf(regions) && region.areaM2 > leastM2)
      .sort((a, b) => b.areaM2 - a.areaM2)
      .slice(0, MOST_OF_A_KIND)
      .map(({ cells: own }) => {
        const meanOf = (values: Float64Array) => own.reduce((sum, cell) => sum + values[cell], 0) / own.length;
        return { name: title(nameAt(own[0], feature)), x: meanOf(cells.x), z: meanOf(cells.z) };
      });
  const flowOf = ({ points }: Channel) => points[points.length - 1].flowM3ps;
  const { heightAt } = islandGround(channels);
  return {
    peaks: summitsOf(island).map((cell) => {
      const { x, z } = siteOf(cells, cell);
      return { name: nameAt(cell, 'hill'), x, y: heightAt(x, z), z };
    }),
    rivers: channels.rivers
      .filter(({ points }) => points.length >= LEAST_RIVER_POINTS)
      .sort((a, b) => flowOf(b) - flowOf(a))
      .slice(0, MOST_OF_A_KIND)
      .map((channel) => {
        const { x, z } = channel.points[0];
        return { name: `R. ${nameAt(cellAt(cells, x, z), 'river')}`, channel };
      }),
    lakes: named('lake', 'plain', (name) => `Lake ${name}`),
    bays: named('bay', 'coast', (name) => `${name} Bay`),
    islets: named('land', 'forest', (name) => `${name} Isle`, LEAST_ISLET_M2),
  };
}
