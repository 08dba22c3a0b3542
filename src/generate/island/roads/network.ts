import { DisjointSets } from '../../../core/collections/disjoint-sets.ts';
import { append } from '../../../core/collections/group-by.ts';
import { distance, evenSteps, length2, type Point } from '../../../core/geometry/vector.ts';
import { routeHeightAt, sliceRoute } from '../../routing/alignment.ts';
import type { Alignment } from '../../routing/types.ts';
import type { IslandRoad, IslandRoads } from '../types.ts';

/** A road as it was laid, whatever joins it later. */
export interface LaidRoad extends Omit<IslandRoad, 'from' | 'to'> {
  /** Its nodes, in order. */
  stops: { alongM: number; node: LaidJunction }[];
}

export interface LaidJunction extends Point {
  y: number;
  /** The heading on which each road leaves it. */
  armsRad: number[];
}

/** A place on a laid road. */
export interface RoadStation extends Point {
  way: LaidRoad;
  alongM: number;
}

const STATION_M = 5;
const SQUARE_M = 32;
const SAME_STOP_M = 0.5;

const keyOf = (column: number, row: number) => column * 2 ** 12 + row;

/** An island's roads while they are being laid. */
export class LaidNetwork {
  readonly ways: LaidRoad[] = [];
  readonly #squares = new Map<number, RoadStation[]>();
  readonly #joined = new DisjointSets<LaidJunction>();

  constructor({ nodes, roads }: IslandRoads = { nodes: [], roads: [] }) {
    const junctions = nodes.map((node): LaidJunction => ({ ...node, armsRad: [] }));
    for (const { from, to, ...road } of roads) this.add(road, junctions[from], junctions[to]);
  }

  /** Adds a road. An end that is given no junction becomes a dead end. */
  add(road: Omit<LaidRoad, 'stops'>, from = junctionOn(road, 0), to = junctionOn(road, road.path.lengthM)): LaidRoad {
    const { path, heightsM, structures, roadClass, maxGrade } = road;
    const stops = [
      { alongM: 0, node: from },
      { alongM: path.lengthM, node: to },
    ];
    const way = { path, heightsM, structures, roadClass, maxGrade, stops };
    from.armsRad.push(path.start.headingRad);
    to.armsRad.push(path.end.headingRad + Math.PI);
    this.#joined.join(from, to);
    this.ways.push(way);
    for (const alongM of evenSteps(path.lengthM, Math.ceil(path.lengthM / STATION_M))) {
      const { x, z } = path.at(alongM);
      append(this.#squares, keyOf(Math.floor(x / SQUARE_M), Math.floor(z / SQUARE_M)), { x, z, way, alongM });
    }
    return way;
  }

  /** The node at a place on a road. One is made if there is none. */
  junctionAt({ way, alongM }: Pick<RoadStation, 'way' | 'alongM'>): LaidJunction {
    const next = way.stops.findIndex((stop) => stop.alongM > alongM - SAME_STOP_M);
    if (way.stops[next].alongM < alongM + SAME_STOP_M) return way.stops[next].node;
    const { headingRad } = way.path.at(alongM);
    const node = { ...junctionOn(way, alongM), armsRad: [headingRad, headingRad + Math.PI] };
    way.stops.splice(next, 0, { alongM, node });
    this.#joined.join(node, way.stops[0].node);
    return node;
  }

  areJoined(a: LaidRoad, b: LaidRoad): boolean {
    return this.#joined.find(a.stops[0].node) === this.#joined.find(b.stops[0].node);
  }

  near(point: Point, withinM: number): RoadStation[] {
    const found: RoadStation[] = [];
    this.#visit(point.x, point.z, withinM, (station) => {
      if (distance(station, point) <= withinM) found.push(station);
    });
    return found;
  }

  nearest(point: Point, withinM: number): RoadStation | undefined {
    let [best, bestM]: [RoadStation | undefined, number] = [undefined, withinM];
    this.#visit(point.x, point.z, withinM, (station) => {
      if (distance(station, point) < bestM) [best, bestM] = [station, distance(station, point)];
    });
    return best;
  }

  /** The distance to the nearest road's axis, or `withinM` if that is less. */
  distanceAt(x: number, z: number, withinM: number): number {
    let leastM = withinM;
    this.#visit(x, z, withinM, (station) => {
      leastM = Math.min(leastM, length2(station.x - x, station.z - z));
    });
    return leastM;
  }

  /** The finished network, with each road cut at its junctions. */
  finish(): IslandRoads {
    const indices = new Map<LaidJunction, number>();
    const indexOf = (node: LaidJunction) => indices.set(node, indices.get(node) ?? indices.size).get(node) as number;
    const roads = this.ways.flatMap(({ stops, roadClass, maxGrade, ...whole }) =>
      stops.slice(1).map(({ alongM, node }, i): IslandRoad => {
        const part = stops.length === 2 ? whole : sliceRoute(whole, stops[i].alongM, alongM);
        return { ...part, roadClass, maxGrade, from: indexOf(stops[i].node), to: indexOf(node) };
      }),
    );
    return { nodes: [...indices.keys()].map(({ x, y, z }) => ({ x, y, z })), roads };
  }

  #visit(x: number, z: number, withinM: number, visit: (station: RoadStation) => void): void {
    const [lastColumn, lastRow] = [Math.floor((x + withinM) / SQUARE_M), Math.floor((z + withinM) / SQUARE_M)];
    for (let column = Math.floor((x - withinM) / SQUARE_M); column <= lastColumn; column++) {
      for (let row = Math.floor((z - withinM) / SQUARE_M); row <= lastRow; row++) {
        this.#squares.get(keyOf(column, row))?.forEach(visit);
      }
    }
  }
}

function junctionOn(road: Alignment, alongM: number): LaidJunction {
  const { x, z } = road.path.at(alongM);
  return { x, y: routeHeightAt(road, alongM), z, armsRad: [] };
}
