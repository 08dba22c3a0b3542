import { parentPort } from 'node:worker_threads';
import { serveTasks } from '../../core/workers/serve.ts';
import type { Recipe } from '../../pipeline/endless/graph-source.ts';
import { tasksOf } from '../../pipeline/endless/serve-chunks.ts';
import { writeChunk } from '../bake/write-chunk.ts';
import { takeOwnNodes } from '../own-nodes-option.ts';

const bakeTasks = (recipe: Recipe) => ({ ...tasksOf(recipe), write: writeChunk });

export type BakeTasks = ReturnType<typeof bakeTasks>;

if (parentPort) serveTasks(parentPort, (recipe: Recipe) => takeOwnNodes().then(() => bakeTasks(recipe)));
