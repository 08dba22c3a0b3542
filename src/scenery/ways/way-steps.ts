// Lays the ways between the finished roads and places: first the railways, then the footways, and last the rivers.
// 1. Each way is surveyed (`survey-way.ts`).
// 2. Ways that are joined get their heights together (`way-heights.ts`).
// 3. Each is meshed in the room that the roads leave (`mesh-way.ts`), so that no way ever changes a road.

import { DisjointSets } from '../../core/collections/disjoint-sets.ts';
import { flattened, groupBy, listOf } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf, boxOfBoxes } from '../../core/geometry/loops.ts';
import type { Region } from '../../core/geometry/polygons.ts';
import { stepsAlong } from '../../core/geometry/segments.ts';
import { hasGround } from '../../roads/roadside/roadside.ts';
import type { Footprint } from '../../world/built/footprint.ts';
import { type AnyStage, outputsOf, type Steps } from '../../world/built/jobs.ts';
import type { MeshPart } from '../../world/built/mesh.ts';
import { regionOf } from '../../world/document/outlined.ts';
import type { World } from '../../world/document/schema/world.ts';
import { roadYNear } from '../places/place-steps.ts';
import { hasOwnHeights } from '../terrain/ground.ts';
import { FootprintIndex, outlineBox } from '../terrain/layout.ts';
import { layerOf, listWays, WAY_USES, type Way } from './list-ways.ts';
import { WAYS_STAGE } from './mesh-way.ts';
import { LEAD, type Station, WAY_SURVEY_STAGE } from './survey-way.ts';
import { WAY_HEIGHTS_STAGE } from './way-heights.ts';
import type { WayPoint } from './way-shape.ts';

export interface LaidWay {
  way: Way;
  points: WayPoint[];
}

export interface BuiltWays extends Footprint {
  laid: LaidWay[];
  parts: MeshPart[];
  land: Region[];
}

export const WAY_STAGES: AnyStage[] = [WAY_SURVEY_STAGE, WAY_HEIGHTS_STAGE, WAYS_STAGE];

const SEARCH = { stepM: 32, steps: 2 };

/** A long way is asked for in pieces, since most of its box is far from it. */
function roadsAlong({ line, widthM }: Way, roads: FootprintIndex): Footprint {
  const points = [...stepsAlong(line, SEARCH.stepM), line[line.length - 1]];
  const found = listOf(Math.ceil((points.length - 1) / SEARCH.steps), (i) =>
    roads.within(boxOf(points.slice(i * SEARCH.steps, (i + 1) * SEARCH.steps + 1), widthM + LEAD.reachM)),
  );
  return {
    rings: [...new Set(flattened(found, ({ rings }) => rings))],
    corridors: [...new Set(flattened(found, ({ corridors }) => corridors))],
  };
}

function* tierSteps(ways: readonly Way[], world: World, waters: World['areas'], roads: FootprintIndex) {
  const near = ways.map((way) => ({ way, box: boxOf(way.line, way.widthM), roads: roadsAlong(way, roads) }));
  const layersOf = ({ corridors }: Footprint) =>
    Object.fromEntries(
      corridors.flatMap(({ owner }) =>
        Object.hasOwn(world.roads, owner) ? [[owner, layerOf(world.roads[owner])]] : [],
      ),
    );
  const surveys = yield* outputsOf(
    WAY_SURVEY_STAGE,
    near.map(({ way, box, roads }) => ({
      id: `${way.use} ${way.id}`,
      box,
      input: { way, waters, ...roads, layers: layersOf(roads) },
    })),
  );

  const joined = new DisjointSets<string>();
  for (const { ends } of ways) joined.join(ends[0].node, ends[1].node);
  const groups = [...groupBy(ways.keys(), (i) => joined.find(ways[i].ends[0].node)).values()];
  const heights = yield* outputsOf(
    WAY_HEIGHTS_STAGE,
    groups.map((own) => {
      const box = boxOfBoxes(own.map((i) => near[i].box));
      const roadY = hasOwnHeights(world.terrain) ? 0 : roadYNear(box, roads) - (ways[0].use === 'water' ? 1 : 0);
      const input = { ways: own.map((i) => ({ way: ways[i], stations: surveys[i] })), roadY };
      return { id: `${ways[0].use} ${ways[own[0]].id}`, box, input };
    }),
  );
  const heightsOf = new Map(groups.flatMap((own, group) => own.map((i, k) => [i, heights[group][k]] as const)));

  const ponds = ways[0].use === 'water' ? Object.values(world.areas ?? {}).filter(({ kind }) => kind === 'water') : [];
  const lakes = new BoxIndex(ponds, outlineBox);
  const laid = ways.map((way, i) => ({ way, points: pointsOf(surveys[i])(heightsOf.get(i) as number[]) }));
  const built = yield* outputsOf(
    WAYS_STAGE,
    near.map(({ way, box, roads }, i) => ({
      id: `${way.use} ${way.id}`,
      box,
      input: { ...laid[i], ...roads, lakes: lakes.within(box).flatMap(regionOf) },
    })),
  );
  return { laid, built };
}

const pointsOf = weaklyMemoized((stations: Station[]) =>
  weaklyMemoized((ys: number[]) => stations.map(({ x, z, isOnRoad }, i): WayPoint => ({ x, y: ys[i], z, isOnRoad }))),
);

/** `footprint` is that of all that the ways must give way to. */
export function* waySteps(world: World, waters: World['areas'], footprint: Footprint): Steps<BuiltWays> {
  const all = listWays(world, hasGround(world));
  let done: BuiltWays = { laid: [], parts: [], rings: [], corridors: [], land: [] };
  for (const use of WAY_USES) {
    const ways = all.filter((way) => way.use === use);
    if (ways.length === 0) continue;
    const roads = new FootprintIndex({
      rings: footprint.rings.concat(done.rings),
      corridors: footprint.corridors.concat(done.corridors),
    });
    const { laid, built } = yield* tierSteps(ways, world, waters, roads);
    done = {
      laid: done.laid.concat(laid),
      parts: done.parts.concat(flattened(built, ({ parts }) => parts)),
      rings: done.rings.concat(flattened(built, ({ rings }) => rings)),
      corridors: done.corridors.concat(flattened(built, ({ corridors }) => corridors)),
      land: done.land.concat(built.map(({ land }) => land).filter(({ length }) => length > 0)),
    };
  }
  return done;
}
