import { parentPort } from 'node:worker_threads';
import { serveTasks } from '../../src/core/workers/serve.ts';
import { testTasks } from './tasks.ts';

if (parentPort) serveTasks(parentPort, testTasks);
