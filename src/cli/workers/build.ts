import { parentPort } from 'node:worker_threads';
import { helperTasks } from '../../build/helper.ts';
import { serveTasks } from '../../workers/serve.ts';

if (parentPort) serveTasks(parentPort, helperTasks);
