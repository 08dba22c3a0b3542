import type { Input } from './inputs.ts';
import { judge, type Settings } from './judge.ts';

process.on('message', async ({ input, settings }: { input: Input; settings: Settings }) => {
  process.send?.(await judge(input, settings).catch((error: Error) => error.stack ?? String(error)));
});
