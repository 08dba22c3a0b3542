import { boxOf } from '../../../core/geometry/loops.ts';
import { polylineLength } from '../../../core/geometry/polyline.ts';
import { pointsOf } from '../../../core/geometry/vector.ts';
import type { Fault } from '../../../core/input/fault.ts';
import { quote, suggest } from '../../../core/input/fault.ts';
import { LIMITS } from '../limits.ts';
import type { World } from '../schema/world.ts';
import { km } from './sizes.ts';

function* placeFaults({ places = {} }: World): Generator<Fault> {
  for (const [id, { outline, line }] of Object.entries(places)) {
    const path = ['places', id];
    if (!outline === !line) {
      yield { path, cause: `Place ${quote(id)} has no one shape.`, cure: 'Give it either an "outline" or a "line".' };
      continue;
    }
    const { minX, minZ, maxX, maxZ } = boxOf(pointsOf(outline ?? line ?? []));
    if (Math.max(maxX - minX, maxZ - minZ) <= LIMITS.placeSpanM) continue;
    const cause = `Place ${quote(id)} is wider than the limit of ${LIMITS.placeSpanM} m.`;
    yield { path, cause, cure: 'Check that its corners are in metres, or use an area of the kind "paved".' };
  }
}

function* rowFaults({ rows = {} }: World): Generator<Fault> {
  const lengthsM = { rowLengthM: 0, sweptLengthM: 0 };
  for (const [id, { kind, model, line }] of Object.entries(rows)) {
    const path = ['rows', id];
    if (!kind === !model) {
      yield { path, cause: `Row ${quote(id)} is of no one thing.`, cure: 'Give it either a "kind" or a "model".' };
    }
    const limit = kind ? 'sweptLengthM' : 'rowLengthM';
    lengthsM[limit] += polylineLength(pointsOf(line));
    if (lengthsM[limit] <= LIMITS[limit]) continue;
    const cause = `With this, the rows add up to more than the limit of ${km(LIMITS[limit])}.`;
    yield { path, cause, cure: 'Check that its corners are in metres, or use a rule in a profile\'s "props".' };
    return;
  }
}

function* waterwayFaults({ waterways = {} }: World): Generator<Fault> {
  let allM = 0;
  for (const [id, { line }] of Object.entries(waterways)) {
    const lengthM = polylineLength(pointsOf(line));
    allM += lengthM;
    if (lengthM <= LIMITS.roadLengthM && allM <= LIMITS.networkLengthM) continue;
    const cause = `Waterways may be ${km(LIMITS.roadLengthM)} long each, and ${km(LIMITS.networkLengthM)} in all.`;
    yield { path: ['waterways', id], cause, cure: 'Check that its corners are in metres, or split it.' };
    return;
  }
}

function* pieceFaults({ nodes, models = {} }: World): Generator<Fault> {
  for (const id in nodes) {
    const model = nodes[id].piece?.model;
    if (model === undefined || Object.hasOwn(models, model)) continue;
    const cure = suggest(model, Object.keys(models), 'Add it to "models", with its file.');
    yield { path: ['nodes', id, 'piece', 'model'], cause: `There is no model ${quote(model)}.`, cure };
  }
}

/** Yields a fault for each place or row that is not of one kind or is too large, and for each piece without a model. */
export function* levelFaults(world: World): Generator<Fault> {
  yield* placeFaults(world);
  yield* rowFaults(world);
  yield* waterwayFaults(world);
  yield* pieceFaults(world);
}
