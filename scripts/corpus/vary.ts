import { projectionAbout } from '../../src/core/geometry/projection.ts';
import { DEG, type Point, TURN } from '../../src/core/geometry/vector.ts';
import { hashOf, Random } from '../../src/core/random/random.ts';
import { boxAround, boxCentre, boxWidthDeg, type GeoBox } from '../../src/import/common/geo-box.ts';
import type { World } from '../../src/world/document/schema/world.ts';

/** Makes a map that the builder has not seen out of one that it has. */
export interface Variation {
  turnDeg: number;
  mirror: boolean;
  /** The share of each side that is kept. */
  crop: number;
  nudgeM: number;
  seed: number;
}

export const isPlain = ({ turnDeg, mirror, crop, nudgeM }: Variation) => !turnDeg && !mirror && crop === 1 && !nudgeM;
export const otherSide = (side: string | undefined) => (side === 'left' ? 'right' : 'left');

function moved({ x, z }: Point, id: string, { turnDeg, mirror, nudgeM, seed }: Variation): Point {
  const random = new Random(hashOf(seed, id));
  const [angleRad, byM] = [random.range(0, TURN), nudgeM * Math.sqrt(random.next())];
  const [east, south] = [(mirror ? -x : x) + byM * Math.cos(angleRad), z + byM * Math.sin(angleRad)];
  const [sin, cos] = [Math.sin(turnDeg * DEG), Math.cos(turnDeg * DEG)];
  return { x: east * cos - south * sin, z: east * sin + south * cos };
}

/** Turns, mirrors and nudges the roads of a world. */
export function variedWorld(source: World, variation: Variation): World {
  const world = structuredClone(source);
  const hand = variation.mirror ? -1 : 1;
  for (const [id, node] of Object.entries(world.nodes)) {
    Object.assign(node, moved(node, id, variation));
    if (node.headingDeg !== undefined) node.headingDeg = node.headingDeg * hand + variation.turnDeg;
  }
  for (const [id, road] of Object.entries(world.roads)) {
    for (const [i, via] of (road.via ?? []).entries()) {
      Object.assign(via, moved(via, `${id} ${i}`, variation));
      if (via.bankDeg) via.bankDeg *= hand;
    }
    if (typeof road.bankDeg === 'number') road.bankDeg *= hand;
    for (const [end, port] of [
      ['from', 'fromPortDeg'],
      ['to', 'toPortDeg'],
    ] as const) {
      if (road[port] === undefined) continue;
      road[port] *= hand;
      world.nodes[road[end]].headingDeg ??= variation.turnDeg;
    }
  }
  return variation.mirror ? { ...world, driveOn: otherSide(world.driveOn) } : world;
}

const attribute = (tag: string, name: string) => new RegExp(`\\b${name}=["']([^"']*)`).exec(tag)?.[1] ?? '';
const placeOf = (tag: string, prefix = '') => ({
  lat: Number(attribute(tag, `${prefix}lat`)),
  lon: Number(attribute(tag, `${prefix}lon`)),
});

/** Ways run far past a map that has no bounds, so its place is taken from the bulk of its streets' nodes. */
function bulkOf(xml: string): GeoBox {
  const streets = (xml.match(/<way\s.*?<\/way>/gs) ?? []).filter((way) => /\bk=["']highway/.test(way));
  const ids = new Set(streets.flatMap((way) => way.match(/<nd\s[^>]*>/g) ?? []).map((tag) => attribute(tag, 'ref')));
  const nodes = (xml.match(/<node\s[^>]*>/g) ?? []).filter((tag) => ids.has(attribute(tag, 'id')));
  const places = nodes.map((tag) => placeOf(tag));
  const [lats, lons] = (['lat', 'lon'] as const).map((key) => places.map((place) => place[key]).sort((a, b) => a - b));
  return boxAround(
    [0.1, 0.9].map((share) => Math.floor(places.length * share)).map((i) => ({ lat: lats[i], lon: lons[i] })),
  );
}

function croppedBounds(box: GeoBox, { crop, seed }: Variation): string {
  const random = new Random(hashOf(seed, 'crop'));
  const [widthDeg, heightDeg] = [boxWidthDeg(box), box.north - box.south];
  const west = box.west + widthDeg * random.range(0, 1 - crop);
  const south = box.south + heightDeg * random.range(0, 1 - crop);
  return `<bounds minlat="${south}" minlon="${west}" maxlat="${south + heightDeg * crop}" maxlon="${west + widthDeg * crop}"/>`;
}

function mirroredTag(tag: string): string {
  const swapped = tag.replace(/(?<![a-z])(left|right)(?![a-z])/g, otherSide);
  return swapped.replace(/(?<=\bv=")[^"]*\|[^"]*/, (lanes) => lanes.split('|').reverse().join('|'));
}

/** The map file itself is changed, so that the inspector judges against what was built. */
export function variedMap(xml: string, variation: Variation): string {
  const bounds = /<bounds\s[^>]*>/.exec(xml)?.[0];
  const box = bounds ? boxAround([placeOf(bounds, 'min'), placeOf(bounds, 'max')]) : bulkOf(xml);
  const { toPlan, toEarth } = projectionAbout(boxCentre(box));
  let varied = xml.replace(/<node\s[^>]*>/g, (tag) => {
    const old = placeOf(tag);
    const { x, z } = moved(toPlan(old.lat, old.lon), attribute(tag, 'id'), variation);
    const { lat, lon } = toEarth(x, z);
    return tag.replace(/\blat="[^"]*"/, `lat="${lat.toFixed(7)}"`).replace(/\blon="[^"]*"/, `lon="${lon.toFixed(7)}"`);
  });
  if (variation.mirror) varied = varied.replace(/<tag\s[^>]*>/g, mirroredTag);
  if (variation.crop === 1) return varied;
  return varied.replace(bounds ?? '', '').replace(/<osm\b[^>]*>/, `$&\n${croppedBounds(box, variation)}`);
}
