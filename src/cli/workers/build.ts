import { parentPort } from 'node:worker_threads';
import { serveTasks } from '../../core/workers/serve.ts';
import { stageTasks } from '../../pipeline/scheduler/stage-tasks.ts';
import { STAGES } from '../../pipeline/stages.ts';
import type { BuildContext } from '../../world/built/jobs.ts';
import { exportTasks } from '../build/export-tasks.ts';
import { takeOwnNodes } from '../own-nodes-option.ts';

const tasksOf = (context: BuildContext) => ({ ...stageTasks(STAGES, context), ...exportTasks(context) });

if (parentPort) serveTasks(parentPort, (context: BuildContext) => takeOwnNodes().then(() => tasksOf(context)));
