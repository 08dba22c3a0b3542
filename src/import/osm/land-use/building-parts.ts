import { BoxIndex } from '../../../core/geometry/box-index.ts';
import { allCorners, boxOf } from '../../../core/geometry/loops.ts';
import { areaOf, difference, intersection, offset, type Region } from '../../../core/geometry/polygons.ts';
import { buildingOf } from './building-tags.ts';
import type { OsmPolygon } from './shapes.ts';

/**
 * What a building's parts leave of its outline is a drawing error, and is dropped, where it is narrower than twice
 * this.
 */
const SLACK_M = 0.5;
const STOREY_M = 3;

/**
 * Buildings with their `building:part`s in place of whatever those cover. A part takes the tags that it lacks from its
 * building, and is cut out of lower parts, so that no two walls lie in one plane.
 */
export function withParts(buildings: OsmPolygon[], parts: OsmPolygon[]): OsmPolygon[] {
  if (parts.length === 0) return buildings;
  const index = new BoxIndex(parts, ({ region }) => boxOf(allCorners(region)));
  const unclaimed = new Set(parts);
  const whole = buildings.flatMap((building) => {
    const own = index
      .within(boxOf(allCorners(building.region)))
      .filter((part) => unclaimed.has(part) && liesIn(part.region, building.region));
    for (const part of own) unclaimed.delete(part);
    return own.length > 0 ? assembled(building, own) : building;
  });
  return [...whole, ...unclaimed];
}

const liesIn = (part: Region, outline: Region) => areaOf(intersection(part, outline)) > areaOf(part) / 2;

function assembled(building: OsmPolygon, parts: OsmPolygon[]): OsmPolygon[] {
  const { height: _, 'building:levels': __, name: ___, ...shared } = building.tags;
  const stacked = parts
    .map((part) => {
      const isSized = part.tags.height ?? part.tags['building:levels'];
      const tags = { ...(isSized ? shared : building.tags), ...part.tags };
      const { heightM, levels = 0, baseM = 0 } = buildingOf(tags);
      return { ...part, tags, topM: heightM ?? levels * STOREY_M, baseM };
    })
    .sort((a, b) => b.topM - a.topM);
  const trimmed = stacked.map((part, i) => {
    const enclosing = stacked.slice(0, i).filter(({ baseM }) => baseM <= part.baseM);
    const cut = enclosing.flatMap(({ region }) => region);
    return { ...part, region: difference(part.region, cut) };
  });
  const covered = parts.flatMap(({ region }) => region);
  const rest = offset(offset(difference(building.region, covered), -SLACK_M, 'sharp'), SLACK_M, 'sharp');
  return [{ ...building, region: rest }, ...trimmed];
}
