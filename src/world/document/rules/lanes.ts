import { type Fault, type KeyPath, quote } from '../../../core/input/fault.ts';
import type { Profile } from '../schema/profile.ts';
import { PAVED_KINDS } from '../strip-kinds.ts';
import { carriesCars, isDriven, runsForward } from '../typed-lanes.ts';

/** Yields a fault for each thing in a profile's `lanes` that no road could be built with. */
export function* laneFaults(profile: Profile, driveOn: 'left' | 'right', path: KeyPath): Generator<Fault> {
  const { lanes } = profile;
  if (!lanes) return;
  for (const key of (['lanesForward', 'lanesBackward'] as const).filter((own) => profile[own] !== undefined))
    yield { path: [...path, key], cause: `"lanes" already says what ${quote(key)} does.`, cure: 'Remove one of them.' };
  if (!lanes.some(carriesCars)) return;

  for (const [i, lane] of lanes.entries()) {
    const at = [...path, 'lanes', i];
    const [before, after] = [lanes.slice(0, i).findLast(isDriven), lanes.slice(i + 1).find(isDriven)];
    const side = i === 0 ? 'left' : 'right';
    if (lane.kind === 'rail' || lane.kind === 'steps') {
      const cause = `A ${quote(lane.kind)} lane cannot share a road with cars.`;
      yield { path: at, cause, cure: 'Make it a road of its own. For rails in the street, use "tram" or "rails".' };
    } else if (lane.kind === 'sidewalk' && i > 0 && i < lanes.length - 1) {
      yield { path: at, cause: 'A sidewalk lies between two other lanes.', cure: 'List it first or last.' };
    } else if (lane.kind === 'sidewalk') {
      const paved = (profile[side] ?? profile.sides)?.find(({ kind }) => PAVED_KINDS.some((own) => own === kind));
      const cure = 'List it in "lanes", inside the sidewalk.';
      if (paved) yield { path: at, cause: `A ${quote(paved.kind)} strip would lie beyond this sidewalk.`, cure };
    } else if (lane.material !== undefined) {
      const cause = 'This lane is part of the carriageway, and so of the material of its profile.';
      yield { path: [...at, 'material'], cause, cure: 'Remove it.' };
    } else if (!isDriven(lane) && before && after && runsForward(before) !== runsForward(after)) {
      const cause = `A ${quote(lane.kind)} lane lies between the two directions.`;
      yield { path: at, cause, cure: 'Move it beside a curb, or use a "median".' };
    } else if (isDriven(lane) && before && runsForward(before) !== runsForward(lane)) {
      if (runsForward(lane) === (driveOn === 'right')) continue;
      const cause = `This world drives on the ${driveOn}, so the forward lanes lie on the ${driveOn}.`;
      yield { path: at, cause, cure: 'Swap the directions, or change "driveOn".' };
    }
  }
}
