// Takes a chunk's place, and gives the chunk. Its steps run on the same scheduler as a build's:
// 1. The routes that pass near it are listed, and found.
// 2. The roads that they make are surveyed, into chains and junctions.
// 3. Each chain is planned and built, and then each junction from the plans of its chains.
// 4. The ground is meshed round their footprints, and props and plants are stood on it.
// Routes, chains and junctions are remembered, so each is made once however many chunks it lies in.

import { byId } from '../../roads/plan/run-plan.ts';
import type { Job, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import { liesIn } from '../roads/fitting-steps.ts';
import type { RunOptions, SchedulerOptions } from '../scheduler/scheduler.ts';
import { Scheduler } from '../scheduler/scheduler.ts';
import type { Chunk, Lod } from './chunk.ts';
import type { ChunkStages } from './chunk-stages.ts';
import { withLastIds } from './cut-lanes.ts';
import type { ChunkPlace } from './grid.ts';
import { chunkAt, chunkBox, chunkName } from './grid.ts';
import { batchesFor } from './props.ts';
import type { Link } from './source.ts';

/** How badly a chunk is wanted, and whether it still is. */
export type Urgency = Pick<RunOptions, 'priority' | 'signal'>;

/** Several times the roads that a view of two kilometres holds. */
const BUDGET_BYTES = 96 * 2 ** 20;
/** One worker keeps to a square of this many chunks a side, since each samples the land for itself. */
const SHARE_SIDE = 4;

type OrderOf<Name extends keyof ChunkStages> = Parameters<ChunkStages[Name]>[0][number]['order'];
type OutputOf<Name extends keyof ChunkStages> = ReturnType<ChunkStages[Name]>[number];

/** Only workers run these stages, so this side needs no more of them than their names, and loads none of their code. */
function roundOf<Name extends keyof ChunkStages>(name: Name, jobs: Job<OrderOf<Name>>[], routed: Link[] = []) {
  const stage = { name, batchJobs: 1, isForgotten: ['links', 'survey', 'ground'].includes(name) } as Stage<
    unknown,
    OutputOf<Name>
  >;
  return outputsOf(
    stage,
    jobs.map((job) => ({ ...job, input: { order: job.input, routed }, essence: job.input })),
  );
}

function* chunkSteps(place: ChunkPlace, lod: Lod): Steps<Chunk> {
  const [id, box] = [chunkName(place), chunkBox(place)];
  const [requests] = yield* roundOf('links', [{ id, box, input: place }]);
  const routed = yield* roundOf(
    'route',
    requests.map((input) => ({ id: input.id, box, input })),
  );
  const [found] = yield* roundOf('survey', [{ id, box, input: place }], routed);
  const chains = yield* roundOf(
    'chain',
    found.chains.map((input) => ({ id: input.id, box: input.box, input })),
    routed,
  );
  const runs = chains.flatMap((chain) => chain.runs).sort((a, b) => byId(a.plan.horizontal, b.plan.horizontal));
  const runsAt = (junction: string) =>
    runs.filter(({ plan }) => plan.horizontal.ends.some((end) => end.junction === junction));
  const junctionJobs = found.junctions.map((own) => ({ ...own, input: { id: own.id, runs: runsAt(own.id) } }));
  const roads = [
    ...chains,
    ...(yield* roundOf(
      'junction',
      junctionJobs.filter(({ input }) => input.runs.length > 0),
    )),
  ];
  const footprint = {
    rings: roads.flatMap(({ rings }) => rings),
    corridors: roads.flatMap(({ corridors }) => corridors),
  };
  const fittings = roads.flatMap((own) => own.fittings).filter((own) => liesIn(box, own));
  const [ground] = yield* roundOf('ground', [{ id, box, input: { ...place, lod, footprint, fittings } }], routed);

  const shares = [...roads.flatMap((own) => own.shares.get(id) ?? []), ground];
  const lastLengths = new Map(roads.flatMap((own) => [...own.lastLengths]));
  const junctions = shares.flatMap((share) => share.junctions);
  const entering = junctions.flatMap(({ arms }) => arms.flatMap(({ incoming }) => incoming));
  const diagnostics = found.diagnostics.filter(({ at }) => chunkName(chunkAt(at[0], at[2])) === id);
  return {
    ...place,
    lod,
    driveOn: found.driveOn,
    parts: shares.flatMap((share) => share.parts),
    props: batchesFor(
      shares.flatMap((share) => share.props),
      lod,
    ),
    lanes: shares.flatMap((share) => share.lanes),
    junctions: junctions.map((junction) => withLastIds(junction, lastLengths)),
    approaches: entering.flatMap((lane) => lastLengths.get(lane) ?? []),
    diagnostics: [...diagnostics, ...shares.flatMap((share) => share.diagnostics)],
  };
}

/** Makes chunks on a pool whose workers serve `chunkStages`. */
export class ChunkMaker {
  readonly #scheduler: Scheduler;

  constructor(pool: SchedulerOptions['pool']) {
    this.#scheduler = new Scheduler({ pool, budgetBytes: BUDGET_BYTES });
  }

  make({ column, row }: ChunkPlace, lod: Lod, urgency: Urgency): Promise<Chunk> {
    const affinity = `${Math.floor(column / SHARE_SIDE)} ${Math.floor(row / SHARE_SIDE)}`;
    return this.#scheduler.run(chunkSteps({ column, row }, lod), undefined, { ...urgency, affinity });
  }
}
