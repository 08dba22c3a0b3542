// Takes a chunk's place, and gives the chunk. Its steps run on the same scheduler as a build's:
// 1. The routes that pass near it are listed, and found.
// 2. The roads that they make are surveyed, into chains and junctions.
// 3. Each chain is planned and built, and then each junction from the plans of its chains.
// 4. The ground is meshed round their footprints, and props and plants are stood on it.
// 5. Where a village reaches the chunk, its neighbours' ground is meshed too, and buildings and gardens are raised on that.
// Routes, chains, junctions and a village's ground are remembered, so each is made once however many chunks need it.

import type { PatchedRun } from '../../roads/lay-out-roads.ts';
import { byId } from '../../roads/plan/run-plan.ts';
import { FootprintIndex } from '../../scenery/terrain/layout.ts';
import type { Job, Stage, Steps } from '../../world/built/jobs.ts';
import { outputsOf } from '../../world/built/jobs.ts';
import { liesIn } from '../roads/fitting-steps.ts';
import type { RunOptions, SchedulerOptions } from '../scheduler/scheduler.ts';
import { Scheduler } from '../scheduler/scheduler.ts';
import { type Chunk, emptyShare, type Lod, type Share } from './chunk.ts';
import type { BuiltChain, DealtRoads, JunctionOrder } from './chunk-roads.ts';
import type { ChunkStages } from './chunk-stages.ts';
import { withLastIds } from './cut-lanes.ts';
import type { ChunkPlace } from './grid.ts';
import { chunkAt, chunkBox, chunkName } from './grid.ts';
import { batchesFor } from './props.ts';
import type { Link } from './source.ts';
import type { Survey } from './survey.ts';

/** How badly a chunk is wanted, and whether it still is. */
export type Urgency = Pick<RunOptions, 'priority' | 'signal'>;

/** About twice the roads and villages within the usual reach of a stream. */
const BUDGET_BYTES = 48 * 2 ** 20;
/** One worker keeps to a square of this many chunks a side, since each samples the land for itself. */
const SHARE_SIDE = 4;

type OrderOf<Name extends keyof ChunkStages> = Parameters<ChunkStages[Name]>[0][number]['order'];
type OutputOf<Name extends keyof ChunkStages> = ReturnType<ChunkStages[Name]>[number];

/** What has been found and built round a chunk. */
interface Surroundings {
  found: OutputOf<'survey'>;
  roads: DealtRoads[];
  routed: Link[];
  /** As in `Needs`. */
  settled: ChunkPlace[];
}

/** Only workers run these stages, so this side needs no more of them than their names, and loads none of their code. */
function roundOf<Name extends keyof ChunkStages>(
  name: Name,
  jobs: Job<OrderOf<Name>>[],
  { routed = [] as Link[], isForgotten = false } = {},
) {
  return outputsOf(
    { name, batchJobs: 1, isForgotten } as Stage<unknown, OutputOf<Name>>,
    jobs.map((job) => ({ ...job, input: { order: job.input, routed }, essence: job.input })),
  );
}

export function junctionOrder(id: string, chains: readonly BuiltChain[]): JunctionOrder {
  const endsHere = ({ plan }: PatchedRun) => plan.horizontal.ends.some(({ junction }) => junction === id);
  const own = chains.filter(({ runs }) => runs.some(endsHere));
  const runs = own.flatMap((chain) => chain.runs.filter(endsHere));
  return {
    id,
    runs: runs.sort((a, b) => byId(a.plan.horizontal, b.plan.horizontal)),
    seamCorners: own.flatMap(({ seamCorners }) => seamCorners),
  };
}

/** The chains of a survey, and then its junctions. */
function* roadSteps(found: Survey, routed: Link[]): Steps<DealtRoads[]> {
  const chains = yield* roundOf(
    'chain',
    found.chains.map((input) => ({ id: input.id, box: input.box, input })),
    { routed },
  );
  const jobs = found.junctions
    .map(({ id, box }) => ({ id, box, input: junctionOrder(id, chains) }))
    .filter(({ input }) => input.runs.length > 0);
  return [...chains, ...(yield* roundOf('junction', jobs))];
}

/** The ground of a chunk, and what stands on it. */
function* landSteps(place: ChunkPlace, lod: Lod, { found, roads, routed, settled }: Surroundings): Steps<Share[]> {
  const { profiles, settlements, landmarks, grading } = found;
  const footprint = {
    rings: roads.flatMap(({ rings }) => rings),
    corridors: roads.flatMap(({ corridors }) => corridors),
  };
  const index = new FootprintIndex(footprint);
  const groundJob = (own: ChunkPlace, lod: Lod) => {
    const box = chunkBox(own);
    const fittings = roads.flatMap((road) => road.fittings).filter((requests) => liesIn(box, requests));
    return { id: chunkName(own), box, input: { ...own, lod, footprint: index.round(box, grading), fittings } };
  };
  if (settled.length === 0) {
    const [ground] = yield* roundOf('ground', [groundJob(place, lod)], { routed, isForgotten: true });
    return [ground, { ...emptyShare(), props: ground.plants }];
  }

  // The ground under buildings is the same at every level, so that they neither float nor sink.
  const jobs = settled.map((own) => groundJob(own, 0));
  const grounds = yield* roundOf('ground', jobs, { routed });
  const own = jobs.findIndex(({ id }) => id === chunkName(place));
  const stored = found.chains.flatMap((chain) => chain.roads.map((id) => [id, chain.window.roads[id]]));
  const input = {
    ...place,
    world: { roads: Object.fromEntries(stored), profiles, settlements, landmarks },
    footprint,
    lanes: roads.flatMap(({ shares }) => jobs.flatMap(({ id }) => shares.get(id)?.lanes ?? [])),
    tiles: grounds.map(({ tile }) => tile),
    plants: grounds[own].plants,
  };
  const [blocks] = yield* roundOf('blocks', [{ ...jobs[own], input }]);
  // From afar, paths and hedges would be less than a pixel.
  return [grounds[own], { ...blocks, parts: blocks.parts.filter(({ solid }) => solid || lod < 2) }];
}

function* chunkSteps(place: ChunkPlace, lod: Lod): Steps<Chunk> {
  const [id, box] = [chunkName(place), chunkBox(place)];
  const [{ links, area, settled }] = yield* roundOf('links', [{ id, box, input: place }], { isForgotten: true });
  const routed = yield* roundOf(
    'route',
    links.map((input) => ({ id: input.id, box, input })),
  );
  const [found] = yield* roundOf('survey', [{ id, box, input: area }], { routed, isForgotten: true });
  const roads = yield* roadSteps(found, routed);
  const land = yield* landSteps(place, lod, { found, roads, routed, settled });

  const shares = [...roads.flatMap((own) => own.shares.get(id) ?? []), ...land];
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
