import type { WorkerPool } from '../../../core/workers/pool.ts';
import type { Chunk, Lod } from '../chunk.ts';
import { type ChunkPlace, chunkName } from '../grid.ts';
import { batchesFor } from '../props.ts';
import type { BuiltPiece } from '../roads/build-piece.ts';
import { withLastIds } from '../roads/cut-lanes.ts';
import type { Link } from '../source.ts';
import { SharedJobs, type Wish } from './shared-jobs.ts';
import type { ChunkTasks } from './tasks.ts';

type Pool = Pick<WorkerPool<ChunkTasks>, 'run'>;

/** Several times what a view of two kilometres holds. */
const KEPT = { routes: 1024, pieces: 192 };
/** One worker keeps to a square of this many chunks a side, since each samples the land for itself. */
const SHARE_SIDE = 4;

/** Makes chunks in a pool. Routes and pieces of road are jobs of their own, so no two workers make the same one. */
export class ChunkMaker {
  readonly #pool: Pool;
  readonly #routes = new SharedJobs<Link>(KEPT.routes);
  readonly #pieces = new SharedJobs<BuiltPiece>(KEPT.pieces);

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  async make({ column, row }: ChunkPlace, lod: Lod, wish: Wish): Promise<Chunk> {
    const affinity = `${Math.floor(column / SHARE_SIDE)} ${Math.floor(row / SHARE_SIDE)}`;
    const pool: Pool = { run: (task, input, options) => this.#pool.run(task, input, { ...options, affinity }) };
    const place = { column, row };
    const requests = await pool.run('links', place, wish);
    const routed = await Promise.all(
      requests.map((order) => this.#routes.get(order.id, wish, (all) => pool.run('route', { order, routed: [] }, all))),
    );
    const { pieces, driveOn, diagnostics } = await pool.run('survey', { order: place, routed }, wish);
    const built = await Promise.all(
      pieces.map((order) => this.#pieces.get(order.id, wish, (all) => pool.run('piece', { order, routed }, all))),
    );
    const outlines = built.map(({ outline }) => outline);
    const ground = await pool.run('ground', { order: { ...place, lod, outlines }, routed }, wish);

    const shares = [...built.flatMap(({ shares }) => shares.get(chunkName(place)) ?? []), ground];
    const lastLengths = new Map(built.flatMap((piece) => [...piece.lastLengths]));
    const junctions = shares.flatMap((share) => share.junctions);
    const entering = junctions.flatMap(({ arms }) => arms.flatMap(({ incoming }) => incoming));
    return {
      ...place,
      lod,
      driveOn,
      parts: shares.flatMap((share) => share.parts),
      props: batchesFor(
        shares.flatMap((share) => share.props),
        lod,
      ),
      lanes: shares.flatMap((share) => share.lanes),
      junctions: junctions.map((junction) => withLastIds(junction, lastLengths)),
      approaches: entering.flatMap((id) => lastLengths.get(id) ?? []),
      diagnostics: [...diagnostics, ...shares.flatMap((share) => share.diagnostics)],
    };
  }
}
