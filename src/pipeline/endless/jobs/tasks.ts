import { buffersOf, type Transfer } from '../../../core/workers/messages.ts';
import { reachOf } from '../../../scenery/terrain/mesher/site.ts';
import { buildGround, type GroundOrder } from '../build-ground.ts';
import { type ChunkPlace, chunkAt, chunkBox, chunkName } from '../grid.ts';
import { buildPiece } from '../roads/build-piece.ts';
import { type Piece, piecesNear, surveyedBox } from '../roads/pieces.ts';
import type { ChunkSource, Link } from '../source.ts';

/** A task's order, with routes that it may need. A worker finds for itself any that it lacks. */
export interface Supplied<Order> {
  order: Order;
  routed: Link[];
}

export type ChunkTasks = ReturnType<typeof chunkTasks>;

/** The steps of making a chunk. Each is a pure function of its order, so it matters not which worker takes it. */
export function chunkTasks(source: ChunkSource) {
  const { roads, grading, driveOn } = source;
  const reachM = reachOf(grading) + grading.cellM;
  const task =
    <Order, Result>(work: (order: Order) => Result) =>
    ({ order, routed }: Supplied<Order>): Result => {
      for (const link of routed) roads.supply(link);
      return work(order);
    };
  const moving =
    <Order, Result>(work: (order: Order, source: ChunkSource) => Result) =>
    (input: Supplied<Order>, transfer: Transfer): Result => {
      const result = task((order: Order) => work(order, source))(input);
      transfer(buffersOf(result));
      return result;
    };
  return {
    links: (place: ChunkPlace) => roads.linksFor(surveyedBox(chunkBox(place), reachM)),
    route: task((request: Link) => roads.routeLink(request)),
    survey: task((place: ChunkPlace) => {
      const { pieces, diagnostics } = piecesNear(source, chunkBox(place), reachM);
      const own = diagnostics.filter(({ at }) => chunkName(chunkAt(at[0], at[2])) === chunkName(place));
      return { pieces, driveOn, diagnostics: own };
    }),
    piece: moving<Piece, ReturnType<typeof buildPiece>>(buildPiece),
    ground: moving<GroundOrder, ReturnType<typeof buildGround>>(buildGround),
  };
}
