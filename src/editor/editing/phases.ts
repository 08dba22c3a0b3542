// A junction's signal plan, as the junction view edits it.

import { groupBy } from '../../core/collections/group-by.ts';
import { signalsOf } from '../../export/gltf/signals.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { Junction } from '../../world/built/lanes.ts';
import type { SignalPlan } from '../../world/document/schema/node.ts';
import type { Turn } from '../../world/document/schema/road.ts';
import type { World } from '../../world/document/schema/world.ts';
import { tidied } from '../../world/edits/entries.ts';
import type { Passage } from '../../world/edits/lanes.ts';
import { setProperty } from '../../world/edits/things.ts';

export type Phase = NonNullable<SignalPlan['phases']>[number];

/** The traffic that one signal head holds. */
export interface Stream {
  road: string;
  turn: Turn;
}

export const USUAL_GREEN_S = 20;

export const streamOf = ({ from, path }: Passage) =>
  path?.turn ? { road: from.road, turn: path.turn as Turn } : undefined;

export const streamsOf = (passages: readonly Passage[]): Stream[] => [
  ...new Map(
    passages.flatMap((own) => (own.isOpen && streamOf(own)) || []).map((own) => [`${own.road} ${own.turn}`, own]),
  ).values(),
];

/** The node that holds the plan. */
export const signalNodeOf = ({ nodes }: World, junction: Junction) =>
  junction.nodes.find((id) => nodes[id].signals ?? nodes[id].control) ?? junction.id;

export const phasesOf = (world: World, junction: Junction) =>
  world.nodes[signalNodeOf(world, junction)].signals?.phases;

export function withPhases(world: World, junction: Junction, phases: Phase[] | undefined): World {
  const id = signalNodeOf(world, junction);
  const signals = tidied({ ...world.nodes[id].signals, phases: phases?.length ? phases : undefined });
  return setProperty(world, [{ kind: 'node', id }], 'signals', Object.keys(signals).length > 0 ? signals : undefined);
}

export const isGreen = ({ go }: Phase, { road, turn }: Stream) =>
  go.some((own) => own.road === road && (own.turns?.includes(turn) ?? true));

/** A road of which every stream goes is written without its turns. */
const goOf = (green: readonly Stream[], all: readonly Stream[]): Phase['go'] =>
  Array.from(
    groupBy(green, ({ road }) => road),
    ([road, own]) =>
      own.length === all.filter((other) => other.road === road).length
        ? { road }
        : { road, turns: own.map(({ turn }) => turn) },
  );

/** The phase with one stream changed between green and red. */
export function toggled(phase: Phase, { road, turn }: Stream, all: readonly Stream[]): Phase {
  const green = all.filter((own) => isGreen(phase, own) !== (own.road === road && own.turn === turn));
  const elsewhere = phase.go.filter((own) => !all.some((stream) => stream.road === own.road));
  return { ...phase, go: [...goOf(green, all), ...elsewhere] };
}

/** The plan that the builder chose, to start from. */
export function usualPhases(built: BuiltWorld, junction: Junction, passages: readonly Passage[]): Phase[] {
  const phases = signalsOf(built).find(({ junctions }) => junctions.includes(junction.id))?.phases ?? [];
  return phases.map(({ lanes }) => ({
    greenS: USUAL_GREEN_S,
    go: goOf(streamsOf(passages.filter(({ path }) => path && lanes.includes(path.id))), streamsOf(passages)),
  }));
}
