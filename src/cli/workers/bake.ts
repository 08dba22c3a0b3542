import { parentPort } from 'node:worker_threads';
import type { Recipe } from '../../endless/graph-source.ts';
import { tasksOf } from '../../endless/serve-chunks.ts';
import { serveTasks } from '../../workers/serve.ts';
import { writeChunk } from '../bake/write-chunk.ts';

const bakeTasks = (recipe: Recipe) => ({ ...tasksOf(recipe), write: writeChunk });

export type BakeTasks = ReturnType<typeof bakeTasks>;

if (parentPort) serveTasks(parentPort, bakeTasks);
