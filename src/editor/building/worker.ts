import { buildWorld } from '../../pipeline/build-world.ts';
import type { WorldFiles } from '../../world/built/built-world.ts';
import { EMPTY_WORLD } from '../../world/document/empty-world.ts';
import { type BuildMessage, type BuildRequest, ListSender, patched, SHARED_KEYS } from './messages.ts';

const senders = SHARED_KEYS.map(() => new ListSender());
let world = EMPTY_WORLD;
let files: WorldFiles = new Map();

const say = (message: BuildMessage) => postMessage(message);

addEventListener('message', ({ data }: MessageEvent<BuildRequest>) => {
  world = patched(world, data.patch);
  files = data.files ?? files;
  try {
    const built = data.isWhole
      ? buildWorld(world, { files, onStage: (stage) => say({ stage }) })
      : buildWorld(world, { files });
    const { world: _, files: __, parts, props, lanes, junctions, footprint, ...rest } = built;
    const lists = SHARED_KEYS.map((key, i) => senders[i].pack(built[key]));
    say({ built: { ...rest, lists, footprint: data.isWhole ? footprint : undefined } });
  } catch (error) {
    say({ error: error instanceof Error ? error.message : String(error) });
  }
});
