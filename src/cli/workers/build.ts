import { parentPort } from 'node:worker_threads';
import { serveTasks } from '../../core/workers/serve.ts';
import { helperTasks } from '../../pipeline/helper.ts';

if (parentPort) serveTasks(parentPort, helperTasks);
