import { signal } from '@preact/signals';
import { weaklyMemoized } from '../../core/collections/memoized.ts';
import { BoxIndex } from '../../core/geometry/box-index.ts';
import { boxOf } from '../../core/geometry/loops.ts';
import { distance, planOf } from '../../core/geometry/vector.ts';
import type { BuiltWorld } from '../../world/built/built-world.ts';
import type { MeshPart, PropInstance } from '../../world/built/mesh.ts';
import { partsByBuilding } from '../../world/built/things.ts';
import { wayProfileOf } from '../../world/document/resolve-profile.ts';
import type { World } from '../../world/document/schema/world.ts';
import { hasThing, isListed, pathOf, type Thing, type ThingKind, valueAt } from '../../world/edits/things.ts';

/** The outliner lists things by their kind, with the roads that have no cars apart. */
export type Group = ThingKind | 'way';
export type Veil = 'hidden' | 'locked';

/** Street furniture may step back this far from the place that the file gives. */
const STEP_BACK_M = 4;

export const groupOf = (world: World, { kind, id }: Thing): Group =>
  kind === 'road' && Object.hasOwn(world.roads, id) && wayProfileOf(world, world.roads[id]) ? 'way' : kind;

/** An index in a list changes when an earlier entry goes, so such a thing is known by what it says. */
export const keyOf = (world: World, thing: Thing) =>
  `${thing.kind} ${isListed(thing.kind) ? JSON.stringify(valueAt(world, pathOf(thing))) : thing.id}`;

/** What is hidden or locked, by its group or its key. Neither can be selected. The file holds none of this. */
export class Veils {
  readonly hidden = signal<ReadonlySet<string>>(new Set());
  readonly locked = signal<ReadonlySet<string>>(new Set());

  toggle(veil: Veil, key: string): void {
    const keys = new Set(this[veil].value);
    if (!keys.delete(key)) keys.add(key);
    this[veil].value = keys;
  }

  clear(): void {
    for (const keys of [this.hidden, this.locked]) if (keys.peek().size > 0) keys.value = new Set();
  }

  is(veil: Veil, world: World, thing: Thing): boolean {
    const keys = this[veil].value;
    return keys.size > 0 && (keys.has(groupOf(world, thing)) || keys.has(keyOf(world, thing)));
  }

  isFree(world: World, thing: Thing): boolean {
    return !this.is('hidden', world, thing) && !this.is('locked', world, thing);
  }

  /** A build without the meshes of what is hidden. What is part of the ground, such as a wood, stays. */
  shownOf(built: BuiltWorld): BuiltWorld {
    const [keys, { world }] = [this.hidden.value, built];
    if (keys.size === 0) return built;
    const isHidden = (thing: Thing | undefined) => thing !== undefined && this.is('hidden', world, thing);
    const parts = built.parts.flatMap((part) => {
      const own = part.buildings?.ids.some((id) => isHidden(thingOf(world, { kind: 'building', id })))
        ? partsApart(part)
        : [part];
      return own.filter(({ owner, buildings }) => buildings || !isHidden(thingOf(world, owner)));
    });
    const listed = (['tree', 'furniture'] as const).flatMap((kind) =>
      (kind === 'tree' ? (world.trees ?? []) : (world.furniture ?? []))
        .filter((_, i) => isHidden({ kind, id: String(i) }))
        .map((entry) => ({ ...entry, reachM: kind === 'tree' ? 0.1 : STEP_BACK_M })),
    );
    const index = new BoxIndex(listed, (entry) => boxOf([entry], entry.reachM));
    const isShown = (model: string, { at, thing }: PropInstance) =>
      thing
        ? !isHidden(thingOf(world, thing))
        : !index
            .near(at[0], at[2])
            .some((own) => (own.model ?? model) === model && distance(own, planOf(at)) <= own.reachM);
    const props = built.props.map((batch) => ({
      ...batch,
      instances: batch.instances.filter((own) => isShown(batch.model, own)),
    }));
    return { ...built, parts, props };
  }
}

const partsApart = weaklyMemoized(partsByBuilding);

/** The thing in the world file that a mesh or a copy of a model shows. A building may be one that was made up. */
export function thingOf(world: World, { kind, id }: MeshPart['owner']): Thing | undefined {
  const first = (...things: Thing[]) => things.find((thing) => hasThing(world, thing));
  if (kind === 'building') return first({ kind: 'landmark', id }) ?? { kind, id };
  if (kind === 'object') return first({ kind, id }, { kind: 'row', id }, { kind: 'row', id: id.replace(/-\d+$/, '') });
  if (kind === 'junction') return { kind: 'node', id };
  if (kind === 'way') return first({ kind: 'road', id }, { kind: 'waterway', id });
  return kind === 'terrain' || kind === 'sign' ? undefined : { kind, id };
}
