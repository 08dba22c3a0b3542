// Builds a planned world a region at a time, with the stages of `world-steps.ts`. For each region it:
//   1. runs the jobs of the roads and the ground that come near it, or has them still from a neighbour;
//   2. stands its own props, piers, buildings and plants on those, and those of a margin round it;
//   3. fits its parked cars and its walks to all of that;
//   4. drives the lanes that cross it, or that its own buildings and plants could block.
// A job gets the very input that it has in a whole build, so the regions together are that build.

import { flattened } from '../../core/collections/group-by.ts';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { grown } from '../../core/geometry/box-index.ts';
import { type Box, boxesMeet, boxOfBoxes, EVERYWHERE, inBox, middleOf, owns } from '../../core/geometry/loops.ts';
import { planOf } from '../../core/geometry/vector.ts';
import { blockMarginsM, blockSteps } from '../../scenery/blocks/block-steps.ts';
import { objectSteps } from '../../scenery/objects/object-steps.ts';
import { batchProps } from '../../scenery/props/place-props.ts';
import { terrainOf } from '../../scenery/terrain/build-terrain.ts';
import type { TileOutput } from '../../scenery/terrain/tile-jobs.ts';
import type { Steps } from '../../world/built/jobs.ts';
import type { Lane } from '../../world/built/lanes.ts';
import type { ParkingBay } from '../../world/built/level.ts';
import type { MeshPart, PropBatch } from '../../world/built/mesh.ts';
import { boxOfPart } from '../../world/built/part-box.ts';
import { markersIn, type PlacedMarker } from '../../world/markers/place-markers.ts';
import { racedLaneTest } from '../../world/markers/raced-lanes.ts';
import type { StoppedAt } from '../../world/markers/stops.ts';
import { findStops } from '../../world/markers/stops.ts';
import { checkSteps } from '../check/check-built.ts';
import type { Fault } from '../check/fault.ts';
import { fittingSteps, liesIn } from '../roads/fitting-steps.ts';
import { type BuiltUnit, ROAD_STAGE, type UnitOrder } from '../roads/road-steps.ts';
import { boxOfLine } from '../streets/link-walks.ts';
import { type BuiltStreets, STREET_MARGIN_M, streetSteps } from '../streets/street-steps.ts';
import type { Asked } from '../streets/way-lines.ts';
import { buriedRibbons, modelsIn } from '../unseen.ts';
import type { Findings } from './findings.ts';
import { NearbyJobs, type Ranked, type RunSteps } from './nearby-jobs.ts';
import type { SplitRegion } from './regions.ts';
import type { SplitPlan } from './split-plan.ts';

/** A run or a patch. */
export interface NearUnit extends Pick<BuiltUnit, 'lanes' | 'junctions' | 'corridors'> {
  rank: number;
  isAtHome: boolean;
}

/** What a world has in one region. */
export interface BuiltRegion {
  /** Its piers, buildings and gardens, and its props. They may reach into the next region. */
  parts: MeshPart[];
  props: PropBatch[];
  /** The roads, ribbons and ground that meet it. Its share is the triangles whose middles lie in it. */
  shared: MeshPart[];
  /** Those in it and near it. */
  units: NearUnit[];
  /** Each job is at home in one region, which counts it and draws it on the map. These are the parts of those here. */
  atHome: MeshPart[];
  markers: PlacedMarker[];
  stops: StoppedAt[];
  /** The bays of the roads that are at home here. */
  parking: Ranked<ParkingBay>[];
  /** The lanes of racing roads that are at home here. */
  raced: { rank: number; output: Lane }[];
  streets: Pick<BuiltStreets, 'squares' | 'taken'>;
  findings: Findings;
}

/** No prop or plant reaches farther from where it stands. */
const PROP_REACH_M = 48;
/** Where no road is in sight, the search for one first widens by this. */
const WIDENING_M = 64;

const partsOf = (made: readonly Ranked<{ parts: MeshPart[] }>[]) => flattened(made, ({ output }) => output.parts);
const holds = (a: Box, b: Box) => a.minX <= b.minX && a.minZ <= b.minZ && a.maxX >= b.maxX && a.maxZ >= b.maxZ;

const boxOfWay = weaklyMemoized(({ lines, inlays }: Asked) => boxOfBoxes([...lines, ...inlays].map(boxOfLine)));

/** Gives up, with no result, as soon as `isSound` fails. */
function* whileSound<Result>(steps: Steps<Result>, isSound: () => boolean): Steps<Result | undefined> {
  for (let step = steps.next([]); isSound(); step = steps.next(yield step.value)) if (step.done) return step.value;
  return undefined;
}

export class RegionBuilder {
  readonly #plan: SplitPlan;
  readonly #regions: readonly SplitRegion[];
  readonly #marginM: number;
  readonly #roads: NearbyJobs<UnitOrder, BuiltUnit>;
  readonly #ground: NearbyJobs<unknown, TileOutput>;

  /** `regions` are those that will be built, in the order in which they will be begun. */
  constructor(plan: SplitPlan, regions: readonly SplitRegion[]) {
    this.#plan = plan;
    this.#regions = regions;
    this.#marginM = blockMarginsM(plan.world).groundM + STREET_MARGIN_M;
    const boxes = regions.map(({ box }) => grown(box, this.#marginM));
    const groundJobs = plan.ground.jobs.map((job) => ({ job, boxes: [job.box] }));
    this.#roads = new NearbyJobs(ROAD_STAGE, plan.units, boxes);
    this.#ground = new NearbyJobs(plan.ground.stage, groundJobs, boxes);
  }

  /** A large building looks farther for its street and its ground. The margin is then widened, and the blocks begun again. */
  async #withBlocks(box: Box, near: Box, run: RunSteps) {
    const { world, context, footprint, ground, places } = this.#plan;
    for (let byM = WIDENING_M; ; byM *= 2) {
      const [units, tiles] = await Promise.all([this.#roads.within(near, run), this.#ground.within(near, run)]);
      const terrain = terrainOf(
        ground,
        tiles.map(({ output }) => output),
      );
      const lanes = flattened(units, ({ output }) => output.lanes);
      let [asked, isEndless] = [near, false];
      const onAsk = (own: Box) => {
        isEndless ||= own === EVERYWHERE;
        if (!holds(asked, own)) asked = boxOfBoxes([asked, own]);
      };
      const isSound = () =>
        asked === near ||
        (this.#roads.ranksIn(asked).length === units.length && this.#ground.ranksIn(asked).length === tiles.length);
      const steps = blockSteps(
        {
          world,
          files: context.files,
          footprint,
          lanes,
          terrain,
          places: places.grounds,
          standing: places.standing,
          onAsk,
        },
        box,
        STREET_MARGIN_M,
      );
      const blocks = await run(whileSound(steps, isSound));
      if (blocks) return { units, tiles, terrain, lanes, blocks };
      near = isEndless ? grown(near, byM) : asked;
    }
  }

  /** The piers, posts, lamps and objects in a box. */
  async #fittingsIn(
    box: Box,
    units: readonly Ranked<BuiltUnit>[],
    terrain: ReturnType<typeof terrainOf>,
    run: RunSteps,
  ) {
    const { ribbons, places, level } = this.#plan;
    const requests = units.map(({ output: { fittings, posts } }) => ({
      fittings: fittings.filter((own) => liesIn(box, own)),
      posts: posts.filter(({ instance }) => owns(box, planOf(instance.at))),
    }));
    const fittings = await run(fittingSteps({ units: requests }, terrain));
    const objects = await run(objectSteps(level, [partsOf(units), places.parts, ribbons.parts], terrain, box));
    const lamps = places.lamps.filter(({ instance }) => owns(box, planOf(instance.at)));
    return { parts: [...fittings.parts, ...objects.parts], placed: fittings.props.concat(lamps, objects.props) };
  }

  async build(region: SplitRegion, run: RunSteps): Promise<BuiltRegion> {
    const { world, context, ribbons, ground, places } = this.#plan;
    const { box } = region;
    const wide = grown(box, this.#marginM);
    const { units, tiles, terrain, lanes, blocks } = await this.#withBlocks(box, wide, run);
    for (const jobs of [this.#roads, this.#ground]) jobs.finish(this.#regions.indexOf(region));
    const own = await this.#fittingsIn(box, units, terrain, run);
    const all = await this.#fittingsIn(grown(box, STREET_MARGIN_M), units, terrain, run);
    const streets = await run(
      streetSteps(
        {
          ...{
            world,
            files: context.files,
            lanes,
            ways: places.ways.filter((way) => boxesMeet(boxOfWay(way), wide)),
          },
          parts: [
            ...partsOf(units),
            ...places.parts,
            ...ribbons.parts,
            ...terrain.parts,
            ...all.parts,
            ...blocks.withMargin.parts,
          ],
          props: [...batchProps(all.placed, world, context.files), ...blocks.withMargin.props],
          buildings: blocks.withMargin.buildings,
          parking: places.parking.concat(flattened(units, ({ output }) => output.parking)),
          lines: flattened(units, ({ output }) => output.walkLines),
        },
        box,
      ),
    );
    const parts = [...own.parts, ...blocks.parts, ...streets.parts];
    const props = [...batchProps(own.placed.concat(streets.props), world, context.files), ...blocks.props];

    const reach = boxOfBoxes([grown(box, PROP_REACH_M), ...parts.map(boxOfPart)]);
    const paved = places.parts.filter((part) => boxesMeet(boxOfPart(part), reach));
    const around = [...partsOf(units), ...paved, ...ribbons.parts, ...terrain.parts];
    const junctions = flattened(units, ({ output }) => output.junctions);
    const near = { world, lanes, junctions, parts: [...around, ...parts], props };
    const faults = await run(checkSteps(near, reach));
    const isOwn = ({ kind, at }: Fault) =>
      kind === 'non-finite' || owns(box, planOf(at)) || (kind === 'blocked' && inBox(reach, planOf(at)));
    const ranks = new Map(
      flattened(units, ({ rank, output }) =>
        output.lanes.map(({ id }, i, { length }) => [id, rank + i / length] as const),
      ),
    );

    const isAtHome = (own: Box) => owns(box, middleOf(own));
    const isUnitAtHome = ({ rank }: { rank: number }) => isAtHome(this.#plan.units[rank].boxes[0]);
    const ownUnits = units.filter(isUnitAtHome);
    const ownTiles = tiles.filter(({ rank }) => isAtHome(ground.jobs[rank].box));
    const whole = [...paved, ...ribbons.parts, ...ground.parts].filter((part) => isAtHome(boxOfPart(part)));
    const groundAt = (x: number, z: number) => (owns(box, { x, z }) ? terrain.heightAt(x, z) : undefined);
    return {
      parts,
      props,
      shared: around.filter((part) => boxesMeet(boxOfPart(part), box)),
      units: units.map(({ rank, output: { lanes, junctions, corridors } }) => ({
        rank,
        isAtHome: isUnitAtHome({ rank }),
        lanes,
        junctions,
        corridors,
      })),
      atHome: [...partsOf(ownUnits), ...partsOf(ownTiles), ...whole, ...parts],
      streets: { squares: streets.squares, taken: streets.taken },
      markers: markersIn({ ...near, ribbons: places.ribbons }, box),
      stops: findStops({ world, lanes, buildings: blocks.buildings }),
      parking: flattened(ownUnits, ({ rank, output }) => output.parking.map((bay) => ({ rank, output: bay }))),
      raced: flattened(ownUnits, ({ rank, output }) =>
        output.lanes.filter(racedLaneTest(world)).map((lane) => ({ rank, output: lane })),
      ),
      findings: {
        ofUnits: flattened(ownUnits, ({ rank, output }) => output.diagnostics.map((own) => ({ rank, output: own }))),
        ofGround: flattened(ownTiles, ({ rank, output }) => output.faults.map((own) => ({ rank, output: own }))),
        buried: buriedRibbons(
          { ribbons: places.ribbons, parts: ribbons.parts.filter((part) => boxesMeet(boxOfPart(part), box)) },
          groundAt,
        ),
        losses: blocks.losses,
        models: modelsIn(props),
        faults: faults.filter(isOwn).map(({ lane, ...fault }) => ({
          rank: (ranks.get(lane?.id ?? '') ?? -1) + (fault.isAtJoint ? this.#plan.units.length : 0),
          output: { lane: lane && { id: lane.id, road: lane.road, junction: lane.junction }, ...fault },
        })),
      },
    };
  }
}
