import { InputError } from '../../document/input-error.ts';
import { generateIsland } from '../../generate/island/settle-island.ts';
import { islandToWorld } from '../../generate/island/world/to-world.ts';
import { progress } from '../io/messages.ts';
import type { Generated, Request } from './generators.ts';

export function generate({ seed, area, settings }: Request): Generated {
  if (area)
    throw new InputError({ cause: 'An island takes no --area.', cure: 'Give its size, as in --set sizeM=6000.' });
  const island = generateIsland({ seed, ...settings }, { onStep: (name) => progress(`made ${name}`) });
  return { world: islandToWorld(island) };
}
