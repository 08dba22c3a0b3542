import type { Box } from '../../core/geometry/loops.ts';
import type { GroundOrder } from './build-ground.ts';
import { buildGround } from './build-ground.ts';
import { type BlocksOrder, buildBlocks, needsOf } from './chunk-blocks.ts';
import { buildChain, buildJunction, type JunctionOrder, settingsOf } from './chunk-roads.ts';
import type { ChunkPlace } from './grid.ts';
import type { ChunkSource, Link } from './source.ts';
import type { Chain } from './survey.ts';
import { survey, surveyedBox } from './survey.ts';

/** A job's input, with routes that it may need. A worker finds for itself any that it lacks, so they change no output. */
export interface Supplied<Order> {
  order: Order;
  routed: Link[];
}

export type ChunkStages = ReturnType<typeof chunkStages>;

/** The stages of a chunk, as a worker runs them. */
export function chunkStages(source: ChunkSource) {
  const { roads, grading, driveOn } = source;
  const supplied =
    <Order, Output>(work: (order: Order) => Output) =>
    (inputs: readonly Supplied<Order>[]): Output[] =>
      inputs.map(({ order, routed }) => {
        for (const link of routed) roads.supply(link);
        return work(order);
      });
  return {
    links: supplied((place: ChunkPlace) => {
      const needs = needsOf(place, source);
      return { ...needs, links: roads.linksFor(surveyedBox(needs.area)) };
    }),
    route: supplied((request: Link) => roads.routeLink(request)),
    survey: supplied((area: Box) => ({ ...survey(source, area), driveOn, grading })),
    chain: supplied((chain: Chain) => buildChain(chain, source)),
    junction: supplied((order: JunctionOrder) => buildJunction(order, settingsOf(source, {}))),
    ground: supplied((order: GroundOrder) => buildGround(order, source)),
    blocks: supplied((order: BlocksOrder) => buildBlocks(order, source)),
  };
}
