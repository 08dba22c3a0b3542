import { groupBy } from '../../core/collections/group-by.ts';
import { TURN, type Vec3 } from '../../core/geometry/vector.ts';
import { hashOf, Random } from '../../core/random/random.ts';
import type { RoadLayout } from '../../roads/lay-out-roads.ts';
import { type Halt, haltsAt } from '../../roads/roadside/halts.ts';
import { medianReaches } from '../../roads/roadside/medians.ts';
import type { Roadside } from '../../roads/roadside/roadside.ts';
import { type Arm, alongArm, armPose, farArm, lanesInto, type Reach, type Run, type Span } from '../../roads/run.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import type { MeshPart, PropBatch, PropInstance } from '../../world/built/mesh.ts';
import type { PropRule } from '../../world/document/schema/props.ts';
import type { World } from '../../world/document/schema/world.ts';
import { type BulkOf, LARGEST_PLANT } from './bulk.ts';
import { Footing, type HeightAt } from './footing.ts';
import { propBatch } from './models/index.ts';

const DEFAULT_OFFSET_M = 1;
const SIGN_OFFSET_M = 0.9;
/** How far before the end of the lanes a sign stands: the first of these that has room. */
const SIGN_BEFORE_M = [0.3, 2.5, 5, 9, 14];
/** Other props keep this far from a junction, so that they hide no sign. */
const SIGHT_M = { plant: 9, other: 3 };
/** From the tip of a median to the first place for a prop. */
const NOSE_M = 2;

const SIGNS: Record<Halt, string> = {
  signals: 'signal',
  stop: 'stop-sign',
  'give-way': 'give-way-sign',
  merge: 'give-way-sign',
};

interface Placing {
  bulkOf: BulkOf;
  footing: Footing;
  mediansOf(run: Run): Reach[];
  add(model: string, instance: PropInstance): void;
}

/** A prop, and the road or junction that put it there. */
export interface PlacedProp {
  model: string;
  instance: PropInstance;
  owner: MeshPart['owner'];
}

/** Signs and signal heads at the junctions, then what each profile's rules ask for along the roads. */
export function placeProps(layout: RoadLayout, roadside: Roadside, heightAt: HeightAt, bulkOf: BulkOf): PlacedProp[] {
  const { runs, junctions, turns, carriageway } = layout;
  const placed: PlacedProp[] = roadside.railPosts.map((post) => ({ ...post, model: 'rail-post' }));
  const footing = new Footing(layout, roadside, heightAt);
  const placingFor = (owner: MeshPart['owner']): Placing => ({
    bulkOf,
    footing,
    mediansOf: (run) => medianReaches(run, carriageway),
    add: (model, instance) => placed.push({ model, instance, owner }),
  });
  for (const junction of junctions) {
    const placing = placingFor({ kind: 'junction', id: junction.id });
    for (const [arm, halt] of haltsAt(junction, turns.get(junction) ?? [])) placeSigns(placing, arm, halt);
  }
  const inner = new Set(junctions.flatMap((junction) => [...junction.inner]));
  for (const run of runs.filter((run) => !inner.has(run))) {
    for (const span of run.spans) {
      const placing = placingFor({ kind: 'road', id: span.road.id });
      for (const rule of span.road.profile.props) placeByRule(placing, run, span, rule);
    }
  }
  return placed;
}

/** One batch for each model. */
export function batchProps(placed: readonly PlacedProp[], world: World, files: WorldFiles): PropBatch[] {
  return [...groupBy(placed, (prop) => prop.model)].map(([model, own]) => {
    const instances = own.map((prop) => prop.instance);
    return propBatch(model, instances, world, files);
  });
}

/** On the driver's kerb side. The far side gets one too at signals, on wide roads, or if the kerb side has no room. */
function placeSigns({ bulkOf, footing, mediansOf, add }: Placing, arm: Arm, halt: Halt): void {
  const { run } = arm;
  const [model, bulk] = [SIGNS[halt], bulkOf(SIGNS[halt])];
  const placeFirst = (find: (alongM: number) => Vec3 | undefined) =>
    SIGN_BEFORE_M.some((beforeM) => {
      const outM = arm.setbackM + beforeM;
      const at = outM < run.lengthM - farArm(arm).setbackM ? find(alongArm(arm, outM)) : undefined;
      if (at) add(model, { at, headingRad: armPose(arm, outM).headingRad, scale: 1 });
      return at;
    });
  const beside = (side: -1 | 1) => placeFirst((alongM) => footing.beside(run, alongM, side, SIGN_OFFSET_M, bulk));
  const kerbSide = arm.atEnd === run.forwardSide > 0 ? 1 : -1;
  const isPlaced = beside(kerbSide);
  if (isPlaced && halt !== 'signals' && lanesInto(arm).length < 2) return;
  const medians = mediansOf(run);
  if (placeFirst((alongM) => (isOn(medians, alongM) ? footing.inMedian(run, alongM, bulk) : undefined))) return;
  if (!isPlaced || arm.lanesOut === 0) beside(kerbSide > 0 ? -1 : 1);
}

const isOn = (medians: readonly Reach[], alongM: number) =>
  medians.some(({ fromM, toM }) => alongM > fromM + NOSE_M && alongM < toM - NOSE_M);

/** Places count along the whole run, so that the spacing holds from one road to the next. */
function placeByRule({ bulkOf, footing, mediansOf, add }: Placing, run: Run, span: Span, rule: PropRule): void {
  const { model, everyM, on = 'both', offsetM = DEFAULT_OFFSET_M } = rule;
  const bulk = bulkOf(model);
  const [startM, endM] = run.arms.map(({ setbackM }) =>
    setbackM > 0 ? setbackM + SIGHT_M[bulk.isPlant ? 'plant' : 'other'] : 0,
  );
  const [fromM, toM] = [Math.max(span.fromM, startM), Math.min(span.toM, run.lengthM - endM)];
  const medians = on === 'median' ? mediansOf(run) : [];
  for (let i = Math.ceil(fromM / everyM - 0.5); (i + 0.5) * everyM < toM; i++) {
    const alongM = (i + 0.5) * everyM;
    for (const side of sidesOf(on, i, span)) {
      if (on === 'median' && !isOn(medians, alongM)) continue;
      const at =
        on === 'median' ? footing.inMedian(run, alongM, bulk) : footing.beside(run, alongM, side, offsetM, bulk);
      if (!at) continue;
      const random = bulk.isPlant ? new Random(hashOf(span.road.id, i, side)) : undefined;
      const headingRad = random?.range(0, TURN) ?? run.path.at(alongM).headingRad - (side * Math.PI) / 2;
      add(model, { at, headingRad, scale: random?.range(1, LARGEST_PLANT) ?? 1 });
    }
  }
}

/** Seen along the run. In a median, it is the side that the prop turns its back on. */
function sidesOf(on: NonNullable<PropRule['on']>, count: number, { isReversed }: Span): (-1 | 1)[] {
  if (on === 'both') return [-1, 1];
  if (on === 'left' || on === 'right') return [(on === 'left') === isReversed ? 1 : -1];
  return [count % 2 === 0 ? 1 : -1];
}
