import { type Box, inBox } from '../../core/geometry/loops.ts';
import { clipped, segmentBetween } from '../../core/geometry/segments.ts';
import type { Point } from '../../core/geometry/vector.ts';
import { toCm } from '../common/place.ts';
import type { Tags } from '../streets/tag-values.ts';
import { nodeId, wayId } from './data.ts';
import type { ProjectedMap } from './projected-map.ts';

export interface MapPoint extends Point {
  id: string;
}

export interface MapLine {
  id: string;
  tags: Tags;
  points: MapPoint[];
}

/** The stretches of some of a map's ways that lie in a box, in order of id. */
export function linesOf({ data, pointOf }: ProjectedMap, box: Box, isWanted: (tags: Tags) => boolean): MapLine[] {
  const ways = [...data.ways.values()].filter(({ tags }) => isWanted(tags)).sort((a, b) => a.id - b.id);
  return ways.flatMap(({ id, nodes, tags }) => {
    const runs: MapPoint[][] = [];
    let [cuts, isOpen] = [0, false];
    const placed = (node: number, point: Point, x: number, z: number): MapPoint =>
      inBox(box, point)
        ? { id: nodeId(node), x: point.x, z: point.z }
        : { id: `${wayId(id)}-cut${++cuts}`, x: toCm(x), z: toCm(z) };
    for (let i = 1; i < nodes.length; i++) {
      const [a, b] = [pointOf(nodes[i - 1]), pointOf(nodes[i])];
      const inside = a && b && clipped(segmentBetween(a, b), box);
      if (inside && !isOpen) runs.push([placed(nodes[i - 1], a, inside.ax, inside.az)]);
      if (inside) runs[runs.length - 1].push(placed(nodes[i], b, inside.bx, inside.bz));
      isOpen = inside !== undefined && b !== undefined && inBox(box, b);
    }
    return runs.map((points, i) => ({ id: i === 0 ? wayId(id) : `${wayId(id)}-part${i + 1}`, tags, points }));
  });
}
