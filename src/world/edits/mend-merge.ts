// Two worlds that are each sound may merge into one that names what it lacks. This mends that, always for the edited side.

import type { KeyPath } from '../../core/input/fault.ts';
import { quote } from '../../core/input/fault.ts';
import { referenceFaults } from '../document/rules/references.ts';
import type { Anchored } from '../document/schema/marker.ts';
import { terrainSchema } from '../document/schema/terrain.ts';
import type { World } from '../document/schema/world.ts';
import { posesIn } from '../markers/anchor.ts';
import { tidied } from './entries.ts';
import { relinked } from './links.ts';
import { standingAt } from './markers.ts';
import { ANCHORED_KINDS, anchoredOf, hasThing, pathOf, type Thing, thingsOf, withValue } from './things.ts';

type Report = (path: KeyPath, message: string) => void;

/** A road keeps a node that the source has dropped. A road of the source to a node that the user removed is dropped. */
function withEnds(merged: World, edited: World, report: Report): World {
  const [nodes, roads] = [{ ...merged.nodes }, { ...merged.roads }];
  for (const [id, road] of Object.entries(roads)) {
    const lacking = [road.from, road.to].filter((node) => !Object.hasOwn(nodes, node));
    if (lacking.every((node) => Object.hasOwn(edited.nodes, node))) {
      for (const node of lacking) {
        nodes[node] = edited.nodes[node];
        report(['nodes', node], `The source no longer has it, and your road ${quote(id)} ends there. It is kept.`);
      }
    } else {
      delete roads[id];
      report(['roads', id], 'The source leads it to a node that you removed. It is left out.');
    }
  }
  return { ...merged, nodes, roads };
}

/** Profiles, models and materials that only one side has left stay for as long as anything names them. */
function withDefinitions(merged: World, sides: readonly World[]): World {
  return (['profiles', 'models', 'materials'] as const).reduce((world, key) => {
    const spare: Record<string, unknown> = Object.assign({}, ...sides.map((side) => side[key]));
    for (let own = world; ; ) {
      const lacking = Object.keys(spare).filter((id) => !Object.hasOwn(own[key] ?? {}, id));
      const names = lacking.length > 0 ? namesIn(own) : undefined;
      const needed = lacking.filter((id) => names?.has(id));
      if (needed.length === 0) return own;
      own = needed.reduce((changed, id) => withValue(changed, [key, id], spare[id]), own);
    }
  }, merged);
}

function namesIn(world: World): Set<unknown> {
  const names = new Set<unknown>();
  JSON.stringify(world, (key, value) => {
    if (['profile', 'extends', 'model', 'kit', 'plants', 'material'].includes(key))
      for (const name of [value].flat()) names.add(name);
    return value;
  });
  return names;
}

export function mended(merged: World, edited: World, fresh: World, report: Report): World {
  const joined = withDefinitions(withEnds(merged, edited, report), [fresh, edited]);
  const loose = ANCHORED_KINDS.flatMap((kind) => thingsOf(joined, kind)).flatMap((thing) => {
    const { road, ribbon } = anchoredOf(joined, thing) as Anchored;
    const id = road ?? ribbon;
    const on: Thing | undefined = id === undefined ? undefined : { kind: road === undefined ? 'ribbon' : 'road', id };
    return !on || hasThing(joined, on) ? [] : { thing, on };
  });
  let world = relinked(joined, Object.keys(joined.nodes));
  for (const { thing, on } of loose) {
    const side = hasThing(edited, on) ? edited : fresh;
    const anchored = anchoredOf(joined, thing) as Anchored;
    world = withValue(world, pathOf(thing), standingAt(anchored, posesIn(side, [anchored])(anchored)));
    report(pathOf(thing), `Its ${on.kind} ${quote(on.id)} is gone. It stays where it stood.`);
  }
  const broken = new Set(
    [...referenceFaults(world)].flatMap(({ path: [key, i] }) => (key === 'restrictions' ? i : [])),
  );
  for (const i of broken) report(['restrictions', i], 'Its roads no longer meet, so it is left out.');
  if (broken.size > 0) world = { ...world, restrictions: world.restrictions?.filter((_, i) => !broken.has(i)) };
  if (!world.terrain || terrainSchema.safeParse(world.terrain).success) return world;
  report(['terrain'], 'Your settings and those of the source are of two kinds of terrain. Yours is kept.');
  return tidied({ ...world, terrain: edited.terrain });
}
