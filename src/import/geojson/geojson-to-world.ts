/**
 * Takes parsed GeoJSON, and gives a world with warnings.
 *
 * 1. Read the features, and turn their properties, or Overture's rules, into OpenStreetMap tags.
 * 2. Convert the coordinates to degrees, and project them onto the plan.
 * 3. If there is just one closed line, or two side by side, make a circuit of it (`../circuit/`).
 * 4. Otherwise node the lines, so that they share a point wherever they meet or cross on one level.
 * 5. Join them into roads, junctions and controls (`../network/`).
 */

import { polylineLength } from '../../core/geometry/polyline.ts';
import { distance } from '../../core/geometry/vector.ts';
import { InputError } from '../../core/input/input-error.ts';
import { isObject } from '../../world/document/rules/outline.ts';
import { pavedWidthM } from '../../world/document/schema/units.ts';
import { WORLD_VERSION, type World } from '../../world/document/schema/world.ts';
import { circuitToWorld } from '../circuit/circuit-to-world.ts';
import type { TrackPoint } from '../circuit/lap.ts';
import { betweenEdges } from '../circuit/two-edges.ts';
import { formatGeoBox } from '../common/geo-box.ts';
import type { ImportOptions, ImportResult } from '../common/options.ts';
import { refuseOptions } from '../common/options.ts';
import { originOf, placeAt } from '../common/place.ts';
import { type ToEarth, toEarthFor } from '../common/to-earth.ts';
import { LeftOut } from '../common/warnings.ts';
import { runsWithin } from '../network/cut-lines.ts';
import type { TaggedLine } from '../network/line.ts';
import { networkOf } from '../network/network-of.ts';
import { thinHeights } from '../network/thin-heights.ts';
import { OSM_CREDIT } from '../osm/osm-to-world.ts';
import { classOf, isSquare, whyLeftOut } from '../streets/classes.ts';
import { parseLengthM } from '../streets/tag-values.ts';
import { featuresOf, type GeoJsonFeature } from './features.ts';
import { joinLines } from './join-lines.ts';
import { isSegment, segmentParts } from './overture.ts';
import { type DrawnStreet, lendHeights, planLines } from './plan-lines.ts';
import { idOf, tagsOf } from './properties.ts';

/** The class of all lines in a file that names no classes of road. */
const DEFAULT_HIGHWAY = 'unclassified';
/** A lone line whose ends lie this near, and within a small share of its length, is a circuit. */
const CLOSING = { mostM: 30, share: 0.02 };

/** Two closed lines that lie farther apart than this anywhere are two roads. */
const WIDEST_BETWEEN_EDGES_M = 30;

/** The features that are streets. Where some lines are tagged as roads, the others are rivers, rails and paths. */
function streetsOf(
  features: GeoJsonFeature[],
  toEarth: ToEarth,
  options: ImportOptions,
  leftOut: LeftOut,
): DrawnStreet[] {
  const withLines = features.filter(({ lines }) => lines.length > 0);
  // A circuit is often drawn as a polygon.
  const lonePolygon = features.flatMap(({ outlines }) => outlines).length === 1;
  const polygons = features.filter(({ lines, outlines }) => lines.length === 0 && outlines.length > 0);
  const squares = polygons.filter((feature) => isSquare(tagsOf(feature)) && classOf(tagsOf(feature)));
  const drawn = withLines.length > 0 ? [...withLines, ...squares] : lonePolygon ? polygons : [];
  const tagged = drawn.map((feature) => ({ feature, own: tagsOf(feature) }));
  const namesClasses = tagged.some(({ own }) => own.highway !== undefined);
  const wanted = {
    ...options,
    serviceRoads: options.serviceRoads || tagged.every(({ own }) => own.highway === 'raceway'),
  };
  const taken = new Set<string>();
  return tagged.flatMap(({ feature, own }, i) => {
    const tags = namesClasses ? own : { ...own, highway: DEFAULT_HIGHWAY };
    const streetClass = classOf(tags);
    const reason = whyLeftOut(tags, wanted);
    const runs = (feature.lines.length > 0 ? feature.lines : feature.outlines).flatMap((line) =>
      runsWithin(
        line.map((position) => toEarth(position, feature.place)),
        options.bbox,
      ),
    );
    if (reason && runs.length > 0) leftOut.add(reason);
    if (reason || !streetClass) return [];
    const ownId = idOf(feature, tags, i).replaceAll('-', '_');
    const id = taken.has(ownId) ? `${ownId}.${i + 1}` : ownId;
    taken.add(id);
    return [
      {
        id,
        place: feature.place,
        tags,
        streetClass,
        runs,
        mayBeCircuit: !namesClasses || streetClass.family === 'race',
      },
    ];
  });
}

function creditOf(root: unknown, streets: DrawnStreet[]): Pick<World, 'credit'> {
  const stated = isObject(root) ? (root.credit ?? root.attribution ?? root.copyright) : undefined;
  const credit = typeof stated === 'string' ? stated : '';
  if (/openstreetmap/i.test(credit) || streets.some(({ id }) => /^w\d+$/.test(id))) return { credit: OSM_CREDIT };
  return credit ? { credit } : {};
}

function closes({ points }: TaggedLine): boolean {
  const gapM = distance(points[0], points[points.length - 1]);
  return points.length > 3 && gapM <= Math.min(CLOSING.mostM, CLOSING.share * polylineLength(points));
}

/** The centre line of a circuit, if the lines are just that, or its two edges. */
function trackOf(lines: readonly TaggedLine[]): TrackPoint[] | undefined {
  if (lines.length > 2 || !lines.every(closes)) return undefined;
  const widthM = pavedWidthM.min(2).safeParse(parseLengthM(lines[0].tags.width)).data;
  const [first, second] = lines.map(({ points }) => points.map(({ x, y, z }) => ({ x, y, z, widthM })));
  const track = second ? betweenEdges(first, second) : first;
  return second && track?.some((point) => (point.widthM ?? 0) > WIDEST_BETWEEN_EDGES_M) ? undefined : track;
}

const noLines = ({ bbox }: ImportOptions) =>
  new InputError({
    cause: `The file has no lines that are roads${bbox ? ` within ${formatGeoBox(bbox)} (west,south,east,north)` : ''}.`,
    cure: 'Give centre lines as LineString or MultiLineString. If they are tagged as service roads or tracks, add --service-roads or --tracks.',
  });

/** One closed line is a circuit. Other lines are a network of streets, described by their properties. */
export async function geoJsonToWorld(root: unknown, options: ImportOptions): Promise<ImportResult> {
  refuseOptions(options, ['origin'], 'GeoJSON');
  const features = featuresOf(root).flatMap((feature) => (isSegment(feature) ? segmentParts(feature) : feature));
  const { toEarth, warnings } = await toEarthFor(root, features, options.crs);
  const leftOut = new LeftOut();
  const streets = streetsOf(features, toEarth, options, leftOut).filter(({ runs }) => runs.length > 0);
  if (streets.length === 0) throw noLines(options);
  const place = placeAt(
    originOf(
      streets.flatMap(({ runs }) => runs.flat()),
      options.bbox,
    ),
    options,
  );
  const marks = features.flatMap((feature) => {
    const tags = feature.points.length > 0 ? tagsOf(feature) : {};
    return tags.highway || tags.barrier ? [{ ...toEarth(feature.points[0], feature.place), tags }] : [];
  });
  const lines = planLines(streets, marks, place);
  const keys = { ...creditOf(root, streets), ...place.keys };
  const hasHeights = lines.some(({ points }) => points.some(({ y }) => y !== undefined));

  const track = streets.every(({ mayBeCircuit }) => mayBeCircuit) ? trackOf(lines) : undefined;
  if (track) {
    const circuit = circuitToWorld(track, keys);
    return { ...circuit, warnings: [...warnings, ...circuit.warnings, ...leftOut.warnings()] };
  }
  const joined = joinLines(lines);
  if (hasHeights) {
    lendHeights(joined);
    thinHeights(joined.map(({ points }) => points));
  }
  const { network, profiles } = networkOf(joined, { place, leftOut }, warnings);
  warnings.push(...leftOut.warnings());
  if (network.links.length === 0) throw noLines(options);
  const terrain = { kind: hasHeights ? 'implied' : 'flat' } as const;
  return { world: { version: WORLD_VERSION, ...keys, profiles, ...network.toWorld(), terrain }, warnings };
}
