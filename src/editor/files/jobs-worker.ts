import { JOBS, type Jobs } from './jobs.ts';

addEventListener('message', async ({ data }: MessageEvent<{ name: keyof Jobs; args: unknown[] }>) => {
  try {
    postMessage({ result: await Reflect.apply(JOBS[data.name], undefined, data.args) });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
});
