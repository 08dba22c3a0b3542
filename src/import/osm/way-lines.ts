import type { Diagnostic } from '../../world/built/diagnostic.ts';
import { boxContains, type GeoBox, type LatLon } from '../common/geo-box.ts';
import type { ImportOptions } from '../common/options.ts';
import { checkReach, type GeoContext } from '../common/place.ts';
import type { LeftOut } from '../common/warnings.ts';
import { warningAt } from '../common/warnings.ts';
import { type CutPoint, runsWithin } from '../network/cut-lines.ts';
import { type LinePoint, lineOf, type TaggedLine } from '../network/line.ts';
import { classOf, type StreetClass, whyLeftOut } from '../streets/classes.ts';
import type { OsmData, OsmWay } from './data.ts';
import { isDrawnByHand, nodeId, wayId } from './data.ts';
import { wayPresetOf } from './paths-and-rails.ts';

interface PlacedNode extends LatLon {
  id: number;
}

/** A way that is imported, and the part of it that the file holds. */
export interface WantedWay {
  way: OsmWay;
  streetClass: StreetClass;
  runs: CutPoint<PlacedNode>[][];
  /** The first node, within the bounds, beside one that the file lacks. */
  besideGap: PlacedNode | undefined;
}

/** What an editor has drawn past the file's bounds is kept whole, with the ways that it starts from out there. */
function drawnPastBounds(ways: readonly OsmWay[], data: OsmData): Set<OsmWay> {
  const isOutside = (id: number) => {
    const position = data.position(id);
    return position && data.bounds && !boxContains(data.bounds, position.lat, position.lon);
  };
  const drawn = ways.filter(
    ({ id, nodes }) => isDrawnByHand(id) || nodes.some((node) => isDrawnByHand(node) && isOutside(node)),
  );
  const outside = new Set(drawn.flatMap(({ nodes }) => nodes.filter(isOutside)));
  return new Set(outside.size === 0 ? [] : ways.filter(({ nodes }) => nodes.some((id) => outside.has(id))));
}

/** `bounds` is what the file's bounds and the caller's box share. */
export function wantedWays(
  ways: OsmWay[],
  data: OsmData,
  bounds: GeoBox | undefined,
  options: ImportOptions,
  leftOut: LeftOut,
): WantedWay[] {
  const highways = ways.filter(({ tags }) => tags.highway);
  const whole = drawnPastBounds(
    highways.filter(({ tags }) => !whyLeftOut(tags, options)),
    data,
  );
  return highways.flatMap((way) => {
    const box = whole.has(way) ? options.bbox : bounds;
    const nodes = way.nodes.map((id) => {
      const position = data.position(id);
      return position && { id, lat: position.lat, lon: position.lon };
    });
    const [runs, streetClass, reason] = [runsWithin(nodes, box), classOf(way.tags), whyLeftOut(way.tags, options)];
    const isPath = (options.paths ?? true) && wayPresetOf(way.tags) !== undefined;
    if (reason && !isPath && runs.length > 0) leftOut.add(reason);
    if (reason || !streetClass) return [];
    const isGap = (i: number) => i >= 0 && i < nodes.length && !nodes[i];
    const besideGap = nodes.find(
      (node, i) => node && (isGap(i - 1) || isGap(i + 1)) && (!box || boxContains(box, node.lat, node.lon)),
    );
    // Only a closed way can be an area.
    const tags = way.tags.area && way.nodes[0] !== way.nodes.at(-1) ? { ...way.tags, area: undefined } : way.tags;
    return [{ way: { id: way.id, nodes: way.nodes, tags }, streetClass, runs, besideGap }];
  });
}

/** Puts the ways on the plan. */
export function linesOf(
  ways: readonly WantedWay[],
  data: OsmData,
  place: GeoContext,
  warnings: Diagnostic[],
): TaggedLine[] {
  const points = new Map<number, LinePoint>();
  const pointOf = ({ id, lat, lon }: PlacedNode) => {
    const known = points.get(id);
    if (known) return known;
    const { x, z } = place.project(lat, lon);
    const point = { id: nodeId(id), x, z, tags: data.nodeTags.get(id) };
    points.set(id, point);
    return point;
  };
  return ways.flatMap(({ way, streetClass, runs, besideGap }) => {
    const id = wayId(way.id);
    if (besideGap && runs.length > 0) {
      const message = `The file lacks nodes of way ${id}, so it is built only where they are known. Export the map with complete ways.`;
      warnings.push(warningAt(pointOf(besideGap), 'missing-nodes', [id], message));
    }
    let cuts = 0;
    return runs.map((run) => {
      const line = run.map((node) =>
        'isCut' in node
          ? { id: `${id}-cut${++cuts}`, ...place.project(node.lat, node.lon), isCut: true }
          : pointOf(node),
      );
      for (const point of line) checkReach(point, `way ${way.id}`);
      return lineOf(id, line, way.tags, streetClass);
    });
  });
}
