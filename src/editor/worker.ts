import { buildWorld } from '../build/build-world.ts';
import type { BuildMessage, BuildRequest } from './builder.ts';

const say = (message: BuildMessage) => postMessage(message);

addEventListener('message', ({ data: { world, files } }: MessageEvent<BuildRequest>) => {
  try {
    say({ built: buildWorld(world, { files, onStage: (stage) => say({ stage }) }) });
  } catch (error) {
    say({ error: error instanceof Error ? error.message : String(error) });
  }
});
