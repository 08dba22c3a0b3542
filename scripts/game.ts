import { serveGame } from './endless/serve-game.ts';

console.log(`Drive at ${(await serveGame()).url}`);
